#include "lawful/detail/utf8.h"

#include <array>
#include <bit>

namespace lawful::detail {

Decoded decode_utf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return {};
  char32_t c = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1))
    c = c << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  // Only the one right spelling encodes back to the same bytes.
  std::array<char, 4> again{};
  if (!is_scalar_value(c) ||
      std::string_view(again.data(), encode_utf8(c, again.data())) != text.substr(0, length)) {
    return {};
  }
  return {c, length};
}

}  // namespace lawful::detail
