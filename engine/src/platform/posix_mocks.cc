// Lets gmock look for leaked mocks in a worker, whose exit handlers belong to another process.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>

#include "posix.h"

namespace lawful::detail::platform {

[[gnu::weak]] extern bool gmock_catches_leaks __asm__(
    "_ZN7testing30FLAGS_gmock_catch_leaked_mocksE");

namespace {

// From here on, a system call fails unless it handles memory, prints, or ends the process. The
// sanitizers also ask about the thread's stack, and test addresses by writing them to a pipe.
bool seal() {
  ::closefrom(STDERR_FILENO + 1);
  const sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  std::vector<sock_filter> rules{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const unsigned call : std::initializer_list<unsigned>{
           SYS_exit_group, SYS_futex, SYS_brk, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_madvise,
           SYS_write, SYS_sigaltstack, SYS_gettid, SYS_getpid, SYS_rt_sigprocmask, SYS_pipe2,
           SYS_close})
    rules.insert(rules.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), allow});
  rules.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM));
  const sock_fprog program{static_cast<unsigned short>(rules.size()), rules.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace

void exit_showing_mocks() {
  if (&gmock_catches_leaks == nullptr || !gmock_catches_leaks) exit_at_once(0);
  flush_output();
  save_coverage();
  stop_watching_deaths();
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  if (seal()) std::exit(0);
  for (;;) ::syscall(SYS_exit_group, 0);
}

std::size_t count_mocks(std::string_view printed) {
  constexpr std::string_view start = "ERROR: ";
  const std::size_t at = printed.rfind(start, printed.find(" leaked mock object"));
  if (at == std::string_view::npos) return 0;
  return std::strtoul(std::string(printed.substr(at + start.size(), 20)).c_str(), nullptr, 10);
}

}  // namespace lawful::detail::platform
