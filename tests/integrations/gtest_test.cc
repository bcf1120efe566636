#include <nlohmann/json.hpp>

#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using GoogleTest = Process;

// The report, from its first line to its commands.
std::string report_in(const Ran& ran) {
  const std::size_t start = ran.output.find(" falsified ");
  return ran.output.substr(start, ran.output.find("Replay this case") - start);
}

TEST_F(GoogleTest, GivesOneFailureForTheFinalCase) {
  const Ran ran = gtest("Plain.Expects");
  EXPECT_EQ(ran.code, 1);
  EXPECT_EQ(ran.count(": Failure"), 1U);
  EXPECT_THAT(ran.output, HasSubstr("\n  xs = {0, 0, 0}\n  arg2 = {}  // any value fails\n"));
  EXPECT_THAT(gtest("Plain.Passes").output,
              AllOf(HasSubstr("Law Plain.Passes: seed "), HasSubstr(" cases (0 discarded)"),
                    HasSubstr("[       OK ]")));
}

TEST_F(GoogleTest, ShrinksFailuresOfMocksThreadsGeneratorsAndChildren) {
  for (const char* test : {"Mock.Unexpected", "Plain.OnAThread", "Plain.InAGenerator",
#ifndef _WIN32
                           "Plain.InAChild", "Plain.InAQuietChild"
#endif
       }) {
    const Ran ran = gtest(test);
    EXPECT_EQ(ran.count(": Failure"), 1U) << ran.output;
    EXPECT_THAT(ran.output, HasSubstr("\n  x = 10\n"));
  }
}

TEST_F(GoogleTest, KeepsItsOwnHabitsInABody) {
  EXPECT_THAT(gtest("Plain.StopsAtAFatalFailure").output, HasSubstr("falsified at case 1"));
  EXPECT_EQ(gtest("Plain.HasADeathTest").code, 0);
  EXPECT_THAT(gtest("Plain.Expects --gtest_throw_on_failure").output, HasSubstr("xs = {0, 0, 0}"));
  EXPECT_THAT(gtest("Plain.Expects --gtest_break_on_failure").output,
              AllOf(HasSubstr("xs = {0, 0, 0}"), Not(HasSubstr("stopped by"))));
  EXPECT_EQ(gtest("Plain.Passes --gtest_repeat=3").count(" cases (0 discarded)"), 3U);
}

TEST_F(GoogleTest, NeverShowsASkipAsAPassNorLosesAFailureToOne) {
  EXPECT_THAT(gtest("Plain.Skips").output,
              AllOf(HasSubstr("[  SKIPPED ] Plain.Skips"), HasSubstr("no device")));
  EXPECT_THAT(gtest("Plain.FailsThenSkips").output,
              AllOf(HasSubstr("x = 10"), HasSubstr("[  FAILED  ]")));
}

TEST_F(GoogleTest, GivesEachCaseAFreshFixture) {
  const Ran ran = gtest("Fixture.*");
  EXPECT_EQ(ran.count("suite set up"), 1U);
  EXPECT_THAT(ran.output, AllOf(HasSubstr("[       OK ] Fixture.IsFresh"),
                                HasSubstr("\n  n = 51\n  base = 99\n")));
}

TEST_F(GoogleTest, RunsEachInstanceOfATypedOrParameterisedLawByItself) {
  const Ran typed = gtest("Typed/*.Small");
  EXPECT_THAT(typed.output,
              AllOf(HasSubstr("[       OK ] Typed/0.Small"), HasSubstr("\n  x = 1000\n"),
                    HasSubstr("LAW_PIN(Typed, Small, ")));
  EXPECT_THAT(shell(typed.after("Replay this case:")).output, HasSubstr("on the replayed case"));
  EXPECT_EQ(gtest("Typed/*.Small").count("trying 1 saved case"), 1U);
  EXPECT_THAT(gtest("Typed/*.Pinned").output,
              AllOf(HasSubstr("[       OK ] Typed/0.Pinned"),
                    HasSubstr("Typed/1.Pinned falsified on a pinned case")));
  for (const char* settings : {"", "LAWFUL_ISOLATE=1"}) {
    EXPECT_THAT(gtest("All/Bounded.*", settings).output,
                AllOf(HasSubstr("[       OK ] All/Bounded.Below/0"), HasSubstr("\n  x = 102\n")));
  }
}

TEST_F(GoogleTest, KeepsASavedCaseWithItsValueWhenTheListChanges) {
  EXPECT_EQ(gtest("All/Bounded.*").code, 1);
  EXPECT_THAT(gtest("All/Bounded.*", "LONGER=1").output,
              HasSubstr("Below/2 falsified on a saved case"));
}

TEST_F(GoogleTest, KeepsASavedCaseOfAValueWithNoPrinterUntilEveryInstancePassesIt) {
  EXPECT_EQ(gtest("All/Unprintable.Below/0").code, 1);
  EXPECT_EQ(gtest("All/Unprintable.Below/0", "TURNED=1").code, 0);
  EXPECT_THAT(gtest("All/Unprintable.Below/1", "TURNED=1").output,
              HasSubstr("falsified on a saved case"));
  EXPECT_EQ(gtest("All/Unprintable.*", "MENDED=1").code, 0);
  EXPECT_THAT(saved_files(), testing::IsEmpty());
}

