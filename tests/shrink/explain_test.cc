// What is marked as making no difference, and shrinking on several threads.
#include <atomic>
#include <thread>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;

const Options explained{.seed = 1, .explain = true};

struct Point {
  int x;
  int y;
};
struct Shape {
  std::string name;
  Point corner;
};

TEST(Explain, MarksArgumentsDrawsAndFieldsThatMakeNoDifference) {
  const auto body = [](int a, const List&, const Shape& shape) {
    lawful::draw("spare", gen::any<double>());
    return a < 10 || shape.corner.x < 5;
  };
  const Result result = check(law("some", body), explained);
  EXPECT_THAT(lawful::report(result), HasSubstr(R"(
  arg1 = 10
  arg2 = {}  // any value fails
  arg3 = Shape{.name = "", .corner = Point{.x = 5, .y = 0}}  // any value of .name or .corner.y fails
  spare = 0.0  // any value fails
)"));
  EXPECT_THAT(lawful::report(result),
              HasSubstr(", and " + std::to_string(result.shrink.explaining) + " to explain\n"));
}

template <class T>
bool is_marked(bool (*fails)(const T&)) {
  return !check(law("one", [=](const T& value) { return !fails(value); }), explained)
              .final_case.values.at(0)
              .free_parts.empty();
}

TEST(Explain, DoesNotMarkAValueThatMatters) {
  EXPECT_FALSE(is_marked<int>([](const int& x) { return x >= 0; }));
  EXPECT_FALSE(is_marked<int>([](const int& x) { return x != 0; }));
  EXPECT_FALSE(is_marked<int>([](const int& x) { return x < 1000000000; }));
  EXPECT_FALSE(is_marked<double>([](const double& x) { return x == x; }));
  EXPECT_FALSE(is_marked<List>([](const List& xs) { return xs.size() < 10; }));
  EXPECT_FALSE(is_marked<std::optional<int>>([](const std::optional<int>& x) { return x < 5; }));
  EXPECT_FALSE(is_marked<int>([](const int& x) { return lawful::assume(x == 0), true; }));
  EXPECT_FALSE(is_marked<std::string>([](const std::string& text) {
    return text.empty() || std::isdigit(static_cast<unsigned char>(text[0])) == 0;
  }));
  EXPECT_TRUE(is_marked<bool>([](const bool&) { return true; }));
  EXPECT_THAT(check(law("only", gen::constant(1), [](int) { return false; }), explained)
                  .final_case.values.at(0)
                  .free_parts,
              testing::IsEmpty());
}

TEST(Explain, TriesAllOfAFewValuesAndTheOtherNumbers) {
  const auto body = [](int few, int a, int b) { return a < 10 || few == 11 || a == b; };
  EXPECT_THAT(lawful::report(check(law("few", gen::integer<int>(0, 20), body), explained)),
              Not(HasSubstr("//")));
}

TEST(Explain, OutlivesAValueThatLoopsOrCrashes) {
  const auto body = [](std::uint64_t steps, int index, bool) {
    for (std::atomic<std::uint64_t> done = 0; done < steps;) ++done;
    if (index == std::numeric_limits<int>::max()) std::abort();
    return false;
  };
  const Result result = check(law("wild", body), explained);
  EXPECT_THAT(lawful::report(result),
              HasSubstr("  arg1 = 0\n  arg2 = 0\n  arg3 = false  // any value fails\n"));
  ASSERT_EQ(result.others.size(), 1U);
  EXPECT_EQ(result.others[0].fault.kind, lawful::Fault::Kind::crash);
}

TEST(Explain, RunsOnlyWhenAskedAndWithinTheBudget) {
  const lawful::Law counted = law("counted", [](int x, int) { return x < 10; });
  const Result plain = check(counted, {.seed = 1});
  EXPECT_EQ(plain.shrink.explaining, 0U);
  const Result tight =
      check(counted, {.seed = 1, .shrink_budget = plain.shrink.evaluations + 3, .explain = true});
  EXPECT_EQ(tight.shrink.evaluations, plain.shrink.evaluations);
  EXPECT_EQ(tight.shrink.explaining, 3U);
  EXPECT_THAT(tight.final_case.values.at(1).free_parts, testing::IsEmpty());
}

TEST(Threads, RunASlowLawsCandidatesSideBySideAndGiveTheSerialPath) {
  std::atomic<int> running = 0;
  std::atomic<bool> overlapped = false;
  const lawful::Law slow = law("slow", [&](const List& xs) {
    if (++running > 1) overlapped = true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    --running;
    if (xs.size() == 1 && xs[0] > 50) throw std::range_error("another bug");
    return xs.size() < 3 || xs[0] + 7L <= lawful::draw("bound", gen::integer<int>(0, 99)) ||
           xs[2] < 100;
  });
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const std::string token =
        check(slow, {.seed = seed, .shrink_budget = 0, .first_case = 300}).token;
    const Result serial = lawful::resume(slow, token);
    EXPECT_EQ(lawful::report(lawful::resume(slow, token, {.threads = 4})), lawful::report(serial));
  }
  EXPECT_TRUE(overlapped);
}

}  // namespace
