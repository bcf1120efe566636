// Takes a condition apart, so that a failure can show both sides: `Split{} <= a == b`.
// && and || keep their short circuit, and give a plain bool.
#pragma once

#include <string>

#include "lawful/show.h"

LAWFUL_DETAIL_BEGIN_NO_WARNINGS

namespace lawful::detail {

std::string describe_sides(Showable left, const char* relation, Showable right);

// Scalars are held by value, so that they can stay in registers.
template <class T>
using Held = std::conditional_t<std::is_scalar_v<T>, T, const T&>;

template <class L, class R>
struct Comparison {
  bool holds;
  Held<L> left;
  const char* relation;
  Held<R> right;

  constexpr explicit operator bool() const { return holds; }
  constexpr bool operator==(bool other) const { return holds == other; }
  std::string explain() const { return describe_sides(left, relation, right); }
};

template <class L>
struct Operand {
  Held<L> value;

  constexpr explicit operator bool() const { return static_cast<bool>(value); }
  std::string explain() const {
    if constexpr (requires { value.explain(); }) return value.explain();
    return {};
  }

#define LAWFUL_DETAIL_RELATION(op)                                                \
  template <class R>                                                              \
  friend constexpr Comparison<L, R> operator op(Operand&& left, const R& right) { \
    return {static_cast<bool>(left.value op right), left.value, #op, right};      \
  }
  LAWFUL_DETAIL_RELATION(==)
  LAWFUL_DETAIL_RELATION(!=)
  LAWFUL_DETAIL_RELATION(<)
  LAWFUL_DETAIL_RELATION(<=)
  LAWFUL_DETAIL_RELATION(>)
  LAWFUL_DETAIL_RELATION(>=)
  LAWFUL_DETAIL_RELATION(&)
  LAWFUL_DETAIL_RELATION(|)
  LAWFUL_DETAIL_RELATION(^)
#undef LAWFUL_DETAIL_RELATION
};

struct Split {
  template <class L>
  friend constexpr Operand<L> operator<=(Split&& /*split*/, const L& value) {
    return {value};
  }
};

// What there is to say about a false condition, beyond its text.
template <class Condition>
std::string explain(const Condition& condition) {
  if constexpr (requires { condition.explain(); }) return condition.explain();
  return {};
}

}  // namespace lawful::detail

LAWFUL_DETAIL_END_NO_WARNINGS

// Brackets a statement that splits a condition, which compilers take for a slip.
#define LAWFUL_DETAIL_SPLITTING(...)                                                 \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wparentheses\"") \
      __VA_ARGS__ _Pragma("GCC diagnostic pop")
