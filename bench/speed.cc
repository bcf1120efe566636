// Times Lawful beside RapidCheck. Give the names of sections to run only those.
#include <algorithm>
#include <cstdio>
#include <ctime>

#include "timing.h"

namespace bench {
namespace {

std::string only_row;

struct Timing {
  double nanoseconds = 0;
  double elements = 0;
};

// CPU time for each case: the best of three runs, each long enough to measure.
Timing time(const Runs& runs) {
  if (!runs) return {};
  Timing best{1e18};
  int cases = 10;
  for (int done = 0; done < 3;) {
    seen = {};
    const double start = cpu_seconds();
    runs(cases);
    const double seconds = cpu_seconds() - start;
    if (seconds < 0.05 && done == 0) {
      cases *= 3;
      continue;
    }
    best = {std::min(best.nanoseconds, seconds * 1e9 / cases),
            static_cast<double>(seen.elements) / cases};
    ++done;
  }
  return best;
}

}  // namespace

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Runs in_lawful(const lawful::Law& law) {
  return [law](int cases) {
    const lawful::Result result =
        lawful::check(law, {.cases = static_cast<std::uint64_t>(cases), .seed = 1});
    if (!result.passed()) throw std::logic_error(lawful::report(result));
  };
}

void print_table(const char* title, const std::vector<Workload>& workloads) {
  std::printf("\n%-34s %17s %19s %17s %9s %7s\n", title, "Lawful ns (size)", "RapidCheck ns (size)",
              "bare ns (size)", "speed-up", "target");
  for (const Workload& workload : workloads) {
    if (workload.name.find(only_row) == std::string::npos) continue;
    const Timing ours = time(workload.lawful);
    const Timing theirs = time(workload.rapidcheck);
    const Timing bare = time(workload.bare);
    std::printf("%-34s", workload.name.c_str());
    for (const Timing& timing : {ours, theirs, bare}) {
      timing.nanoseconds > 0 ? std::printf(" %10.0f (%5.1f)", timing.nanoseconds, timing.elements)
                             : std::printf(" %18s", "-");
    }
    const double speed_up =
        theirs.nanoseconds / theirs.elements / (ours.nanoseconds / ours.elements);
    if (workload.rapidcheck)
      std::printf(" %8.1fx %6.0fx%s", speed_up, workload.target,
                  speed_up < workload.target ? "  MISSED" : "");
    std::printf("\n");
  }
}

}  // namespace bench

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::vector<std::string> sections(argv + 1, argv + argc);
  if (!sections.empty() && sections.back().starts_with("--row=")) {
    bench::only_row = sections.back().substr(sections.back().find('=') + 1);
    sections.pop_back();
  }
  const auto wanted = [&](const char* section) {
    return sections.empty() || std::ranges::count(sections, section) > 0;
  };
  if (wanted("memory")) bench::print_memory();
  if (wanted("large")) bench::print_large_cases();
  if (wanted("generation")) bench::print_table("Generation", bench::generation_workloads());
  if (wanted("wide")) bench::print_table("Other shapes", bench::wide_workloads());
  if (wanted("laws")) bench::print_table("Machines, contracts and suites", bench::law_workloads());
  if (wanted("contracts")) bench::print_contract_costs();
  if (wanted("adapters")) bench::print_adapter_costs();
}
