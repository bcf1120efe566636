// Numbers. Bounds are inclusive, and values shrink to the origin: the value in range that is
// nearest zero, unless one is stated.
#pragma once

#include <concepts>
#include <limits>

#include "lawful/generator.h"

namespace lawful {
namespace detail {

Bounds integer_bounds(Int128 min, Int128 max, const Int128* origin, Int128 least, Int128 greatest,
                      Role role);

template <Integer T>
Bounds bounds_of(Int128 min, Int128 max, const Int128* origin = nullptr) {
  return integer_bounds(min, max, origin, std::numeric_limits<T>::min(),
                        std::numeric_limits<T>::max(),
                        Character<T> ? Role::character : Role::plain);
}

// Compiled into the library, for each integer type and for float and double.
template <Integer T>
Gen<T> integers(const Bounds& bounds);
template <class T>
Gen<T> reals(double min, double max, const double* origin);
template <class T>
Gen<T> any_number();
Gen<long double> any_long_double();

// Integers that count a part of a date, or the ticks of a clock.
template <Integer T>
Gen<T> calendar_integers(Bounds bounds, Meaning meaning, std::uint64_t ticks_a_day = 0) {
  bounds.meaning = meaning;
  bounds.ticks_a_day = ticks_a_day;
  return integers<T>(bounds);
}

template <class T, class Default>
using TypeOr = std::conditional_t<std::is_void_v<T>, Default, T>;

}  // namespace detail

namespace gen {

// integer<int>(-5, 100): 17, -5, 100, 0, 63. They shrink to 0.
template <class T = void, detail::Integer Min, detail::Integer Max>
  requires detail::Integer<T> || std::is_void_v<T>
auto integer(Min min, Max max) {
  using U = detail::TypeOr<T, std::common_type_t<Min, Max>>;
  return detail::integers<U>(detail::bounds_of<U>(min, max));
}

// integer<int>(1900, 2100, 2000) shrinks to 2000.
template <class T = void, detail::Integer Min, detail::Integer Max, detail::Integer Origin>
  requires detail::Integer<T> || std::is_void_v<T>
auto integer(Min min, Max max, Origin origin) {
  using U = detail::TypeOr<T, std::common_type_t<Min, Max>>;
  const detail::Int128 wide = origin;  // NOLINT(bugprone-signed-char-misuse)
  return detail::integers<U>(detail::bounds_of<U>(min, max, &wide));
}

// real<double>(0, 1): 0.5, 1.0, 0.7310585786300049. Fewer decimal places are simpler.
template <detail::OneOf<float, double> T = double>
Gen<T> real(double min, double max) {
  return detail::reals<T>(min, max, nullptr);
}

template <detail::OneOf<float, double> T = double>
Gen<T> real(double min, double max, double origin) {
  return detail::reals<T>(min, max, &origin);
}

// Every value but NaN and the infinities.
template <detail::OneOf<float, double> T = double>
Gen<T> finite() {
  return real<T>(std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
}

}  // namespace gen
}  // namespace lawful
