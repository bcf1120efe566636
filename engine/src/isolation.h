// Runs a case in a child process, where a crash or a hang is one more way to fail.
#pragma once

#include <chrono>
#include <string_view>

#include "lawful/detail/running.h"

namespace lawful::detail {

struct ChildRules {
  std::chrono::milliseconds time_limit;
  bool checks_leaks;
  bool quiet;  // Drops what the case prints.
};

Outcome in_child(const ChildRules& rules, Running& running, shrink::Record& used,
                 FunctionRef<Outcome()> evaluate);

// Whether LeakSanitizer is present, and has no earlier leak that every case would be blamed for.
bool can_check_leaks();

// "SIGSEGV (segmentation fault)". Safe in a signal handler.
std::string_view signal_name(int signal);

}  // namespace lawful::detail
