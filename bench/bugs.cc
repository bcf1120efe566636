// Scores the default generators. Give the names of sections to run only those.
#include "bugs.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace {

using Found = std::array<double, 5>;

Found score(const bench::Hunt& hunt, std::uint64_t seed, bool peer) {
  // A seed turns off the default time, so that is asked for by name.
  const std::uint64_t ours =
      hunt.lawful({.seed = seed,
                   .shrink_budget = 0,
                   .min_time = std::chrono::milliseconds(lawful::Options{}.min_time)});
  const std::uint64_t theirs = peer ? hunt.rapidcheck(seed) : 0;
  const auto by = [](std::uint64_t at, std::uint64_t most) {
    return at > 0 && at <= most ? 1.0 : 0.0;
  };
  return {by(ours, 100), by(ours, 1000), by(ours, ours), by(theirs, 100), by(theirs, 1000)};
}

void table(const char* title, const std::vector<bench::Hunt>& hunts, bool rows, bool peer) {
  constexpr std::uint64_t seeds = 30;
  std::printf("\n%-32s by 100  by 1,000  by default%s\n", title,
              peer ? "   RapidCheck: by 100  by 1,000" : "");
  const auto print = [&](const std::string& name, const Found& found, std::size_t count) {
    const double scale = 100.0 / static_cast<double>(seeds * count);
    std::printf("%-32s %5.1f%%  %7.1f%%  %9.1f%%", name.c_str(), found[0] * scale, found[1] * scale,
                found[2] * scale);
    if (peer) std::printf("   %17.1f%%  %7.1f%%", found[3] * scale, found[4] * scale);
    std::printf("\n");
  };
  Found total{};
  for (const bench::Hunt& hunt : hunts) {
    Found found{};
    for (std::uint64_t seed = 1; seed <= seeds; ++seed)
      std::ranges::transform(found, score(hunt, seed, peer), found.begin(), std::plus{});
    if (rows) print(hunt.name, found, 1);
    std::ranges::transform(total, found, total.begin(), std::plus{});
  }
  print("all " + std::to_string(hunts.size()), total, hunts.size());
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> sections(argv + 1, argv + argc);
  const auto wanted = [&](const char* section) {
    return sections.empty() || std::ranges::count(sections, section) > 0;
  };
  const bool rows = std::ranges::count(sections, "rows") > 0;
  if (wanted("needles")) table("Needles", bench::public_needles(), true, wanted("peer"));
  if (wanted("own")) table("Own needles", bench::own_needles(), true, wanted("peer"));
  if (wanted("trackers"))
    table("Needles from public trackers", bench::tracker_needles(), true, false);
  if (wanted("later")) table("More from public trackers", bench::later_needles(), true, false);
  if (wanted("mutants")) {
    table("Binary search tree mutants", bench::tree_mutants(false), rows, wanted("peer"));
    table("Red-black tree mutants", bench::tree_mutants(true), rows, wanted("peer"));
  }
}
