// Needles: long runs that fail only with a preemption at one place, after 1,000 uneventful steps.
// More steps follow that place, so that it is near neither end of the run.

#include <atomic>
#include <mutex>

#include "program.h"

namespace programs {
namespace {

constexpr int steps_before = 1000;
constexpr int steps_after = 500;

void take_steps(std::atomic<int>& progress, int steps) {
  for (int step = 0; step < steps; ++step) ++progress;
}

// A long job that announces its result part of the way through, one step too early.
struct LongJob {
  void run(bool is_sound) {
    take_steps(progress, steps_before);
    if (!is_sound) is_ready = true;
    result = 42;
    if (is_sound) is_ready = true;
    take_steps(progress, steps_after);
  }

  void look_once() { saw_no_result = is_ready && result == 0; }

  std::atomic<int> progress = 0;
  std::atomic<bool> is_ready = false;
  std::atomic<int> result = 0;
  bool saw_no_result = false;
};

// The worker takes 1,000 steps and announces its result | the observer finds no result.
bool needle_in_two_threads(bool is_sound) {
  LongJob job;
  run_threads([&] { job.run(is_sound); }, [&] { job.look_once(); });
  return !job.saw_no_result;
}

// The same, with six bystanders that share the worker's counter and have no part in the failure.
// The worker takes 1,000 steps and announces its result | the observer finds no result.
bool needle_in_eight_threads(bool is_sound) {
  LongJob job;
  const auto worker = [&] { job.run(is_sound); };
  const auto observer = [&] { job.look_once(); };
  const auto bystander = [&] { take_steps(job.progress, 100); };
  run_threads(bystander, bystander, bystander, worker, bystander, bystander, observer, bystander);
  return !job.saw_no_result;
}

// Every step touches the variable that the observer reads, so none stands out by its address.
// The worker's step 1,001 moves the cursor out of range | the observer reads it before it wraps.
bool needle_in_one_variable(bool is_sound) {
  constexpr int last_position = steps_before;
  std::atomic<int> cursor = 0;
  int seen = 0;
  const auto worker = [&] {
    for (int step = 0; step < steps_before + steps_after; ++step) {
      if (is_sound && cursor == last_position) {
        cursor = 0;
      } else if (++cursor > last_position) {
        cursor = 0;
      }
    }
  };
  run_threads(worker, [&] { seen = cursor; });
  return seen <= last_position;
}

// The worker makes 1,000 deposits, reads the balance for the next and unlocks | the rival deposits;
// the worker writes over the rival's deposit.
bool needle_among_locks(bool is_sound) {
  constexpr int deposits = steps_before + steps_after;
  std::mutex mutex;
  int balance = 0;
  const auto deposit = [&](bool lets_go_of_lock) {
    std::unique_lock lock(mutex);
    const int before = balance;
    if (lets_go_of_lock) {
      lock.unlock();
      lock.lock();
    }
    balance = before + 1;
  };
  const auto worker = [&] {
    for (int step = 0; step < deposits; ++step) deposit(!is_sound && step == steps_before);
  };
  run_threads(worker, [&] { deposit(false); });
  return balance == deposits + 1;
}

}  // namespace

void add_needles(Set& set) {
  set.push_back({"needle_in_two_threads", 1, needle_in_two_threads});
  set.push_back({"needle_in_eight_threads", 1, needle_in_eight_threads});
  set.push_back({"needle_in_one_variable", 1, needle_in_one_variable});
  set.push_back({"needle_among_locks", 1, needle_among_locks});
}

}  // namespace programs
