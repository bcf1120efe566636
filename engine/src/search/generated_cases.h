// Runs small cases and random ones: as many as the options ask for, more for as long as there is
// time, and more while a label is in doubt. It stops early once every case has run.
#pragma once

#include "search/run.h"
#include "search/small_cases.h"

namespace lawful::detail {

class GeneratedCases {
 public:
  // `input` gives the seed and the pool.
  GeneratedCases(const Outline& law, const Options& options, const Input& input, Executor& executor,
                 Observer& observer)
      : law_(law), options_(options), input_(input), executor_(executor), observer_(observer) {}

  // Runs the cases, and gives `result` its counts, and the status that they come to if none fails.
  const Tally& run(Result& result);
  // The index of the latest case to run, or of the one that failed.
  std::uint64_t last_index() const { return tally_.fault ? tally_.failed_index : last_index_; }

 private:
  std::uint64_t tried() const { return tally_.passes + tally_.skips; }
  std::uint64_t share() const {
    return (options_.cases + options_.shards - 1 - options_.shard) / options_.shards;
  }
  bool is_exhaustive() const { return small_.is_whole() && of_small_.passes > 0; }
  bool is_over() const { return is_exhaustive() && !repeats_cases_; }

  void run_stretch(Executor& executor, const Stretch& stretch, Tally& tally);
  void run_side_by_side(const Stretch& all, Tally& tally);
  void run_anywhere(const Stretch& stretch, Tally& tally);
  void run_small(std::uint64_t most);
  bool run_until(std::uint64_t wanted);
  bool run_for(Clock::duration time, Clock::time_point start);
  bool settle_coverage(std::vector<Cover>& unmet);
  void summarise(const std::vector<Cover>& unmet, Result& result) const;

  const Outline& law_;
  const Options& options_;
  const Input& input_;
  Executor& executor_;
  Observer& observer_;
  Tally tally_;
  SmallCases small_;
  Tally of_small_;  // Their part of the tally.
  std::uint64_t last_index_ = 0;
  bool repeats_cases_ = law_.is_racy || options_.repeats > 1;
};

// The first `count` cases of this shard.
inline Stretch cases_of(const Options& options, std::uint64_t count) {
  return {options.first_case + options.shard, count, options.shards};
}

}  // namespace lawful::detail
