#pragma once

#include <string_view>

#include "lawful/detail/applicability.h"
#include "lawful/detail/members.h"

namespace lawful::detail {

// A law over `Count` values, named a, b and c, that are often equal or nearly so.
template <int Count, bool Applies = true, class T, class Body>
Law related_law(std::string_view name, const Gen<T>& values, Body body,
                std::string_view reason_not = {}) {
  const auto make = [&](const auto&... gens) {
    return law_if<Applies>(reason_not, name, gens..., Pool{.relates = true}, body);
  };
  if constexpr (Count == 1) {
    return make(values.named("a"));
  } else if constexpr (Count == 2) {
    return make(values.named("a"), values.named("b"));
  } else {
    return make(values.named("a"), values.named("b"), values.named("c"));
  }
}

// As ==, but a value that is unequal even to itself, such as NaN, is the same as another such.
template <class T>
bool is_same_value(const T& a, const T& b) {
  const auto equal = [](const T& x, const T& y) -> bool { return x == y; };
  return equal(a, b) || (!equal(a, a) && !equal(b, b));
}

// A chain of near ties shows only in steps about as long as the tolerance, whatever that may be.
inline constexpr Options for_tolerances{.cases = 10000};

// A law of the form "if `premise`, then...", which must really meet its premise.
inline Law needing(std::string_view premise, const Law& law) { return law.with(cover(premise)); }

inline bool meets(std::string_view premise, bool holds) {
  label(premise, holds);
  return holds;
}

// Three values make a chain in one order or another far more often than in the order given.
template <class T, class Claim>
void in_every_order(const T& a, const T& b, const T& c, Claim claim) {
  claim(a, b, c);
  claim(a, c, b);
  claim(b, a, c);
  claim(b, c, a);
  claim(c, a, b);
  claim(c, b, a);
}

}  // namespace lawful::detail
