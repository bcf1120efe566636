#include <lawful/detail/token.h>
#include <lawful/shrink/order.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <thread>
#include <variant>

#include "problems/problem.h"
#include "problems/random_generators.h"
#include "support/support.h"

namespace {

using problems::Ranks;

std::string evaluations_of(const std::vector<problems::Problem>& all) {
  std::string counts;
  for (const problems::Problem& problem : all) {
    counts += problem.name + ":";
    for (const std::uint64_t seed : {0U, 1U, 2U}) {
      const problems::Attempt attempt = problem.attempt(seed);
      EXPECT_TRUE(attempt.smallest) << lawful::report(attempt.result);
      // One more call than evaluations: the run that confirms the first failure.
      EXPECT_EQ(attempt.evaluations, attempt.result.shrink.evaluations + 1);
      counts += " " + std::to_string(attempt.evaluations);
    }
    counts += "\n";
  }
  return counts;
}

TEST(Shrinking, ThePublicChallengesEndAtTheirMinimaInKnownCounts) {
  EXPECT_EQ(evaluations_of(problems::public_challenges()), R"(bound5: 85 63 64
large_union: 45 42 40
reverse: 12 9 9
calculator: 26 25 29
length_list: 27 27 27
diff_zero: 26 27 26
diff_small: 39 39 39
diff_one: 29 33 33
binheap: 37 47 38
coupling: 12 12 12
deletion: 6 6 6
distinct: 16 23 16
nested_lists: 13 13 12
)");
}

TEST(Shrinking, OurOwnProblemsEndAtTheirMinima) {
  for (const auto& all :
       {problems::basic_problems(), problems::assorted_problems(), problems::problems_by_kind()}) {
    for (const problems::Problem& problem : all) {
      const problems::Attempt attempt = problem.attempt(1);
      EXPECT_TRUE(attempt.smallest) << lawful::report(attempt.result);
    }
  }
}

// A search over a randomly composed generator, with every value that the law was given.
struct Search {
  explicit Search(std::uint64_t seed)
      : composed(problems::compose(seed)),
        fails(problems::failing_set(composed, seed, seed % 2 == 0)),
        law(lawful::law("composed", composed.gen,
                        [this](const Ranks& ranks) {
                          seen.push_back(ranks);
                          return !fails(ranks);
                        })),
        result(lawful::check(law, {.seed = seed})) {
    lawful::assume(result.status == Status::falsified);
  }

  Ranks after(std::size_t steps) {
    EXPECT_EQ(lawful::replay(law, lawful::token_at(result, steps)).status, Status::falsified);
    return seen.back();
  }

