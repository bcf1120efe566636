// Lets gmock look for leaked mocks in a worker, whose exit handlers belong to another process.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <cstdlib>

#include "posix.h"

namespace lawful::detail::platform {

[[gnu::weak]] extern bool gmock_catches_leaks __asm__(
    "_ZN7testing30FLAGS_gmock_catch_leaked_mocksE");
[[gnu::weak]] void gmock_add_mock(const void* mock, const char* file, int line) __asm__(
    "_ZN7testing4Mock31RegisterUseByOnCallOrExpectCallEPKvPKci");

namespace {

// From here on, a system call fails unless it handles memory or prints, and one that would end the
// process raises SIGSYS. The sanitizers also ask about the thread's stack, and test addresses by
// writing them to a pipe.
bool seal() {
  ::closefrom(STDERR_FILENO + 1);
  const sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  std::vector<sock_filter> rules{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const unsigned call : std::initializer_list<unsigned>{
           SYS_rt_sigreturn, SYS_futex, SYS_brk, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_madvise,
           SYS_write, SYS_sigaltstack, SYS_gettid, SYS_getpid, SYS_rt_sigprocmask, SYS_pipe2,
           SYS_close})
    rules.insert(rules.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), allow});
  rules.insert(rules.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
                             BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
                             BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)});
  const sock_fprog program{static_cast<unsigned short>(rules.size()), rules.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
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

bool has_mocks() { return gmock_add_mock != nullptr && gmock_catches_leaks; }

void exit_showing_mocks() {
  // With one mock that is sure to be left, silence cannot pass for a clean check.
  static const char decoy = 0;
  gmock_add_mock(&decoy, "", 0);
  flush_output();
  save_coverage();
  stop_watching_deaths();
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  leave_handlers_that_fail();
  if (seal()) std::exit(1);
  for (;;) ::syscall(SYS_exit_group, 1);
}

std::optional<std::size_t> count_mocks(std::string_view printed) {
  constexpr std::string_view start = "ERROR: ";
  const std::size_t end = printed.find(" leaked mock object");
  const std::size_t at = printed.rfind(start, end);
  if (end == std::string_view::npos || at == std::string_view::npos) return std::nullopt;
  return std::strtoul(std::string(printed.substr(at + start.size(), 20)).c_str(), nullptr, 10) - 1;
}

}  // namespace lawful::detail::platform
