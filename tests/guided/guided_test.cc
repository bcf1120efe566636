#include <cmath>
#include <ranges>

#include "guide/mutator.h"
#include "guided/climbs.h"
#include "guided/puzzle.h"
#include "support/process.h"
#include "support/support.h"

namespace {

using lawful::Result;
using lawful::Status;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

void expect_solved(void (*add)(puzzles::Set&), const std::set<std::string>& left_out) {
  puzzles::Set set;
  add(set);
  for (const lawful::Law& law : set) {
    if (left_out.contains(law.name())) continue;
    const Result result = check(law, {.seed = 1, .shrink_budget = 20, .guided_cases = 300000});
    EXPECT_EQ(result.status, Status::falsified) << law.name();
    EXPECT_EQ(replay(law, result.token).status, Status::falsified) << law.name();
  }
}

// These are for the benchmark, as not every seed solves them. Clang cannot see a real compared.
TEST(Guidance, SolvesTheClassicPuzzles) {
#ifdef __clang__
  expect_solved(puzzles::add_classics, {"six factors", "double"});
#else
  expect_solved(puzzles::add_classics, {"six factors"});
#endif
}

TEST(Guidance, SolvesValuesThatAreDecodedScaledOrSummed) {
#ifdef __clang__
  expect_solved(puzzles::add_parsers, {"settings", "base64", "mixed"});
#else
  expect_solved(puzzles::add_parsers, {"settings", "base64"});
#endif
}

// No one marker that is closed takes a new edge, so this takes a walk. Not every seed has one.
TEST(Guidance, ClosesADeepNesting) {
  puzzles::Set set;
  puzzles::add_protocols(set);
  const lawful::Law law = *std::ranges::find(set, "balanced markers", &lawful::Law::name);
  const auto is_solved = [&](std::uint64_t seed) {
    return !check(law, {.seed = seed, .shrink_budget = 0, .guided_cases = 300000}).passed();
  };
  EXPECT_TRUE(std::ranges::any_of(std::views::iota(1U, 30U), is_solved));
}

TEST(Guidance, ComesAfterTheRandomCasesAndCanBeTurnedOff) {
  puzzles::Set set;
  puzzles::add_classics(set);
  const Result guided = check(set[0], {.seed = 1});
  EXPECT_EQ(guided.origin, Result::Origin::guided);
  EXPECT_EQ(guided.cases, 1000U);
  EXPECT_EQ(report(check(set[0], {.seed = 1, .guided_cases = guided.rerun.guided_cases})),
            report(guided));
  EXPECT_TRUE(check(set[0], {.seed = 1, .guided_cases = guided.rerun.guided_cases - 1}).passed());
  EXPECT_EQ(check(set[0], {.seed = 1, .guided_cases = 0}).guidance.cases, 0U);
}

TEST(Guidance, IsLeftOutOfASmallDomainAndOfAnInnerCheck) {
  EXPECT_EQ(check(lawful::law("small", [](bool) {})).guidance.cases, 0U);
  const auto outer = [](bool) {
    return check(lawful::law("inner", [](int) {}), {.cases = 5}).guidance.cases == 0;
  };
  EXPECT_TRUE(check(lawful::law("outer", outer)).passed());
}

TEST(Guidance, MakesOnlyCasesThatTheGeneratorsCan) {
  using Entry = std::tuple<int, std::string, std::set<int>, std::optional<double>>;
  const auto odd = gen::integer<int>(-9, 99).filter([](int x) { return x % 2 != 0; });
  const auto entries =
      gen::vector(gen::tuple(odd, gen::string_of("xyz", 1, 4), gen::set_of(odd, 2, 3),
                             gen::optional(gen::real(1, 2))),
                  1, 6);
  const auto is_valid = [](const std::vector<Entry>& all, const std::string& text) {
    double total = 0;
    for (const auto& [x, letters, keys, real] : all) {
      LAWFUL_ASSERT(x % 2 != 0 && x >= -9 && x <= 99 && keys.size() >= 2 && keys.size() <= 3);
      LAWFUL_ASSERT(!letters.empty() && letters.size() <= 4 &&
                    letters.find_first_not_of("xyz") == letters.npos);
      LAWFUL_ASSERT(real.value_or(1) >= 1 && real.value_or(1) <= 2);
      total += x + real.value_or(0);
    }
    lawful::target(total);
    return !all.empty() && all.size() <= 6 && text.size() == 3 && text[1] == '-';
  };
  const Result result = check(lawful::law("valid", entries, gen::regex("[a-c]-[0-9]"), is_valid),
                              {.seed = 1, .guided_cases = 20000});
  EXPECT_TRUE(result.passed()) << report(result);
  EXPECT_GT(result.guidance.best_scores.at(0).value, 590);
}

TEST(Mutator, KeepsARecordWellFormed) {
  using namespace lawful::detail;
  const auto values =
      gen::any<std::pair<std::vector<std::string>, std::vector<std::optional<double>>>>();
  Random random(1);
  Mutator mutator(random, {.texts = {"word"}});
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Record record;
    sample(seed, &record, [&](lawful::Source& source) { gen::resize(2, values).generate(source); });
    const Record donor = record;
    for (int change = 0; change < 20 && record.size() < 60; ++change) {
      change % 10 == 9 ? mutator.pad(record) : mutator.mutate(record, donor);
      ASSERT_EQ(record[0].size, record.size());
      for (std::size_t at = 0; at < record.size(); ++at) {
        const lawful::shrink::Positions children = children_of(record, at);
        ASSERT_TRUE(children.empty() || end_of(record, children.back()) == end_of(record, at));
        ASSERT_TRUE(record[at].kind != Kind::sequence || record[at].value == children.size());
      }
    }
  }
}

