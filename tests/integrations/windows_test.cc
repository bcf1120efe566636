#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using Windows = Process;

TEST_F(Windows, SavesFailuresUnderAnyPath) {
  const std::string deep = std::string(200, 'a') + "\\" + std::string(200, 'b');
  for (const std::string& cache : {std::string("Gr\u00FC\u00DFe \u65E5\u672C & co"), deep}) {
    const std::string flags = "--filter=up '--cache=" + cache + "'";
    EXPECT_THAT(runner(flags).output, testing::Not(HasSubstr("Warning")));
    EXPECT_THAT(runner(flags).output, HasSubstr("falsified on a saved case"));
    gtest("Dies.Abort", "LAWFUL_CACHE='" + cache + "'");
    EXPECT_THAT(gtest("Dies.Abort", "LAWFUL_CACHE='" + cache + "'").output,
                HasSubstr("on a saved case"));
  }
  EXPECT_TRUE(exists(folder / u8"Gr\u00FC\u00DFe \u65E5\u672C & co"));
}

TEST_F(Windows, PrintsCommandsThatNeitherShellChanges) {
  std::filesystem::create_directory(folder / "a b");
  const std::string program = built("tests/gtest_subject");
  std::filesystem::copy(program.substr(1, program.size() - 2), folder / "a b");
  const Ran found = shell("'a b\\gtest_subject' --gtest_filter=Plain.Expects --price=$5");
  EXPECT_THAT(
      found.after("Replay this case:"),
      contains_match(R"(^C:\\.*\\"a b"\\gtest_subject.exe --lawful_hex=2d2d70726963653d2435 )"
                     "--gtest_filter=Plain.Expects --lawful_replay=[-_0-9A-Za-z]+$"));
  EXPECT_THAT(shell(found.after("Replay this case:")).output,
              HasSubstr("falsified on the replayed case"));
}

TEST_F(Windows, NamesAStackOverflowOnAnyThread) {
  for (const char* test : {"Dies.Overflow", "Dies.ThreadOverflow"})
    EXPECT_THAT(gtest(test).output,
                AllOf(HasSubstr("xs = {0, 10}"), HasSubstr("ended in a stack overflow")));
}

}  // namespace
