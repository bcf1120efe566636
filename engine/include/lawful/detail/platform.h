// All that Lawful asks of the operating system and of the sanitizers' runtimes.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lawful/detail/compiler.h"
#include "lawful/detail/function_ref.h"
#include "lawful/result.h"

namespace lawful::detail {
struct Meter;
}

namespace lawful::detail::platform {

// ---- This process ----

// The program as it was started, whatever main has changed since.
struct Startup {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  std::string folder;
  std::chrono::steady_clock::time_point time;
  std::string role;        // What `Process::start` started it for, if it did,
  void* memory = nullptr;  // and the memory that the two processes share.
};

const Startup& startup();
std::filesystem::path program_path();
// It is the same however the program was called.
std::string program_name();
std::vector<std::string> environment();
// An empty value stands for none.
std::string variable(const std::string& name);
void set_variable(const std::string& name, const std::string& value);
// One of the arguments of `main`, as `startup` has it.
std::string argument_as_typed(const std::string& of_main);

// A line for the user's shell. The first word is the program.
using Variables = std::vector<std::pair<std::string, std::string>>;
std::string shell_command(const Variables& variables, const std::vector<std::string>& words);

int process_id();
// Whether a copy of this process would be whole: it has one thread, and the system has `fork`.
bool can_be_copied();
#ifdef _WIN32
inline constexpr bool has_fork = false;
#else
inline constexpr bool has_fork = true;
#endif
bool is_in_debugger();
// Whether it has read from a standard input that cannot be read again.
bool has_used_up_input();
bool output_is_terminal();
// In the pattern, * stands for any text and ? for any character.
bool matches_pattern(const std::string& text, const std::string& pattern);
void flush_output();
// Saves coverage counts, and runs none of the program's destructors.
[[noreturn]] void exit_at_once(int code);
// Whether the program has gmock, which looks for leaked mocks only as the program exits.
bool has_mocks();
// Runs the exit handlers, sealed off so that they can print to standard error and change nothing
// outside the process. It may never end by itself.
[[noreturn]] void exit_showing_mocks();
// The number of mocks that were left, once what that has printed says so.
std::optional<std::size_t> count_mocks(std::string_view printed);
// `prepare` is called on any thread that is about to make a copy of this process.
void before_each_fork(void (*prepare)());

// Whether a GoogleTest assertion has failed, if the program has GoogleTest.
bool gtest_has_failed();
// Whether this process is one that a GoogleTest death test expects to die.
bool is_death_test();
// The header of the adapter for any other well-known test framework that the program has.
std::string missing_adapter();

// Drops what is written to standard output (1) or error (2) for as long as it lives.
class Muted {
 public:
  explicit Muted(int stream);
  Muted(const Muted&) = delete;
  ~Muted();

 private:
  int stream_;
  int original_;
};

// ---- Files. These throw std::system_error. ----

// Lawful's own text is UTF-8. On Windows, a full path may be of any length.
std::filesystem::path path_of(std::string_view text);
std::string text_of(const std::filesystem::path& path);

// Those with this extension, in order. There are none if there is no such folder.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const char* extension, std::error_code& error);
void write_atomically(const std::filesystem::path& path, std::string_view text);
// In one piece, even if other processes append too.
void append(const std::filesystem::path& path, std::string_view text);
std::filesystem::path new_temporary_folder();

// ---- Other processes ----

// Zeroed memory that a copy of this process shares. A fresh start can have it too, if asked for.
class SharedMemory {
 public:
  SharedMemory(std::size_t size, bool for_fresh_start);
  SharedMemory(const SharedMemory&) = delete;
  ~SharedMemory();
  void* data() const { return data_; }

 private:
  friend class Process;
  std::size_t size_;
  void* data_;
  std::intptr_t file_ = -1;
};

struct Ending {
  // For a system that does not tell an exit handler the code.
  static constexpr int unknown_code = 199;

  // On Windows, an exception has a signal that stands for it, and its own code too.
  int signal = 0;
  int code = 0;

