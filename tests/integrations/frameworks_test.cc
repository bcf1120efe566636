// doctest and Boost.Test, whose subjects have tests of the same names.
#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Subject {
  std::string program;
  std::string filter;
  std::string mark_of_failure;
  std::string crashing_test;
  std::string xml_flags;
};

void PrintTo(const Subject& subject, std::ostream* out) { *out << subject.program; }

class Framework : public Process, public testing::WithParamInterface<Subject> {
 protected:
  Ran run(const std::string& test, const std::string& environment = "") const {
    return shell(environment + " " + built("tests/" + GetParam().program + "_subject") + " " +
                 GetParam().filter + test);
  }
};

TEST_P(Framework, ShrinksEachKindOfAssertionToOneFailure) {
  for (const auto& [test, words] :
       std::vector<std::pair<std::string, std::string>>{{"check", "x := 10"},
                                                        {"require", "x"},
                                                        {"fail", "on purpose"},
                                                        {"fail_check", "on purpose"},
                                                        {"throws", "too large"},
#ifndef __MINGW32__  // There, doctest's own thread-local variables crash as a thread ends.
                                                        {"thread", "x < 10"},
#endif
                                                        {"isolated", "x < 10"}}) {
    const Ran ran = run(test);
    EXPECT_NE(ran.code, 0);
    EXPECT_THAT(ran.output,
                AllOf(HasSubstr(" falsified "), HasSubstr("\n  arg1 = 10\n"), HasSubstr(words)));
    EXPECT_EQ(ran.count(GetParam().mark_of_failure), 1U) << ran.output;
  }
}

TEST_P(Framework, PassesWarningsAndStillFailsItsOwnAssertionsAfterALaw) {
  EXPECT_EQ(run("passes").code, 0);
  EXPECT_THAT(run("passes", "LAWFUL_CASES=7 LAWFUL_THREADS=2").output, HasSubstr("passed 7 cases"));
  const Ran ran = run("afterwards");
  EXPECT_NE(ran.code, 0);
  EXPECT_THAT(ran.output, HasSubstr("1 + 1 == 3"));
}

TEST_P(Framework, ShrinksSavesAndReplaysACrash) {
  const Ran ran = run(GetParam().crashing_test);
  EXPECT_NE(ran.code, 0);
  EXPECT_THAT(ran.output, AllOf(HasSubstr("\n  arg1 = 10\n"), HasSubstr("SIGABRT")));
  EXPECT_THAT(shell(ran.after("Replay this case:")).output, HasSubstr("replaying arg1 = 10"));
  EXPECT_THAT(run(GetParam().crashing_test).output, HasSubstr("on a saved case"));
}

TEST_P(Framework, WritesOneFailureToItsResults) {
  run("isolated " + GetParam().xml_flags);
  EXPECT_EQ((Ran{0, read("out.xml")}.count("<failure")), 1U) << read("out.xml");
}

INSTANTIATE_TEST_SUITE_P(Each, Framework,
                         testing::Values(Subject{"doctest", "-tc=", "ERROR: ", "crashes*",
                                                 "-r=junit -o=out.xml"},
                                         Subject{"boost", "--run_test=", "error: in ",
                                                 "suite/crashes", "--logger=JUNIT,all,out.xml"}),
                         [](const auto& each) { return each.param.program; });

using Doctest = Process;

TEST_F(Doctest, RefusesASubcaseInABody) {
  for (const char* test : {" -tc=subcase", " '-tc=passed over'"}) {
    const Ran ran = shell(built("tests/doctest_subject") + test);
    EXPECT_NE(ran.code, 0);
    EXPECT_THAT(ran.output, HasSubstr("cannot hold a SUBCASE"));
  }
}

TEST_F(Doctest, KeepsTestsOfOneNameApartInAWorker) {
  EXPECT_THAT(shell(built("tests/doctest_subject") + " -tc=twin").output,
              AllOf(HasSubstr("Law twin passed"), HasSubstr("\n  arg1 = 10\n")));
}

}  // namespace
