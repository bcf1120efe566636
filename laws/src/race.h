// Runs the branches of a parallel state machine, each on a thread.
#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <vector>

#include "lawful/detail/function_ref.h"

namespace lawful::detail {

class Race {
 public:
  using RunStep = FunctionRef<void(std::size_t branch, std::size_t step)>;

  // Where the system decides when threads run, the last of each so many rounds makes whole steps
  // take turns. A busy machine would hardly ever get one thread's step in between two of another's.
  static constexpr std::uint64_t rounds_of_each_kind = 5;

  // Takes the number of steps in each branch.
  explicit Race(std::vector<std::size_t> lengths);
  Race(const Race&) = delete;
  ~Race();

  // Returns once all have ended, and throws what the first of them threw.
  void run(RunStep run_step, std::uint64_t round);

 private:
  class Partner;
  using RunBranch = FunctionRef<void(std::size_t branch)>;

  std::vector<std::size_t> random_turns(std::uint64_t round) const;

  void run_with_partners(RunBranch run_branch, std::uint64_t round);
  void run_on_new_threads(RunBranch run_branch);

  std::vector<std::size_t> lengths_;
  std::vector<std::exception_ptr> thrown_;
  std::vector<std::unique_ptr<Partner>> partners_;
};

}  // namespace lawful::detail
