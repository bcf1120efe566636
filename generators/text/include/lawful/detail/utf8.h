#pragma once

#include <cstddef>
#include <string_view>

namespace lawful::detail {

struct Decoded {
  char32_t code_point = 0;
  std::size_t length = 0;  // 0 if the text does not start with valid UTF-8.
};

Decoded decode_utf8(std::string_view text);

// Writes one to four bytes, and returns their end.
inline char* encode_utf8(char32_t c, char* out) {
  if (c < 0x80) {
    *out = static_cast<char>(c);
    return out + 1;
  }
  const unsigned trailing = 1U + (c >= 0x800 ? 1U : 0U) + (c >= 0x10000 ? 1U : 0U);
  *out++ = static_cast<char>((0xFF80U >> trailing) | (c >> (6 * trailing)));
  for (unsigned i = trailing; i-- > 0;)
    *out++ = static_cast<char>(0x80U | ((c >> (6 * i)) & 0x3FU));
  return out;
}

inline bool is_scalar_value(char32_t c) { return c < 0xD800 || (c >= 0xE000 && c <= 0x10FFFF); }

}  // namespace lawful::detail
