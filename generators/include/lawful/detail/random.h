// Lawful's own random numbers: the standard distributions differ between libraries.
#pragma once

#include <cstdint>

#include "lawful/detail/shapes.h"

namespace lawful::detail {

// Maps 64 random bits evenly onto [0, count).
inline std::uint64_t scaled(std::uint64_t bits, std::uint64_t count) {
  return static_cast<std::uint64_t>(Uint128{bits} * count >> 64U);
}

// A counter passed through a folded multiply, as in wyrand.
class Random {
 public:
  Random() = default;
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x2D358DCCAA6C78A5;
    const Uint128 product = Uint128{state_} * (state_ ^ 0x8BB84B93962EACC9);
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }
  std::uint64_t below(std::uint64_t count) { return scaled(next(), count); }
  std::uint64_t up_to(std::uint64_t most) {
    return most == ~std::uint64_t{0} ? next() : below(most + 1);
  }
  bool one_in(std::uint64_t count) { return below(count) == 0; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace lawful::detail
