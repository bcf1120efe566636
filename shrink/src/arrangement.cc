// Passes that move subtrees about.
#include <algorithm>

#include "elements.h"
#include "lawful/shrink/order.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

bool interchangeable(const Node& a, const Node& b) {
  return a.kind == b.kind && a.kind != Kind::draw && a.role == b.role && a.max == b.max &&
         a.frozen == 0 && b.frozen == 0;
}

// Whether putting `b` in front of `a` makes the case simpler: the first choice that differs
// decides.
bool goes_before(Nodes b, Nodes a) {
  if (a.size() == 1 && b.size() == 1) return a[0].value != b[0].value && compare(b, a) < 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const auto order = compare(b.subspan(i, 1), a.subspan(i, 1)); order != 0) return order < 0;
  }
  return b.size() < a.size();
}

bool out_of_order(const Shrinker& s, std::size_t first, std::size_t second) {
  return goes_before(subtree(s.best(), second), subtree(s.best(), first)) &&
         interchangeable(s[first], s[second]);
}

bool swap(Shrinker& s, std::size_t first, std::size_t second) {
  return static_cast<bool>(s.offer([&](Draft& draft) {
    draft.replace(second, subtree(s.best(), first));
    draft.replace(first, subtree(s.best(), second));
  }));
}

// Puts the elements of `count` neighbouring sequences into as few as can hold them, the last first.
bool repack(Shrinker& s, std::size_t at, std::size_t count) {
  const std::size_t parent = s.parent(at);
  Positions elements;
  std::size_t end = at;
  std::size_t taken = 0;
  for (; taken < count && end < end_of(s.best(), parent) && interchangeable(s[at], s[end]);
       end = end_of(s.best(), end), ++taken)
    std::ranges::copy(children_of(s.best(), end), std::back_inserter(elements));
  if (taken < 2 || elements.empty()) return false;
  const std::size_t least = taken - std::min(taken, spare_in(s, parent));
  Record packed;
  auto next = elements.begin();
  for (std::size_t left = std::max(least, (elements.size() - 1) / s[at].max + 1); left-- > 0;) {
    const std::size_t start = packed.size();
    packed.push_back(s[at]);
    for (; static_cast<std::size_t>(elements.end() - next) > left * s[at].max; ++next)
      std::ranges::copy(subtree(s.best(), *next), std::back_inserter(packed));
    close(packed, start);
  }
  return !!s.offer([&](Draft& draft) { draft.splice(parent, at, end, packed); });
}

// Moves elements to the next sequence like this one that has room: as many as will go.
void move_on(Shrinker& s, std::size_t at) {
  std::size_t next = end_of(s.best(), at);
  while (s.has(next) && !(interchangeable(s[at], s[next]) && s[next].value < s[next].max)) ++next;
  if (!s.has(next) || spare_in(s, at) == 0) return;
  const std::size_t size = s.best().size();
  const auto move = [&](std::size_t count) {
    if (s.best().size() != size || !s.has(at) || count > spare_in(s, at)) return false;
    const std::size_t end = end_of(s.best(), at);
    const std::size_t from = children_of(s.best(), at)[s[at].value - count];
    if (s[next].kind != Kind::sequence || !s.offer([&](Draft& draft) {
          draft.splice(next, next + 1, next + 1, Nodes(s.best()).subspan(from, end - from));
          draft.splice(at, from, end);
        }))
      return false;
    next -= end - from;
    return true;
  };
  if (move(std::min(s[next].max - s[next].value, spare_in(s, at)))) return;
  for (std::size_t count = 1; count > 0;) count = move(count) ? 2 * count : count / 2;
}

