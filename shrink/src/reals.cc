// Lowers reals: to simple values, then to fewer decimal places, then nearer the origin.
#include <algorithm>
#include <cmath>
#include <limits>

#include "bisect.h"
#include "decimal.h"
#include "lawful/shrink/order.h"
#include "numbers.h"

namespace lawful::shrink {
namespace {

bool is_lowerable(const Shrinker& s, std::size_t at) {
  return s.has(at) && s[at].kind == Kind::real && s[at].value != s[at].origin;
}

// One or more reals of equal value, changed as one.
class Reals {
 public:
  Reals(Shrinker& s, Positions all) : s_(s), all_(std::move(all)) {}

  void lower() {
    if (!live() || offer(origin())) return;
    if (!std::isfinite(value())) lower_special();
    if (finite()) {
      if (!offer(std::floor(origin()) + 1)) offer(std::ceil(origin()) - 1);
      if (finite()) shorten();
      if (finite()) approach();
    }
    if (live()) offer(-value());
  }

  void scan() {
    if (!finite() || places_of(node()) == 0) return;
    const int places = places_of(node());
    const Number side = side_of(node());
    // Beyond a threshold, the next few values fail too, or else only whole ones do not.
    const auto escapes = [&](int steps) {
      const Number beyond = value() + side * steps * std::pow(10.0L, -places);
      return beyond != std::round(beyond) && s_.escapes([&](Draft& draft) {
        draft.set(all_[0], value_near(node(), beyond, places));
      });
    };
    const double finest = escapes(1) || escapes(2) ? 100 : places > 1 ? 10 : 0;
    constexpr int most_steps = 40;
    for (double scale = 10; scale <= finest; scale *= 10) {
      for (int step = 1; step <= most_steps; ++step) {
        if (offer((std::round(origin() * scale) + static_cast<double>(side) * step) / scale) ||
            !finite())
          return;
      }
    }
  }

 private:
  bool live() const { return is_lowerable(s_, all_[0]) && s_.has(all_.back()); }
  // A step may put another value in this place, by making this one a set's duplicate.
  bool finite() const { return live() && std::isfinite(value()); }
  const Node& node() const { return s_[all_[0]]; }
  double value() const { return real_of(node().value); }
  double origin() const { return real_of(node().origin); }

  Reply offer(double real) {
    if (!live() || real < real_of(node().min) || real > real_of(node().max)) return Reply::rejected;
    Node changed = node();
    changed.value = bits_of(changed.role == Role::single ? static_cast<float>(real) : real);
    if (compare({&changed, 1}, {&node(), 1}) >= 0) return Reply::rejected;
    return s_.offer([&](Draft& draft) {
      for (const std::size_t at : all_) {
        if (s_[at].kind == Kind::real) draft.set(at, changed.value);
      }
    });
  }

  void lower_special() {
    const double greatest = real_of(bound_of(node(), 1));
    for (const double magnitude : {1.0, 0.5, greatest, std::numeric_limits<double>::infinity()}) {
      if (offer(magnitude) || offer(-magnitude)) return;
    }
  }

  // 3.14159 -> 3.2. Rounds both ways, as either may be the side that fails.
  void shorten() {
    const Decimal start = decimal_of(node());
    const double sign = std::copysign(1.0, value());
    find_least(static_cast<std::uint64_t>(start.places()), [&](std::uint64_t places) -> Reply {
      Decimal cut = start;
      for (; cut.places() > static_cast<int>(places); ++cut.exponent) cut.digits /= 10;
      const bool taken = (cut.digits > 0 && offer(sign * nearest_real(cut))) ||
                         offer(sign * nearest_real({cut.digits + 1, cut.exponent})) ||
                         (places == 1 && (offer(sign * 0.5) || offer(sign * 0.1)));
      return taken ? Reply::accepted : Reply::rejected;
    });
  }

  // 950.5 -> 100.1. Bisects on the grid of the value's last decimal place.
  void approach() {
    const int places = decimal_of(node()).places();
    const double start = value();
    const double sign = std::copysign(1.0, start - origin());
    const long double scale = std::pow(10.0L, places);
    const long double base = std::round(origin() * scale);
    const long double steps = std::round(std::abs(start * scale - base));
    constexpr long double exact = 0x1p53L;
    if (steps <= (places > 0 ? 0x1p63L : exact)) {
      find_least(static_cast<std::uint64_t>(steps), [&](std::uint64_t step) {
        return offer(static_cast<double>((base + sign * static_cast<long double>(step)) / scale));
      });
      return;
    }
    // Doubles this large are ordered as their bits are, and those near 1 would be rounded alike.
    const std::uint64_t one = bits_of(1.0);
    const std::uint64_t away = bits_of(std::abs(start - origin()));
    constexpr unsigned mantissa_bits = 52;
    const auto offer_bits = [&](std::uint64_t bits) {
      return offer(std::round(origin() + sign * real_of(bits)));
    };
    if (away <= one) return;
    const std::uint64_t powers = ((away - one - 1) >> mantissa_bits) + 1;  // Those below it.
    const std::uint64_t power = find_least(powers, [&](std::uint64_t exponent) {
      return offer_bits(one + (exponent << mantissa_bits));
    });
    if (power <= mantissa_bits || !live()) return;
    std::uint64_t floor = one + ((power - 1) << mantissa_bits);
    for (unsigned bit = mantissa_bits; bit-- > 0 && live();) {
      const std::uint64_t probe = floor + (std::uint64_t{1} << bit);
      if (real_of(probe) < std::abs(value() - origin()) && !offer_bits(probe)) floor = probe;
    }
  }

  Shrinker& s_;
  Positions all_;
};

}  // namespace

void lower_reals(Shrinker& s, Positions all) { Reals(s, std::move(all)).lower(); }

void scan_reals(Shrinker& s, std::size_t at) { Reals(s, {at}).scan(); }

}  // namespace lawful::shrink
