// Helpers for the passes that change numbers, which let them treat integers and reals alike.
#pragma once

#include <cmath>
#include <cstdint>

#include "shrinker.h"

namespace lawful::shrink {

// Holds any double, and any 64-bit integer.
using Number = long double;

// The number that `bits` stand for in a node.
Number number_in(const Node& node, std::uint64_t bits);
inline Number number_of(const Node& node) { return number_in(node, node.value); }

// The value of `node` that is nearest to `number`, with at most `places` decimal places.
std::uint64_t value_near(const Node& node, Number number, int places);
int places_of(const Node& node);

// -1 if the number is below its origin, and otherwise 1.
inline Number side_of(const Node& node) {
  return number_of(node) < number_in(node, node.origin) ? -1 : 1;
}
inline Number distance_of(const Node& node) {
  return std::abs(number_of(node) - number_in(node, node.origin));
}
// The finite bound on one side of the origin.
std::uint64_t bound_of(const Node& node, Number side);

// A number that a law might add up or multiply.
bool is_amount(const Node& node);
inline bool is_wide(const Node& node) {
  return is_amount(node) && number_in(node, node.max) - number_in(node, node.min) > 0xFFFF;
}

// A value that has come from a wide range to next to its origin is seldom part of a sum.
inline bool is_label(const Node& node) { return is_wide(node) && distance_of(node) <= 2; }

// Whether an integer has the bounds of a C++ type, so that a sum of its kind may wrap.
bool may_wrap(const Node& node);
// The value of `node` plus `more`, wrapped or else clamped.
std::uint64_t sum_in(const Node& node, Number more, int places);

// Up to this distance from the origin, every simpler integer is tried.
inline constexpr std::uint64_t near = 12;

// Visits each number that is not at its origin, though the visits change the record.
void for_each_number(Shrinker& s, FunctionRef<void(std::size_t)> visit);

// The numbers that could have come from one generator. Each list is from left to right.
std::vector<Positions> families_of(const Shrinker& s);

struct Motion {
  std::size_t at;
  Number step;
};

// Adds one multiple of their steps to several numbers: the greatest that still fails, as far as the
// first has not passed its origin and all are in bounds. It gives up if neither the greatest nor
// one step fails, unless it is `patient`.
bool slide(Shrinker& s, const std::vector<Motion>& motions, bool patient = false);

// Brings one or more equal reals nearer to their origin.
void lower_reals(Shrinker& s, Positions all);
// Tries the simplest reals one by one, if the law's failures are scattered.
void scan_reals(Shrinker& s, std::size_t at);

}  // namespace lawful::shrink