// Exchanges the same two children in each of the rows that they are in.
bool swap_columns(Shrinker& s, std::size_t first, std::size_t second) {
  const std::size_t row = s.parent(first);
  if (row == 0 || row != s.parent(second) || s[first].size != 1 || s[second].size != 1)
    return false;
  return !!s.offer([&](Draft& draft) {
    for (const std::size_t other : children_of(s.best(), s.parent(row))) {
      if (s[other].kind != s[row].kind || s[other].size != s[row].size) continue;
      draft.set(other + first - row, s[other + second - row].value);
      draft.set(other + second - row, s[other + first - row].value);
    }
  });
}

// Exchanges two values, wherever either of them is in a family of numbers.
bool swap_labels(Shrinker& s, std::size_t first, std::size_t second) {
  return s[first].size == 1 && s.offer([&](Draft& draft) {
    for (std::size_t at = first; at < s.best().size(); ++at) {
      if (!interchangeable(s[at], s[first])) continue;
      if (s[at].value == s[first].value) draft.set(at, s[second].value);
      if (s[at].value == s[second].value) draft.set(at, s[first].value);
    }
  });
}

}  // namespace

// {{1}, {2, 3}} -> {{1, 2, 3}}, and ({1}, {2, 3}) -> ({}, {1, 2, 3})
void move_elements(Shrinker& s) {
  for (std::size_t at = 1; s.has(at); ++at) {
    if (s[at].kind != Kind::sequence || s[at].frozen != 0 || s.is_amid_copies(at)) continue;
    const bool is_first = s.parent(at) + 1 == at;
    if (s[s.parent(at)].kind == Kind::sequence && !(is_first && repack(s, at, s.best().size()))) {
      for (std::size_t count = 2;
           s.has(at) && s[at].kind == Kind::sequence && repack(s, at, count);)
        count *= 2;
    }
    if (s.has(at) && s.history(s[at]).is_settled) move_on(s, at);
  }
}

// {7, 0, 3} -> {0, 3, 7}, or else {0, 7, 3}
void sort_siblings(Shrinker& s) {
  for (std::size_t at = 0; s.has(at); ++at) {
    if (s[at].size <= 2 || s[at].kind == Kind::branch || s[at].role == Role::dependent) continue;
    Positions children = children_of(s.best(), at);
    const auto before = [&](std::size_t a, std::size_t b) {
      return goes_before(subtree(s.best(), a), subtree(s.best(), b));
    };
    const auto movable = [&](std::size_t child) { return interchangeable(s[child], s[at + 1]); };
    if (std::ranges::is_sorted(children, before) || !std::ranges::all_of(children, movable))
      continue;
    const auto offer = [&](const Positions& order) {
      return s.offer([&](Draft& draft) {
        Record nodes;
        for (const std::size_t child : order)
          std::ranges::copy(subtree(s.best(), child), std::back_inserter(nodes));
        draft.splice(at, at + 1, end_of(s.best(), at), nodes);
      });
    };
    const std::size_t least = std::ranges::min(children, before);
    const auto rest = std::ranges::stable_partition(
        children, [&](std::size_t child) { return !before(least, child); });
    const Positions unsorted = children;
    std::ranges::stable_sort(rest, before);
    if (!offer(children) && unsorted.size() > 3) offer(unsorted);
  }
}

// {7, 0, 3} -> {0, 7, 3}, Node(Node(a, _), _) -> Node(Node(_, _), a), and "b(a)b" -> "a(b)a"
void swap_parts(Shrinker& s) {
  for (std::size_t first = 1; s.has(first); ++first) {
    if (is_simplest(subtree(s.best(), first)) || s.is_amid_copies(first)) continue;
    std::size_t left = partners(s.numbers().size());
    for (std::size_t second = end_of(s.best(), first); s.has(second) && left > 0; ++second) {
      if (!interchangeable(s[first], s[second]) || s.is_amid_copies(second)) continue;
      --left;
      if (out_of_order(s, first, second) &&
          (swap_labels(s, first, second) || swap(s, first, second) ||
           swap_columns(s, first, second)))
        break;
    }
  }
}

}  // namespace lawful::shrink
