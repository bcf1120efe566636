#include <csignal>

#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Crash = Process;
using Isolation = Process;
using Sanitizer = Process;

const auto is_shrunk = HasSubstr("\n  xs = {0, 10}\n");

TEST_F(Crash, OfAnyKindGivesTheUsualReport) {
  for (const auto& [test, cause] :
       std::vector<std::pair<std::string, std::string>>{{"Segfault", "SEGV"},
                                                        {"Abort", "SIGABRT"},
                                                        {"Assert", "xs.empty()"},
                                                        {"Terminate", "lost"},
                                                        {"Overflow", "overflow"},
                                                        {"Exit", "exit with code 0"}}) {
    const Ran ran = gtest("Dies." + test, "LAWFUL_CACHE=off");
    EXPECT_NE(ran.code, 0) << test;
    EXPECT_THAT(ran.output,
                AllOf(is_shrunk, HasSubstr("Shrink path:"), HasSubstr("Replay this run:")));
    EXPECT_THAT(ran.output.substr(ran.output.find("The case ended in")), HasSubstr(cause));
    EXPECT_EQ(ran.count("ended in an error"), 1U);
  }
}

TEST_F(Crash, ReplaysInPlaceFromItsTokenAndWholeFromItsSeed) {
  const Ran found = gtest("Dies.Abort");
  const Ran once = shell(found.after("Replay this case:"));
  EXPECT_EQ(once.code, aborted);
  EXPECT_THAT(once.output,
              AllOf(HasSubstr("replaying xs = {0, 10}"), Not(HasSubstr("Shrink path"))));
  EXPECT_EQ(shell(found.after("Replay this run:")).after("Shrink path:"),
            found.after("Shrink path:"));
  EXPECT_THAT(gtest("Dies.Abort").output, AllOf(HasSubstr("on a saved case"), is_shrunk));
  EXPECT_EQ(shell(gtest("Dies.Exit").after("Replay this case:")).code, 1);
}

TEST_F(Crash, KeepsDrawsAndFindsItsLawAmongOthers) {
  EXPECT_THAT(gtest("Dies.AfterADraw").output,
              HasSubstr("\n  arg1 = 0  // any value fails\n  n = 10\n"));
  EXPECT_THAT(gtest("Inline.*", "CRASH=1").output, HasSubstr("Law second ended in an error"));
  EXPECT_THAT(runner("--jobs=2 --threads=2", "SUITE=crash").output, HasSubstr("\n  arg1 = 10\n"));
}

TEST_F(Crash, WhileShrinkingAnotherFailureLosesNeither) {
  const Ran ran = gtest("Dies.WhileShrinking");
  EXPECT_THAT(
      ran.output,
      AllOf(
          HasSubstr("\n  x = 1001\n"),
          HasSubstr(
              "A different failure was met on the way:\n  x = 256\n  The case ended in SIGABRT")));
  EXPECT_EQ(saved_files().size(), 2U);
}

TEST_F(Crash, OnOneOfSeveralSavedCasesFindsThatOne) {
  for (int limit = 15; limit < 25; ++limit)
    gtest("Dies.OnTheSecondSavedCase", "LAWFUL_SEED=1 LIMIT=" + std::to_string(limit));
  EXPECT_THAT(gtest("Dies.OnTheSecondSavedCase", "MENDED=1").output,
              HasSubstr("on a saved case\n\n  x = 20\n"));
}

TEST_F(Crash, KeepsEveryDrawOfALargeCase) {
  EXPECT_THAT(gtest("Dies.AfterManyDraws", "LAWFUL_SHRINK_BUDGET=0").output,
              contains_match("  n = [789]\n\n  The case ended"));
  EXPECT_EQ(gtest("Dies.AfterManyDraws", "LAWFUL_SHRINK_BUDGET=0").count("\n  n = "), 300U);
}

TEST_F(Isolation, HidesNoAssertionThatLawfulCannotSee) {
  EXPECT_EQ(gtest("Hidden.ByIsolation").code, 1);
}

TEST_F(Crash, ThatNeedsEarlierCasesIsFlaky) {
  const Ran ran = gtest("Dies.OnlyAfterManyCases");
  EXPECT_EQ(ran.code, aborted);
  EXPECT_THAT(ran.output, HasSubstr("is flaky at case 50"));
}

TEST_F(Crash, SearchLeavesNothingBehindAndIgnoresShards) {
  const Ran ran = gtest("Dies.Litter --gtest_output=xml:out.xml",
                        "GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=0 TEST_TMPDIR=tmp");
  EXPECT_THAT(ran.output, is_shrunk);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "tmp"), {}), 1);
  EXPECT_FALSE(exists(folder / "out.xml"));
}

