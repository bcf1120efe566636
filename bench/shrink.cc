// Scores the shrinker. Give the names of sections to run only those, and --misses to see each miss.
#include <algorithm>
#include <cstdio>
#include <span>

#include "problems/problem.h"
#include "problems/random_generators.h"

namespace bench {

std::vector<problems::Problem> rapidcheck_challenges();

namespace {

using problems::Problem;

constexpr std::uint64_t seeds = 100;
bool shows_misses = false;

struct Score {
  double found = 0;
  double smallest = 0;
  double evaluations = 0;
};

Score score(const Problem& problem) {
  Score total;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const problems::Attempt attempt = problem.attempt(seed);
    total.found += attempt.found ? 1 : 0;
    total.smallest += attempt.smallest ? 1 : 0;
    total.evaluations += static_cast<double>(attempt.evaluations);
    if (shows_misses && !attempt.smallest && !problem.name.empty()) {
      std::printf("  seed %lu: %.900s\n", seed, attempt.result.final_case.text().c_str());
    }
  }
  total.evaluations /= std::max(total.found, 1.0);
  return total;
}

void table(const char* title, const std::vector<Problem>& ours,
           const std::vector<Problem>& theirs = {}) {
  std::printf("\n%-26s found  smallest  evaluations%s\n", title,
              theirs.empty() ? "" : "   RapidCheck: found  smallest  evaluations");
  const auto print = [&](const std::string& name, const Score& a, const Score& b) {
    std::printf("%-26s %4.0f%%  %7.1f%%  %11.1f", name.c_str(), a.found, a.smallest, a.evaluations);
    if (!theirs.empty())
      std::printf("   %16.0f%%  %7.1f%%  %11.1f", b.found, b.smallest, b.evaluations);
    std::printf("\n");
  };
  const auto add = [count = static_cast<double>(ours.size())](Score& total, const Score& one) {
    total = {total.found + one.found / count, total.smallest + one.smallest / count,
             total.evaluations + one.evaluations};
  };
  Score our_total;
  Score their_total;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const Score a = score(ours[i]);
    const Score b = theirs.empty() ? Score{} : score(theirs[i]);
    print(ours[i].name, a, b);
    add(our_total, a);
    add(their_total, b);
  }
  print("mean, mean, sum", our_total, their_total);
}

void exhaustive(const char* kind, bool scattered) {
  constexpr std::uint64_t trials = 2000;
  double found = 0;
  double smallest = 0;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    const problems::Composed composed = problems::compose(seed);
    const auto fails = problems::failing_set(composed, seed, scattered);
    const problems::Ranks least = *std::ranges::find_if(composed.all, fails);
    const problems::Attempt attempt =
        problems::problem("composed", composed.gen, fails, [&](const problems::Ranks& ranks) {
          return ranks == least;
        }).attempt(seed);
    found += attempt.found ? 1 : 0;
    smallest += attempt.smallest ? 1 : 0;
    if (shows_misses && !scattered && attempt.found && !attempt.smallest) {
      std::printf("  seed %lu: %s, not %s\n", seed, attempt.result.final_case.text().c_str(),
                  lawful::show(least).c_str());
    }
  }
  std::printf("%-26s %.1f%% of %.0f searches end at the true minimum\n", kind,
              100 * smallest / found, found);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  std::vector<std::string> sections(argv + 1, argv + argc);
  bench::shows_misses = std::erase(sections, "--misses") > 0;
  const auto wanted = [&](const char* section) {
    return sections.empty() || std::ranges::count(sections, section) > 0;
  };
  if (wanted("public")) {
    bench::table(
        "Public challenges", problems::public_challenges(),
        wanted("peer") ? bench::rapidcheck_challenges() : std::vector<problems::Problem>{});
  }
  if (wanted("tuning")) bench::table("Own problems, tuned on", problems::tuning_problems());
  if (wanted("held-out")) bench::table("Own problems, held out", problems::held_out_problems());
  if (wanted("exhaustive")) {
    std::printf("\nRandom generators, against enumeration\n");
    bench::exhaustive("threshold claims", false);
    bench::exhaustive("scattered failures", true);
  }
}
