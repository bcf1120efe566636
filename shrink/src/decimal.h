// Reals as people read them: a few digits and a power of ten.
#pragma once

#include <bit>
#include <cstdint>

#include "lawful/shrink/record.h"

namespace lawful::shrink {

// The magnitude digits * 10^exponent.
struct Decimal {
  std::uint64_t digits = 0;
  int exponent = 0;

  int places() const { return exponent < 0 ? -exponent : 0; }
};

inline double real_of(std::uint64_t bits) { return std::bit_cast<double>(bits); }
inline std::uint64_t bits_of(double real) { return std::bit_cast<std::uint64_t>(real); }

// The shortest decimal that reads back as the finite value of `node`.
Decimal decimal_of(const Node& node);

double nearest_real(Decimal decimal);

}  // namespace lawful::shrink
