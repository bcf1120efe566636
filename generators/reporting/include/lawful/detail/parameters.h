// What a user's function takes and gives, so that nothing is cut or misread on its way.
#pragma once

#include <utility>

#include "lawful/detail/shapes.h"

namespace lawful::detail {

template <class R, class... Params>
Types<Params...> parameters_of(R (*)(Params...));
template <class R, class C, class... Params>
Types<Params...> parameters_of(R (C::*)(Params...));
template <class R, class C, class... Params>
Types<Params...> parameters_of(R (C::*)(Params...) const);
template <class F>
auto parameters_of(const F&) -> decltype(parameters_of(&F::operator()));

template <class F>
concept HasParameters = requires(const F& f) { parameters_of(f); };
template <class F>
using Parameters = decltype(parameters_of(std::declval<const F&>()));

template <class To, class From>
concept Converts = std::is_arithmetic_v<std::remove_cvref_t<To>> &&
                   std::is_arithmetic_v<std::remove_cvref_t<From>> &&
                   !std::is_same_v<std::remove_cvref_t<To>, std::remove_cvref_t<From>>;

// Whether a number would lose its fraction or its high bits.
template <class To, class From>
concept Cuts = Converts<To, From> && std::is_integral_v<std::remove_cvref_t<To>> &&
               (std::is_floating_point_v<std::remove_cvref_t<From>> || sizeof(To) < sizeof(From) ||
                std::is_same_v<std::remove_cvref_t<To>, bool>);

template <class F, class... Args>
constexpr bool cuts_an_argument() {
  if constexpr (HasParameters<F>) {
    return []<class... Params>(Types<Params...>) {
      if constexpr (sizeof...(Params) == sizeof...(Args)) return (Cuts<Params, Args> || ...);
      return false;
    }(Parameters<F>{});
  }
  return false;
}

template <class F, class... Args>
constexpr void require_uncut() {
  static_assert(!cuts_an_argument<F, Args...>(),
                "A condition's parameter is narrower than its value, which would be cut to fit; "
                "give the two the same type.");
}

// A result whose truth says that all is well: a bool, a Finding, GoogleTest's AssertionResult, or a
// stand-in for a bool. A number, a pointer or an error code is not one.
template <class R, class T = std::remove_cvref_t<R>>
concept Truth =
    OneOf<T, bool, std::true_type, std::false_type> ||
    (std::is_constructible_v<bool, T> &&
     (
         requires(T truth) { truth.explain(); } || requires(T truth) { truth.failure_message(); } ||
         requires(T truth) { truth.flip(); }));

// A condition may also be a pointer or an optional, but a number is more likely a slip.
template <class R>
concept Predicated =
    Truth<R> || (!std::is_arithmetic_v<std::remove_cvref_t<R>> && !std::is_void_v<R>);

}  // namespace lawful::detail
