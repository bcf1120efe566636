// Outside GoogleTest, a failed EXPECT_* prints its message and no more. Without this, a suite that
// was written with them would pass in the runner or a fuzzer whatever they said.
#pragma once

#include "lawful/detail/run.h"

namespace lawful::detail {

[[gnu::weak]] bool gtest_has_fatal_failure() __asm__("_ZN7testing4Test15HasFatalFailureEv");
[[gnu::weak]] bool gtest_has_nonfatal_failure() __asm__("_ZN7testing4Test18HasNonfatalFailureEv");

inline bool gtest_has_failed() {
  return gtest_has_fatal_failure != nullptr &&
         (gtest_has_fatal_failure() || gtest_has_nonfatal_failure());
}

[[maybe_unused]] inline const bool is_watched = (watch_framework(gtest_has_failed), true);

inline constexpr const char* stray_gtest_message =
    "A GoogleTest assertion has failed outside GoogleTest, where it cannot fail a case; use "
    "LAWFUL_ASSERT.";

}  // namespace lawful::detail
