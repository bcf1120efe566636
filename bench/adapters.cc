// What each way of running a law costs, and what a second core gains.
#include <fcntl.h>
#include <lawful/gtest.h>
#include <lawful/runner.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "timing.h"

namespace bench {
namespace {

constexpr std::uint64_t many_cases = 5'000'000;
constexpr int many_laws = 1000;

lawful::Law one_int(std::uint64_t cases, const std::string& name = "one int") {
  return lawful::law(name, lawful::Options{.cases = cases}, [](int x) { return see(1, x); });
}

lawful::Suite small_laws() {
  lawful::Suite suite("small");
  for (int i = 0; i < many_laws; ++i) suite.add(one_int(1, std::to_string(i)));
  return suite;
}

lawful::Law busy(const char* name) {
  return lawful::law(name, [](std::uint64_t seed) {
    lawful::detail::Random random(seed);
    for (int i = 0; i < 50000; ++i) random = lawful::detail::Random(random.next());
    return random.next() != seed;
  });
}

LAW_WITH(Cases, OneInt, (lawful::Options{.cases = many_cases}), int x) { EXPECT_TRUE(see(1, x)); }
LAW_SUITE(Small, small_laws());

// Wall time, the best of three, with standard output dropped.
double seconds(const std::function<bool()>& run) {
  std::fflush(stdout);
  const int output = ::dup(STDOUT_FILENO);
  const int nowhere = ::open("/dev/null", O_WRONLY);
  ::dup2(nowhere, STDOUT_FILENO);
  std::chrono::duration<double> best{1e9};
  for (int i = 0; i < 3; ++i) {
    const auto start = std::chrono::steady_clock::now();
    if (!run()) std::abort();
    best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
  }
  std::fflush(stdout);
  ::dup2(output, STDOUT_FILENO);
  ::close(output);
  ::close(nowhere);
  return best.count();
}

double in_check(const lawful::Suite& suite) {
  return seconds(
      [&] { return std::ranges::all_of(lawful::check(suite), &lawful::Result::passed); });
}

double in_runner(const lawful::Suite& suite, const char* flag = "--jobs=1") {
  const std::array arguments{"bench", flag};
  return seconds([&] { return lawful::run(2, arguments.data(), {suite}) == 0; });
}

double in_gtest(const char* filter) {
  GTEST_FLAG_SET(filter, filter);
  return seconds([] { return RUN_ALL_TESTS() == 0; });
}

long peak_kilobytes_after(std::uint64_t cases) {
  if (!lawful::check(lawful::law("lists", [](const std::vector<int>&) {}), {.cases = cases})
           .passed())
    std::abort();
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

void print_adapter_costs() {
  testing::InitGoogleTest();
  const double per_case = 1e9 / many_cases;
  const double per_law = 1e6 / many_laws;
  std::printf("\n%-34s %8s %8s %8s\n", "Through", "check", "runner", "LAW");
  std::printf("%-34s %8.1f %8.1f %8.1f\n", "ns for a case of one int",
              in_check(one_int(many_cases)) * per_case, in_runner(one_int(many_cases)) * per_case,
              in_gtest("Cases.*") * per_case);
  std::printf("%-34s %8.1f %8.1f %8.1f\n", "us for each of 1,000 laws",
              in_check(small_laws()) * per_law, in_runner(small_laws()) * per_law,
              in_gtest("Small.*") * per_law);
  const lawful::Suite two("busy", {busy("a"), busy("b")});
  const double serial = in_runner(two);
  std::printf("\nOn two cores: --threads=2 is %.2fx as fast, and --jobs=2 %.2fx\n",
              serial / in_runner(two, "--threads=2"), serial / in_runner(two, "--jobs=2"));
}

void print_memory() {
  const long before = peak_kilobytes_after(100'000);
  std::printf("Peak memory after 100,000 cases is %ld kB, and after 10,000,000 more %ld kB\n",
              before, peak_kilobytes_after(10'000'000));
}

}  // namespace bench
