// What came of running a law. It is only data, and safe to keep after the law is gone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "lawful/shrink/reason.h"

namespace lawful {

// Only `passed` is a pass.
enum class Status : std::uint8_t {
  passed,
  falsified,              // The body returned false, or an assertion failed.
  error,                  // An exception, a crash, a hang, or misuse.
  exhausted,              // Too many cases were discarded.
  insufficient_coverage,  // A required label was too rare.
  flaky,                  // A failure did not happen again on the same case.
  skipped,                // The law was skipped, or does not apply.
};

const char* to_string(Status status);
const char* to_string(ShrinkReason reason);
std::ostream& operator<<(std::ostream& out, Status status);
std::ostream& operator<<(std::ostream& out, ShrinkReason reason);

struct Case {
  struct Value {
    std::string name;
    std::string text;
    // The parts that made no difference in a few tries: "" for the whole, or fields such as ".a.b".
    std::vector<std::string> free_parts{};
  };

  // How the threads of a failing case took turns, if they were under control.
  struct Threads {
    std::string table{};
    std::uint64_t preemptions = 0;
    std::string uncontrolled{};  // Why the token may not fix all that they do, if it may not.
  };

  std::vector<Value> values{};  // The arguments, and then the draws.
  std::vector<std::string> notes{};
  std::string unprintable{};  // A type among the values that could not be shown, if any.
  Threads threads{};

  // "xs = {0, 0}, n = 1"
  std::string text() const;
};

struct Fault {
  enum class Kind : std::uint8_t {
    claim,      // False, or a failed assertion.
    exception,  // From the body.
    generator,  // From a generator.
    crash,      // A signal, an exit, a sanitizer's report or a hang.
    misuse,
  };

  Kind kind = Kind::claim;
  std::string label{};  // An assertion's label, an exception's type, or a crash's cause.
  std::string message{};
  std::string file{};
  std::uint32_t line = 0;
};

struct Step {
  std::string move;
  std::string text;  // Shortened if long, unless `verbose` is on.
  std::string edit;  // For `token_at`.
};

struct Count {
  std::string name;
  std::uint64_t count = 0;
  double required = 0;  // For a label, the share of cases that `cover` asks for.
  bool unmet = false;
  bool is_command = false;
};

// What a body has given to `target`.
struct Score {
  std::string name;
  double value = 0;
};

struct [[nodiscard]] Result {
  // Where the failing case, or the only case, came from.
  enum class Origin : std::uint8_t {
    generated,
    example,
    pinned,
    saved,
    replayed,
    resumed,
    fuzzed,
    guided
  };

  struct Shrink {
    std::vector<Step> path{};  // Each accepted step.
    std::uint64_t evaluations = 0;
    std::uint64_t budget = 0;
    ShrinkReason reason = ShrinkReason::not_needed;
    std::optional<Fault> error{};  // What a generator threw, if that is the reason.
    std::uint64_t explaining = 0;  // Further evaluations, which `explain` took from the budget.
  };

  // A different failure, met while shrinking.
  struct Other {
    Fault fault;
    std::string text;
    std::string token;
  };

  // What it takes, with the seed, to come to the failing case again.
  struct Rerun {
    std::uint64_t cases = 0;                    // The count that fixes the run, or 0 if none does.
    std::optional<std::uint64_t> first_case{};  // Goes straight to it, if it is a generated one.
    // For a guided one: those to run. 0 if it came of a saved corpus, which no seed brings back.
    std::uint64_t guided_cases = 0;
  };

  // A stated maximum length that no case came near.
  struct Shortfall {
    std::uint64_t max = 0;
    std::uint64_t longest = 0;
  };

  // The cases that were steered by coverage, comparisons or scores.
  struct Guidance {
    std::uint64_t cases = 0;
    std::uint64_t edges = 0;  // Between blocks of instrumented code, which those cases took.
    std::uint64_t kept = 0;   // The cases that it was building on.
    std::vector<Score> best_scores{};  // Of all cases, guided or not.
    bool is_instrumented = false;      // Some code in the program is.
    bool was_wanted = false;           // The run had a `duration`, or a number of `guided_cases`.
  };

  Status status = Status::error;
  std::string law{};
  std::uint64_t seed = 0;
  std::uint64_t cases = 0;  // Generated cases that ran, with the failing one.
  std::uint64_t discards = 0;
  std::string token{};  // Replays the final case.
  Case first_case{};
  Case final_case{};
  Fault fault{};  // Of the final case.
  Shrink shrink{};
  std::vector<Other> others{};
  std::string first_token{};
  Origin origin = Origin::generated;
  std::uint64_t passed_over = 0;  // Cases before the failing one that this run did not try.
  std::vector<Count> labels{};
  std::vector<Count> discard_sources{};
  std::optional<std::uint64_t> distinct{};  // Set if there were only a few different cases.
  std::string remark{};  // Why it is flaky, skipped or not shrunk, or what became of its files.
  std::optional<std::string> known_failure{};
  bool verbose = false;
  bool exhaustive = false;   // Every case that the generators can make has run.
  bool has_repeats = false;  // In such a run, some have run more than once.
  std::vector<Shortfall> shortfalls{};
  Rerun rerun{};
  Guidance guidance{};
  std::string file{};  // That of the failing example, if it has one.

  bool passed() const { return status == Status::passed; }
};

// The token of the case after `steps` steps of the shrink path.
std::string token_at(const Result& result, std::size_t steps);

std::string report(const Result& result);

}  // namespace lawful
