#include <lawful/fuzz.h>

#include "support/support.h"

namespace {

void fuzz(std::uint8_t byte) {
  static const lawful::Law law =
      lawful::law("bytes", [](std::uint8_t x) { return lawful::assume(x != 1), x != 2; });
  lawful::detail::fuzz_once(law, &byte, 1);
}

TEST(FuzzTarget, AbortsOnlyOnAFailureAndShowsItsCase) {
  EXPECT_EXIT((fuzz(0), fuzz(1), std::_Exit(0)), testing::ExitedWithCode(0), "");
  EXPECT_DEATH(fuzz(2), "arg1 = 2");
}

TEST(FuzzTarget, RunsItsExamplesFirst) {
  const auto with = [](int value) {
    return lawful::law("rare", lawful::example(value), [](int x) { return x != 77123; });
  };
  EXPECT_EQ(lawful::detail::with_examples_run(with(1)).name(), "rare");
  EXPECT_DEATH(static_cast<void>(lawful::detail::with_examples_run(with(77123))),
               "on an example\n\n  arg1 = 77123");
}

}  // namespace
