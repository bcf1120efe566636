// How long a fresh sequence is. Most are short. A long case has a volume to spend on any length
// that its generators allow, and the greater that volume, the rarer the case.
#include <algorithm>

#include "lawful/detail/random_chooser.h"

namespace lawful::detail {
namespace {

// What a long case leaves for its other choices.
constexpr std::size_t largest_volume = most_choices - 4096;

struct Tier {
  std::size_t volume;          // Of the case, where maxima are stated.
  std::size_t default_length;  // The most for a sequence with none.
};
constexpr std::array<Tier, 6> tiers{{{2100, 300},
                                     {8300, 520},
                                     {33000, 1100},
                                     {132000, 2100},
                                     {530000, 4200},
                                     {largest_volume, 8300}}};

}  // namespace

// Near a power of two or ten, or a multiple of one, and not far below `most`. The powers at which a
// length outgrows a type count most.
std::size_t RandomChooser::round_length(std::size_t most) {
  std::size_t length = std::bit_floor(most) >> (random_.one_in(4) ? 1 + random_.below(2) : 0);
  const std::uint64_t way = random_.below(8);
  if (way < 2) {
    std::size_t unit = 1;
    while (unit * 10 <= most) unit *= 10;
    if (way == 0) unit = std::max<std::size_t>(length / 4, 1);
    length = unit * (random_.one_in(2) ? 1 : 1 + random_.below(most / unit));
  } else if (const std::size_t limit = most >= 1U << 15U ? 1U << 16U : 1U << 8U;
             way < 5 && most >= limit / 2) {
    length = most < limit || random_.one_in(3) ? limit / 2 : limit;
  }
  // Most are just at it, but a header or an end mark moves the limit by one or two.
  static constexpr std::array<std::size_t, 10> offsets{0, 1, 1, 1, 2, 2, 2, 2, 3, 3};
  return std::clamp<std::size_t>(length + offsets[random_.below(offsets.size())], 2, most + 2) - 2;
}

std::optional<std::size_t> RandomChooser::long_length(Lengths lengths, std::size_t width) {
  const Tier& tier = tiers[reach_.tier];
  const bool aims_at_max = lengths.is_stated() && reach_.aim() == Reach::Aim::longest;
  std::size_t most = lengths.is_stated() ? lengths.max : lengths.min + tier.default_length;
  std::size_t volume = lengths.is_stated() ? tier.volume : 4 * tier.default_length;
  // The largest cases of all hold tens of kilobytes, even with no maximum stated.
  const bool is_largest = !lengths.is_stated() && &tier == &tiers.back() && reach_.turn % 2 == 1;
  if (is_largest) {
    volume = reach_.is_early ? 33000 : 67000;
    most = lengths.min + volume / (width == 0 ? 8 : width);
  }

  // In some cases every member is long, and they share the volume. In others a few are.
  Random of_case(style_.seed());
  const bool shares = !aims_at_max && (of_case.one_in(2) || is_largest);
  if (is_member()) {
    if (!shares && !aims_at_max && random_.below(room_.siblings) >= 3) return std::nullopt;
  } else if (!aims_at_max) {
    // Some are left short, so that their members, or a later argument, can be long.
    const bool gives_way = width == 0 ? of_case.one_in(2) : random_.one_in(is_largest ? 16 : 5);
    if (gives_way) return std::nullopt;
  }
  const std::size_t spent = position_ - draw_begin_ + arguments_end_ + room_.siblings;
  std::size_t left = volume - std::min(volume, spent);
  if (is_member() && shares) left = std::min(left, 2 * volume / room_.siblings);
  most = std::min(most, lengths.min + left);
  if (most < lengths.max && most <= lengths.min + room_.length) return std::nullopt;

  drops_oversize_ = true;
  if (aims_at_max && most == lengths.max)
    return reach_.turn < 4 || !random_.one_in(4) ? most : most - 1;
  if (is_largest && !is_member() && random_.one_in(2)) return most - random_.below(most / 4 + 1);
  // Where the volume is more than the range needs, there are cases to spare for its round lengths.
  if (reach_.aim() != Reach::Aim::anywhere || (most == lengths.max && random_.one_in(4)))
    return std::max(round_length(most), lengths.min);
  const std::size_t least = is_largest ? (lengths.min + most) / 2 : lengths.min;
  return least + random_.up_to(most - least);
}

// The longer it is, and the more places there are that could take it, the less often.
std::optional<std::size_t> RandomChooser::pooled_length(Lengths lengths) {
  constexpr std::uint64_t always_taken = 8192;
  const std::uint64_t pooled = pool_->integers[random_.below(pool_->integers.size())];
  if (pooled < lengths.min || pooled > lengths.max || pooled + position_ > largest_volume ||
      random_.up_to(std::min(pooled, 8 * always_taken) * (room_.siblings + 1)) > always_taken ||
      random_.up_to(room_.siblings) > 2)
    return std::nullopt;
  drops_oversize_ = drops_oversize_ || pooled > full_size;
  return pooled;
}

LAWFUL_DETAIL_NEVER_INLINE std::optional<std::size_t> RandomChooser::unusual_length(
    Lengths lengths, std::size_t width) {
  if (memory_.stays_short || kept_small_ > 0 || is_winding_down()) return std::nullopt;
  if (style_.rare == Mode::pool && !pool_->integers.empty() && random_.one_in(2)) {
    if (const std::optional<std::size_t> pooled = pooled_length(lengths)) return pooled;
  }
  return reach_.is_long ? long_length(lengths, width) : std::nullopt;
}

}  // namespace lawful::detail
