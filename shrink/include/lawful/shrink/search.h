// The budgeted search for the simplest record that fails in a given way.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "lawful/detail/function_ref.h"
#include "lawful/shrink/reason.h"
#include "lawful/shrink/record.h"

namespace lawful::shrink {

// What came of a case.
enum class Verdict : std::uint8_t {
  passed,
  failed,
  discarded,  // By the law, or by a filter.
  skipped,
  not_run,  // Its arguments were generated, and that was all.
};

// The value of the branch at `at`, as the choices that the generator of its whole type would make.
struct Lookalike {
  std::size_t at;
  Record nodes;
};

struct Trial {
  Verdict verdict = Verdict::passed;
  std::uint64_t signature = 0;  // Equal for failures of the same kind.
  bool called_law = false;
  bool generator_failed = false;
  std::uint64_t state = 0;  // Equal for cases that leave a machine's model the same. 0 if unknown.
  std::vector<Lookalike> lookalikes{};
};

// Says whether the choices that a candidate really led to are worth a call of the law.
using Gate = detail::FunctionRef<bool(Nodes)>;

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Runs the case that `candidate` leads to, and leaves the choices that it made in `used`. It may
  // borrow the candidate's memory meanwhile.
  virtual Trial evaluate(Record& candidate, Gate gate, Record& used) = 0;

  // The last evaluation has become the best case.
  virtual void accept(const Record& /*best*/, std::string_view /*move*/) {}

  // The last evaluation has failed in another way.
  virtual void reject(const Record& /*used*/, const Trial& /*trial*/) {}

  // Asked once no move helps. It may know of another case that is simpler than `best`.
  virtual bool suggest(const Record& /*best*/, Record& /*simpler*/) { return false; }

  // How many candidates, from this one on, it would like to be told of now.
  virtual std::size_t wants_ahead(const Record& /*candidate*/) { return 0; }
  // These come next, unless one of them fails.
  virtual void expect(std::vector<Record> /*candidates*/) {}
};

struct Limits {
  std::uint64_t evaluations = 0;
  std::uint64_t repeats = 1;         // A candidate passes only if it passes this often.
  std::chrono::nanoseconds time{0};  // Zero is no limit.
  bool looks_ahead = false;          // The evaluator may ask what comes next.
};

struct Ending {
  std::uint64_t evaluations = 0;
  ShrinkReason reason = ShrinkReason::complete;
};

// Replaces `best`, whose trial was `first`, by the simplest record that it finds to fail that way.
Ending search(Record& best, const Trial& first, Evaluator& evaluator, const Limits& limits);

}  // namespace lawful::shrink
