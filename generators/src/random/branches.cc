// Which alternative a fresh choice takes, and how a recursive value comes to an end.
#include <algorithm>

#include "lawful/detail/random_chooser.h"

namespace lawful::detail {

std::size_t RandomChooser::branch(Alternatives alternatives) {
  const std::size_t count = alternatives.count;
  if (hears_branches_) [[unlikely]]
    return logged(open_ending_branch(count));
  if (echoing()) [[unlikely]] {
    if (const std::uint64_t index = echo(); index < count) return logged(index);
  }
  // A streak of one command fills a queue or a counter. It leaves each alternative its share.
  if (style_.dice.streaks < (memory_.has_steps ? 2 : 1) && is_member() && source_->depth() == 0)
      [[unlikely]] {
    static constexpr std::array<std::uint64_t, 8> mean_lengths{2, 3, 3, 4, 5, 6, 10, 24};
    const std::uint64_t mean_length = mean_lengths[style_.dice.span];
    if (memory_.streak_count == count && !random_.one_in(mean_length))
      return logged(memory_.streak);
    const std::size_t index = fresh_branch(alternatives);
    if (memory_.streak_count == 0 || memory_.streak_count == count) {
      memory_.streak_count = static_cast<std::uint16_t>(count);
      memory_.streak = static_cast<std::uint16_t>(index);
    }
    return logged(index);
  }
  return logged(fresh_branch(alternatives));
}

LAWFUL_DETAIL_ALWAYS_INLINE inline std::size_t RandomChooser::fresh_branch(
    Alternatives alternatives) {
  const std::size_t count = alternatives.count;
  if (alternatives.totals != nullptr) {
    const std::span totals(alternatives.totals, count);
    const auto found = std::ranges::upper_bound(totals, random_.below(totals.back()));
    return static_cast<std::size_t>(found - totals.begin());
  }
  // A swarming case leaves some alternatives out, so that none undoes what the others build up.
  // Deep down it does not, as the one left out might be the way to stop.
  constexpr unsigned deepest_swarm = 8;
  std::uint64_t index = random_.below(count);
  if (style_.dice.swarm < 2 || source_->depth() >= deepest_swarm) return index;
  Random of_case(style_.seed() + count);
  const std::uint64_t allowed = of_case.next();
  if (style_.dice.swarm == 3 && count > 4) {
    std::array<std::uint64_t, 4> few{};
    const auto end = few.begin() + std::array{2, 3, 3, 4}[allowed % 4];
    for (auto each = few.begin(); each != end; ++each) {
      do *each = of_case.below(count);
      while (std::find(few.begin(), each, *each) != each);
    }
    return few[random_.below(static_cast<std::uint64_t>(end - few.begin()))];
  }
  for (unsigned tries = 0; tries < 16 && (allowed >> (index % 64) & 1U) == 0; ++tries)
    index = random_.below(count);
  return index;
}

// A lazy value that has had its share winds down. No alternative says whether it is a leaf, so from
// then on the chooser counts the calls that each makes, and takes the one with the fewest.
void RandomChooser::enter_lazy(std::uint64_t generator) {
  ++lazy_depth_;
  room_.siblings = std::max(room_.siblings, std::uint32_t{full_size});
  if (++memory_.lazy_calls > case_size_) hears_branches_ = true, echo_.end = 0;
  if (!hears_branches_) return;
  for (auto way = open_ways_.rbegin(); way != open_ways_.rend() && way->count > 0; ++way) {
    ++way->calls;
    const auto known = std::ranges::find_if(known_ways_, [&](const Way& each) {
      return each.generator == way->generator && each.nesting == way->nesting &&
             each.count == way->count && each.index == way->index;
    });
    known == known_ways_.end() ? known_ways_.push_back(*way)
                               : void(known->calls = std::max(known->calls, way->calls));
  }
  open_ways_.push_back({generator, 0, 0, 0, 0});
}

void RandomChooser::leave_lazy() {
  // A level that began before the winding down has no entry, and nor has anything around it.
  if (!open_ways_.empty()) open_ways_.pop_back();
  if (--lazy_depth_ > 0) return;
  hears_branches_ = false;
  open_ways_.clear();
  known_ways_.clear();
}

std::size_t RandomChooser::open_ending_branch(std::size_t count) {
  Way way = open_ways_.empty() ? Way{} : open_ways_.back();
  way = {way.generator, way.nesting + 1, count, random_.below(count), 0};
  const auto calls_of = [&](std::size_t index) -> std::size_t {
    for (const Way& known : known_ways_) {
      if (known.generator == way.generator && known.nesting == way.nesting &&
          known.count == count && known.index == index)
        return known.calls;
    }
    return 0;
  };
  const std::size_t start = way.index;
  // The one with the fewest calls may be a loop, so now and then any other is taken.
  const bool tries_any = random_.one_in(16 * (calls_of(start) + 1));
  for (std::size_t step = 1; step < count && !tries_any; ++step) {
    const std::size_t other = (start + step) % count;
    if (calls_of(other) < calls_of(way.index)) way.index = other;
  }
  open_ways_.push_back(way);
  return way.index;
}

std::size_t RandomChooser::expansions(std::size_t available, bool outermost, std::uint64_t& mark) {
  const std::uint64_t bits = random_.next();
  std::uint64_t own = 0;
  if (echoing()) [[unlikely]] {
    own = echo() == 0 ? 0 : available;
  } else if (outermost) {
    const std::uint64_t most =
        reach_.is_long
            ? available
            : std::min<std::uint64_t>(available, available * room_.length / full_size + 1);
    own = scaled(bits, (style_.dice.lengths < 2 ? std::min<std::uint64_t>(most, 4) : most) + 1);
  } else {
    // A child that takes all there is makes the value deep.
    const std::array shares{scaled(bits, available + 1), available};
    const unsigned depth = style_.dice.depth;
    own = shares[(bits & 3U) < depth + depth / 3 ? 1 : 0];
  }
  constexpr unsigned levels_to_spare = 50;
  if (source_->depth() > most_nesting - levels_to_spare) own = 0;
  logged(own > 0 ? 1 : 0);

  constexpr std::uint32_t room_in_a_node = 10;
  mark = std::bit_cast<std::uint64_t>(room_);
  if (own > 0) room_.length = std::min(room_.length, room_in_a_node);
  room_.siblings = std::max<std::uint32_t>(room_.siblings, static_cast<std::uint32_t>(own) + 1);
  return own;
}

}  // namespace lawful::detail
