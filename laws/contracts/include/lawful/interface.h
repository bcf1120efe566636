// Interfaces and traits: named sets of operations that carry laws. They are concepts and
// specialisations, with no base class and nothing at run time.
//
//   LAWFUL_OPERATION(Length, length);
//   LAWFUL_OPERATION(At, at);
//
//   struct Sized : lawful::Interface<lawful::Needs<Length, std::size_t() const>> {};
//   struct Indexed : lawful::Interface<Sized, lawful::Needs<At, int(std::size_t) const>> {
//     template <class T> static lawful::Suite laws();   // See <lawful/conformance.h>.
//   };
//
//   static_assert(lawful::implements<Column, Indexed>);
#pragma once

#include <concepts>
#include <type_traits>

#include "lawful/detail/operation.h"  // IWYU pragma: export
#include "lawful/detail/parameters.h"

namespace lawful {

struct Self;      // In a signature, the implementing type.
struct Anything;  // As a result, any type.

// An operation. With no signature, any member of that name will do.
template <class Op, class Signature = void>
struct Needs {};
// A type may leave it out, but may not give it another signature.
template <class Op, class Signature = void>
struct Optional {};
template <class Op, class Type = Anything>
struct Constant {};
template <class Op>
struct AssociatedType {};

// Its parts are parents and the above. The operations are members of the implementing type, or free
// functions that take it first.
template <class... Parts>
struct Interface {
  using LawfulParts = detail::Types<Parts...>;
};

// The operations are static members of a specialisation of Impl.
template <class... Parts>
struct Trait : Interface<Parts...> {
  using LawfulTrait = void;
};

// template <> struct lawful::Impl<Shape, Square> : Shape::Defaults<Square> { ... };
template <class TheTrait, class T>
struct Impl {
  using LawfulMissing = void;
};

namespace detail {

template <class I>
concept IsInterface = requires { typename I::LawfulParts; };
template <class I>
concept IsTrait = requires { typename I::LawfulTrait; };

// What holds the operations of I for T.
template <class T, class I>
using Holder = std::conditional_t<IsTrait<I>, Impl<I, T>, T>;

template <class Type, class T>
using WithSelf = std::conditional_t<
    std::is_same_v<Type, Self>, T,
    std::conditional_t<
        std::is_same_v<Type, const Self&>, const T&,
        std::conditional_t<std::is_same_v<Type, Self&>, T&,
                           std::conditional_t<std::is_same_v<Type, Self&&>, T&&, Type>>>>;

template <class From, class To>
concept Yields = OneOf<To, Anything, void> ||
                 (std::convertible_to<From, To> && !Cuts<To, From> &&
                  (!std::is_same_v<To, bool> || !std::is_pointer_v<std::remove_cvref_t<From>>));

template <class Op, class Object, class R, class... Args>
concept Answers = requires(Object& object, Args&&... args) {
  { Op::call(object, static_cast<Args&&>(args)...) } -> Yields<R>;
};

template <class Op, class H>
concept Provides = has_name<Op, H>() || Answers<Op, H, void>;

template <class Op, class H, class T, class Signature>
inline constexpr bool fits = Provides<Op, H>;
template <class Op, class H, class T, class R, class... Args>
inline constexpr bool fits<Op, H, T, R(Args...)> =
    Answers<Op, H, WithSelf<R, T>, WithSelf<Args, T>...>;
template <class Op, class H, class T, class R, class... Args>
inline constexpr bool fits<Op, H, T, R(Args...) const> =
    Answers<Op, const H, WithSelf<R, T>, WithSelf<Args, T>...>;

// One thing that the interface I asks of T.
template <class T, class I, class Part>
struct Demand;

template <class T, class I, class O, class Signature>
struct Demand<T, I, Needs<O, Signature>> {
  using Op = O;
  using Shape = Signature;
  static constexpr const char* kind = "operation";
  static constexpr bool met = fits<O, Holder<T, I>, T, Signature>;
};

template <class T, class I, class O, class Signature>
struct Demand<T, I, Optional<O, Signature>> : Demand<T, I, Needs<O, Signature>> {
  static constexpr bool met = !Provides<O, Holder<T, I>> || fits<O, Holder<T, I>, T, Signature>;
};

template <class T, class I, class O, class Type>
struct Demand<T, I, Constant<O, Type>> {
  using Op = O;
  using Shape = Type;
  static constexpr const char* kind = "constant";
  static constexpr bool met = requires {
    { O::template constant<Holder<T, I>>() } -> Yields<WithSelf<Type, T>>;
  };
};

template <class T, class I, class O>
struct Demand<T, I, AssociatedType<O>> {
  using Op = O;
  using Shape = void;
  static constexpr const char* kind = "type";
  static constexpr bool met = O::template has_type<Holder<T, I>>;
};

// Appends I to `Seen`, after its parents and only once.
template <class... Seen, class Part>
auto operator|(Types<Seen...> seen, Types<Part> /*part*/) {
  if constexpr (!IsInterface<Part> || OneOf<Part, Seen...>) {
    return seen;
  } else {
    return []<class... Parts>(Types<Parts...>) {
      return []<class... Before>(Types<Before...>) {
        return Types<Before..., Part>{};
      }((Types<Seen...>{} | ... | Types<Parts>{}));
    }(typename Part::LawfulParts{});
  }
}

template <class I>
using Lineage = decltype(Types<>{} | Types<I>{});

template <class... Ts, class Visit>
constexpr void for_each_type(Types<Ts...> /*types*/, Visit visit) {
  (visit(Types<Ts>{}), ...);
}

// Calls visit(interface, demand) for each demand that T does not meet. The demand is void for a
// trait that T has no Impl of.
template <class T, class Root, class Visit>
constexpr void for_each_shortfall(Visit visit) {
  for_each_type(Lineage<Root>{}, [&]<class I>(Types<I> interface) {
    if constexpr (IsTrait<I> && requires { typename Holder<T, I>::LawfulMissing; }) {
      visit(interface, Types<void>{});
    } else {
      for_each_type(typename I::LawfulParts{}, [&]<class Part>(Types<Part>) {
        if constexpr (!IsInterface<Part>) {
          if constexpr (!Demand<T, I, Part>::met) visit(interface, Types<Demand<T, I, Part>>{});
        }
      });
    }
  });
}

template <class T, class I>
constexpr bool conforms() {
  bool all_met = true;
  for_each_shortfall<T, I>([&](auto /*interface*/, auto /*demand*/) { all_met = false; });
  return all_met;
}

}  // namespace detail

template <class T, class I>
concept implements = detail::IsInterface<I> && detail::conforms<T, I>();

template <class T, class TheTrait>
concept has_trait = detail::IsTrait<TheTrait> && implements<T, TheTrait>;

// Whether T has a member with the name of Op. For a trait, ask it of Impl<TheTrait, T>.
template <class T, class Op>
concept provides = detail::Provides<Op, T>;

// static_assert(require_implements<T, I>()) gives an error for each thing that T lacks.
template <class T, detail::IsInterface I>
constexpr bool require_implements() {
  detail::for_each_shortfall<T, I>(
      []<class AskedFor, class D>(detail::Types<AskedFor>, detail::Types<D>) {
        if constexpr (std::is_void_v<D>) {
          static_assert(detail::never<AskedFor>,
                        "The type needs a specialisation of lawful::Impl for this trait.");
        } else {
          D::Op::template is_missing_from<T, AskedFor>();
        }
      });
  return true;
}

}  // namespace lawful