TEST_F(Crash, SearchCanBeSwitchedOff) {
  const Ran ran = gtest("Dies.Abort", "LAWFUL_CRASH_TIME_LIMIT=0");
  EXPECT_THAT(ran.output, Not(HasSubstr("Shrink path")));
  EXPECT_THAT(gtest("Dies.Abort").output, AllOf(HasSubstr("on a saved case"), is_shrunk));
  EXPECT_EQ(shell(ran.after("Running case:")).code, aborted);
}

TEST_F(Crash, OnOneOfSeveralThreadsIsSavedEvenWithNoSearch) {
  for (const std::string seed : {"1", "2", "3", "4"}) {
    remove_all(folder / ".lawful");
    gtest("Dies.PastTheFloor",
          "LAWFUL_CRASH_TIME_LIMIT=0 LAWFUL_THREADS=2 LAWFUL_CASES=9000000 LAWFUL_SEED=" + seed);
    EXPECT_THAT(gtest("Dies.PastTheFloor", "LAWFUL_SHRINK_BUDGET=0").output,
                HasSubstr("on a saved case"));
  }
}

#ifndef _WIN32
TEST_F(Crash, HandlerOfTheUsersStillWorks) {
  EXPECT_EQ(gtest("Dies.NotWithAHandlerThatRecovers").code, 0);
}
#endif

#ifndef _WIN32
TEST_F(Crash, ByASignalFromOutsideLeavesAWayToReplay) {
  const Ran killed = gtest("Dies.KilledWhileShrinking");
  EXPECT_EQ(killed.code, 128 + SIGKILL);
  EXPECT_EQ(saved_files().size(), 1U);
  EXPECT_THAT(shell(killed.after("Before shrinking:")).output,
              HasSubstr("falsified on the replayed case"));
  const Ran terminated = gtest("Dies.KilledWhileShrinking", "TERMINATE=1 LAWFUL_SEED=1");
  EXPECT_THAT(shell(terminated.after("Best case so far:")).output,
              HasSubstr("falsified on the replayed case"));
  const Ran interrupted = gtest("Dies.Interrupt");
  EXPECT_EQ(interrupted.code, 128 + SIGINT);
  EXPECT_EQ(shell(interrupted.after("Running case:")).code, 128 + SIGINT);
}
#endif

TEST_F(Isolation, FailsOneLawAndLetsTheOthersGoOn) {
  const Ran ran = gtest("Dies.QuietExit:Dies.ThreadOverflow:Dies.Abort:Plain.Passes",
                        "LAWFUL_ISOLATE=yes LAWFUL_CASES=100 LAWFUL_SEED=1");
  EXPECT_EQ(ran.code, 1);
  EXPECT_EQ(ran.count("\n  xs = {0, 10}\n"), 3U);
  EXPECT_THAT(ran.output, HasSubstr("[  PASSED  ] 1 test."));
}

TEST_F(Isolation, ShrinksALeakedMockAndLetsNoExitHandlerActEarly) {
  for (const std::string setting : {"LAWFUL_ISOLATE=1", "LAWFUL_CASE_TIME_LIMIT=9s"}) {
    const std::string settings = setting + " LAWFUL_CASES=40 LAWFUL_CACHE=off";
    const Ran ran = gtest("Mock.Leaked", settings);
    EXPECT_THAT(ran.output, AllOf(HasSubstr("\n  arg1 = 10\n"), HasSubstr("a leaked mock")));
    EXPECT_EQ(gtest("Mock.Leaked", settings + " MENDED=1").code, 0);
  }
}

#ifndef _WIN32
TEST_F(Isolation, FindsALeakedMockPastExitHandlersThatThrowQuitOrWait) {
  const std::string settings =
      "AWKWARD=1 LAWFUL_ISOLATE=1 LAWFUL_CACHE=off LAWFUL_SEED=1 LAWFUL_SHRINK_BUDGET=0";
  EXPECT_THAT(gtest("Mock.Leaked", settings).output, HasSubstr("a leaked mock"));
  EXPECT_EQ(gtest("Mock.Leaked", settings + " MENDED=1 LAWFUL_CASES=3").code, 0);
}
#endif

TEST_F(Isolation, ReportsTheCrashOfACandidateThatWasRunAhead) {
  const std::string flags = "--filter=slow --seed=1 --first-case=50 --cache=off";
  EXPECT_THAT(runner(flags, "SUITE=ahead").output,
              AllOf(HasSubstr("\n  arg1 = 1\n"), Not(HasSubstr("SIGABRT"))));
  EXPECT_THAT(runner(flags + " --threads=4", "SUITE=ahead").output,
              AllOf(HasSubstr("\n  arg1 = 1\n"), HasSubstr("A different failure"),
                    HasSubstr("The case ended in SIGABRT")));
}

TEST_F(Isolation, ShrinksAHangAndLeavesNoChild) {
  const Ran ran = gtest("Dies.Hang", "LAWFUL_CASE_TIME_LIMIT=400ms LAWFUL_SEED=1");
  EXPECT_THAT(ran.output, AllOf(is_shrunk, HasSubstr("a hang (no end within 400 ms)")));

#ifdef __linux__
  EXPECT_EQ(shell("grep -l 'Dies.Han[g]' /proc/[0-9]*/cmdline 2>/dev/null").output, "");
#endif
}

