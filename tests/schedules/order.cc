// Order bugs: one step must come before another, and nothing makes it so.

#include <array>
#include <atomic>
#include <barrier>
#include <chrono>
#include <future>
#include <initializer_list>
#include <mutex>
#include <semaphore>
#include <stop_token>
#include <thread>

#include "program.h"

namespace programs {
namespace {

using namespace std::chrono_literals;

// The writer publishes the pointer | the reader follows it and finds no port yet.
bool published_before_initialised(bool is_sound) {
  int port = 0;
  std::atomic<const int*> published = nullptr;
  bool saw_no_port = false;
  const auto writer = [&] {
    if (!is_sound) published = &port;
    port = 8080;
    if (is_sound) published = &port;
  };
  const auto reader = [&] {
    if (const int* seen = published) saw_no_port = *seen == 0;
  };
  run_threads(writer, reader);
  return !saw_no_port;
}

// The user finds the device open | the closer finds no users and destroys it; the user uses it.
bool destroyed_while_in_use(bool is_sound) {
  std::atomic<int> users = 0;
  std::atomic<bool> is_closing = false;
  std::atomic<bool> is_destroyed = false;
  bool was_used_too_late = false;
  const auto user = [&] {
    if (is_closing) return;
    ++users;
    const bool must_leave = is_sound && is_closing;
    if (!must_leave) was_used_too_late = is_destroyed;
    --users;
  };
  const auto closer = [&] {
    is_closing = true;
    while (users > 0) std::this_thread::yield();
    is_destroyed = true;
  };
  run_threads(user, closer);
  return !was_used_too_late;
}

// A counter that reaches its last stage only if threads take their turns in exactly one order.
struct Relay {
  // For each of `turns`, moves on to the next stage if the relay is now at that one. The sound twin
  // takes all of a thread's turns under one lock, so no other thread's turn comes between them.
  void take_turns(bool is_sound, std::initializer_list<int> turns) {
    std::unique_lock lock(mutex, std::defer_lock);
    if (is_sound) lock.lock();
    for (int turn : turns) stage.compare_exchange_strong(turn, turn + 1);
  }

  std::mutex mutex;
  std::atomic<int> stage = 0;
};

// A takes turn 0 | B takes 1 | C takes 2 and ends; A takes 3 and ends; B takes 4.
bool three_threads_in_one_order(bool is_sound) {
  Relay relay;
  const auto a = [&] { relay.take_turns(is_sound, {0, 3}); };
  const auto b = [&] { relay.take_turns(is_sound, {1, 4}); };
  const auto c = [&] { relay.take_turns(is_sound, {2}); };
  run_threads(a, b, c);
  return relay.stage != 5;
}

// A takes turn 0 | B takes 1 | A takes 2 | B takes 3 and ends; A takes 4.
bool two_threads_in_lockstep(bool is_sound) {
  Relay relay;
  const auto a = [&] { relay.take_turns(is_sound, {0, 2, 4}); };
  const auto b = [&] { relay.take_turns(is_sound, {1, 3}); };
  run_threads(a, b);
  return relay.stage != 5;
}

// The main thread sleeps; the loader sleeps; the main thread wakes first and finds nothing loaded.
bool sleep_in_place_of_join(bool is_sound) {
  std::atomic<bool> is_loaded = false;
  std::jthread loader([&] {
    std::this_thread::sleep_for(10us);
    is_loaded = true;
  });
  if (is_sound) {
    loader.join();
  } else {
    std::this_thread::sleep_for(1ms);
  }
  return is_loaded;
}

// The main thread waits; the task keeps its promise | the main thread reads the unwritten answer.
bool promise_kept_too_early(bool is_sound) {
  int answer = 0;
  std::promise<void> promise;
  const std::future<void> ready = promise.get_future();
  std::future<void> task = std::async(std::launch::async, [&] {
    if (!is_sound) promise.set_value();
    answer = 42;
    if (is_sound) promise.set_value();
  });
  ready.wait();
  const int seen = answer;
  task.get();
  return seen == 42;
}

// Each round needs one barrier after its writes and another after its reads.
// A waits at the barrier; B passes it, reads, writes round 2 and waits; A reads 2 in round 1.
bool missing_second_barrier(bool is_sound) {
  std::barrier barrier(2);
  std::array<std::atomic<int>, 2> cells{};
  std::atomic<bool> saw_wrong_round = false;
  const auto work = [&](int self) {
    for (int round = 1; round <= 2; ++round) {
      cells[self] = round;
      barrier.arrive_and_wait();
      if (cells[1 - self] != round) saw_wrong_round = true;
      if (is_sound) barrier.arrive_and_wait();
    }
  };
  run_threads([&] { work(0); }, [&] { work(1); });
  return !saw_wrong_round;
}

// The semaphore says how many slots are full, but not which.
// A claims slot 0 | B fills slot 1 and signals; the consumer reads slot 0, which is still empty.
bool slots_filled_out_of_order(bool is_sound) {
  std::mutex mutex;
  std::counting_semaphore<2> full_slots(0);
  std::atomic<int> next_slot = 0;
  std::array<std::atomic<int>, 2> slots{};
  int sum = 0;
  const auto producer = [&] {
    std::unique_lock lock(mutex, std::defer_lock);
    if (is_sound) lock.lock();
    slots[next_slot++] = 1;
    full_slots.release();
  };
  const auto consumer = [&] {
    for (const std::atomic<int>& slot : slots) {
      full_slots.acquire();
      sum += slot;
    }
  };
  run_threads(producer, producer, consumer);
  return sum == 2;
}

// The worker finds no jobs | the producer adds one; the main thread asks the worker to stop; the
// worker sees the request and leaves the job undone.
bool stop_overtakes_last_job(bool is_sound) {
  std::atomic<int> jobs = 0;
  int jobs_done = 0;
  std::jthread worker([&](std::stop_token stop) {
    while (true) {
      jobs_done += jobs.exchange(0);
      if (stop.stop_requested()) break;
      std::this_thread::yield();
    }
    if (is_sound) jobs_done += jobs.exchange(0);
  });
  std::thread producer([&] { ++jobs; });
  producer.join();
  worker.request_stop();
  worker.join();
  return jobs_done == 1;
}

}  // namespace

void add_order(Set& set) {
  set.push_back({"published_before_initialised", 1, published_before_initialised});
  set.push_back({"destroyed_while_in_use", 1, destroyed_while_in_use});
  set.push_back({"three_threads_in_one_order", 2, three_threads_in_one_order});
  set.push_back({"two_threads_in_lockstep", 3, two_threads_in_lockstep});
  set.push_back({"sleep_in_place_of_join", 0, sleep_in_place_of_join});
  set.push_back({"promise_kept_too_early", 1, promise_kept_too_early});
  set.push_back({"missing_second_barrier", 0, missing_second_barrier});
  set.push_back({"slots_filled_out_of_order", 1, slots_filled_out_of_order});
  set.push_back({"stop_overtakes_last_job", 1, stop_overtakes_last_job});
}

}  // namespace programs
