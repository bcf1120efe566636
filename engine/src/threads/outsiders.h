// What the kernel says of threads that the scheduler cannot follow.
#pragma once

#include <atomic>

#include "lawful/detail/function_ref.h"

namespace lawful::detail::threads {

// All that the process has, as far as `pthread_create` can tell.
extern constinit std::atomic<int> live_threads;

// Whether it is blocked in a system call. One that a debugger has stopped is not.
bool is_blocked(int thread_id);

// Whether each thread of this process waits with no timeout for another thread, so that none can
// ever be the first to act. Those that are `known` are passed over.
bool others_wait_for_good(FunctionRef<bool(int thread_id)> known);

}  // namespace lawful::detail::threads
