// The one way in which any contract is checked.
#pragma once

#include <cstdint>
#include <source_location>
#include <string>
#include <typeinfo>

#include "lawful/contracts/violation.h"
#include "lawful/detail/conjunction.h"

// Define any of these as 0 to compile that kind out.
#ifndef LAWFUL_CONTRACTS
#define LAWFUL_CONTRACTS 1
#endif
#ifndef LAWFUL_PRECONDITIONS
#define LAWFUL_PRECONDITIONS 1
#endif
#ifndef LAWFUL_POSTCONDITIONS
#define LAWFUL_POSTCONDITIONS 1
#endif
#ifndef LAWFUL_CHECKS
#define LAWFUL_CHECKS 1
#endif
#ifndef LAWFUL_INVARIANTS
#define LAWFUL_INVARIANTS 1
#endif

// A bit for each ContractKind that is compiled in. Templates take it as an argument, so that
// files which differ in it can share a program.
#define LAWFUL_DETAIL_KINDS                                                                  \
  (LAWFUL_CONTRACTS ? (LAWFUL_PRECONDITIONS ? 1U : 0U) | (LAWFUL_POSTCONDITIONS ? 2U : 0U) | \
                          (LAWFUL_CHECKS ? 4U : 0U) | (LAWFUL_INVARIANTS ? 24U : 0U)         \
                    : 0U)

namespace lawful::detail {

constexpr unsigned bit_of(ContractKind kind) { return 1U << static_cast<unsigned>(kind); }
inline constexpr unsigned all_kinds = 31;

// One contract in the source.
struct Site {
  ContractKind kind;
  const char* label;
  const char* expression;
  std::source_location place;
  const char* function;  // Its signature, or the name of a contract that is a value.
  unsigned compiled_kinds;
  bool is_value = false;
  const std::type_info* local_type = nullptr;  // Its name spells out the function's parameters.
  std::uint64_t checks = 0;
  Site* next = nullptr;
};

bool enlist(Site& site);
// For a contract that is a value. The site outlives it, and is shared by its like.
Site& site_for(ContractKind kind, std::string_view label, std::string_view contract,
               const std::source_location& place, unsigned compiled_kinds);

template <class Tag>
constexpr Site site_from() {
  Site site = Tag::site();
#ifdef __cpp_rtti
  site.local_type = &typeid(Tag);
#endif
  return site;
}

// A constexpr function may have no static variable, so a macro's site is here.
template <class Tag>
inline constinit Site site_of = site_from<Tag>();

// Initialised before main, whether or not the function that names it is ever called.
template <class Tag>
inline const bool enlisted = enlist(site_of<Tag>);

extern constinit unsigned kinds_off;
LAWFUL_DETAIL_FAST_THREAD_LOCAL extern constinit thread_local bool in_condition;

constexpr bool is_on(ContractKind kind) {
  if (std::is_constant_evaluated()) return true;
  return (__atomic_load_n(&kinds_off, __ATOMIC_RELAXED) & bit_of(kind)) == 0 && !in_condition;
}

void count_check(Site& site);
// Shows a probing law the two sides of a comparison, as one of them may be a bound.
void observe_sides(Int128 left, Int128 right);
Violation* falsified(const Site& site, const std::string& values);
Violation* threw(const Site& site);
// Takes ownership. Returns only if a handler does.
void raise(const Site& site, Violation* violation);

// It is no constant expression, so that the compiler's error names it.
inline void a_contract_is_violated_at_compile_time() {}

// The stages of one check. A passing one touches no memory but the switches.
class Check {
 public:
  constexpr Check(Site& site, ContractKind kind) : site_(site), runs_(is_on(kind)) {
    if (!runs_ || std::is_constant_evaluated()) return;
    counts_ = __atomic_load_n(&under_test, __ATOMIC_RELAXED);
    if (counts_) [[unlikely]]
      count_check(site);
    in_condition = true;
  }

  constexpr explicit operator bool() const { return runs_; }

  template <class Condition>
  LAWFUL_DETAIL_ALWAYS_INLINE constexpr void judge(const Condition& condition) {
    if (std::is_constant_evaluated()) {
      if (!static_cast<bool>(condition)) a_contract_is_violated_at_compile_time();
      return;
    }
    if constexpr (requires { observe_sides(condition.left, condition.right); }) {
      if constexpr (Integer<std::remove_cv_t<decltype(condition.left)>> &&
                    Integer<std::remove_cv_t<decltype(condition.right)>>) {
        if (counts_) [[unlikely]]
          observe_sides(condition.left, condition.right);
      }
    }
    if (!static_cast<bool>(condition)) [[unlikely]]
      violation_ = falsified(site_, explain(Condition(condition)));
  }

  void fail(const std::string& values) { violation_ = falsified(site_, values); }
  void caught() { violation_ = threw(site_); }

  constexpr void finish() {
    if (std::is_constant_evaluated()) return;
    in_condition = false;
    if (violation_ != nullptr) [[unlikely]]
      raise(site_, violation_);
  }

 private:
  Site& site_;
  Violation* violation_ = nullptr;
  bool runs_;
  bool counts_ = false;
};

// Evaluates something on behalf of a contract, with contracts suspended.
class Suspension {
 public:
  constexpr Suspension() {
    if (!std::is_constant_evaluated()) outer_ = in_condition, in_condition = true;
  }
  Suspension(const Suspension&) = delete;
  constexpr ~Suspension() {
    if (!std::is_constant_evaluated()) in_condition = outer_;
  }

 private:
  bool outer_ = false;
};

}  // namespace lawful::detail
