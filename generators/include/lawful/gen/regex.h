// Strings that match a regular expression.
#pragma once

#include <string>
#include <string_view>

#include "lawful/generator.h"

namespace lawful::gen {

// regex("[a-z]+(-[0-9]{2})?"): "kq-07", "a", "zebra". The pattern is in RE2's syntax, and the whole
// string matches it. Strings shrink toward the shortest and earliest match.
Gen<std::string> regex(std::string_view pattern);

}  // namespace lawful::gen
