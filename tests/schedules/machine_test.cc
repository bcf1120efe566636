// State machines whose threads are scheduled.
#include <lawful/machine.h>

#include <mutex>

#include "schedules/common.h"

namespace {

using lawful::command;

struct Tickets {
  std::atomic<int> next = 0;
  std::atomic<int> inside = 0;
};

// A ticket is wrong only if `crowd` threads are taking one at once.
lawful::Law tickets(int crowd, std::size_t branches) {
  const auto take = command("take")
                        .run([crowd](Tickets& it) {
                          const bool is_crowded = ++it.inside >= crowd;
                          const int ticket = it.next++;
                          return --it.inside, is_crowded ? -1 : ticket;
                        })
                        .check([](int model, int ticket) { return ticket == model; })
                        .update([](int& model) { ++model; });
  return lawful::parallel_state_machine(
      "tickets", 0, [] { return Tickets(); }, take, lawful::branches(branches));
}

TEST(ScheduledMachine, FindsWhatTakesThreeThreads) {
  EXPECT_TRUE(check(tickets(3, 2), {.cases = 300, .seed = 1}).passed());
  const Result result = check(tickets(3, 3), usual);
  EXPECT_EQ(result.final_case.values.size(), 3U) << report(result);
  EXPECT_EQ(result.final_case.threads.preemptions, 2U);
  EXPECT_EQ(lawful::replay(tickets(3, 3), result.token).final_case.text(),
            result.final_case.text());
}

TEST(ScheduledMachine, ShrinksADeadlock) {
  using Pair = std::array<std::mutex, 2>;
  const auto take = command("take").given(gen::any<bool>()).run([](Pair& pair, bool backward) {
    const std::lock_guard one(pair[backward ? 1 : 0]);
    const std::lock_guard two(pair[backward ? 0 : 1]);
  });
  const Result result =
      check(lawful::parallel_state_machine("locks", 0, [] { return Pair(); }, take), usual);
  EXPECT_EQ(result.fault.label, "a deadlock");
  EXPECT_EQ(result.final_case.text(), "thread 1: take(false); thread 2: take(true);");
}

TEST(ScheduledMachine, MayBeASequentialOneWhoseStepsStartThreads) {
  const auto add = command("add").given(gen::integer(0, 9)).run([](int& /*system*/, int times) {
    LAWFUL_ASSERT(adds_up(times, 1));
  });
  const Result result = check(lawful::state_machine("steps", 0, [] { return 0; }, add), usual);
  EXPECT_EQ(result.final_case.text(), "add(1);") << report(result);
}

}  // namespace
