#include "scheduler.h"

#include <execinfo.h>

#include <algorithm>
#include <array>
#include <utility>

#include "lawful/detail/platform.h"

namespace lawful::detail::threads {
namespace {

using namespace std::chrono_literals;
using State = Thread::State;

std::uint64_t place_of(const Switch& at) { return std::uint64_t{at.step} << 32U | at.substep; }

bool can_go_on(const Thread& thread) { return thread.wait == nullptr || thread.wait->is_over(); }

bool can_time_out(const Thread& thread) {
  const Wait& wait = *thread.wait;
  return wait.time_left && (wait.not_before == 0s || wait.not_before <= real_time());
}

void aim_at_next_preemption(Thread& thread) {
  thread.next_preemption =
      thread.preemptions.empty() ? ~std::uint64_t{0} : place_of(thread.preemptions.back());
}

void doze(Thread& self, Nanoseconds longest) {
  const timespec timeout = timespec_of(longest);
  self.is_asleep = true;
  LAWFUL_REAL(syscall)(SYS_futex, &self.has_turn, FUTEX_WAIT_PRIVATE, 0, &timeout);
  self.is_asleep = false;
}

}  // namespace

constinit std::uint32_t last_visitors[visited_places] = {};
constinit std::uint32_t serial_of_run = 1;
constinit std::uint32_t last_serial = 1;

Scheduler::Scheduler(const Schedule& schedule, Interleaving& interleaving,
                     const FunctionRef<void()>* on_stint)
    : interleaving_(interleaving),
      on_stint_(schedule.kind == Schedule::Kind::loose ? nullptr : on_stint),
      kind_(schedule.kind),
      given_(schedule.switches),
      strategy_(schedule),
      seed_(schedule.seed),
      lines_up_with_body_(schedule.seed / 16 % 2 == 0) {
  std::ranges::sort(given_);
}

Thread& Scheduler::add_thread() {
  Thread& thread = threads_.emplace_back(*this, static_cast<std::uint32_t>(threads_.size()));
  if (kind_ == Schedule::Kind::random) strategy_.welcome(thread);
  if (kind_ == Schedule::Kind::loose) thread.random = Random(seed_ + thread.number);
  if (kind_ != Schedule::Kind::loose) thread.serial = ++last_serial;
  thread.first_serial_of_case = threads_[0].serial;
  for (auto each = given_.rbegin(); each != given_.rend(); ++each) {
    if (each->thread == thread.number && each->is_free == 0) thread.preemptions.push_back(*each);
  }
  aim_at_next_preemption(thread);
  alive_.push_back(&thread);
  count_company();
  interleaving_.threads = thread.number;
  if (thread.number == 0) give_turn(thread);
  if (thread.number == 0) return thread;
  interleaving_.was_loose = kind_ == Schedule::Kind::loose;
  start_slice(thread);
  if (thread.number == 1) {
    // What the body did by itself before now does not count toward a livelock.
    threads_[0].counted_work = threads_[0].work;
    threads_[0].changes = 0;
    start_slice(threads_[0]);
    if (kind_ != Schedule::Kind::loose) share_one_processor();
    if (on_stint_ != nullptr) (*on_stint_)();
  }
  return thread;
}

void Scheduler::welcome_started(Thread& parent) {
  if (kind_ != Schedule::Kind::loose) return note_progress(parent);
  give_own_processor(threads_.back());
  not_in_line_ += lines_up_with_body_ ? 2 : 1;
  if (lines_up_with_body_) run_any();
}

// Waking, or taking the lock, takes far longer than the window of most races is open.
void Scheduler::line_up(Thread& self, bool is_new) {
  if (kind_ != Schedule::Kind::loose || !(is_new || lines_up_with_body_)) return;
  const Nanoseconds deadline = real_time() + 300us;
  for (--not_in_line_; not_in_line_ > 0 && real_time() < deadline;) {
  }
  // The last to come has a lead, which only trying can make up for.
  for (auto delay = self.random.below(1000); delay > 0; --delay)
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

void Scheduler::drop_last_thread() {
  threads_.back().state = State::ended;
  alive_.pop_back();
  count_company();
}

void Scheduler::count_company() {
  for (Thread* thread : {alive_.front(), alive_.back()})
    thread->has_company.store(alive_.size() > 1, std::memory_order_relaxed);
}

Thread* Scheduler::find_joinable(pthread_t handle) {
  const auto found = std::find_if(threads_.rbegin(), threads_.rend(), [&](const Thread& thread) {
    return thread.is_joinable && ::pthread_equal(thread.handle, handle) != 0;
  });
  return found == threads_.rend() ? nullptr : &*found;
}

std::uint32_t Scheduler::next_thread() const {
  return kind_ == Schedule::Kind::loose ? 0 : static_cast<std::uint32_t>(threads_.size());
}

// A thread that has run for a whole slice may be spinning, and gives way. Once that or yielding has
// become a habit, slices are short and uneven, so that no two loops can keep each other in step.
void Scheduler::start_slice(Thread& self) {
  constexpr std::uint64_t long_slice = 5000;
  constexpr std::uint64_t short_slice = 128;
  const bool is_habit =
      (spent_slices_ > 8 || pauses_ > 200) && alive_.size() > 1 && kind_ != Schedule::Kind::loose;
  const std::uint64_t steps =
      is_habit ? 1 + Random(pauses_ * 0x9E3779B97F4A7C15).below(short_slice) : long_slice;
  self.end_of_slice = self.work + steps * work_of_step;
}

void Scheduler::give_turn(Thread& thread) {
  stuck_since_.reset();
  thread.state = State::running;
  thread.has_turn = 1;
  if (thread.is_asleep) Locked::wake_on_unlock(&thread.has_turn);
}

void Scheduler::await_turn(Thread& self) {
  if (self.state == State::away) {
    elapsed_ += real_time() - self.away_since;
    self.state = State::ready;
    if (is_in_control()) run_any();
  }
  // Those who wait also watch for the running thread to block out of sight. A few are enough.
  const Nanoseconds first_look = 500us * (1 + self.number);
  for (Nanoseconds look = first_look; self.has_turn == 0 && is_in_control();
       look = std::min(2 * look, 8 * first_look)) {
    Locked::without_lock([&] { doze(self, look); });
    if (self.has_turn == 0 && is_in_control()) look_around();
  }
  if (phase_ == Phase::abandoned) leave(self);
}

// In order of number, from the one after `last`, which comes at the end.
void Scheduler::gather_candidates(const Thread& last) {
  constexpr std::uint64_t pauses_after_finish = 100;
  candidates_.clear();
  if (pauses_at_finish_ && pauses_ - *pauses_at_finish_ > pauses_after_finish &&
      threads_[0].state != State::running)
    return candidates_.push_back(&threads_[0]);
  for (Thread* thread : alive_) {
    if ((thread->state == State::ready || thread->state == State::waiting) &&
        (can_go_on(*thread) || can_time_out(*thread)))
      candidates_.push_back(thread);
  }
  std::ranges::rotate(candidates_,
                      std::ranges::upper_bound(candidates_, last.number, {}, &Thread::number));
  const auto is_running = [](const Thread* thread) { return thread->state == State::running; };
  if (candidates_.empty() && pauses_at_finish_ && std::ranges::none_of(alive_, is_running))
    candidates_.push_back(&threads_[0]);
}

Thread* Scheduler::candidate(std::uint32_t number) const {
  const auto found = std::ranges::find(candidates_, number, &Thread::number);
  return found == candidates_.end() ? nullptr : *found;
}

// Timeouts fire last, and in order, unless a thread may be spinning until one does.
Thread* Scheduler::usual_choice(Thread& self, Pause why) const {
  constexpr std::uint64_t pauses_before_fairness = 200;
  if (why == Pause::timed_out) return &self;
  if (why == Pause::yielding || (pauses_ > pauses_before_fairness && pauses_ % 16 == 0))
    return candidates_[pauses_ > pauses_before_fairness ? Random(pauses_).below(candidates_.size())
                                                        : 0];
  return *std::ranges::min_element(candidates_, {}, [](const Thread* thread) {
    return can_go_on(*thread) ? Nanoseconds::min() : thread->wait->deadline;
  });
}

// A token has to stay short, and the usual choices are fair.
bool Scheduler::is_exploring() const {
  constexpr std::size_t most_switches = 1000;
  return kind_ == Schedule::Kind::random && interleaving_.switches.size() < most_switches;
}

void Scheduler::tell(const Thread& self, FunctionRef<std::string()> ending, bool insists) {
  constexpr std::size_t most_stints = 200;
  if (on_stint_ == nullptr) return;
  if (interleaving_.stints.size() >= most_stints && !insists) {
    ++interleaving_.untold_stints;
    return;
  }
  Stint& stint = interleaving_.stints.emplace_back(Stint{self.number, ending()});
  std::array<void*, 40> calls{};
  const int depth =
      self.state == State::ended ? 0 : ::backtrace(calls.data(), static_cast<int>(calls.size()));
  for (void* call : std::span(calls).first(static_cast<std::size_t>(depth)))
    stint.calls.push_back(platform::name_of_code(reinterpret_cast<std::uintptr_t>(call) - 1));
  (*on_stint_)();
}

void Scheduler::depart(const Switch& to_record) {
  interleaving_.switches.push_back(to_record);
  if (to_record.is_free == 0) interleaving_.sites.push_back(threads_[to_record.thread].site);
  // A crash must find every switch on record, also those whose stints are not told.
  if (on_stint_ != nullptr && interleaving_.untold_stints > 0) (*on_stint_)();
}

void Scheduler::at_point(Thread& self, const char* next, bool is_urged) {
  if (self.work >= self.end_of_slice) {
    spent_slices_ += alive_.size() > 1 ? 1U : 0U;
    start_slice(self);
    self.state = State::ready;
    pause(self, Pause::yielding, [] { return "spins, or runs long"; });
    if (!is_in_control()) return;
  }
  if (!self.is_outranked.exchange(false, std::memory_order_relaxed) && !is_urged) return;
  gather_candidates(self);
  Thread* other = &self;
  if (kind_ == Schedule::Kind::given) {
    // After a change to the program, the nearest thing to what was given is the likeliest to fail.
    other = candidate(self.preemptions.back().to);
    if (other == nullptr) other = candidates_.empty() ? &self : usual_choice(self, Pause::blocked);
    self.preemptions.pop_back();
    aim_at_next_preemption(self);
  } else if (is_exploring()) {
    other = strategy_.at_point(self, is_urged, candidates_);
  } else {
    self.urge.odds = 0;
  }
  if (other == &self) return;
  ++self.times_preempted;
  depart({self.number, self.step, self.accesses, other->number, 0});
  interleaving_.running = other->number;
  tell(self, [&] { return std::string("PREEMPTED ") + next; });
  self.state = State::ready;
  self.has_turn = 0;
  give_turn(*other);
  await_turn(self);
}

// Every thread that can go on does. Timeouts wait until there is nothing else to do.
void Scheduler::run_loose(bool gives_way) {
  Thread* first_due = nullptr;
  for (Thread* thread : candidates_) {
    if (can_go_on(*thread)) {
      give_turn(*thread);
    } else if (first_due == nullptr || thread->wait->deadline < first_due->wait->deadline) {
      first_due = thread;
    }
  }
  if (first_due != nullptr &&
      (gives_way || std::ranges::count(alive_, State::running, &Thread::state) == 0))
    give_turn(*first_due);
}

void Scheduler::run_any() {
  const bool is_loose = kind_ == Schedule::Kind::loose;
  if (!is_loose && std::ranges::count(alive_, State::running, &Thread::state) > 0) return;
  gather_candidates(threads_[0]);
  if (is_loose) return run_loose(false);
  if (!candidates_.empty()) give_turn(*usual_choice(threads_[0], Pause::blocked));
}

// The thread's state says whether it could go on.
void Scheduler::pause(Thread& self, Pause why, FunctionRef<std::string()> ending) {
  ++pauses_;
  Switch here{self.number, self.step, self.pauses++, 0, 1};
  self.has_turn = 0;
  gather_candidates(self);
  Thread* next = nullptr;
  if (kind_ == Schedule::Kind::loose) {
    run_loose(why == Pause::yielding);
  } else if (!candidates_.empty()) {
    Thread* const usual = usual_choice(self, why);
    if (candidates_.size() > 1 && is_exploring()) {
      const bool gives_way = why != Pause::blocked || (self.wait && self.wait->time_left);
      next = strategy_.at_pause(self, gives_way, candidates_);
    }
    for (auto each = std::ranges::lower_bound(given_, here);
         each != given_.end() && each->thread == here.thread && place_of(*each) == place_of(here);
         ++each) {
      if (each->is_free != 0) next = candidate(each->to);
    }
    if (next == nullptr) next = usual;
    here.to = next->number;
    if (next != usual) depart(here);
  }
  interleaving_.running = next != nullptr ? std::optional(next->number) : std::nullopt;
  if (next != &self) tell(self, ending);
  constexpr std::uint64_t steps_of_switch = 20;
  count_work(self, (next == &self ? 1 : steps_of_switch) * work_of_step);
  if (next != nullptr && is_in_control()) give_turn(*next);
  if (candidates_.empty() && is_in_control()) look_for_deadlock();
  if (self.state != State::ended) await_turn(self);
}

void Scheduler::yield(Thread& self) {
  self.state = State::ready;
  pause(self, Pause::yielding, [] { return "yields"; });
  if (kind_ == Schedule::Kind::loose) Locked::without_lock([] { LAWFUL_REAL(sched_yield)(); });
}

bool Scheduler::wait(Thread& self, Wait wait) {
  if (wait.time_left) {
    wait.deadline = std::min(elapsed_ + *wait.time_left, longest_time / 2);
    if ((has_outsiders() || has_forked ||
         std::ranges::count(alive_, State::away, &Thread::state) > 0) &&
        !is_alone_in_acting()) {
      wait.not_before = real_time() + *wait.time_left;
      lose_control("time had to be real, as threads that it could not follow were at work");
    }
  }
  self.wait = &wait;
  bool is_over = false;
  // In a loose case, another thread may have been quicker to take what this one waited for.
  do {
    self.state = State::waiting;
    pause(self, Pause::blocked, [&] { return describe_wait(self); });
    is_over = is_in_control() && wait.is_over();
  } while (!is_over && is_in_control() && !wait.time_left);
  self.wait = nullptr;
  if (is_over || !is_in_control()) return is_over;
  elapsed_ = std::max(elapsed_, wait.deadline);
  if (wait.is_sleep) return false;
  // A thread whose time is up still has to be given a processor.
  tell(self, [&] { return std::string("TIMES OUT waiting for ") + wait.what; });
  self.state = State::ready;
  pause(self, Pause::timed_out, [] { return "has yet to go on"; });
  return false;
}

void Scheduler::note_progress(Thread& self) {
  if (kind_ == Schedule::Kind::loose) run_any();
  if (is_exploring() && strategy_.uses_priorities() && alive_.size() > 1)
    self.is_outranked.store(true, std::memory_order_relaxed);
}

void Scheduler::end(Thread& self) {
  const bool had_turn = std::exchange(self.state, State::ended) == State::running;
  std::erase(alive_, &self);
  if (!is_in_control()) return;
  count_company();
  had_turn ? pause(self, Pause::blocked, [] { return "ends"; }) : run_any();
}

void Scheduler::finish(Thread& body) {
  if (alive_.size() > 1) {
    const auto is_running = [&] { return body.state == State::running; };
    pauses_at_finish_ = pauses_;
    wait(body, {"the threads that outlive the body", is_running});
  }
  if (!is_in_control()) return;
  const auto is_lost = [&](const Thread* thread) { return waits_in_vain(*thread); };
  if (std::ranges::any_of(alive_, is_lost)) {
    abandon(deadlock_label, "A deadlock among the threads that outlive the body:");
    leave(body);
  }
  let_go(alive_.size() > 1 ? "a thread outlived its case" : nullptr);
}

void Scheduler::let_go(const char* reason) {
  if (reason != nullptr) lose_control(reason);
  for (const Thread& thread : threads_) {
    interleaving_.work += thread.work;
    interleaving_.has_new_code |= thread.has_met_new_code;
  }
  phase_ = Phase::released;
  use_all_processors(false);
  for (Thread* thread : alive_) give_turn(*thread);
}

}  // namespace lawful::detail::threads
