#include <cstdlib>

#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;

class Catch2 : public Process {
 protected:
  // CI names a second build of the subject, for Catch2 3.
  Ran run(const std::string& test) const {
    const char* other = std::getenv("CATCH2_SUBJECT");
    return shell("LAWFUL_CACHE=off " + (other != nullptr ? other : built("tests/catch2_subject")) +
                 " " + test);
  }
};

const auto is_shrunk_to_ten = HasSubstr("\n  arg1 = 10\n");

TEST_F(Catch2, ShrinksEachKindOfAssertionToOneFailureWithItsMessage) {
  for (const auto& [test, message] : std::vector<std::pair<std::string, std::string>>{
           {"check",
            "CHECK( x < 10 ) failed\n  with expansion:\n    10 < 10\n  with message:\n    x := "
            "10\n"},
           {"require", "REQUIRE( x < 10 ) failed"},
           {"false", "!(10 >= 10)"},
           {"fail", "on purpose"},
           {"nothrow", "too large"},
           {"throws", "CHECK_THROWS("},
           {"thread", "10 < 10"},
           {"limited", "10 < 10"}}) {
    const Ran ran = run(test);
    EXPECT_NE(ran.code, 0);
    EXPECT_THAT(ran.output,
                AllOf(is_shrunk_to_ten, HasSubstr(message), HasSubstr("assertions: 1 | 1 failed")));
  }
}

TEST_F(Catch2, PassesWhatCatch2WouldPass) {
  EXPECT_THAT(run("passes").output, HasSubstr("All tests passed (1 assertion"));
}

TEST_F(Catch2, ShowsASkipAsNeitherAPassNorAFailure) {
  const Ran ran = run("skips");
  EXPECT_EQ(ran.code, 0);
  EXPECT_THAT(ran.output, contains_match("Law skips skipped.*no device"));
}

TEST_F(Catch2, LosesNoAssertionInTheWorkerOfAPlainCheck) {
  EXPECT_THAT(run("'plain check'").output, HasSubstr("All tests passed (1 assertion"));
}

TEST_F(Catch2, RefusesASectionInABody) {
  for (const char* test : {"section", "'passed over'", "generator"}) {
    const Ran ran = run(test);
    EXPECT_NE(ran.code, 0);
    EXPECT_THAT(ran.output, HasSubstr("cannot hold a SECTION")) << test;
  }
}

TEST_F(Catch2, ShrinksAndReplaysACrashInAnyTestOrSection) {
  for (const char* test : {"'crash*'", "sections", "sections -c b"}) {
    const Ran ran = run(test);
    EXPECT_THAT(ran.output, is_shrunk_to_ten);
    EXPECT_THAT(shell(ran.after("Replay this case:")).output,
                AllOf(HasSubstr("replaying arg1 = 10"), HasSubstr("was stopped by")));
  }
}

}  // namespace
