// Contracts as values, for any callable.
//
//   const auto root = lawful::contract("root")
//                         .pre("not negative", [](double x) { return x >= 0; })
//                         .post("squares back", [](double r, double x) { return near(r * r, x); });
//   const auto checked_sqrt = root(my_sqrt);
#pragma once

#include <source_location>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "lawful/contracts/core.h"
#include "lawful/detail/lineage.h"
#include "lawful/detail/members.h"
#include "lawful/detail/parameters.h"

namespace lawful {
namespace detail {

std::string describe_values(const char* name, const Showable* values, std::size_t count,
                            const std::string& reason);

struct Nothing {};

// A contract is a tree of terms. Each can say whether it `admits` arguments, `require` that it
// does, `remember` what its postconditions need of them, and `ensure` those afterwards.
struct NoTerm {
  static constexpr bool has_pre = false;
  static constexpr bool has_post = false;

  bool admits(const auto&... /*args*/) const { return true; }
  void require(const auto&... /*args*/) const {}
  Nothing remember(const auto&... /*args*/) const { return {}; }
  void ensure(const auto&... /*all*/) const {}
};

template <class F, class... Values>
void check_clause(Site& site, const char* name, const F& condition, const Values&... values) {
  static_assert(Predicated<decltype(condition(values...))>,
                "A contract's condition must return bool or a Finding, and not a number.");
  require_uncut<F, Values...>();
  Check check(site, site.kind);
  if (!check) return;
  try {
    if (const auto& verdict = condition(values...); !verdict) {
      const Showable shown[] = {values..., site.kind};  // The last is padding.
      check.fail(describe_values(name, shown, sizeof...(Values), explain(verdict)));
    }
  } catch (...) {
    check.caught();
  }
  check.finish();
}

template <class F>
struct Pre : NoTerm {
  static constexpr bool has_pre = true;

  bool admits(const auto&... args) const {
    if (__atomic_load_n(&under_test, __ATOMIC_RELAXED)) count_check(*site);
    const Suspension suspension;
    try {
      return static_cast<bool>(condition(args...));
    } catch (...) {
      return false;  // `require` runs it again, and reports what it throws.
    }
  }
  void require(const auto&... args) const { check_clause(*site, "arguments", condition, args...); }

  Site* site;
  F condition;
};

// `result` is Nothing for a function that returns nothing.
template <class Remember, class F>
struct Post : NoTerm {
  static constexpr bool has_post = true;

  auto remember(const auto&... args) const {
    if constexpr (std::is_same_v<Remember, Nothing>) {
      return Nothing{};
    } else {
      return old(args...);
    }
  }

  template <class Old, class Returned, class... Args>
  void ensure(const Old& before, const Returned& result, const Args&... args) const {
    if constexpr (std::is_same_v<Old, Nothing>) {
      with_result(condition, result, args...);
    } else {
      const auto with_old = [&](const auto&... rest) -> decltype(condition(before, rest...)) {
        require_uncut<F, Old, decltype(rest)...>();
        return condition(before, rest...);
      };
      with_result(with_old, result, args...);
    }
  }

  Site* site;
  Remember old;
  F condition;

 private:
  template <class Condition, class Returned, class... Args>
  void with_result(const Condition& holds, const Returned& result, const Args&... args) const {
    if constexpr (std::is_same_v<Returned, Nothing>) {
      check_clause(*site, "arguments", holds, args...);
    } else if constexpr (sizeof...(Args) > 0 &&
                         std::is_invocable_v<const Condition&, const Returned&, const Args&...>) {
      check_clause(*site, "result and arguments", holds, result, args...);
    } else {
      check_clause(*site, "result", holds, result);
    }
  }
};

// Both sets of postconditions hold. So do both sets of preconditions, unless `Either` will do.
template <class A, class B, bool Either>
struct Joined {
  static constexpr bool has_pre = A::has_pre || (B::has_pre && !Either);
  static constexpr bool has_post = A::has_post || B::has_post;

  bool admits(const auto&... args) const {
    return Either ? a.admits(args...) || (B::has_pre && b.admits(args...))
                  : a.admits(args...) && b.admits(args...);
  }
  void require(const auto&... args) const {
    if (Either && (!A::has_pre || (B::has_pre && admits(args...)))) return;
    a.require(args...);
    if (!Either) b.require(args...);
  }
  auto remember(const auto&... args) const {
    return std::pair(a.remember(args...), b.remember(args...));
  }
  void ensure(const auto& before, const auto&... rest) const {
    a.ensure(before.first, rest...);
    b.ensure(before.second, rest...);
  }

