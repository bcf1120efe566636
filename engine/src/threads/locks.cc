// Locks of all kinds. The real lock is taken, so that it keeps outsiders out too, but only once it
// is free: a thread that would block gives up its turn.
#include "locks.h"

#include <algorithm>
#include <cerrno>

#include "scheduler.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
int __real___cxa_guard_acquire(void* guard);
void __real___cxa_guard_release(void* guard);
void __real___cxa_guard_abort(void* guard);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace lawful::detail::threads {

const Scheduler::Hold* Scheduler::hold_against(const void* lock, bool is_shared) const {
  const auto found = std::ranges::find_if(
      holds, [&](const Hold& hold) { return hold.lock == lock && !(hold.is_shared && is_shared); });
  return found == holds.end() ? nullptr : &*found;
}

bool Scheduler::has_waiting_writer(const void* lock) const {
  return std::ranges::any_of(alive_, [&](const Thread* thread) {
    return thread->wait != nullptr && thread->wait->object == lock && thread->wait->is_to_write;
  });
}

namespace {

// The real lock never sees a writer wait, so it would not keep readers back for one.
bool prefers_writers(const pthread_rwlock_t* lock) {
  return lock->__data.__flags == PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP;
}
bool prefers_writers(const volatile void* /*lock*/) { return false; }

// Only the kernel can hand on a robust mutex whose owner has ended.
bool is_robust(const pthread_mutex_t* mutex) {
  constexpr int robust_bit = 16;
  return (mutex->__data.__kind & robust_bit) != 0;
}
bool is_robust(const volatile void* /*lock*/) { return false; }

// The real functions of one kind of lock.
template <class Lock>
struct LockKind {
  const char* name;
  bool is_shared;
  int (*try_lock)(Lock*);
  int (*lock)(Lock*);
  int (*lock_until)(Lock*, clockid_t, const timespec*);
  void (*release)(void*);
};

LockKind<pthread_mutex_t> mutexes() {
  return {
      "a mutex",
      false,
      LAWFUL_REAL(pthread_mutex_trylock),
      LAWFUL_REAL(pthread_mutex_lock),
      LAWFUL_REAL(pthread_mutex_clocklock),
      [](void* lock) { LAWFUL_REAL(pthread_mutex_unlock)(static_cast<pthread_mutex_t*>(lock)); }};
}

void release_shared_mutex(void* lock) {
  LAWFUL_REAL(pthread_rwlock_unlock)(static_cast<pthread_rwlock_t*>(lock));
}

LockKind<pthread_rwlock_t> readers() {
  return {"a shared mutex",
          true,
          LAWFUL_REAL(pthread_rwlock_tryrdlock),
          LAWFUL_REAL(pthread_rwlock_rdlock),
          LAWFUL_REAL(pthread_rwlock_clockrdlock),
          release_shared_mutex};
}

LockKind<pthread_rwlock_t> writers() {
  return {"a shared mutex",
          false,
          LAWFUL_REAL(pthread_rwlock_trywrlock),
          LAWFUL_REAL(pthread_rwlock_wrlock),
          LAWFUL_REAL(pthread_rwlock_clockwrlock),
          release_shared_mutex};
}

LockKind<pthread_spinlock_t> spin_locks() {
  return {"a spin lock",
          false,
          LAWFUL_REAL(pthread_spin_trylock),
          LAWFUL_REAL(pthread_spin_lock),
          nullptr,
          [](void* lock) { LAWFUL_REAL(pthread_spin_unlock)(static_cast<int*>(lock)); }};
}

void* address_of(const volatile void* lock) { return const_cast<void*>(lock); }

template <class Lock>
int try_once(const Entered& in, const LockKind<Lock>& kind, Lock* lock) {
  const int error = kind.try_lock(lock);
  if (error == 0 || error == EOWNERDEAD)
    in->holds.push_back({address_of(lock), in.self, kind.is_shared, kind.release});
  return error;
}

template <class Lock>
int try_lock(const LockKind<Lock>& kind, Lock* lock, const void* code) {
  if (step("before it tries a lock", code)) {
    if (const Entered in; in) return try_once(in, kind, lock);
  }
  return kind.try_lock(lock);
}

// EBUSY if the real function has to do the waiting.
template <class Lock>
int take(const Entered& in, const LockKind<Lock>& kind, Lock* lock, clockid_t clock,
         const timespec* deadline) {
  const auto is_first = [&] { return !in->has_waiting_writer(address_of(lock)); };
  while (in && !is_robust(lock)) {
    if (kind.is_shared && prefers_writers(lock) && !is_first() &&
        !in->wait(*in.self, {"a writer that waits for a shared mutex", is_first, nullptr, nullptr,
                             in->time_until(clock, deadline)}))
      return in ? ETIMEDOUT : EBUSY;
    if (const int error = try_once(in, kind, lock); error != EBUSY) return error;
    const Scheduler::Hold* hold = in->hold_against(address_of(lock), kind.is_shared);
    const bool is_outsiders = hold == nullptr;
    if (is_outsiders && !in->has_started_threads()) break;
    if (is_outsiders) in->lose_control("a thread that the case did not start held a lock");
    const timespec past{};
    if (!is_outsiders && hold->thread == in.self && kind.lock_until != nullptr &&
        kind.lock_until(lock, CLOCK_REALTIME, &past) == EDEADLK)
      return EDEADLK;
    const auto is_free = [&] {
      return in->hold_against(address_of(lock), kind.is_shared) == nullptr &&
             (!is_outsiders ||
              (kind.try_lock(lock) == 0 && (kind.release(address_of(lock)), true)));
    };
    const Wait wait{
        kind.name, is_free,        address_of(lock), nullptr, in->time_until(clock, deadline),
        false,     !kind.is_shared};
    if (!in->wait(*in.self, wait) && in) return ETIMEDOUT;
  }
  return EBUSY;
}

template <class Lock>
int lock(const LockKind<Lock>& kind, Lock* lock, const void* code, clockid_t clock = CLOCK_REALTIME,
         const timespec* deadline = nullptr) {
  if (step("before a lock", code)) {
    if (const int error = take(Entered(), kind, lock, clock, deadline); error != EBUSY)
      return error;
  }
  const int error = deadline == nullptr ? kind.lock(lock) : kind.lock_until(lock, clock, deadline);
  if (current == nullptr || error != 0) return error;
  if (const Entered in; in)
    in->holds.push_back({address_of(lock), in.self, kind.is_shared, kind.release});
  return 0;
}

// Some programs unlock on another thread than the one that locked.
void forget_hold(const Entered& in, const void* lock) {
  auto hold = std::ranges::find_if(in->holds, [&](const Scheduler::Hold& each) {
    return each.lock == lock && each.thread == in.self;
  });
  if (hold == in->holds.end()) hold = std::ranges::find(in->holds, lock, &Scheduler::Hold::lock);
  if (hold != in->holds.end()) in->holds.erase(hold);
  in->note_progress(*in.self);
}

template <class Lock>
int unlock(int (*real)(Lock*), Lock* lock, const void* code) {
  if (!step("before an unlock", code)) return real(lock);
  int error = 0;
  {
    const Entered in;
    error = real(lock);
    if (in && error == 0) forget_hold(in, address_of(lock));
  }
  access("after an unlock", code, nullptr);
  return error;
}

// These keep the other threads of the case out of something that happens only once.
void enter_once(const char* what, void* flag, void (*give_up)(void*)) {
  if (current == nullptr) return;
  const Entered in;
  const auto is_free = [&] { return in->hold_against(flag, false) == nullptr; };
  if (in && !is_free()) in->wait(*in.self, {what, is_free, flag});
  if (in) in->holds.push_back({flag, in.self, false, give_up});
}

void leave_once(void* flag) {
  if (current == nullptr) return;
  if (const Entered in; in) forget_hold(in, flag);
}

// A static variable is initialised in only one case of a run, so that is no place to switch. Each
// bit says whether a thread could be preempted before one of the initialisers that it is in.
constinit thread_local std::uint64_t before_initialisers = 0;

void leave_initialiser(void* guard) {
  leave_once(guard);
  may_be_preempted = (before_initialisers & 1U) != 0;
  before_initialisers >>= 1U;
}

}  // namespace

int unlock_at_once(const Entered& in, pthread_mutex_t* mutex) {
  const int error = LAWFUL_REAL(pthread_mutex_unlock)(mutex);
  if (error == 0) forget_hold(in, mutex);
  return error;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)
extern "C" {

#define LAWFUL_LOCKS(Lock, kind, prefix, suffix)                                          \
  int prefix##suffix(Lock* it) noexcept { return lock(kind(), it, LAWFUL_CALLING_CODE); } \
  int prefix##try##suffix(Lock* it) noexcept { return try_lock(kind(), it, LAWFUL_CALLING_CODE); }
#define LAWFUL_TIMED_LOCKS(Lock, kind, prefix, suffix)                                      \
  LAWFUL_LOCKS(Lock, kind, prefix, suffix)                                                  \
  int prefix##timed##suffix(Lock* it, const timespec* deadline) noexcept {                  \
    return lock(kind(), it, LAWFUL_CALLING_CODE, CLOCK_REALTIME, deadline);                 \
  }                                                                                         \
  int prefix##clock##suffix(Lock* it, clockid_t clock, const timespec* deadline) noexcept { \
    return lock(kind(), it, LAWFUL_CALLING_CODE, clock, deadline);                          \
  }
