// Runs a law as the adapters do: with settings, saved failures, crash handling and output.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lawful/detail/json.h"
#include "lawful/detail/report.h"
#include "lawful/detail/settings.h"
#include "lawful/law.h"

namespace lawful::detail {

// What an adapter knows that the engine does not.
struct Host {
  std::string test{};         // The test that runs the law, if that is not the law's own.
  std::uint64_t ordinal = 0;  // Tells apart laws of one name in that test.
  std::vector<std::string> selection{};  // The arguments that make the program run only this law.
  std::vector<std::string> own_arguments{};  // The program's own, which every command repeats.
  bool settings_are_flags = false;
  std::function<std::string(const std::string& token)> pin{};
  std::optional<std::uint64_t> announced_seed{};  // The seed for laws with none, already printed.
  bool guards = true;
};

std::function<std::string(const std::string&)> pin_in_suite(const Law& law);

struct Verdict : Reported {
  Grade grade = Grade::failed;
  bool ran = true;  // False if the process is here to run some other law.
};

Verdict run_law(const Law& law, const Settings& settings, const Host& host);

// The program's command line.
const std::vector<std::string>& program_arguments();

// What is wrong if settings gave a case that no law has taken; else nothing.
std::string untaken_case(const Settings& settings);

// For a framework that owns main: makes that, or a malformed setting, fail the process.
void check_for_untaken_case_at_exit();

// Prints at once, so that the line is in the log whatever happens next.
void say(const std::string& text);

}  // namespace lawful::detail