TEST_F(GoogleTest, MarksAValueThatMakesNoDifferenceUnlessToldNotTo) {
  EXPECT_THAT(gtest("Plain.Ignores").output, HasSubstr("\n  y = 0  // any value fails\n"));
  EXPECT_THAT(gtest("Plain.Ignores", "LAWFUL_EXPLAIN=off").output, HasSubstr("\n  y = 0\n"));
}

TEST_F(GoogleTest, LetsTheUsualGuardWorkInALambda) {
  for (const char* settings :
       {"", "LAWFUL_ISOLATE=1", "LAWFUL_THREADS=2 LAWFUL_FIRST_CASE=50 LAWFUL_CACHE=off"}) {
    const Ran ran = gtest("Inline.StopsAtAFatalFailure", settings);
    EXPECT_THAT(ran.output, AllOf(HasSubstr("\n  arg1 = {0, 0, 0}\n"), Not(HasSubstr("SIGABRT"))));
    EXPECT_EQ(ran.count(": Failure"), 1U);
  }
}

TEST_F(GoogleTest, PrintsCommandsThatReplay) {
  const Ran found = gtest("Plain.Expects");
  EXPECT_EQ(report_in(shell(found.after("Replay this run:"))), report_in(found));
  const Ran once = shell("COUNT=1 " + found.after("Replay this case:"));
  EXPECT_EQ(once.code, 1);
  EXPECT_EQ(once.count("called\n"), 1U);
  EXPECT_THAT(shell("MENDED=1 " + found.after("Replay this case:")).output,
              HasSubstr("did not reproduce"));
}

TEST_F(GoogleTest, ReplaysAFailureBeyondTheLawsOwnCount) {
  for (const char* setting : {"LAWFUL_CASES=9000000", "LAWFUL_SCALE=' 900000 '",
                              "LAWFUL_DURATION=1H", "LAWFUL_CASES=9000000 LAWFUL_SHARD=2/3"}) {
    const Ran found = gtest("Plain.Late", std::string("LAWFUL_CACHE=off ") + setting);
    const Ran again = shell(found.after("Replay this run:"));
    EXPECT_EQ(again.code, 1) << setting;
    EXPECT_EQ(again.after("Pin this case:"), found.after("Pin this case:"));
  }
}

TEST_F(GoogleTest, PrintsARunThatReachesAFailureInExtraTimeOrOnASmallCase) {
  for (const char* test : {"Plain.PastTheFloor", "Dies.PastTheFloor", "Dies.OnASmallCase"}) {
    const Ran found = gtest(test, "LAWFUL_SEED=1 LAWFUL_MIN_TIME=100s LAWFUL_CACHE=off");
    const Ran again = shell(found.after("Replay this run:"));
    EXPECT_NE(again.code, 0) << found.output;
    EXPECT_EQ(again.after("Shrink path:"), found.after("Shrink path:"));
  }
  EXPECT_THAT(gtest("Plain.Passes", "LAWFUL_MIN_TIME=0").output, HasSubstr("passed 1000 cases"));
}

TEST_F(GoogleTest, GoesOnShrinkingFromItsBestCase) {
  const Ran stopped = gtest("Plain.Expects", "LAWFUL_SHRINK_BUDGET=0 LAWFUL_FIRST_CASE=50");
  EXPECT_THAT(shell(stopped.after("Shrink further:")).output,
              AllOf(HasSubstr("xs = {0, 0, 0}\n"), HasSubstr("complete")));
}

TEST_F(GoogleTest, ReplaysALargeCaseFromItsFile) {
  for (const char* cache : {"", "LAWFUL_CACHE=off"}) {
    const std::string command = gtest("Plain.Large", cache).after("Replay this case:");
    EXPECT_THAT(command, HasSubstr("=@" + folder.string()));
    EXPECT_THAT(shell(command).output, HasSubstr("falsified on the replayed case"));
  }
}

TEST_F(GoogleTest, RunsAndReplaysLawsOfAnyName) {
  const Ran listed = gtest("Names.* --gtest_list_tests");
  EXPECT_THAT(listed.output,
              HasSubstr("Names.\n  a_b_c_d\n  a_b_c_d_2\n  law_DISABLED_no\n  x\n  is_known\n"));
  EXPECT_THAT(gtest("Names.*").output,
              AllOf(HasSubstr("4 FAILED TESTS"), HasSubstr("[  SKIPPED ] Names.is_known")));
  EXPECT_THAT(shell(gtest("Names.x").after("Replay this case:")).output,
              HasSubstr("falsified on the replayed case"));
  EXPECT_THAT(shell(gtest("Inline.*").after("Replay this case:")).output,
              HasSubstr("Law second falsified on the replayed case"));
}

