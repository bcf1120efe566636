// This program is built with lawful_instrument(THREADS).
#include <lawful/machine.h>
#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <future>
#include <mutex>
#include <thread>

#include "schedules/program.h"
#include "schedules/uninstrumented.h"
#include "support/process.h"
#include "support/support.h"

namespace {

using namespace std::chrono_literals;
using lawful::check;
using lawful::command;
using lawful::law;
using lawful::report;
using programs::run_threads;

constexpr Options usual{.cases = 1000, .seed = 1};
constexpr Options brief{.cases = 100, .seed = 1};

bool adds_up(int first, int second) {
  std::atomic<int> total = 0;
  const auto add = [&](int times) {
    for (int time = 0; time < times; ++time) total = total + 1;
  };
  run_threads([&] { add(first); }, [&] { add(second); });
  return total == first + second;
}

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
  EXPECT_THAT(result.final_case.threads.table,
              testing::ContainsRegex("^body +thread 1 +thread 2\n"));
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

TEST(Livelock, IsNotALongLoopThatGetsSomewhere) {
  EXPECT_LAW(law("counts", [] {
               std::atomic<int> count = 0;
               run_threads([&] {
                 while (++count < 6'000'000) {
                 }
               });
             }).with(Options{.cases = 1, .seed = 1}));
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

// A thread that was there before the law, and takes a moment over each job.
class Outsider {
 public:
  ~Outsider() { run(nullptr); }

  void run(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    has_job_.notify_one();
  }

 private:
  void serve() {
    for (std::size_t done = 0;; ++done) {
      std::unique_lock lock(mutex_);
      has_job_.wait(lock, [&] { return jobs_.size() > done; });
      const std::function<void()> job = std::move(jobs_[done]);
      lock.unlock();
      if (!job) return;
      std::this_thread::sleep_for(2ms);
      job();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_job_;
  std::vector<std::function<void()>> jobs_;
  std::jthread thread_{[this] { serve(); }};
};

TEST(Outsiders, AreWaitedForInRealTimeAndReported) {
  Outsider outsider;
  const Result result = check(law("asks",
                                  [&](bool has_timeout) {
                                    run_threads([&] {
                                      const auto promise = std::make_shared<std::promise<int>>();
                                      std::future<int> answer = promise->get_future();
                                      outsider.run([promise] { promise->set_value(7); });
                                      if (has_timeout) answer.wait_for(1min);
                                      LAWFUL_ASSERT(answer.get() == 7);
                                    });
                                  }),
                              {.cases = 60, .seed = 1});
  EXPECT_TRUE(result.passed()) << report(result);
  EXPECT_THAT(report(result), HasSubstr("not fully controlled"));
}

TEST(Outsiders, ThatAreIdleDoNotHideADeadlock) {
  const Outsider outsider;
  const Result result = check(law("forgotten",
                                  [] {
                                    std::promise<void> never;
                                    run_threads([&] { never.get_future().wait(); });
                                  }),
                              usual);
  EXPECT_THAT(result.fault.message, testing::StartsWith("A deadlock:\n  the body joins thread 1"));
}

TEST(UnseenBlocking, LetsTheOthersRunAndIsReported) {
  const Result result =
      check(law("pipe",
                [] {
                  int ends[2];
                  LAWFUL_ASSERT(::pipe(ends) == 0);
                  char byte = 0;
                  run_threads([&] { LAWFUL_ASSERT(::read(ends[0], &byte, 1) == 1); },
                              [&] { LAWFUL_ASSERT(::write(ends[1], "x", 1) == 1); });
                  ::close(ends[0]), ::close(ends[1]);
                  return byte == 'x';
                }),
            {.cases = 30, .seed = 1});
  EXPECT_TRUE(result.passed()) << report(result);
  EXPECT_THAT(report(result), HasSubstr("code that Lawful cannot see into"));
}

TEST(UnseenBlocking, OnALockOfTheCLibrarysOwnIsNoDeadlock) {
  EXPECT_LAW(law("flockfile", [] {
               std::atomic<int> count = 0;
               const auto add = [&] { ::flockfile(stderr), ++count, ::funlockfile(stderr); };
               run_threads(add, add);
             }).with(usual));
}

TEST(UnseenBlocking, MayBeASpinInCodeThatIsNotInstrumented) {
  EXPECT_LAW(law("spin", [] {
               int flag = 0;
               run_threads([&] { uninstrumented::spin_until_set(flag); },
                           [&] { uninstrumented::set(flag); });
             }).with(Options{.cases = 5, .seed = 1}));
}

TEST(UninstrumentedCode, StillRacesInSomeCases) {
  const Result result = check(law("library",
                                  [] {
                                    int count = 0;
                                    const auto add = [&] { uninstrumented::add_slowly(count); };
                                    run_threads(add, add);
                                    return count == 2;
                                  }),
                              {.cases = 5000, .seed = 1, .shrink_budget = 0});
  EXPECT_EQ(result.status, Status::falsified);
}

TEST(Threads, ThatOutliveTheirCaseGoOnAndAreReported) {
  std::atomic<bool> may_end = false;
  std::vector<std::jthread> left;
  const Result result =
      check(law("leaves", [&] { left.emplace_back([&] { may_end.wait(false); }); }),
            {.cases = 3, .seed = 1});
  may_end = true;
  may_end.notify_all();
  EXPECT_THAT(report(result), HasSubstr("a thread outlived its case"));
}

TEST(Threads, MayUseTheCLibraryAndThreadLocalDestructors) {
  EXPECT_LAW(law("c", [] {
               struct Poster {
                 ~Poster() { ::sem_post(semaphore); }
                 sem_t* semaphore;
               };
               sem_t semaphore;
               pthread_barrier_t barrier;
               ::sem_init(&semaphore, 0, 0);
               ::pthread_barrier_init(&barrier, nullptr, 2);
               std::atomic<int> firsts = 0;
               const auto meet = [&] { firsts += ::pthread_barrier_wait(&barrier) != 0 ? 1 : 0; };
               run_threads([&] { meet(), ::sem_wait(&semaphore); },
                           [&] {
                             thread_local const Poster poster{&semaphore};
                             meet();
                           });
               return firsts == 1;
             }).with(brief));
}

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

using ScheduledProgram = Process;

TEST_F(ScheduledProgram, ShrinksACrashAndReplaysItInAnotherProcess) {
  const Ran first =
      shell(built("tests/schedules/schedules_subject") + " --filter=crashes --seed=1");
  EXPECT_NE(first.code, 0);
  EXPECT_THAT(first.output, HasSubstr("with 1 preemption"));
  EXPECT_THAT(first.output, HasSubstr("arg1 = 1\n"));
  EXPECT_THAT(shell(first.after("Replay this case:")).output, HasSubstr("SIGSEGV"));
}

TEST_F(ScheduledProgram, FindsARaceOnFirstUseAndKeepsIt) {
  const std::string command = built("tests/schedules/schedules_subject") + " --filter=initialises";
  EXPECT_THAT(shell(command + " --seed=1").output, HasSubstr("with 1 preemption"));
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(shell(command).output, testing::AllOf(HasSubstr("falsified on a saved case"),
                                                      HasSubstr("with 1 preemption")));
  }
}

TEST_F(ScheduledProgram, DoesNotShrinkToWhatADeadlockHasLeftBehind) {
  const Ran ran =
      shell(built("tests/schedules/schedules_subject") + " --filter='leaves*' --seed=1");
  EXPECT_THAT(ran.output, HasSubstr("thread 2 waits for a mutex that thread 3 holds"));
  EXPECT_THAT(ran.output,
              HasSubstr("Earlier in this process, leaves a permit taken came to a standstill"));
}

TEST_F(ScheduledProgram, TellsOfTheFailureThatLeftAThreadUnjoined) {
  EXPECT_THAT(
      shell(built("tests/schedules/schedules_subject") + " --filter=throws --seed=1").output,
      HasSubstr("Before that, it had failed: LAWFUL_ASSERT(!has_run)"));
}

TEST_F(ScheduledProgram, TheExampleShowsARaceAndADeadlock) {
  const Ran ran = shell(built("examples/threads") + " --seed=1");
  EXPECT_THAT(ran.output, HasSubstr("balance = 1\n  amount = 1\n"));
  EXPECT_THAT(ran.output, HasSubstr("A deadlock"));
}

TEST_F(ScheduledProgram, SavesADeadlockAndTriesItFirst) {
  const std::string command = built("tests/schedules/schedules_subject") + " --filter=deadlocks";
  EXPECT_THAT(shell(command + " --seed=1 --threads=2").output, HasSubstr("A deadlock"));
  EXPECT_THAT(shell(command + " --isolate").output, HasSubstr("falsified on a saved case"));
}

}  // namespace
