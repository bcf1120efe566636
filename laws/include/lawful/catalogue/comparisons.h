// Equality, orders and hashing.
#pragma once

#include <compare>
#include <functional>

#include "lawful/catalogue/related.h"

namespace lawful {

template <std::equality_comparable T>
Suite equality_laws(const Gen<T>& values = gen::any<T>()) {
  using detail::meets, detail::needing, detail::related_law;
  const auto reflexive = [](const T& a) {
    const T& same = a;
    LAWFUL_ASSERT(a == same);
  };
  const auto symmetric = [](const T& a, const T& b) {
    if (meets("equal", a == b || b == a)) LAWFUL_ASSERT(a == b && b == a);
  };
  const auto transitive = [](const T& a, const T& b, const T& c) {
    detail::in_every_order(a, b, c, [](const T& x, const T& y, const T& z) {
      if (meets("a chain of equals", x == y && y == z)) LAWFUL_ASSERT(x == z);
    });
  };
  const auto negated = [](const T& a, const T& b) {
    LAWFUL_ASSERT((a != b) != meets("equal", a == b));
  };
  return {
      "equality",
      {related_law<1>("is reflexive", values, reflexive),
       needing("equal", related_law<2>("is symmetric", values, symmetric)),
       needing("a chain of equals",
               related_law<3>("is transitive", values, transitive).with(detail::for_tolerances)),
       needing("equal", related_law<2>("!= is its opposite", values, negated))}};
}

// What std::sort, std::set and std::map need of a comparison.
template <class T, std::predicate<const T&, const T&> Less = std::less<T>>
Suite strict_weak_order_laws(Less less = {}, const Gen<T>& values = gen::any<T>()) {
  using detail::meets, detail::needing, detail::related_law;
  const auto irreflexive = [=](const T& a) { LAWFUL_ASSERT(!less(a, a)); };
  const auto asymmetric = [=](const T& a, const T& b) {
    if (meets("ordered", less(a, b) || less(b, a))) LAWFUL_ASSERT(!(less(a, b) && less(b, a)));
  };
  // Stated with "not after", so that a type with only two values can meet the premise.
  const auto transitive = [=](const T& a, const T& b, const T& c) {
    detail::in_every_order(a, b, c, [&](const T& x, const T& y, const T& z) {
      label("a chain", less(x, y) && !less(z, y));
      if (less(x, y) && less(y, z)) LAWFUL_ASSERT(less(x, z));
    });
  };
  const auto ties = [=](const T& a, const T& b, const T& c) {
    const auto tied = [&](const T& x, const T& y) { return !less(x, y) && !less(y, x); };
    detail::in_every_order(a, b, c, [&](const T& x, const T& y, const T& z) {
      if (meets("a chain of ties", tied(x, y) && tied(y, z))) LAWFUL_ASSERT(tied(x, z));
    });
  };
  return {
      "strict weak order",
      {related_law<1>("is irreflexive", values, irreflexive),
       needing("ordered", related_law<2>("is asymmetric", values, asymmetric)),
       needing("a chain", related_law<3>("is transitive", values, transitive)),
       needing("a chain of ties",
               related_law<3>("has transitive ties", values, ties).with(detail::for_tolerances))}};
}

// It includes the equality and strict weak order laws.
template <std::totally_ordered T>
Suite total_order_laws(const Gen<T>& values = gen::any<T>()) {
  using detail::meets, detail::needing, detail::related_law;
  const auto trichotomy = [](const T& a, const T& b) {
    const int relations = (a < b ? 1 : 0) + (meets("equal", a == b) ? 1 : 0) + (b < a ? 1 : 0);
    LAWFUL_ASSERT(relations == 1);
  };
  const auto operators = [](const T& a, const T& b) {
    label("equal", a == b);
    LAWFUL_ASSERT((a > b) == (b < a));
    LAWFUL_ASSERT((a <= b) == !(b < a));
    LAWFUL_ASSERT((a >= b) == !(a < b));
  };
  const auto three_way = [](const auto& a, const auto& b) {
    const auto order = a <=> b;
    LAWFUL_ASSERT(std::is_lt(order) == (a < b));
    LAWFUL_ASSERT(std::is_gt(order) == (b < a));
    LAWFUL_ASSERT(std::is_eq(order) == meets("equal", a == b));
  };
  constexpr bool has_three_way = requires(const T& a) { a <=> a; };
  return Suite("total order",
               {needing("equal",
                        related_law<2>("exactly one of <, == and > holds", values, trichotomy)),
                needing("equal", related_law<2>(">, <= and >= follow from <", values, operators)),
                needing("equal", related_law<2, has_three_way>("<=> agrees with < and ==", values,
                                                               three_way, "the type has no <=>."))})
      .include(equality_laws<T>(values))
      .include(
          strict_weak_order_laws<T>([](const T& a, const T& b) -> bool { return a < b; }, values));
}

template <class T, std::invocable<const T&> Hash = std::hash<T>,
          std::predicate<const T&, const T&> Equal = std::equal_to<T>>
Suite hash_laws(Hash hash = {}, Equal equal = {}, const Gen<T>& values = gen::any<T>()) {
  const auto stable = [=](const T& a) {
    const auto first = hash(a);
    LAWFUL_ASSERT(hash(a) == first);
  };
  const auto agrees = [=](const T& a, const T& b) {
    if (detail::meets("equal", equal(a, b))) LAWFUL_ASSERT(hash(a) == hash(b));
  };
  return {
      "hash",
      {detail::related_law<1>("is the same each time", values, stable),
       detail::needing("equal", detail::related_law<2>("agrees with equality", values, agrees))}};
}

}  // namespace lawful
