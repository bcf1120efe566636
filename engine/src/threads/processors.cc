// Which processors the threads of a case run on.
#include <sched.h>

#include "scheduler.h"

namespace lawful::detail::threads {
namespace {

cpu_set_t only(std::size_t processor) {
  cpu_set_t set;
  CPU_ZERO(&set);
  CPU_SET(processor, &set);
  return set;
}

}  // namespace

// Passing the turn to another processor takes many times longer, above all on a busy machine. New
// threads inherit this.
void Scheduler::share_one_processor() {
  const cpu_set_t one = only(static_cast<std::size_t>(::sched_getcpu()));
  if (::sched_getaffinity(0, sizeof one, &processors_.emplace()) != 0 ||
      ::sched_setaffinity(0, sizeof one, &one) != 0)
    processors_.reset();
}

// Left to the kernel, threads that wake each other share a processor, and do not overlap.
void Scheduler::give_own_processor(const Thread& thread) {
  if (!processors_ && ::sched_getaffinity(0, sizeof(cpu_set_t), &processors_.emplace()) != 0)
    return processors_.reset();
  auto processor = static_cast<std::size_t>(::sched_getcpu());
  for (std::size_t left = alive_.size() - 1; left > 0;) {
    processor = (processor + 1) % CPU_SETSIZE;
    left -= CPU_ISSET(processor, &*processors_) ? 1 : 0;
  }
  const cpu_set_t one = only(processor);
  ::pthread_setaffinity_np(thread.handle, sizeof one, &one);
}

void Scheduler::use_all_processors(bool only_this_thread) {
  if (!processors_) return;
  if (only_this_thread) return void(::sched_setaffinity(0, sizeof *processors_, &*processors_));
  for (const Thread* thread : alive_)
    ::pthread_setaffinity_np(thread->handle, sizeof *processors_, &*processors_);
  processors_.reset();
}

}  // namespace lawful::detail::threads
