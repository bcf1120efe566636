#include "lawful/gen/numbers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "integer_types.h"
#include "lawful/failure.h"
#include "lawful/show.h"

namespace lawful::detail {
namespace {

template <class T>
class IntegerGenerator final : public GeneratorOf<T> {
 public:
  explicit IntegerGenerator(const Bounds& range) : range_(range) { this->bounds = &range_; }
  T generate(Source& source) const override { return static_cast<T>(source.integer(range_)); }

 private:
  Bounds range_;
};

template <class T>
[[noreturn]] void refuse(const char* generator, T min, T max, const std::string& fault) {
  throw Misuse(std::string(generator) + "(" + show(min) + ", " + show(max) + ") " + fault + ".");
}

template <class T>
T checked_origin(const char* generator, T min, T max, const T* origin) {
  if (min > max) refuse(generator, min, max, "has its minimum above its maximum");
  if (origin == nullptr) return std::clamp<T>(0, min, max);
  if (!(*origin >= min && *origin <= max))
    refuse(generator, min, max, "does not hold its origin, " + show(*origin));
  return *origin;
}

template <class T>
Gen<T> reals_within(const RealBounds& bounds) {
  return make_gen<T>([bounds](Source& source) { return static_cast<T>(source.real(bounds)); });
}

}  // namespace

Bounds integer_bounds(Int128 min, Int128 max, const Int128* origin, Int128 least, Int128 greatest,
                      Role role) {
  if (std::min(min, max) < least || std::max(min, max) > greatest) {
    refuse("gen::integer", min, max,
           "does not fit its type, which holds " + show(least) + " to " + show(greatest));
  }
  const Int128 start = checked_origin("gen::integer", min, max, origin);
  const auto magnitude = static_cast<std::uint64_t>(std::max(-min, max));
  return {static_cast<std::uint64_t>(min), static_cast<std::uint64_t>(max),
          static_cast<std::uint64_t>(start), role,
          static_cast<std::uint8_t>(std::bit_width(magnitude))};
}

template <Integer T>
Gen<T> integers(const Bounds& bounds) {
  return Gen<T>(Handle(new IntegerGenerator<T>(bounds)));
}

template <class T>
Gen<T> reals(double min, double max, const double* origin) {
  const auto fits = [](double bound) { return std::abs(bound) <= std::numeric_limits<T>::max(); };
  if (!fits(min) || !fits(max)) {
    refuse("gen::real", min, max,
           "needs bounds that are finite in its type; gen::any has infinities and NaN");
  }
  const double start = checked_origin("gen::real", min, max, origin);
  // Bounds are rounded inward, unless that would leave no value.
  T least = static_cast<T>(min);
  T greatest = static_cast<T>(max);
  const T above_min = least < min ? std::nextafter(least, std::numeric_limits<T>::max()) : least;
  const T below_max =
      greatest > max ? std::nextafter(greatest, std::numeric_limits<T>::lowest()) : greatest;
  if (above_min <= below_max) least = above_min, greatest = below_max;
  return reals_within<T>({least, greatest, std::clamp(static_cast<T>(start), least, greatest),
                          std::is_same_v<T, float>});
}

template <class T>
Gen<T> any_number() {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>) {
    return reals_within<T>({-Limits::infinity(), Limits::infinity(), 0, std::is_same_v<T, float>});
  } else if constexpr (Character<T>) {
    constexpr auto greatest =
        std::min<std::uint64_t>(std::numeric_limits<std::make_unsigned_t<T>>::max(), 0x10FFFF);
    return integers<T>(
        {0, greatest, 'a', Role::text, static_cast<std::uint8_t>(std::bit_width(greatest))});
  } else {
    return integers<T>(bounds_of<T>(Limits::min(), Limits::max()));
  }
}

// A double, and then what only a long double has: more digits, a greater exponent, or its limits.
Gen<long double> any_long_double() {
  using Limits = std::numeric_limits<long double>;
  return make_gen<long double>([](Source& source) -> long double {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    constexpr int own_digits = std::numeric_limits<double>::digits;
    constexpr int more_digits = std::min(Limits::digits - own_digits, 60);
    static const Bounds digits = bounds_of<std::int64_t>(0, (Int128{1} << more_digits) - 1);
    static const Bounds exponents = bounds_of<int>(Limits::min_exponent, Limits::max_exponent);
    static constexpr std::array limits{
        1 + Limits::epsilon(), 0x1p63L - 1,   0x1p64L - 1,         0.1L,
        Limits::max(),         Limits::min(), Limits::denorm_min()};
    static constexpr std::array<std::uint64_t, 4> weights{4, 6, 7, 8};

    const Source::Group group(source, Role::plain, Scope::extension);
    const long double value = source.real({-infinity, infinity, 0, false});
    const Source::Branch way(source, {weights.size(), weights.data()});
    if (way.index == 0) return source.constant(), value;
    if (way.index == 2) return std::ldexp(value, static_cast<int>(source.integer(exponents)));
    if (way.index == 3)
      return std::copysign(limits[source.integer(index_bounds(limits.size()))], value);
    const auto tail = static_cast<long double>(source.integer(digits));
    if (!std::isnormal(value)) return value;
    return value + std::ldexp(tail, std::ilogb(value) + 1 - own_digits - more_digits);
  });
}

#define LAWFUL_INSTANTIATE(T)                 \
  template Gen<T> integers<T>(const Bounds&); \
  template Gen<T> any_number<T>();
LAWFUL_FOR_EACH_INTEGER(LAWFUL_INSTANTIATE)
#undef LAWFUL_INSTANTIATE
template Gen<float> reals<float>(double, double, const double*);
template Gen<double> reals<double>(double, double, const double*);
template Gen<float> any_number<float>();
template Gen<double> any_number<double>();

}  // namespace lawful::detail
