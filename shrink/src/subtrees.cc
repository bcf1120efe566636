// Passes that replace a whole subtree.
#include <algorithm>

#include "arithmetic.h"
#include "lawful/shrink/order.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

bool is_open(const Shrinker& s, std::size_t at) {
  return s.has(at) && s[at].frozen == 0 && s[at].size > 1 && s[at].kind != Kind::draw;
}

bool is_branch(const Shrinker& s, std::size_t at) {
  return is_open(s, at) && s[at].kind == Kind::branch;
}

// Whether two nodes could come from the same generator, perhaps at different depths.
bool same_shape(const Shrinker& s, std::size_t a, std::size_t b) {
  if (s[a].kind != s[b].kind || s[a].role != s[b].role) return false;
  if (s[a].role == Role::recursion) return true;
  if (s[a].kind == Kind::branch) return s[a].max == s[b].max;
  if (s[a].kind == Kind::sequence)
    return s[a].max == s[b].max && s[b].size > 1 && s[a + 1].kind == s[b + 1].kind;
  return s[b].size > 1 && s[a + 1].kind == s[b + 1].kind &&
         count_subtrees(subtree(s.best(), a).subspan(1)) ==
             count_subtrees(subtree(s.best(), b).subspan(1));
}

// The outermost descendants of `at` that have its shape, largest first.
Positions likes_within(const Shrinker& s, std::size_t at) {
  Positions found;
  for (std::size_t inner = at + 1; inner < end_of(s.best(), at);) {
    if (same_shape(s, at, inner)) {
      found.push_back(inner);
      inner = end_of(s.best(), inner);
    } else {
      ++inner;
    }
  }
  std::ranges::stable_sort(found, std::greater{}, [&](std::size_t inner) { return s[inner].size; });
  return found;
}

bool hoist(Shrinker& s, std::size_t at, std::size_t descendant) {
  return static_cast<bool>(
      s.offer([&](Draft& draft) { draft.replace(at, subtree(s.best(), descendant)); }));
}

// A group directly under a branch is hoisted with that branch.
bool is_hoist_target(Shrinker& s, std::size_t at) {
  return is_open(s, at) && (s[at].kind == Kind::branch || s[s.parent(at)].kind != Kind::branch) &&
         s[s.parent(at)].role != Role::recursion;
}

}  // namespace

// Add(1, Div(2, 0)) -> Div(2, 0)
void hoist_children(Shrinker& s) {
  for (std::size_t at = 1; s.has(at); ++at) {
    // After a success, gallop down the largest children.
    for (std::size_t levels = 1; s[at].size > 1 && is_hoist_target(s, at);) {
      const Positions children = likes_within(s, at);
      if (children.empty()) break;
      if (levels == 1) {
        if (std::ranges::none_of(children, [&](std::size_t child) { return hoist(s, at, child); }))
          break;
        levels = 2;
      } else {
        std::size_t deep = children[0];
        for (std::size_t level = 1; level < levels; ++level) {
          const Positions deeper = likes_within(s, deep);
          if (deeper.empty()) break;
          deep = deeper[0];
        }
        levels = hoist(s, at, deep) ? levels * 2 : levels / 2;
      }
      if (!s.has(at)) return;
    }
  }
}

// Neg(Neg(x)) -> x, and {a, Node{b, c}} -> {a, b, c}
void hoist_descendants(Shrinker& s) {
  constexpr int most = 12;
  for (std::size_t at = 1; s.has(at); ++at) {
    if (s[at].size == 1 || !is_hoist_target(s, at)) continue;
    const std::size_t parent = s.parent(at);
    int left = most;
    for (std::size_t inner = at + 1; inner < end_of(s.best(), at) && left > 0; ++inner) {
      if (!same_shape(s, at, inner)) continue;
      --left;
      if (hoist(s, at, inner)) break;
      const std::size_t list = s.parent(inner);
      const bool first_of_several = s[parent].kind == Kind::sequence && inner == list + 1 &&
                                    s[list].kind == Kind::sequence && s[list].value > 1;
      if (first_of_several &&
          s.offer([&](Draft& draft) { draft.replace(at, subtree(s.best(), list).subspan(1)); })) {
        break;
      }
    }
  }
}

// depth = 3, then Neg(Neg(x)) -> depth = 2, then Neg(x). Under a depth limit that stayed, the
// hoisted leaves would have to choose to be leaves, and the case would be no simpler.
void hoist_with_depth(Shrinker& s) {
  for (std::size_t bind = 1; s.has(bind); ++bind) {
    if (s[bind].role != Role::dependent || !is_amount(s[bind + 1]) ||
        s[bind + 1].value == s[bind + 1].origin)
      continue;
    const std::size_t depth = bind + 1;
    const std::size_t at = depth + 1;
    if (at == end_of(s.best(), bind) || !is_open(s, at)) continue;
    const auto hoist_lower = [&](std::size_t child) {
      const auto by = [&](std::uint64_t amount) {
        return s.offer([&](Draft& draft) {
          draft.set(depth, lowered(s[depth], amount));
          draft.replace(at, subtree(s.best(), child));
        });
      };
      return by(1) || by((offset_of(s[depth]).distance + 1) / 2);
    };
    if (std::ranges::any_of(likes_within(s, at), hoist_lower)) return;
  }
}

// Add(Mul(2, 3), x) -> Add(0, x)
void reset_branches(Shrinker& s) {
  for (std::size_t at = 1; s.has(at); ++at) {
    if (s[at].value == 0 || !is_branch(s, at)) continue;
    s.offer([&](Draft& draft) { draft.blank(at); });
  }
}

// Div(4, 2) -> Add(4, 2), Add(0, 0) or Add(1, 1)
void switch_branches(Shrinker& s) {
  constexpr std::uint64_t far_fill =
      1001;  // The bound of a narrow range, and no extreme of a wide one.
  const auto offer = [&](std::size_t at, std::uint64_t alternative, Edit refill) {
    return static_cast<bool>(s.offer([&](Draft& draft) {
      draft.set(at, alternative);
      refill(draft);
    }));
  };
  for (std::size_t at = 1; s.has(at); ++at) {
    if (!is_branch(s, at)) continue;
    // A later alternative is simpler if it takes fewer choices.
    const std::uint64_t last = s[at].size > 2 ? s[at].max : s[at].value;
    for (std::uint64_t other = 0; other <= last; ++other) {
      if (other == s[at].value) continue;
      const Positions members = children_of(s.best(), at + 1);
      const bool switched =
          offer(at, other, [](Draft&) {}) ||
          offer(at, other, [&](Draft& draft) { draft.blank(at + 1); }) ||
          offer(at, other, [&](Draft& draft) { draft.blank(at + 1, 1); }) ||
          offer(at, other, [&](Draft& draft) { draft.blank(at + 1, far_fill); }) ||
          (members.size() > 1 && offer(at, other, [&](Draft& draft) { draft.erase(members[0]); }));
      if (switched) break;
    }
  }
}

}  // namespace lawful::shrink
