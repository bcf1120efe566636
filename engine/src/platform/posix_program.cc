// This process, and its files.
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <thread>

#include "posix.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
// Clang's coverage runtimes have the first two. GCC links its own `__gcov_dump` only into a program
// that cannot do without it, so we walk its list of instrumented libraries.
[[gnu::weak]] void __gcov_dump();
[[gnu::weak]] int __llvm_profile_write_file();
struct GcovRoot {
  void* files;
  unsigned flags;
  GcovRoot* next;
};
struct GcovMaster {
  unsigned version;
  GcovRoot* first;
};
[[gnu::weak]] extern GcovMaster __gcov_master;
[[gnu::weak]] void __gcov_dump_one(GcovRoot*);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace lawful::detail::platform {
namespace fs = std::filesystem;

[[gnu::weak]] bool gtest_has_fatal_failure() __asm__("_ZN7testing4Test15HasFatalFailureEv");
[[gnu::weak]] bool gtest_has_nonfatal_failure() __asm__("_ZN7testing4Test18HasNonfatalFailureEv");
[[gnu::weak]] bool in_death_test() __asm__("_ZN7testing8internal16InDeathTestChildEv");
[[gnu::weak]] void catch2_assertion() __asm__("_ZN5Catch16AssertionHandler8completeEv");
[[gnu::weak]] void doctest_assertion() __asm__("_ZN7doctest6detail13ResultBuilder3logEv");
[[gnu::weak]] void boost_assertion() __asm__(
    "_ZN5boost9unit_test9framework16assertion_resultENS0_16assertion_resultE");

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

// The variable holds the role, and the number of the file of shared memory.
void take_role(Startup& startup) {
  const char* given = std::getenv(role_variable);
  if (given == nullptr) return;
  const std::pair<std::string, std::string> parts = absl::StrSplit(given, ' ');
  ::unsetenv(role_variable);
  const int file = static_cast<int>(std::strtol(parts.second.c_str(), nullptr, 10));
  const auto size = static_cast<std::size_t>(::lseek(file, 0, SEEK_END));
  void* memory = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) return;
  ::close(file);
  startup.role = parts.first;
  startup.memory = memory;
}

[[gnu::constructor(101)]] void look_before_main() { startup(); }

// Writes all of `text`, and closes the file.
bool write_and_close(int file, std::string_view text) {
  for (ssize_t written = 0; !text.empty() && (written >= 0 || errno == EINTR);) {
    written = ::write(file, text.data(), text.size());
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return ::close(file) == 0 && text.empty();
}

}  // namespace

const Startup& startup() {
  // Never destroyed, as it is read at exit too.
  static const Startup* const taken = [] {
    auto* now = new Startup;
    take_role(*now);
    std::ifstream command_line("/proc/self/cmdline");
    for (std::string word; std::getline(command_line, word, '\0');) now->arguments.push_back(word);
    if (now->arguments.empty()) now->arguments.emplace_back("program");
    for (const std::string_view variable : environment()) now->environment.emplace_back(variable);
    std::error_code ignored;
    now->folder = fs::current_path(ignored);
    now->time = std::chrono::steady_clock::now();
    return now;
  }();
  return *taken;
}

fs::path program_path() {
  // The link still leads to a program that has been deleted, but under Valgrind to Valgrind.
  std::error_code error;
  const fs::path path = fs::canonical("/proc/self/exe", error);
  return error ? "/proc/self/exe" : path;
}

std::vector<std::string_view> environment() {
  std::vector<std::string_view> variables;
  for (char** at = environ; at != nullptr && *at != nullptr; ++at) variables.emplace_back(*at);
  return variables;
}

void set_variable(const char* name, const std::string& value) { ::setenv(name, value.c_str(), 1); }

int process_id() { return ::getpid(); }

void before_each_fork(void (*prepare)()) { ::pthread_atfork(prepare, nullptr, nullptr); }

bool has_one_thread() {
  // A thread that has just been joined is counted for a moment longer.
  for (int look = 0; look < 4; ++look) {
    if (status_of("self", "Threads:") == "1") return true;
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  return false;
}

std::string tracer() { return status_of(status_of("self", "TracerPid:"), "Name:"); }

bool is_in_debugger() {
  const std::string name = absl::AsciiStrToLower(tracer());
  return name == "rr" || absl::StrContains(name, "gdb") || absl::StrContains(name, "lldb") ||
         absl::StrContains(name, "debug");
}

bool is_under_valgrind() {
  const char* preloaded = std::getenv("LD_PRELOAD");
  return preloaded != nullptr && absl::StrContains(preloaded, "vgpreload");
}

bool input_is_file() {
  struct stat input{};
  return ::fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
}

bool has_used_up_input() { return ::__fbufsize(stdin) > 0 && !input_is_file(); }

bool output_is_terminal() { return ::isatty(STDOUT_FILENO) != 0; }

void flush_output() {
  const std::ios_base::Init even_before_main;
  std::cout.flush();
  std::fflush(stdout);
  std::fflush(stderr);
}

void save_coverage() {
  if (__llvm_profile_write_file != nullptr) __llvm_profile_write_file();
  if (__gcov_dump != nullptr) {
    __gcov_dump();
  } else if (__gcov_dump_one != nullptr) {
    for (GcovRoot* root = __gcov_master.first; root != nullptr; root = root->next)
      __gcov_dump_one(root);
  }
}

void exit_at_once(int code) {
  flush_output();
  save_coverage();
  // ThreadSanitizer's `_exit` waits a second for any other threads.
  for (;;) ::syscall(SYS_exit_group, code);
}

bool gtest_has_failed() {
  return gtest_has_fatal_failure != nullptr &&
         (gtest_has_fatal_failure() || gtest_has_nonfatal_failure());
}

bool is_death_test() { return in_death_test != nullptr && in_death_test(); }

std::string other_framework() {
  return catch2_assertion != nullptr    ? "Catch2"
         : doctest_assertion != nullptr ? "doctest"
         : boost_assertion != nullptr   ? "Boost.Test"
                                        : "";
}

Muted::Muted(int stream) : stream_(stream), original_(::fcntl(stream, F_DUPFD_CLOEXEC, 3)) {
  if (original_ < 0) return;
  flush_output();
  const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
  ::dup2(nowhere, stream);
  ::close(nowhere);
}

Muted::~Muted() {
  flush_output();
  ::dup2(original_, stream_);
  ::close(original_);
}

void write_atomically(const fs::path& path, std::string_view text) {
  std::string draft = path.string() + ".XXXXXX";
  const int file = checked(::mkostemp(draft.data(), O_CLOEXEC), draft);
  constexpr mode_t readable_by_all = 0644;
  ::fchmod(file, readable_by_all);
  if (write_and_close(file, text) && ::rename(draft.c_str(), path.c_str()) == 0) return;
  const int error = errno;
  ::unlink(draft.c_str());
  throw std::system_error(error, std::generic_category(), path.string());
}

void append(const fs::path& path, std::string_view text) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0 || !write_and_close(file, text)) checked(-1, "Cannot write to " + path.string());
}

fs::path new_temporary_folder() {
  const char* of_test = std::getenv("TEST_TMPDIR");
  std::string name =
      fs::absolute(of_test != nullptr ? of_test : fs::temp_directory_path()) / "lawful-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) checked(-1, name);
  return name;
}

}  // namespace lawful::detail::platform
