// Laws in Catch2, version 2 or 3. Include Catch2's own header first.
//
//   TEST_CASE("sorting") { CHECK_LAW(law); }
//
// Catch2 lets nothing intercept its assertions, so in a body use LAWFUL_ASSERT or return a bool.
#pragma once

#include <string>

#include "lawful/lawful.h"  // IWYU pragma: export

// Version 2 is all in one header.
#if defined(TEST_CASE) && !defined(TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED)
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#endif

namespace lawful::detail {

struct CatchVerdict {
  bool failed = false;
  bool skipped = false;
  std::string report{};
};

CatchVerdict run_in_catch(const std::string& test, const Law& law, const Options& options = {});

}  // namespace lawful::detail

// CHECK_LAW(law) or CHECK_LAW(law, options). A skipped law is a warning and no assertion, as
// Catch2's SKIP would leave out the rest of the test.
#define CHECK_LAW(...)                                                  \
  do {                                                                  \
    const auto lawful_verdict = ::lawful::detail::run_in_catch(         \
        ::Catch::getResultCapture().getCurrentTestName(), __VA_ARGS__); \
    if (lawful_verdict.failed) {                                        \
      FAIL_CHECK(lawful_verdict.report);                                \
    } else if (lawful_verdict.skipped) {                                \
      WARN(lawful_verdict.report);                                      \
    } else {                                                            \
      SUCCEED(lawful_verdict.report);                                   \
    }                                                                   \
  } while (false)
