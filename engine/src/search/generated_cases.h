// Runs small cases and random ones: as many as the options ask for, more for as long as there is
// time, and more while a label is in doubt. It stops early once every case has run. Guided
// cases, if the law can have them, come after the first of these.
#pragma once

#include "search/guidance.h"
#include "search/run.h"
#include "search/small_cases.h"

namespace lawful::detail {

class GeneratedCases {
 public:
  // `input` gives the seed and the pool.
  GeneratedCases(const Outline& law, const Plan& plan, const Input& input, Executor& executor,
                 Observer& observer, Guidance& guidance)
      : law_(law),
        options_(plan.options),
        is_seeded_(plan.is_seeded),
        input_(input),
        executor_(executor),
        observer_(observer),
        guidance_(guidance) {}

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
  bool run_for(Clock::duration time, Clock::time_point start,
               std::uint64_t most = ~std::uint64_t{0});
  bool run_for_duration();
  bool wants_guidance() const;
  bool run_guided();
  bool lacks_overlap();
  bool await_overlap();
  bool settle_coverage(std::vector<Cover>& unmet);
  void summarise(const std::vector<Cover>& unmet, Result& result) const;

  const Outline& law_;
  const Options& options_;
  bool is_seeded_;
  const Input& input_;
  Executor& executor_;
  Observer& observer_;
  Guidance& guidance_;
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
