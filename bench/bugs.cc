// Scores the default generators. Give the names of sections to run only those.
#include "bugs.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace {

void table(const char* title, const std::vector<bench::Hunt>& hunts, bool rows, bool peer) {
  constexpr std::uint64_t seeds = 30;
  std::printf("\n%-32s by 100  by 1,000%s\n", title, peer ? "   RapidCheck: by 100  by 1,000" : "");
  const auto print = [&](const std::string& name, const std::array<double, 4>& found,
                         std::size_t count) {
    const double scale = 100.0 / static_cast<double>(seeds * count);
    std::printf("%-32s %5.1f%%  %7.1f%%", name.c_str(), found[0] * scale, found[1] * scale);
    if (peer) std::printf("   %17.1f%%  %7.1f%%", found[2] * scale, found[3] * scale);
    std::printf("\n");
  };
  std::array<double, 4> total{};
  for (const bench::Hunt& hunt : hunts) {
    std::array<double, 4> found{};
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      for (std::size_t column = 0;
           const int at : {hunt.lawful(seed), peer ? hunt.rapidcheck(seed) : 0}) {
        found[column++] += at > 0 && at <= 100 ? 1 : 0;
        found[column++] += at > 0 ? 1 : 0;
      }
    }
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
  if (wanted("mutants")) {
    table("Binary search tree mutants", bench::tree_mutants(false), rows, wanted("peer"));
    table("Red-black tree mutants", bench::tree_mutants(true), rows, wanted("peer"));
  }
}
