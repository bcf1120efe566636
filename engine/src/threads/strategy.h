// Makes a random schedule. Each seed picks one way to preempt and one way to choose who runs.
//
// Preemptions come at a steady rate, or mostly in code that the thread has not run before, which
// finds one bad place among thousands of steps. The next thread is chosen at random, or by priority
// as in PCT (Burckhardt and others, 2010), where a thread that is preempted goes to the back and
// stays there. That keeps a narrow window open for as long as the others need.
#pragma once

#include <span>

#include "thread.h"

namespace lawful::detail::threads {

class Strategy {
 public:
  explicit Strategy(const Schedule& schedule);

  // Gives a new thread its urge and its priority.
  void welcome(Thread& thread);
  bool uses_priorities() const { return uses_priorities_; }

  // These choose among threads that can run, or that can time out. The first may choose `self`.
  Thread* at_point(Thread& self, bool is_urged, std::span<Thread* const> others);
  Thread* at_pause(Thread& self, bool gives_way, std::span<Thread* const> all);

 private:
  Thread* choose(std::span<Thread* const> threads);

  Random random_;
  Urge urge_;
  bool uses_priorities_;
  std::uint64_t urges_left_;
  std::uint64_t preemptions_left_;
  std::uint64_t impatience_;  // Out of 8: the odds that a timeout is open to choice.
  std::int64_t lowest_priority_ = 0;
  std::vector<std::uint8_t> sites_;
};

}  // namespace lawful::detail::threads
