// Laws that fail under some schedules, for tests that run a whole program.
#include <lawful/runner.h>

#include <atomic>
#include <mutex>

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

}  // namespace

int main(int count, char** arguments) {
  return lawful::run(
      count, arguments,
      {lawful::law("crashes", reads_what_is_withdrawn), lawful::law("deadlocks", crosses_locks)});
}
