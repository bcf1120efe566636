#pragma once

#include <source_location>

#include "lawful/detail/session.h"

namespace lawful::detail {

// Runs a law in the current test, and gives GoogleTest its one result. A law that `is_inline` is
// one of any number that the test runs.
void run_in_test(const Law& law, PinLine pin, bool is_inline, const std::source_location& place);

void add_failure(const std::string& message, const std::source_location& place);

// While the result lives, GoogleTest's failures and skips go to the case that they belong to.
// Unless it is `searching`, a failure still breaks into the debugger.
std::shared_ptr<void> intercept_gtest(bool searching);

}  // namespace lawful::detail