TEST_F(GoogleTest, FailsOnMisuseWithOneSentence) {
  const std::string pin = gtest("Plain.Expects").after("Expects, \"");
  const std::string replay = "LAWFUL_REPLAY=" + pin.substr(0, pin.find('"'));
  for (const auto& [ran, sentence] : std::vector<std::pair<Ran, std::string>>{
           {gtest("Plain.Misused"), "has its minimum above its maximum."},
           {gtest("Twice.*"), "Two laws are named"},
           {gtest("Plain.Passes", "LAWFUL_SEED=12x"),
            "Cannot use LAWFUL_SEED=12x: it must be a whole number"},
           {gtest("Plain.Passes", "LAWFUL_CASES=0"), "it must be at least 1."},
           {gtest("Plain.Passes", "LAWFUL_REPLAY=1abc"), "is malformed"},
           {gtest("Plain.Passes", replay), "No law took the token"},
           {gtest("Nothing.*", replay), "No law took the token"}}) {
    EXPECT_EQ(ran.code, 1) << ran.output;
    EXPECT_THAT(ran.output, HasSubstr(sentence));
  }
}

TEST_F(GoogleTest, RunsPinnedCasesUnderAnySeedAndFailsWhenOneIsStale) {
  EXPECT_THAT(gtest("Pinned.Rare", "LAWFUL_SEED='\"1\" '").output,
              HasSubstr("falsified on a pinned case\n\n  x = 123456789"));
  EXPECT_EQ(gtest("Pinned.Rare", "MENDED=1").code, 0);
  EXPECT_THAT(gtest("Pinned.Stale").output,
              AllOf(HasSubstr("is stale"), HasSubstr("[  FAILED  ]")));
}

#ifndef _WIN32
TEST_F(GoogleTest, WritesValidXmlForAnyBytes) {
  EXPECT_EQ(gtest("Plain.RawBytes:Names.x --gtest_output=xml:out.xml").code, 1);
  const Ran parsed = shell("xmllint --noout out.xml");
  EXPECT_EQ(parsed.code, 0) << parsed.output;
  EXPECT_THAT(read("out.xml"), HasSubstr("Pin this case"));
}
#endif

TEST_F(GoogleTest, LogsEveryCaseForTyche) {
  const Ran ran = gtest("Plain.Labelled", "LAWFUL_LOG=log.jsonl LAWFUL_CASES=50");
  EXPECT_THAT(ran.output, contains_match("%  #+ +yes"));
  std::map<std::string, int> statuses;
  std::istringstream lines(read("log.jsonl"));
  for (std::string line; std::getline(lines, line);) {
    const auto entry = nlohmann::json::parse(line);
    EXPECT_EQ(entry.size(), 12U);
    EXPECT_EQ(entry["features"].contains("yes"), entry["arguments"]["b"] == "true");
    ++statuses[entry["status"]];
  }
  EXPECT_EQ(statuses["passed"], 18);
  EXPECT_THAT(ran.output, HasSubstr("(" + std::to_string(statuses["gave_up"]) + " discarded)"));
}

TEST_F(GoogleTest, StopsACaseWhereAListenerThrowsOnAFatalFailure) {
  const Ran ran = gtest("Listened.*");
  EXPECT_EQ(ran.code, 1);
  EXPECT_EQ(ran.count(": Failure"), 1U);
  EXPECT_THAT(ran.output, HasSubstr("falsified at case 1"));
}

TEST_F(GoogleTest, RefusesAMisspeltVariableWithTheNearestName) {
  for (const auto& [given, nearest] : std::vector<std::pair<std::string, std::string>>{
           {"LAWFUL_CASE", "LAWFUL_CASES"},
           {"LAWFUL_REPLY", "LAWFUL_REPLAY"},
           {"lawful_seed", "LAWFUL_SEED"},
           {"LAWFUL_SHRINKBUDGET", "LAWFUL_SHRINK_BUDGET"}}) {
    const Ran ran = gtest("Plain.Passes", given + "=9");
    EXPECT_EQ(ran.code, 1);
    EXPECT_THAT(ran.output,
                HasSubstr("There is no setting " + given + "; the nearest is " + nearest + "."));
  }
  EXPECT_EQ(gtest("Plain.Passes", "LAWFUL_SUPERVISOR=of").code, 1);
  EXPECT_EQ(gtest("Plain.Passes", "lawful_ROOT=/opt LAWFUL_UNUSED=").code, 0);
}

TEST_F(GoogleTest, TakesTheFlagsThatArePlainlyLawfuls) {
  EXPECT_THAT(gtest("Plain.Passes --seed=7 --cases 5 --lawful_scale=2").output,
              AllOf(HasSubstr("seed 7\n"), HasSubstr("passed 10 cases")));
  EXPECT_THAT(gtest("Plain.Passes --scale=2 --seed=1").output,
              AllOf(HasSubstr("its own is LAWFUL_SCALE"), HasSubstr("passed 1000 cases")));
  EXPECT_EQ(gtest("Plain.Passes --replay=x").code, 1);
  EXPECT_EQ(gtest("Plain.Passes --lawful_sead=1").code, 1);
}

}  // namespace
