// How fresh integers and characters are distributed.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>

#include "lawful/detail/random.h"
#include "lawful/detail/style.h"
#include "lawful/source.h"

namespace lawful::detail {

// A mode's share of these places is its share of the cases.
inline constexpr auto modes = [] {
  using enum Mode;
  return std::to_array({uniform, uniform, uniform, edge,   round,   magnitude, magnitude, magnitude,
                        small,   small,   small,   small,  small,   small,     edge,      edge,
                        edge,    edge,    edge,    power,  power,   anchor,    anchor,    anchor,
                        earlier, earlier, earlier, rising, falling, mixed,     mixed,     round});
}();

inline constexpr auto tens = [] {
  std::array<std::uint64_t, 20> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

struct IntegerPicker {
  Random random;
  const Bounds& bounds;
  const Style& style;
  std::span<const std::uint64_t> history;
  const Pool* pool;
  std::uint64_t last;

  // Calls `use` with a function that picks in `mode`, so that a loop asks for the mode only once.
  template <class Use>
  LAWFUL_DETAIL_ALWAYS_INLINE auto with(Mode mode, Use use) {
    if (mode == Mode::mixed) return use([this] { return any_mode(); });
    switch (mode) {
      case Mode::magnitude: return use([this] { return magnitude(); });
      case Mode::small: return use([this] { return small(); });
      case Mode::edge: return use([this] { return edge(); });
      case Mode::power: return use([this] { return power(); });
      case Mode::round: return use([this] { return round(); });
      case Mode::anchor: return use([this, centre = anchor()] { return near(centre); });
      case Mode::earlier: return use([this] { return earlier(); });
      case Mode::rising:
        return use([this] { return last = fit(last + 1 + random.below(style.span)); });
      case Mode::falling:
        return use([this] { return last = fit(last - 1 - random.below(style.span)); });
      case Mode::pool: return use([this] { return pooled(); });
      default: return use([this] { return uniform(); });
    }
  }

  LAWFUL_DETAIL_ALWAYS_INLINE std::uint64_t pick(Mode mode) {
    return with(mode, [](auto next) { return next(); });
  }

  std::uint64_t uniform() { return bounds.min + random.up_to(bounds.max - bounds.min); }

  // An earlier value that is at most `farthest` places from the last in sorted order.
  std::uint64_t close_in_order(std::uint64_t farthest) {
    constexpr std::size_t latest = 256;
    const std::uint64_t flip = random.one_in(2) ? 0 : ~std::uint64_t{0};
    const auto place = [&](std::uint64_t value) { return (value - bounds.min) ^ flip; };
    std::uint64_t at = fit(last);
    for (std::uint64_t hops = 1 + random.below(farthest); hops > 0; --hops) {
      std::uint64_t gap = ~std::uint64_t{0};
      for (const std::uint64_t value : history.last(std::min(latest, history.size()))) {
        gap = std::min(gap, value > 1 && place(value) > place(at) ? place(value) - place(at) : gap);
      }
      const std::uint64_t next = flip == 0 ? at + gap : at - gap;
      if (gap != ~std::uint64_t{0} && bounds.contains(next)) at = next;
    }
    return at;
  }

  // Equal values stay equal, and most neighbours stay neighbours.
  std::uint64_t fit(std::uint64_t value) const {
    if (bounds.contains(value)) [[likely]]
      return value;
    if (bounds.contains(0 - value)) return 0 - value;
    const std::uint64_t magnitude = value >> 63U != 0 ? 0 - value : value;
    return bounds.min + magnitude % (bounds.max - bounds.min + 1);
  }

 private:
  std::uint64_t with_sign(std::uint64_t magnitude, std::uint64_t bits) const {
    // Where no value is negative, neither is this one: it would wrap to the top of the type.
    const std::uint64_t negative =
        bounds.origin == bounds.min ? 0 : (style.sign == 0 ? bits & 1U : style.sign >> 1U);
    return (magnitude ^ (0 - negative)) + negative;
  }

  std::uint64_t magnitude() {
    const std::uint64_t bits = random.next();
    const auto length = static_cast<unsigned>((bits >> 1U & 0xFFU) * bounds.bits >> 8U);
    return fit(with_sign((random.next() | std::uint64_t{1} << 63U) >> (63 - length), bits));
  }

  std::uint64_t small() {
    const std::uint64_t bits = random.next();
    return fit(bounds.origin + with_sign(scaled(bits, style.span + 1U), bits));
  }

  std::uint64_t edge() {
    // Which of min, max and the origin, and how far from it.
    static constexpr std::array<std::uint8_t, 16> from{0, 0, 0, 0, 0, 1, 1, 1,
                                                       1, 1, 2, 2, 2, 2, 2, 2};
    static constexpr std::array<std::int8_t, 16> by{0, 0,  0, 0, 1, 0,  0,  0,
                                                    0, -1, 0, 0, 1, -1, -1, 2};
    const std::array places{bounds.min, bounds.max, bounds.origin};
    const std::uint64_t which = random.next() >> 60U;
    const std::uint64_t value = places[from[which]] + static_cast<std::uint64_t>(by[which]);
    return bounds.contains(value) ? value : bounds.origin;
  }

  std::uint64_t power() {
    const std::uint64_t bits = random.next();
    const std::uint64_t exponent = scaled(bits, bounds.bits);
    // The limits of narrower types are powers too, and matter most.
    const std::uint64_t limit = std::bit_floor(exponent | 8U) - (bits >> 5U & 1U);
    const std::array bases{std::uint64_t{1} << exponent, std::uint64_t{1} << exponent,
                           std::uint64_t{1} << limit, tens[exponent * 3 / 10]};
    static constexpr std::array<std::int8_t, 4> by{0, 0, -1, 1};
    return fit(
        with_sign(bases[bits >> 1U & 3U] + static_cast<std::uint64_t>(by[bits >> 3U & 3U]), bits));
  }

  // A multiple of the units that people count in, or the most that can be multiplied by one.
  std::uint64_t round() {
    static constexpr std::array<std::uint16_t, 16> units{2,  3,  7,   10,  10,   12,   16,   24,
                                                         60, 60, 100, 256, 1000, 1000, 1024, 3600};
    static constexpr auto shares = [] {
      std::array<std::uint64_t, units.size()> all{};
      for (std::size_t i = 0; i < all.size(); ++i) all[i] = ~std::uint64_t{0} / units[i] + 1;
      return all;
    }();
    static constexpr std::array<std::int8_t, 4> by{0, 0, -1, 1};
    // Making each form costs less than a branch between them that cannot be predicted.
    const std::uint64_t bits = random.next();
    const std::uint64_t one = units[bits >> 60U];
    const std::uint64_t two = one * units[bits >> 56U & 15U];
    const std::uint64_t three = two * units[bits >> 52U & 15U];
    const std::array forms{tens[(bits >> 8U & 255U) * (bounds.bits * 3U / 10 + 1) >> 8U],
                           one,
                           two,
                           three,
                           three,
                           three * units[bits >> 48U & 15U],
                           one * (bits >> 32U & 1023U),
                           scaled(shares[bits >> 60U], bounds.max)};
    const std::uint64_t form = forms[bits >> 4U & 7U];
    const std::array fitting{form, one};
    const std::uint64_t value = fitting[std::bit_width(form) > bounds.bits ? 1 : 0];
    return fit(with_sign(value + static_cast<std::uint64_t>(by[bits >> 1U & 3U]), bits));
  }

  // Narrow anchors are the same number in every type that holds them.
  std::uint64_t anchor() const {
    static constexpr std::array<std::uint8_t, 8> widths{7, 12, 15, 20, 31, 31, 63, 64};
    const std::uint64_t bits = Random(style.seed()).next();
    const unsigned width = std::clamp<unsigned>(bounds.bits, 1, widths[style.dice.anchor_width]);
    return fit(with_sign(bits >> (64 - width), bits));
  }

  std::uint64_t near(std::uint64_t centre) {
    static constexpr std::array<std::int8_t, 16> by{0, 0, 0,  0,  0,  0, 0,  1,
                                                    1, 1, -1, -1, -1, 2, -2, 0};
    const std::uint64_t bits = random.next();
    const std::uint64_t which = bits >> 60U;
    // A wide span makes a cluster of keys, far from zero.
    const std::uint64_t spread = style.span > 16 ? (bits & 0xFFU) * style.span >> 8U : 0;
    const std::uint64_t value =
        which == 15 ? 0 - centre : centre + static_cast<std::uint64_t>(by[which]) + spread;
    return bounds.contains(value) ? value : centre;
  }

  std::uint64_t earlier() {
    if (history.empty()) return magnitude();
    // The ends of what came before are where loops go wrong.
    const std::uint64_t bits = random.next();
    const std::uint64_t end = bits >> 6U & 15U;
    std::size_t place = end < 2    ? history.size() - 1
                        : end == 2 ? std::min<std::size_t>(history.size() - 1, 1)
                                   : scaled(bits, history.size());
    // Flags and branches stand between the keys.
    for (int back = 0; back < 2 && history[place] <= 2 && place > 1; ++back) --place;
    const std::uint64_t value = history[place];
    if (!bounds.contains(value)) return uniform();
    static constexpr std::array<std::int8_t, 8> by{0, 0, 0, 0, 0, 1, -1, 0};
    const std::uint64_t which = bits >> 3U & 7U;
    std::uint64_t related = which == 7 ? 0 - value : value + static_cast<std::uint64_t>(by[which]);
    // Now and then the two add up to the limit, or one divides the other.
    if ((bits >> 10U & 15U) == 0) [[unlikely]]
      related = (bits & 1U) == 0 ? bounds.max - related : value * (2 + (bits >> 14U & 7U));
    return bounds.contains(related) ? related : value;
  }

  std::uint64_t pooled() {
    if (pool->integers.empty()) return uniform();
    const std::uint64_t value = pool->integers[random.below(pool->integers.size())];
    const std::uint64_t wanted = random.one_in(4) ? value + random.below(3) - 1 : value;
    return bounds.contains(wanted) ? wanted : uniform();
  }

  // Making each pick costs less than a branch between them that cannot be predicted.
  std::uint64_t any_mode() {
    const std::array picks{uniform(), small(), edge(), last};
    return last = fit(picks[random.next() >> 62U]);
  }
};

// Picks the characters of one class: letters, digits, punctuation, a tiny alphabet and so on.
class CharacterPicker {
 public:
  CharacterPicker(unsigned which, std::uint64_t style_bits, const Bounds& bounds);

  std::uint64_t pick(Random& random) const {
    const std::uint64_t index = random.below(count_);
    return table_ == nullptr ? first_ + index : static_cast<unsigned char>(table_[index]);
  }

 private:
  const char* table_ = nullptr;
  std::uint64_t first_ = 0;
  std::uint64_t count_ = 0;
};

std::uint64_t pick_integer(IntegerPicker& picker);

// Fills a sequence, at times with a shape: runs, order, a period or a mirror image.
void fill_integers(IntegerPicker& picker, std::span<std::uint64_t> values);

// The same for keys, whose order and repeats count for nothing.
void fill_keys(IntegerPicker& picker, std::span<std::uint64_t> values);

}  // namespace lawful::detail
