#include "decimal.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace lawful::shrink {

Decimal decimal_of(const Node& node) {
  const double magnitude = std::abs(real_of(node.value));
  std::array<char, 32> text{};
  const auto write = [&](auto real) {
    return std::to_chars(text.data(), text.data() + text.size(), real,
                         std::chars_format::scientific)
        .ptr;
  };
  const char* end =
      node.role == Role::single ? write(static_cast<float>(magnitude)) : write(magnitude);

  Decimal decimal;
  int length = 0;
  const char* at = text.data();
  for (; *at != 'e'; ++at) {
    if (*at == '.') continue;
    decimal.digits = decimal.digits * 10 + static_cast<std::uint64_t>(*at - '0');
    ++length;
  }
  std::from_chars(at + (at[1] == '+' ? 2 : 1), end, decimal.exponent);
  decimal.exponent -= length - 1;
  return decimal;
}

double nearest_real(Decimal decimal) {
  const std::string text = std::to_string(decimal.digits) + "e" + std::to_string(decimal.exponent);
  // The text has no decimal point, so the locale plays no part.
  const double real = std::strtod(text.c_str(), nullptr);
  return std::isfinite(real) ? real : 0;
}

}  // namespace lawful::shrink
