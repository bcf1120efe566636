// What the scheduler does when threads stop moving: they are blocked out of its sight, or
// deadlocked, or they go round for ever.
#include <algorithm>
#include <thread>
#include <utility>

#include "outsiders.h"
#include "scheduler.h"

namespace lawful::detail::threads {
namespace {

using namespace std::chrono_literals;

// For how long something that the scheduler cannot follow may keep every thread waiting.
constexpr auto patience = 10s;
constexpr std::uint64_t most_steps = 5'000'000;

std::string name_of(const Thread& thread) {
  return thread.number == 0 ? "the body" : "thread " + std::to_string(thread.number);
}

// Looks at a thread that has the turn. It may be blocked, or spinning in code with no hooks.
bool has_stalled(Thread& thread) {
  auto& seen = thread.last_seen;
  const Nanoseconds now = real_time();
  if (thread.is_in_scheduler || (thread.work == seen.work && now - seen.time < 400us)) return false;
  clockid_t clock{};
  ::pthread_getcpuclockid(thread.handle, &clock);
  if (thread.work != seen.work) seen = {thread.work, now, now, real_time(clock)};
  seen.time = now;
  seen.times_asleep = is_blocked(thread.id) ? seen.times_asleep + 1 : 0;
  return seen.times_asleep > 1 || real_time(clock) - seen.processor_time > 50ms;
}

}  // namespace

void Scheduler::lose_control(const char* reason) {
  if (is_in_control() && interleaving_.uncontrolled.empty()) interleaving_.uncontrolled = reason;
}

bool Scheduler::has_outsiders() const { return live_threads > static_cast<int>(alive_.size()); }

// Whether nothing but the threads that take turns can ever do anything.
bool Scheduler::is_alone_in_acting() const {
  // The kernel may yet wake a thread that is away, as it finishes with one that has ended.
  const bool has_away = std::ranges::count(alive_, Thread::State::away, &Thread::state) > 0;
  return !has_forked && others_wait_for_good([&](int id) {
    return std::ranges::any_of(threads_, [&](const Thread& thread) {
      return thread.id == id && thread.state != Thread::State::away &&
             !(has_away && thread.state == Thread::State::ended);
    });
  });
}

void Scheduler::send_away(Thread& thread) {
  thread.state = Thread::State::away;
  thread.has_turn = 0;
  thread.away_since = real_time();
  if (kind_ != Schedule::Kind::loose)
    lose_control("a thread blocked, or ran long, in code that Lawful cannot see into");
}

void Scheduler::look_around() {
  for (Thread* thread : alive_) {
    if (thread->state != Thread::State::running || !has_stalled(*thread)) continue;
    send_away(*thread);
    thread->away_since = thread->last_seen.since;
  }
  run_any();
  look_for_deadlock();
}

const Thread* Scheduler::awaited_by(const Thread& thread) const {
  const Wait* wait = thread.wait;
  if (wait == nullptr || wait->is_over()) return nullptr;
  const Hold* hold = hold_against(wait->object, false);
  return hold != nullptr ? hold->thread : wait->joined;
}

// Whether it waits for a lock or an end that no outsider could bring about.
bool Scheduler::waits_in_vain(const Thread& thread) const {
  const Thread* awaited = &thread;
  for (std::size_t hops = 0; hops <= alive_.size(); ++hops) {
    if (awaited->wait != nullptr && awaited->wait->time_left) return false;
    if ((awaited = awaited_by(*awaited)) == nullptr) return false;
    if (awaited->state == Thread::State::ended) break;
  }
  return true;
}

std::string Scheduler::describe_wait(const Thread& thread) const {
  const Wait* wait = thread.wait;
  if (thread.state == Thread::State::away) return "is blocked out of Lawful's sight";
  if (wait == nullptr) return "is running";
  if (wait->is_sleep) return "sleeps";
  if (wait->joined != nullptr) return "joins " + name_of(*wait->joined);
  const Thread* holder = awaited_by(thread);
  return std::string("waits for ") + wait->what +
         (holder == nullptr                       ? ""
          : holder == &thread                     ? " that it holds itself"
          : holder->state == Thread::State::ended ? " that " + name_of(*holder) + " never unlocked"
                                                  : " that " + name_of(*holder) + " holds");
}

void Scheduler::look_for_deadlock() {
  const auto may_move = [](const Thread* thread) {
    return thread->state == Thread::State::running || thread->state == Thread::State::ready ||
           (thread->state == Thread::State::waiting && thread->wait->time_left);
  };
  const Thread& body = threads_[0];
  if (body.state != Thread::State::waiting || std::ranges::any_of(alive_, may_move)) return;
  const auto is_lost = [&](const Thread* thread) { return waits_in_vain(*thread); };
  const bool has_away = std::ranges::count(alive_, Thread::State::away, &Thread::state) > 0;
  if (is_lost(&body) || (!has_away && std::ranges::any_of(alive_, is_lost)) ||
      is_alone_in_acting()) {
    // An outsider's last act before it waited may have been to let one go on.
    run_any();
    if (std::ranges::none_of(alive_, may_move)) abandon(deadlock_label, "A deadlock:");
    return;
  }
  if (has_away) return;
  if (!stuck_since_) stuck_since_ = real_time();
  if (real_time() - *stuck_since_ < patience) return;
  lose_control("a thread that the case did not start was at work");
  abandon(deadlock_label, "A deadlock, which nothing outside the case has ended in " +
                              std::to_string(patience.count()) + " s:");
}

void Scheduler::count_work(Thread& self, std::uint64_t more) {
  const std::uint64_t work = self.work;
  // A step that changes an atomic is seldom part of a spin, so it counts as a plain write does.
  const std::uint64_t counted = work - (work_of_step - 1) * self.changes;
  work_ += more + counted - std::min(counted, std::exchange(self.counted_work, counted));
  if (work_ < most_steps * work_of_step || !has_started_threads()) return;
  // How long a thread spins for something out of sight says nothing of whether it will stop.
  const bool is_real_time =
      kind_ == Schedule::Kind::loose || overworked_since_ || !is_alone_in_acting();
  if (is_real_time) {
    if (!overworked_since_) overworked_since_ = real_time();
    if (kind_ != Schedule::Kind::loose)
      lose_control("a thread spun while others that Lawful cannot follow were at work");
    if (real_time() - *overworked_since_ < patience) return;
  }
  abandon(livelock_label,
          "A livelock, as the threads have not ended in " + std::to_string(most_steps) + " steps:");
}

void Scheduler::abandon(std::string label, std::string headline) {
  standstill = {std::move(label), std::move(headline)};
  for (const Thread* thread : alive_)
    standstill.message += "\n  " + name_of(*thread) + " " + describe_wait(*thread);
  interleaving_.running.reset();
  phase_ = Phase::abandoned;
  for (Thread* thread : alive_) {
    // With no turn, one that is running comes to the scheduler at its next point.
    const bool is_in_user_code = thread->state == Thread::State::running;
    if (thread->state != Thread::State::away && !is_in_user_code) give_turn(*thread);
    if (is_in_user_code) thread->has_turn = 0;
  }
}

// No exception could unwind these threads: destructors would wait for the same things again, and
// much that waits is noexcept. So the frames are dropped, and only their locks are given back.
void Scheduler::leave(Thread& self) {
  if (on_stint_ != nullptr && interleaving_.untold_stints > 0)
    tell(self, [&] { return describe_wait(self); }, true);
  self.wait = nullptr;
  self.state = Thread::State::running;
  std::erase_if(holds, [&](const Hold& hold) {
    return hold.thread == &self && (hold.release(hold.lock), true);
  });
  // A lock may be on another thread's stack, and anything may be on the body's.
  const Nanoseconds deadline = real_time() + 1s;
  while ((!holds.empty() || (self.number == 0 && alive_.size() > 1)) && real_time() < deadline)
    Locked::without_lock([] { std::this_thread::sleep_for(10us); });
  if (self.number == 0) {
    on_stint_ = nullptr;
    use_all_processors(false);
    for (Thread& thread : threads_) {
      if (std::exchange(thread.is_joinable, false)) LAWFUL_REAL(pthread_detach)(thread.handle);
    }
  }
  if (!self.can_exit) end(self), --live_threads;
  Locked::drop();
  if (self.can_exit) std::longjmp(self.exit, 1);
  // It is in the destructor of a thread-local variable, with no function left to return from.
  for (std::uint32_t never = 0;;)
    LAWFUL_REAL(syscall)(SYS_futex, &never, FUTEX_WAIT_PRIVATE, 0, nullptr);
}

}  // namespace lawful::detail::threads