  problems::Composed composed;
  std::function<bool(const Ranks&)> fails;
  std::vector<Ranks> seen;
  lawful::Law law;
  Result result;
};

const Gen<std::uint64_t> seeds = gen::integer<std::uint64_t>(0, ~0ULL).no_shrink();
const Options quick{.cases = 150, .seed = 1};

LAW_WITH(Search, GivesTheLawOnlyValuesThatTheGeneratorCanProduce, (seeds, quick),
         std::uint64_t seed) {
  const Search search(seed);
  for (const Ranks& ranks : search.seen) {
    ASSERT_TRUE(std::ranges::binary_search(search.composed.all, ranks, problems::simpler))
        << lawful::show(ranks);
  }
}

LAW_WITH(Search, TakesStepsThatAreSimplerAndCanBeReplayed, (seeds, quick), std::uint64_t seed) {
  Search search(seed);
  EXPECT_EQ(search.result.shrink.reason, ShrinkReason::complete);
  EXPECT_EQ(lawful::token_at(search.result, search.result.shrink.path.size()), search.result.token);
  for (std::size_t step = 0; step < search.result.shrink.path.size(); ++step) {
    const Ranks after = search.after(step + 1);
    ASSERT_TRUE(problems::simpler(after, search.after(step)));
    EXPECT_EQ(search.result.shrink.path[step].text, "arg1 = " + lawful::show(after));
  }
}

LAW_WITH(Search, FailsLastOnTheFinalCase, (seeds, quick), std::uint64_t seed) {
  Search search(seed);
  const Ranks last = *std::find_if(search.seen.rbegin(), search.seen.rend(), search.fails);
  EXPECT_EQ(last, search.after(search.result.shrink.path.size()));
}

LAW_WITH(Search, RunsNoCandidateTwiceButTheFinalCase, (seeds, quick), std::uint64_t seed) {
  const Search search(seed);
  auto tried = std::span(search.seen).last(search.result.shrink.evaluations);
  if (!tried.empty() && "arg1 = " + lawful::show(tried.back()) == search.result.final_case.text())
    tried = tried.first(tried.size() - 1);
  EXPECT_EQ(std::set(tried.begin(), tried.end()).size(), tried.size());
}

LAW_WITH(Search, TakesTheSamePathFromTheSameSeed, (seeds, quick), std::uint64_t seed) {
  EXPECT_EQ(lawful::report(Search(seed).result), lawful::report(Search(seed).result));
}

LAW_WITH(Search, LeavesNoChildOfTheFinalCaseThatFails, (seeds, quick), std::uint64_t seed) {
  Search search(seed);
  const Ranks last = search.after(search.result.shrink.path.size());
  const lawful::Tree<Ranks> tree(
      search.composed.gen,
      lawful::detail::record_in(lawful::detail::packed_in(search.result.token)));
  ASSERT_EQ(tree.value(), last);
  for (const lawful::Tree<Ranks>& child : tree.children())
    EXPECT_FALSE(search.fails(child.value())) << lawful::show(child.value());
}

LAW_WITH(Search, StaysWithTheFirstOfTwoBugs, (seeds, quick), std::uint64_t seed) {
  const problems::Composed composed = problems::compose(seed);
  const auto first = problems::failing_set(composed, seed, false);
  const auto second = problems::failing_set(composed, seed + 1, true);
  const lawful::Law law = lawful::law("two bugs", composed.gen, [&](const Ranks& ranks) {
    if (first(ranks)) throw std::range_error("first");
    LAWFUL_ASSERT(!second(ranks));
  });
  const Result result = lawful::check(law, {.seed = seed});
  lawful::assume(!result.passed());
  EXPECT_EQ(result.fault.label, lawful::replay(law, result.first_token).fault.label);
}

// A law that fails at random accepts steps that no pass would expect, in every kind of record.
LAW_WITH(Search, SurvivesAnyAnswers, (seeds, Options{.cases = 40, .seed = 1}), std::uint64_t seed) {
  using Mixed = std::tuple<std::vector<std::variant<std::int8_t, double, std::string>>,
                           std::map<unsigned, float>, std::vector<List>>;
  const Gen<int> few = gen::integer<int>(0, 5);
  const auto grid = [=](int rows, int columns) {
    return gen::vector(gen::vector(gen::optional(few), columns + rows, columns + rows), 3 * rows,
                       3 * rows);
  };
  const Gen<int> sums = gen::recursive(gen::element({1, 5, 9}), [](const Gen<int>& sub) {
    return gen::build(std::plus(), sub, sub);
  });
  const auto body = [=](const auto&... arguments) {
    std::string text = (lawful::show(arguments) + ...);
    for (int left = seed % 2 == 0 ? lawful::draw("count", few) : 0; left > 0; --left)
      text += lawful::draw("text", gen::ascii(0, 3));
    const std::uint64_t hash = std::hash<std::string>()(text + std::to_string(seed));
    lawful::assume(hash % 11 != 0);
    return text.size() < seed % 200 || hash % (2 + seed % 7) != 0;
  };
  const lawful::Law law =
      lawful::law("any", gen::resize(6, gen::any<Mixed>()), gen::bind(grid, few, few), sums, body);
  const Result result =
      lawful::check(law, {.seed = seed, .shrink_budget = 400, .first_case = 100, .explain = true});
  ASSERT_EQ(result.status, Status::falsified);
  EXPECT_NE(result.shrink.reason, ShrinkReason::error);
  EXPECT_EQ(lawful::replay(law, result.token).final_case.text(), result.final_case.text());
}

TEST(Draws, ThatALowerNumberLeavesOutAreNoLoop) {
  const auto body = [](int width) {
    const int count = lawful::draw("count", gen::integer<int>(1, 9));
    const List row = lawful::draw("row", gen::vector(gen::any<int>(), count, count));
    return width < 5 || lawful::draw("more", gen::any<bool>());
  };
  const Result result = lawful::check(lawful::law("draws", body), {.seed = 1, .first_case = 50});
  EXPECT_EQ(result.final_case.text(), "arg1 = 5, count = 1, row = {0}, more = false");
}

class Budget : public testing::Test {
 protected:
  Result check(std::uint64_t budget) {
    calls = 0;
    return lawful::check(law, {.seed = 3, .shrink_budget = budget});
  }

