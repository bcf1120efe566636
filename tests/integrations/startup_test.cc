// Crashes and isolation in programs as they really are.
#include <csignal>

#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Program : public Process {
 protected:
  Ran run(const std::string& does, const std::string& filter,
          const std::string& environment = "") const {
    return shell("DOES=" + does + " " + environment + " " + built("tests/startup_subject") +
                 " --gtest_filter=" + filter);
  }
};

const auto is_wholly_shrunk = AllOf(HasSubstr("\n  x = 10\n"), HasSubstr(" complete "));

TEST_F(Program, HasItsCrashShrunkWhateverItDoesAsItStarts) {
  for (const char* does : {"pool", "pool,mask", "flock", "trylock", "bind", "pool,flock,bind",
                           "chdir", "setenv", "close", "sigchld", "handler", "fork"}) {
    const Ran ran = run(does, "Dies.Segfault", "LAWFUL_CACHE=off");
    EXPECT_NE(ran.code, 0) << does;
    EXPECT_THAT(ran.output, AllOf(is_wholly_shrunk, contains_match("The case ended in.*SEGV")))
        << does;
  }
}

TEST_F(Program, FailsAndShrinksOnADeathThatNoHandlerOfOursSees) {
  const std::vector<std::pair<std::string, std::string>> deaths{
      {"QuietExit", "exit with code 0"},
#ifndef _WIN32
      {"Killed", "SIGKILL"},
      {"ClosedPipe", "SIGPIPE"},
      {"InItsOwnHandler", "exit with code 0"}
#else
      {"InItsOwnHandler", "SIGSEGV"}
#endif
  };
  for (const auto& [test, cause] : deaths) {
    const Ran ran = run("", "Dies." + test);
    EXPECT_NE(ran.code, 0) << test;
    EXPECT_THAT(ran.output, AllOf(is_wholly_shrunk, HasSubstr("The case ended in " + cause)));
  }
  EXPECT_EQ(saved_files().size(), deaths.size());
}

TEST_F(Program, ShrinksADeathInATrialOrAGenerator) {
  EXPECT_THAT(run("", "Dies.InAProbe").output,
              HasSubstr("\n  arg1 = 10\n\n  The case ended in exit"));
  EXPECT_THAT(run("", "Dies.InAnObjectLaw").output,
              HasSubstr("\n  divide(10);\n\n  The case ended in exit"));
  for (const char* test : {"Dies.InAGenerator", "Dies.InAnArgument"}) {
    const Ran ran = run("", test);
    EXPECT_THAT(ran.output, HasSubstr("\n  the choices of an unfinished value = {10}\n"));
    EXPECT_EQ(shell(ran.after("Replay this case:")).code, aborted);
  }
}

TEST_F(Program, GoesOnAfterACrashThatIsKnown) {
  const Ran ran = run("pool", "Dies.AsIsKnown:Lives.OnThePool");
  EXPECT_EQ(ran.code, 0);
  EXPECT_THAT(ran.output, AllOf(is_wholly_shrunk, HasSubstr("a known failure"),
                                HasSubstr("[       OK ] Lives.OnThePool")));
}

#ifndef _WIN32
TEST_F(Program, ThatCannotStartAgainStillGivesTheValueTheTokenAndTheReason) {
  const Ran ran = run("once", "Dies.Segfault");
  EXPECT_THAT(ran.output,
              AllOf(contains_match("\n  x = [0-9]{2,}\n"), HasSubstr("The case is not shrunk, as"),
                    HasSubstr("cannot start"), Not(HasSubstr("Shrink path"))));
  EXPECT_THAT(shell(ran.after("Replay this case:")).output, HasSubstr("was stopped by"));
  EXPECT_THAT(run("", "Dies.Segfault").output,
              AllOf(HasSubstr("on a saved case"), is_wholly_shrunk));
}

TEST_F(Program, ThatCannotStartAgainAndLeavesNoWitnessSavesTheCaseByItsNumber) {
  EXPECT_EQ(run("once", "Dies.QuietExit").code, 1);
  std::filesystem::remove(folder / "once");
  EXPECT_THAT(run("once", "Dies.QuietExit").output,
              contains_match("on a saved case\n\n  x = [0-9]{2,}\n"));
}
#endif

TEST_F(Program, IsNotShrunkInAWorkerThatDiesOfSomethingElse) {
  EXPECT_THAT(run("", "Needs.*", "LAWFUL_SEED=1").output,
              AllOf(contains_match("\n  x = [0-9]{2,}\n"), HasSubstr("even on a case that passed"),
                    Not(HasSubstr("Shrink path"))));
}

TEST_F(Program, LogsTheCaseThatCrashed) {
  run("", "Dies.Segfault", "LAWFUL_LOG=log");
  EXPECT_EQ((Ran{0, read("log")}.count(R"("status":"failed")")), 1U);
}

