// Enumeration, and the claim that a run has tried every case.
#include <lawful/machine.h>

#include <set>
#include <thread>
#include <unordered_set>

#include "problems/random_generators.h"
#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;
using lawful::report;
using problems::Ranks;
using testing::ElementsAre;

template <class T>
std::vector<T> values_tried(const Gen<T>& values, const Options& options = {}) {
  std::vector<T> seen;
  const Result result = check(law("all", values, [&](const T& x) { seen.push_back(x); }), options);
  EXPECT_EQ(result.cases, seen.size());
  return seen;
}

template <class T>
void expect_each_once(const Gen<T>& values, std::size_t count) {
  const std::vector<T> seen = values_tried(values);
  EXPECT_EQ(seen.size(), count);
  EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), count);
}

TEST(SmallCases, ComeFirstAndInOrder) {
  EXPECT_THAT(values_tried(gen::any<int>(), {.cases = 4}), ElementsAre(0, 1, -1, 2));
  EXPECT_THAT(values_tried(gen::any<int>().filter([](int x) { return x > 20; }), {.cases = 2}),
              ElementsAre(21, 22));
  const auto is_not_simplest = [](int a, double b, const std::string& text, const List& xs) {
    return a != 0 || b != 0 || !text.empty() || !xs.empty();
  };
  EXPECT_EQ(check(law("simplest", is_not_simplest), {.cases = 1}).status, Status::falsified);
}

TEST(SmallCases, AreEachValueOnceIfTheRunHasRoom) {
  expect_each_once(gen::any<std::uint8_t>(), 256);
  expect_each_once(gen::any<char>(), 256);
  expect_each_once(gen::tuple(digit, digit, digit), 1000);
  expect_each_once(gen::vector(gen::any<bool>(), 0, 8), 511);
  expect_each_once(gen::set_of(gen::integer<int>(-4, 4)), 512);
  expect_each_once(gen::map_of(gen::integer<int>(1, 4), gen::any<bool>(), 1, 9), 80);
  expect_each_once(gen::permutation(List{1, 2, 3, 4, 5, 6}), 720);
  expect_each_once(gen::subsequence(List{1, 2, 3, 4, 5, 6}, 2, 3), 35);
  expect_each_once(gen::sample(List{1, 2, 3, 4}), 65);
  expect_each_once(gen::integer<int>(0, 4999).filter([](int x) { return x % 50 == 7; }), 100);
  const auto sums = [](const Gen<std::string>& sub) {
    return gen::build([](const std::string& a, const std::string& b) { return "(" + a + b + ")"; },
                      sub, sub);
  };
  expect_each_once(gen::recursive(gen::constant("x"), sums, 5), 1 + 1 + 2 + 5 + 14 + 42);
  expect_each_once(gen::recursive(gen::constant("x"), sums, 100, 3), 26);
}

TEST(SmallCases, OfAHashedSetComeInEveryOrder) {
  const auto walk = [](const std::unordered_set<int>& keys) {
    return List(keys.begin(), keys.end());
  };
  expect_each_once(gen::container<std::unordered_set<int>>(gen::integer<int>(0, 2)).map(walk), 16);
}

TEST(SmallCases, AreReportedAsAllOnlyWhenTheyAre) {
  const lawful::Law bytes = law("bytes", [](std::uint8_t) {});
  EXPECT_THAT(report(check(bytes)), HasSubstr("passed all 256 cases"));
  EXPECT_TRUE(check(bytes, {.cases = 256}).exhaustive);
  EXPECT_TRUE(check(bytes, {.isolate = true}).exhaustive);
  EXPECT_EQ(check(bytes, {.threads = 2}).cases, 256U);
  EXPECT_FALSE(check(bytes, {.cases = 255}).exhaustive);
  EXPECT_FALSE(check(bytes, {.first_case = 1}).exhaustive);
  EXPECT_FALSE(check(law("reals", gen::real<double>(0, 1), [](double) {})).exhaustive);
  EXPECT_FALSE(
      check(law("resized", gen::resize(2, gen::vector(digit)), [](const List&) {})).exhaustive);
  const auto on_a_thread = [] { std::jthread([] { lawful::draw("n", digit); }); };
  EXPECT_FALSE(check(law("threads", on_a_thread), {.cases = 20}).exhaustive);
  EXPECT_THAT(report(check(law("nothing", [] {}))), HasSubstr("passed its only case"));
  EXPECT_EQ(check(law("none", digit.filter([](int x) { return x > 9; }), [](int) {})).status,
            Status::exhausted);
}

