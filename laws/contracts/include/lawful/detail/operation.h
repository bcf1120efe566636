#pragma once

#include "lawful/detail/shapes.h"

// Declares `Op`, which stands for members named `member`, or else for free functions of that name
// that take the object first.
#define LAWFUL_OPERATION(Op, member)                                                               \
  struct Op {                                                                                      \
    [[maybe_unused]] static constexpr const char* lawful_name = #member;                           \
    struct Decoy {                                                                                 \
      int member;                                                                                  \
    };                                                                                             \
    template <class LawfulT>                                                                       \
    [[maybe_unused]] static constexpr bool is_unambiguous = requires { &LawfulT::member; };        \
    template <class LawfulT>                                                                       \
    [[maybe_unused]] static constexpr bool has_type = requires { typename LawfulT::member; };      \
    template <class LawfulT>                                                                       \
    static auto constant() -> decltype((LawfulT::member));                                         \
    template <class LawfulT, class... Args>                                                        \
    static auto call(LawfulT& object, Args&&... args)                                              \
        -> decltype(object.member(static_cast<Args&&>(args)...)) {                                 \
      return object.member(static_cast<Args&&>(args)...);                                          \
    }                                                                                              \
    template <class LawfulT, class... Args>                                                        \
      requires(!requires(LawfulT& object, Args&&... args) {                                        \
        object.member(static_cast<Args&&>(args)...);                                               \
      })                                                                                           \
    static auto call(LawfulT& object, Args&&... args)                                              \
        -> decltype(member(object, static_cast<Args&&>(args)...)) {                                \
      return member(object, static_cast<Args&&>(args)...);                                         \
    }                                                                                              \
    template <class View, class Base>                                                              \
    struct Forwarder : Base {                                                                      \
      template <class... Args>                                                                     \
      decltype(auto) member(Args&&... args) const {                                                \
        return static_cast<const View&>(*this).template lawful_call<Op>(                           \
            static_cast<Args&&>(args)...);                                                         \
      }                                                                                            \
    };                                                                                             \
    template <class Type, class AskedFor>                                                          \
    static constexpr void is_missing_from() {                                                      \
      static_assert(::lawful::detail::never<Type>,                                                 \
                    "The type lacks `" #member                                                     \
                    "`, or it has the wrong signature; AskedFor is the interface that needs it."); \
    }                                                                                              \
  }

namespace lawful::detail {

// Whether H has a member with the name of Op, of any kind and even a private one. A name that a
// class shares with a second base is ambiguous.
template <class Op, class H>
constexpr bool has_name() {
  if constexpr (std::is_class_v<H> && !std::is_final_v<H>) {
    struct Both : H, Op::Decoy {};
    return !Op::template is_unambiguous<Both>;
  } else {
    return Op::template is_unambiguous<H>;
  }
}

}  // namespace lawful::detail
