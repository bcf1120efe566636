// What the parts of the POSIX side share with each other.
#pragma once

#include <cerrno>
#include <cstdint>
#include <string>
#include <system_error>

#include "lawful/detail/platform.h"

namespace lawful::detail::platform {

inline constexpr const char* role_variable = "LAWFUL_STARTED_AS";

// Returns the result of a system call, unless it is an error.
template <class T>
T checked(T result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

// The name of the program that traces this one, or nothing.
std::string tracer();
bool is_under_valgrind();
bool input_is_file();
void save_coverage();

// Calls the last act of the DeathWatch, if there is one.
void notice_death(int cause);
void stop_watching_deaths();

// The sanitizers' hooks fill these in.
extern constinit SanitizerReport* report_in_hand;
extern constinit std::uint64_t leaked_bytes;
extern constinit bool has_lasting_report;
void remember_undefined_behaviour();

}  // namespace lawful::detail::platform
