// Tokens: a case's choices as text. docs/replay.md gives the format, which never changes within
// a version character.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lawful/shrink/record.h"

namespace lawful::detail {

inline constexpr std::size_t longest_token = std::size_t{1} << 26U;

// Three bytes that tell one law's tokens from another's.
std::uint32_t mark_of(std::string_view key);

std::string pack(std::uint32_t mark, shrink::Nodes record);
std::string token_of(std::string_view packed);

// These throw Misuse for anything that `pack` and `token_of` could not have made.
std::string packed_in(std::string_view token);
std::uint32_t mark_in(std::string_view packed);
shrink::Record record_in(std::string_view packed);

// What it takes to turn one packed case into the next: about as long as what changed.
std::string edit_between(std::string_view from, std::string_view to);

// Text as it is pasted, less the spaces and quotes around it.
std::string_view unwrapped(std::string_view text);

}  // namespace lawful::detail
