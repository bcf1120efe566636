#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Cache = Process;

TEST_F(Cache, TriesTheSmallestCaseFirstUntilItPasses) {
  const Ran found = gtest("Plain.Expects");
  ASSERT_EQ(saved_files().size(), 1U);
  const Ran again = gtest("Plain.Expects");
  EXPECT_THAT(again.output, AllOf(HasSubstr("trying 1 saved case first"),
                                  HasSubstr("falsified on a saved case"), HasSubstr("0 steps")));
  EXPECT_THAT(gtest("Plain.Expects", "LAWFUL_SEED=1").output, Not(HasSubstr("saved case")));
  EXPECT_EQ(saved_files().size(), 1U);
  EXPECT_EQ(gtest("Plain.Expects", "MENDED=1").code, 0);
  EXPECT_EQ(saved_files().size(), 0U);
}

TEST_F(Cache, KeepsAFlakyCaseThoughItPasses) {
  EXPECT_THAT(gtest("Plain.FailsOnce").output, HasSubstr("is flaky"));
  EXPECT_EQ(gtest("Plain.FailsOnce", "MENDED=1").code, 0);
  EXPECT_EQ(saved_files().size(), 1U);
}

TEST_F(Cache, KeepsLawsOfOneNameInOneTestApart) {
  gtest("Twins.OneName");
  EXPECT_THAT(gtest("Twins.OneName", "LAWFUL_CASES=1").output,
              HasSubstr("falsified on a saved case"));
}

TEST_F(Cache, CanBeMovedOrTurnedOff) {
  gtest("Plain.Expects", "LAWFUL_CACHE=Off");
  gtest("Plain.Expects", "LAWFUL_CACHE='else where'");
  EXPECT_EQ(saved_files().size(), 0U);
  EXPECT_TRUE(exists(folder / "else where"));
}

TEST_F(Cache, ThatIsDamagedOrUnwritableWarnsAndHidesNoVerdict) {
  gtest("Plain.Expects");
  write(saved_files().at(0), "token: 1cut");
  EXPECT_THAT(gtest("Plain.Expects").output,
              AllOf(HasSubstr("Warning: ignoring the damaged file"), HasSubstr("xs = {0, 0, 0}")));
  write("file", "");
  EXPECT_THAT(gtest("Plain.Expects", "LAWFUL_CACHE=file").output,
              AllOf(HasSubstr("cannot be saved"), HasSubstr("xs = {0, 0, 0}")));
}

#ifndef _WIN32
TEST_F(Cache, IsSafeUnderManyRunsAtOnce) {
  const Ran ran =
      shell("for i in 1 2 3 4 5 6 7 8; do " + built("tests/gtest_subject") +
            " --gtest_filter=Plain.Expects --gtest_repeat=5 >$i.txt & done; wait; cat ?.txt");
  EXPECT_EQ(ran.count("\n  xs = {0, 0, 0}\n"), 40U);
  EXPECT_EQ(ran.count("Warning"), 0U);
}
#endif

TEST_F(Cache, KeepsTheCaseOfALawThatChangesPlacesWithItsTwin) {
  gtest("Twins.OneName");
  for (int run = 0; run < 2; ++run)
    EXPECT_THAT(gtest("Twins.OneName", "SWAPPED=1 LAWFUL_CASES=1").output,
                HasSubstr("falsified on a saved case"));
  EXPECT_EQ(gtest("Twins.OneName", "MENDED=1").code, 0);
  EXPECT_EQ(saved_files().size(), 0U);
}

TEST_F(Cache, KeepsACaseWhoseLawDidNotRunBesideItsTwin) {
  gtest("Twins.OneName");
  EXPECT_EQ(gtest("Twins.OneName", "ONLY_FIRST=1").code, 0);
  EXPECT_EQ(saved_files().size(), 1U);
}

TEST_F(Cache, FindsACrashAgainThatWasSavedUnderRepeats) {
  const auto is_shrunk = HasSubstr("\n  arg1 = 10\n");
  EXPECT_THAT(gtest("Repeated.* --gtest_repeat=99", "QUIET_RUNS=20").output, is_shrunk);
  EXPECT_THAT(gtest("Repeated.*").output, AllOf(HasSubstr("on a saved case"), is_shrunk));
}

#ifndef _WIN32
TEST_F(Cache, IsTriedButNotDroppedByAnotherBuildOfTheSameName) {
  gtest("Plain.Expects");
  const Ran other = shell("mkdir other && cp " + built("tests/gtest_subject") +
                          " other && MENDED=1 other/gtest_subject --gtest_filter=Plain.Expects");
  EXPECT_THAT(other.output,
              AllOf(HasSubstr("trying 1 saved case"), HasSubstr(" cases (0 discarded)")));
  EXPECT_EQ(gtest("Plain.Expects --backend=other", "MENDED=1").code, 0);
  EXPECT_EQ(saved_files().size(), 1U);
}
#endif

TEST_F(Cache, KeepsACaseThatTookMoreRepeatsThanThisRunHas) {
  gtest("Plain.Expects", "LAWFUL_REPEATS=3");
  gtest("Plain.Expects", "MENDED=1");
  EXPECT_EQ(saved_files().size(), 1U);
  gtest("Plain.Expects", "MENDED=1 LAWFUL_REPEATS=3");
  EXPECT_EQ(saved_files().size(), 0U);
}

// The folders and the files are as the first release wrote them.
TEST_F(Cache, OpensFilesOfFormatOne) {
  write(".lawful/Plain_Expects-f7d2a9bc40bf/f23e9e1168d4.case",
        "# A failing case, which Lawful tries first until it passes.\nlaw: "
        "\"Plain.Expects\"\ntoken: 1TO1NFBsAAAADPc8Z\n");
  write(".lawful/Twins_OneName_bounded__2-61ca0fbd4567/e471e5e5169c.case",
        "# A failing case, which Lawful tries first until it passes.\nlaw: \"Twins.OneName/bounded "
        "#2\"\ntoken: 13wmfDLDi3f8\n");
  EXPECT_EQ(gtest("Plain.Expects", "MENDED=1").code, 0);
  EXPECT_EQ(gtest("Plain.Expects:Twins.*", "LAWFUL_CASES=1").count("falsified on a saved case"),
            2U);
  EXPECT_EQ(gtest("Plain.Expects:Twins.*", "MENDED=1").code, 0);
  EXPECT_EQ(saved_files().size(), 0U);
}

TEST_F(Cache, GoesToBazelsOutputsAndIsStillReadFromTheWorkingFolder) {
  const std::string bazel = "TEST_UNDECLARED_OUTPUTS_DIR=outputs";
  gtest("Plain.OnAThread", bazel);
  EXPECT_EQ(saved_files().size(), 0U);
  EXPECT_EQ(saved_files("outputs").size(), 1U);
  gtest("Plain.Expects");
  EXPECT_THAT(gtest("Plain.Expects", bazel).output, HasSubstr("on a saved case"));
}

TEST_F(Cache, IsReplayedThroughBazelUnderBazel) {
  EXPECT_THAT(gtest("Plain.Expects", "TEST_TARGET=//a:b").after("Replay this case:"),
              is_match("bazel test //a:b .* --test_env=LAWFUL_REPLAY=[^ ]+ "
                       "--test_arg=--gtest_filter=Plain.Expects"));
}

}  // namespace
