#include <nlohmann/json.hpp>

#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Runner = Process;
using Example = Process;

TEST_F(Runner, PrintsATableAndASummaryAndSetsItsExitCode) {
  const Ran ran = runner("--filter=halving");
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.output, testing::EndsWith("                         down     up\n"
                                            "halving.shrinks          ok       FAILED\n"
                                            "halving.is not negative  ok       ok\n\nFAILED "
                                            "up/halving.shrinks\n3 passed, 1 failed\n"));
  EXPECT_EQ(runner("--filter 'DOWN/*'").code, 0);
}

TEST_F(Runner, ListsAndExplainsItself) {
  EXPECT_EQ(runner("--list --filter=down").output,
            "down/halving.shrinks\ndown/halving.is not negative\n");
  EXPECT_THAT(runner("--help").output,
              AllOf(HasSubstr("--shrink-budget=N"), HasSubstr("--jobs=N")));
}

TEST_F(Runner, LetsAFlagBeatTheEnvironment) {
  EXPECT_THAT(runner("--filter=down --cases=7 --scale=2", "LAWFUL_CASES=9").output,
              HasSubstr("passed 14 cases"));
}

TEST_F(Runner, PrintsCommandsThatReplayForAnyName) {
  const Ran found = runner("--filter=odd");
  EXPECT_THAT(shell(found.after("Replay this case:")).output,
              AllOf(HasSubstr("arg1 = 10"), HasSubstr("0 passed, 1 failed")));
  EXPECT_EQ(shell(found.after("Replay this run:")).after("Shrink path:"),
            found.after("Shrink path:"));
}

TEST_F(Runner, ReplaysOneTokenOnEveryImplementation) {
  EXPECT_THAT(runner("--replay=" + runner("--filter=up").after("--replay=")).output,
              AllOf(HasSubstr("did not reproduce"), HasSubstr("1 passed, 1 failed")));
}

TEST_F(Runner, ExitsWithTwoForMisuse) {
  const std::string token = runner("--filter=up").after("--replay=");
  for (const auto& [ran, sentence] : std::vector<std::pair<Ran, std::string>>{
           {runner("--filter=nothing"),
            "The filter \"nothing\" matches no law; --list shows their names.\n"},
           {runner("--sead=1"), "There is no flag \"--sead\"; --help lists them.\n"},
           {runner("--seed=-1"), "Cannot use --seed=-1: it must be a whole number"},
           {runner("--seed"), "needs a value"},
           {runner("--duration=5"), "a time with its unit"},
           {runner("--replay=@missing"), "cannot be read"},
           {runner("--filter=odd --replay=" + token), "No law took the token"},
           {runner("--json=missing/out.json"), "Cannot write"},
           {runner("", "SUITE=twice"), "Two laws are named"},
           {runner("", "SUITE=misuse"), "minimum above its maximum"}}) {
    EXPECT_EQ(ran.code, 2) << ran.output;
    EXPECT_THAT(ran.output, HasSubstr(sentence));
  }
}

#ifndef _WIN32
TEST_F(Runner, UsesColourAndAProgressLineOnATerminalOnly) {
  const std::string on_a_terminal =
      "script -qec \"" + built("tests/runner_subject") + " --filter=down\" /dev/null </dev/null";
  EXPECT_THAT(shell(on_a_terminal).output, AllOf(HasSubstr("\033[32m"), HasSubstr("[1/2] down/")));
  EXPECT_THAT(shell("NO_COLOR=1 " + on_a_terminal).output, Not(HasSubstr("\033[32m")));
  EXPECT_THAT(runner("").output, Not(HasSubstr("\033")));
}
#endif

TEST_F(Runner, GivesTheSameResultsWithJobs) {
  const auto results = [&](const std::string& flags) {
    runner("--seed=1 --json=out.json " + flags);
    auto laws = nlohmann::json::parse(read("out.json"))["laws"];
    for (auto& law : laws) law.erase("seconds");
    return laws;
  };
  const auto serial = results("");
  EXPECT_EQ(serial.at(3)["failure"]["final_case"][0]["text"], "1");
  EXPECT_EQ(results("--jobs=3 --threads=2"), serial);
}

TEST_F(Runner, BlamesOnlyTheLawWhoseThreadFailed) {
  EXPECT_THAT(runner("--filter=threads --jobs=2", "SUITE=threads").output,
              testing::EndsWith("\n\nFAILED threads.spawns\n1 passed, 1 failed\n"));
}

TEST_F(Runner, DoesNotPassALawWhoseGoogleTestAssertionFailed) {
  EXPECT_THAT(gtest("Hidden.InTheRunner").output, HasSubstr("code 2"));
}

