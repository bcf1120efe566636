// What the POSIX code needs that Linux and macOS do in different ways.
#pragma once

#include <poll.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "system.h"

namespace lawful::detail::platform {

// Returns the result of a system call, unless it is an error.
template <class T>
T checked(T result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

// A file with no name, which is closed by `exec`.
int new_memory_file();
// The path by which standard input, if it is a file, can be read from its start.
std::string path_of_input();
bool input_has_buffer();
bool input_is_file();
std::size_t thread_count();
bool is_under_valgrind();

// These return after `time` at the latest. The first says whether a stream is ready.
bool await_streams(std::span<pollfd> streams, std::chrono::microseconds time);
void await_blocked_signal(const sigset_t& signals, std::chrono::microseconds time);

// For a new child.
void end_with_parent();
void leave_no_core_dump();
// Has `exit` call `handler` with its code, before the handlers that are there already.
void call_on_exit(void (*handler)(int code, void*));
// From here on, the process can print and handle memory, and no more. False if it cannot be so.
bool seal();

// Files with higher numbers are left open.
inline constexpr int most_files = 4096;

// The signals that a DeathWatch takes.
inline constexpr std::array deadly_signals{SIGSEGV, SIGBUS,  SIGFPE, SIGILL,
                                           SIGABRT, SIGTRAP, SIGPIPE};

}  // namespace lawful::detail::platform
