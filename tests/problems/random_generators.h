// Randomly composed generators, each with a model of what it may produce.
#pragma once

#include <lawful/lawful.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace problems {

// Every composed generator yields the ranks of its own choices (0 for the simplest option, and so
// on), so the order "simpler" on values is: shorter, then lexicographically less.
using Ranks = std::vector<int>;

inline bool simpler(const Ranks& a, const Ranks& b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

struct Composed {
  lawful::Gen<Ranks> gen;
  std::vector<Ranks> all;  // Everything that it can produce, simplest first.
};

// Integers, constants, choices, pairs, vectors, filters and binds, with 8 to 3,000 values in all.
Composed compose(std::uint64_t seed);

// A set of failing values: a claim of the kind that laws make, or an arbitrary scatter.
std::function<bool(const Ranks&)> failing_set(const Composed& composed, std::uint64_t seed,
                                              bool scattered);

}  // namespace problems
