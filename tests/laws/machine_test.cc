#include <lawful/machine.h>

#include <sched.h>

#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::command;
using Queue = std::deque<int>;

const auto push = command("push")
                      .given(gen::any<int>())
                      .run([](Queue& queue, int x) { queue.push_back(x); })
                      .update([](Queue& model, int x) { model.push_back(x); });

auto pop_from(bool wrong_end) {
  return command("pop")
      .when([](const Queue& model) { return !model.empty(); })
      .run([=](Queue& queue) {
        const int x = wrong_end && queue.size() > 2 ? queue.back() : queue.at(0);
        queue.pop_front();
        return x;
      })
      .check([](const Queue& model, int x) { return x == model.front(); })
      .update([](Queue& model) { model.pop_front(); });
}

TEST(Machine, ShrinksToAShortValidProgramWithTheModelBeforeTheFailure) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Result result = check(lawful::state_machine(
                                    "queue", Queue(), [] { return Queue(); }, push, pop_from(true)),
                                {.seed = seed});
    EXPECT_THAT(
        lawful::report(result),
        HasSubstr("\n\n  push(0);\n  push(0);\n  push(1);\n  auto r4 = pop();  // 1\n\n"
                  "  The model before the last step: {0, 0, 1}\n\n  The check of \"pop\" failed"));
    EXPECT_THAT(result.others, testing::IsEmpty());  // An invalid pop would have thrown.
  }
}

TEST(Machine, StopsAtTheFirstFailingStep) {
  const auto fail =
      command("fail").run([](int& failures) { return ++failures; }).check([](int, int) {
        return false;
      });
  const auto once = lawful::teardown([](int failures) { EXPECT_LE(failures, 1); });
  EXPECT_EQ(check(lawful::state_machine(
                      "stops", 0, [] { return 0; }, fail, once),
                  {.first_case = 50})
                .status,
            Status::falsified);
}

TEST(Machine, ReportsCommandsThatNeverRan) {
  const auto idle = command("idle").when([](const Queue&) { return false; }).run([](Queue&) {});
  const Result result = check(
      lawful::state_machine("queue", Queue(), [] { return Queue(); }, push, pop_from(false), idle));
  EXPECT_TRUE(result.passed());
  EXPECT_THAT(lawful::report(result), HasSubstr("idle (NEVER RAN)"));
  EXPECT_EQ(check(lawful::state_machine(
                      "stuck", Queue(), [] { return Queue(); }, idle))
                .status,
            Status::insufficient_coverage);
  EXPECT_MISUSE(
      lawful::state_machine("twice", Queue(), [] { return Queue(); }, push, push), "Two commands");
}

TEST(Machine, TearsEachSystemDownOnceAndKeepsTheFirstFault) {
  int alive = 0;
  const auto teardown = lawful::teardown([&](Queue& queue) {
    --alive;
    if (queue.size() > 1) throw std::runtime_error("teardown");
  });
  const auto make = [&] { return ++alive, Queue(); };
  EXPECT_EQ(check(lawful::state_machine("only", Queue(), make, push, teardown)).fault.message,
            "teardown");
  const auto fill = command("fill").run([](Queue& queue) {
    queue.resize(9);
    throw std::runtime_error("first");
  });
  EXPECT_EQ(check(lawful::state_machine("both", Queue(), make, fill, teardown)).fault.message,
            "first");
  EXPECT_EQ(alive, 0);
}

// A file table in which the second write to a file is lost, once another file has been closed.
struct Files {
  std::map<int, int> writes;
  int next = 100;
  bool has_closed = false;
};
using Handle = lawful::Ref<int>;
using Open = std::map<Handle, int>;

TEST(Machine, LetsLaterStepsUseEarlierResults) {
  const auto any_handle = [](const Open& model) {
    std::vector<Handle> handles;
    for (const auto& [handle, writes] : model) handles.push_back(handle);
    return gen::element(handles);
  };
  const auto some_open = [](const Open& model) { return !model.empty(); };
  const auto open =
      command("open")
          .run([](Files& files) { return files.writes[files.next] = 0, files.next++; })
          .update([](Open& model, Handle file) { model[file] = 0; });
  const auto close = command("close")
                         .when(some_open)
                         .given(any_handle)
                         .run([](Files& files, Handle file) {
                           files.has_closed = files.writes.erase(file.value) > 0;
                         })
                         .update([](Open& model, Handle file) { model.erase(file); });
  const auto write = command("write")
                         .when(some_open)
                         .given(any_handle)
                         .run([](Files& files, Handle file) {
                           return files.writes.at(file.value) +=
                                  files.has_closed && files.writes.at(file.value) == 1 ? 0 : 1;
                         })
                         .check([](const Open& model, Handle file, int total) {
                           return total == model.at(file) + 1;
                         })
                         .update([](Open& model, Handle file) { ++model[file]; });
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Result result = check(lawful::state_machine(
                                    "files", Open(), [] { return Files(); }, open, close, write),
                                {.seed = seed});
    EXPECT_EQ(result.final_case.values.size(), 5U) << lawful::report(result);
    EXPECT_THAT(result.final_case.text(), contains_match("auto r5 = write\\(r[123]\\);$"));
  }
}

