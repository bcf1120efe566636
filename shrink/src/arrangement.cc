// Passes that move subtrees about.
#include <algorithm>
#include <ranges>

#include "arithmetic.h"
#include "bisect.h"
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

bool has_siblings(const Shrinker& s, std::size_t at) {
  return s[at].size > 2 && s[at].kind != Kind::branch && s[at].role != Role::dependent;
}

bool swap(Shrinker& s, std::size_t first, std::size_t second) {
  return static_cast<bool>(s.offer([&](Draft& draft) {
    draft.replace(second, subtree(s.best(), first));
    draft.replace(first, subtree(s.best(), second));
  }));
}

// Carries the child at `index` to the right, as far as it will go.
void carry(Shrinker& s, std::size_t parent, std::size_t index) {
  for (std::size_t leap = 2; leap > 1 && s.has(parent);) {
    const Positions children = children_of(s.best(), parent);
    const std::size_t to = index + leap;
    if (to < children.size() && out_of_order(s, children[index], children[to]) &&
        swap(s, children[index], children[to])) {
      index = to;
      leap *= 2;
    } else {
      leap /= 2;
    }
  }
}

}  // namespace

// {{1}, {2, 3}} -> {{1, 2, 3}}
void join_sequences(Shrinker& s) {
  const auto joinable = [&](std::size_t at) {
    return s[at].kind == Kind::sequence && s[at].frozen == 0 &&
           s[s.parent(at)].kind == Kind::sequence;
  };
  for (std::size_t at = 1; s.has(at); ++at) {
    if (!joinable(at)) continue;
    // As many as fit, or else just two.
    for (std::size_t most = s.best().size(); most > 1 && s.has(at) && joinable(at);) {
      const Node& parent = s[s.parent(at)];
      Record joined{s[at]};
      joined[0].value = 0;
      std::size_t count = 0;
      std::size_t end = at;
      for (; end < end_of(s.best(), s.parent(at)) && count < most &&
             count <= parent.value - parent.min && interchangeable(s[at], s[end]) &&
             s[end].value <= s[at].max - joined[0].value;
           end = end_of(s.best(), end), ++count) {
        joined[0].value += s[end].value;
        std::ranges::copy(subtree(s.best(), end).subspan(1), std::back_inserter(joined));
      }
      if (count < 2) break;
      joined[0].size = static_cast<std::uint32_t>(joined.size());
      if (!s.offer([&](Draft& draft) { draft.splice(s.parent(at), at, end, joined); }))
        most = count > 2 ? 2 : 0;
    }
  }
}

// ({1}, {2, 3}) -> ({}, {1, 2, 3})
void move_elements(Shrinker& s) {
  const auto next_like = [&](std::size_t at) -> std::size_t {
    for (std::size_t other = end_of(s.best(), at); s.has(other); ++other) {
      if (interchangeable(s[at], s[other]) && s[other].value < s[other].max) return other;
      if (s[other].kind == Kind::sequence && s[other].min == s[other].max) break;
    }
    return 0;
  };
  for (std::size_t at = 1; s.has(at);) {
    const bool has_spare = s[at].kind == Kind::sequence && s[at].value > s[at].min;
    const std::size_t next = has_spare ? next_like(at) : 0;
    if (next == 0) {
      ++at;
      continue;
    }
    const Positions elements = children_of(s.best(), at);
    const std::size_t end = end_of(s.best(), at);
    const auto move = [&](std::size_t count) {
      return s.offer([&](Draft& draft) {
        const std::size_t from = elements[elements.size() - count];
        draft.splice(next, next + 1, next + 1, Nodes(s.best()).subspan(from, end - from));
        draft.splice(at, from, end);
      });
    };
    const std::uint64_t room = s[next].max - s[next].value;
    const std::uint64_t spare = std::min(room, s[at].value - s[at].min);
    if (!move(spare) && !move(1)) ++at;
  }
}

// {7, 0, 3} -> {0, 3, 7}
void sort_siblings(Shrinker& s) {
  for (std::size_t at = 0; s.has(at); ++at) {
    if (!has_siblings(s, at)) continue;
    const Positions children = children_of(s.best(), at);
    const auto before = [&](std::size_t a, std::size_t b) {
      return goes_before(subtree(s.best(), a), subtree(s.best(), b));
    };
    const auto movable = [&](std::size_t child) { return interchangeable(s[child], s[at + 1]); };
    if (std::ranges::is_sorted(children, before) || !std::ranges::all_of(children, movable))
      continue;
    s.offer([&](Draft& draft) {
      // Most of a large case is at its simplest already, and need not be sorted again.
      Positions sorted = children;
      const auto rest = std::ranges::stable_partition(sorted, [&](std::size_t child) {
        return s[child].size == 1 && s[child].value == s[child].origin;
      });
      std::ranges::stable_sort(rest, before);
      Record nodes;
      nodes.reserve(s[at].size);
      for (const std::size_t child : sorted) {
        std::ranges::copy(subtree(s.best(), child), std::back_inserter(nodes));
      }
      draft.splice(at, at + 1, end_of(s.best(), at), nodes);
    });
  }
}

// {7, 0, 3} -> {0, 7, 3}
void swap_siblings(Shrinker& s) {
  for (std::size_t at = 0; s.has(at); ++at) {
    if (!has_siblings(s, at)) continue;
    Positions children = children_of(s.best(), at);
    const std::size_t reach = partners(children.size());
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (s[children[i]].size == 1 && s[children[i]].value == s[children[i]].origin) continue;
      for (std::size_t j = i + 1; j < children.size() && j <= i + reach; ++j) {
        if (!out_of_order(s, children[i], children[j]) || !swap(s, children[i], children[j]))
          continue;
        carry(s, at, j);
        if (!s.has(at)) return;
        children = children_of(s.best(), at);
        break;
      }
    }
  }
}

// Node(Node(a, _), _) -> Node(Node(_, _), a), and ({5, 'x'}, {0, 'y'}) -> ({0, 'x'}, {5, 'y'})
void swap_cousins(Shrinker& s) {
  const std::size_t reach = partners(s.best().size());
  for (std::size_t first = 1; s.has(first); ++first) {
    if (s[first].value == s[first].origin || s[first].kind == Kind::draw) continue;
    std::size_t left = reach;
    for (std::size_t second = end_of(s.best(), first); s.has(second) && left > 0; ++second) {
      if (!interchangeable(s[first], s[second])) continue;
      --left;
      if (s.parent(first) != s.parent(second) && out_of_order(s, first, second) &&
          swap(s, first, second)) {
        break;
      }
    }
  }
}

}  // namespace lawful::shrink
