// The C library's own functions, which those of this folder stand in front of.
#pragma once

#include <dlfcn.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <ctime>
#include <string_view>

namespace lawful::detail::threads {

inline void* find_real(const char* name) {
  // Before glibc 2.36, the plain lookup finds an obsolete kind of condition variable.
  void* const current = std::string_view(name).starts_with("pthread_cond_")
                            ? ::dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2")
                            : nullptr;
  return current != nullptr ? current : ::dlsym(RTLD_NEXT, name);
}

// A static with an initialiser would need a guard, and guards lead back here.
#define LAWFUL_REAL(name)                                                           \
  ([] {                                                                             \
    static void* known;                                                             \
    void* found = __atomic_load_n(&known, __ATOMIC_RELAXED);                        \
    if (found == nullptr)                                                           \
      __atomic_store_n(&known, found = ::lawful::detail::threads::find_real(#name), \
                       __ATOMIC_RELAXED);                                           \
    return reinterpret_cast<decltype(&::name)>(found);                              \
  }())

using Nanoseconds = std::chrono::nanoseconds;

// Times of more than a century are all the same here, so that sums of them cannot overflow.
inline constexpr Nanoseconds longest_time = std::chrono::years(140);

inline Nanoseconds duration_of(const timespec& time) {
  const std::chrono::seconds seconds(time.tv_sec);
  if (seconds < std::chrono::seconds(0)) return {};
  return seconds < std::chrono::years(140) ? seconds + Nanoseconds(time.tv_nsec) : longest_time;
}

inline timespec timespec_of(Nanoseconds time) {
  constexpr long second = 1'000'000'000;
  return {time.count() / second, time.count() % second};
}

inline Nanoseconds real_time(clockid_t clock = CLOCK_MONOTONIC) {
  timespec now{};
  LAWFUL_REAL(clock_gettime)(clock, &now);
  return duration_of(now);
}

}  // namespace lawful::detail::threads
