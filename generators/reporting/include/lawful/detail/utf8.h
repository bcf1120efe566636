#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lawful::detail {

struct Decoded {
  char32_t code_point = 0;
  std::size_t length = 0;  // 0 if the text does not start with valid UTF-8.
};

Decoded decode_utf8(std::string_view text);

// Needs room for four bytes, and returns the end of those that count. It has no branch, as the
// lengths in generated text cannot be predicted.
inline char* encode_utf8(char32_t c, char* out) {
  static constexpr std::array<std::uint32_t, 4> marks{0, 0xC080, 0xE08080, 0xF0808080};
  const unsigned trailing = static_cast<unsigned>(c >= 0x80) + static_cast<unsigned>(c >= 0x800) +
                            static_cast<unsigned>(c >= 0x10000);
  const std::array<std::uint32_t, 2> spread{
      c, (c & 0x3FU) | (c << 2U & 0x3F00U) | (c << 4U & 0x3F0000U) | (c << 6U & 0x7000000U)};
  const std::uint32_t bytes = (spread[trailing > 0 ? 1 : 0] | marks[trailing])
                              << (24 - 8 * trailing);
  out[0] = static_cast<char>(bytes >> 24U);
  out[1] = static_cast<char>(bytes >> 16U);
  out[2] = static_cast<char>(bytes >> 8U);
  out[3] = static_cast<char>(bytes);
  return out + trailing + 1;
}

inline bool is_scalar_value(char32_t c) { return c < 0xD800 || (c >= 0xE000 && c <= 0x10FFFF); }

}  // namespace lawful::detail
