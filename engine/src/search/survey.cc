#include "search/survey.h"

#include <map>
#include <set>

namespace lawful::detail {

// Later preconditions are reached only through earlier ones, so each round aims at what the last
// one found.
std::optional<Whereabouts> survey(Executor& executor, Observer& observer, Pool& pool,
                                  std::uint64_t& trials) {
  constexpr std::uint64_t rounds = 3;
  constexpr std::uint64_t trials_a_round = 60;
  const Pool given = pool;
  std::map<std::uint64_t, std::set<Int128>> met;
  Outcome outcome;
  for (std::uint64_t round = 0; round < rounds; ++round) {
    Whereabouts trial{.input = {.kind = Input::Kind::trial, .pool = pool}};
    for (; trial.input.index < trials_a_round; ++trial.input.index) {
      trial.input.seed = trials++;
      observer.at(trial);
      executor.run(trial.input, {.text_limit = 160, .routine = true}, outcome);
      if (outcome.verdict == Verdict::failed) {
        observer.ran(outcome, Origin::generated);
        trial.fault = outcome.fault;
        return trial;
      }
      for (const Sighting& sighting : outcome.sightings) met[sighting.place].insert(sighting.value);
    }
    std::set<Int128> bounds;
    for (const auto& [place, values] : met) {
      if (values.size() == 1) bounds.insert(*values.begin());
    }
    pool = given;
    for (const Int128 bound : bounds) {
      for (const Int128 value : {bound - 1, bound, bound + 1}) {
        pool.integers.push_back(static_cast<std::uint64_t>(value));
        pool.reals.push_back(static_cast<double>(value));
      }
    }
  }
  return std::nullopt;
}

}  // namespace lawful::detail