  A a;
  B b;
};

// What a postcondition reads of an argument. The function may move from one that is given to it, so
// that is copied first, if it can be.
template <class Arg>
using Remembered =
    std::conditional_t<!std::is_lvalue_reference_v<Arg> && is_copyable<std::remove_cvref_t<Arg>>(),
                       const std::remove_cvref_t<Arg>, const std::remove_reference_t<Arg>&>;

// The function gets its arguments just as they were given, so that the same overload runs.
template <unsigned Kinds, class Term, class F, class... Args>
decltype(auto) call_checked([[maybe_unused]] const Term& term, F& function, Args&&... args) {
  if constexpr ((Kinds & bit_of(ContractKind::precondition)) != 0) {
    if (is_on(ContractKind::precondition)) term.require(args...);
  }
  using Returned = decltype(function(static_cast<Args&&>(args)...));
  if constexpr ((Kinds & bit_of(ContractKind::postcondition)) != 0 && Term::has_post) {
    if (is_on(ContractKind::postcondition)) {
      const auto before = (Suspension(), term.remember(args...));
      const auto checked = [&](Remembered<Args>... given) -> Returned {
        if constexpr (std::is_void_v<Returned>) {
          function(static_cast<Args&&>(args)...);
          term.ensure(before, Nothing{}, given...);
        } else {
          Returned result = function(static_cast<Args&&>(args)...);
          term.ensure(before, result, given...);
          return static_cast<std::conditional_t<std::is_reference_v<Returned>, Returned,
                                                std::add_rvalue_reference_t<Returned>>>(result);
        }
      };
      return checked(args...);
    }
  }
  return function(static_cast<Args&&>(args)...);
}

}  // namespace detail

// A callable with a contract around it.
template <unsigned Kinds, class Term, class F>
struct Checked {
  template <class... Args>
  decltype(auto) operator()(Args&&... args) const {
    return detail::call_checked<Kinds>(term, function, static_cast<Args&&>(args)...);
  }

  std::string name;
  Term term;
  mutable F function;
};

template <unsigned Kinds, class Term>
struct [[nodiscard]] Contract {
  // `condition` takes the arguments.
  template <class F>
  auto pre(std::string_view label, F condition,
           std::source_location place = std::source_location::current()) const {
    return with(
        detail::Pre<F>{{}, site(ContractKind::precondition, label, place), std::move(condition)});
  }

  // `condition` takes the result, if there is one, and then the arguments. One that takes only the
  // result fits a function of any arity.
  template <class F>
  auto post(std::string_view label, F condition,
            std::source_location place = std::source_location::current()) const {
    return post(label, detail::Nothing{}, std::move(condition), place);
  }

  // `old` takes the arguments before the call, and `condition` takes its result first.
  template <class Old, class F>
    requires(!std::is_same_v<F, std::source_location>)
  auto post(std::string_view label, Old old, F condition,
            std::source_location place = std::source_location::current()) const {
    return with(detail::Post<Old, F>{
        {}, site(ContractKind::postcondition, label, place), std::move(old), std::move(condition)});
  }

  // Both contracts must hold.
  template <class Other>
  auto include(const Contract<Kinds, Other>& other) const {
    return with(other.term);
  }

  // As a subtype may: either's preconditions will do, and both's postconditions must hold.
  template <class Other>
  auto refined_by(const Contract<Kinds, Other>& other) const {
    return Contract<Kinds, detail::Joined<Term, Other, true>>{name, {term, other.term}};
  }

  template <class F>
  Checked<Kinds, Term, F> operator()(F function) const {
    return {name, term, std::move(function)};
  }

  std::string name;
  Term term;

 private:
  template <class More>
  auto with(More more) const {
#ifndef LAWFUL_DETAIL_LISTS_BASES
    if constexpr (Kinds != 0) static_cast<void>(&detail::condition_enlisted<More>);
#endif
    return Contract<Kinds, detail::Joined<Term, More, false>>{name, {term, std::move(more)}};
  }

  detail::Site* site(ContractKind kind, std::string_view label,
                     const std::source_location& place) const {
    return (Kinds & detail::bit_of(kind)) == 0 ? nullptr
                                               : &detail::site_for(kind, label, name, place, Kinds);
  }
};

template <unsigned Kinds = LAWFUL_DETAIL_KINDS>
Contract<Kinds, detail::NoTerm> contract(std::string_view name) {
  return {std::string(name), {}};
}

}  // namespace lawful
