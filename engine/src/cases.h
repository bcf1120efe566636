// The loop over generated cases, on one thread or several.
#pragma once

#include <map>
#include <optional>

#include "evaluator.h"
#include "lawful/detail/random_source.h"

namespace lawful::detail {

// What a stretch of cases came to. It ends with the first failure.
struct Tally {
  static constexpr std::size_t few_distinct = 32;

  struct Failed {
    std::uint64_t index;
    Fault fault;
  };

  void add_discards(const Rejection& rejection, std::uint64_t count);
  void add_distinct(std::uint64_t fingerprint);
  void add(const Tally& later);

  std::uint64_t passes = 0;
  std::uint64_t discards = 0;
  std::uint64_t skips = 0;
  std::string skip_reason;
  std::map<std::string, std::uint64_t> labels;
  std::vector<std::pair<Rejection, std::uint64_t>> discard_sources;
  std::vector<std::uint64_t> distinct;  // Kept only until there are more than a few.
  std::optional<Failed> failed;
};

// Runs the next `count` cases of this shard, and adds them to `tally`.
void run_cases(const Context& context, Running& running, std::uint64_t count, Tally& tally);

}  // namespace lawful::detail
