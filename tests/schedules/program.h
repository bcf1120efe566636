// Small concurrent programs, each with one bug and a sound twin, for measuring a thread scheduler.
//
//   programs::Set set;
//   programs::add_atomicity(set);
//   set[0].holds(/*is_sound=*/true);   // True under every schedule.
//   set[0].holds(/*is_sound=*/false);  // False under some schedules.
//
// A preemption is a switch away from a thread that could go on. A switch is free when the running
// thread blocks, yields, sleeps, spins waiting or ends, and any runnable thread may then be picked.
// A timeout may fire at any moment, also for free. Starting a thread does not switch to it.
//
// The comment on each program gives a failing schedule with the fewest preemptions. In it, "|"
// marks a preemption.

#pragma once

#include <array>
#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace programs {

struct Program {
  std::string name;
  // The fewest preemptions with which the buggy version can fail.
  int least_preemptions;
  // Runs the program once on fresh state, joins its threads and returns whether its invariant held.
  // The buggy version fails by returning false or by deadlock, and never crashes. The sound twin is
  // correct under every sequentially consistent interleaving, whenever its timeouts fire.
  std::function<bool(bool is_sound)> holds;
};

using Set = std::vector<Program>;

void add_atomicity(Set& set);
void add_order(Set& set);
void add_lock_free(Set& set);
void add_blocking(Set& set);
void add_needles(Set& set);

inline Set all() {
  Set set;
  for (const auto add : {add_atomicity, add_order, add_lock_free, add_blocking, add_needles})
    add(set);
  return set;
}

// Starts one thread for each function, from left to right, then joins them all.
template <class... Functions>
void run_threads(const Functions&... functions) {
  std::array<std::thread, sizeof...(Functions)> threads{std::thread(functions)...};
  for (std::thread& thread : threads) thread.join();
}

}  // namespace programs
