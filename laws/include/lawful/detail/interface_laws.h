// Turns the contracts of an interface or a trait into laws.
#pragma once

#include <algorithm>

#include "lawful/checked_view.h"
#include "lawful/contract_laws.h"

namespace lawful::detail {

template <class R, class... Params>
Types<Params...> parameters_in(Types<R(Params...)>);
template <class R, class... Params>
Types<Params...> parameters_in(Types<R(Params...) const>);
Types<> parameters_in(Types<void>);

// One operation of the interface `Level`.
template <class Level, class Part>
struct Listed {
  using Op = typename OperationOf<Part>::Type;
  using Params = decltype(parameters_in(Types<typename OperationOf<Part>::Shape>{}));
  using Owner = Level;
};

template <class... As, class... Bs>
Types<As..., Bs...> operator&(Types<As...>, Types<Bs...>);

template <class Level, class... Parts>
auto listed_in(Types<Parts...>)
    -> decltype((Types<>{} & ... &
                 std::conditional_t<std::is_void_v<typename OperationOf<Parts>::Type>, Types<>,
                                    Types<Listed<Level, Parts>>>{}));
template <class... Levels>
auto listed_in_all(Types<Levels...>)
    -> decltype((Types<>{} & ... & listed_in<Levels>(typename Levels::LawfulParts{})));

template <class I>
using OperationsOf = decltype(listed_in_all(Lineage<I>{}));

template <class Op, class T, class Level, class... Levels>
constexpr bool has_contract(Types<Levels...> /*lineage*/) {
  return (requires { Levels::contract(Op{}); } || ...) ||
         requires { Holder<T, Level>::contract(Op{}); };
}

template <class Make, class T>
concept Makes = requires(const Make& make, decltype(make())& made) {
  requires std::derived_from<std::remove_cvref_t<decltype(pointee(made))>, T> ||
               std::is_same_v<std::remove_cvref_t<decltype(made)>, T>;
};

// A function that makes an object: the first factory or generator among the arguments of
// `conformance`, or else one of the type's own.
template <class T>
auto maker_among() {
  if constexpr (!is_generated<T>() && std::is_default_constructible_v<T>) {
    return [] { return T(); };
  } else {
    static_assert(is_generated<T>(),
                  "To check an interface's contracts, conformance needs a factory or a generator "
                  "of the type.");
    return [values = gen::any<T>()] { return draw("object", values); };
  }
}
template <class T, class Arg, class... Rest>
auto maker_among([[maybe_unused]] const Arg& arg, [[maybe_unused]] const Rest&... rest) {
  if constexpr (std::is_same_v<Arg, Gen<T>>) {
    return [arg] { return draw("object", arg); };
  } else if constexpr (Makes<std::decay_t<Arg>, T>) {
    return [make = std::decay_t<Arg>(arg)]() -> decltype(auto) { return make(); };
  } else {
    return maker_among<T>(rest...);
  }
}

// What a factory made: an object, a pointer to one, or a reference.
template <class T, class Made>
struct Instance {
  T& object() {
    if constexpr (std::derived_from<std::remove_cvref_t<Made>, T> || !std::is_class_v<T>) {
      return made;
    } else {
      return *made;
    }
  }
  Made made;
};

template <class Param>
inline constexpr bool is_self = std::is_same_v<std::remove_cvref_t<Param>, Self>;

// An argument is generated, or, if it is another object of the type, made as the first was.
template <class Param>
using Given = std::conditional_t<is_self<Param>, Absent, Generated<Param>>;

template <class T, class Param, class Make>
decltype(auto) argument_for(Given<Param>& given, [[maybe_unused]] const Make& make,
                            [[maybe_unused]] std::vector<std::shared_ptr<void>>& kept) {
  using Type = WithSelf<Param, T>;
  if constexpr (is_self<Param>) {
    const std::shared_ptr<Instance<T, decltype(make())>> other(
        new Instance<T, decltype(make())>{make()});
    kept.push_back(other);
    return static_cast<Type&&>(other->object());
  } else if constexpr (std::is_same_v<std::remove_cvref_t<Type>, Given<Param>>) {
    return static_cast<Type&&>(given);
  } else {
    return std::remove_cvref_t<Type>(given);
  }
}

// A command that calls the operation through its contract. One with no contract only moves the
// object on, and is left out if its arguments cannot be generated.
template <class T, class I, class Listing, class Make, class... Params>
auto command_of(const Make& make, Types<Params...> /*parameters*/, std::vector<std::string>& names,
                std::vector<std::string>& contracted) {
  using Op = typename Listing::Op;
  using H = Holder<T, typename Listing::Owner>;
  constexpr bool has_terms = has_contract<Op, T, typename Listing::Owner>(Lineage<I>{});
  constexpr bool is_callable = Answers<Op, H, void, WithSelf<Params, T>...>;
  static_assert(!has_terms || is_callable || !Provides<Op, H>,
                "An operation that has a contract needs a signature, from which its arguments are "
                "generated.");
  if constexpr (!is_callable || (!has_terms && !(is_generated<Given<Params>>() && ...))) {
    return Absent{};
  } else {
    // A child interface may list an operation of its parent's again.
    std::string name = Op::lawful_name;
    while (std::ranges::count(names, name) > 0) name += "'";
    names.push_back(name);
    if (has_terms) contracted.push_back(name);
    const auto run = [=](Instance<T, decltype(make())>& instance, Given<Params>&... given) {
      std::vector<std::shared_ptr<void>> others;
      const auto call_with = [&](auto&&... args) {
        const auto& terms = terms_for<Op, I, H>();
        const auto call = [](H& holder, auto&&... rest) -> decltype(auto) {
          leave_preconditions();
          return Op::call(holder, static_cast<decltype(rest)>(rest)...);
        };
        if constexpr (IsTrait<typename Listing::Owner>) {
          H impl;
          const auto call_impl = [&](auto&&... rest) -> decltype(auto) {
            return call(impl, static_cast<decltype(rest)>(rest)...);
          };
          static_cast<void>(call_checked<LAWFUL_DETAIL_KINDS>(
              terms, call_impl, static_cast<decltype(args)>(args)...));
        } else {
          with_oracle(instance.object(), [&] {
            static_cast<void>(call_checked<LAWFUL_DETAIL_KINDS>(
                terms, call, instance.object(), static_cast<decltype(args)>(args)...));
          });
        }
      };
      const auto watch = [&](auto&&... args) {
        static const Subject subject{Op::lawful_name, 0, true};
        return settle(watch_call(subject, purpose_of_probe(),
                                 [&] { call_with(static_cast<decltype(args)>(args)...); }));
      };
      return Happened{watch(argument_for<T, Params>(given, make, others)...)};
    };
    return command(name).given(gen::any<Given<Params>>()...).run(run);
  }
}

// Requires that each of `contracted` is called.
Suite suite_of_contracts(const std::string& interface, Law law,
                         const std::vector<std::string>& contracted);

template <class T, class I, class... Listings, class... Args>
Suite contract_suite(Types<Listings...> /*operations*/, [[maybe_unused]] const Args&... args) {
  if constexpr (!(has_contract<typename Listings::Op, T, typename Listings::Owner>(Lineage<I>{}) ||
                  ...)) {
    return {type_name<I>()};
  } else {
    const auto make = maker_among<T>(args...);
    std::vector<std::string> names;
    std::vector<std::string> contracted;
    const std::tuple commands{
        Absent{},
        command_of<T, I, Listings>(make, typename Listings::Params{}, names, contracted)...};
    if (contracted.empty()) return {type_name<I>()};
    const auto machine = [&](const auto&... all) {
      return state_machine(
          "keeps its contracts", Absent{}, [make] { return Instance<T, decltype(make())>{make()}; },
          all...);
    };
    return suite_of_contracts(type_name<I>(), std::apply(machine, commands), contracted);
  }
}

}  // namespace lawful::detail
