// Waits that another thread ends: condition variables, semaphores, barriers, and the futexes on
// which the standard library builds futures, latches and `atomic::wait`.
#include <semaphore.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdarg>

#include "locks.h"
#include "scheduler.h"

namespace lawful::detail::threads {

// A signal is for whichever of the threads that were already waiting runs first. So the choice of
// the waiter that `notify_one` wakes is one more choice of who runs.
bool Scheduler::await_signal(Thread& self, const char* what, const void* object,
                             std::optional<Nanoseconds> time_left) {
  const auto is_for_it = [object, since = signals_sent_](const Signal& signal) {
    return signal.object == object && signal.number > since;
  };
  const auto has_come = [&] { return std::ranges::any_of(signals_, is_for_it); };
  if (!wait(self, {what, has_come, object, nullptr, time_left})) return false;
  signals_.erase(std::ranges::find_if(signals_, is_for_it));
  return true;
}

int Scheduler::signal(const void* object, int most) {
  const auto waiters = std::ranges::count_if(alive_, [&](const Thread* thread) {
    return thread->wait != nullptr && thread->wait->object == object;
  });
  const auto pending = std::ranges::count(signals_, object, &Signal::object);
  const int count = std::min(most, static_cast<int>(waiters - pending));
  for (int sent = 0; sent < count; ++sent) signals_.push_back({object, ++signals_sent_});
  return count;
}

namespace {

// Outsiders signal too, and they may be waiting, so the real function is called as well.
int signal_everywhere(const void* object, int most) {
  if (current == nullptr && (Locked::is_on_this_thread() || Scheduler::running == 0)) return 0;
  const Entered in;
  int woken = 0;
  for (Scheduler* scheduler : Scheduler::all()) {
    const int count = scheduler->is_in_control() ? scheduler->signal(object, most) : 0;
    woken += count;
    if (count == 0) continue;
    if (in && scheduler == &in.self->scheduler) {
      scheduler->note_progress(*in.self);
    } else {
      scheduler->lose_control("a thread that the case did not start ended a wait");
      scheduler->run_any();
    }
  }
  return woken;
}

// A body with no threads of its own can only be waiting for an outsider.
bool follows_waits(const Entered& in) {
  if (in && !in->has_started_threads() && in->has_outsiders())
    in->lose_control("a thread that the case did not start was at work");
  return in && in->has_started_threads();
}

int wait_for_condition(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                       const timespec* deadline, const void* code, FunctionRef<int()> real) {
  if (!step("before a wait", code)) return real();
  int error = -1;
  if (const Entered in; follows_waits(in)) {
    if (const int refusal = unlock_at_once(in, mutex); refusal != 0) return refusal;
    // If the case lets its threads go meanwhile, this is a spurious wake-up.
    const bool has_come = in->await_signal(*in.self, "a condition variable", condition,
                                           in->time_until(clock, deadline));
    error = has_come || !in ? 0 : ETIMEDOUT;
  }
  if (error < 0) return real();
  ::pthread_mutex_lock(mutex);
  return error;
}

// Glibc keeps the clock of a condition variable in its second bit.
clockid_t clock_of(const pthread_cond_t* condition) {
  return (condition->__data.__wrefs & 2U) != 0 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

int wait_for_semaphore(sem_t* semaphore, clockid_t clock, const timespec* deadline,
                       const void* code, FunctionRef<int()> real) {
  if (!step("before a wait", code)) return real();
  const auto is_positive = [&] {
    int value = 0;
    return ::sem_getvalue(semaphore, &value) == 0 && value > 0;
  };
  bool has_timed_out = false;
  for (const Entered in; follows_waits(in) && !has_timed_out;) {
    if (LAWFUL_REAL(sem_trywait)(semaphore) == 0) return 0;
    const Wait wait{"a semaphore", is_positive, nullptr, nullptr, in->time_until(clock, deadline)};
    has_timed_out = !in->wait(*in.self, wait) && in;
  }
  return has_timed_out ? (errno = ETIMEDOUT, -1) : real();
}

// The error, or -1 if the real futex has to do the waiting.
int wait_for_futex(const std::uint32_t* word, std::uint32_t expected, int operation,
                   const timespec* timeout) {
  const Entered in;
  if (!follows_waits(in)) return -1;
  if (__atomic_load_n(word, __ATOMIC_SEQ_CST) != expected) return EAGAIN;
  const clockid_t clock =
      (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  const bool is_relative = (operation & FUTEX_CMD_MASK) == FUTEX_WAIT && timeout != nullptr;
  const bool has_come =
      in->await_signal(*in.self, "a futex, as futures, latches and the like do", word,
                       is_relative ? duration_of(*timeout) : in->time_until(clock, timeout));
  return has_come || !in ? 0 : ETIMEDOUT;
}

}  // namespace

extern "C" {

int pthread_cond_wait(pthread_cond_t* it, pthread_mutex_t* mutex) {
  return wait_for_condition(it, mutex, CLOCK_REALTIME, nullptr, LAWFUL_CALLING_CODE,
                            [&] { return LAWFUL_REAL(pthread_cond_wait)(it, mutex); });
}
int pthread_cond_clockwait(pthread_cond_t* it, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* end) {
  return wait_for_condition(it, mutex, clock, end, LAWFUL_CALLING_CODE, [&] {
    return LAWFUL_REAL(pthread_cond_clockwait)(it, mutex, clock, end);
  });
}
int pthread_cond_timedwait(pthread_cond_t* it, pthread_mutex_t* mutex, const timespec* end) {
  return pthread_cond_clockwait(it, mutex, clock_of(it), end);
}
int pthread_cond_signal(pthread_cond_t* it) noexcept {
  step("before a notify", LAWFUL_CALLING_CODE);
  const int error = LAWFUL_REAL(pthread_cond_signal)(it);
  return signal_everywhere(it, 1), error;
}
int pthread_cond_broadcast(pthread_cond_t* it) noexcept {
  step("before a notify", LAWFUL_CALLING_CODE);
  const int error = LAWFUL_REAL(pthread_cond_broadcast)(it);
  return signal_everywhere(it, INT_MAX), error;
}

int sem_wait(sem_t* it) {
  return wait_for_semaphore(it, CLOCK_REALTIME, nullptr, LAWFUL_CALLING_CODE,
                            [&] { return LAWFUL_REAL(sem_wait)(it); });
}
int sem_clockwait(sem_t* it, clockid_t clock, const timespec* end) {
  return wait_for_semaphore(it, clock, end, LAWFUL_CALLING_CODE,
                            [&] { return LAWFUL_REAL(sem_clockwait)(it, clock, end); });
}
int sem_timedwait(sem_t* it, const timespec* end) { return sem_clockwait(it, CLOCK_REALTIME, end); }
int sem_trywait(sem_t* it) noexcept {
  step("before it tries a semaphore", LAWFUL_CALLING_CODE);
  return LAWFUL_REAL(sem_trywait)(it);
}
int sem_post(sem_t* it) noexcept {
  if (!step("before a post", LAWFUL_CALLING_CODE)) return LAWFUL_REAL(sem_post)(it);
  const int result = LAWFUL_REAL(sem_post)(it);
  if (const Entered in; in) in->note_progress(*in.self);
  return result;
}

// A barrier that an outsider could come to is left to the C library.
int pthread_barrier_init(pthread_barrier_t* it, const pthread_barrierattr_t* attributes,
                         unsigned count) noexcept {
  if (const Entered in; in && attributes == nullptr && !in->has_outsiders())
    in->barriers.push_front({it, count});
  return LAWFUL_REAL(pthread_barrier_init)(it, attributes, count);
}
int pthread_barrier_wait(pthread_barrier_t* it) noexcept {
  step("before a barrier", LAWFUL_CALLING_CODE);
  if (const Entered in; in) {
    const auto found = std::ranges::find(in->barriers, it, &Scheduler::Barrier::object);
    if (found != in->barriers.end()) {
      const unsigned& arrivals = ++found->arrivals;
      const unsigned missing = (found->count - arrivals % found->count) % found->count;
      if (missing == 0) return in->note_progress(*in.self), PTHREAD_BARRIER_SERIAL_THREAD;
      const auto is_full = [&, full = arrivals + missing] { return arrivals >= full; };
      if (in->wait(*in.self, {"a barrier", is_full}) || is_full()) return 0;
    }
  }
  return LAWFUL_REAL(pthread_barrier_wait)(it);
}

// Whether a library wakes a futex may depend on addresses, so that is not counted as a step.
long syscall(long number, ...) noexcept {
  void* words[6];
  std::va_list arguments;
  va_start(arguments, number);
  for (void*& word : words) word = va_arg(arguments, void*);
  va_end(arguments);
  const auto integer = [&](int at) {
    return static_cast<int>(reinterpret_cast<std::uintptr_t>(words[at]));
  };
  const int command = number == SYS_futex ? integer(1) & FUTEX_CMD_MASK : -1;
  if ((command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET) &&
      step("before a wait", LAWFUL_CALLING_CODE)) {
    const int error = wait_for_futex(static_cast<std::uint32_t*>(words[0]),
                                     static_cast<std::uint32_t>(integer(2)), integer(1),
                                     static_cast<timespec*>(words[3]));
    if (error >= 0) return error == 0 ? 0 : (errno = error, -1);
  }
  const long result =
      LAWFUL_REAL(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
  const bool wakes = (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET) && result >= 0;
  return result + (wakes ? signal_everywhere(words[0], integer(2)) : 0);
}
}

}  // namespace lawful::detail::threads
