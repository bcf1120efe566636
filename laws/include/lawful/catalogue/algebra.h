// Algebraic structures. Each suite includes those that it builds on.
#pragma once

#include "lawful/catalogue/related.h"

namespace lawful {
namespace detail {

template <class F, class T>
concept Binary = std::is_invocable_r_v<T, const F&, const T&, const T&>;

// An operator on a narrow type yields an int, and one on a big number an expression.
template <class T, class F>
auto closed(F f) {
  return [f](const auto&... values) { return static_cast<T>(f(values...)); };
}

}  // namespace detail

template <class T, detail::Binary<T> Op>
Suite semigroup_laws(Op operation, const Gen<T>& values = gen::any<T>()) {
  const auto associative = [op = detail::closed<T>(operation)](const T& a, const T& b, const T& c) {
    LAWFUL_ASSERT(op(op(a, b), c) == op(a, op(b, c)));
  };
  return {"semigroup", {detail::related_law<3>("is associative", values, associative)}};
}

template <class T, detail::Binary<T> Op>
Suite commutative_laws(Op operation, const Gen<T>& values = gen::any<T>()) {
  const auto commutes = [op = detail::closed<T>(operation)](const T& a, const T& b) {
    LAWFUL_ASSERT(op(a, b) == op(b, a));
  };
  return {"operation", {detail::related_law<2>("is commutative", values, commutes)}};
}

template <class T, detail::Binary<T> Op>
Suite monoid_laws(Op operation, const std::type_identity_t<T>& identity,
                  const Gen<T>& values = gen::any<T>()) {
  const auto neutral = [op = detail::closed<T>(operation), identity](const T& a) {
    LAWFUL_ASSERT(op(identity, a) == a);
    LAWFUL_ASSERT(op(a, identity) == a);
  };
  return Suite("monoid", {detail::related_law<1>("has an identity", values, neutral)})
      .include(semigroup_laws<T>(operation, values));
}

template <class T, detail::Binary<T> Op, std::invocable<const T&> Inverse>
Suite group_laws(Op operation, const std::type_identity_t<T>& identity, Inverse inversion,
                 const Gen<T>& values = gen::any<T>()) {
  const auto undoes = [op = detail::closed<T>(operation), inverse = detail::closed<T>(inversion),
                       identity](const T& a) {
    LAWFUL_ASSERT(op(a, inverse(a)) == identity);
    LAWFUL_ASSERT(op(inverse(a), a) == identity);
  };
  return Suite("group", {detail::related_law<1>("has inverses", values, undoes)})
      .include(monoid_laws<T>(operation, identity, values));
}

template <class T, detail::Binary<T> Add, std::invocable<const T&> Negate,
          detail::Binary<T> Multiply>
Suite ring_laws(Add addition, const std::type_identity_t<T>& zero, Negate negation,
                Multiply multiplication, const std::type_identity_t<T>& one,
                const Gen<T>& values = gen::any<T>()) {
  const auto distributes = [add = detail::closed<T>(addition),
                            times = detail::closed<T>(multiplication)](const T& a, const T& b,
                                                                       const T& c) {
    LAWFUL_ASSERT(times(a, add(b, c)) == add(times(a, b), times(a, c)));
    LAWFUL_ASSERT(times(add(b, c), a) == add(times(b, a), times(c, a)));
  };
  return Suite("ring", {detail::related_law<3>("multiplication distributes", values, distributes)})
      .include(group_laws<T>(addition, zero, negation, values)
                   .include(commutative_laws<T>(addition, values))
                   .named("addition"))
      .include(monoid_laws<T>(multiplication, one, values).named("multiplication"));
}

template <class T, detail::Binary<T> Meet, detail::Binary<T> Join>
Suite lattice_laws(Meet meeting, Join joining, const Gen<T>& values = gen::any<T>()) {
  const auto absorbs = [meet = detail::closed<T>(meeting), join = detail::closed<T>(joining)](
                           const T& a, const T& b) {
    LAWFUL_ASSERT(meet(a, join(a, b)) == a);
    LAWFUL_ASSERT(join(a, meet(a, b)) == a);
  };
  const auto semilattice = [&](const auto& operation) {
    const auto idempotent = [op = detail::closed<T>(operation)](const T& a) {
      LAWFUL_ASSERT(op(a, a) == a);
    };
    return Suite("operation", {detail::related_law<1>("is idempotent", values, idempotent)})
        .include(commutative_laws<T>(operation, values))
        .include(semigroup_laws<T>(operation, values));
  };
  return Suite("lattice", {detail::related_law<2>("absorbs", values, absorbs)})
      .include(semilattice(meeting).named("meet"))
      .include(semilattice(joining).named("join"));
}

}  // namespace lawful
