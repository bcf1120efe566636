// What four lock-free containers promise, as laws for the runner. run.py also builds this against
// copies of their headers in which it has planted faults.
#include <concurrentqueue/blockingconcurrentqueue.h>
#include <lawful/machine.h>
#include <lawful/runner.h>
#include <readerwriterqueue/readerwriterqueue.h>

#include <algorithm>
#include <boost/lockfree/queue.hpp>
#include <boost/lockfree/stack.hpp>
#include <deque>
#include <numeric>
#include <thread>

namespace {

namespace gen = lawful::gen;
using Values = std::vector<int>;

template <class Container, bool IsStack>
lawful::Law is_linearizable(const char* name) {
  using Model = std::deque<int>;
  const auto push = lawful::command("push")
                        .given(gen::integer(1, 1000))
                        .run([](Container& it, int value) { it.push(value); })
                        .update([](Model& model, int value) {
                          IsStack ? model.push_front(value) : model.push_back(value);
                        });
  const auto pop = lawful::command("pop")
                       .run([](Container& it) {
                         int value = 0;
                         return it.pop(value) ? value : 0;
                       })
                       .check([](const Model& model, int value) {
                         return value == (model.empty() ? 0 : model.front());
                       })
                       .update([](Model& model) {
                         if (!model.empty()) model.pop_front();
                       });
  return lawful::parallel_state_machine(name, Model(), [] { return Container(2); }, push, pop);
}

// Small blocks, so that a few values fill one and it is used again.
struct SmallBlocks : moodycamel::ConcurrentQueueDefaultTraits {
  // NOLINTBEGIN(readability-identifier-naming)
  static constexpr std::size_t BLOCK_SIZE = 2;
  static constexpr std::size_t IMPLICIT_INITIAL_INDEX_SIZE = 2;
  static constexpr int MAX_SEMA_SPINS = 2;
  // NOLINTEND(readability-identifier-naming)
};

// It is not linearizable. It promises each value once, and each producer's values in order.
void delivers_each_once(int each) {
  constexpr int apart = 100;
  moodycamel::BlockingConcurrentQueue<int, SmallBlocks> queue(2);
  Values taken[2];
  {
    std::vector<std::jthread> threads;
    for (int side = 0; side < 2; ++side) {
      threads.emplace_back([&, side] {
        for (int number = 1; number <= each; ++number) queue.enqueue(side * apart + number);
      });
      threads.emplace_back([&, side] {
        for (int number = 0; number < each; ++number)
          queue.wait_dequeue(taken[side].emplace_back());
      });
    }
  }
  Values all;
  for (Values& values : taken) {
    std::ranges::stable_partition(values, [](int value) { return value < apart; });
    LAWFUL_ASSERT(std::ranges::is_sorted(values));
    all.insert(all.end(), values.begin(), values.end());
  }
  std::ranges::sort(all);
  for (int at = 0; at < 2 * each; ++at)
    LAWFUL_ASSERT(all[static_cast<std::size_t>(at)] == at / each * apart + at % each + 1);
}

// One producer and one consumer. The queue grows as it fills.
void keeps_order(int count) {
  moodycamel::ReaderWriterQueue<int, 4> queue(2);
  Values sent(static_cast<std::size_t>(count));
  std::iota(sent.begin(), sent.end(), 1);
  std::jthread producer([&] {
    for (const int value : sent) queue.enqueue(value);
  });
  Values taken;
  for (int value = 0; taken.size() < sent.size();)
    queue.try_dequeue(value) ? taken.push_back(value) : std::this_thread::yield();
  LAWFUL_ASSERT(taken == sent);
}

}  // namespace

int main(int count, char** arguments) {
  return lawful::run(count, arguments,
                     {is_linearizable<boost::lockfree::queue<int>, false>("boost queue"),
                      is_linearizable<boost::lockfree::stack<int>, true>("boost stack"),
                      lawful::law("concurrentqueue", gen::integer(1, 6), delivers_each_once),
                      lawful::law("readerwriterqueue", gen::integer(1, 12), keeps_order)});
}
