// Runs a law as the adapters do: with settings, saved failures, crash handling and output.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "lawful/detail/framework.h"
#include "lawful/detail/settings.h"
#include "lawful/law.h"

namespace lawful::detail {

// The line that pins a case: its token goes between the two, in quotes.
struct PinLine {
  std::string before = ".with(lawful::pin(";
  std::string after = "))";
};

PinLine pin_in_suite(const Law& law);

// What an adapter knows that the engine does not.
struct Host {
  Place place{};
  PinLine pin{};
  bool settings_are_flags = false;
  bool is_gtest = false;
  bool is_meant_to_die = false;                   // In a death test, a crash is left alone.
  std::optional<std::uint64_t> announced_seed{};  // The seed for laws with none, already printed.
};

// How an adapter counts a result.
enum class Grade : std::uint8_t { passed, failed, misuse, skipped, known_failure };

struct Reported {
  bool fails_run() const { return grade == Grade::failed || grade == Grade::misuse; }

  Result result{};
  std::string report{};
  Grade grade = Grade::failed;
  double seconds = 0;
  bool ran = true;  // False if the process is here to run some other law.
  // Keep this until the report is shown. If the process dies first, the supervisor shows it.
  std::shared_ptr<void> receipt{};
};

Reported run_law(const Law& law, const Settings& settings, const Host& host);

// With the report and the grade that plain `check` would give it.
Reported reported(const Result& result);

std::string results_json(std::span<const Reported> all);

// What is wrong if settings gave a case that no law has taken; else nothing.
std::string untaken_case(const Settings& settings);

// For a framework that owns main: makes that, or a malformed setting, fail the process.
void check_for_untaken_case_at_exit(Settings (*read_settings)());

// Prints at once, so that the line is in the log whatever happens next.
void say(const std::string& text);

}  // namespace lawful::detail
