// puzzles SET SEEDS prints, for each puzzle and seed, the name and the seconds to its failure.
#include <cstdio>

#include "puzzle_sets.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  for (const lawful::Law& law : puzzle_set(argv[1])) {
    for (std::uint64_t seed = 1; seed <= std::stoull(argv[2]); ++seed) {
      const double start = processor_seconds();
      const lawful::Result result = lawful::check(
          law, {.seed = seed, .shrink_budget = 0, .duration = std::chrono::seconds(1)});
      std::printf("%s\t%g\n", law.name().c_str(),
                  result.status == lawful::Status::falsified ? processor_seconds() - start : 1e9);
    }
  }
}
