// Finding races, and shrinking, showing and replaying their schedules.
#include <cstring>

#include "schedules/common.h"

namespace {

lawful::Law adding() { return law("adds", gen::integer(0, 50), gen::integer(0, 50), adds_up); }

// Its assertion names each program that falls short.
template <class Holds>
void expect_of_each_program(Holds holds) {
  std::vector<std::string> short_of_it;
  for (const programs::Program& program : programs::all()) {
    if (!holds(program)) short_of_it.push_back(program.name);
  }
  EXPECT_THAT(short_of_it, testing::IsEmpty());
}

TEST(Schedules, FindEachBugAndReplayItInOneRun) {
  expect_of_each_program([](const programs::Program& program) {
    int runs = 0;
    const lawful::Law buggy = law(program.name, [&] { return ++runs, program.holds(false); });
    const Result result = check(buggy, {.cases = 20000, .seed = 1});
    runs = 0;
    return result.status == Status::falsified &&
           lawful::replay(buggy, result.token).status == Status::falsified && runs == 1 &&
           std::cmp_less_equal(result.final_case.threads.preemptions,
                               program.least_preemptions + 1);
  });
}

TEST(Schedules, PassEachSoundTwin) {
  expect_of_each_program([](const programs::Program& program) {
    const Result result = check(law(program.name, [&] { return program.holds(true); }), brief);
    return result.passed() && result.cases == 100 && !result.exhaustive;
  });
}

TEST(Schedules, ShrinkWithTheInputs) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    // It starts past the small cases.
    const Result result = check(adding(), {.cases = 1000, .seed = seed, .first_case = 20});
    EXPECT_EQ(result.final_case.text(), "arg1 = 1, arg2 = 1") << report(result);
    EXPECT_EQ(result.final_case.threads.preemptions, 1U);
    EXPECT_EQ(result.shrink.reason, ShrinkReason::complete);
  }
}

TEST(Schedules, AreShownWithTheLineOfEachSwitch) {
  int line = 0;
  const Result result = check(law("lines",
                                  [&] {
                                    int count = 0;
                                    const auto increment = [&] { line = __LINE__, ++count; };
                                    run_threads(increment, increment);
                                    return count == 2;
                                  }),
                              usual);
  EXPECT_THAT(report(result), HasSubstr("The threads took turns, with 1 preemption:"));
  EXPECT_THAT(result.final_case.threads.table, contains_match("^body +thread 1 +thread 2\n"));
  EXPECT_THAT(result.final_case.threads.table,
              HasSubstr("schedules_test.cc:" + std::to_string(line) + " PREEMPTED before a write"));
}

TEST(Schedules, AreTheSameForACaseThatIsTakenDown) {
  int runs = 0;
  const lawful::Law chatty = law("chatty", [&](const std::function<int(int)>& function) {
    ++runs;
    std::atomic<int> total = 0;
    const auto add = [&](const char* name) {
      for (int time = 0; time < 20; ++time) {
        lawful::note(lawful::draw(name, gen::any<List>()), function(time));
        lawful::label(name);
        time == 17 ? total = total + 1 : ++total;
      }
    };
    run_threads([&] { add("first"); }, [&] { add("second"); });
    return total == 40;
  });
  const Result result = check(chatty, {.cases = 5000, .seed = 1, .shrink_budget = 0});
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_EQ(runs, result.cases + 1);
}

TEST(Schedules, AreSearchedAgainWhenTheCodeHasMovedUnderAToken) {
  int extra = 0;
  const lawful::Law moving = law("moving", [&] {
    std::atomic<int> total = 0;
    std::atomic<int> noise = 0;
    const auto add = [&] {
      for (int step = 0; step < extra; ++step) ++noise;
      total = total + 1;
    };
    run_threads(add, add);
    return total == 2;
  });
  const std::string token = check(moving, usual).token;
  extra = 7;
  EXPECT_EQ(lawful::replay(moving, token).status, Status::falsified);
}

TEST(Schedules, AreTriedOnAnExample) {
  const Result result = check(
      law("adds", gen::integer(0, 50), gen::integer(0, 50), lawful::example(3, 4), adds_up), usual);
  EXPECT_EQ(result.origin, Result::Origin::example);
  EXPECT_EQ(result.final_case.text(), "arg1 = 1, arg2 = 1");
}

TEST(Schedules, FindARaceOnFirstUseThatAnEarlierCheckWouldHide) {
  static std::atomic<bool> is_ready = false;
  static std::atomic<int> times = 0;
  const auto use = [] {
    if (!is_ready) is_ready = true, ++times;
  };
  EXPECT_TRUE(check(law("alone", use), brief).passed());
  const lawful::Law together = law("together", [&] { return run_threads(use, use), times == 1; });
  EXPECT_EQ(check(together, brief).status, Status::falsified);
}

TEST(Schedules, LeaveALawWithNoThreadsAsItWas) {
  const Result result = check(law("alone",
                                  [](bool) {
                                    const auto start = std::chrono::steady_clock::now();
                                    std::this_thread::sleep_for(1ms);
                                    return std::chrono::steady_clock::now() - start >= 1ms;
                                  }),
                              usual);
  EXPECT_THAT(report(result), HasSubstr("passed all 2 cases"));
}

TEST(Schedules, TearAStructThatIsCopiedWhileItChanges) {
  const Result result = check(law("struct",
                                  [] {
                                    using Row = std::array<long, 8>;
                                    const Row ones{1, 1, 1, 1, 1, 1, 1, 1};
                                    Row shared{};
                                    Row seen{};
                                    run_threads([&] { shared = ones; }, [&] { seen = shared; });
                                    LAWFUL_ASSERT(shared == ones);
                                    return seen.front() == seen.back();
                                  }),
                              usual);
  EXPECT_EQ(result.fault.message, "The law returned false.");
  EXPECT_THAT(result.final_case.threads.table, HasSubstr("PREEMPTED within"));
}

TEST(Schedules, GetIntoTheMiddleOfMemcpy) {
  const Result result = check(law("bytes",
                                  [] {
                                    char shared[64] = {};
                                    char seen[64];
                                    run_threads([&] { std::memset(shared, 1, sizeof shared); },
                                                [&] { std::memcpy(seen, shared, sizeof seen); });
                                    return seen[0] == seen[63];
                                  }),
                              usual);
  EXPECT_THAT(result.final_case.threads.table, HasSubstr("PREEMPTED within"));
}

}  // namespace
