// Passes that bring integers nearer to their origins.
#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "arithmetic.h"
#include "bisect.h"
#include "lawful/shrink/order.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

bool is_lowerable(const Shrinker& s, std::size_t at) {
  return s.has(at) && s[at].kind == Kind::integer && s[at].value != s[at].origin;
}

void for_each_integer(Shrinker& s, FunctionRef<void(std::size_t)> visit) {
  for (std::size_t at = 0;; ++at) {
    const Positions& numbers = s.numbers();
    const auto next = std::ranges::lower_bound(numbers, at);
    if (next == numbers.end() || !s.has(*next)) return;
    at = *next;
    if (s[at].kind == Kind::integer) visit(at);
  }
}

Reply offer_at(Shrinker& s, std::size_t at, Offset offset) {
  if (!is_lowerable(s, at) || offset.distance > reach(s[at], offset.below)) return Reply::rejected;
  return s.offer([&](Draft& draft) { draft.set(at, value_at(s[at], offset)); });
}

Reply zero_run(Shrinker& s, std::size_t from, std::size_t to) {
  return s.offer([&](Draft& draft) {
    const Positions& numbers = s.numbers();
    for (std::size_t i = from; i < to; ++i) draft.set(numbers[i], s[numbers[i]].origin);
  });
}

std::uint64_t stride_key(const Node& node) { return fingerprint({&node, 1}); }

// Bisects on the value's own side of the origin, and goes on across it if that side fails too.
void bisect(Shrinker& s, std::size_t at) {
  const auto known = s.strides.find(stride_key(s[at]));
  std::uint64_t stride = known == s.strides.end() ? 0 : known->second;
  while (is_lowerable(s, at)) {
    Offset offset = offset_of(s[at]);
    find_least(offset.distance, [&](std::uint64_t distance) {
      const Reply reply = offer_at(s, at, {distance, offset.below});
      if (reply) stride = std::gcd(stride, std::exchange(offset.distance, distance) - distance);
      return reply;
    });
    if (!is_lowerable(s, at)) return;
    s.strides[stride_key(s[at])] = stride;
    const std::uint64_t across =
        std::min(offset.distance - (offset.below ? 0 : 1), reach(s[at], !offset.below));
    if (across == 0 || !offer_at(s, at, {across, !offset.below})) return;
    stride = 0;
  }
}

void lower_cluster(Shrinker& s, const Positions& cluster) {
  if (cluster.size() < 2 || lower_together(s, cluster) > 0) return;
  // Equal values can cross the origin only together.
  if (!s.has(cluster.back()) || !offset_of(s[cluster[0]]).below) return;
  s.offer([&](Draft& draft) {
    for (const std::size_t at : cluster) draft.set(at, 2 * s[at].origin - s[at].value);
  });
}

// Lowers each cluster of integers, where `joins` says whether a greater distance from the origin
// belongs with the one before it. Those of unlike bounds may be in it by chance, so each kind is
// then tried by itself.
void lower_clusters(Shrinker& s, FunctionRef<bool(std::uint64_t, std::uint64_t)> joins) {
  std::vector<std::pair<std::uint64_t, std::size_t>> sorted;
  for (const std::size_t at : s.numbers()) {
    if (s[at].kind == Kind::integer) sorted.emplace_back(offset_of(s[at]).distance, at);
  }
  std::ranges::sort(sorted);
  const std::size_t size = s.best().size();
  Positions cluster;
  for (std::size_t i = 0; i < sorted.size() && s.best().size() == size; ++i) {
    cluster.push_back(sorted[i].second);
    if (i + 1 < sorted.size() && joins(sorted[i].first, sorted[i + 1].first)) continue;
    std::ranges::sort(cluster);
    std::map<std::uint64_t, Positions> kinds;
    for (const std::size_t at : cluster) kinds[s[at].max].push_back(at);
    if (kinds.size() > 1) lower_cluster(s, cluster);
    for (const auto& [max, alike] : kinds) lower_cluster(s, alike);
    cluster.clear();
  }
}

// Goes down in multiples of `stride`, if one stride down fails too.
bool descend(Shrinker& s, std::size_t at, std::uint64_t stride) {
  const Offset offset = offset_of(s[at]);
  if (stride > offset.distance || !offer_at(s, at, {offset.distance - stride, offset.below})) {
    return false;
  }
  find_least(offset.distance / stride - 1, [&](std::uint64_t count) {
    return offer_at(s, at, {offset.distance % stride + count * stride, offset.below});
  });
  if (!is_lowerable(s, at)) return true;
  s.strides[stride_key(s[at])] = stride;
  // The same remainder, on the other side.
  const Offset across{stride - offset.distance % stride, !offset.below};
  if (across < offset_of(s[at])) offer_at(s, at, across);
  return true;
}

}  // namespace

