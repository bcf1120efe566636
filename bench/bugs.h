// A bug hunt runs one law with default generators, in Lawful or in RapidCheck.
#pragma once

#include <lawful/lawful.h>

#include <functional>
#include <string>
#include <vector>

#include "peer.h"

namespace bench {

inline constexpr int most_cases = 1000;

struct Hunt {
  std::string name;
  // The number of the first case that fails, or 0.
  std::function<int(std::uint64_t seed)> lawful;
  std::function<int(std::uint64_t seed)> rapidcheck;
};

template <class... Ts>
Hunt hunt(const std::string& name,
          std::type_identity_t<std::function<bool(const Ts&...)>> triggers) {
  const auto ours = [=](std::uint64_t seed) {
    const lawful::Result result =
        lawful::check(lawful::law(name, [&](const Ts&... values) { return !triggers(values...); }),
                      {.cases = most_cases, .seed = seed, .shrink_budget = 0});
    return result.passed() ? 0 : static_cast<int>(result.cases);
  };
  // RapidCheck spreads its sizes over the run, so each case count is a run of its own.
  const auto theirs = [=](std::uint64_t seed) {
    const auto property = [&](const Ts&... values) { return !triggers(values...); };
    return !rapidcheck_passes(seed, 100, property, false)          ? 100
           : !rapidcheck_passes(seed, most_cases, property, false) ? most_cases
                                                                   : 0;
  };
  return {name, ours, theirs};
}

std::vector<Hunt> public_needles();
std::vector<Hunt> own_needles();
std::vector<Hunt> tree_mutants(bool red_black);

}  // namespace bench