TEST(Target, LeadsToWhatRandomCasesMiss) {
  for (const lawful::Law& law : puzzles::climbs(true))
    EXPECT_EQ(check(law, {.seed = 1, .shrink_budget = 0, .guided_cases = 30000}).status,
              Status::falsified)
        << law.name();
  EXPECT_TRUE(check(puzzles::climbs(false)[0], {.seed = 1, .guided_cases = 9000}).passed());
}

TEST(Target, ReportsTheBestOfEachNameAmongCasesThatCount) {
  const auto body = [](std::uint8_t x) {
    lawful::target(x);
    lawful::target(-x, "low");
    lawful::assume(x < 200 && x > 2);
  };
  EXPECT_THAT(report(check(lawful::law("scores", body))),
              HasSubstr("The best score is 199.0; the best \"low\" is -3.0."));
  EXPECT_THAT(report(check(lawful::law("nan", [](bool) { lawful::target(std::nan("")); }))),
              HasSubstr("was called with NaN"));
  EXPECT_THROW(lawful::target(1), lawful::Misuse);
}

class Guided : public Process {
 protected:
  Ran subject(const std::string& test, const std::string& settings = "") const {
    return shell(settings + " " + built("tests/guided_subject") + " --gtest_filter=Guided." + test);
  }
  std::size_t corpus_size() const {
    return std::stoul(shell("find .lawful -name '*.token' | wc -l").output);
  }
};

const auto is_shrunk = HasSubstr("\n  magic = 1590143441\n  word = \"sesame\"\n");
const std::string enough = "LAWFUL_GUIDED_CASES=200000 ";

TEST_F(Guided, FailuresAndDeathsAreShrunkSavedAndReplayed) {
  for (const char* test : {"Expects", "Aborts", "Exits"}) {
    const Ran ran = subject(test, enough);
    EXPECT_NE(ran.code, 0);
    EXPECT_THAT(ran.output, AllOf(is_shrunk, HasSubstr("at guided case")));
    EXPECT_EQ(shell(ran.after("Replay this run:")).after("at guided case"),
              ran.after("at guided case"));
    EXPECT_NE(shell(ran.after("Replay this case:")).code, 0);
    EXPECT_THAT(subject(test, "LAWFUL_GUIDED_CASES=0").output, HasSubstr("on a saved case"));
  }
}

TEST_F(Guided, ACrashIsSavedEvenIfItIsNotShrunk) {
  EXPECT_NE(subject("Exits", enough + "LAWFUL_CRASH_TIME_LIMIT=0").code, 0);
  EXPECT_THAT(subject("Exits", "LAWFUL_GUIDED_CASES=0").output, is_shrunk);
}

