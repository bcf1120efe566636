#pragma once

#include <source_location>

#include "lawful/detail/session.h"

namespace lawful::detail {

// Runs a law in the current test, and gives GoogleTest its one result.
void run_in_test(const Law& law, Host host, const std::source_location& place);

void add_failure(const std::string& message, const std::source_location& place);

}  // namespace lawful::detail
