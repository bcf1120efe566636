#include "integers.h"

#include <algorithm>
#include <array>
#include <bit>

#include "bisect.h"
#include "numbers.h"

namespace lawful::shrink {
namespace {

constexpr std::array<std::uint64_t, 10> round_strides{10,   100,  256,   360,   1000,
                                                      1024, 3600, 10000, 65536, 86400};

}  // namespace

// A step that changes the shape of the record may move all but the first.
bool Integers::is_live() const {
  return s_.has(all_.back()) && node().kind == Kind::integer && node().value != node().origin &&
         (all_.size() == 1 || s_.best().size() == size_);
}

void Integers::set(Draft& draft, Offset to) const {
  for (const std::size_t at : all_) draft.set(at, value_at(node(), to));
}

Reply Integers::offer(Offset to) {
  if (!is_live() || to >= offset() || to.distance > reach(node(), to.below)) return Reply::rejected;
  return s_.offer([&](Draft& draft) { set(draft, to); });
}

// The farthest value on the other side of the origin that is still simpler.
Reply Integers::offer_across() {
  const auto [distance, below] = offset();
  const std::uint64_t across = std::min(distance - (below ? 0 : 1), reach(node(), !below));
  return across == 0 ? Reply::rejected : offer({across, !below});
}

void Integers::lower() {
  const auto probe = [&](std::uint64_t distance) { return offer(distance); };
  if (!is_live() || offer(0)) return;
  // A value at which a bisection has ended is likely to be at its floor still, as is a bound.
  const bool is_settled =
      s_.history(node()).is_settled || offset().distance == reach(node(), offset().below);
  if (is_settled && !probe_below(offset().distance, probe) && !offer_across()) return;
  while (is_live()) {
    find_least(offset().distance, probe);
    if (!is_live()) return;
    s_.history(node()).is_settled = true;
    if (!offer_across()) return;
  }
}

bool Integers::scan(std::uint64_t most) {
  for (std::uint64_t distance = 1; distance <= most; ++distance) {
    if (offer({distance, false}) || offer({distance, true})) return true;
  }
  return false;
}

// Goes down in multiples of `stride`, if one stride down fails too.
bool Integers::descend(std::uint64_t stride) {
  if (!is_live()) return false;
  const Offset start = offset();
  if (stride > start.distance || !offer(start.distance - stride)) return false;
  find_least(start.distance / stride - 1,
             [&](std::uint64_t count) { return offer(start.distance % stride + count * stride); });
  // The same remainder, on the other side.
  offer({stride - start.distance % stride, !start.below});
  return true;
}

// Whether the law seems to fail for every value beyond this one, so that bisection was right. A
// number that others hold in place has to take them along.
bool Integers::is_threshold() {
  const Offset start = offset();
  const auto escapes_at = [&](std::uint64_t distance) {
    return start.distance < reach(node(), start.below) &&
           s_.escapes([&](Draft& draft) { set(draft, {distance, start.below}); });
  };
  if (!escapes_at(start.distance + 1)) {
    const std::uint64_t next_power = 2 * std::bit_floor(start.distance);
    return next_power - 1 >= reach(node(), start.below) || !escapes_at(next_power);
  }
  return !s_.escapes([&](Draft& draft) {
    for (const std::size_t at : s_.numbers()) {
      if (s_[at].max == node().max) draft.set(at, s_[at].value + (start.below ? ~0ULL : 1));
    }
  });
}

bool Integers::try_strides(std::uint64_t longest) {
  const std::uint64_t distance = offset().distance;
  const std::uint64_t multiple = s_.history(node()).stride;
  std::uint64_t kept = distance;
  for (std::uint64_t bits = kept; bits != 0; bits -= std::bit_floor(bits))
    kept -= offer(kept - std::bit_floor(bits)) ? std::bit_floor(bits) : 0;
  if (kept != distance) return true;
  constexpr std::uint64_t longest_divisor = 4096;
  for (std::uint64_t stride = 3; stride <= std::min(multiple, longest_divisor); ++stride) {
    if (multiple % stride == 0 && descend(stride)) return true;
  }
  // A stride also finds each period that divides it.
  longest = std::min(multiple == 0 ? longest : 2 * near, distance);
  for (std::uint64_t stride = longest; 2 * stride > longest; --stride) {
    if (descend(stride)) return true;
  }
  return std::ranges::any_of(round_strides, [&](std::uint64_t stride) { return descend(stride); });
}

bool Integers::probe(std::uint64_t longest) {
  constexpr std::uint64_t always_scanned = 5;
  if (!is_live()) return false;
  const std::uint64_t distance = offset().distance;
  if (distance <= (node().role == Role::index ? 4 * near : always_scanned))
    return scan(distance), false;
  std::uint64_t half = distance / 2;
  while (offer(half)) half /= 2;
  if (half != distance / 2 || !is_live()) return false;
  if (node().role == Role::text) {
    for (Node other = node(); const char first_of_class : {'b', 'A', '0', ' ', '\0'}) {
      other.value = static_cast<unsigned char>(first_of_class);
      if (offer(offset_of(other))) break;
    }
    return false;
  }
  // Nothing lies beyond a bound, to tell whether it is a threshold.
  if (std::bit_floor(distance) > reach(node(), offset().below) / 2) {
    const std::uint64_t value = node().value;
    if (offer(distance - std::bit_floor(distance))) return false;
    for (const std::uint64_t stride : {std::uint64_t{100}, std::uint64_t{1000}}) {
      if (value % stride == 0 && descend(stride)) return false;
    }
  }
  if (descend(2) || !is_live() || is_threshold()) return false;
  return !scan(distance <= 4 * near ? distance : always_scanned) && is_live() &&
         (distance <= 4 * near || !try_strides(longest));
}

}  // namespace lawful::shrink