#if defined(__GLIBC__) && !defined(HAS_SANITIZER)
TEST_F(Program, BlamesTheCaseThatDamagedTheHeapThoughItDiedLater) {
  for (const char* does : {"soon", "after"}) {
    const Ran ran = run(does, "Heap.*", "LAWFUL_CACHE=off");
    EXPECT_THAT(ran.output, AllOf(is_wholly_shrunk, HasSubstr("a corrupt heap"))) << does;
    EXPECT_EQ(shell(ran.after("Replay this case:")).code, aborted);
  }
  EXPECT_THAT(run("", "Lives.OnThePool:Heap.ThenKills").output,
              Not(HasSubstr("ended in an error")));
}
#endif

TEST_F(Program, WithThreadsCanIsolateAndLimitItsCases) {
  for (const char* does : {"pool", "pool,sigchld", "sigchld"}) {
    const Ran ran = run(does, "Dies.Segfault:Lives.OnThePool",
                        "LAWFUL_CACHE=off LAWFUL_ISOLATE=1 LAWFUL_CASES=50");
    EXPECT_EQ(ran.code, 1);
    EXPECT_THAT(ran.output, AllOf(is_wholly_shrunk, HasSubstr("SEGV"), HasSubstr("passed 50 cases"),
                                  HasSubstr("positive")));
  }
  EXPECT_THAT(run("pool", "Dies.Stuck", "LAWFUL_CASE_TIME_LIMIT=300ms").output,
              AllOf(is_wholly_shrunk, HasSubstr("a hang")));
}

#ifndef _WIN32
TEST_F(Program, WithThreadsAndALockHasItsHangShrunkByTheSupervisor) {
  const Ran ran = run("pool,trylock", "Dies.Stuck", "LAWFUL_CASE_TIME_LIMIT=300ms");
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.output, AllOf(HasSubstr("runs in this process"), is_wholly_shrunk,
                                HasSubstr("The case ended in a hang")));
}
#endif

#ifndef _WIN32
TEST_F(Program, IsStartedAgainOnlyWithTheInputThatItRead) {
  write("input", "y");
  EXPECT_THAT(run("pool,read", "Dies.Segfault <input").output, is_wholly_shrunk);
  EXPECT_THAT(shell("echo y | DOES=pool,read LAWFUL_ISOLATE=1 " + built("tests/startup_subject") +
                    " --gtest_filter=Lives.OnThePool")
                  .output,
              AllOf(HasSubstr("has read from standard input"), HasSubstr("OnThePool passed ")));
}
#endif

TEST_F(Program, WithThreadsCanIsolateAPlainCheck) {
  const Ran ran = run("pool,plain", "");
  EXPECT_EQ(ran.code, 0) << ran.output;
  EXPECT_EQ(ran.count("ended in an error"), 3U);
}

#ifndef _WIN32
TEST_F(Program, WithOneThreadGivesEachIsolatedCaseItsOwnMemory) {
  EXPECT_EQ(run("", "Lives.AndIsAlone", "LAWFUL_ISOLATE=1 LAWFUL_CASES=20").code, 0);
  EXPECT_EQ(run("", "Lives.AndIsAlone", "LAWFUL_CASES=20").code, 1);
}
#endif

TEST_F(Program, KeepsASavedHangUntilARunWithALimitPassesIt) {
  const std::string test = "Lives.UnlessItIsSlow";
  EXPECT_EQ(run("", test, "LAWFUL_CASE_TIME_LIMIT=300ms").code, 1);
  EXPECT_EQ(run("mended", test).code, 0);
  EXPECT_EQ(run("mended", test, "LAWFUL_CASE_TIME_LIMIT=1h").code, 0);
  EXPECT_EQ(saved_files().size(), 1U);
  EXPECT_EQ(run("mended", test, "LAWFUL_CASE_TIME_LIMIT=300ms").code, 0);
  EXPECT_EQ(saved_files().size(), 0U);
}

#ifndef _WIN32
TEST_F(Program, KeepsItsExitCodeAndHasASupervisorUnlessThatIsOff) {
  const std::string program =
      "echo shell $$; DOES=parent " + built("tests/startup_subject") + "; echo code $?";
  const Ran supervised = shell(program);
  EXPECT_EQ(supervised.after("code"), "7");
  EXPECT_NE(supervised.after("parent"), supervised.after("shell"));
  const Ran alone = shell("export LAWFUL_SUPERVISOR=off; " + program);
  EXPECT_EQ(alone.after("parent"), alone.after("shell"));
  EXPECT_EQ(run("", "Dies.InAProbe", "LAWFUL_SUPERVISOR=off").code, 1);
}
#endif

#ifndef _WIN32
TEST_F(Program, IsPassedASignalFromOutsideWhichIsNotShrunk) {
  const Ran ran = shell(
      built("tests/startup_subject") +
      " --gtest_filter=Dies.Stuck >log & until grep -qs seed log; do sleep 0.05; done; sleep 0.3; "
      "kill $!; wait $!; echo code $?; cat log");
  EXPECT_THAT(ran.output, AllOf(HasSubstr("code 143"), HasSubstr("stopped by SIGTERM"),
                                HasSubstr("Running case:"), Not(HasSubstr("Shrink path"))));
}
#endif

}  // namespace
