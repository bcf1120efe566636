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
    if (!std::isnormal(centre)) return centre;
    const std::uint64_t unit = bounds.single ? std::uint64_t{1} << 29U : 1;
    const std::array<std::uint64_t, 8> changes{unit, 0 - unit, std::uint64_t{1} << 63U};
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(centre) +
                                 changes[random.next() >> 61U]);
  }

  double pick(Mode mode, const Pool* pool, double last) {
    static constexpr std::array<double, 8> denominators{1, 1, 1, 2, 4, 10, 100, 3};
    switch (mode) {
      case Mode::magnitude: return with_sign((1 + fraction()) * power_of_two(30));
      case Mode::small:
        return bounds.origin + with_sign(static_cast<double>(random.below(style.span + 1U)) /
                                         denominators[style.anchor_width()]);
      case Mode::edge:
        if (std::isfinite(bounds.max) && random.one_in(2))
          return near(random.one_in(2) ? bounds.min : bounds.max);
        return with_sign((bounds.single ? landmarks<float> : landmarks<double>)[random.below(16)]);
      case Mode::power: return near(with_sign(power_of_two(64)));
      case Mode::anchor: {
        Random shared(style.bits);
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
  const auto fits = [&](double real) { return real >= bounds.min && real <= bounds.max; };
  if (!fits(value) && std::isfinite(bounds.max)) value = fits(-value) ? -value : picker.between();
  // A range that starts at zero has no negative zero in it.
  if (value == 0 && bounds.min == 0) value = bounds.min;
  return bounds.single ? static_cast<float>(value) : value;
}

}  // namespace lawful::detail
