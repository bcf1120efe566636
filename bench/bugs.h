// A bug hunt runs one law with default generators, in Lawful or in RapidCheck.
#pragma once

#include <lawful/lawful.h>

#include <functional>
#include <string>
#include <vector>

#include "peer.h"

namespace bench {

struct Hunt {
  std::string name;
  // The number of the first case that fails, or 0.
  std::function<std::uint64_t(const lawful::Options& options)> lawful;
  std::function<std::uint64_t(std::uint64_t seed)> rapidcheck{};
};

// With no generators, each parameter has the default one.
template <class... Ts, class... Gens>
Hunt hunt_in(const std::string& name, const std::function<bool(Ts...)>& triggers,
             const Gens&... gens) {
  const lawful::Law law = lawful::law(name, gens..., [=](const std::remove_cvref_t<Ts>&... values) {
    return !triggers(values...);
  });
  return {name, [law](const lawful::Options& options) -> std::uint64_t {
            const lawful::Result result = lawful::check(law, options);
            if (!result.passed() && result.token.empty())
              throw std::logic_error(lawful::report(result));
            return result.passed() ? 0 : result.cases;
          }};
}

template <class Trigger, class... Gens>
Hunt hunt_in(const std::string& name, const Trigger& triggers, const Gens&... gens) {
  return hunt_in(name, std::function(triggers), gens...);
}

template <class... Ts>
Hunt hunt(const std::string& name,
          const std::type_identity_t<std::function<bool(const Ts&...)>>& triggers) {
  Hunt both = hunt_in(name, triggers);
  // RapidCheck spreads its sizes over the run, so each case count is a run of its own.
  both.rapidcheck = [=](std::uint64_t seed) -> std::uint64_t {
    const auto property = [&](const Ts&... values) { return !triggers(values...); };
    return !rapidcheck_passes(seed, 100, property, false)    ? 100
           : !rapidcheck_passes(seed, 1000, property, false) ? 1000
                                                             : 0;
  };
  return both;
}

std::vector<Hunt> public_needles();
std::vector<Hunt> own_needles();
std::vector<Hunt> tracker_needles();
std::vector<Hunt> later_needles();
std::vector<Hunt> tree_mutants(bool red_black);

}  // namespace bench
