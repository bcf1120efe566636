// One run of one law. It takes cases from each strategy in turn, hands them to an executor, and
// investigates the first failure. It runs none of the user's code, so any process can do it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "execute/executor.h"
#include "lawful/detail/saved.h"

namespace lawful::detail {

using Origin = Result::Origin;

// The case that a run is at.
struct Whereabouts {
  Origin origin = Origin::generated;
  Input input{};
  std::optional<Fault> fault{};  // Set once the case has failed.
  std::uint64_t number = 0;      // Among the guided cases.
};

inline bool is_numbered(const Whereabouts& here) {
  return here.origin == Origin::generated && here.input.kind == Input::Kind::generated;
}

// Hears how a run goes. `check` has one that does nothing.
class Observer {
 public:
  virtual ~Observer() = default;

  // Before a case runs, or for generated ones, before they all do; and again after the last.
  virtual void at(const Whereabouts& /*whereabouts*/) {}
  virtual void replaying(const Case& /*shown*/) {}  // Before the body runs.
  virtual void found(const Result& /*result*/) {}   // Before shrinking starts.
  virtual void improved(std::string_view /*packed*/) {}
  virtual void running_ahead(const std::vector<shrink::Record>& /*candidates*/) {}
  virtual void saved_case_passed(std::size_t /*index*/, bool /*stale*/) {}

  // Before each guided case, once `at` has said that they are running.
  virtual void guided_to(const Whereabouts& /*whereabouts*/) {}
  // These two are for a long run. It saves the cases that it has `kept`, `prunes` those that it has
  // dropped, and `takes` any that other runs have saved.
  virtual std::vector<shrink::Record> exchange(const std::vector<const shrink::Record*>& /*kept*/,
                                               bool /*prunes*/, bool /*takes*/) {
    return {};
  }
  virtual void progressed(const Result::Guidance& /*so_far*/, Clock::duration /*time*/) {}

  // Describing every case takes it off the fast path.
  virtual bool wants_every_case() const { return false; }
  virtual void ran(const Outcome& /*outcome*/, Origin /*origin*/) {}
};

// How a process died in the run that this one takes up.
struct Death {
  Whereabouts whereabouts{};
  std::vector<std::uint64_t> indices{};  // Of the generated cases that its threads were at.
  std::string ending{};
  Fault cause{};
};

struct Plan {
  // The one case to run, in place of all others: a token, or for `fuzzed`, bytes.
  struct Only {
    Origin origin;
    std::string text;
  };

  Options options{};
  std::optional<Only> only{};
  std::vector<SavedCase> saved{};
  bool is_seeded = options.seed.has_value();  // By the user, and not by an adapter.
  bool ends_after_given = false;              // Only the examples and the pins are run.
  std::optional<Death> death{};
  // A leak or a sanitizer's report is shrunk with this executor, if it is set.
  std::function<Executor&()> executor_for_crashes{};
  // Gives an executor that runs each case in a fresh start of the program, or throws NoWorker.
  std::function<std::unique_ptr<Executor>()> fresh_starts{};
  bool may_follow_other_tests = false;
};

// Throws Misuse if the options make no sense.
void validate(const Options& options);

inline bool needs_workers(const Options& options) {
  return options.isolate || options.case_time_limit.count() > 0;
}

inline constexpr const char* no_overlap =
    "Its threads hardly ever overlapped, so no race could show. Run it with two idle processors, "
    "or build it with lawful_instrument(THREADS).";

inline constexpr const char* blind_pass =
    "A pass would prove nothing, as a sanitizer has made a report in this process, and never "
    "repeats one.";

// Does nothing if the line is empty.
void add_remark(Result& result, const std::string& line);

// The result before any case has run. It is final if the law does not apply.
Result first_result(const Outline& law, const Options& options);

Result run(const Outline& law, const Plan& plan, Executor& executor, Observer& observer);

}  // namespace lawful::detail
