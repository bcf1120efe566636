// Threads, calls and code that the scheduler does not control.
#include <semaphore.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <future>
#include <mutex>

#include "schedules/common.h"
#include "schedules/uninstrumented.h"

namespace {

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
                              {.cases = 50000, .seed = 1, .shrink_budget = 0});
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

}  // namespace
