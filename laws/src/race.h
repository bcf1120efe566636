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
  using RunBranch = FunctionRef<void(std::size_t branch)>;

  explicit Race(std::size_t branches);
  Race(const Race&) = delete;
  ~Race();

  // Returns once all have ended, and throws what the first of them threw.
  void run(RunBranch run_branch, std::uint64_t round);

 private:
  class Partner;

  void run_with_partners(RunBranch run_branch, std::uint64_t round);
  void run_on_new_threads(RunBranch run_branch);

  std::vector<std::exception_ptr> thrown_;
  std::vector<std::unique_ptr<Partner>> partners_;
};

}  // namespace lawful::detail
