// Ways to run a law that `check` does not offer.
#pragma once

#include <optional>
#include <string>

#include "lawful/law.h"

namespace lawful::detail {

// Runs the case in a fuzzer's bytes, as quickly as can be.
std::optional<Fault> try_bytes(const Law& law, std::string_view bytes);
// Runs it for a report, and does not shrink it.
Result check_bytes(const Law& law, std::string_view bytes);

// Runs only the examples and the pins, and shrinks none.
Result check_given(const Law& law);

std::uint64_t fresh_seed();

// A result for a law that could not be run.
Result misuse_result(std::string law, std::string message);

// Outside GoogleTest's adapter, a failed EXPECT_* prints its message and no more.
Fault stray_gtest_fault();

}  // namespace lawful::detail
