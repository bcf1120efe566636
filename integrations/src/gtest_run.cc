#include "gtest_run.h"

#include <gtest/gtest-spi.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>

#include "lawful/contracts/violation.h"
#include "lawful/detail/run.h"
#include "lawful/gtest.h"

namespace lawful::detail {
namespace {

using Intercept = testing::ScopedFakeTestPartResultReporter;

bool is_gtest_flag(std::string_view argument) {
  return argument.starts_with("--gtest_") || argument.starts_with("-gtest_");
}

bool has_flag(std::string_view flag) {
  return std::ranges::any_of(program_arguments(),
                             [&](std::string_view argument) { return argument.starts_with(flag); });
}

// A death test's second process is meant to die, and a listing runs no law.
const bool in_death_test = has_flag("--gtest_internal_run_death_test");
[[maybe_unused]] const bool checks_at_exit = [] {
  watch_framework(testing::Test::HasFailure);
  if (!in_death_test && !has_flag("--gtest_list_tests") && !has_flag("--help"))
    check_for_untaken_case_at_exit();
  return true;
}();

// Which kinds of failure the calling thread's case has had, if it is not clean.
thread_local bool had_fatal = false;
thread_local bool had_nonfatal = false;

// Hands GoogleTest's results to the case that they belong to.
class Reporter final : public Intercept {
 public:
  explicit Reporter(InterceptMode mode) : Intercept(mode, nullptr) {}

  void ReportTestPartResult(const testing::TestPartResult& part) override {
    if (part.passed()) return;
    if (case_is_clean()) had_fatal = had_nonfatal = false;
    had_fatal = had_fatal || part.fatally_failed();
    had_nonfatal = had_nonfatal || part.nonfatally_failed();
    const bool has_place = part.file_name() != nullptr;
    const bool taken =
        part.skipped()
            ? skip_case(part.summary())
            : fail_case({.message = part.summary(),
                         .file = has_place ? part.file_name() : "",
                         .line = has_place ? static_cast<std::uint32_t>(part.line_number()) : 0});
    if (!taken && part.failed()) strays.push_back(part);
  }

  std::vector<testing::TestPartResult> strays;  // From other threads, between two laws.
};

// One reporter for every thread, and one for this thread in case an outer one would come first.
class Interception {
 public:
  explicit Interception(bool searching) {
    const std::lock_guard lock(mutex);
    if (users++ > 0) return;
    all_threads.emplace(Intercept::INTERCEPT_ALL_THREADS);
    breaks = GTEST_FLAG_GET(break_on_failure);
    throws = GTEST_FLAG_GET(throw_on_failure);
    GTEST_FLAG_SET(break_on_failure, breaks && !searching);
    GTEST_FLAG_SET(throw_on_failure, false);
  }
  Interception(const Interception&) = delete;

  ~Interception() {
    this_thread_.reset();
    std::unique_lock lock(mutex);
    if (--users > 0) return;
    const std::vector<testing::TestPartResult> strays = std::move(all_threads->strays);
    all_threads.reset();
    for (const testing::TestPartResult& stray : strays)
      ADD_FAILURE_AT(stray.file_name(), stray.line_number()) << stray.message();
    GTEST_FLAG_SET(break_on_failure, breaks);
    GTEST_FLAG_SET(throw_on_failure, throws);
  }

 private:
  static inline std::mutex mutex;
  static inline int users = 0;
  static inline std::optional<Reporter> all_threads;
  static inline bool breaks = false;
  static inline bool throws = false;
  std::optional<Reporter> this_thread_{std::in_place, Intercept::INTERCEPT_ONLY_CURRENT_THREAD};
};

void add_result(testing::TestPartResult::Type type, const std::string& message,
                const std::source_location& place) {
  testing::internal::AssertHelper(type, place.file_name(), static_cast<int>(place.line()),
                                  message.c_str()) = testing::Message();
}

std::string current_test() {
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  return test == nullptr ? "" : std::string(test->test_suite_name()) + "." + test->name();
}

}  // namespace

bool has_failed(bool fatally) { return !case_is_clean() && (fatally ? had_fatal : had_nonfatal); }

void add_failure(const std::string& message, const std::source_location& place) {
  add_result(testing::TestPartResult::kNonFatalFailure, printable(message), place);
}

void run_in_test(const Law& law, Host host, const std::source_location& place) {
  const std::string test = current_test();
  if (!test.empty()) host.selection.push_back("--gtest_filter=" + test);
  if (test.find("DISABLED_") != std::string::npos)
    host.selection.emplace_back("--gtest_also_run_disabled_tests");
  std::remove_copy_if(program_arguments().begin() + 1, program_arguments().end(),
                      std::back_inserter(host.own_arguments), is_gtest_flag);
  host.guards = !in_death_test;

  Verdict verdict;
  try {
    const Settings settings = Settings::from_environment();
    if (settings.configure({}).contract_report) {
      [[maybe_unused]] static const int once = std::atexit([] { say(contract_report()); });
    }
    const Interception interception(!settings.given().contains(find_setting("replay")));
    verdict = run_law(law, settings, host);
  } catch (const Misuse& misuse) {
    verdict.report = misuse.what();
  }
  if (verdict.grade == Grade::passed) return say(verdict.report);
  if (verdict.grade == Grade::failed || verdict.grade == Grade::misuse)
    return add_failure(verdict.report, place);
  add_result(testing::TestPartResult::kSkip,
             verdict.ran ? verdict.report : "The token is for another law.", place);
}

void expect_law(const std::source_location& place, const Law& law, const Options& options) {
  static std::mutex mutex;
  static std::map<std::string, std::uint64_t> runs;
  static std::pair<std::string, testing::TimeInMillis> counted_test;
  Host host{.test = current_test(), .pin = pin_on_law};
  {
    const std::lock_guard lock(mutex);
    const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
    const std::pair now(host.test, test == nullptr ? 0 : test->result()->start_timestamp());
    if (std::exchange(counted_test, now) != now) runs.clear();
    host.ordinal = runs[law.definition().id()]++;
  }
  run_in_test(law.with(options), host, place);
}

}  // namespace lawful::detail
