// Deadlocks, livelocks and the passing of time.
#include <poll.h>

#include <filesystem>
#include <future>
#include <mutex>

#include "schedules/common.h"

namespace {

TEST(Deadlock, IsFoundWhereAWaitingWriterKeepsAReaderBack) {
  const Result result = check(
      law("rereads",
          [] {
            pthread_rwlock_t lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
            const auto read_twice = [&] {
              ::pthread_rwlock_rdlock(&lock), ::pthread_rwlock_rdlock(&lock);
              ::pthread_rwlock_unlock(&lock), ::pthread_rwlock_unlock(&lock);
            };
            run_threads(read_twice,
                        [&] { ::pthread_rwlock_wrlock(&lock), ::pthread_rwlock_unlock(&lock); });
          }),
      usual);
  EXPECT_THAT(result.fault.message, HasSubstr("thread 1 waits for a writer"));
}

std::mutex first_global;
std::mutex second_global;

lawful::Law crossing() {
  return law("crossing", [] {
    const auto take = [](std::mutex& outer, std::mutex& inner) {
      const std::lock_guard one(outer);
      const std::lock_guard two(inner);
    };
    const std::jthread other([&] { take(first_global, second_global); });
    take(second_global, first_global);
  });
}

TEST(Deadlock, SaysWhatEachThreadWaitsForAndLeavesNothingLocked) {
  const Result result = check(crossing(), usual);
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_EQ(result.fault.message,
            "A deadlock:\n  the body waits for a mutex that thread 1 holds\n"
            "  thread 1 waits for a mutex that the body holds");
  const std::unique_lock first(first_global, std::try_to_lock);
  const std::unique_lock second(second_global, std::try_to_lock);
  EXPECT_TRUE(first && second);
  EXPECT_LT(std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}), 4);
}

TEST(Deadlock, IsFoundWithOneThread) {
  const Result result = check(law("twice",
                                  [] {
                                    std::mutex mutex;
                                    mutex.lock();
                                    mutex.lock();
                                  }),
                              usual);
  EXPECT_THAT(result.fault.message, HasSubstr("the body waits for a mutex that it holds itself"));
}

TEST(Deadlock, InADestructorDoesNotHideTheFailureThatUnwindsToIt) {
  const Result result = check(law("unwinding",
                                  [](int number) {
                                    std::atomic<bool> is_done = false;
                                    const std::jthread waiter([&] { is_done.wait(false); });
                                    LAWFUL_ASSERT(number < 5);
                                    is_done = true;
                                    is_done.notify_one();
                                  }),
                              usual);
  EXPECT_EQ(result.fault.label, "number < 5");
  EXPECT_EQ(result.final_case.text(), "arg1 = 5");
  EXPECT_EQ(std::uncaught_exceptions(), 0);
}

TEST(Deadlock, AmongDetachedThreadsIsNotLost) {
  const Result result = check(law("detached",
                                  [] {
                                    const auto mutexes =
                                        std::make_shared<std::array<std::mutex, 2>>();
                                    for (const std::size_t outer : {0U, 1U}) {
                                      std::thread([=] {
                                        const std::lock_guard one((*mutexes)[outer]);
                                        const std::lock_guard two((*mutexes)[1 - outer]);
                                      }).detach();
                                    }
                                  }),
                              usual);
  EXPECT_THAT(result.fault.message, HasSubstr("among the threads that outlive the body"));
}

TEST(Livelock, EndsAtTheStepLimit) {
  const Result result = check(law("spins",
                                  [] {
                                    std::atomic<bool> never = false;
                                    run_threads([&] {
                                      while (!never) {
                                      }
                                    });
                                  }),
                              {.seed = 1, .shrink_budget = 0});
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_THAT(result.fault.message, HasSubstr("A livelock"));
}

TEST(Livelock, IsNotMadeOfLoopsThatCouldKeepInStep) {
  EXPECT_LAW(law("polite", [] {
               std::mutex left;
               std::mutex right;
               const auto take = [](std::mutex& own, std::mutex& other) {
                 for (;;) {
                   const std::lock_guard lock(own);
                   std::this_thread::yield();
                   if (other.try_lock()) return other.unlock();
                 }
               };
               run_threads([&] { take(left, right); }, [&] { take(right, left); });
             }).with(Options{.cases = 30, .seed = 1}));
}

TEST(Livelock, IsNotALongLoopThatGetsSomewhere) {
  EXPECT_LAW(law("counts", [] {
               std::atomic<int> count = 0;
               run_threads([&] {
                 while (++count < 6'000'000) {
                 }
               });
             }).with(Options{.cases = 1, .seed = 1}));
}

TEST(Time, PassesForTheCodeButNotForTheRun) {
  const Result result = check(law("sleeps",
                                  [] {
                                    const auto start = std::chrono::steady_clock::now();
                                    std::promise<void> never;
                                    run_threads([] { std::this_thread::sleep_for(24h); },
                                                [&] {
                                                  LAWFUL_ASSERT(never.get_future().wait_for(48h) ==
                                                                std::future_status::timeout);
                                                });
                                    return std::chrono::steady_clock::now() - start >= 48h;
                                  }),
                              brief);
  EXPECT_TRUE(result.passed()) << report(result);
}

TEST(Time, ThatIsSpentWaitingForAFileCounts) {
  EXPECT_LAW(law("polls", [] {
               run_threads([] {
                 const auto start = std::chrono::steady_clock::now();
                 ::poll(nullptr, 0, 1);
                 LAWFUL_ASSERT(std::chrono::steady_clock::now() - start >= 1ms);
               });
             }).with(Options{.cases = 5, .seed = 1}));
}

TEST(Time, MayRunOutHoweverLongItIs) {
  const Result result = check(law("impatient",
                                  [] {
                                    auto answer = std::async(std::launch::async, [] { return 1; });
                                    return answer.wait_for(1h) == std::future_status::ready;
                                  }),
                              usual);
  EXPECT_THAT(result.final_case.threads.table, HasSubstr("TIMES OUT"));
}

}  // namespace
