// A regular expression, as a tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace lawful::detail {

// Code points, as inclusive ranges that are in order and apart.
using CharacterSet = std::vector<std::pair<char32_t, char32_t>>;

struct Pattern {
  enum class Kind : std::uint8_t { character, sequence, alternatives, repeat };

  Kind kind = Kind::sequence;
  CharacterSet characters{};
  std::vector<Pattern> parts{};
  std::size_t min = 0;
  std::optional<std::size_t> max{};
  std::size_t shortest = 0;  // The length of its shortest match.
  std::size_t effort = 1;  // The most parts that it takes to write a match with no optional repeat.
};

// Throws Misuse, with the place and the name of what is wrong or cannot be honoured.
Pattern parse_pattern(std::string_view text);

}  // namespace lawful::detail
