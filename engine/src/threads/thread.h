// One thread of a case, and the points at which it may lose its turn.
//
// The linker may give this folder the user's own copy of any inline function, which is
// instrumented. So nothing here calls one until `current` has been cleared.
#pragma once

#include <pthread.h>

#include <atomic>
#include <csetjmp>
#include <cstdint>
#include <optional>
#include <vector>

#include "lawful/detail/random.h"
#include "lawful/detail/schedule.h"
#include "lawful/detail/unscheduled.h"
#include "real.h"

namespace lawful::detail::threads {

class Scheduler;
struct Thread;

// What a thread cannot go on without.
struct Wait {
  const char* what;  // As in "waits for a mutex".
  FunctionRef<bool()> is_over;
  const void* object = nullptr;            // A lock, a condition variable or a futex.
  const Thread* joined = nullptr;          // The thread whose end it is.
  std::optional<Nanoseconds> time_left{};  // If it can time out.
  bool is_sleep = false;
  bool is_to_write = false;  // For a shared mutex.

  // The scheduler fills these in.
  Nanoseconds deadline{};    // By the case's own clock.
  Nanoseconds not_before{};  // By the real one, if time has to be real.
};

// Which reads and writes of plain memory a strategy may preempt.
enum class Reach : std::uint8_t { none, off_stack, all };

inline constexpr unsigned site_count = 4096;

// When a strategy wants to preempt. Odds are out of 65,536.
struct Urge {
  std::uint32_t odds = 0;
  Reach reach = Reach::none;
  bool fades = false;                     // The odds fall with each visit to the same code.
  const std::uint8_t* only_at = nullptr;  // By site.
};

struct Thread {
  enum class State : std::uint8_t {
    ready,
    running,
    waiting,
    away,  // In a call that has blocked out of the scheduler's sight. The others run meanwhile.
    ended,
  };

  Thread(Scheduler& its_scheduler, std::uint32_t its_number)
      : scheduler(its_scheduler), number(its_number) {}

  Scheduler& scheduler;
  const std::uint32_t number;

  // ---- Read by any thread at any time ----

  std::atomic<std::uint32_t> has_turn = 0;  // A futex.
  std::atomic<bool> is_asleep = false;      // On that futex.
  std::atomic<bool> is_in_scheduler = true;
  std::atomic<bool> has_company = false;   // Another thread of the case is alive.
  std::atomic<bool> is_outranked = false;  // One that the strategy prefers may be able to run.
  std::atomic<std::uint64_t> work = 0;

  // ---- Under the scheduler's lock ----

  State state = State::ready;
  Wait* wait = nullptr;
  pthread_t handle{};
  int id = 0;                // The kernel's.
  bool is_joinable = false;  // It has been neither joined nor detached.
  std::int64_t priority = 0;
  std::uint64_t counted_work = 0;
  struct {
    std::uint64_t work = ~std::uint64_t{0};
    Nanoseconds since{};
    Nanoseconds time{};
    Nanoseconds processor_time{};
    unsigned times_asleep = 0;
  } last_seen;
  Nanoseconds away_since{};

  // ---- Its own ----

  std::uint32_t step = 0;
  std::uint32_t accesses = 0;  // Since that step,
  std::uint32_t pauses = 0;    // as are these waits and yields.
  std::uint64_t times_preempted = 0;
  std::uint64_t changes = 0;  // The steps that have changed an atomic.
  std::uint64_t end_of_slice = ~std::uint64_t{0};
  std::vector<Switch> preemptions;  // Those that it is given, last first.
  std::uint64_t next_preemption = ~std::uint64_t{0};

  Urge urge;
  Random random;
  std::uintptr_t top_of_stack = 0;
  std::uint16_t site = 0;
  std::uint8_t depth = 0;
  std::uint16_t callers[256] = {};  // At each depth, a hash of the calls that lead there.
  std::uint8_t visits[site_count] = {};

  std::uint32_t serial = 0;  // Grows with each thread of any case. 0 if its case is loose.
  std::uint32_t first_serial_of_case = 0;
  bool has_met_new_code = false;

  // Memory that has its older bytes back for the length of one copy. See copies.cc.
  struct {
    unsigned char* memory = nullptr;
    std::size_t size = 0;
    unsigned char older[32] = {};
    unsigned char newer[32] = {};
  } tear;

