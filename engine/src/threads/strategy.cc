#include "strategy.h"

#include <initializer_list>

namespace lawful::detail::threads {
namespace {

template <class T>
T one_of(Random& random, std::initializer_list<T> options) {
  return options.begin()[random.below(options.size())];
}

}  // namespace

Strategy::Strategy(const Schedule& schedule)
    : random_(schedule.seed),
      uses_priorities_(random_.one_in(2)),
      urges_left_(one_of(random_, {1U, 1U, 2U, 3U, ~0U, ~0U})),
      preemptions_left_(schedule.most_preemptions),
      impatience_(one_of(random_, {0U, 1U, 4U, 8U})) {
  urge_.reach = one_of(random_, {Reach::none, Reach::none, Reach::off_stack, Reach::all});
  urge_.fades = random_.one_in(2);
  const unsigned halvings = urge_.fades
                                ? one_of(random_, {1U, 2U, 2U, 3U, 3U, 4U, 5U})
                                : one_of(random_, {1U, 1U, 2U, 2U, 3U, 4U, 5U, 6U, 8U, 10U});
  // There are several plain accesses to each step.
  urge_.odds = 65536U >> (halvings + (urge_.reach == Reach::none ? 0 : random_.below(3)));
  // A bug that needs several switches close together is likeliest if every step is a toss-up.
  if (random_.one_in(4)) {
    uses_priorities_ = false;
    urges_left_ = ~0U;
    urge_ = {one_of(random_, {32768U, 32768U, 43690U, 21845U})};
  }
  if (schedule.sites.empty()) return;
  sites_.resize(site_count);
  for (const std::uint16_t site : schedule.sites) sites_[site] = 1;
  urge_ = {65536U >> one_of(random_, {0U, 0U, 1U, 1U, 2U, 3U}), Reach::all, false, sites_.data()};
  urges_left_ = preemptions_left_;
}

void Strategy::welcome(Thread& thread) {
  thread.urge = urge_;
  thread.random = Random(random_.next());
  thread.priority = static_cast<std::int64_t>(random_.next() >> 1U);
  // Under a limit, preemptions are too dear to spend on starting each thread at once.
  if (thread.number == 0 && (preemptions_left_ < 100 || random_.one_in(2)))
    thread.priority = INT64_MAX;
}

Thread* Strategy::choose(std::span<Thread* const> threads) {
  const bool is_impatient = random_.below(8) < impatience_;
  Thread* best = nullptr;
  std::uint64_t seen = 0;
  for (Thread* thread : threads) {
    if (thread->wait != nullptr && !is_impatient && !thread->wait->is_over()) continue;
    if (best == nullptr ||
        (uses_priorities_ ? thread->priority > best->priority : random_.one_in(++seen + 1)))
      best = thread;
  }
  return best;
}

Thread* Strategy::at_point(Thread& self, bool is_urged, std::span<Thread* const> others) {
  if (urges_left_ == 0 || preemptions_left_ == 0) self.urge.odds = 0, is_urged = false;
  Thread* const other = preemptions_left_ > 0 ? choose(others) : nullptr;
  if (other == nullptr || (!is_urged && (!uses_priorities_ || other->priority < self.priority)))
    return &self;
  if (is_urged) --urges_left_, self.priority = --lowest_priority_;
  --preemptions_left_;
  return other;
}

Thread* Strategy::at_pause(Thread& self, bool gives_way, std::span<Thread* const> all) {
  if (gives_way && !random_.one_in(4)) self.priority = --lowest_priority_;
  Thread* const chosen = choose(all);
  return chosen != nullptr ? chosen : all[random_.below(all.size())];
}

}  // namespace lawful::detail::threads
