#include "schedule.h"

#include <algorithm>

namespace lawful::shrink {
namespace {

// All of these count evaluations.
constexpr double first_patience = 24;
constexpr double careful_debt = 32;  // What a careful pass owes even when it has just yielded.
constexpr double slack = 16;         // How far behind the best a pass may be, and join its round.
constexpr double credit_for_waiting = 2;

double least_debt(const Pass& pass) { return pass.tier == Tier::bold ? 0 : careful_debt; }

}  // namespace

Schedule::Schedule() : current_(passes().size()) {
  for (const Pass& pass : passes()) standings_.push_back({least_debt(pass), first_patience});
}

bool Schedule::count(bool called_law, bool accepted) {
  // A candidate that does not reach the law takes time all the same.
  const double cost = called_law ? 1 : 1.0 / 16;
  turn_.spent += cost;
  turn_.since_step = accepted ? 0 : turn_.since_step + cost;
  turn_.steps += accepted ? 1 : 0;
  return turn_.was_cut = std::max(turn_.since_step, turn_.steps) >= standings_[current_].patience;
}

void Schedule::end_turn() {
  Standing& own = standings_[current_];
  if (turn_.was_cut) own.patience *= 2;
  if (turn_.steps > 0) {
    for (Standing& standing : standings_) standing.is_stalled = false;
    own.debt = least_debt(passes()[current_]);
    // What a careful step opens up is for the bold passes to take.
    if (passes()[current_].tier != Tier::bold) bar_ = -1;
  } else {
    own.debt += turn_.spent;
    own.is_stalled = !turn_.was_cut;
  }
  turn_ = {};
}

const Pass* Schedule::next() {
  if (current_ < standings_.size()) end_turn();
  for (;;) {
    while (++current_ < standings_.size()) {
      Standing& standing = standings_[current_];
      if (standing.is_stalled) continue;
      if (standing.debt <= bar_) return &passes()[current_];
      standing.debt -= credit_for_waiting;
    }
    const auto first = std::ranges::min_element(standings_, {}, [](const Standing& standing) {
      return std::pair(standing.is_stalled, standing.debt);
    });
    if (first->is_stalled) return nullptr;
    bar_ = first->debt + slack;
    current_ = ~std::size_t{0};
  }
}

}  // namespace lawful::shrink