TEST(SmallCases, AgreeWithBruteForceOverRandomGeneratorsAndDraws) {
  std::uint64_t exhaustive = 0;
  constexpr std::uint64_t trials = 300;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    const problems::Composed argument = problems::compose(seed);
    const problems::Composed drawn = problems::compose(seed + trials);
    // One value of the argument goes on to draw, and another is discarded.
    const Ranks& draws = argument.all[seed % argument.all.size()];
    const Ranks& discarded = argument.all[(seed + 1) % argument.all.size()];
    std::multiset<std::pair<Ranks, Ranks>> wanted;
    for (const Ranks& each : argument.all) {
      if (each != draws && each != discarded) wanted.emplace(each, Ranks{});
    }
    for (const Ranks& each : drawn.all) wanted.emplace(draws, each);

    std::multiset<std::pair<Ranks, Ranks>> seen;
    const auto body = [&](const Ranks& ranks) {
      if (ranks == discarded) return lawful::discard();
      seen.emplace(ranks, ranks == draws ? lawful::draw("more", drawn.gen) : Ranks{});
    };
    const Result result = check(law("composed", argument.gen, body), {.seed = seed});
    exhaustive += result.exhaustive ? 1 : 0;
    EXPECT_TRUE(result.passed());
    EXPECT_TRUE(result.exhaustive ? seen == wanted : wanted.size() > 900) << seed;
  }
  EXPECT_GT(exhaustive, trials / 2);
  EXPECT_LT(exhaustive, trials);
}

TEST(SmallCases, IncludeEveryShortProgram) {
  const auto up = lawful::command("up").run([](int&) {}).update([](int& model) { ++model; });
  const auto down = lawful::command("down")
                        .when([](int model) { return model > 0; })
                        .run([](int&) {})
                        .update([](int& model) { --model; });
  const Result result = check(
      lawful::state_machine("walks", 0, [] { return 0; }, up, down, lawful::program_length(0, 4)));
  EXPECT_TRUE(result.exhaustive);
  EXPECT_EQ(result.cases, 1U + 1 + 2 + 3 + 6);
}

TEST(SmallCases, RunAgainForALawWithRepeats) {
  const Result result = check(law("racy", [](bool) {}), {.cases = 50, .repeats = 2});
  EXPECT_THAT(report(result),
              HasSubstr("passed 50 cases (0 discarded), with every one that there is"));
}

TEST(SmallCases, MeetACoverByTheirOwnShareOrElseByTheWeights) {
  const auto rare = [](const Gen<int>& values, int which) {
    return check(law("rare", values, lawful::cover("rare", 0.2),
                     [=](int x) { lawful::label("rare", x == which); }),
                 {.seed = 1})
        .status;
  };
  EXPECT_EQ(rare(gen::integer<int>(0, 4), 0), Status::passed);
  EXPECT_EQ(rare(gen::choice(gen::constant(-1), digit), -1), Status::passed);
  EXPECT_EQ(rare(gen::element(List{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}), 0),
            Status::insufficient_coverage);
  EXPECT_EQ(rare(digit, 10), Status::insufficient_coverage);
}

TEST(SmallCases, ThatFailAreReachedByTheirNumber) {
  const lawful::Law wrong = law("wrong", digit, digit, [](int a, int b) { return a * b != 21; });
  const Result found = check(wrong, {.shrink_budget = 0});
  const Result again = check(
      wrong, {.cases = 1, .shrink_budget = 0, .first_case = found.rerun.first_case.value_or(0)});
  EXPECT_EQ(again.status, Status::falsified);
  EXPECT_EQ(again.token, found.token);
}

TEST(SmallCases, ThatHadNoTurnAreTriedWhileShrinking) {
  const Gen<std::pair<int, int>> pairs = gen::pair(digit, digit);
  EXPECT_EQ(smallest(pairs, [](auto p) { return p == std::pair(2, 0) || p == std::pair(0, 3); }),
            "{0, 3}");
}

}  // namespace
