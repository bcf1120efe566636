#include <lawful/gtest.h>

LAW(Text, Grows, const std::string& text, double /*unused*/) {
  EXPECT_GT((text + "!").size(), text.size());
}
LAW_SUITE(Odd, lawful::Suite("s", {lawful::law("a-b: c; [d] *", [](std::optional<int> n) {
                               return n.value_or(0) / 2 < 1 << 30;
                             })}));
