// How often each law fails within 10,000 cases, with its score as a target and without.
#include "guided/climbs.h"

#include <cstdio>

int main() {
  std::printf("%-12s %8s %8s\n", "Of 100 seeds", "target", "random");
  for (std::size_t number = 0; number < puzzles::climbs(true).size(); ++number) {
    std::printf("%-12s", puzzles::climbs(true)[number].name().c_str());
    for (const bool has_target : {true, false}) {
      int found = 0;
      for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        const lawful::Options options{.cases = has_target ? 1000 : 10000,
                                      .seed = seed,
                                      .shrink_budget = 0,
                                      .guided_cases = 9000};
        found += lawful::check(puzzles::climbs(has_target)[number], options).status ==
                         lawful::Status::falsified
                     ? 1
                     : 0;
      }
      std::printf(" %8d", found);
    }
    std::printf("\n");
  }
}
