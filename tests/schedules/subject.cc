// Laws that fail under some schedules, for tests that run a whole program.
#include <lawful/runner.h>

#include <atomic>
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

void initialises_once() {
  static std::atomic<bool> is_ready = false;
  static std::atomic<int> times = 0;
  const auto use = [] {
    if (!is_ready) is_ready = true, ++times;
  };
  programs::run_threads(use, use);
  LAWFUL_ASSERT(times == 1);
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
  return lawful::run(
      count, arguments,
      {lawful::law("crashes", reads_what_is_withdrawn), lawful::law("deadlocks", crosses_locks),
       lawful::law("initialises", initialises_once), lawful::law("throws", throws_past_a_thread),
       lawful::law("leaves a permit taken",
                   [] { programs::run_threads([] {}), with_permit(crosses_locks); }),
       lawful::law("leaves nothing", [] { programs::run_threads([] { with_permit([] {}); }); })});
}