TEST_F(Runner, LeavesBazelsFileOnlyIfItEndsBeforeItsTime) {
  runner("", "TEST_PREMATURE_EXIT_FILE=early");
  EXPECT_FALSE(exists(folder / "early"));
  runner("", "TEST_PREMATURE_EXIT_FILE=early SUITE=crash");
  EXPECT_TRUE(exists(folder / "early"));
}

TEST_F(Runner, WritesResultsForBazelUnlessItCrashes) {
  runner("", "XML_OUTPUT_FILE=out.xml");
  EXPECT_THAT(read("out.xml"), AllOf(HasSubstr(R"x(tests="5" failures="2" errors="0")x"),
                                     HasSubstr(R"x(<testcase name="up/halving.shrinks")x")));
#ifndef _WIN32
  EXPECT_EQ(shell("xmllint --noout out.xml").code, 0);
#endif
  runner("--xml=out.xml", "SUITE=crash");
  EXPECT_FALSE(exists(folder / "out.xml"));
}

TEST_F(Runner, FollowsTheShardingProtocol) {
  EXPECT_THAT(runner("", "GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=0").output,
              HasSubstr("2 passed, 1 failed"));
  EXPECT_THAT(
      runner("", "TEST_TOTAL_SHARDS=2 TEST_SHARD_INDEX=1 TEST_SHARD_STATUS_FILE=status").output,
      HasSubstr("1 passed, 1 failed"));
  EXPECT_TRUE(exists(folder / "status"));
}

TEST_F(Example, SortFindsItsLostDuplicate) {
  const Ran ran = shell(built("examples/sort"));
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.output, HasSubstr("\n  xs = {0, 0, 0, 0}\n"));
}

// Later releases of these libraries have mended the bugs.
#if NLOHMANN_JSON_VERSION_MINOR == 11 && NLOHMANN_JSON_VERSION_PATCH == 2
TEST_F(Example, RealLibrariesHaveEightBugs) {
  EXPECT_THAT(
      shell(built("examples/real_libraries") + " --seed=1").output,
      testing::EndsWith("FAILED json.integers compare as integers\nFAILED fmt.padding keeps the "
                        "number\nFAILED cpp_int.++ adds one\nFAILED deque/sequence.insert\nFAILED "
                        "robin_map/map.erase\nFAILED flat_map/map.merge\nFAILED "
                        "circular_buffer/sequence.insert\nFAILED static_vector/sequence.an "
                        "exception leaves it valid\n8 passed, 8 failed\n"));
}
#endif

TEST_F(Example, VectorLikeFailsOnlyTheReversedSlice) {
  EXPECT_THAT(
      shell(built("examples/vector_like") + " --seed=1").output,
      AllOf(
          HasSubstr("\n  input = {0, 1}\n  indices = {0, 1}\n"),
          testing::EndsWith(
              "FAILED Reversing/VectorLike.a slice has the chosen values\n14 passed, 1 failed\n")));
}

#ifdef HAS_NATIVE_LIBRARIES
TEST_F(Example, KeyValueStoreShrinksToAPutAResetAndARead) {
  EXPECT_THAT(shell(built("examples/kv_store") + " --seed=1 --cases=200").output,
              AllOf(HasSubstr("\n\n  put(\"a\", 0);\n  reset();\n  auto r3 = get(\"a\");  // 0\n"),
                    HasSubstr("2 passed, 1 failed")));
}
#endif

TEST_F(Example, BankShrinksToOneDepositJustOverTheLimit) {
  EXPECT_THAT(
      shell(built("examples/bank") + " --seed=1 --contract-report").output,
      AllOf(HasSubstr("\n  initial = Account(0)  // any value fails\n  deposit(10001);\n\n"),
            HasSubstr("\"no_free_money\" is violated"), HasSubstr("Contracts: 4,")));
}

TEST_F(Example, ToolsHandsBackTheMessageAndRetries) {
  const Ran ran = shell(built("examples/tools"));
  EXPECT_EQ(ran.code, 0);
  EXPECT_THAT(ran.output, AllOf(HasSubstr("call validate first"),
                                testing::EndsWith("validate: valid\nsave: saved as revision 1\n")));
}

TEST_F(Example, FuzzShrinksAFuzzersInput) {
  EXPECT_EQ(shell(built("examples/fuzz") + " --cases=100000").code, 0);
  write("crash",
        "\xD1\xA9\xC7\x5E\x09"
        "DROP\xff table");
  EXPECT_THAT(shell(built("examples/fuzz") + " --fuzz-input=crash").output,
              HasSubstr("\n  magic = 1590143441\n  command = \"DROP\"\n"));
}

}  // namespace
