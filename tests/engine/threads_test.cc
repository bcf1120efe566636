// The threads of a body, and of a run.
#include <atomic>
#include <future>
#include <thread>

#include "search/run.h"
#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;
using lawful::report;

TEST(BodysThreads, DrawValuesThatShrinkAndReplayInAnyOrder) {
  const lawful::Law sums = law("sums", [] {
    const auto drawn = [](const char* name) {
      return std::async(std::launch::async,
                        [name] { return lawful::draw(name, gen::any<List>()); });
    };
    auto left = drawn("left");
    auto right = drawn("right");
    const int own = lawful::draw("own", digit);
    const std::size_t sizes[] = {left.get().size(), right.get().size()};
    return sizes[0] < 2 || sizes[1] < 1 || own < 3;
  });
  const Result result = check(sums, seeded);
  ASSERT_EQ(result.status, Status::falsified) << report(result);
  EXPECT_EQ(result.final_case.text(), "own = 3, left = {0, 0}, right = {0}");
  for (int i = 0; i < 20; ++i)
    EXPECT_EQ(lawful::replay(sums, result.token).status, Status::falsified);
}

TEST(BodysThreads, AssumeNoteAndLabel) {
  const auto body = [](int bound) {
    return [bound](int x) {
      std::jthread([=] {
        lawful::assume(x % 2 == 0);
        lawful::label("even");
        lawful::note("half is ", x / 2);
        LAWFUL_ASSERT(x % 2 == 0 && x < bound);
      });
    };
  };
  const Result passed = check(law("even", digit, body(10)), {.cases = 100, .seed = 1});
  EXPECT_TRUE(passed.passed() && passed.discards > 0);
  EXPECT_EQ(passed.labels.at(0).count, 5U);
  EXPECT_THAT(check(law("even", digit, body(5)), seeded).final_case.notes,
              testing::ElementsAre("half is 3"));
}

TEST(BodysThreads, DiscardTheCaseWhenAFilterGivesUp) {
  const auto rare = gen::integer<int>(0, 1 << 20).filter([](int n) { return n % 200 == 77; });
  const Result result =
      check(law("rare",
                [&] { std::jthread([&] { LAWFUL_ASSERT(lawful::draw("n", rare) % 200 == 77); }); }),
            {.cases = 30, .seed = 1});
  EXPECT_TRUE(result.passed() && result.discards > 0) << report(result);
}

TEST(BodysThreads, GiveTheSerialResultWhenCasesRunSideBySide) {
  const lawful::Law draws = law("draws", [](bool b) {
    std::jthread([b] {
      lawful::label("true", b);
      const int n = lawful::draw("n", gen::integer<int>(0, 299));
      lawful::assume(n % 5 != 0);
      LAWFUL_ASSERT(n != 123);
    });
  });
  for (std::uint64_t seed = 0; seed < 8; ++seed)
    EXPECT_EQ(report(check(draws, {.cases = 200, .seed = seed, .threads = 3})),
              report(check(draws, {.cases = 200, .seed = seed})));
}

TEST(BodysThreads, FailureThatHappensOnlySideBySideIsNotLost) {
  std::atomic<int> inside = 0;
  const lawful::Law crowded = law("crowded", [&](int) {
    const int others = inside++;
    std::thread([=] { LAWFUL_ASSERT(others == 0); }).join();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    --inside;
  });
  EXPECT_EQ(check(crowded, {.cases = 200, .threads = 3}).status, Status::flaky);
}

TEST(BodysThreads, FailureThatComesAfterTheLastCaseIsNotLost) {
  using namespace lawful::detail;
  struct FailsLate : Observer {
    bool wants_every_case() const override { return true; }
    void ran(const Outcome& /*outcome*/, Origin /*origin*/) override {
      std::jthread([this] { LAWFUL_ASSERT(wants_every_case() == false); });
    }
  } observer;
  const lawful::Law late = law("late", [](int) {});
  EXPECT_EQ(
      run(late.definition(), {.options = {.cases = 1}}, *in_process(late.definition()), observer)
          .status,
      Status::flaky);
}

}  // namespace
