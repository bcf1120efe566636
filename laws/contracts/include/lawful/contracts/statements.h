// Contracts that are written in a function's body.
#pragma once

#include <exception>
#include <optional>
#include <string_view>
#include <type_traits>

#include "lawful/contracts/core.h"

// Define as 0 to allow conditions that cannot fail.
#ifndef LAWFUL_CONTRACT_WARNINGS
#define LAWFUL_CONTRACT_WARNINGS 1
#endif

namespace lawful {
namespace detail {

// Whether `text` is "x == x", or the like with another comparison.
constexpr bool compares_with_itself(std::string_view text) {
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    const bool two = text[at + 1] == '=';
    if (text[at] != '<' && text[at] != '>' && !(two && (text[at] == '=' || text[at] == '!')))
      continue;
    std::string_view left = text.substr(0, at);
    std::string_view right = text.substr(at + (two ? 2 : 1));
    if (left.ends_with(' ')) left.remove_suffix(1);
    if (right.starts_with(' ')) right.remove_prefix(1);
    if (left == right) return true;
  }
  return false;
}

// Made from the label, as a warning at one of this header's own tokens would be silent where it is
// a system header.
template <bool Constant, bool WithItself>
struct Lint {
  constexpr Lint(const char* /*label*/) {}
};
template <bool WithItself>
struct Lint<true, WithItself> {
  [[deprecated(
      "this contract's condition is a constant, so it checks nothing (-DLAWFUL_CONTRACT_WARNINGS=0 "
      "allows it)")]] constexpr Lint(const char* /*label*/) {}
};
template <>
struct Lint<false, true> {
  [[deprecated(
      "this contract compares a term with itself, so it checks nothing "
      "(-DLAWFUL_CONTRACT_WARNINGS=0 allows it)")]] constexpr Lint(const char* /*label*/) {}
};

template <bool Constant, bool WithItself>
Lint<Constant, WithItself> lint_for();

// The objects that the calling thread is inside a public call of.
class Inside {
 public:
  Inside(const void* object, const void* type);
  Inside(const Inside&) = delete;
  ~Inside();

  const bool outermost;

 private:
  const void* object_;
  const void* type_;
  const Inside* outer_;
};

template <class T, class Invariants, class Transitions>
class InvariantGuard {
 public:
  InvariantGuard(const T& object, Invariants /*check*/, Transitions /*check*/)
      : object_(object),
        inside_(&object, &type_tag<T>),
        checks_(inside_.outermost && is_on(ContractKind::invariant)) {
    static_assert(has_invariants || has_transitions,
                  "LAWFUL_KEEPS_INVARIANTS needs a member `void invariants() const` or `void "
                  "transitions(const T& old) const`.");
    if (!checks_) return;
    if constexpr (has_invariants) Invariants{}(object);
    if constexpr (has_transitions) {
      const Suspension suspension;
      old_.emplace(object);
    }
  }
  InvariantGuard(const InvariantGuard&) = delete;

  ~InvariantGuard() noexcept(false) {  // Never while unwinding.
    if (!checks_ || std::uncaught_exceptions() > exceptions_) return;
    if constexpr (has_invariants) Invariants{}(object_);
    if constexpr (has_transitions) Transitions{}(object_, *old_);
  }

 private:
  static constexpr bool has_invariants = std::is_invocable_v<Invariants, const T&>;
  static constexpr bool has_transitions = std::is_invocable_v<Transitions, const T&, const T&>;

  const T& object_;
  Inside inside_;
  bool checks_;
  int exceptions_ = std::uncaught_exceptions();
  std::optional<std::conditional_t<has_transitions, T, bool>> old_;
};

template <class T, bool Compiled>
class Old {
 public:
  explicit Old(const T& value) {
    if (!is_on(ContractKind::postcondition)) return;
    const Suspension suspension;
    value_.emplace(value);
  }
  const T& operator*() const { return value_.value(); }
  const T* operator->() const { return &**this; }

 private:
  std::optional<T> value_;
};

template <class T>
class Old<T, false> {
 public:
  explicit Old(const T& /*value*/) {}
  const T& operator*() const { __builtin_unreachable(); }
  const T* operator->() const { __builtin_unreachable(); }
};

}  // namespace detail

// A copy of `value` for a postcondition, made only if postconditions are on. Read it with * or ->.
template <class T, unsigned Kinds = LAWFUL_DETAIL_KINDS>
auto old(const T& value) {
  return detail::Old<T, (Kinds & detail::bit_of(ContractKind::postcondition)) != 0>(value);
}