  std::jmp_buf exit{};
  bool can_exit = false;
};

// Null on a thread that no case controls, and while a thread is in the scheduler.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local Thread* current;

// For each place in the code, the serial number of the last thread to get there. It is that of the
// run, which is lower than those of its threads, once two threads of one case have.
inline constexpr std::size_t visited_places = std::size_t{1} << 20U;
extern constinit std::uint32_t last_visitors[visited_places];
extern constinit std::uint32_t serial_of_run;
extern constinit std::uint32_t last_serial;

// The work of a step, where that of a plain read or write is 1.
inline constexpr std::uint64_t work_of_step = 32;

// The slow part of the two functions below. `next` is what the thread is about to do.
[[gnu::noinline]] void reconsider(const char* next, bool is_urged);
[[gnu::noinline]] void mend_tear(Thread& self);
// A thread that no case controls has synchronised.
[[gnu::noinline]] void notice_outsider();

// Only the place within a page is the same wherever the program is loaded.
[[gnu::always_inline]] inline std::uint16_t mix(std::uint16_t hash, const void* code) {
  const auto place = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(code) % 4096);
  return static_cast<std::uint16_t>(((place << 16U | hash) + 1) * 0x9E3779B97F4A7C15 >> 48U);
}

[[gnu::always_inline]] inline bool feels_urge(Thread& self, std::uint16_t last_site) {
  std::uint32_t odds = self.urge.odds;
  if (self.urge.only_at != nullptr && self.urge.only_at[self.site] == 0) return false;
  if (self.urge.fades) {
    // Both the way into rare code and the way out of it are new.
    std::uint8_t& visits = self.visits[(self.site + 3U * last_site) % site_count];
    if (visits == 255) return false;
    ++visits;
    odds /= static_cast<std::uint32_t>(visits * visits);
  }
  return self.random.next() >> 48U < odds;
}

// Finds out whether code is new to the run, or new to being run by two threads of one case.
[[gnu::always_inline]] inline void note_visit(Thread& self, const void* code) {
  std::uint32_t& visitor =
      last_visitors[reinterpret_cast<std::uintptr_t>(code) / 4 % visited_places];
  if (visitor == self.serial || visitor == serial_of_run || self.serial == 0) return;
  const bool is_shared = visitor >= self.first_serial_of_case;
  self.has_met_new_code |= is_shared || visitor < serial_of_run;
  visitor = is_shared ? serial_of_run : self.serial;
}

template <std::uint64_t Work>
[[gnu::always_inline, gnu::flatten]] inline void pass_point(Thread& self, const char* next,
                                                            const void* code, bool is_in_reach) {
  constexpr auto relaxed = std::memory_order_relaxed;
  if (self.tear.memory != nullptr) [[unlikely]]
    mend_tear(self);
  note_visit(self, code);
  const std::uint64_t work = self.work.load(relaxed) + Work;
  self.work.store(work, relaxed);
  bool is_urged = false;
  if (self.has_company.load(relaxed)) {
    Work == work_of_step ? (++self.step, self.accesses = self.pauses = 0) : ++self.accesses;
    const std::uint16_t last_site = self.site;
    self.site = mix(self.callers[self.depth], code) % site_count;
    is_urged = (std::uint64_t{self.step} << 32U | self.accesses) >= self.next_preemption ||
               (is_in_reach && self.urge.odds > 0 && feels_urge(self, last_site));
  }
  if (is_urged || work >= self.end_of_slice || self.has_turn.load(relaxed) == 0 ||
      (is_in_reach && self.is_outranked.load(relaxed))) [[unlikely]]
    reconsider(next, is_urged);
}

#define LAWFUL_CALLING_CODE __builtin_return_address(0)

// Comes before anything by which threads synchronise. False if no case controls this thread.
[[gnu::always_inline]] inline bool step(const char* next, const void* code) {
  if (current == nullptr) return notice_outsider(), false;
  if (may_be_preempted) pass_point<work_of_step>(*current, next, code, true);
  return current != nullptr;
}

[[gnu::always_inline]] inline bool is_on_own_stack(const Thread& self, const void* memory) {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return reinterpret_cast<std::uintptr_t>(memory) - here < self.top_of_stack - here;
}

// Comes before a plain read or write, which matters only where there is a data race.
[[gnu::always_inline]] inline void access(const char* next, const void* code, const void* memory) {
  Thread* const self = current;
  if (self == nullptr || !may_be_preempted) return;
  const bool is_on_stack = is_on_own_stack(*self, memory);
  pass_point<1>(*self, next, code,
                self->urge.reach > (is_on_stack ? Reach::off_stack : Reach::none));
}

}  // namespace lawful::detail::threads
