#include <lawful/abseil.h>

#include "support/support.h"

namespace {

TEST(Abseil, HasTimesToTheirEnds) {
  const auto has_quarters = [](absl::Duration duration) {
    return absl::AbsDuration(duration) < absl::Hours(1) &&
           absl::Trunc(duration, absl::Nanoseconds(1)) != duration;
  };
  EXPECT_EQ(smallest(gen::any<absl::Duration>(), has_quarters), "0.25ns");
  EXPECT_EQ(smallest(gen::any<absl::Duration>(), [](auto each) { return each > absl::Minutes(1); }),
            "1m1s");
  EXPECT_TRUE(
      reaches(gen::any<absl::Time>(), [](auto time) { return time == absl::InfinitePast(); }));
  EXPECT_EQ(smallest(gen::any<absl::CivilHour>(), [](auto hour) { return hour.hour() == 23; }),
            "1970-01-01T23");
  EXPECT_EQ(smallest(gen::any<absl::int128>(), [](absl::int128 n) { return n < 0; }), "-1");
}

TEST(Abseil, HasStatusesWithAndWithoutValues) {
  using Answer = absl::StatusOr<int>;
  EXPECT_THAT(smallest(gen::any<Answer>(), [](const Answer& each) { return each.value_or(0) > 4; }),
              HasSubstr("5"));
  EXPECT_THAT(smallest(gen::any<Answer>(), [](const Answer& each) { return !each.ok(); }),
              HasSubstr("CANCELLED"));
  EXPECT_TRUE(reaches(gen::any<absl::Status>(), [](const absl::Status& status) {
    return absl::IsUnauthenticated(status) && status.GetPayload("a").has_value();
  }));
}

TEST(Abseil, HasCordsOfSeveralChunks) {
  EXPECT_EQ(simplest(gen::any<absl::Cord>()), "absl::Cord()");
  EXPECT_EQ(
      smallest(gen::any<absl::Cord>(), [](const absl::Cord& cord) { return !cord.TryFlat(); }),
      R"(absl::MakeFragmentedCord({"a", "a"}))");
}

}  // namespace
