#include "race.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "lawful/detail/random.h"
#include "lawful/detail/schedule.h"

namespace lawful::detail {
namespace {

void spin_until(const auto& is_time) {
  constexpr int spins = 2000;
  for (int spin = 0; !is_time(); spin = std::min(spin + 1, spins)) {
    if (spin == spins) std::this_thread::yield();
  }
}

}  // namespace

// A thread that lasts for all the rounds of a case, and is spinning when its branch is to start.
class Race::Partner {
 public:
  enum Stage : std::uint8_t { idle, offered, ready, started, over };

  explicit Partner(std::size_t branch) : thread_([this, branch] { serve(branch); }) {}
  Partner(const Partner&) = delete;
  ~Partner() { stage = over; }

  bool await(Stage wanted) const {
    spin_until([&] { return stage == wanted || stage == over; });
    return stage != over;
  }

  std::atomic<Stage> stage = idle;
  const RunBranch* job = nullptr;

 private:
  void serve(std::size_t branch) {
    while (await(offered)) {
      stage = ready;
      await(started);
      (*job)(branch);
      stage = idle;
    }
  }

  std::jthread thread_;
};

Race::Race(std::vector<std::size_t> lengths)
    : lengths_(std::move(lengths)), thrown_(lengths_.size()) {
  for (std::size_t branch = 1; branch < lengths_.size() && thread_control() == nullptr; ++branch)
    partners_.push_back(std::make_unique<Partner>(branch));
}

Race::~Race() = default;

void Race::run_with_partners(RunBranch run_branch, std::uint64_t round) {
  for (const auto& partner : partners_)
    partner->job = &run_branch, partner->stage = Partner::offered;
  for (const auto& partner : partners_) partner->await(Partner::ready);
  for (const auto& partner : partners_) partner->stage = Partner::started;
  // The partners see that late, by a time that only trying can match.
  for (auto delay = Random(round).below(400); delay > 0; --delay)
    std::atomic_signal_fence(std::memory_order_seq_cst);
  run_branch(0);
  for (const auto& partner : partners_) partner->await(Partner::idle);
}

// The scheduler must see each wait, to tell a deadlock at once.
void Race::run_on_new_threads(RunBranch run_branch) {
  const bool take_turns = thread_control()->next_thread() != 0;
  std::atomic<std::size_t> to_come = take_turns ? 0 : thrown_.size();
  std::vector<std::jthread> threads;
  threads.reserve(thrown_.size());
  for (std::size_t branch = 0; branch < thrown_.size(); ++branch) {
    threads.emplace_back([&, branch] {
      if (!take_turns) --to_come, spin_until([&] { return to_come == 0; });
      run_branch(branch);
    });
  }
  for (std::jthread& thread : threads) thread.join();
}

// The branch of each step, in a random order.
std::vector<std::size_t> Race::random_turns(std::uint64_t round) const {
  std::vector<std::size_t> turns;
  for (std::size_t branch = 0; branch < lengths_.size(); ++branch) {
    turns.insert(turns.end(), lengths_[branch], branch);
    round = round * 31 + lengths_[branch];
  }
  Random random(round);
  for (std::size_t left = turns.size(); left > 1; --left)
    std::swap(turns[left - 1], turns[random.below(left)]);
  return turns;
}

void Race::run(RunStep run_step, std::uint64_t round) {
  const bool takes_turns = !partners_.empty() && (round + 1) % rounds_of_each_kind == 0;
  const std::vector<std::size_t> turns =
      takes_turns ? random_turns(round) : std::vector<std::size_t>{};
  std::atomic<std::size_t> turn = 0;  // Past the last, each thread is free to run.
  const auto run_and_catch = [&](std::size_t branch) {
    const auto has_turn = [&] {
      const std::size_t now = turn;
      return now >= turns.size() || turns[now] == branch;
    };
    try {
      for (std::size_t step = 0; step < lengths_[branch]; ++step) {
        if (takes_turns) spin_until(has_turn);
        run_step(branch, step);
        if (takes_turns) ++turn;
      }
    } catch (...) {
      turn = turns.size();
      thrown_[branch] = std::current_exception();
    }
  };
  partners_.empty() ? run_on_new_threads(run_and_catch) : run_with_partners(run_and_catch, round);
  for (std::exception_ptr& thrown : thrown_) {
    if (thrown) std::rethrow_exception(std::exchange(thrown, nullptr));
  }
}

}  // namespace lawful::detail
