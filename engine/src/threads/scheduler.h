// Passes the turn between the threads of one case. They are real threads, so thread-local
// variables and debuggers work as ever, but all but one are asleep.
#pragma once

#include <deque>
#include <memory>
#include <string>

#include "strategy.h"
#include "thread.h"

namespace lawful::detail::threads {

// Holds the one lock that guards every scheduler. Hooks do nothing on a thread that has one.
class Locked {
 public:
  Locked();
  Locked(const Locked&) = delete;
  ~Locked();

  // Lets go of the lock for the length of `act`.
  static void without_lock(FunctionRef<void()> act);
  // For a thread that is about to jump past the destructor.
  static void drop();
  // A thread that is woken any sooner would only have to wait for the lock.
  static void wake_on_unlock(const void* futex);
  static bool is_on_this_thread();
  static bool is_the_lock(std::uintptr_t address);
  static void forget_after_fork();

  Thread* self = nullptr;  // What `current` was, and will be again.

 private:
  int errno_;
};

// The same, for a thread of a case. It first waits for its turn if it has lost that.
class Entered : public Locked {
 public:
  Entered();
  ~Entered();

  // False once the case has let its threads go, after which a hook must call the real function.
  explicit operator bool() const;
  Scheduler* operator->() const { return &self->scheduler; }
};

class Scheduler : public std::enable_shared_from_this<Scheduler> {
 public:
  struct Hold {
    void* lock;
    Thread* thread;
    bool is_shared;
    void (*release)(void* lock);
  };

  Scheduler(const Schedule& schedule, Interleaving& interleaving,
            const FunctionRef<void()>* on_stint);

  // Those of the cases that are running.
  static std::vector<Scheduler*>& all();
  static constinit std::atomic<int> running;
  static constinit std::atomic<bool> knows_of_outsider;  // Each of them does.

  // ---- scheduler.cc: whose turn it is ----

  Thread& add_thread();
  void drop_last_thread();
  Thread* find_joinable(pthread_t handle);
  bool has_started_threads() const { return threads_.size() > 1; }
  std::uint32_t next_thread() const;

  void await_turn(Thread& self);
  // For when something other than the running thread may have changed who can run.
  void run_any();
  void at_point(Thread& self, const char* next, bool is_urged);
  void yield(Thread& self);
  void welcome_started(Thread& parent);
  // In a loose case, gets a new thread going at the same moment as its parent or its siblings. Each
  // calls this with no lock.
  void line_up(Thread& self, bool is_new);
  // False if it has timed out, or the case has let its threads go.
  bool wait(Thread& self, Wait wait);
  // The thread has done something that may let another go on.
  void note_progress(Thread& self);
  void end(Thread& self);
  // Gives threads that outlive the body some time, and then lets them go.
  void finish(Thread& body);
  void let_go(const char* reason);
  void use_all_processors(bool only_this_thread);
  bool is_in_control() const { return phase_ == Phase::controlling; }

  // ---- standstill.cc: when nothing moves ----

  void lose_control(const char* reason);
  bool has_outsiders() const;

  // Lets the others run, as this thread is in a call that blocks out of sight.
  void send_away(Thread& thread);

  Standstill standstill;
  bool has_forked = false;

  // ---- locks.cc and signals.cc: what threads wait for ----

  const Hold* hold_against(const void* lock, bool is_shared) const;
  bool has_waiting_writer(const void* lock) const;
  std::vector<Hold> holds;

  bool await_signal(Thread& self, const char* what, const void* object,
                    std::optional<Nanoseconds> time_left);
  // Returns the number of threads that it lets go on.
  int signal(const void* object, int most);

  struct Barrier {
    const void* object;
    unsigned count;
    unsigned arrivals = 0;
  };
  std::deque<Barrier> barriers;

  // ---- clock.cc ----

  Nanoseconds now(clockid_t clock);
  // Nothing, if there is no deadline.
  std::optional<Nanoseconds> time_until(clockid_t clock, const timespec* deadline);
  // The same, for the user's code. Time moves on, or a loop that watches it would never end.
  Nanoseconds read_clock(clockid_t clock);

 private:
  enum class Phase : std::uint8_t { controlling, released, abandoned };
  enum class Pause : std::uint8_t { blocked, yielding, timed_out };

  struct Signal {
    const void* object;
    std::uint64_t number;
  };

  void pause(Thread& self, Pause why, FunctionRef<std::string()> ending);
  void gather_candidates(const Thread& last);
  Thread* usual_choice(Thread& self, Pause why) const;
  Thread* candidate(std::uint32_t number) const;
  void depart(const Switch& to_record);
  void give_turn(Thread& thread);
  void run_loose(bool gives_way);
  void start_slice(Thread& self);
  void count_company();
  void share_one_processor();
  void give_own_processor(const Thread& thread);
  void tell(const Thread& self, FunctionRef<std::string()> ending, bool insists = false);
  bool is_exploring() const;

  void look_around();
  void count_work(Thread& self, std::uint64_t more);
  bool is_alone_in_acting() const;
  const Thread* awaited_by(const Thread& thread) const;
  bool waits_in_vain(const Thread& thread) const;
  std::string describe_wait(const Thread& thread) const;
  void look_for_deadlock();
  void abandon(std::string label, std::string headline);
  [[noreturn]] void leave(Thread& self);

  // These two belong to the case, and are not to be used once it has let its threads go.
  Interleaving& interleaving_;
  const FunctionRef<void()>* on_stint_;

  const Schedule::Kind kind_;
  std::vector<Switch> given_;  // Sorted.
  Strategy strategy_;
  Phase phase_ = Phase::controlling;
  std::deque<Thread> threads_;
  std::vector<Thread*> alive_;
  std::vector<Thread*> candidates_;
  std::optional<cpu_set_t> processors_;  // Those that the body had, while threads have one each.

  const std::uint64_t seed_;
  const bool lines_up_with_body_;  // If not, new threads start together once the body waits.
  std::atomic<int> not_in_line_ = 0;

  std::uint64_t pauses_ = 0;
  std::uint64_t spent_slices_ = 0;
  std::uint64_t work_ = 0;
  std::optional<std::uint64_t> pauses_at_finish_;
  std::optional<Nanoseconds> stuck_since_;
  std::optional<Nanoseconds> overworked_since_;

  std::vector<Signal> signals_;
  std::uint64_t signals_sent_ = 0;

  Nanoseconds elapsed_{};
  std::uint64_t clock_reads_ = 0;
  Nanoseconds last_real_read_{};
  std::vector<std::pair<clockid_t, Nanoseconds>> clock_starts_;
};

}  // namespace lawful::detail::threads
