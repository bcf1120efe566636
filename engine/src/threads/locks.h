#pragma once

#include <pthread.h>

namespace lawful::detail::threads {

// Unlocks with no point at which to switch, for a thread that has entered the scheduler.
class Entered;
int unlock_at_once(const Entered& in, pthread_mutex_t* mutex);

}  // namespace lawful::detail::threads
