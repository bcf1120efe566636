// Calls the functions that a user gives a state machine, so that none of them checks less than it
// seems to.
#pragma once

#include <tuple>

#include "lawful/law.h"

namespace lawful::detail {

// Binds to a reference of any kind. A parameter that is a value cannot choose between the two.
template <class T>
struct OnlyByReference {
  operator T&() const;
  operator T&&() const;
};

// Whether F takes its first argument by value, and so sees or changes only a copy.
template <class F, class First, class... Rest>
constexpr bool takes_copy() {
  if constexpr (HasParameters<F>) {
    return []<class... Params>(Types<Params...>) {
      return std::is_same_v<std::tuple_element_t<0, std::tuple<Params..., void>>, First>;
    }(Parameters<F>{});
  } else if constexpr (!Function<F, First, Rest...> || !Function<F, First&, Rest...>) {
    return false;
  } else if constexpr (requires(const F& f, First& first, Rest&&... rest) {
                         f({first}, static_cast<Rest&&>(rest)...);
                       }) {
    // Only a parameter with a stated type takes braces.
    return !Function<F, OnlyByReference<First>, Rest...>;
  } else {
    return requires(const F& f, First& first, Rest&&... rest) {
      f.template operator()<First>(first, static_cast<Rest&&>(rest)...);
    } && !requires(const F& f, Rest&&... rest) {
      f.template operator()<First>(OnlyByReference<First>{}, static_cast<Rest&&>(rest)...);
    };
  }
}

template <class F, class First>
constexpr bool takes_const() {
  if constexpr (HasParameters<F>) {
    return []<class... Params>(Types<Params...>) {
      return std::is_same_v<std::tuple_element_t<0, std::tuple<Params..., void>>, const First&>;
    }(Parameters<F>{});
  }
  return false;
}

// Calls a function that returns bool, or asserts and returns nothing.
template <class F, class... Args>
bool is_satisfied(const F& check, Args&... args) {
  using Returned = decltype(check(args...));
  if constexpr (std::is_void_v<Returned>) {
    call_exactly(check, args...);
    return true;
  } else {
    static_assert(
        Truth<Returned>,
        "A check, an invariant or a teardown must return bool, or assert and return nothing.");
    return static_cast<bool>(call_exactly(check, args...));
  }
}

template <class F, class... Args>
bool is_allowed(const F& precondition, const Args&... args) {
  static_assert(Predicated<decltype(precondition(args...))>, "A command's .when must return bool.");
  return static_cast<bool>(call_exactly(precondition, args...));
}

template <class F, class Model, class... Args>
void update_model(const F& update, Model& model, Args&&... args) {
  static_assert(!takes_copy<F, Model, Args...>() && !takes_const<F, Model>(),
                "A command's update must take the model as Model&, and change it in place.");
  static_assert(std::is_void_v<decltype(update(model, static_cast<Args&&>(args)...))>,
                "A command's update must return nothing, as its result would be ignored.");
  call_exactly(update, model, static_cast<Args&&>(args)...);
}

}  // namespace lawful::detail
