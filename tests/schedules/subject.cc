// Laws that fail under some schedules, for tests that run a whole program.
#include <lawful/runner.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <semaphore>

#include "schedules/program.h"

namespace {

void reads_what_is_withdrawn(unsigned reads) {
  int value = 0;
  std::atomic<volatile int*> shared = &value;
  const auto read = [&] {
    for (unsigned done = 0; done < reads % 20; ++done) {
      if (shared != nullptr) *shared = 1;
    }
  };
  programs::run_threads(read, [&] { shared = nullptr; });
}

void crosses_locks() {
  std::mutex left;
  std::mutex right;
  const auto take = [](std::mutex& outer, std::mutex& inner) {
    const std::lock_guard one(outer);
    const std::lock_guard two(inner);
  };
  programs::run_threads([&] { take(left, right); }, [&] { take(right, left); });
}

std::atomic<int> times_set_up = 0;

void set_up() {
  static std::atomic<bool> is_ready = false;
  if (!is_ready) is_ready = true, ++times_set_up;
}

void initialises_once() {
  programs::run_threads(set_up, set_up);
  LAWFUL_ASSERT(times_set_up == 1);
}

// Only one input in a hundred gets to the setting up.
void initialises_rarely(int input) {
  static std::atomic<bool> is_ready = false;
  static std::atomic<int> times = 0;
  const auto use = [&] {
    if (input == 77 && !is_ready) is_ready = true, ++times;
  };
  programs::run_threads(use, use);
  LAWFUL_ASSERT(times <= 1);
}

// Once it has failed, it fails on anything, and on 0 in another way.
bool spoils_the_process(int input) {
  static bool is_spoilt = false;
  programs::run_threads([] {});
  LAWFUL_ASSERT(!(is_spoilt && input == 0));
  is_spoilt = is_spoilt || input >= 50;
  return !is_spoilt;
}

std::binary_semaphore permit(1);

void with_permit(void (*job)()) {
  permit.acquire();
  job();
  permit.release();
}

void throws_past_a_thread() {
  std::atomic<bool> has_run = false;
  std::thread other([&] { has_run = true; });
  LAWFUL_ASSERT(!has_run);
  other.join();
}

}  // namespace

int main(int count, char** arguments) {
  if (std::getenv("WITH_A_THREAD") != nullptr)
    std::thread([] {
      for (;;) ::pause();
    }).detach();
  const auto percent = lawful::gen::integer(0, 99);
  return lawful::run(
      count, arguments,
      {lawful::law("init alone", set_up), lawful::law("rarely", percent, initialises_rarely),
       lawful::law("spoils", percent, spoils_the_process),
       lawful::law("crashes", reads_what_is_withdrawn), lawful::law("deadlocks", crosses_locks),
       lawful::law("initialises", initialises_once), lawful::law("throws", throws_past_a_thread),
       lawful::law("leaves a permit taken",
                   [] { programs::run_threads([] {}), with_permit(crosses_locks); }),
       lawful::law("leaves nothing", [] { programs::run_threads([] { with_permit([] {}); }); })});
}
