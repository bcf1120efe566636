#pragma once

#include <string_view>
#include <vector>

namespace lawful::detail {

// The elements of a printed list: "{1, {2, 3}}" has "1" and "{2, 3}".
std::vector<std::string_view> elements_of(std::string_view list);

}  // namespace lawful::detail
