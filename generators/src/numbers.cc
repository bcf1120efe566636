#include "lawful/gen/numbers.h"

#include <algorithm>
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
  const auto rounded = [](double real) -> double { return static_cast<T>(real); };
  const double start = checked_origin("gen::real", min, max, origin);
  return reals_within<T>({rounded(min), rounded(max), rounded(start), std::is_same_v<T, float>});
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

#define LAWFUL_INSTANTIATE(T)                 \
  template Gen<T> integers<T>(const Bounds&); \
  template Gen<T> any_number<T>();
LAWFUL_FOR_EACH_INTEGER(LAWFUL_INSTANTIATE)
template Gen<float> reals<float>(double, double, const double*);
template Gen<double> reals<double>(double, double, const double*);
template Gen<float> any_number<float>();
template Gen<double> any_number<double>();

}  // namespace lawful::detail
