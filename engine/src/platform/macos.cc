// What macOS does in its own way.
#include <crt_externs.h>
#include <fcntl.h>
#include <libproc.h>
#include <mach-o/dyld.h>
#include <sys/event.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "posix.h"

extern "C" int sandbox_init(const char* profile, std::uint64_t flags, char** error);

namespace lawful::detail::platform {
namespace {

template <class Facts>
Facts facts_of_process(int which) {
  Facts facts{};
  ::proc_pidinfo(::getpid(), which, 0, &facts, sizeof facts);
  return facts;
}

const void* start_of_file_with(const void* address) {
  Dl_info file{};
  ::dladdr(address, &file);
  return file.dli_fbase;
}

}  // namespace

void read_command_line(Startup& startup) {
  startup.arguments.assign(*::_NSGetArgv(), *::_NSGetArgv() + *::_NSGetArgc());
}

std::filesystem::path program_path() {
  char path[PROC_PIDPATHINFO_MAXSIZE] = {};
  ::proc_pidpath(::getpid(), path, sizeof path);
  return path;
}

bool is_in_program(const void* address) {
  return start_of_file_with(address) == ::_NSGetMachExecuteHeader();
}

std::uint64_t name_of_code(std::uintptr_t address) {
  return address -
         reinterpret_cast<std::uintptr_t>(start_of_file_with(reinterpret_cast<void*>(address)));
}

std::size_t thread_count() {
  return static_cast<std::size_t>(facts_of_process<proc_taskinfo>(PROC_PIDTASKINFO).pti_threadnum);
}

std::string tracer() {
  return (facts_of_process<proc_bsdinfo>(PROC_PIDTBSDINFO).pbi_flags & PROC_FLAG_TRACED) != 0
             ? "debugger"
             : "";
}

int new_memory_file() {
  static std::atomic<unsigned> count = 0;
  const std::string name = "/lawful." + std::to_string(::getpid()) + "." + std::to_string(++count);
  const int file = checked(::shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600), "shm_open");
  ::shm_unlink(name.c_str());
  return file;
}

std::string path_of_input() {
  char path[PATH_MAX] = {};
  ::fcntl(STDIN_FILENO, F_GETPATH, path);
  return path;
}

bool input_has_buffer() { return stdin->_bf._size > 0; }

// `poll` cannot wait for less than a millisecond.
bool await_streams(std::span<pollfd> streams, std::chrono::microseconds time) {
  if (::poll(streams.data(), static_cast<nfds_t>(streams.size()), 0) > 0) return true;
  return std::this_thread::sleep_for(time), false;
}

void await_blocked_signal(const sigset_t& /*signals*/, std::chrono::microseconds time) {
  std::this_thread::sleep_for(time);
}

// The kernel will not do it, and a thread would keep this process from being copied. So a process
// that is nobody's child waits for either to end.
void end_with_parent() {
  const pid_t both[] = {::getpid(), ::getppid()};
  if (const pid_t between = ::fork(); between != 0)
    return void(between > 0 && ::waitpid(between, nullptr, 0) > 0);
  if (::fork() != 0) ::_exit(0);
  for (int file = 0; file < most_files; ++file) ::close(file);
  struct kevent ends[2];
  for (int i = 0; i < 2; ++i)
    EV_SET(&ends[i], static_cast<std::uintptr_t>(both[i]), EVFILT_PROC, EV_ADD, NOTE_EXIT, 0,
           nullptr);
  struct kevent first{};
  if (::kevent(::kqueue(), ends, 2, &first, 1, nullptr) == 1 && first.ident == ends[1].ident)
    ::kill(both[0], SIGKILL);
  ::_exit(0);
}

// The limit on their size is all that it takes here.
void leave_no_core_dump() {}

void call_on_exit(void (*handler)(int code, void*)) {
  static void (*given)(int, void*) = nullptr;
  given = handler;
  std::atexit([] { given(Ending::unknown_code, nullptr); });
}

void exit_bare(int code) { ::_exit(code); }

bool seal() {
  for (int file = STDERR_FILENO + 1; file < most_files; ++file) ::close(file);
  constexpr std::uint64_t is_named = 1;
  char* error = nullptr;
  return ::sandbox_init("pure-computation", is_named, &error) == 0;
}

}  // namespace lawful::detail::platform