LAWFUL_TIMED_LOCKS(pthread_mutex_t, mutexes, pthread_mutex_, lock)
LAWFUL_TIMED_LOCKS(pthread_rwlock_t, readers, pthread_rwlock_, rdlock)
LAWFUL_TIMED_LOCKS(pthread_rwlock_t, writers, pthread_rwlock_, wrlock)
LAWFUL_LOCKS(pthread_spinlock_t, spin_locks, pthread_spin_, lock)

int pthread_mutex_unlock(pthread_mutex_t* it) noexcept {
  return unlock(LAWFUL_REAL(pthread_mutex_unlock), it, LAWFUL_CALLING_CODE);
}
int pthread_rwlock_unlock(pthread_rwlock_t* it) noexcept {
  return unlock(LAWFUL_REAL(pthread_rwlock_unlock), it, LAWFUL_CALLING_CODE);
}
int pthread_spin_unlock(pthread_spinlock_t* it) noexcept {
  return unlock(LAWFUL_REAL(pthread_spin_unlock), it, LAWFUL_CALLING_CODE);
}

int pthread_once(pthread_once_t* flag, void (*function)()) {
  if (!step("before call_once", LAWFUL_CALLING_CODE))
    return LAWFUL_REAL(pthread_once)(flag, function);
  enter_once("a call_once", flag,
             [](void* it) { *static_cast<pthread_once_t*>(it) = PTHREAD_ONCE_INIT; });
  struct Leave {
    ~Leave() { leave_once(flag); }
    void* flag;
  } const leave{flag};
  return LAWFUL_REAL(pthread_once)(flag, function);
}

// A thread that has to wait for an initialiser does so on a futex, which is followed as any other.
int __wrap___cxa_guard_acquire(void* guard) {
  if (__real___cxa_guard_acquire(guard) == 0) return 0;
  enter_once("a static variable", guard, __real___cxa_guard_abort);
  if (current != nullptr && may_be_preempted) ++current->work;
  before_initialisers = before_initialisers << 1U | (may_be_preempted ? 1U : 0U);
  may_be_preempted = false;
  return 1;
}
void __wrap___cxa_guard_release(void* guard) {
  __real___cxa_guard_release(guard);
  leave_initialiser(guard);
}
void __wrap___cxa_guard_abort(void* guard) {
  __real___cxa_guard_abort(guard);
  leave_initialiser(guard);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)

}  // namespace lawful::detail::threads
