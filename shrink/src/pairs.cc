// Passes for two integers that matter only together: in a sum, a difference or a product.
#include <algorithm>
#include <numeric>

#include "arithmetic.h"
#include "bisect.h"
#include "lawful/shrink/order.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

// Calls `visit` for each integer that can be lowered, with each of the next few that `suits`,
// until it returns true. `reach` caps how many.
void for_each_pair(Shrinker& s, std::size_t reach, FunctionRef<bool(const Node&)> suits,
                   FunctionRef<bool(std::size_t, std::size_t)> visit) {
  const std::size_t most = std::min(reach, partners(s.numbers().size()));
  for (std::size_t first = 0; s.has(first); ++first) {
    if (s[first].value == s[first].origin || !suits(s[first])) continue;
    std::size_t left = most;
    for (std::size_t second = first + 1; s.has(second) && left > 0; ++second) {
      if (!suits(s[second])) continue;
      if (visit(first, second)) break;
      // A value that has come from a wide range to next to its origin is seldom part of a sum.
      if (is_wide(s[first]) && offset_of(s[first]).distance <= 2) break;
      --left;
    }
  }
}

constexpr std::size_t any_reach = 16;

Reply offer_both(Shrinker& s, std::size_t first, std::uint64_t a, std::size_t second,
                 std::uint64_t b) {
  if (!s.has(second) || s[second].kind != Kind::integer) return Reply::rejected;
  return s.offer([&](Draft& draft) {
    draft.set(first, a);
    draft.set(second, b);
  });
}

// Moves up to `most` of the first number to the second, as far as that has room.
Reply move_amount(Shrinker& s, std::size_t first, const Node& from, std::size_t second,
                  const Node& to, std::uint64_t most) {
  const std::uint64_t room = offset_of(from).below ? to.value - to.min : to.max - to.value;
  const std::uint64_t value = lowered(from, std::min(most, room));
  if (value == from.value) return Reply::rejected;
  return offer_both(s, first, value, second, to.value + (from.value - value));
}

constexpr std::uint64_t everything = ~std::uint64_t{0};

}  // namespace

// {300, 500} -> {0, 800}, before bisection spends its many probes on either. It ends at a refusal.
void move_large_magnitude(Shrinker& s) {
  const auto large = [](const Node& node) {
    return is_amount(node) && offset_of(node).distance > near;
  };
  bool refused = false;
  for_each_pair(s, 1, large, [&](std::size_t first, std::size_t second) {
    refused =
        refused || !move_amount(s, first, Node(s[first]), second, Node(s[second]), everything);
    return true;
  });
}

// {30, 50} -> {0, 80}
void move_magnitude(Shrinker& s) {
  for_each_pair(s, any_reach, &is_amount, [&](std::size_t first, std::size_t second) {
    const Node from = s[first];
    const Node to = s[second];
    const auto move = [&](std::uint64_t most) {
      return move_amount(s, first, from, second, to, most);
    };
    if (move(everything)) return true;
    const std::uint64_t distance = offset_of(from).distance;
    if (distance < 2 || !move(1)) return false;
    find_least(distance - 1, [&](std::uint64_t left) { return move(distance - left); });
    return true;
  });
}

// {500, 800} -> {0, 300}
void lower_pairs(Shrinker& s) {
  const auto lowerable = [](const Node& node) {
    return node.kind == Kind::integer && node.value != node.origin;
  };
  for_each_pair(s, any_reach, lowerable, [&](std::size_t first, std::size_t second) {
    const Node a = s[first];
    const Node b = s[second];
    const Offset x = offset_of(a);
    const Offset y = offset_of(b);
    if (offer_both(s, first, lowered(a, 1), second, lowered(b, 1))) {
      lower_together(s, {first, second});
      return true;
    }
    // In proportion: {14, 42} -> {1, 3}
    const std::uint64_t factor = std::gcd(x.distance, y.distance);
    const auto scale = [&](std::uint64_t times) {
      return offer_both(s, first, value_at(a, {x.distance / factor * times, x.below}), second,
                        value_at(b, {y.distance / factor * times, y.below}));
    };
    if (factor > 1 && scale(factor - 1)) {
      find_least(factor - 1, scale);
      return true;
    }
    // Across the origin, keeping the product or the difference.
    if (!x.below || x.distance > reach(a, false)) return false;
    const std::uint64_t positive = value_at(a, {x.distance, false});
    return offer_both(s, first, positive, second, value_at(b, {y.distance, !y.below})) ||
           offer_both(s, first, a.origin, second, b.value + x.distance);
  });
}

// {25, 40} -> {1, 1000}
void trade_magnitude(Shrinker& s) {
  const auto movable = [](const Node& node) {
    return node.kind == Kind::integer && node.min != node.max;
  };
  for_each_pair(s, 2, movable, [&](std::size_t first, std::size_t second) {
    const Node a = s[first];
    const Node b = s[second];
    const Offset x = offset_of(a);
    const std::uint64_t far = farthest(b);
    if (far == b.value) return false;
    if (offer_both(s, first, lowered(a, 1), second, far)) {
      find_least(x.distance - 1, [&](std::uint64_t distance) {
        return offer_both(s, first, value_at(a, {distance, x.below}), second, far);
      });
      return true;
    }
    if (!is_amount(a) || !is_amount(b) || x.distance < 2 || b.value == 0) return false;
    // Keep the product, with its least divisor that fits in the first place.
    constexpr std::uint64_t most_divisor = 1000;
    const auto product = static_cast<std::int64_t>(a.value * b.value);
    const auto limit =
        static_cast<std::int64_t>(std::min(most_divisor, x.below ? x.distance : a.value));
    for (std::int64_t divisor = 1; divisor <= limit; ++divisor) {
      const auto quotient = static_cast<std::uint64_t>(product / divisor);
      if (product % divisor != 0 || quotient - b.min > b.max - b.min) continue;
      const auto value = static_cast<std::uint64_t>(divisor);
      if (value - a.min > a.max - a.min) continue;
      return static_cast<bool>(offer_both(s, first, value, second, quotient));
    }
    return false;
  });
}

// For a weighted sum that must be exact: 3x + 5y at {25, 5} -> {0, 20}
void exchange_steps(Shrinker& s) {
  constexpr std::uint64_t longest = 7;
  if (s.numbers().size() > 3) return;
  for_each_pair(s, 2, &is_amount, [&](std::size_t first, std::size_t second) {
    const Node a = s[first];
    const Node b = s[second];
    const std::uint64_t distance = offset_of(a).distance;
    if (std::max(distance, offset_of(b).distance) <= 2 * longest) return false;
    for (std::uint64_t down = 1; down <= std::min(longest, distance); ++down) {
      for (std::uint64_t up = 1; up <= longest; ++up) {
        const auto exchange = [&](std::uint64_t times) -> Reply {
          const std::uint64_t value = b.value + (offset_of(a).below ? 0 - up : up) * times;
          if (value - b.min > b.max - b.min) return Reply::rejected;
          return offer_both(s, first, lowered(a, down * times), second, value);
        };
        if (std::gcd(down, up) != 1 || !exchange(1)) continue;
        const std::uint64_t most = distance / down;
        find_least(most - 1, [&](std::uint64_t left) { return exchange(most - left); });
        return true;
      }
    }
    return false;
  });
}

}  // namespace lawful::shrink
