// The default time, and what a pass says of its own weakness.
#include <lawful/machine.h>

#include <thread>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;
using lawful::report;
using namespace std::chrono_literals;

const lawful::Law cheap = law("cheap", [](int) {});

TEST(DefaultTime, IsUsedOnlyIfNoCountOrSeedIsGiven) {
  const auto start = std::chrono::steady_clock::now();
  EXPECT_GE(check(cheap).cases, 1000U);
  EXPECT_GE(std::chrono::steady_clock::now() - start, 10ms);
  EXPECT_EQ(check(cheap, {.cases = 1000}).cases, 1000U);
  EXPECT_EQ(check(cheap, {.seed = 1}).cases, 1000U);
  EXPECT_EQ(check(cheap, {.min_time = 0ms}).cases, 1000U);
  EXPECT_EQ(check(cheap.with({.cases = 7})).cases, 7U);
}

TEST(DefaultTime, NeverCutsTheCountShort) {
  const lawful::Law slow = law("slow", [](int) {
    for (const auto end = std::chrono::steady_clock::now() + 20us;
         std::chrono::steady_clock::now() < end;) {
    }
  });
  EXPECT_EQ(check(slow).cases, 1000U);
}

TEST(DefaultTime, EndsWhenTheDomainIsSpent) {
  const Result result = check(law("shorts", [](short) {}), {.min_time = 1h});
  EXPECT_TRUE(result.passed() && result.exhaustive);
  EXPECT_EQ(check(law("bools", [](bool) {}), {.duration = 1h}).cases, 2U);
}

TEST(DefaultTime, FindsAFailureThatItsNumberOrACountReachesAgain) {
  const lawful::Law rare = law("rare", [](unsigned x) { return x % 30011 != 12345; });
  const Result found = check(rare, {.seed = 1, .min_time = 1h});
  ASSERT_GT(found.cases, 1000U);
  EXPECT_EQ(check(rare, {.cases = found.cases, .seed = 1}).first_token, found.first_token);
  EXPECT_THAT(
      report(found),
      HasSubstr("{.cases = 1, .seed = 1, .first_case = " + std::to_string(found.cases - 1) + "u}"));
  EXPECT_EQ(check(rare, {.cases = 1, .seed = 1, .first_case = found.cases - 1}).first_token,
            found.first_token);
}

TEST(WeakPass, NamesALabelThatNeverHeld) {
  const lawful::Law labelled = law("labels", [](int x) {
    lawful::label("positive", x > 0);
    lawful::label("impossible", false);
  });
  for (const bool isolate : {false, true}) {
    const std::string text = report(check(labelled, {.cases = 20, .isolate = isolate}));
    EXPECT_THAT(text,
                testing::AllOf(HasSubstr("impossible (NEVER HELD)"), HasSubstr("positive\n")));
  }
}

TEST(WeakPass, NamesALengthThatWasNeverApproached) {
  const lawful::Law wide = law("wide", gen::bytes(0, 100000), [](const std::string&) {});
  EXPECT_THAT(report(check(wide, {.cases = 20, .seed = 1})),
              HasSubstr("A length of up to 100000 is allowed, but the longest was "));
  EXPECT_THAT(check(wide, {.seed = 1}).shortfalls, testing::IsEmpty());
}

TEST(WeakPass, CountsNoLengthThatWasRefusedOrOnlyPlanned) {
  const Gen<List> lists = gen::vector(gen::any<int>(), 0, 5000);
  const auto is_short = [](const List& xs) { return xs.size() < 100; };
  const auto step = lawful::command("step")
                        .given(gen::any<int>())
                        .when([](int n, int) { return n < 20; })
                        .run([](int&, int) {})
                        .update([](int& n, int) { ++n; });
  for (const lawful::Law& cut :
       {law("filter", lists.filter(is_short), [](const List&) {}),
        law("assume", lists, [&](const List& xs) { lawful::assume(is_short(xs)); }),
        lawful::state_machine(
            "when", 0, [] { return 0; }, step, lawful::program_length(0, 5000))}) {
    const Result result = check(cut, {.seed = 1});
    ASSERT_EQ(result.shortfalls.size(), 1U) << cut.name();
    EXPECT_LT(result.shortfalls[0].longest, 100U);
  }
}

TEST(WeakPass, CountsDistinctDrawsByValue) {
  const auto constant = gen::any<int>().map([](int) { return 0; });
  const auto draws = [](int) { std::jthread([] { lawful::draw("b", gen::any<bool>()); }); };
  EXPECT_EQ(check(law("draws", [&] { lawful::draw("x", constant); }), {.seed = 1}).distinct, 1U);
  EXPECT_EQ(check(law("both", constant, draws), {.cases = 100, .seed = 1}).distinct, 2U);
}

struct Loud {
  int value;
  friend void PrintTo(const Loud& /*loud*/, std::ostream* /*out*/) { std::abort(); }
};
struct Ring {
  std::shared_ptr<Ring> next;
};

TEST(WeakPass, IsLookedForWithNoPrinterOfTheUsersAndNoEndlessWalk) {
  EXPECT_TRUE(check(law("loud", [](const std::vector<Loud>&) {})).passed());
  const auto ring = std::make_shared<Ring>();
  ring->next = ring;
  EXPECT_TRUE(check(law("ring", gen::constant(*ring), [](const Ring&) {})).passed());
  ring->next.reset();
}

}  // namespace
