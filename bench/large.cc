// Shrinks exactly N values in 0..1000, of which one is 900 or more.
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "timing.h"

namespace bench {
namespace {

using List = std::vector<int>;

struct Search {
  std::uint64_t evaluations = 0;
  double start = 0;
  bool smallest = false;

  bool holds(const List& values) {
    evaluations += start > 0 ? 1 : 0;
    if (std::ranges::none_of(values, [](int x) { return x >= 900; })) return true;
    if (start == 0) start = cpu_seconds();
    smallest = std::accumulate(values.begin(), values.end(), 0L) == 900;
    return false;
  }
};

struct Cost {
  double milliseconds = 0;
  double evaluations = 0;
};

// The mean over the seeds, from the first failure on.
Cost cost(std::uint64_t seeds, const std::function<void(std::uint64_t, Search&)>& run) {
  Cost mean;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    Search search;
    run(seed, search);
    if (!search.smallest) throw std::logic_error("A large case did not shrink to its minimum.");
    mean.milliseconds += (cpu_seconds() - search.start) * 1000 / static_cast<double>(seeds);
    mean.evaluations += static_cast<double>(search.evaluations) / static_cast<double>(seeds);
  }
  return mean;
}

}  // namespace

void print_large_cases() {
  std::printf(
      "\nShrinking N values   Lawful ms  evaluations  peak MB   RapidCheck ms  evaluations  "
      "speed-up\n");
  std::vector<std::tuple<std::size_t, Cost, long>> rows;
  for (const std::size_t count : {1000U, 10000U, 100000U}) {
    const Cost ours = cost(20, [&](std::uint64_t seed, Search& search) {
      const auto values = lawful::gen::vector(lawful::gen::integer<int>(0, 1000), count, count);
      static_cast<void>(lawful::check(
          lawful::law("large", values, [&](const List& xs) { return search.holds(xs); }),
          {.seed = seed}));
    });
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    rows.emplace_back(count, ours, usage.ru_maxrss / 1024);
  }
  for (const auto& row : rows) {
    const auto& [count, ours, megabytes] = row;
    std::printf("%18zu %11.2f %12.0f %8ld", count, ours.milliseconds, ours.evaluations, megabytes);
    if (count <= 10000) {
      const auto values =
          rc::gen::container<List>(count, rc::gen::resize(100, rapidcheck_int(0, 1000)));
      const Cost theirs = cost(1, [&](std::uint64_t seed, Search& search) {
        rapidcheck_passes(seed, 100, [&] { return search.holds(*values); });
      });
      std::printf(" %15.0f %12.0f %8.0fx", theirs.milliseconds, theirs.evaluations,
                  theirs.milliseconds / ours.milliseconds);
    }
    std::printf("\n");
  }
}

}  // namespace bench
