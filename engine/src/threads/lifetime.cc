// How a case comes under control, and how its threads start and end.
#include <cxxabi.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "outsiders.h"
#include "scheduler.h"

namespace lawful::detail::threads {
namespace {

// Calls `function` so that the scheduler can make the thread leave it.
[[gnu::noinline]] void call_with_exit(Thread& self, FunctionRef<void()> function) {
  // The Itanium ABI's list and count of a thread's exceptions, which a jump would leave behind.
  std::byte exceptions[sizeof(void*) + sizeof(unsigned)];
  std::memcpy(exceptions, abi::__cxa_get_globals(), sizeof exceptions);
  const Scheduled scheduled;
  struct Exit {
    ~Exit() { thread.can_exit = false; }
    Thread& thread;
  } const exit{self};
  self.top_of_stack = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  self.can_exit = true;
  if (setjmp(self.exit) == 0) return function();
  std::memcpy(abi::__cxa_get_globals(), exceptions, sizeof exceptions);
}

struct Start {
  void* (*function)(void*);
  void* argument;
  std::shared_ptr<Scheduler> scheduler{};  // None for an outsider.
  Thread* thread = nullptr;
  int rounds = 0;
};

pthread_key_t key_of_end();

// The destructors of thread-local variables and of other keys are the user's code too. The C
// library calls those of keys in up to four rounds, and this waits for the third.
void end_thread(void* its_start) {
  auto* start = static_cast<Start*>(its_start);
  if (++start->rounds < 3) return void(::pthread_setspecific(key_of_end(), start));
  Locked locked;
  locked.self = nullptr;
  if (start->thread != nullptr) start->scheduler->end(*start->thread);
  --live_threads;
  delete start;
}

pthread_key_t key_of_end() {
  static pthread_key_t key;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  LAWFUL_REAL(pthread_once)(&once, [] {
    ::pthread_key_create(&key, end_thread);
    const auto in_parent = [] {
      if (current != nullptr) current->scheduler.has_forked = true;
    };
    ::pthread_atfork(nullptr, in_parent, [] { Locked::forget_after_fork(), live_threads = 1; });
  });
  return key;
}

void* start_thread(void* its_start) {
  auto& start = *static_cast<Start*>(its_start);
  ::pthread_setspecific(key_of_end(), &start);
  if (start.thread == nullptr) return start.function(start.argument);
  void* result = nullptr;
  call_with_exit(*start.thread, [&] {
    start.thread->id = ::gettid();
    current = start.thread;
    {
      const Entered awaits_turn;
    }
    start.scheduler->line_up(*start.thread, true);
    result = start.function(start.argument);
  });
  return result;
}

class Control final : public ThreadControl {
 public:
  Standstill run(const Schedule& schedule, FunctionRef<void()> body, Interleaving& interleaving,
                 const FunctionRef<void()>* on_stint) const override {
    key_of_end();
    std::shared_ptr<Scheduler> scheduler;
    Thread* self = nullptr;
    Thread* outer = nullptr;  // If a body has called `check`.
    {
      Locked locked;
      scheduler = std::make_shared<Scheduler>(schedule, interleaving, on_stint);
      self = &scheduler->add_thread();
      self->handle = ::pthread_self();
      outer = std::exchange(locked.self, self);
      Scheduler::all().push_back(scheduler.get());
      ++Scheduler::running;
      Scheduler::knows_of_outsider = false;
    }
    call_with_exit(*self, [&] {
      body();
      if (const Entered in; in) in->finish(*in.self);
    });
    Locked locked;
    locked.self = outer;
    if (std::erase(Scheduler::all(), scheduler.get()) > 0) --Scheduler::running;
    Standstill standstill = std::move(scheduler->standstill);
    scheduler.reset();
    return standstill;
  }

  std::uint32_t next_thread() const override {
    const Entered in;
    return in ? in->next_thread() : 0;
  }

