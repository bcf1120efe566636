// The strategy of random cases: as many as the options ask for, and more while a label is in doubt.
#pragma once

#include "search/run.h"

namespace lawful::detail {

class RandomCases {
 public:
  // `input` gives the seed and the pool.
  RandomCases(const Outline& law, const Options& options, const Input& input, Executor& executor,
              Observer& observer)
      : law_(law), options_(options), input_(input), executor_(executor), observer_(observer) {}

  // Runs the cases, and gives `result` its counts, and the status that they come to if none fails.
  const Tally& run(Result& result);

 private:
  std::uint64_t tried() const { return tally_.passes + tally_.skips; }

  void run_stretch(Executor& executor, const Stretch& stretch, Tally& tally);
  void run_side_by_side(const Stretch& all);
  bool run_until(std::uint64_t wanted);
  bool soak();
  void summarise(const std::vector<Cover>& unmet, Result& result) const;

  const Outline& law_;
  const Options& options_;
  const Input& input_;
  Executor& executor_;
  Observer& observer_;
  Tally tally_;
};

// The first `count` cases of this shard.
inline Stretch cases_of(const Options& options, std::uint64_t count) {
  return {options.first_case + options.shard, count, options.shards};
}

}  // namespace lawful::detail
