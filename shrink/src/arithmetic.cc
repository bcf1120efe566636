#include "arithmetic.h"

#include <bit>

#include "bisect.h"
#include "lawful/shrink/order.h"

namespace lawful::shrink {

std::uint64_t lowered(const Node& node, std::uint64_t amount) {
  const Offset offset = offset_of(node);
  return value_at(node, {offset.distance - std::min(amount, offset.distance), offset.below});
}

std::uint64_t farthest(const Node& node) {
  return value_at(node, {~std::uint64_t{0}, offset_of(node).below});
}

std::uint64_t wrapping_sum(const Node& node, std::uint64_t amount) {
  const std::uint64_t width = node.max - node.min;
  const bool whole_type = (width & (width + 1)) == 0 && std::popcount(width) % 8 == 0;
  return whole_type ? node.min + ((node.value + amount - node.min) & width) : node.value + amount;
}

Positions neighbours_like(Shrinker& s, std::size_t at, std::size_t skip) {
  const auto like = [&](std::size_t other) {
    return s[other].kind == s[at].kind && s[other].min == s[at].min && s[other].max == s[at].max;
  };
  Positions found;
  std::size_t after = end_of(s.best(), skip);
  while (s.has(after) && !like(after)) ++after;
  if (s.has(after)) found.push_back(after);
  std::size_t before = skip - 1;
  while (before > 0 && !like(before)) --before;
  if (before > 0) found.push_back(before);
  if (before == 0) {
    // A starting value, say, to which the elements add.
    before = skip - 1;
    while (before > 0 && !is_amount(s[before])) --before;
    if (before > 0 && s.parent(before) != s.parent(at)) found.push_back(before);
  }
  return found;
}

std::uint64_t lower_together(Shrinker& s, const Positions& integers) {
  const std::size_t size = s.best().size();
  Record start;
  std::uint64_t least = ~std::uint64_t{0};
  for (const std::size_t at : integers) {
    if (!s.has(at) || s[at].kind != Kind::integer) return 0;
    start.push_back(s[at]);
    least = std::min(least, offset_of(s[at]).distance);
  }
  return least - find_least(least, [&](std::uint64_t distance) -> Reply {
           if (s.best().size() != size) return Reply::rejected;
           return s.offer([&](Draft& draft) {
             for (std::size_t i = 0; i < integers.size(); ++i) {
               draft.set(integers[i], lowered(start[i], least - distance));
             }
           });
         });
}

}  // namespace lawful::shrink
