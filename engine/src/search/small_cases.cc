#include "search/small_cases.h"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace lawful::detail {
namespace {

// In a large domain, small cases come first, and then in turns that are ever further apart. Each
// turn brings them up to an eighth of the run.
constexpr std::uint64_t first_cases = 4;
constexpr std::uint64_t first_turn = 128;
constexpr std::uint64_t last_turn = 32768;

}  // namespace

bool SmallCases::Waiting::operator<(const Waiting& other) const {
  return std::tie(fork.weight, arrival) > std::tie(other.fork.weight, other.arrival);
}

std::uint64_t SmallCases::next_turn(std::uint64_t made) {
  std::uint64_t turn = first_turn;
  while (turn <= made && turn <= last_turn) turn *= 4;
  return turn <= last_turn ? turn : ~std::uint64_t{0};
}

bool SmallCases::may_finish_within(std::uint64_t room, std::uint64_t waste) const {
  // Of the tries to come, about as many will be refused as have been. The guess errs toward trying.
  const std::uint64_t refused = discards_ + dead_ends_;
  const Uint128 to_keep =
      refused == 0 ? known_left_ : known_left_ * 3 * kept_ / (4 * Uint128{kept_ + refused});
  return !is_spent() && !is_partial_ && to_keep <= room &&
         known_left_ + refused <= Uint128{room} + waste;
}

std::uint64_t SmallCases::due(std::uint64_t made, std::uint64_t room, std::uint64_t waste) const {
  constexpr std::uint64_t most_oversize = 8;
  if (is_spent() || oversize_ > most_oversize) return 0;
  if (may_finish_within(room, waste)) return room;

  std::uint64_t share = first_cases;
  for (std::uint64_t turn = first_turn; turn <= std::min(made, last_turn); turn *= 4)
    share = turn / 8;
  constexpr std::uint64_t spare_dead_ends = 300;
  return dead_ends_ > spare_dead_ends + 2 * share ? 0 : share - std::min(share, kept_ + discards_);
}

void SmallCases::wait(const Fork& fork) {
  forks_.push_back({fork, arrivals_++});
  std::push_heap(forks_.begin(), forks_.end());
}

void SmallCases::fill_batch() {
  constexpr std::uint64_t longest = 1 << 14;
  const std::uint64_t wanted =
      std::clamp<std::uint64_t>((kept_ + discards_ + dead_ends_) / 2, 1, longest);
  batch_.clear();
  taken_ = 0;
  while (batch_.size() < wanted && !forks_.empty()) {
    std::pop_heap(forks_.begin(), forks_.end());
    Fork fork = forks_.back().fork;
    forks_.pop_back();
    batch_.push_back(
        *fork.index());  // NOLINT(bugprone-unchecked-optional-access): none other waits.
    if (fork.rank++ == fork.last_rank) continue;
    ++fork.weight;
    fork.index() ? wait(fork) : void(is_partial_ = true);
  }
}

Stretch SmallCases::next(std::uint64_t most) {
  if (taken_ == batch_.size()) fill_batch();
  const std::uint64_t count = std::min(most, batch_.size() - taken_);
  const std::span<const std::uint64_t> part = std::span(batch_).subspan(taken_, count);
  taken_ += count;
  known_left_ -= count;
  return {.first = simplest_case, .count = count, .listed = {part.begin(), part.end()}};
}

void SmallCases::learn(const Tally& tally) {
  kept_ += tally.passes + tally.skips;
  discards_ += tally.discards;
  dead_ends_ += tally.findings.dead_ends;
  oversize_ += tally.findings.oversize;
  is_partial_ = is_partial_ || tally.findings.is_partial;
  for (const Fork& fork : tally.findings.forks) known_left_ += fork.last_rank;
  of_batch_.add(tally.findings);
  if (taken_ < batch_.size()) return;
  constexpr std::size_t most_waiting = 1 << 20;
  // Of two cases with one weight, that which differs later is the simpler.
  for (const Fork& fork : of_batch_.forks | std::views::reverse) {
    const std::size_t most = is_partial_ ? last_turn : most_waiting;
    fork.index() && forks_.size() < most ? wait(fork) : void(is_partial_ = true);
  }
  of_batch_.forks.clear();
}

std::optional<Stretch> first_failing_small_cases(Executor& executor, const Input& input,
                                                 std::uint64_t count) {
  SmallCases small;
  for (std::uint64_t made = 0; made < count && !small.is_spent();) {
    Stretch stretch = small.next(count - made);
    stretch.quiet = true;
    Tally tally;
    executor.run(input, stretch, tally);
    if (tally.fault)
      return stretch.part(0, std::min(stretch.number_of(tally.failed_index) + 1, stretch.count));
    small.learn(tally);
    made += stretch.count;
  }
  return std::nullopt;
}

}  // namespace lawful::detail
