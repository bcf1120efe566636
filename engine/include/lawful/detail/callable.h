// Finds what a law's body takes, and calls it.
#pragma once

#include <string>
#include <vector>

#include "lawful/detail/conversion.h"
#include "lawful/gen/any.h"
#include "lawful/show.h"

namespace lawful::detail {

// The type to generate for a parameter: a view is backed by a container.
template <class T>
struct Backing {
  using Type = T;
};
template <Text T>
struct Backing<T> {
  using Type = std::basic_string<typename T::value_type>;
};
template <class T>
  requires(T::extent == std::dynamic_extent) && Standard<T>
struct Backing<T> {
  using Type = std::vector<typename T::value_type>;
};
template <class Param>
using Generated = typename Backing<std::remove_cvref_t<Param>>::Type;

// One run of a body, as the engine sets it up.
class Call {
 public:
  Source* source = nullptr;
  const Handle* gens = nullptr;
  bool describes = false;
  bool in_body = false;

  // Takes down the arguments, and says whether the body is to run.
  virtual bool describe(const Showable* arguments) = 0;

 protected:
  ~Call() = default;
};

class Body {
 public:
  virtual ~Body();
  virtual bool run(Call& call) const = 0;
};

// A value is moved into a parameter that takes it so, and lent to any other.
template <class Param, class T>
using Passed = std::conditional_t<
    Converts<Param, T>, std::remove_cvref_t<Param>,
    std::conditional_t<
        std::is_same_v<std::remove_cv_t<Param>, T> || std::is_rvalue_reference_v<Param>, T&&, T&>>;

template <class F, class Indices, class Passing, class... Ts>
class BodyOf;

template <class F, std::size_t... I, class... As, class... Ts>
class BodyOf<F, std::index_sequence<I...>, Types<As...>, Ts...> final : public Body {
 public:
  explicit BodyOf(F function) : function_(static_cast<F&&>(function)) {}

  bool run(Call& call) const override {
    using Arguments = std::conditional_t<(may_have_gap<Ts>() || ...), Making, PlainMaking>;
    Arguments making(*call.source, Form::arguments, Types<Call>{});
    [[maybe_unused]] Slots<std::index_sequence<I...>, Ts...> values(call.gens, *call.source,
                                                                    making);
    if (call.describes) {
      // A C array compiles faster than a std::array. As it cannot be empty, it has one more member.
      const Showable shown[] = {making.shown(I, static_cast<Slot<I, Ts>&>(values).value)...,
                                call.describes};
      if (!call.describe(shown)) return true;
    }
    call.in_body = true;
    using Returned = decltype(function_(passed<As>(static_cast<Slot<I, Ts>&>(values).value)...));
    static_assert(OneOf<std::remove_cvref_t<Returned>, bool, void>,
                  "A law's body must return bool or nothing.");
    if constexpr (std::is_void_v<Returned>) {
      function_(passed<As>(static_cast<Slot<I, Ts>&>(values).value)...);
      return true;
    } else {
      return function_(passed<As>(static_cast<Slot<I, Ts>&>(values).value)...);
    }
  }

 private:
  mutable F function_;
};

template <class... Params, class... Ts>
  requires(sizeof...(Params) == sizeof...(Ts))
Types<Passed<Params, Ts>...> passing(Types<Params...>, Types<Ts...>);

template <class F, class... Ts>
auto passing_for() {
  if constexpr (requires { passing(Parameters<F>{}, Types<Ts...>{}); }) {
    using Exact = decltype(passing(Parameters<F>{}, Types<Ts...>{}));
    if constexpr ([]<class... As>(Types<As...>) {
                    return std::is_invocable_v<F&, As...>;
                  }(Exact{})) {
      return Exact{};
    } else {
      return Types<Ts&&...>{};
    }
  } else if constexpr (std::is_invocable_v<F&, Ts&&...>) {
    return Types<Ts&&...>{};
  } else {
    return Types<Ts&...>{};
  }
}

template <class F, class Otherwise>
constexpr auto parameters_or() {
  if constexpr (HasParameters<F>) {
    return Parameters<F>{};
  } else {
    return Otherwise{};
  }
}

template <class... Ts, class F, class... As>
Body* new_body(F function, Types<As...> /*passing*/) {
  if constexpr (std::is_invocable_v<F&, As...>) {
    return new BodyOf<F, std::index_sequence_for<Ts...>, Types<As...>, Ts...>(
        static_cast<F&&>(function));
  } else {
    constexpr int surplus = []<class... Params>(Types<Params...>) {
      return int{sizeof...(Ts)} - int{sizeof...(Params)};
    }(parameters_or<F, Types<Ts...>>());
    static_assert(surplus <= 0, "A law has more generators than its body has parameters.");
    static_assert(surplus > 0,
                  "A law's body cannot take the values of its generators; check their types and "
                  "their order.");
    return nullptr;
  }
}

}  // namespace lawful::detail
