// Helpers for the passes that change integers.
#pragma once

#include <algorithm>
#include <cstdint>

#include "shrinker.h"

namespace lawful::shrink {

// A number that a law might add up or multiply.
inline bool is_amount(const Node& node) {
  return node.kind == Kind::integer && node.role == Role::plain && node.min != node.max;
}

inline bool is_wide(const Node& node) { return is_amount(node) && node.max - node.min > 0xFFFF; }

// Up to this distance from the origin, every simpler value is tried.
inline constexpr std::uint64_t near = 12;

// How many others each of `count` things is paired with: all, while that stays cheap.
inline std::size_t partners(std::size_t count) {
  constexpr std::size_t pairs = 150;
  return std::max<std::size_t>(2, pairs / std::max<std::size_t>(count, 1));
}

// The value of `node`, `amount` nearer to its origin.
std::uint64_t lowered(const Node& node, std::uint64_t amount);

// The bound on the side of the origin where `node` is.
std::uint64_t farthest(const Node& node);

// The value of `node` plus `amount`, wrapped if its bounds are those of a C++ type. Any other sum
// that is out of bounds is clamped on replay.
std::uint64_t wrapping_sum(const Node& node, std::uint64_t amount);

// The nearest nodes outside the subtree `skip`, after it and before it, that hold the same kind
// of value as `at`.
Positions neighbours_like(Shrinker& s, std::size_t at, std::size_t skip);

// Moves integers towards their origins, all by the same amount, and says how far.
std::uint64_t lower_together(Shrinker& s, const Positions& integers);

}  // namespace lawful::shrink