  std::uint64_t calls = 0;
  lawful::Law law =
      lawful::law("sum", gen::vector(gen::integer<int>(0, 1000), 5, 50), [this](const List& xs) {
        ++calls;
        lawful::assume(xs.size() != 6);
        return std::accumulate(xs.begin(), xs.end(), 0) < 2500;
      });
};

TEST_F(Budget, CountsEveryCallAndIsNeverExceeded) {
  const std::uint64_t needed = check(10000).shrink.evaluations;
  for (std::uint64_t budget = 0; budget < needed; ++budget) {
    const Result result = check(budget);
    ASSERT_EQ(result.shrink.evaluations, budget);
    ASSERT_EQ(result.shrink.reason, ShrinkReason::budget);
    ASSERT_EQ(calls, result.cases + result.discards + 1 + budget);
  }
}

TEST_F(Budget, KeepsAStepThatWasAcceptedOnTheLastEvaluation) {
  const Result result = lawful::check(
      lawful::law("never", gen::integer<int>(5, 1000000), [](int x) { return x == 6; }),
      {.seed = 2, .shrink_budget = 1, .first_case = 99});
  EXPECT_EQ(result.shrink.path.size(), 1U);
  EXPECT_EQ(result.final_case.text(), "arg1 = 5");
}

TEST_F(Budget, ThatRanOutCanBeResumed) {
  const Result stopped = check(3);
  EXPECT_THAT(lawful::report(stopped), HasSubstr("lawful::resume(law, \"" + stopped.token));
  const Result resumed = lawful::resume(law, stopped.token);
  EXPECT_EQ(resumed.shrink.reason, ShrinkReason::complete);
  EXPECT_EQ(resumed.final_case.text(), "arg1 = {0, 0, 500, 1000, 1000}");
}

TEST_F(Budget, BoundsCandidatesThatNeverReachTheLaw) {
  bool refuses = false;
  int built = 0;
  const auto values = gen::vector(gen::any<int>(), 3000, 3000).filter([&](const List&) {
    return !refuses || ++built < 0;
  });
  const Result result = lawful::check(
      lawful::law("refused", values,
                  [&, calls = 0](const List&) mutable { return (refuses = ++calls > 1), false; }),
      {.seed = 1, .shrink_budget = 2, .first_case = 50});
  EXPECT_NE(result.shrink.reason, ShrinkReason::complete);
  EXPECT_LT(built, 2000);
}

TEST(TimeLimit, EndsTheSearch) {
  const lawful::Law slow = lawful::law("slow", [](const List& xs) {
    if (xs.size() > 9) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return xs.size() <= 9;
  });
  EXPECT_EQ(
      lawful::check(slow, {.seed = 1, .time_limit = std::chrono::milliseconds(1)}).shrink.reason,
      ShrinkReason::time_limit);
}

TEST(LargeCases, TakeFewEvaluationsAndKeepLittle) {
  const auto values = gen::vector(gen::integer<int>(0, 1000), 100000, 100000);
  const Result result = lawful::check(
      lawful::law("large", values, [](const List& xs) { return std::ranges::max(xs) < 900; }),
      {.seed = 1});
  EXPECT_LE(result.shrink.evaluations, 200U);
  EXPECT_THAT(result.final_case.text(), testing::EndsWith("0, 0, 900}"));
  EXPECT_EQ(result.final_case.values[0].text.size(), 3 * 100000 + 2);
  std::size_t kept = 0;
  for (const lawful::Step& step : result.shrink.path) kept += step.edit.size() + step.text.size();
  EXPECT_LT(kept, 2 * result.first_token.size());
}

TEST(LargeCases, DoNotSpendTheBudgetWithNoStep) {
  const auto has_many = [](const List& xs) { return std::set(xs.begin(), xs.end()).size() < 600; };
  const Result result = lawful::check(
      lawful::law("distinct", gen::vector(gen::any<int>(), 0, 2000), has_many), {.seed = 1});
  EXPECT_EQ(result.shrink.reason, ShrinkReason::stalled);
  EXPECT_LT(result.shrink.evaluations, 2000U);
  EXPECT_THAT(result.final_case.text(), testing::StartsWith("arg1 = {0, 1, -1, 2, -2, 3"));
  EXPECT_THAT(lawful::report(result), HasSubstr("Shrink further:"));
}

TEST(LargeCases, InWhichEveryElementMattersDoNotCrawl) {
  const auto steps_for = [](const auto& values, auto fails) {
    const Result result = lawful::check(lawful::law("crawl", values, std::not_fn(fails)),
                                        {.cases = 20000, .seed = 1});
    EXPECT_EQ(result.status, Status::falsified);
    return result.shrink.path.size();
  };
  EXPECT_LT(steps_for(gen::map_of(gen::any<std::string>(), gen::any<int>(), 0, 1000),
                      [](const auto& map) { return map.size() >= 500; }),
            500U);
  EXPECT_LT(steps_for(gen::vector(gen::any<int>(), 0, 2000),
                      [](const List& xs) {
                        int rises = 0;
                        for (std::size_t i = 1; i < xs.size(); ++i) rises += xs[i] > xs[i - 1];
                        return rises >= 300;
                      }),
            500U);
}

TEST(LargeCases, ThatFollowNoPatternStallAfterAThousandSmallSteps) {
  const auto is_too_low = [](const List& xs) {
    for (std::size_t i = 0; i < xs.size(); ++i) {
      if (static_cast<std::size_t>(xs[i]) < i * i % 997) return true;
    }
    return false;
  };
  const Gen<List> lists = gen::vector(gen::integer<int>(0, 100000), 600, 600);
  const Result result = lawful::check(
      lawful::law("floors", lists, lawful::example(List(600, 5000)), is_too_low), {.seed = 1});
  EXPECT_EQ(result.shrink.reason, ShrinkReason::stalled);
  EXPECT_EQ(result.shrink.path.size(), 1000U);
}

TEST(LargeCases, NestedAThousandDeepShrink) {
  const Gen<int> depths = gen::recursive(
      gen::constant(0),
      [](const Gen<int>& sub) { return sub.map([](int depth) { return depth + 1; }); }, 2000);
  EXPECT_EQ(smallest(depths, [](int depth) { return depth >= 1000; }), "1000");
}

TEST(Order, PutsFewerChoicesFirstAndThenThoseNearerTheOrigin) {
  using lawful::shrink::Kind, lawful::shrink::Record;
  const auto of = [](const List& values) {
    Record record;
    for (const int value : values)
      record.push_back({static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(-9), 9, 0, 1,
                        Kind::integer});
    return record;
  };
  const std::vector<List> ascending{{0}, {1}, {-1}, {2}, {-9}, {0, 0}, {0, 9}, {1, 0}};
  for (std::size_t i = 0; i < ascending.size(); ++i) {
    for (std::size_t j = 0; j < ascending.size(); ++j)
      EXPECT_TRUE(lawful::shrink::compare(of(ascending[i]), of(ascending[j])) == (i <=> j));
  }
}

}  // namespace
