#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <optional>

#include "lawful/detail/compiler.h"

namespace lawful {
namespace detail {

// Lets a number be a base class.
template <class T>
struct Number {
  constexpr Number(T number) : value(number) {}
  constexpr operator T&() { return value; }
  constexpr operator const T&() const { return value; }
  // `cases *= 2` is safe, but here the compiler cannot see that the 2 is a constant.
  LAWFUL_DETAIL_BEGIN_NO_WARNINGS
  constexpr T& operator+=(auto other) { return value = static_cast<T>(value + other); }
  constexpr T& operator-=(auto other) { return value = static_cast<T>(value - other); }
  constexpr T& operator*=(auto other) { return value = static_cast<T>(value * other); }
  constexpr T& operator/=(auto other) { return value = static_cast<T>(value / other); }
  LAWFUL_DETAIL_END_NO_WARNINGS
  T value;
};

template <class T>
using OptionBase = std::conditional_t<std::is_class_v<T>, T, Number<T>>;

}  // namespace detail

// A T that remembers whether it was given, or is only a default.
template <class T>
class Option : public detail::OptionBase<T> {
 public:
  constexpr Option() : detail::OptionBase<T>(T{}) {}
  template <std::convertible_to<T> Value>
  constexpr Option(const Value& given)
      : detail::OptionBase<T>(static_cast<T>(given)), given_(true) {}

  static constexpr Option by_default(T usual) {
    Option option(usual);
    option.given_ = false;
    return option;
  }
  constexpr bool is_given() const { return given_; }

 private:
  bool given_ = false;
};

// How a law is run. An option that is given overrides the law's own. A time of zero is no limit.
struct Options {
  using Count = Option<std::uint64_t>;
  using Time = Option<std::chrono::milliseconds>;

  Count cases = Count::by_default(1000);           // Discarded cases do not count.
  Option<std::optional<std::uint64_t>> seed{};     // A fresh one if empty.
  Count shrink_budget = Count::by_default(10000);  // Calls of the law. 0 turns shrinking off.
  Count discard_ratio = Count::by_default(10);     // The most discards for each case.
  Time time_limit{};                               // For shrinking.
  Count repeats = Count::by_default(1);            // Passes before a candidate counts as passing.
  Option<bool> isolate{};                          // Runs each case in a process of its own.
  Time case_time_limit{};                          // A slower case fails.
  Count threads = Count::by_default(1);            // The result is the same for any number.
  Time duration{};                                 // Runs for this long, in place of `cases`.
  Count first_case{};                              // The number of cases to pass over.
  Count shard{};                                   // Runs only this share, counting from 0,
  Count shards = Count::by_default(1);             // of this many.
  Option<bool> verbose{};                          // Shows long values and paths whole.
  // After `cases`, more are run until this much time has been used. Unless it is given, there are
  // none after a `cases` or with a `seed` that is given.
  Time min_time = Time::by_default(std::chrono::milliseconds(10));
  // After shrinking, marks the values that make no difference. The adapters do unless told not to.
  Option<bool> explain{};
  // In instrumented code, or with a `target`. 0 turns guidance off. Unless this is given, there are
  // as many as take up to a quarter of a second.
  Count guided_cases{};
};

}  // namespace lawful
