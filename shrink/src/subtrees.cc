// Passes that replace a whole subtree.
#include <algorithm>

#include "lawful/shrink/order.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

bool is_open(const Shrinker& s, std::size_t at) {
  return s.has(at) && s[at].frozen == 0 && s[at].size > 1 && s[at].kind != Kind::draw;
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

// Where the integer just before `at` limits its depth, and stayed as it is, the hoisted leaves
// would have to choose to be leaves, and the case would be no simpler.
bool hoist_and_lower_depth(Shrinker& s, std::size_t at, std::size_t descendant) {
  if (s.parent(at) + 2 != at || s[at - 2].role != Role::dependent ||
      s[at - 1].kind != Kind::integer)
    return false;
  const Offset depth = offset_of(s[at - 1]);
  const auto offer = [&](std::uint64_t distance) {
    return s.offer([&](Draft& draft) {
      draft.set(at - 1, value_at(s[at - 1], {distance, depth.below}));
      draft.replace(at, subtree(s.best(), descendant));
    });
  };
  return depth.distance > 0 && (offer(depth.distance - 1) || offer(depth.distance / 2));
}

// A group directly under a branch is hoisted with that branch.
bool is_hoist_target(Shrinker& s, std::size_t at) {
  return is_open(s, at) && (s[at].kind == Kind::branch || s[s.parent(at)].kind != Kind::branch) &&
         s[s.parent(at)].role != Role::recursion;
}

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

void hoist_descendants(Shrinker& s) {
  constexpr int most = 12;
  for (std::size_t at = 1; s.has(at); ++at) {
    if (!is_hoist_target(s, at) || s.is_amid_copies(at)) continue;
    const std::size_t parent = s.parent(at);
    const Positions children = likes_within(s, at);
    int left = most;
    for (std::size_t inner = at + 1; inner < end_of(s.best(), at) && left > 0; ++inner) {
      if (!same_shape(s, at, inner)) continue;
      --left;
      if (hoist(s, at, inner) ||
          (std::ranges::count(children, inner) > 0 && hoist_and_lower_depth(s, at, inner)))
        break;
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

}  // namespace

// Add(1, Div(2, 0)) -> Div(2, 0), Neg(Neg(x)) -> x, and {a, Node{b, c}} -> {a, b, c}
void hoist_subtrees(Shrinker& s) {
  const std::size_t size = s.best().size();
  hoist_children(s);
  if (s.best().size() == size) hoist_descendants(s);
}

// Div(4, 2) -> Add(4, 2), Add(0, 0) or Add(1, 1). Or a pick of 7203 -> the integer 7203.
void switch_branches(Shrinker& s) {
  constexpr std::uint64_t far = 1001;  // The bound of a narrow range, and no extreme of a wide one.
  constexpr std::uint64_t farther = (std::uint64_t{1} << 31U) - 1;
  for (std::size_t at = 1; s.has(at); ++at) {
    if (s[at].kind != Kind::branch || !is_open(s, at) || s.is_amid_copies(at)) continue;
    const auto known = std::ranges::find(s.lookalikes, at, &Lookalike::at);
    const Record lookalike = known == s.lookalikes.end() ? Record{} : known->nodes;
    const Positions members = children_of(s.best(), at + 1);
    const bool is_flat = std::ranges::count(subtree(s.best(), at), Kind::branch, &Node::kind) == 1;
    // A later alternative is simpler if it takes fewer choices.
    const std::uint64_t last = s[at].size > 2 ? s[at].max : s[at].value;
    for (std::uint64_t other = 0; other <= last && s.has(at); ++other) {
      const auto offer = [&](Edit refill) {
        return s.offer([&](Draft& draft) {
          draft.set(at, other);
          refill(draft);
        });
      };
      const auto fill = [&](std::uint64_t nth) {
        return offer([&](Draft& draft) { draft.blank(at + 1, nth); });
      };
      const auto leave_out = [&](std::size_t member) {
        return !!offer([&](Draft& draft) { draft.erase({member}); });
      };
      if (other != s[at].value &&
          ((!lookalike.empty() && offer([&](Draft& draft) { draft.replace(at + 1, lookalike); })) ||
           offer([](Draft&) {}) || fill(0) || fill(1) ||
           (is_flat && (fill(far) || fill(farther))) ||
           (members.size() > 1 && leave_out(members[0]))))
        break;
    }
  }
}

}  // namespace lawful::shrink
