#pragma once

#include <span>
#include <string>
#include <vector>

#include "lawful/detail/settings.h"
#include "lawful/law.h"

namespace lawful::detail {

struct Flags {
  Settings settings;
  std::vector<std::string> filters{};
  std::string json{};
  std::string xml{};
  std::uint64_t jobs = 1;
  bool list = false;
  bool help = false;
};

// These throw Misuse.
Flags parse_flags(std::span<const std::string> arguments);
std::vector<Law> select_laws(const std::vector<Law>& laws, const Flags& flags);

std::string help_text(const std::string& program);

// A law's name on one line, as --list prints it and --filter takes it.
std::string listed_name(const Law& law);

}  // namespace lawful::detail