// Each access is atomic, so there is no data race, but an increment is two of them.
struct Counter {
  int increment(bool locked) {
    const auto lock = locked ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
    const int next = value.load() + 1;
    std::this_thread::yield();
    return value = next;
  }
  std::atomic<int> value = 0;
  std::mutex mutex;
};

lawful::Law counter_law(bool locked) {
  const auto increment = command("increment")
                             .run([=](Counter& counter) { return counter.increment(locked); })
                             .check([](int model, int result) { return result == model + 1; })
                             .update([](int& model) { ++model; });
  const auto get = command("get")
                       .run([](Counter& counter) { return counter.value.load(); })
                       .check([](int model, int result) { return result == model; });
  return lawful::parallel_state_machine("counter", 0, [] { return Counter(); }, increment, get);
}

TEST(ParallelMachine, RunsOnlyStepsThatAreValidInEveryInterleaving) {
  const auto give =
      command("give").run([](Counter& counter) { ++counter.value; }).update([](int& model) {
        ++model;
      });
  const auto take = command("take")
                        .when([](int model) { return model > 0; })
                        .run([](Counter& counter) { LAWFUL_ASSERT(--counter.value >= 0); })
                        .update([](int& model) { --model; });
  EXPECT_TRUE(check(lawful::parallel_state_machine(
                        "tokens", 0, [] { return Counter(); }, give, take),
                    {.cases = 200, .seed = 1})
                  .passed());
}

// Each thread keeps the first value that it has read. Only the order in time shows that.
TEST(ParallelMachine, HoldsStepsToTheOrderInWhichTheyRan) {
  struct Register {
    std::mutex mutex;
    int value = 0;
    std::map<std::thread::id, int> seen;
  };
  const auto set = command("set")
                       .run([](Register& it) {
                         const std::lock_guard lock(it.mutex);
                         it.value = it.seen[std::this_thread::get_id()] = 1;
                       })
                       .update([](int& model) { model = 1; });
  const auto get =
      command("get")
          .run([](Register& it) {
            const std::lock_guard lock(it.mutex);
            return it.seen.try_emplace(std::this_thread::get_id(), it.value).first->second;
          })
          .check([](int model, int result) { return result == model; });
  const Result result = check(lawful::parallel_state_machine(
                                  "stale", 0, [] { return Register(); }, set, get),
                              {.cases = 5000, .seed = 1, .shrink_budget = 0});
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_THAT(lawful::report(result), HasSubstr(" ended before step "));
}

TEST(ParallelMachine, ShowsARaceThatIsSeenOnlyOnce) {
  std::atomic<bool> has_failed = false;
  const auto get =
      command("get")
          .given(gen::integer(3, 3))
          .run([&, body = std::this_thread::get_id()](int& /*system*/, int /*key*/) {
            return std::this_thread::get_id() != body && !has_failed.exchange(true) ? 666 : 0;
          })
          .check([](int model, int /*key*/, int result) { return result == model; });
  const Result result =
      check(lawful::parallel_state_machine("once", 0, [] { return 0; }, get), {.seed = 1});
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_THAT(result.fault.message, HasSubstr("thread 2: get(3);  // 666"));
  EXPECT_THAT(result.final_case.values, testing::IsEmpty());
}

#ifdef __linux__
TEST(ParallelMachine, DoesNotPassOnOneProcessor) {
  cpu_set_t all;
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
  sched_getaffinity(0, sizeof all, &all);
  sched_setaffinity(0, sizeof one, &one);
  const auto add = command("add").run([](int& count) { std::atomic_ref(count) += 1; });
  const Result result =
      check(lawful::parallel_state_machine("alone", 0, [] { return 0; }, add), {.seed = 1});
  sched_setaffinity(0, sizeof all, &all);
  EXPECT_EQ(result.status, Status::insufficient_coverage);
  EXPECT_THAT(lawful::report(result), HasSubstr("hardly ever overlapped"));
}
#endif

TEST(ParallelMachine, RefusesTooFewOrTooManyBranches) {
  EXPECT_MISUSE(lawful::branches(1), "from 2 to 4");
  EXPECT_MISUSE(lawful::branches(5), "from 2 to 4");
}

TEST(ParallelMachine, FindsALostUpdateAndPassesTheLockedCounter) {
  const Result result = check(counter_law(false), {.seed = 1, .repeats = 5});
  EXPECT_EQ(result.status, Status::falsified) << lawful::report(result);
  EXPECT_EQ(result.final_case.text(), "thread 1: increment(); thread 2: increment();");
  EXPECT_TRUE(check(counter_law(true), {.cases = 100, .seed = 1}).passed());
}

}  // namespace