  // "SIGABRT (abort)", or "exit with code 3".
  std::string text() const;
  bool may_be_from_heap() const;
};

// A child, which is killed with all that it started when this is destroyed.
class Process {
 public:
  struct Launch {
    const char* role;
    const SharedMemory& memory;
    const std::vector<std::string>& arguments;
    // It takes the place of this process, so it keeps our streams and all of our environment.
    // Any other has a temporary folder of its own, and none of a test runner's variables.
    bool stands_in = false;
    std::vector<std::string> variables{};  // To add to its environment.
  };

  // A copy of this process that does `work`, or a fresh start of the program. What they print is
  // collected, and they leave no core dump.
  explicit Process(FunctionRef<void()> work);
  explicit Process(const Launch& launch);
  explicit Process(int adopted);
  Process(const Process&) = delete;
  ~Process();

  // Splits this process in two. Returns nothing in the copy, which takes its place.
  static std::unique_ptr<Process> stand_in();
  // Waits for a stand-in to end, and passes our signals on to it. It calls `must_end` every few
  // milliseconds. `interrupted` is set if someone outside has asked for the end.
  Ending attend(FunctionRef<bool()> must_end, bool& interrupted);

  // Returns after `time`, or sooner if the process prints or ends.
  void wait(std::chrono::microseconds time);
  std::optional<Ending> ending();
  std::string take_printed(int stream);

 private:
  struct System;

  std::shared_ptr<System> system_;
  std::string printed_[2];
  std::optional<Ending> ending_;
  std::filesystem::path temporary_;
};

[[noreturn]] void end_as(const Ending& ending);

// ---- Deaths ----

inline constexpr int by_sanitizer = 0;
inline constexpr int by_exit = -1;

// While one lives, `last_act` is called when the process may be about to die. Its argument is a
// signal, or one of the two causes above. The death then takes its course.
class DeathWatch {
 public:
  explicit DeathWatch(void (*last_act)(int cause));
  DeathWatch(const DeathWatch&) = delete;
  ~DeathWatch();

  // Lets the calling thread's stack overflow be noticed.
  static void cover_thread();
};

// While the result of the second lives, the signals that end a process have the handlers that they
// had at the first call, and not those of a test framework.
void note_first_handlers();
std::shared_ptr<void> use_first_handlers();

// For a last act. Leaves a copy of the dying process to do `work`, as a child of its parent and
// with none of its files, locks or sockets. Returns the copy's id, or 0 if there can be none.
int leave_copy(FunctionRef<void()> work);
bool can_leave_copy();

// ---- Instrumented code ----

// Whether the program has the hooks of `lawful::coverage`.
bool is_instrumented();
// Where those hooks look for the calling thread's Meter.
Meter** coverage_meter();
// Stands for an address of code, and is the same wherever the program is loaded.
std::uint64_t name_of_code(std::uintptr_t address);

struct SourceLine {
  std::string function;
  std::string place;  // The file and the line.
};

// For each such name, its lines from the innermost inlined call outward. There are none for the
// system's libraries, for code with no debug information, or if `addr2line` is not installed.
std::map<std::uint64_t, std::vector<SourceLine>> source_lines(
    const std::vector<std::uint64_t>& names);

// ---- Sanitizers ----

// The lines in which a sanitizer names what it has found.
struct SanitizerReport {
  char headline[512];
  char summary[512];

  std::optional<Fault> fault() const;
};

// Counts up with each report, other than of leaks.
extern constinit std::atomic<std::uint64_t> sanitizer_reports;
const SanitizerReport& sanitizer_report();
void keep_sanitizer_reports_in(SanitizerReport& shared);
void keep_sanitizers_out_of_their_log();

// A sanitizer reports each place once. This makes UBSan forget its places. The others cannot be
// made to, so after one of their reports only a fresh process can be trusted to pass.
void rearm_sanitizers();
bool sanitizers_hold_back();

// Grows with each leak, and stays 0 if LeakSanitizer is not at work.
std::uint64_t measure_leaks(bool quietly);

// The variables that make the C library abort on freeing a damaged block, if it can. With them set,
// `check_heap` aborts on damage to a block that was already free.
std::vector<std::string> heap_check_variables();
void check_heap();

// Those that are at work, such as "address", "undefined", "leak" and the C library's "heap".
std::vector<std::string> sanitizers();

}  // namespace lawful::detail::platform
