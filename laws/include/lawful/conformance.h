// Checks a type against an interface or a trait: its structure first, and then its behaviour.
//
//   LAW_SUITE(Column, lawful::conformance<Column, Indexed>());
#pragma once

#include <string>
#include <vector>

#include "lawful/detail/applicability.h"  // IWYU pragma: export
#include "lawful/detail/interface_laws.h"
#include "lawful/interface.h"  // IWYU pragma: export
#include "lawful/lawful.h"     // IWYU pragma: export

namespace lawful {
namespace detail {

LAWFUL_OPERATION(Laws, laws);
LAWFUL_OPERATION(ContractOf, contract);
// Nothing else would tell that one of these two is misspelt.
LAWFUL_OPERATION(LawsInSingular, law);
LAWFUL_OPERATION(LawsInCapitals, Laws);
LAWFUL_OPERATION(ContractInPlural, contracts);
LAWFUL_OPERATION(ContractInCapitals, Contract);

template <class Level, class... Listings>
constexpr bool states_a_contract(Types<Listings...> /*operations*/) {
  return (requires { Level::contract(typename Listings::Op{}); } || ...);
}

// An implementation may have a `contract` that means something else, or is for another interface.
template <class T, class... Listings>
constexpr bool hides_a_contract(Types<Listings...> operations) {
  const bool is_not_static =
      (requires(T& object) { object.contract(typename Listings::Op{}); } || ...);
  const bool is_public = requires { &T::contract; } || requires(T& object) { object.contract(); };
  return has_name<ContractOf, T>() && !states_a_contract<T>(operations) &&
         (is_not_static || !is_public);
}

// Where the bases cannot be listed, `refuse_hidden_contracts` does the job when the suite is built.
template <class T, class Op, class... Bases>
constexpr bool hides_that_of_a_base(Types<Bases...> /*bases*/) {
  return !requires { T::contract(Op{}); } && (requires { Bases::contract(Op{}); } || ...);
}

template <class T, class... Listings>
constexpr bool hides_any_of_a_base(Types<Listings...> /*operations*/) {
  return (hides_that_of_a_base<T, typename Listings::Op>(typename BasesOf<T>::Type{}) || ...);
}

template <class T, class... Listings>
void refuse_hidden_contracts(Types<Listings...> /*operations*/) {
  [[maybe_unused]] const auto look = []<class Op>(Types<Op>) {
    if constexpr (has_name<ContractOf, T>() && !requires { T::contract(Op{}); })
      refuse_if_a_base_has_contract(&throw_pointer<T>, &throw_pointer<Op>);
  };
  (look(Types<typename Listings::Op>{}), ...);
}

// As the first initialiser of Level, it fits only if the direct base has laws or contracts of its
// own.
template <class Level>
struct ToBaseWithChecks {
  template <class Base>
    requires(!std::is_same_v<Base, Level> &&
             (has_name<Laws, Base>() || has_name<ContractOf, Base>()))
  operator Base() const;
};

template <class T, class Level, class... Args>
Suite laws_of([[maybe_unused]] const Args&... args) {
  static_assert(
      !requires { Level{ToBaseWithChecks<Level>{}}; },
      "An interface names its parent as Interface<Parent>; to derive from it would hide its laws "
      "and contracts.");
  static_assert(
      !has_name<LawsInSingular, Level>() && !has_name<LawsInCapitals, Level>() &&
          !has_name<ContractInPlural, Level>() && !has_name<ContractInCapitals, Level>(),
      "An interface's members are spelt `laws` and `contract`, and this one would be ignored.");
  static_assert(
      !has_name<ContractOf, Level>() || states_a_contract<Level>(OperationsOf<Level>{}),
      "An interface's `contract` must be public and static, and take one of its operations.");
  if constexpr (requires { Level::template laws<T>(args...); }) {
    return Level::template laws<T>(args...);
  } else if constexpr (requires { Level::template laws<T>(); }) {
    return Level::template laws<T>();
  } else {
    static_assert(!has_name<Laws, Level>(),
                  "An interface's laws must be a public `template <class T> static Suite "
                  "laws(...)` that takes the arguments of conformance, or none.");
    return {""};
  }
}

template <class T, class... Levels, class... Args>
void include_laws(Suite& suite, Types<Levels...> /*lineage*/, const Args&... args) {
  (suite.include(laws_of<T, Levels>(args...)), ...);
}

std::string shortfall_text(const std::string& type, const std::string& interface, const char* kind,
                           const char* name, const std::string& shape);
Suite structure_suite(const std::string& interface, std::vector<std::string> missing);

}  // namespace detail

// One sentence for each thing that T lacks, naming the interface that asks for it.
template <class T, detail::IsInterface I>
std::vector<std::string> missing_from() {
  std::vector<std::string> missing;
  detail::for_each_shortfall<T, I>(
      [&]<class AskedFor, class D>(detail::Types<AskedFor>, detail::Types<D>) {
        const std::string type = detail::type_name<T>();
        const std::string interface = detail::type_name<AskedFor>();
        if constexpr (std::is_void_v<D>) {
          missing.push_back(type + " has no lawful::Impl of the trait " + interface + ".");
        } else {
          missing.push_back(detail::shortfall_text(type, interface, D::kind, D::Op::lawful_name,
                                                   detail::type_name<typename D::Shape>()));
        }
      });
  return missing;
}

// A law about T's structure, and then, if that is whole, the `laws<T>(args...)` of I and its
// parents, and a law from their contracts. Its objects come from a factory or a generator in
// `args`.
template <class T, detail::IsInterface I, class... Args>
Suite conformance([[maybe_unused]] const Args&... args) {
  Suite suite = detail::structure_suite(detail::type_name<I>(), missing_from<T, I>());
  if constexpr (implements<T, I>) {
    static_assert(
        !detail::hides_a_contract<T>(detail::OperationsOf<I>{}),
        "An implementation's `contract` must be public and static, or it would be ignored.");
    static_assert(
        !detail::hides_any_of_a_base<T>(detail::OperationsOf<I>{}),
        "An implementation's `contract` hides one of its base's; add `using Base::contract;`.");
    detail::refuse_hidden_contracts<T>(detail::OperationsOf<I>{});
    detail::include_laws<T>(suite, detail::Lineage<I>{}, args...);
    suite.include(detail::contract_suite<T, I>(detail::OperationsOf<I>{}, args...));
    if (suite.laws().size() == 1)
      suite.add(
          detail::not_applicable("behaviour", "the interface has no `laws` and no `contract`."));
  }
  return suite.named_by_default(detail::type_name<T>());
}

// law_if, for a law about an optional operation.
template <class T, class Op, class... Args>
Law law_if_provided(std::string_view name, Args&&... args) {
  return law_if<provides<T, Op>>(std::string("the type has no `") + Op::lawful_name + "`.", name,
                                 static_cast<Args&&>(args)...);
}

}  // namespace lawful
