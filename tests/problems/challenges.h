// The laws of the 13 problems of github.com/jlink/shrinking-challenge, apart from any engine:
// when each fails, and which cases count as smallest.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

namespace challenges {

using List = std::vector<int>;
using Lists = std::vector<List>;
using Five = std::tuple<List, List, List, List, List>;
using Pair = std::pair<int, int>;
using Indexed = std::pair<List, int>;

inline List sorted(List list) {
  std::ranges::sort(list);
  return list;
}

inline List joined(const Lists& lists) {
  List all;
  for (const List& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

inline Lists lists_of(const Five& five) {
  return std::apply([](const auto&... list) { return Lists{list...}; }, five);
}

inline std::size_t distinct(const List& list) { return std::set(list.begin(), list.end()).size(); }
inline int sum16(const List& list) {
  return static_cast<std::int16_t>(std::accumulate(list.begin(), list.end(), 0));
}

inline bool bound5_keeps(const List& list) { return sum16(list) < 256; }
inline bool bound5_fails(const Five& five) { return sum16(joined(lists_of(five))) >= 1280; }
inline bool bound5_smallest(const Five& five) {
  return sorted(joined(lists_of(five))) == List{-32768, -1} &&
         std::ranges::count(lists_of(five), List{}) == 3;
}

inline bool large_union_fails(const Lists& lists) { return distinct(joined(lists)) >= 5; }
inline bool large_union_smallest(const Lists& lists) {
  return lists.size() == 1 && sorted(lists[0]) == List{-2, -1, 0, 1, 2};
}

inline bool reverse_fails(const List& list) {
  return !std::equal(list.begin(), list.end(), list.rbegin());
}
inline bool reverse_smallest(const List& list) { return sorted(list) == List{0, 1}; }

inline bool length_list_fails(const List& list) {
  return std::ranges::any_of(list, [](int x) { return x >= 900; });
}
inline bool length_list_smallest(const List& list) { return list == List{900}; }

template <int Least, int Most>
bool difference_fails(const Pair& pair) {
  const int difference = std::abs(pair.first - pair.second);
  return pair.first >= 10 && difference >= Least && difference <= Most;
}
template <int Second>
bool difference_smallest(const Pair& pair) {
  return pair == Pair{10, Second};
}

inline bool coupling_admits(const List& list) {
  return std::ranges::all_of(list, [&](int x) { return x < std::ssize(list); });
}
inline bool coupling_fails(const List& list) {
  for (int i = 0; const int j : list) {
    if (i != j && list[static_cast<std::size_t>(j)] == i) return true;
    ++i;
  }
  return false;
}
inline bool coupling_smallest(const List& list) { return list == List{1, 0}; }

inline bool deletion_admits(const Indexed& c) { return c.second < std::ssize(c.first); }
inline bool deletion_fails(const Indexed& c) {
  return std::ranges::count(c.first, c.first[static_cast<std::size_t>(c.second)]) > 1;
}
inline bool deletion_smallest(const Indexed& c) { return c == Indexed{{0, 0}, 0}; }

inline bool distinct_fails(const List& list) { return distinct(list) >= 3; }
inline bool distinct_smallest(const List& list) {
  return sorted(list) == List{-1, 0, 1} || sorted(list) == List{0, 1, 2};
}

inline bool nested_lists_fails(const Lists& lists) { return joined(lists).size() >= 11; }
inline bool nested_lists_smallest(const Lists& lists) { return lists == Lists{List(11)}; }

struct Expr {
  char op = 0;  // None for a literal.
  int value = 0;
  std::vector<Expr> sides{};

  bool operator==(const Expr&) const = default;
};

inline Expr literal(int value) { return {0, value}; }
inline Expr add(Expr a, Expr b) { return {'+', 0, {std::move(a), std::move(b)}}; }
inline Expr divide(Expr a, Expr b) { return {'/', 0, {std::move(a), std::move(b)}}; }

inline bool calculator_admits(const Expr& e) {
  return !(e.op == '/' && e.sides[1] == literal(0)) &&
         std::ranges::all_of(e.sides, calculator_admits);
}
inline std::optional<std::int64_t> evaluate(const Expr& e) {
  if (e.op == 0) return e.value;
  const auto a = evaluate(e.sides[0]);
  const auto b = evaluate(e.sides[1]);
  if (!a || !b || (e.op == '/' && *b == 0)) return std::nullopt;
  return e.op == '+' ? *a + *b : *a / *b;
}
inline bool calculator_fails(const Expr& e) { return !evaluate(e); }
inline bool calculator_smallest(const Expr& e) {
  const Expr zero = literal(0);
  return e == divide(zero, add(zero, zero)) || e == divide(zero, divide(zero, literal(1)));
}

struct HeapNode;
using Heap = std::shared_ptr<const HeapNode>;
struct HeapNode {
  int key;
  Heap left;
  Heap right;
};

inline Heap node(int key, Heap left, Heap right) {
  return std::make_shared<HeapNode>(HeapNode{key, std::move(left), std::move(right)});
}
inline List walk(const Heap& h) {
  return h ? joined({{h->key}, walk(h->right), walk(h->left)}) : List{};
}
inline Heap merge(const Heap& p, const Heap& q) {
  if (!p || !q) return p ? p : q;
  return q->key < p->key ? node(q->key, merge(q->right, p), q->left)
                         : node(p->key, merge(p->right, q), p->left);
}
inline bool binheap_fails(const Heap& h) {
  return h && joined({{h->key}, walk(merge(h->left, h->right))}) != sorted(walk(h));
}
inline bool binheap_smallest(const Heap& h) { return sorted(walk(h)) == List{0, 0, 0, 1}; }

}  // namespace challenges
