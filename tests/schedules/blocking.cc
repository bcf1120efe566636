// Bugs in locking and waiting. A program that always returns true fails by deadlock.

#include <pthread.h>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <latch>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "program.h"

namespace programs {
namespace {

using namespace std::chrono_literals;

// A locks left | B locks right and waits for left; A waits for right.
bool lock_order(bool is_sound) {
  std::mutex left;
  std::mutex right;
  const auto lock_both = [&](std::mutex& first, std::mutex& second) {
    if (is_sound) {
      const std::scoped_lock both(first, second);
    } else {
      const std::lock_guard outer(first);
      const std::lock_guard inner(second);
    }
  };
  run_threads([&] { lock_both(left, right); }, [&] { lock_both(right, left); });
  return true;
}

struct Philosopher {
  pthread_t thread;
  pthread_mutex_t* first_fork;
  pthread_mutex_t* second_fork;
};

void* dine(void* argument) {
  const auto* philosopher = static_cast<const Philosopher*>(argument);
  pthread_mutex_lock(philosopher->first_fork);
  pthread_mutex_lock(philosopher->second_fork);
  pthread_mutex_unlock(philosopher->second_fork);
  pthread_mutex_unlock(philosopher->first_fork);
  return nullptr;
}

// A takes fork 0 | C takes 2 and waits for 0; B takes 1 and waits for 2; A waits for 1.
bool dining_philosophers(bool is_sound) {
  constexpr int seats = 3;
  std::array<pthread_mutex_t, seats> forks{};
  std::array<Philosopher, seats> philosophers{};
  for (pthread_mutex_t& fork : forks) pthread_mutex_init(&fork, nullptr);
  for (int seat = 0; seat < seats; ++seat) {
    int first = seat;
    int second = (seat + 1) % seats;
    if (is_sound && first > second) std::swap(first, second);
    Philosopher& philosopher = philosophers[seat];
    philosopher.first_fork = &forks[first];
    philosopher.second_fork = &forks[second];
    pthread_create(&philosopher.thread, nullptr, dine, &philosopher);
  }
  for (const Philosopher& philosopher : philosophers) pthread_join(philosopher.thread, nullptr);
  for (pthread_mutex_t& fork : forks) pthread_mutex_destroy(&fork);
  return true;
}

// The audit locks the target | the transfer debits, cannot lock the target and yields; the audit
// ends; the transfer starts again and debits a second time.
bool retry_repeats_debit(bool is_sound) {
  std::mutex source_mutex;
  std::mutex target_mutex;
  int source = 100;
  int target = 0;
  const auto try_transfer = [&] {
    const std::lock_guard source_lock(source_mutex);
    if (!is_sound) source -= 30;
    const std::unique_lock target_lock(target_mutex, std::try_to_lock);
    if (!target_lock.owns_lock()) return false;
    if (is_sound) source -= 30;
    target += 30;
    return true;
  };
  const auto transfer = [&] {
    while (!try_transfer()) std::this_thread::yield();
  };
  const auto audit = [&] { const std::lock_guard lock(target_mutex); };
  run_threads(transfer, audit);
  return source + target == 100;
}

// The waiter finds the flag clear | the notifier sets it without the lock and notifies nobody; the
// waiter waits for ever.
bool lost_wake_up(bool is_sound) {
  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<bool> is_ready = false;
  const auto waiter = [&] {
    std::unique_lock lock(mutex);
    while (!is_ready) changed.wait(lock);
  };
  const auto notifier = [&] {
    std::unique_lock lock(mutex, std::defer_lock);
    if (is_sound) lock.lock();
    is_ready = true;
    changed.notify_one();
  };
  run_threads(waiter, notifier);
  return true;
}

// The waiter sees 0 | the notifier stores 1 and notifies; the waiter waits for a change from 1.
bool atomic_wait_on_new_value(bool is_sound) {
  std::atomic<int> signals = 0;
  const auto waiter = [&] {
    if (signals == 0) signals.wait(is_sound ? 0 : signals.load());
  };
  const auto notifier = [&] {
    signals = 1;
    signals.notify_one();
  };
  run_threads(waiter, notifier);
  return true;
}

// B and A wait; the notice of A's letter wakes B | B waits again; the notice of B's letter wakes A,
// and B waits for ever.
bool wake_up_taken_by_another(bool is_sound) {
  std::mutex mutex;
  std::condition_variable delivered;
  std::array<bool, 2> has_letter{};
  const auto collect = [&](int self) {
    std::unique_lock lock(mutex);
    delivered.wait(lock, [&] { return has_letter[self]; });
  };
  const auto deliver = [&] {
    for (bool& letter : has_letter) {
      const std::lock_guard lock(mutex);
      letter = true;
      if (is_sound) {
        delivered.notify_all();
      } else {
        delivered.notify_one();
      }
    }
  };
  run_threads([&] { collect(0); }, [&] { collect(1); }, deliver);
  return true;
}

// A waits; the producer adds an item, notifies and yields; B takes the item; A wakes, does not look
// again and takes from an empty queue.
bool no_check_after_wait(bool is_sound) {
  std::mutex mutex;
  std::condition_variable added;
  int items = 0;
  bool took_from_empty = false;
  const auto consumer = [&] {
    std::unique_lock lock(mutex);
    if (is_sound) {
      while (items <= 0) added.wait(lock);
    } else {
      if (items <= 0) added.wait(lock);
    }
    if (--items < 0) took_from_empty = true;
  };
  const auto add_item = [&] {
    const std::lock_guard lock(mutex);
    ++items;
    added.notify_one();
  };
  const auto producer = [&] {
    add_item();
    std::this_thread::yield();
    add_item();
  };
  run_threads(consumer, consumer, producer);
  return !took_from_empty;
}

// A worker finishes the last job and sees no request to stop | the main thread makes the request
// and notifies; the worker waits for ever, and the main thread waits to join it.
bool pool_hangs_on_shutdown(bool is_sound) {
  std::mutex mutex;
  std::condition_variable_any changed;
  int jobs = 3;
  std::latch all_done(jobs);
  const auto work = [&](std::stop_token stop) {
    std::unique_lock lock(mutex);
    while (true) {
      if (is_sound) {
        changed.wait(lock, stop, [&] { return jobs > 0; });
      } else {
        changed.wait(lock, [&] { return jobs > 0 || stop.stop_requested(); });
      }
      if (jobs == 0) return;
      --jobs;
      lock.unlock();
      all_done.count_down();
      lock.lock();
    }
  };
  std::array<std::jthread, 2> workers{std::jthread(work), std::jthread(work)};
  all_done.wait();
  for (std::jthread& worker : workers) worker.request_stop();
  changed.notify_all();
  for (std::jthread& worker : workers) worker.join();
  return true;
}

// A request must end up either answered or cancelled, and not both.
// The client times out and unlocks | the server answers; the client cancels.
bool timeout_races_with_answer(bool is_sound) {
  std::mutex mutex;
  std::condition_variable answered;
  bool is_answered = false;
  bool is_cancelled = false;
  const auto client = [&] {
    std::unique_lock lock(mutex);
    if (answered.wait_for(lock, 1ms, [&] { return is_answered; })) return;
    if (!is_sound) {
      lock.unlock();
      lock.lock();
    }
    is_cancelled = true;
  };
  const auto server = [&] {
    const std::lock_guard lock(mutex);
    is_answered = !is_cancelled;
    answered.notify_one();
  };
  run_threads(client, server);
  return is_answered != is_cancelled;
}

// A locks, reads 0 and sleeps; B times out, goes on without the lock and reads 0; both write 1.
bool lock_timeout_ignored(bool is_sound) {
  std::timed_mutex mutex;
  std::atomic<int> count = 0;
  const auto increment = [&] {
    std::unique_lock lock(mutex, 10ms);
    if (is_sound && !lock.owns_lock()) lock.lock();
    const int before = count;
    std::this_thread::sleep_for(10us);
    count = before + 1;
  };
  run_threads(increment, increment);
  return count == 2;
}

}  // namespace

void add_blocking(Set& set) {
  set.push_back({"lock_order", 1, lock_order});
  set.push_back({"dining_philosophers", 1, dining_philosophers});
  set.push_back({"retry_repeats_debit", 1, retry_repeats_debit});
  set.push_back({"lost_wake_up", 1, lost_wake_up});
  set.push_back({"atomic_wait_on_new_value", 1, atomic_wait_on_new_value});
  set.push_back({"wake_up_taken_by_another", 1, wake_up_taken_by_another});
  set.push_back({"no_check_after_wait", 0, no_check_after_wait});
  set.push_back({"pool_hangs_on_shutdown", 1, pool_hangs_on_shutdown});
  set.push_back({"timeout_races_with_answer", 1, timeout_races_with_answer});
  set.push_back({"lock_timeout_ignored", 0, lock_timeout_ignored});
}

}  // namespace programs
