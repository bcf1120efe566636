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

}  // namespace
