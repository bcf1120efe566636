// Contracts that are written in a function's body.
#pragma once

#include <optional>
#include <type_traits>

#include "lawful/contracts/core.h"
#include "lawful/contracts/invariants.h"
#include "lawful/contracts/lint.h"
#include "lawful/detail/parameters.h"

namespace lawful {
namespace detail {

// The calls of `ensure` whose postconditions the calling thread is in.
LAWFUL_DETAIL_FAST_THREAD_LOCAL extern constinit thread_local int ensuring;

class Ensuring {
 public:
  constexpr Ensuring() {
    if (!std::is_constant_evaluated()) ++ensuring;
  }
  Ensuring(const Ensuring&) = delete;
  constexpr ~Ensuring() {
    if (!std::is_constant_evaluated()) --ensuring;
  }
};

[[noreturn]] void refuse_postcondition(const char* label);

// At the top of a lambda's body, a postcondition would be checked on entry.
constexpr void require_ensuring(const char* label) {
  if (!std::is_constant_evaluated() && ensuring == 0 && is_on(ContractKind::postcondition))
    refuse_postcondition(label);
}

template <class T, bool Compiled>
class Old {
 public:
  constexpr explicit Old(const auto& get) {
    if (!is_on(ContractKind::postcondition)) return;
    const Suspension suspension;
    value_.emplace(get());
  }
  constexpr const T& operator*() const { return value_.value(); }
  constexpr const T* operator->() const { return &**this; }

 private:
  std::optional<T> value_;
};

template <class T>
class Old<T, false> {
 public:
  constexpr explicit Old(const auto& /*get*/) {}
  const T& operator*() const { LAWFUL_DETAIL_UNREACHABLE; }
  const T* operator->() const { LAWFUL_DETAIL_UNREACHABLE; }
};

template <class T, unsigned Kinds>
using OldOf = Old<std::remove_cvref_t<T>, (Kinds & bit_of(ContractKind::postcondition)) != 0>;

}  // namespace detail

// A copy of `value` for a postcondition, made only if postconditions are on. Read it with * or ->.
template <class T, unsigned Kinds = LAWFUL_DETAIL_KINDS>
constexpr auto old(const T& value) {
  return detail::OldOf<T, Kinds>([&]() -> const T& { return value; });
}

// The same of what `compute` returns. It is called only if postconditions are on.
template <std::invocable Compute, unsigned Kinds = LAWFUL_DETAIL_KINDS>
  requires std::is_class_v<Compute>
constexpr auto old(Compute&& compute) {
  return detail::OldOf<decltype(compute()), Kinds>(compute);
}

#if LAWFUL_CONTRACT_WARNINGS
template <class T, unsigned Kinds = LAWFUL_DETAIL_KINDS>
  requires(!std::is_reference_v<T> && !std::invocable<T>)
[[deprecated(
    "this is computed even when postconditions are off; write lawful::old([&] { return ...; }) "
    "(-DLAWFUL_CONTRACT_WARNINGS=0 allows it)")]] constexpr auto old(T&& value) {
  return old<T, Kinds>(static_cast<const T&>(value));
}
#endif

// Returns `body()`, after passing the result, if there is one, to `postconditions`.
template <std::invocable Body, class Postconditions, unsigned Kinds = LAWFUL_DETAIL_KINDS>
constexpr decltype(auto) ensure(Body&& body, const Postconditions& postconditions) {
  using Returned = decltype(body());
  [[maybe_unused]] const auto check = [&](const auto&... result) {
    static_assert(std::is_void_v<decltype(postconditions(result...))>,
                  "The postconditions of lawful::ensure must return nothing, and state each "
                  "condition with LAWFUL_POST.");
    detail::require_uncut<Postconditions, decltype(result)...>();
    const detail::Ensuring scope;
    postconditions(result...);
  };
  if constexpr ((Kinds & detail::bit_of(ContractKind::postcondition)) == 0) {
    return body();
  } else {
    const bool checks = detail::is_on(ContractKind::postcondition);
    if constexpr (std::is_void_v<Returned>) {
      body();
      if (checks) check();
    } else {
      Returned result = body();
      if (checks) check(result);
      if constexpr (std::is_reference_v<Returned>) {
        return static_cast<Returned>(result);
      } else {
        return result;
      }
    }
  }
}

}  // namespace lawful

