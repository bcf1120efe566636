// Passes generated values on, and refuses a number that would change on the way. Code that saw
// another number than the report shows would be testing something else.
#pragma once

#include <limits>

#include "lawful/detail/parameters.h"
#include "lawful/show.h"

namespace lawful::detail {

[[noreturn]] void refuse_conversion(Showable value, const char* type);

// Rounding to a real is let through.
template <class As, class T>
As passed(T& value) {
  if constexpr (Converts<As, T> && std::is_integral_v<As>) {
    const auto exact = static_cast<long double>(value);
    // A char stands for a byte, which may have either sign.
    const bool is_byte =
        std::is_same_v<As, char>
            ? exact >= -128 && exact <= 255 && std::is_integral_v<T>
            : OneOf<T, char, const char> && sizeof(As) == 1 && !std::is_same_v<As, bool>;
    if (!is_byte &&
        (!(exact >= std::numeric_limits<As>::min() && exact <= std::numeric_limits<As>::max()) ||
         static_cast<long double>(static_cast<As>(value)) != exact)) {
      refuse_conversion(value, signature_with<As>());
    }
  }
  return static_cast<As>(value);
}

// Refuses a number that does not fit its parameter of F, as a law does.
template <class F, class... Args>
void require_fit([[maybe_unused]] const Args&... args) {
  if constexpr (HasParameters<F>) {
    [&]<class... Params>(Types<Params...>) {
      if constexpr (sizeof...(Params) == sizeof...(Args)) {
        [[maybe_unused]] const auto fit = []<class Param, class Arg>(
                                              Types<Param>, [[maybe_unused]] const Arg& arg) {
          if constexpr (Converts<Param, Arg>) passed<std::remove_cvref_t<Param>>(arg);
        };
        (fit(Types<Params>{}, args), ...);
      }
    }(Parameters<F>{});
  }
}

LAWFUL_DETAIL_BEGIN_NO_WARNINGS
template <class F, class... Args>
decltype(auto) call_exactly(F& function, Args&&... args) {
  if constexpr ((std::is_arithmetic_v<std::remove_cvref_t<Args>> || ...))
    require_fit<std::remove_const_t<F>>(args...);
  return function(static_cast<Args&&>(args)...);
}
LAWFUL_DETAIL_END_NO_WARNINGS

// A number on its way to a constructor, whose parameter's type only the conversion can learn.
template <class T>
struct Exact {
  template <class As>
    requires std::is_arithmetic_v<As>
  operator As() const {
    return passed<As>(value);
  }
  T value;
};

template <class T>
using Guarded = std::conditional_t<std::is_arithmetic_v<T>, Exact<T>, T&&>;

// Calls a constructor, or fills an aggregate.
template <class T>
struct Construct {
  template <class... Args>
  T operator()(Args&&... args) const {
    static_assert(!(Range<T> && std::is_trivially_copyable_v<T> && !TupleLike<T> &&
                    ((Range<Args> && !std::is_trivially_copyable_v<Args>) || ...)),
                  "This view would outlive the generated value that it looks at; generate a type "
                  "that owns its elements.");
    if constexpr (std::is_enum_v<T> || !(std::is_arithmetic_v<Args> || ...)) {
      return make(static_cast<Args&&>(args)...);
    } else if constexpr (std::is_aggregate_v<T> ? !requires {
                           T{static_cast<Args&&>(args)...};
                         } && requires {
                           T{std::declval<Guarded<Args>>()...};
                         } : converts_numbers<Args...>) {
      return make(Guarded<Args>{static_cast<Args&&>(args)}...);
    } else {
      return make(static_cast<Args&&>(args)...);
    }
  }

 private:
  // An optional takes any number, and converts it inside. For other types, braces tell.
  template <class... Args>
  static constexpr bool converts_numbers =
      std::is_constructible_v<T, Guarded<Args>...> &&
      ((OptionalLike<T> && Standard<T>) || !requires { T{std::declval<Args>()...}; });

  template <class... Args>
  static T make(Args&&... args) {
    if constexpr (std::is_aggregate_v<T>) {
      return T{static_cast<Args&&>(args)...};
    } else {
      return T(static_cast<Args&&>(args)...);
    }
  }
};

}  // namespace lawful::detail