#ifdef HAS_COVERED_SUBJECT
TEST_F(Isolation, KeepsCoverageCounts) {
  const Ran ran = shell("GCOV_PREFIX=$PWD GCOV_PREFIX_STRIP=99 " + built("tests/covered_subject") +
                        " --filter=down --isolate --cases=7 && cp $(find " + built("tests") +
                        " -name runner_subject.cc.gcno) . && " GCOV
                        " -t runner_subject.cc.gcda | grep "
                        "'rounding) / 2 < n'");
  EXPECT_THAT(ran.output, contains_match("\n +7:"));
}
#endif

#ifdef HAS_ADDRESS_SUBJECT
TEST_F(Sanitizer, ReportsOfAddressAndUndefinedBehaviourAreShrunk) {
  const Ran overrun = shell(built("tests/address_subject") + " --filter=overruns");
  EXPECT_EQ(overrun.code, 1);
  EXPECT_THAT(overrun.output,
              AllOf(HasSubstr("\n  arg1 = {0, 0}\n"), HasSubstr("ERROR: AddressSanitizer"),
                    HasSubstr("-fsanitize=address,undefined")));
  const Ran overflow =
      shell(built("tests/address_subject") + " --filter=overflows --filter=passes");
  EXPECT_EQ(overflow.code, 1);
  EXPECT_THAT(overflow.output,
              AllOf(HasSubstr("\n  arg1 = 10\n"), HasSubstr("signed integer overflow"),
                    HasSubstr("1 passed, 1 failed")));
  EXPECT_EQ(shell(overflow.after("Replay this case:")).code, 1);
}

TEST_F(Sanitizer, LeakIsShrunkAndBlamedOnNoOtherLaw) {
  for (const char* flags : {"", "--isolate --cases=30", "--jobs=2"}) {
    const Ran ran = shell("AT_START=1 " + built("tests/address_subject") +
                          " --cache=off --filter=leaks --filter=passes " + flags);
    EXPECT_THAT(ran.output, AllOf(HasSubstr("\n  arg1 = 10\n"), HasSubstr("a memory leak"),
                                  HasSubstr("1 passed, 1 failed")));
  }
}

TEST_F(Sanitizer, SavedLeakIsKeptByARunThatLooksForNone) {
  const std::string program = built("tests/address_subject") + " --filter=leaks";
  EXPECT_THAT(shell(program + " --cache=off --threads=2 --first-case=50").output,
              HasSubstr("\n  arg1 = 10\n"));
  shell(program);
  EXPECT_EQ(shell("ASAN_OPTIONS=detect_leaks=0 " + program).code, 0);
  write("suppressions", "leak:*\n");
  EXPECT_EQ(shell("LSAN_OPTIONS=suppressions=suppressions " + program).code, 0);
  EXPECT_THAT(shell(program).output, HasSubstr("trying 1 saved case first"));
}

TEST_F(Sanitizer, EarlierReportOfUndefinedBehaviourLetsNoLawPass) {
  const Ran ran = shell("AT_START=1 " + built("tests/address_subject") +
                        " --filter='overflows*' --filter=probed");
  EXPECT_EQ(ran.count("\n  arg1 = 10\n"), 3U) << ran.output;
}

TEST_F(Sanitizer, OptionsAreKept) {
  const std::string program = built("tests/address_subject") + " --cache=off --filter=overruns";
  EXPECT_THAT(shell("ASAN_OPTIONS=print_summary=0 " + program).output,
              AllOf(HasSubstr("\n  arg1 = {0, 0}\n"), HasSubstr("Replay this case:")));
  EXPECT_THAT(shell("ASAN_OPTIONS=log_path=asan " + program).output,
              HasSubstr("AddressSanitizer (heap-buffer-overflow)"));
  EXPECT_EQ(shell("cat asan.*").count("SUMMARY: AddressSanitizer"), 1U);
}
#endif

#ifdef HAS_THREAD_SUBJECT
TEST_F(Sanitizer, ReportOfADataRaceIsShrunk) {
  const Ran ran = shell(built("tests/thread_subject") + " --filter=races --repeats=3");
  EXPECT_NE(ran.code, 0);
  EXPECT_THAT(ran.output,
              AllOf(HasSubstr("\n  arg1 = 10\n"), HasSubstr("ThreadSanitizer (data race)")));
}

TEST_F(Sanitizer, EarlierReportOfARaceLetsNoLawPassAndFailsNoOther) {
  for (const char* flags : {"", "--jobs=2"}) {
    const Ran ran = shell(built("tests/thread_subject") +
                          " --cache=off --filter='races*' --filter=passes --repeats=3 " + flags);
    EXPECT_THAT(ran.output, HasSubstr("1 passed, 2 failed"));
  }
}
#endif

}  // namespace