// No comma is outside parentheses, so that a contract can be the argument of another macro.
#define LAWFUL_DETAIL_CONTRACT(kind, label, text, ...)                                     \
  {                                                                                        \
    constexpr const char* lawful_function = LAWFUL_DETAIL_SIGNATURE;                       \
    struct LawfulTag {                                                                     \
      static constexpr ::lawful::detail::Site site() {                                     \
        return (::lawful::detail::Site{::lawful::ContractKind::kind, label, text,          \
                                       ::std::source_location::current(), lawful_function, \
                                       LAWFUL_DETAIL_KINDS});                              \
      }                                                                                    \
    };                                                                                     \
    static_cast<void>(&::lawful::detail::enlisted<LawfulTag>);                             \
    LAWFUL_DETAIL_LINT(label, text, __VA_ARGS__);                                          \
    if (auto lawful_check = ::lawful::detail::Check(::lawful::detail::site_of<LawfulTag>,  \
                                                    ::lawful::ContractKind::kind)) {       \
      try {                                                                                \
        LAWFUL_DETAIL_JUDGE(lawful_check.judge, text, __VA_ARGS__)                         \
      } catch (...) {                                                                      \
        lawful_check.caught();                                                             \
      }                                                                                    \
      lawful_check.finish();                                                               \
    }                                                                                      \
  }

// A condition of `member`, which it enlists. `old` is that member's argument, if it has one.
#define LAWFUL_DETAIL_KEPT(kind, macro, member, old, label, text, ...)                             \
  do {                                                                                             \
    static_assert(::lawful::detail::is_in_const_member(LAWFUL_DETAIL_SIGNATURE, #member),          \
                  macro " goes in a const member function named `" #member                         \
                        "`; anywhere else, use LAWFUL_CHECK.");                                    \
    using LawfulSelf = ::std::remove_cvref_t<decltype(*this)>;                                     \
    struct LawfulKeeper {                                                                          \
      static void check(const void* lawful_object, [[maybe_unused]] const void* lawful_old) {      \
        static_cast<const LawfulSelf*>(lawful_object)->LawfulSelf::member(old);                    \
      }                                                                                            \
    };                                                                                             \
    static_cast<void>(&::lawful::detail::keeper_enlisted<LawfulKeeper, LawfulSelf,                 \
                                                         ::lawful::ContractKind::kind ==           \
                                                             ::lawful::ContractKind::transition>); \
    LAWFUL_DETAIL_CONTRACT(kind, label, text, __VA_ARGS__)                                         \
  } while (false)

// The condition must still compile, and leaves no code.
#define LAWFUL_DETAIL_UNCHECKED(...) static_cast<void>(false && static_cast<bool>(__VA_ARGS__))

#if LAWFUL_CONTRACTS && LAWFUL_PRECONDITIONS
#define LAWFUL_PRE(label, ...) \
  do LAWFUL_DETAIL_CONTRACT(precondition, label, #__VA_ARGS__, __VA_ARGS__) while (false)
#else
#define LAWFUL_PRE(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#endif

#if LAWFUL_CONTRACTS && LAWFUL_POSTCONDITIONS
#define LAWFUL_POST(label, ...)                                                                   \
  do {                                                                                            \
    static_assert(::lawful::detail::is_in_function_object(LAWFUL_DETAIL_SIGNATURE),               \
                  "LAWFUL_POST goes in the postconditions of lawful::ensure; for a condition on " \
                  "the spot, use LAWFUL_CHECK.");                                                 \
    ::lawful::detail::require_ensuring(label);                                                    \
    LAWFUL_DETAIL_CONTRACT(postcondition, label, #__VA_ARGS__, __VA_ARGS__)                       \
  } while (false)
#else
#define LAWFUL_POST(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#endif

#if LAWFUL_CONTRACTS && LAWFUL_CHECKS
#define LAWFUL_CHECK(label, ...) \
  do LAWFUL_DETAIL_CONTRACT(check, label, #__VA_ARGS__, __VA_ARGS__) while (false)
#else
#define LAWFUL_CHECK(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#endif

// LAWFUL_INVARIANT goes in a member `void invariants() const`, and LAWFUL_TRANSITION in a member
// `void transitions(const T& old) const`. Each public function starts with
// LAWFUL_KEEPS_INVARIANTS().
#if LAWFUL_CONTRACTS && LAWFUL_INVARIANTS
#define LAWFUL_INVARIANT(label, ...) \
  LAWFUL_DETAIL_KEPT(invariant, "LAWFUL_INVARIANT", invariants, , label, #__VA_ARGS__, __VA_ARGS__)
#define LAWFUL_TRANSITION(label, ...)                                                  \
  LAWFUL_DETAIL_KEPT(transition, "LAWFUL_TRANSITION", transitions,                     \
                     *static_cast<const LawfulSelf*>(lawful_old), label, #__VA_ARGS__, \
                     __VA_ARGS__)
#define LAWFUL_KEEPS_INVARIANTS()                                                        \
  const auto lawful_guard = ::lawful::detail::guard<                                     \
      ::lawful::detail::member_named<::std::remove_cvref_t<decltype(*this)>>(__func__)>( \
      *this, LAWFUL_DETAIL_ACCESS(invariants), LAWFUL_DETAIL_ACCESS(transitions))
#else
#define LAWFUL_INVARIANT(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#define LAWFUL_TRANSITION(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#define LAWFUL_KEEPS_INVARIANTS() static_cast<void>(this)
#endif
