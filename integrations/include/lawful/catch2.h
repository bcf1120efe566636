// Laws in Catch2, version 2 or 3.
//
//   TEST_CASE("sorting") {
//     CHECK_LAW(lawful::law("keeps the length", [](const std::vector<int>& xs) {
//       CHECK(my_sort(xs).size() == xs.size());
//     }));
//   }
//
// CHECK, REQUIRE and their kin shrink in a body, and give one failure, for the final case.
#pragma once

#include "lawful/detail/catch2_host.h"
#include "lawful/lawful.h"  // IWYU pragma: export

#if !defined(TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED) && \
    (defined(CATCH_TEST_MACROS_HPP_INCLUDED) ||                 \
     (__has_include(<catch2/catch_test_macros.hpp>) && !defined(CATCH_CONFIG_MAIN)))
#include "lawful/detail/catch2_v3.h"
#else
#include "lawful/detail/catch2_v2.h"
#endif

namespace lawful::detail {
namespace {

[[maybe_unused]] const bool is_attached_to_catch = attach_to_catch(
    [] {
      auto* capture = Catch::getCurrentContext().getResultCapture();
      return capture == nullptr ? CatchTest{}
                                : CatchTest{capture->getCurrentTestName(),
                                            Catch::getCurrentContext().getConfig()->rngSeed()};
    },
    [](bool /*is_replay*/) -> std::shared_ptr<void> {
      return std::make_shared<CatchInterception>();
    });

}  // namespace
}  // namespace lawful::detail

// CHECK_LAW(law) or CHECK_LAW(law, options). A skipped law is a warning and no assertion, as
// Catch2's SKIP would leave out the rest of the test.
#define CHECK_LAW(...)                                                      \
  do {                                                                      \
    const auto lawful_result = ::lawful::detail::run_in_catch(__VA_ARGS__); \
    if (lawful_result.failed) {                                             \
      FAIL_CHECK(lawful_result.summary());                                  \
    } else if (lawful_result.skipped) {                                     \
      WARN(lawful_result.summary());                                        \
    } else {                                                                \
      SUCCEED(lawful_result.summary());                                     \
    }                                                                       \
  } while (false)
