// Text that parsers, formatters and escapers treat specially.
#pragma once

#include <string>
#include <vector>

#include "lawful/detail/chooser.h"
#include "lawful/detail/random.h"
#include "lawful/detail/style.h"
#include "lawful/detail/utf8.h"

namespace lawful::detail {

// Whether they are those of characters, and hold all of printable ASCII.
inline bool takes_words(const Bounds& bounds) {
  return (bounds.role == Role::text || bounds.role == Role::character) && bounds.contains(' ') &&
         bounds.contains('~');
}

// The first code point of `text`, or its first byte where the bounds hold only bytes.
Decoded first_unit(std::string_view text, const Bounds& bounds);

// A keyword, a number, an escape, some delimiters, or one of Unicode's hard cases.
std::string pick_word(Random& random, const Bounds& bounds);

// Makes `text` one word or a few, at times repeated up to `wanted` characters.
void write_words(Random& random, const Bounds& bounds, const Style& style, Lengths lengths,
                 std::size_t wanted, std::vector<std::uint64_t>& text);

}  // namespace lawful::detail
