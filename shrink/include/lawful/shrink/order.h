// The one definition of "simpler": fewer choices; then, left to right, nearer the origin.
#pragma once

#include <compare>
#include <cstdint>

#include "lawful/shrink/record.h"

namespace lawful::shrink {

// Less is simpler.
std::strong_ordering compare(Nodes a, Nodes b);

// Whether every choice is at its origin.
bool is_simplest(Nodes nodes);

// Where a whole-number choice lies from its origin. The order is 0, 1, -1, 2, -2 and so on.
struct Offset {
  std::uint64_t distance = 0;
  bool below = false;

  friend std::strong_ordering operator<=>(const Offset&, const Offset&) = default;
};

Offset offset_of(const Node& node);

// How far the bounds of `node` let it go on one side of its origin.
std::uint64_t reach(const Node& node, bool below);

// The value of `node` at `offset`, or at its bound if that comes first.
std::uint64_t value_at(const Node& node, Offset offset);

// The nth simplest value of `node`, counting from 0.
std::uint64_t nth_value(const Node& node, std::uint64_t n);

}  // namespace lawful::shrink