// {3, 8, 5, 1} -> {0, 0, 0, 0}. Where only the shape matters, this makes many deletions alike.
void zero_everything(Shrinker& s) {
  if (s.numbers().size() > 1) zero_run(s, 0, s.numbers().size());
}

// {3, 8, 5, 1} -> {0, 8, 0, 0}
void zero_numbers(Shrinker& s) {
  remove_runs([&] { return s.numbers().size(); }, 0,
              [&](std::size_t from, std::size_t to) { return zero_run(s, from, to); });
}

// {41, 41, -41} -> {1, 1, -1}
void lower_equal_integers(Shrinker& s) {
  lower_clusters(s, [](std::uint64_t a, std::uint64_t b) { return a == b; });
}

// {9000, 9002} -> {10, 12}
void lower_nearby_integers(Shrinker& s) {
  lower_clusters(s, [](std::uint64_t a, std::uint64_t b) { return b - a <= a / 8; });
}

// {-2, -1, 0, 1} -> {0, 1, 2, 3}
void shift_integers(Shrinker& s) {
  const auto first = std::ranges::find_if(s.best(), is_amount);
  if (first == s.best().end() || first->value == first->origin) return;
  const Node lead = *first;
  const auto shift = [&](std::uint64_t amount) {
    return s.offer([&](Draft& draft) {
      for (std::size_t at = 0; at < s.best().size(); ++at) {
        if (is_amount(s[at]) && s[at].max == lead.max)
          draft.set(at, s[at].value + lowered(lead, amount) - lead.value);
      }
    });
  };
  if (!shift(offset_of(lead).distance)) shift(1);
}

// 953 -> 900
void lower_integers(Shrinker& s) {
  for_each_integer(s, [&](std::size_t at) {
    // A value that bisection has already left here is likely to be at its floor still.
    const Offset offset = offset_of(s[at]);
    if (!s.strides.contains(stride_key(s[at])) ||
        offer_at(s, at, {offset.distance - 1, offset.below})) {
      if (is_lowerable(s, at)) bisect(s, at);
    }
  });
}

// What bisection steps over: 11 -> 3, 0b10110 -> 0b00110, '%' -> 'A'
void probe_integers(Shrinker& s) {
  for_each_integer(s, [&](std::size_t at) {
    bisect(s, at);
    if (!is_lowerable(s, at)) return;
    const Offset offset = offset_of(s[at]);
    const auto simpler = [&](Offset other) { return other < offset && offer_at(s, at, other); };
    const std::uint64_t scan = s[at].role == Role::index ? 4 * near : near;
    if (offset.distance <= scan) {
      for (std::uint64_t distance = 1; distance <= offset.distance; ++distance) {
        if (simpler({distance, false}) || simpler({distance, true})) return;
      }
      return;
    }
    if (s[at].role == Role::text) {
      for (const char first_of_class : {'A', '0', ' ', '\0'}) {
        Node node = s[at];
        node.value = static_cast<unsigned char>(first_of_class);
        if (simpler(offset_of(node))) return;
      }
      return;
    }
    if (descend(s, at, 2)) return;
    std::uint64_t kept = offset.distance;
    for (std::uint64_t bits = kept; bits != 0;) {
      const std::uint64_t bit = std::bit_floor(bits);
      if (simpler({kept - bit, offset.below})) kept -= bit;
      bits -= bit;
    }
  });
}

// For a law that fails at every nth value: 7000013 -> 13
void stride_integers(Shrinker& s) {
  const auto far =
      static_cast<std::uint64_t>(std::ranges::count_if(s.numbers(), [&](std::size_t at) {
        return s[at].kind == Kind::integer && offset_of(s[at]).distance > near;
      }));
  for_each_integer(s, [&](std::size_t at) {
    const Offset offset = offset_of(s[at]);
    if (offset.distance <= near) return;
    const auto known = s.strides.find(stride_key(s[at]));
    const std::uint64_t multiple = known == s.strides.end() ? 0 : known->second;
    if (multiple != 0) {
      constexpr std::uint64_t longest_divisor = 4096;
      for (std::uint64_t stride = 2; stride <= std::min(multiple, longest_divisor); ++stride) {
        if (multiple % stride == 0 && descend(s, at, stride)) return;
      }
      return;
    }
    // A value at its bound is most often there because the bound is the bug.
    const bool at_bound = offset.distance == reach(s[at], offset.below);
    // And the larger the case, the more each guess costs.
    const std::uint64_t longest =
        at_bound ? near : std::max(near, 128 / far / (1 + s.best().size() / 256));
    // A stride also finds each period that divides it.
    for (std::uint64_t stride = std::min(longest, offset.distance); stride > 2; --stride) {
      if (at_bound && 2 * stride <= longest) return;
      if (descend(s, at, stride)) return;
    }
    for (const std::uint64_t round : {256U, 360U, 1000U, 1024U, 3600U, 4096U, 10000U, 65536U}) {
      if (descend(s, at, round)) return;
    }
  });
}

}  // namespace lawful::shrink
