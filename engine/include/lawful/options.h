#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace lawful {

// How a law is run. A time of zero is no limit.
struct Options {
  std::uint64_t cases = 1000;                        // Discarded cases do not count.
  std::optional<std::uint64_t> seed = std::nullopt;  // A fresh one if empty.
  std::uint64_t shrink_budget = 10000;               // Calls of the law. 0 turns shrinking off.
  std::uint64_t discard_ratio = 10;  // Gives up past this many discards a case, and at least 100.
  std::chrono::milliseconds time_limit{0};  // For shrinking.
  std::uint64_t repeats = 1;  // Runs of a case, while shrinking, before it counts as passing.
  bool isolate = false;       // Runs each case in a child process.
  std::chrono::milliseconds case_time_limit{0};  // A slower case fails. Implies `isolate`.
  std::uint64_t threads = 1;                     // The result is the same for any number.
  std::chrono::milliseconds duration{0};         // Runs for this long, in place of `cases`.
  std::uint64_t first_case = 0;                  // The number of cases to pass over.
  std::uint64_t shard = 0;                       // Runs only this share, counting from 0,
  std::uint64_t shards = 1;                      // of this many.
  bool verbose = false;                          // Shows long values and paths whole.
};

}  // namespace lawful
