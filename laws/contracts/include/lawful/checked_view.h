// Applies an interface's contracts to each call of an object.
//
//   struct Stack : lawful::Interface<lawful::Needs<Pop>> {
//     static auto contract(Pop) {
//       return lawful::contract("pop").pre("not empty", [](const auto& self) { return
//       !self.empty(); });
//     }
//   };
//   lawful::checked<Stack>(my_stack).pop();
//
// Conditions take the object before the arguments. A child interface, or the type itself, may
// declare `contract(Pop)` too: its preconditions are then alternatives, and its postconditions add.
#pragma once

#include "lawful/contracts/values.h"
#include "lawful/interface.h"

namespace lawful {
namespace detail {

template <class Part>
struct OperationOf {
  using Type = void;
  using Shape = void;
};
template <class Op, class Signature>
struct OperationOf<Needs<Op, Signature>> {
  using Type = Op;
  using Shape = Signature;
};
template <class Op, class Signature>
struct OperationOf<Optional<Op, Signature>> : OperationOf<Needs<Op, Signature>> {};

// Adds a forwarding member to `Base` for each operation among the parts, parents included.
template <class View, class Base, class Parts>
struct Forwarders {
  using Type = Base;
};
template <class View, class Base, class Part, class... Rest>
struct Forwarders<View, Base, Types<Part, Rest...>> {
  static auto with_part() {
    if constexpr (IsInterface<Part>) {
      return Types<typename Forwarders<View, Base, typename Part::LawfulParts>::Type>{};
    } else if constexpr (std::is_void_v<typename OperationOf<Part>::Type>) {
      return Types<Base>{};
    } else {
      return Types<typename OperationOf<Part>::Type::template Forwarder<View, Base>>{};
    }
  }
  template <class Next>
  static typename Forwarders<View, Next, Types<Rest...>>::Type rest(Types<Next>);
  using Type = decltype(rest(with_part()));
};

template <class Op, class... Parts>
constexpr bool declares(Types<Parts...> /*parts*/) {
  return (std::is_same_v<typename OperationOf<Parts>::Type, Op> || ...);
}

// The first interface to declare the operation sets its terms, even by stating none.
template <class Op, class Term>
Term terms_of(Term so_far, Types<> /*levels*/) {
  return so_far;
}
template <class Op, class Term, class Level, class... Rest>
auto terms_of(Term so_far, Types<Level, Rest...> /*levels*/) {
  constexpr bool first = std::is_same_v<Term, Nothing>;
  if constexpr (requires { Level::contract(Op{}); }) {
    auto own = Level::contract(Op{}).term;
    if constexpr (first) {
      return terms_of<Op>(own, Types<Rest...>{});
    } else {
      return terms_of<Op>(Joined<Term, decltype(own), true>{so_far, own}, Types<Rest...>{});
    }
  } else if constexpr (first &&
                       requires { requires declares<Op>(typename Level::LawfulParts{}); }) {
    return terms_of<Op>(NoTerm{}, Types<Rest...>{});
  } else {
    return terms_of<Op>(so_far, Types<Rest...>{});
  }
}

// The contract of an operation, from the interface I, its parents and the implementation T.
template <class Op, class I, class T>
const auto& terms_for() {
  static const auto terms = []<class... Levels>(Types<Levels...>) {
    return terms_of<Op>(Nothing{}, Types<Levels..., T>{});
  }(Lineage<I>{});
  return terms;
}

template <class I, class T, unsigned Kinds>
class View : public Forwarders<View<I, T, Kinds>, Nothing, Types<I>>::Type {
 public:
  explicit View(T& object) : object_(object) {}

  template <class Op, class... Args>
  decltype(auto) lawful_call(Args&&... args) const {
    const auto call =
        [](T& object,
           auto&&... rest) -> decltype(Op::call(object, static_cast<decltype(rest)>(rest)...)) {
      return Op::call(object, static_cast<decltype(rest)>(rest)...);
    };
    return call_checked<Kinds>(terms_for<Op, I, std::remove_const_t<T>>(), call, object_,
                               static_cast<Args&&>(args)...);
  }

 private:
  T& object_;
};

}  // namespace detail

// The view has the interface's operations, and refers to `object`.
template <detail::IsInterface I, class T, unsigned Kinds = LAWFUL_DETAIL_KINDS>
  requires(!detail::IsTrait<I>)
auto checked(T& object) {
  static_assert(require_implements<std::remove_const_t<T>, I>());
  return detail::View<I, T, Kinds>(object);
}

}  // namespace lawful
