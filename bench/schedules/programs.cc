// Runs each small concurrent program under Lawful's schedules, beside the system's own scheduler.
#include <lawful/lawful.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <string>
#include <thread>

#include "schedules/program.h"

namespace {

constexpr int seeds = 20;

struct Row {
  double by_100 = 0;
  double by_1000 = 0;
  double replayed = 0;
  double least = 0;
  double preemptions = 0;
  double evaluations = 0;
  double false_alarms = 0;
  double by_system = 0;
};

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// The build of the programs that is not instrumented says whether one fails within that time.
bool fails_by_itself(const std::string& name, double seconds) {
  const std::string command = "'" PLAIN_PROGRAMS "' " + name + " " + std::to_string(seconds);
  return std::system(command.c_str()) != 0;  // NOLINT(cert-env33-c)
}

// Its first run must fail. One that tries other schedules does not count.
bool replays(const programs::Program& program, const std::string& token) {
  int runs = 0;
  const lawful::Law law = lawful::law(program.name, [&] { return ++runs, program.holds(false); });
  return !lawful::replay(law, token).passed() && runs == 1;
}

Row measure(const programs::Program& program) {
  const lawful::Law buggy = lawful::law(program.name, [&] { return program.holds(false); });
  const lawful::Law sound = lawful::law(program.name, [&] { return program.holds(true); });
  Row row;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const double start = processor_seconds();
    const lawful::Result of_sound = lawful::check(sound, {.cases = 1000, .seed = seed});
    row.by_system += fails_by_itself(program.name, processor_seconds() - start) ? 1 : 0;
    if (!of_sound.passed()) ++row.false_alarms, std::puts(lawful::report(of_sound).c_str());
    const lawful::Result result = lawful::check(buggy, {.cases = 1000, .seed = seed});
    if (result.passed()) continue;
    const std::uint64_t preemptions = result.final_case.threads.preemptions;
    row.by_100 += result.cases <= 100 ? 1 : 0;
    ++row.by_1000;
    row.replayed += replays(program, result.token) ? 1 : 0;
    row.least += preemptions <= static_cast<std::uint64_t>(program.least_preemptions) ? 1 : 0;
    row.preemptions += static_cast<double>(preemptions);
    row.evaluations += static_cast<double>(result.shrink.evaluations);
  }
  return row;
}

void print(const std::string& name, const Row& row, double runs, double least) {
  const double found = std::max(row.by_1000, 1.0);
  std::printf("%-30s %6.1f%% %7.1f%% %7.1f%% %6.1f%% %7.2f %5.2f %11.0f %6.0f %6.1f%%\n",
              name.c_str(), 100 * row.by_100 / runs, 100 * row.by_1000 / runs,
              100 * row.replayed / found, 100 * row.least / found, row.preemptions / found, least,
              row.evaluations / found, row.false_alarms, 100 * row.by_system / runs);
  std::fflush(stdout);
}

void time_a_case() {
  constexpr std::uint64_t cases = 20000;
  const programs::Program program = programs::all()[0];
  const auto start = std::chrono::steady_clock::now();
  const lawful::Result result = lawful::check(
      lawful::law("sound", [&] { return program.holds(true); }), {.cases = cases, .seed = 1});
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  const auto bare_start = std::chrono::steady_clock::now();
  for (std::uint64_t run = 0; run < cases; ++run) programs::run_threads([] {}, [] {});
  const std::chrono::duration<double, std::micro> bare =
      std::chrono::steady_clock::now() - bare_start;
  std::printf(
      "\nBy the clock, a case of %s takes %.1f us.\nTo start and join two idle threads, outside "
      "any law, takes %.1f us.\n",
      program.name.c_str(), time.count() / static_cast<double>(result.cases), bare.count() / cases);
}

}  // namespace

int main(int count, char** arguments) {
  std::printf("%-30s %7s %8s %8s %7s %7s %5s %11s %6s %7s\n", "", "By 100", "By 1,000", "Replays",
              "Least", "Left", "Known", "Evaluations", "Alarms", "System");
  Row total;
  double programs = 0;
  double least = 0;
  for (const programs::Program& program : programs::all()) {
    if (count > 1 && program.name.find(arguments[1]) == std::string::npos) continue;
    const Row row = measure(program);
    print(program.name, row, seeds, program.least_preemptions);
    for (const auto member :
         {&Row::by_100, &Row::by_1000, &Row::replayed, &Row::least, &Row::preemptions,
          &Row::evaluations, &Row::false_alarms, &Row::by_system})
      total.*member += row.*member;
    ++programs;
    least += program.least_preemptions;
  }
  if (programs > 0) print("All", total, seeds * programs, least / programs);
  time_a_case();
}
