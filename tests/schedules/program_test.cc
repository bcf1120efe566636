// Whole programs whose threads are scheduled.
#include "schedules/common.h"
#include "support/process.h"

namespace {

using ScheduledProgram = Process;

TEST_F(ScheduledProgram, ShrinksACrashAndReplaysItInAnotherProcess) {
  const Ran first =
      shell(built("tests/schedules/schedules_subject") + " --filter=crashes --seed=1");
  EXPECT_NE(first.code, 0);
  EXPECT_THAT(first.output, HasSubstr("with 1 preemption"));
  EXPECT_THAT(first.output, HasSubstr("arg1 = 1\n"));
  EXPECT_THAT(shell(first.after("Replay this case:")).output, HasSubstr("SIGSEGV"));
}

TEST_F(ScheduledProgram, FindsARaceOnFirstUseAndKeepsIt) {
  const std::string command = built("tests/schedules/schedules_subject") + " --filter=initialises";
  EXPECT_THAT(shell(command + " --seed=1").output, HasSubstr("with 1 preemption"));
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(shell(command).output, testing::AllOf(HasSubstr("falsified on a saved case"),
                                                      HasSubstr("with 1 preemption")));
  }
}

TEST_F(ScheduledProgram, FindsARaceOnFirstUseThatAnEarlierLawWouldHide) {
  const Ran ran = shell(built("tests/schedules/schedules_subject") + " --filter='init*' --seed=1");
  EXPECT_THAT(ran.output, HasSubstr("1 passed, 1 failed"));
  EXPECT_THAT(shell(ran.after("Replay this case:")).output, HasSubstr("times_set_up == 1"));
}

TEST_F(ScheduledProgram, FindsARaceOnFirstUseThoughItHasOtherThreads) {
  EXPECT_THAT(shell("WITH_A_THREAD=1 " + built("tests/schedules/schedules_subject") +
                    " --filter=initialises --seed=1")
                  .output,
              HasSubstr("with 1 preemption"));
}

TEST_F(ScheduledProgram, FindsARaceOnFirstUseThatFewInputsReach) {
  EXPECT_THAT(
      shell(built("tests/schedules/schedules_subject") + " --filter=rarely --seed=1").output,
      HasSubstr("arg1 = 77"));
}

TEST_F(ScheduledProgram, KeepsOtherFailuresWhenItShrinksAgainInACopy) {
  const Ran ran = shell(built("tests/schedules/schedules_subject") + " --filter=spoils --seed=1");
  EXPECT_THAT(ran.output, HasSubstr("arg1 = 50"));
  EXPECT_THAT(ran.output, HasSubstr("is_spoilt && input == 0"));
}

TEST_F(ScheduledProgram, DoesNotShrinkToWhatADeadlockHasLeftBehind) {
  const Ran ran =
      shell(built("tests/schedules/schedules_subject") + " --filter='leaves*' --seed=1");
  EXPECT_THAT(ran.output, HasSubstr("thread 2 waits for a mutex that thread 3 holds"));
  EXPECT_THAT(ran.output,
              HasSubstr("Earlier in this process, leaves a permit taken came to a standstill"));
}

TEST_F(ScheduledProgram, TellsOfTheFailureThatLeftAThreadUnjoined) {
  EXPECT_THAT(
      shell(built("tests/schedules/schedules_subject") + " --filter=throws --seed=1").output,
      HasSubstr("Before that, it had failed: LAWFUL_ASSERT(!has_run)"));
}

TEST_F(ScheduledProgram, TheExampleShowsARaceAndADeadlock) {
  const Ran ran = shell(built("examples/threads") + " --seed=1");
  EXPECT_THAT(ran.output, HasSubstr("balance = 1\n  amount = 1\n"));
  EXPECT_THAT(ran.output, HasSubstr("A deadlock"));
}

TEST_F(ScheduledProgram, SavesADeadlockAndTriesItFirst) {
  const std::string command = built("tests/schedules/schedules_subject") + " --filter=deadlocks";
  EXPECT_THAT(shell(command + " --seed=1 --threads=2").output, HasSubstr("A deadlock"));
  EXPECT_THAT(shell(command + " --isolate").output, HasSubstr("falsified on a saved case"));
}

}  // namespace
