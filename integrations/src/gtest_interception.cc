// Hands GoogleTest's results to the case that they belong to.
#include <gtest/gtest-spi.h>

#include <mutex>
#include <optional>
#include <utility>

#include "gtest_run.h"
#include "lawful/detail/case_context.h"
#include "lawful/detail/platform.h"
#include "lawful/gtest.h"

#ifndef GTEST_FLAG_GET  // It came with GoogleTest 1.12.
#define GTEST_FLAG_GET(name) ::testing::GTEST_FLAG(name)
#define GTEST_FLAG_SET(name, value) (::testing::GTEST_FLAG(name) = (value))
#endif

// GoogleTest befriends this class, and defines it only in its own tests.
class testing::internal::TestEventListenersAccessor {
 public:
  static TestEventListener& all() { return *UnitTest::GetInstance()->listeners().repeater(); }
};

// GoogleTest befriends this class too, and defines it only on Fuchsia. It gives the current test
// one more result for as long as it lives.
class testing::internal::FuchsiaDeathTest {
 public:
  FuchsiaDeathTest(const TestInfo& test, const TestPartResult& part)
      : parts_(const_cast<TestResult*>(test.result())->test_part_results_), place_(parts_.size()) {
    parts_.push_back(part);
  }
  FuchsiaDeathTest(const FuchsiaDeathTest&) = delete;
  ~FuchsiaDeathTest() {
    while (parts_.size() > place_) parts_.pop_back();
  }

 private:
  std::vector<TestPartResult>& parts_;
  std::size_t place_;
};

namespace lawful::detail {
namespace {

// GoogleTest cannot be asked for this while it reports a result, as it holds its lock then.
const testing::TestInfo* current_test = nullptr;

// Makes `HasFatalFailure()` and its kin true until the case ends, wherever they are called.
void show_to_test(const testing::TestPartResult& part) {
  CaseContext* own = CaseContext::own();
  if (own != nullptr && !own->runs_beside_others() && current_test != nullptr)
    own->hold_until_end(std::make_shared<testing::internal::FuchsiaDeathTest>(*current_test, part));
}

using Intercept = testing::ScopedFakeTestPartResultReporter;

// Which kinds of failure the calling thread's case has had, if it is not clean.
thread_local bool had_fatal = false;
thread_local bool had_nonfatal = false;

// A program may have a listener that throws on a fatal failure, so that one in a helper stops the
// test. The listeners hear of a law's first such failure, and what they throw serves for the rest.
// GoogleTest holds its lock meanwhile.
std::optional<std::exception_ptr> thrown_by_listeners;

void stop_if_listeners_would(const testing::TestPartResult& part) {
  if (!thrown_by_listeners) {
    const platform::Muted unshrunk_failure(1);
    try {
      thrown_by_listeners.emplace();
      testing::internal::TestEventListenersAccessor::all().OnTestPartResult(part);
    } catch (...) {
      thrown_by_listeners = std::current_exception();
    }
  }
  if (*thrown_by_listeners) std::rethrow_exception(*thrown_by_listeners);
}

class Reporter final : public Intercept {
 public:
  explicit Reporter(InterceptMode mode) : Intercept(mode, nullptr) {}

  void ReportTestPartResult(const testing::TestPartResult& part) override {
    if (part.passed()) return;
    if (case_is_clean()) had_fatal = had_nonfatal = false;
    const bool is_first_of_kind = part.fatally_failed() ? !had_fatal : !had_nonfatal;
    had_fatal = had_fatal || part.fatally_failed();
    had_nonfatal = had_nonfatal || part.nonfatally_failed();
    const bool has_place = part.file_name() != nullptr;
    const bool taken =
        part.skipped()
            ? skip_case(part.summary())
            : fail_case({.message = part.summary(),
                         .file = has_place ? part.file_name() : "",
                         .line = has_place ? static_cast<std::uint32_t>(part.line_number()) : 0});
    if (part.failed() && is_first_of_kind) show_to_test(part);
    if (!taken && part.failed()) strays.push_back(part);
    if (!part.fatally_failed() || CaseContext::own() == nullptr) return;
    stop_if_listeners_would(part);
    // GoogleTest's `HasFatalFailure()` cannot speak for one of several cases, so no guard would
    // hold.
    if (CaseContext::own()->runs_beside_others() && std::uncaught_exceptions() == 0)
      throw Discard{};
  }

  std::vector<testing::TestPartResult> strays;  // From other threads, between two laws.
};

// One reporter for every thread, and one for this thread in case an outer one would come first.
class Interception {
 public:
  explicit Interception(bool searching) {
    const std::lock_guard lock(mutex);
    if (users++ > 0) return;
    all_threads = new Reporter(Intercept::INTERCEPT_ALL_THREADS);
    current_test = testing::UnitTest::GetInstance()->current_test_info();
    thrown_by_listeners.reset();
    breaks = GTEST_FLAG_GET(break_on_failure);
    throws = GTEST_FLAG_GET(throw_on_failure);
    GTEST_FLAG_SET(break_on_failure, breaks && !searching);
    GTEST_FLAG_SET(throw_on_failure, false);
  }
  Interception(const Interception&) = delete;

  ~Interception() {
    std::vector<testing::TestPartResult> strays = std::move(this_thread_->strays);
    this_thread_.reset();
    const std::lock_guard lock(mutex);
    if (--users == 0) {
      strays.insert(strays.end(), all_threads->strays.begin(), all_threads->strays.end());
      delete std::exchange(all_threads, nullptr);
    }
    for (const testing::TestPartResult& stray : strays)
      ADD_FAILURE_AT(stray.file_name(), stray.line_number()) << stray.message();
    if (users > 0) return;
    GTEST_FLAG_SET(break_on_failure, breaks);
    GTEST_FLAG_SET(throw_on_failure, throws);
  }

 private:
  static inline std::mutex mutex;
  static inline int users = 0;
  // It is not destroyed by an `exit` within a law, as GoogleTest may be gone by then.
  static inline Reporter* all_threads = nullptr;
  static inline bool breaks = false;
  static inline bool throws = false;
  std::optional<Reporter> this_thread_{std::in_place, Intercept::INTERCEPT_ONLY_CURRENT_THREAD};
};

}  // namespace

std::shared_ptr<void> intercept_gtest(bool searching) {
  return std::make_shared<Interception>(searching);
}

bool has_failed(bool fatally) { return !case_is_clean() && (fatally ? had_fatal : had_nonfatal); }

void with_flags_locked(FunctionRef<void()> act) {
  static std::recursive_mutex mutex;
  const std::lock_guard lock(mutex);
  act();
}

}  // namespace lawful::detail
