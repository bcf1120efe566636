// Once a case has started a thread, it has clocks of its own. They jump to the end of each sleep
// and timeout, so that those take no time, and so that the code sees that the time has passed.
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/time.h>

#include <algorithm>
#include <utility>

#include "scheduler.h"

namespace lawful::detail::threads {

using namespace std::chrono_literals;

Nanoseconds Scheduler::now(clockid_t clock) {
  auto start = std::ranges::find(clock_starts_, clock, &std::pair<clockid_t, Nanoseconds>::first);
  if (start == clock_starts_.end()) start = clock_starts_.emplace(start, clock, real_time(clock));
  return start->second + elapsed_;
}

std::optional<Nanoseconds> Scheduler::time_until(clockid_t clock, const timespec* deadline) {
  if (deadline == nullptr) return std::nullopt;
  const Nanoseconds left = std::max(duration_of(*deadline) - now(clock), 0ns);
  // Programs write `time_point::max()` for never.
  return left < longest_time / 2 ? std::optional(left) : std::nullopt;
}

// The ticks grow longer, unless the loop may be waiting for an outsider, who needs real time.
Nanoseconds Scheduler::read_clock(clockid_t clock) {
  const Nanoseconds real = real_time();
  const Nanoseconds since_last = real - std::exchange(last_real_read_, real);
  const std::uint64_t doublings = std::min<std::uint64_t>(++clock_reads_ / 256, 24);
  if (doublings > 0 && (has_outsiders() || has_forked)) {
    lose_control("time had to be real, as threads that it could not follow were at work");
    elapsed_ += since_last;
  } else {
    elapsed_ += 1us * (1U << doublings);
  }
  return now(clock);
}

namespace {

bool counts_real_time(clockid_t clock) {
  return clock >= 0 && clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID;
}

// False if the real function has to do it.
bool sleep_in_case(clockid_t clock, const timespec& time, bool is_deadline, const void* code) {
  if (!step("before a sleep", code) || !counts_real_time(clock)) return false;
  const Entered in;
  if (!in || !in->has_started_threads()) return false;
  const auto never = [] { return false; };
  const auto time_left = is_deadline ? in->time_until(clock, &time) : duration_of(time);
  in->wait(*in.self, {"time", never, nullptr, nullptr, time_left, true});
  return static_cast<bool>(in);
}

// What ends such a wait is out of sight, so it takes real time, which the case's clocks then show.
int wait_for_files(bool may_block, const void* code, FunctionRef<int()> real) {
  if (!step("before it waits for a file", code) || !may_block) return real();
  if (const Entered in; in && in->has_started_threads()) in->send_away(*in.self), in->run_any();
  const int result = real();
  const Entered back_in_turn;
  return result;
}

}  // namespace

extern "C" {

int poll(pollfd* files, nfds_t count, int timeout) {
  return wait_for_files(timeout != 0, LAWFUL_CALLING_CODE,
                        [&] { return LAWFUL_REAL(poll)(files, count, timeout); });
}

int epoll_wait(int set, epoll_event* events, int most, int timeout) {
  return wait_for_files(timeout != 0, LAWFUL_CALLING_CODE,
                        [&] { return LAWFUL_REAL(epoll_wait)(set, events, most, timeout); });
}

int select(int count, fd_set* readable, fd_set* writable, fd_set* failed, timeval* timeout) {
  return wait_for_files(timeout == nullptr || timerisset(timeout), LAWFUL_CALLING_CODE, [&] {
    return LAWFUL_REAL(select)(count, readable, writable, failed, timeout);
  });
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (current != nullptr && counts_real_time(clock) &&
      step("before it reads the clock", LAWFUL_CALLING_CODE)) {
    if (const Entered in; in && in->has_started_threads())
      return *time = timespec_of(may_be_preempted ? in->read_clock(clock) : in->now(clock)), 0;
  }
  return LAWFUL_REAL(clock_gettime)(clock, time);
}

int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

time_t time(time_t* copy) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return copy == nullptr ? now.tv_sec : *copy = now.tv_sec;
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  return sleep_in_case(clock, *time, (flags & TIMER_ABSTIME) != 0, LAWFUL_CALLING_CODE)
             ? 0
             : LAWFUL_REAL(clock_nanosleep)(clock, flags, time, left);
}

int nanosleep(const timespec* time, timespec* left) {
  return sleep_in_case(CLOCK_MONOTONIC, *time, false, LAWFUL_CALLING_CODE)
             ? 0
             : LAWFUL_REAL(nanosleep)(time, left);
}

int usleep(useconds_t microseconds) {
  const timespec time = timespec_of(std::chrono::microseconds(microseconds));
  return nanosleep(&time, nullptr);
}

unsigned sleep(unsigned seconds) {
  timespec time{seconds, 0};
  return nanosleep(&time, &time) == 0 ? 0 : static_cast<unsigned>(time.tv_sec);
}
}

}  // namespace lawful::detail::threads
