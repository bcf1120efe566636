// The way into a scheduler, from a hook.
#include <cerrno>
#include <utility>

#include "scheduler.h"

namespace lawful::detail::threads {

constinit thread_local Thread* current = nullptr;
constinit std::atomic<int> Scheduler::running = 0;
constinit std::atomic<bool> Scheduler::knows_of_outsider = false;

namespace {

pthread_mutex_t the_lock = PTHREAD_MUTEX_INITIALIZER;
[[gnu::tls_model("initial-exec")]] constinit thread_local bool is_locked_here = false;
const void* owed_wake = nullptr;

void wake(const void* futex) {
  if (futex != nullptr) LAWFUL_REAL(syscall)(SYS_futex, futex, FUTEX_WAKE_PRIVATE, 1);
}

void unlock_and_wake() {
  const void* const futex = std::exchange(owed_wake, nullptr);
  LAWFUL_REAL(pthread_mutex_unlock)(&the_lock);
  wake(futex);
}

}  // namespace

// Never destroyed, as threads may still signal while the process exits.
std::vector<Scheduler*>& Scheduler::all() {
  static constinit std::vector<Scheduler*>* schedulers = nullptr;
  if (schedulers == nullptr) schedulers = new std::vector<Scheduler*>;
  return *schedulers;
}

Locked::Locked() : self(current), errno_(errno) {
  current = nullptr;
  is_locked_here = true;
  if (self != nullptr)
    self->is_in_scheduler.store(true, std::memory_order_relaxed), mend_tear(*self);
  LAWFUL_REAL(pthread_mutex_lock)(&the_lock);
}

Locked::~Locked() {
  if (self != nullptr) {
    self->last_seen.work = ~std::uint64_t{0};
    self->is_in_scheduler.store(false, std::memory_order_relaxed);
  }
  unlock_and_wake();
  errno = errno_;
  is_locked_here = false;
  current = self;
}

void Locked::without_lock(FunctionRef<void()> act) {
  unlock_and_wake();
  act();
  LAWFUL_REAL(pthread_mutex_lock)(&the_lock);
}

void Locked::drop() {
  unlock_and_wake();
  is_locked_here = false;
}

void Locked::wake_on_unlock(const void* futex) { wake(std::exchange(owed_wake, futex)); }

bool Locked::is_the_lock(std::uintptr_t address) {
  return address == reinterpret_cast<std::uintptr_t>(&the_lock);
}

bool Locked::is_on_this_thread() { return is_locked_here; }

void Locked::forget_after_fork() {
  Thread* const self = current;
  current = nullptr;
  if (self != nullptr) self->scheduler.use_all_processors(true);
  the_lock = PTHREAD_MUTEX_INITIALIZER;
  Scheduler::running = 0;
  Scheduler::all().clear();
}

Entered::Entered() {
  if (self != nullptr) self->scheduler.await_turn(*self);
}

Entered::~Entered() {
  if (!*this) self = nullptr;
}

Entered::operator bool() const { return self != nullptr && self->scheduler.is_in_control(); }

void reconsider(const char* next, bool is_urged) {
  if (const Entered in; in) in->at_point(*in.self, next, is_urged);
}

void notice_outsider() {
  if (is_locked_here || Scheduler::running.load(std::memory_order_relaxed) == 0 ||
      Scheduler::knows_of_outsider.load(std::memory_order_relaxed))
    return;
  const Locked locked;
  Scheduler::knows_of_outsider = true;
  for (Scheduler* scheduler : Scheduler::all())
    scheduler->lose_control("a thread that the case did not start was at work");
}

}  // namespace lawful::detail::threads
