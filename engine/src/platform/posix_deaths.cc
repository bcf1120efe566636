// Gives a dying process one last act.
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "posix.h"

namespace lawful::detail::platform {
namespace {

constinit std::mutex watch_mutex;
std::array<struct sigaction, deadly_signals.size()> previous{};

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
  const int saved_errno = errno;
  notice_death(signal);
  // A fault happens again on return. A signal that was sent, or a trap, has to be raised anew.
  const auto at =
      static_cast<std::size_t>(std::ranges::find(deadly_signals, signal) - deadly_signals.begin());
  ::sigaction(signal, &previous[at], nullptr);
  if (info->si_code <= 0 || signal == SIGTRAP) ::raise(signal);
  errno = saved_errno;
}

// The program's destructors must not run under a law that is half done.
void on_exit_call(int code, void* /*argument*/) {
  if (notice_death(by_exit)) exit_at_once(code);
}

// A handler needs a stack of its own to run after an overflow. Pages that go unused cost nothing.
class SignalStack {
 public:
  SignalStack() {
    if (::sigaltstack(nullptr, &stack_) != 0 || (stack_.ss_flags & SS_DISABLE) == 0) return;
    memory_ = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    stack_t own{};
    own.ss_sp = memory_;
    own.ss_size = size;
    if (memory_ != MAP_FAILED) ::sigaltstack(&own, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  ~SignalStack() {
    if (memory_ != MAP_FAILED && ::sigaltstack(&stack_, nullptr) == 0) ::munmap(memory_, size);
  }

 private:
  static constexpr std::size_t size = std::size_t{1} << 21U;
  stack_t stack_{};
  void* memory_ = MAP_FAILED;
};

// A framework may keep a time limit with SIGALRM, and jump out of the law.
using Handlers = std::array<struct sigaction, deadly_signals.size() + 1>;
Handlers first_handlers{};

Handlers exchange_handlers(const Handlers* wanted) {
  Handlers old{};
  for (std::size_t i = 0; i < old.size(); ++i)
    ::sigaction(i < deadly_signals.size() ? deadly_signals[i] : SIGALRM,
                wanted != nullptr ? &(*wanted)[i] : nullptr, &old[i]);
  return old;
}

// A handler that is sealed off may throw, crash, give up or wait for ever. A call of `exit` from
// within it goes on with the next one.
void leave_handler(int signal) {
  // Ticks are lost while the process waits for a processor, so no quick handler gets this many.
  constexpr int most_ticks = 5;
  static thread_local int ticks = 0;
  if (signal == SIGALRM && ++ticks < most_ticks) return;
  ticks = 0;
  std::exit(1);
}

void leave_handlers_that_fail() {
  struct sigaction leaving{};
  leaving.sa_handler = leave_handler;
  leaving.sa_flags = SA_NODEFER | SA_RESTART;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGALRM})
    ::sigaction(signal, &leaving, nullptr);
  const sigset_t none{};
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
  const itimerval ticking{{0, 20'000}, {0, 20'000}};
  ::setitimer(ITIMER_REAL, &ticking, nullptr);
}

}  // namespace

DeathWatch::DeathWatch(void (*last_act)(int cause)) {
  cover_thread();
  const std::lock_guard lock(watch_mutex);
  if (static pid_t done_in = 0; std::exchange(done_in, ::getpid()) != ::getpid())
    call_on_exit(on_exit_call);
  if (!begin_watch(last_act)) return;
  struct sigaction ours{};
  ours.sa_sigaction = on_signal;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  for (std::size_t i = 0; i < deadly_signals.size(); ++i) {
    ::sigaction(deadly_signals[i], &ours, &previous[i]);
    if (previous[i].sa_handler == SIG_IGN) ::sigaction(deadly_signals[i], &previous[i], nullptr);
  }
}

DeathWatch::~DeathWatch() {
  const std::lock_guard lock(watch_mutex);
  if (!end_watch()) return;
  for (std::size_t i = 0; i < deadly_signals.size(); ++i) {
    struct sigaction current{};
    ::sigaction(deadly_signals[i], &previous[i], &current);
    if (current.sa_sigaction != on_signal) ::sigaction(deadly_signals[i], &current, nullptr);
  }
}

void DeathWatch::cover_thread() { static thread_local const SignalStack stack; }

void note_first_handlers() { first_handlers = exchange_handlers(nullptr); }

std::shared_ptr<void> use_first_handlers() {
  // Under a watch they are in use already, behind its own.
  if (is_watching_deaths()) return nullptr;
  return {nullptr, [old = exchange_handlers(&first_handlers)](void* /*nothing*/) {
            exchange_handlers(&old);
          }};
}

// In a copy of a process, the handlers belong to the original.
void exit_through_handlers() {
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  leave_handlers_that_fail();
  // What a handler throws must not get back into the program. The compiler would take it that
  // nothing
  // can be thrown, if it saw the call.
  void (*const volatile exit)(int) = std::exit;
  if (!seal()) exit_bare(1);
  for (;;) {
    try {
      exit(1);
    } catch (...) {  // The next call goes on with the next handler.
    }
  }
}

}  // namespace lawful::detail::platform
