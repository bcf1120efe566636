// What else the program may have been linked with: test frameworks, coverage and Lawful's own
// hooks.
#include <cstdlib>

#include "lawful/detail/schedule.h"
#include "system.h"

namespace lawful::detail {
namespace platform {

// Clang's coverage runtimes have the first two. GCC links its own `__gcov_dump` only into a program
// that cannot do without it, so we walk its list of instrumented libraries.
struct GcovRoot {
  void* files;
  unsigned flags;
  GcovRoot* next;
};
struct GcovMaster {
  unsigned version;
  GcovRoot* first;
};
LAWFUL_DETAIL_IF_LINKED(write_profile, "__llvm_profile_write_file", "__llvm_profile_write_file",
                        int())
LAWFUL_DETAIL_IF_LINKED(gcov_dump, "__gcov_dump", "__gcov_dump", void())
LAWFUL_DETAIL_IF_LINKED(gcov_dump_one, "__gcov_dump_one", "__gcov_dump_one", void(GcovRoot*))
LAWFUL_DETAIL_IF_LINKED(gcov_master, "__gcov_master", "__gcov_master", GcovMaster)

LAWFUL_DETAIL_IF_LINKED(gtest_has_fatal_failure, "_ZN7testing4Test15HasFatalFailureEv",
                        "?HasFatalFailure@Test@testing@@SA_NXZ", bool())
LAWFUL_DETAIL_IF_LINKED(gtest_has_nonfatal_failure, "_ZN7testing4Test18HasNonfatalFailureEv",
                        "?HasNonfatalFailure@Test@testing@@SA_NXZ", bool())
LAWFUL_DETAIL_IF_LINKED(in_death_test, "_ZN7testing8internal16InDeathTestChildEv",
                        "?InDeathTestChild@internal@testing@@YA_NXZ", bool())
LAWFUL_DETAIL_IF_LINKED(gmock_catches_leaks, "_ZN7testing30FLAGS_gmock_catch_leaked_mocksE",
                        "?FLAGS_gmock_catch_leaked_mocks@testing@@3_NA", bool)
LAWFUL_DETAIL_IF_LINKED(gmock_add_mock, "_ZN7testing4Mock31RegisterUseByOnCallOrExpectCallEPKvPKci",
                        "?RegisterUseByOnCallOrExpectCall@Mock@testing@@CAXPEBXPEBDH@Z",
                        void(const void* mock, const char* file, int line))
LAWFUL_DETAIL_IF_LINKED(catch2_assertion, "_ZN5Catch16AssertionHandler8completeEv",
                        "?complete@AssertionHandler@Catch@@QEAAXXZ", void())
LAWFUL_DETAIL_IF_LINKED(doctest_assertion, "_ZN7doctest6detail13ResultBuilder3logEv",
                        "?log@ResultBuilder@detail@doctest@@QEAA_NXZ", void())
LAWFUL_DETAIL_IF_LINKED(boost_assertion,
                        "_ZN5boost9unit_test9framework16assertion_resultENS0_16assertion_resultE",
                        "?assertion_result@framework@unit_test@boost@@YAXW4023@@Z", void())

LAWFUL_DETAIL_IF_LINKED(meter_of_hooks, "lawful_coverage_meter", "lawful_coverage_meter", Meter**())
LAWFUL_DETAIL_IF_LINKED(control_of_hooks, "lawful_thread_control", "lawful_thread_control",
                        const ThreadControl*())

void save_coverage() {
  if (write_profile() != nullptr) write_profile()();
  if (gcov_dump() != nullptr) {
    gcov_dump()();
  } else if (gcov_dump_one() != nullptr) {
    for (GcovRoot* root = gcov_master()->first; root != nullptr; root = root->next)
      gcov_dump_one()(root);
  }
}

bool gtest_has_failed() {
  return gtest_has_fatal_failure() != nullptr &&
         (gtest_has_fatal_failure()() || gtest_has_nonfatal_failure()());
}

bool is_death_test() { return in_death_test() != nullptr && in_death_test()(); }

std::string missing_adapter() {
  return catch2_assertion() != nullptr    ? "<lawful/catch2.h>"
         : doctest_assertion() != nullptr ? "<lawful/doctest.h>"
         : boost_assertion() != nullptr   ? "<lawful/boost_test.h>"
                                          : "";
}

bool has_mocks() { return gmock_add_mock() != nullptr && *gmock_catches_leaks(); }

void exit_showing_mocks() {
  // With one mock that is sure to be left, silence cannot pass for a clean check.
  static const char decoy = 0;
  gmock_add_mock()(&decoy, "", 0);
  flush_output();
  save_coverage();
  stop_watching_deaths();
  exit_through_handlers();
}

std::optional<std::size_t> count_mocks(std::string_view printed) {
  constexpr std::string_view start = "ERROR: ";
  const std::size_t end = printed.find(" leaked mock object");
  const std::size_t at = printed.rfind(start, end);
  if (end == std::string_view::npos || at == std::string_view::npos) return std::nullopt;
  return std::strtoul(std::string(printed.substr(at + start.size(), 20)).c_str(), nullptr, 10) - 1;
}

bool is_instrumented() { return meter_of_hooks() != nullptr; }

Meter** coverage_meter() { return meter_of_hooks()(); }

}  // namespace platform

const ThreadControl* thread_control() {
  return platform::control_of_hooks() != nullptr ? platform::control_of_hooks()() : nullptr;
}

}  // namespace lawful::detail