// Returns `body()`, after passing the result, if there is one, to `postconditions`.
template <std::invocable Body, class Postconditions, unsigned Kinds = LAWFUL_DETAIL_KINDS>
decltype(auto) ensure(Body&& body, [[maybe_unused]] const Postconditions& postconditions) {
  using Returned = decltype(body());
  if constexpr ((Kinds & detail::bit_of(ContractKind::postcondition)) == 0) {
    return body();
  } else {
    const bool checks = detail::is_on(ContractKind::postcondition);
    if constexpr (std::is_void_v<Returned>) {
      body();
      if (checks) postconditions();
    } else {
      Returned result = body();
      if (checks) postconditions(static_cast<const std::remove_reference_t<Returned>&>(result));
      if constexpr (std::is_reference_v<Returned>) {
        return static_cast<Returned>(result);
      } else {
        return result;
      }
    }
  }
}

}  // namespace lawful

#if LAWFUL_CONTRACT_WARNINGS
#define LAWFUL_DETAIL_LINT(label, ...)                                                            \
  constexpr bool lawful_constant = __builtin_constant_p(static_cast<bool>(__VA_ARGS__)) != 0;     \
  constexpr bool lawful_with_itself = ::lawful::detail::compares_with_itself(#__VA_ARGS__);       \
  [[maybe_unused]] const decltype(::lawful::detail::lint_for<lawful_constant,                     \
                                                             lawful_with_itself>()) lawful_lint = \
      label
#else
#define LAWFUL_DETAIL_LINT(...) static_cast<void>(0)
#endif

#define LAWFUL_DETAIL_CONTRACT(kind, label, text, ...)                                             \
  do {                                                                                             \
    static constinit auto lawful_site =                                                            \
        (::lawful::detail::Site{::lawful::ContractKind::kind, label, text,                         \
                                ::std::source_location::current(), nullptr, LAWFUL_DETAIL_KINDS}); \
    struct LawfulTag {                                                                             \
      static ::lawful::detail::Site& site() { return lawful_site; }                                \
    };                                                                                             \
    static_cast<void>(&::lawful::detail::enlisted<LawfulTag>);                                     \
    LAWFUL_DETAIL_LINT(label, __VA_ARGS__);                                                        \
    if (auto lawful_check = ::lawful::detail::Check(lawful_site, ::lawful::ContractKind::kind)) {  \
      try {                                                                                        \
        LAWFUL_DETAIL_SPLITTING(lawful_check.judge(::lawful::detail::Split{} <= __VA_ARGS__);)     \
      } catch (...) {                                                                              \
        lawful_check.caught();                                                                     \
      }                                                                                            \
      lawful_check.finish();                                                                       \
    }                                                                                              \
  } while (false)

// The condition must still compile, and leaves no code.
#define LAWFUL_DETAIL_UNCHECKED(...) static_cast<void>(false && static_cast<bool>(__VA_ARGS__))

#if LAWFUL_CONTRACTS && LAWFUL_PRECONDITIONS
#define LAWFUL_PRE(label, ...) \
  LAWFUL_DETAIL_CONTRACT(precondition, label, #__VA_ARGS__, __VA_ARGS__)
#else
#define LAWFUL_PRE(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#endif

#if LAWFUL_CONTRACTS && LAWFUL_POSTCONDITIONS
#define LAWFUL_POST(label, ...) \
  LAWFUL_DETAIL_CONTRACT(postcondition, label, #__VA_ARGS__, __VA_ARGS__)
#else
#define LAWFUL_POST(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#endif

#if LAWFUL_CONTRACTS && LAWFUL_CHECKS
#define LAWFUL_CHECK(label, ...) LAWFUL_DETAIL_CONTRACT(check, label, #__VA_ARGS__, __VA_ARGS__)
#else
#define LAWFUL_CHECK(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#endif

// LAWFUL_INVARIANT goes in a member `void invariants() const`, and LAWFUL_TRANSITION in a member
// `void transitions(const T& old) const`. Each public function starts with
// LAWFUL_KEEPS_INVARIANTS().
#if LAWFUL_CONTRACTS && LAWFUL_INVARIANTS
#define LAWFUL_INVARIANT(label, ...) \
  LAWFUL_DETAIL_CONTRACT(invariant, label, #__VA_ARGS__, __VA_ARGS__)
#define LAWFUL_TRANSITION(label, ...) \
  LAWFUL_DETAIL_CONTRACT(transition, label, #__VA_ARGS__, __VA_ARGS__)
#define LAWFUL_KEEPS_INVARIANTS()                                                        \
  const ::lawful::detail::InvariantGuard lawful_guard(                                   \
      *this, [](const auto& self) -> decltype(self.invariants()) { self.invariants(); }, \
      [](const auto& self, const auto& before) -> decltype(self.transitions(before)) {   \
        self.transitions(before);                                                        \
      })
#else
#define LAWFUL_INVARIANT(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#define LAWFUL_TRANSITION(label, ...) LAWFUL_DETAIL_UNCHECKED(__VA_ARGS__)
#define LAWFUL_KEEPS_INVARIANTS() static_cast<void>(this)
#endif
