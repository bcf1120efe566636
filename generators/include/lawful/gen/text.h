// Strings. Lengths are inclusive, and count characters, which in UTF-8 may be several bytes each.
#pragma once

#include <string>
#include <string_view>

#include "lawful/gen/containers.h"
#include "lawful/generator.h"

namespace lawful {
namespace detail {

// Valid Unicode in the encoding of C. Compiled into the library, for each character type.
template <Character C>
Gen<std::basic_string<C>> unicode(Lengths lengths);

// Paths in UTF-8, with dots, extensions, roots and doubled or trailing slashes, and with no NUL.
Gen<std::string> path_texts();

}  // namespace detail

namespace gen {

// Always valid UTF-8, with NUL and characters of every length. "", "ab", "\t\u20ac(". They shrink
// to "", and characters to 'a'.
Gen<std::string> utf8(detail::Length min = 0, detail::Length max = detail::any_length);

// The same as utf8().
Gen<std::string> string();

Gen<std::string> string(const Gen<char>& character, detail::Length min = 0,
                        detail::Length max = detail::any_length);

// Characters 0 to 127, control characters included.
Gen<std::string> ascii(detail::Length min = 0, detail::Length max = detail::any_length);

// Any bytes, so often not valid UTF-8.
Gen<std::string> bytes(detail::Length min = 0, detail::Length max = detail::any_length);

// string_of("ACGT"): the characters of a UTF-8 alphabet. Earlier ones are simpler.
Gen<std::string> string_of(std::string_view alphabet, detail::Length min = 0,
                           detail::Length max = detail::any_length);

}  // namespace gen
}  // namespace lawful
