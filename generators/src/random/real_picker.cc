#include "real_picker.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "integer_picker.h"

namespace lawful::detail {
namespace {

template <class T>
constexpr auto landmarks = [] {
  using Limits = std::numeric_limits<T>;
  return std::to_array<double>({0, 0, 0, 1, 0.5, 0.1, Limits::epsilon(), Limits::min(),
                                Limits::denorm_min(), Limits::min() / 3, Limits::max(),
                                Limits::infinity(), Limits::infinity(), Limits::quiet_NaN(),
                                Limits::quiet_NaN(), 2 / Limits::epsilon()});
}();

struct RealPicker {
  Random& random;
  const RealBounds& bounds;
  const Style& style;

  double fraction() { return static_cast<double>(random.next() >> 11U) * 0x1p-53; }

  double with_sign(double magnitude) {
    const std::uint64_t negative = style.sign == 0 ? random.next() >> 63U : style.sign >> 1U;
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) ^ negative << 63U);
  }

  double any_bits() {
    const std::uint64_t bits = random.next();
    const double value = bounds.single ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                       : std::bit_cast<double>(bits);
    return std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value;
  }

  double uniform() {
    if (std::isinf(bounds.max - bounds.min) || bounds.max - bounds.min > 0x1p128) return any_bits();
    return between();
  }

  double between() {
    const double share = fraction();
    return std::clamp(bounds.min * (1 - share) + bounds.max * share, bounds.min, bounds.max);
  }

  double power_of_two(unsigned most) {
    const std::uint64_t exponent = 1023 - most + random.below(2 * most + 1);
    return std::bit_cast<double>(exponent << 52U);
  }

  // The same, its opposite, or the next that its type holds.
  double near(double centre) {
    if (!std::isnormal(centre)) return random.one_in(4) ? -centre : centre;
    const std::uint64_t unit = bounds.single ? std::uint64_t{1} << 29U : 1;
    const std::array<std::uint64_t, 8> changes{unit, 0 - unit, std::uint64_t{1} << 63U};
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(centre) +
                                 changes[random.next() >> 61U]);
  }

  // With any number of digits left.
  double subnormal() {
    const std::uint64_t digits = 1 + random.below(random.one_in(2) ? 5 : bounds.single ? 23 : 52);
    return static_cast<double>(random.next() >> (64 - digits) | 1U) *
           (bounds.single ? std::numeric_limits<float>::denorm_min()
                          : std::numeric_limits<double>::denorm_min());
  }

  // Where a conversion to an integer type or to float stops fitting, or stops being exact.
  double conversion_limit() {
    static constexpr std::array limits{0x1p7,
                                       0x1p8,
                                       0x1p15,
                                       0x1p16,
                                       0x1p24,
                                       0x1p31,
                                       0x1p31,
                                       0x1p32,
                                       0x1p52,
                                       0x1p53,
                                       0x1p63,
                                       0x1p63,
                                       0x1p64,
                                       double{std::numeric_limits<float>::max()},
                                       double{std::numeric_limits<float>::min()}};
    static constexpr std::array offsets{0.0, 0.0, 0.0, 1.0, -1.0, -1.0, 0.5, -0.5};
    const double limit = with_sign(limits[random.below(limits.size())]);
    const double offset = offsets[random.below(offsets.size())];
    return offset == 0 ? near(limit) : limit + offset;
  }

  // A whole number that is round, as an angle or a count of seconds is.
  double whole() {
    const double widest = std::min(std::max(-bounds.min, bounds.max), 0x1p62);
    const auto most = static_cast<std::uint64_t>(std::max(widest, 1.0));
    const Bounds magnitudes{0, most, 0, Role::plain,
                            static_cast<std::uint8_t>(std::bit_width(most))};
    IntegerPicker picker{Random(random.next()), magnitudes, style, {}, nullptr, 0};
    return with_sign(static_cast<double>(picker.pick(Mode::round)));
  }

  // A few decimal digits, at times all nines or ending in a five. They are for rounding, and for
  // the points at which printing changes its form.
  double decimal() {
    std::uint64_t unit = 10;
    for (std::uint64_t digits = random.below(random.one_in(4) ? 16 : 5); digits > 0; --digits)
      unit *= 10;
    const std::array forms{std::uint64_t{1}, unit - 1, unit - 5, random.below(unit),
                           random.below(unit / 10) * 10 + 5};
    const auto digits = static_cast<double>(forms[random.below(forms.size())]);
    double scale = 1;
    const std::uint64_t widest = random.one_in(2) ? 5 : random.one_in(4) ? 300 : 23;
    for (std::uint64_t places = random.up_to(widest); places > 0; --places) scale *= 10;
    return with_sign(digits == 1 && random.one_in(2) ? scale : digits / scale);
  }

  double pick(Mode mode, const Pool* pool, double last) {
    static constexpr std::array<double, 8> denominators{1, 1, 1, 2, 4, 10, 100, 3};
    switch (mode) {
      case Mode::magnitude: return with_sign((1 + fraction()) * power_of_two(30));
      case Mode::small:
        return bounds.origin + with_sign(static_cast<double>(random.below(style.span + 1U)) /
                                         denominators[style.dice.anchor_width]);
      case Mode::edge:
        if (std::isfinite(bounds.max) && random.one_in(2))
          return near(random.one_in(2) ? bounds.min : bounds.max);
        if (random.one_in(10)) return with_sign(subnormal());
        return with_sign((bounds.single ? landmarks<float> : landmarks<double>)[random.below(16)]);
      case Mode::power:
        return random.one_in(2) ? conversion_limit() : near(with_sign(power_of_two(64)));
      case Mode::round:
        return random.one_in(3) ? whole() : random.one_in(4) ? conversion_limit() : decimal();
      case Mode::anchor: {
        Random shared(style.seed());
        RealPicker anchor{shared, bounds, style};
        const double centre = anchor.with_sign((1 + anchor.fraction()) * anchor.power_of_two(20));
        return near(centre >= bounds.min && centre <= bounds.max ? centre : anchor.between());
      }
      case Mode::earlier: return last == 0 ? uniform() : near(last);
      case Mode::rising: return last + fraction() * style.span;
      case Mode::falling: return last - fraction() * style.span;
      case Mode::pool:
        return pool->reals.empty() ? uniform()
                                   : near(pool->reals[random.below(pool->reals.size())]);

      default: return uniform();
    }
  }
};

}  // namespace

double pick_real(Random& random, Mode mode, const RealBounds& bounds, const Style& style,
                 const Pool* pool, double last) {
  RealPicker picker{random, bounds, style};
  double value =
      picker.pick(mode == Mode::mixed ? modes[random.below(modes.size())] : mode, pool, last);
  if (bounds.single && std::abs(value) > std::numeric_limits<float>::max())
    value = std::copysign(std::numeric_limits<double>::infinity(), value);
  const auto fits = [&](double real) { return real >= bounds.min && real <= bounds.max; };
  if (!fits(value) && std::isfinite(bounds.max)) value = fits(-value) ? -value : picker.between();
  if (bounds.single) value = static_cast<float>(value);
  // A range that starts at zero has no negative zero in it.
  return value == 0 && bounds.min == 0 ? bounds.min : value;
}

}  // namespace lawful::detail
