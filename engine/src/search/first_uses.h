// What is set up on first use, such as a static variable or a global pool, can race only once in a
// process. Such races are looked for in other processes, which nothing has touched yet.
#pragma once

#include "search/run.h"

namespace lawful::detail {

// The most schedules that one first use is tried under.
inline constexpr std::uint64_t first_use_tries = 200;

class Untouched {
 public:
  // Must be made before the law's first case has run.
  Untouched(const Plan& plan, const Executor& executor);

  // Runs each case in a process of its own. Null if there is none, as in a program whose threads
  // are not scheduled.
  Executor* executor();

  // What a pass has to say of first uses that could not be tried. Empty if all could.
  std::string remark() const;

 private:
  std::function<std::unique_ptr<Executor>()> fresh_starts_;
  std::unique_ptr<Executor> executor_;
  std::string obstacle_;
};

struct FirstUseFailure {
  Whereabouts whereabouts;
  bool needs_untouched;  // If not, it has failed in the usual place too.
};

// Takes the cases of `tally` that reached new code, and finds those that do more in an untouched
// process than they now do in `usual`. It runs them there under many schedules.
std::optional<FirstUseFailure> race_for_first_uses(Executor& untouched, Executor& usual,
                                                   Input input, const Tally& tally,
                                                   Clock::duration time);

}  // namespace lawful::detail
