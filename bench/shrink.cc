// Scores the shrinker. Give the names of sections to run only those, and --misses to see each miss.
// The section `ablate` runs only when it is named.
#include <algorithm>
#include <cstdio>

#include "passes.h"
#include "problems/problem.h"
#include "problems/random_generators.h"

namespace bench {

std::vector<problems::Problem> rapidcheck_challenges();

namespace {

using problems::Problem;

bool shows_misses = false;

struct Score {
  double found = 0;
  double smallest = 0;
  double evaluations = 0;
  double steps = 0;
};

Score score(const Problem& problem, std::uint64_t seeds = 100) {
  Score total;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const problems::Attempt attempt = problem.attempt(seed);
    total.found += attempt.found ? 1 : 0;
    total.smallest += attempt.smallest ? 1 : 0;
    total.evaluations += static_cast<double>(attempt.evaluations);
    total.steps += static_cast<double>(attempt.result.shrink.path.size());
    if (shows_misses && !attempt.smallest && !problem.name.empty()) {
      std::printf("  seed %lu: %.900s\n", seed, attempt.result.final_case.text().c_str());
    }
  }
  const double percent = 100.0 / static_cast<double>(seeds);
  return {total.found * percent, total.smallest * percent,
          total.evaluations / std::max(total.found, 1.0), total.steps};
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

// Leaves out each pass in turn, and names the problems that then end larger, or take half as many
// evaluations or steps again.
void ablate() {
  constexpr std::uint64_t seeds = 20;
  std::vector<Problem> all;
  for (const auto set :
       {problems::public_challenges, problems::tuning_problems, problems::wild_problems})
    std::ranges::move(set(), std::back_inserter(all));
  std::vector<Score> usual(all.size());
  std::ranges::transform(all, usual.begin(),
                         [](const Problem& each) { return score(each, seeds); });
  std::vector<lawful::shrink::Pass>& passes = lawful::shrink::passes();
  std::printf("\n%-38s larger  dearer  (of %zu problems)\n", "Without the pass", all.size());
  for (auto place = passes.begin(); place != passes.end(); ++place) {
    const lawful::shrink::Pass pass = *place;
    place = passes.erase(place);
    int larger = 0;
    int dearer = 0;
    std::string names;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Score without = score(all[i], seeds);
      const bool is_larger = without.smallest < usual[i].smallest;
      if (!is_larger && without.evaluations < 1.5 * usual[i].evaluations &&
          without.steps < 1.5 * usual[i].steps)
        continue;
      ++(is_larger ? larger : dearer);
      names += (names.empty() ? "" : ", ") + all[i].name;
    }
    std::printf("%-38s %6d  %6d  %.150s\n", std::string(pass.move).c_str(), larger, dearer,
                names.c_str());
    place = passes.insert(place, pass);
  }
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
  if (wanted("held-out")) bench::table("From the wild, held out", problems::wild_problems());
  if (std::ranges::count(sections, "ablate") > 0) bench::ablate();
  if (wanted("exhaustive")) {
    std::printf("\nRandom generators, against enumeration\n");
    bench::exhaustive("threshold claims", false);
    bench::exhaustive("scattered failures", true);
  }
}