TEST_F(Guided, CasesRunInWorkersToo) {
  EXPECT_THAT(subject("Aborts", enough + "LAWFUL_ISOLATE=1 LAWFUL_CASES=5 LAWFUL_SEED=1").output,
              is_shrunk);
  EXPECT_THAT(
      subject("Hangs", enough + "LAWFUL_CASE_TIME_LIMIT=300ms LAWFUL_SHRINK_BUDGET=0").output,
      AllOf(HasSubstr("magic = 1590143441"), HasSubstr("a hang")));
}

TEST_F(Guided, MapsDrawsAndStateMachinesAreSteered) {
  EXPECT_THAT(subject("Maps", enough + "LAWFUL_SEED=1").output, HasSubstr("\n  found = true\n"));
  EXPECT_THAT(subject("Draws", enough + "LAWFUL_SEED=1").output, is_shrunk);
  EXPECT_THAT(subject("Machine", enough + "LAWFUL_SEED=1").output,
              contains_match("dial.7341001.;.*dial.-90210333.;.*dial.55500123.;"));
}

#ifdef HAS_ADDRESS_SANITIZER
TEST_F(Guided, ALeakIsTracedToItsCase) {
  EXPECT_THAT(subject("Leaks", "LAWFUL_SEED=1 LAWFUL_GUIDED_CASES=20000").output,
              AllOf(is_shrunk, HasSubstr("a memory leak")));
}
#endif

TEST_F(Guided, HooksReadNothingThatIsUnsafe) {
  EXPECT_EQ(subject("ReadsToTheEndOfAPage", "LAWFUL_GUIDED_CASES=9").code, 0);
}

TEST_F(Guided, ASeedRepeatsAPassInAnotherProcess) {
  const std::string settings = "LAWFUL_SEED=7 LAWFUL_GUIDED_CASES=20000";
  const Ran ran = subject("Passes", settings);
  EXPECT_THAT(ran.output, contains_match("20000 guided cases reached [0-9]+ edges, keeping"));
  EXPECT_EQ(subject("Passes", settings).after("guided cases"), ran.after("guided cases"));
}

TEST_F(Guided, ALongRunKeepsACorpusPrunesItAndStartsFromIt) {
  const Ran first = subject("Passes", "LAWFUL_DURATION=1500ms");
  EXPECT_THAT(first.output, contains_match("Law Guided.Passes: 1 s, [0-9]+ guided cases reached"));
  const std::size_t kept = corpus_size();
  // Two kept cases may be the same, if the code has done something only once.
  EXPECT_NEAR(static_cast<double>(kept), std::stod(first.after("keeping")), 5);
  // A file from another version may be damaged, or have gone through another system's editor.
  shell("cd .lawful/*/corpus && sed -i 's/$/\\r/' * && echo junk > junk.token");
  const Ran next =
      subject("Passes", "LAWFUL_DURATION=2s LAWFUL_GUIDED_CASES=" + std::to_string(kept + 40));
  EXPECT_EQ(next.count("dropping the damaged file"), 1U);
  EXPECT_GE(std::stod(next.after("reached")), 0.96 * std::stod(first.after("reached")));
  EXPECT_LE(corpus_size(), std::stoul(next.after("keeping")));
}

// Any common type has inline functions that the instrumented code shares.
struct Own {
  int value;
};

TEST_F(Guided, APassSaysIfNothingWasInstrumented) {
  EXPECT_THAT(gtest("Plain.Passes", "LAWFUL_DURATION=20ms").output,
              HasSubstr("Nothing is instrumented"));
  EXPECT_THAT(gtest("Plain.Passes", "LAWFUL_GUIDED_CASES=9").output,
              HasSubstr("Nothing is instrumented"));
  EXPECT_THAT(gtest("Plain.Passes").output,
              AllOf(Not(HasSubstr("instrumented")), Not(HasSubstr("guided"))));
  EXPECT_THAT(report(check(lawful::law("plain", [](const Own&) {}), {.guided_cases = 9})),
              HasSubstr("ran no instrumented code"));
}

TEST_F(Guided, TheExampleFindsItsBug) {
  EXPECT_THAT(shell(built("examples/guided") + " --seed=1 --filter='guided/*'").output,
              AllOf(HasSubstr("at guided case"), HasSubstr("FRERASE")));
}

}  // namespace
