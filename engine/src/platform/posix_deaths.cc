// Gives a dying process one last act.
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "posix.h"

namespace lawful::detail::platform {
namespace {

constexpr std::array signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGPIPE};

constinit std::mutex mutex;
int watches = 0;
std::array<struct sigaction, signals.size()> previous{};
std::atomic<void (*)(int)> current_act = nullptr;
std::atomic<pid_t> watched = 0;  // A child that the law makes, for a death test say, is not.

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
  const int saved_errno = errno;
  notice_death(signal);
  // A fault happens again on return. A signal that was sent, or a trap, has to be raised anew.
  const auto at = static_cast<std::size_t>(std::ranges::find(signals, signal) - signals.begin());
  ::sigaction(signal, &previous[at], nullptr);
  if (info->si_code <= 0 || signal == SIGTRAP) ::raise(signal);
  errno = saved_errno;
}

// The program's destructors must not run under a law that is half done.
void on_exit_call(int code, void* /*argument*/) {
  if (current_act == nullptr || watched != ::getpid()) return;
  notice_death(by_exit);
  exit_at_once(code);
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

}  // namespace

void notice_death(int cause) {
  const auto act = current_act.load();
  if (act != nullptr && watched == ::getpid()) act(cause);
}

void stop_watching_deaths() { current_act = nullptr; }

DeathWatch::DeathWatch(void (*last_act)(int cause)) {
  cover_thread();
  const std::lock_guard lock(mutex);
  current_act = last_act;
  if (const pid_t process = ::getpid(); watched.exchange(process) != process) {
    ::on_exit(on_exit_call, nullptr);
    std::at_quick_exit([] { notice_death(by_exit); });
  }
  if (watches++ > 0) return;
  struct sigaction ours{};
  ours.sa_sigaction = on_signal;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  for (std::size_t i = 0; i < signals.size(); ++i) {
    ::sigaction(signals[i], &ours, &previous[i]);
    if (previous[i].sa_handler == SIG_IGN) ::sigaction(signals[i], &previous[i], nullptr);
  }
}

DeathWatch::~DeathWatch() {
  const std::lock_guard lock(mutex);
  if (--watches > 0) return;
  current_act = nullptr;
  for (std::size_t i = 0; i < signals.size(); ++i) {
    struct sigaction current{};
    ::sigaction(signals[i], &previous[i], &current);
    if (current.sa_sigaction != on_signal) ::sigaction(signals[i], &current, nullptr);
  }
}

void DeathWatch::cover_thread() { static thread_local const SignalStack stack; }

int leave_copy(FunctionRef<void()> work) {
  // The C library keeps the thread's number here, and the copy's differs.
  int* own_number = nullptr;
  ::prctl(PR_GET_TID_ADDRESS, &own_number);
  // Not fork, which runs handlers that take locks.
  const long copy = ::syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0);
  if (copy != 0) return static_cast<int>(copy);
  if (own_number != nullptr) *own_number = ::gettid();
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The numbers stay taken, so that nothing meant for an old file can reach a new one.
  const int nowhere = ::open("/dev/null", O_RDWR);
  constexpr int most_files = 4096;
  for (int file = 0; file < most_files; ++file) {
    if (::fcntl(file, F_GETFD) >= 0) ::dup2(nowhere, file);
  }
  for (const int signal : signals) std::signal(signal, SIG_DFL);
  ::prctl(PR_SET_DUMPABLE, 0);
  work();
  ::_exit(0);
}

}  // namespace lawful::detail::platform