  void forget_code() const override {
    const Locked locked;
    serial_of_run = ++last_serial;
  }
};

constinit const Control control;

int join(pthread_t handle, clockid_t clock, const timespec* deadline, void** result,
         const void* code, FunctionRef<int()> otherwise) {
  if (!step("before a join", code)) return otherwise();
  if (const Entered in; Thread* const other = in ? in->find_joinable(handle) : nullptr) {
    if (other == in.self) return EDEADLK;
    const auto has_ended = [&] { return other->state == Thread::State::ended; };
    if (!has_ended())
      in->wait(*in.self, {"a thread", has_ended, nullptr, other, in->time_until(clock, deadline)});
    if (in && !has_ended()) return ETIMEDOUT;
    other->is_joinable = false;
    // The kernel is nearly done with it, so this wait is not one to lose the turn over.
    int error = 0;
    if (in)
      return Locked::without_lock([&] { error = LAWFUL_REAL(pthread_join)(handle, result); }),
             error;
  }
  return otherwise();
}

}  // namespace

extern "C" {

const ThreadControl* lawful_thread_control() { return &control; }

int pthread_create(pthread_t* handle, const pthread_attr_t* attributes, void* (*function)(void*),
                   void* argument) noexcept {
  int error = 0;
  {
    const Entered in;
    auto* start = new (std::nothrow) Start{function, argument};
    if (start == nullptr) return EAGAIN;
    if (in) {
      if (!in->has_started_threads()) in.self->id = ::gettid();
      start->scheduler = in->shared_from_this();
      start->thread = &in->add_thread();
    }
    Thread* const thread = start->thread;
    ++live_threads;
    error = LAWFUL_REAL(pthread_create)(handle, attributes, start_thread, start);
    if (error != 0) {
      --live_threads;
      if (thread != nullptr) in->drop_last_thread();
      delete start;
    } else if (thread != nullptr) {
      int state = PTHREAD_CREATE_JOINABLE;
      if (attributes != nullptr) ::pthread_attr_getdetachstate(attributes, &state);
      thread->handle = *handle;
      thread->is_joinable = state == PTHREAD_CREATE_JOINABLE;
      in->welcome_started(*in.self);
    }
  }
  if (step("after starting a thread", LAWFUL_CALLING_CODE) && error == 0)
    current->scheduler.line_up(*current, false);
  return error;
}

int pthread_join(pthread_t handle, void** result) {
  return join(handle, CLOCK_REALTIME, nullptr, result, LAWFUL_CALLING_CODE,
              [&] { return LAWFUL_REAL(pthread_join)(handle, result); });
}

int pthread_clockjoin_np(pthread_t handle, void** result, clockid_t clock, const timespec* end) {
  return join(handle, clock, end, result, LAWFUL_CALLING_CODE,
              [&] { return LAWFUL_REAL(pthread_clockjoin_np)(handle, result, clock, end); });
}

int pthread_timedjoin_np(pthread_t handle, void** result, const timespec* end) {
  return pthread_clockjoin_np(handle, result, CLOCK_REALTIME, end);
}

int pthread_tryjoin_np(pthread_t handle, void** result) noexcept {
  const timespec past{};
  const int error = pthread_timedjoin_np(handle, result, &past);
  return error == ETIMEDOUT ? EBUSY : error;
}

int pthread_detach(pthread_t handle) noexcept {
  if (const Entered in; Thread* const other = in ? in->find_joinable(handle) : nullptr)
    other->is_joinable = false;
  return LAWFUL_REAL(pthread_detach)(handle);
}

// Only the real waits can be cancelled.
int pthread_cancel(pthread_t handle) {
  if (const Entered in; in) in->let_go("a thread was cancelled");
  return LAWFUL_REAL(pthread_cancel)(handle);
}

int sched_yield() noexcept {
  if (step("before a yield", LAWFUL_CALLING_CODE)) {
    if (const Entered in; in && in->has_started_threads()) return in->yield(*in.self), 0;
  }
  return LAWFUL_REAL(sched_yield)();
}
}

}  // namespace lawful::detail::threads
