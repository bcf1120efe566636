// What Linux does in its own way.
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <sched.h>
#include <stdio_ext.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>
#include <fstream>

#include "posix.h"

namespace lawful::detail::platform {
namespace {

// The value on one line of a process's status.
std::string status_of(const std::string& process, const std::string& key) {
  std::ifstream status("/proc/" + process + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(key))
      return std::string(absl::StripAsciiWhitespace(line.substr(key.size())));
  }
  return {};
}

}  // namespace

void read_command_line(Startup& startup) {
  std::ifstream command_line("/proc/self/cmdline");
  for (std::string word; std::getline(command_line, word, '\0');) startup.arguments.push_back(word);
}

std::filesystem::path program_path() {
  // The link still leads to a program that has been deleted, but under Valgrind to Valgrind.
  std::error_code error;
  const std::filesystem::path path = std::filesystem::canonical("/proc/self/exe", error);
  return error ? "/proc/self/exe" : path;
}

bool is_in_program(const void* address) {
  Dl_info here{};
  Dl_info program{};
  ::dladdr(address, &here);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  ::dladdr(reinterpret_cast<void*>(::getauxval(AT_PHDR)), &program);
  return here.dli_fbase == program.dli_fbase;
}

std::size_t thread_count() {
  return std::strtoul(status_of("self", "Threads:").c_str(), nullptr, 10);
}

std::string tracer() { return status_of(status_of("self", "TracerPid:"), "Name:"); }

int new_memory_file() { return checked(::memfd_create("lawful", MFD_CLOEXEC), "memfd_create"); }

std::string path_of_input() { return "/proc/self/fd/0"; }

bool input_has_buffer() { return ::__fbufsize(stdin) > 0; }

bool await_streams(std::span<pollfd> streams, std::chrono::microseconds time) {
  const timespec span{0, time.count() * 1000};
  return ::ppoll(streams.data(), streams.size(), &span, nullptr) > 0;
}

void await_blocked_signal(const sigset_t& signals, std::chrono::microseconds time) {
  const timespec span{0, time.count() * 1000};
  ::sigtimedwait(&signals, nullptr, &span);
}

void end_with_parent() { ::prctl(PR_SET_PDEATHSIG, SIGKILL); }

void leave_no_core_dump() { ::prctl(PR_SET_DUMPABLE, 0); }

void call_on_exit(void (*handler)(int code, void*)) {
  ::on_exit(handler, nullptr);
  std::at_quick_exit([] { notice_death(by_exit); });
}

// ThreadSanitizer's `_exit` waits a second for any other threads.
void exit_bare(int code) {
  for (;;) ::syscall(SYS_exit_group, code);
}

// A system call fails unless it handles memory or prints, and one that would end the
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

bool can_leave_copy() { return true; }

int leave_copy(FunctionRef<void()> work) {
  // The C library keeps the thread's number here, and the copy's differs.
  int* own_number = nullptr;
  ::prctl(PR_GET_TID_ADDRESS, &own_number);
  // Not fork, which runs handlers that take locks.
  const long copy = ::syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0);
  if (copy != 0) return static_cast<int>(copy);
  if (own_number != nullptr) *own_number = ::gettid();
  end_with_parent();
  // The numbers stay taken, so that nothing meant for an old file can reach a new one.
  const int nowhere = ::open("/dev/null", O_RDWR);
  for (int file = 0; file < most_files; ++file) {
    if (::fcntl(file, F_GETFD) >= 0) ::dup2(nowhere, file);
  }
  for (const int signal : deadly_signals) std::signal(signal, SIG_DFL);
  leave_no_core_dump();
  work();
  ::_exit(0);
}

std::vector<std::string> heap_check_variables() {
  // glibc's checking allocator cannot take the place of any other.
  Dl_info allocator{};
  if (::dladdr(::dlsym(RTLD_DEFAULT, "malloc"), &allocator) == 0 ||
      !absl::StrContains(allocator.dli_fname, "/libc.so"))
    return {};
  return {"MALLOC_CHECK_=3", "LD_PRELOAD=libc_malloc_debug.so.0"};
}

void walk_heap() { ::malloc_trim(0); }

}  // namespace lawful::detail::platform
