// Laws whose only oracle is the contracts in the code.
//
//   lawful::probe<&isqrt>()
//   lawful::object_law("an account keeps its invariants", accounts,
//                      lawful::operation<&Account::deposit>(),
//                      lawful::operation<&Account::withdraw>())
//
// None of them can pass while a kind of contract is switched off or compiled out.
#pragma once

#include <functional>

#include "lawful/contracts.h"  // IWYU pragma: export
#include "lawful/contracts/watch.h"
#include "lawful/machine.h"  // IWYU pragma: export

namespace lawful {
namespace detail {

template <auto F>
constexpr const char* signature_of_function() {
  return LAWFUL_DETAIL_SIGNATURE;
}

template <auto F>
Subject subject_of() {
  return []<class... Params>(Types<Params...>) {
    return Subject{function_named_in(signature_of_function<F>()), sizeof...(Params), false,
                   &typeid(void(Params...))};
  }(Parameters<decltype(F)>{});
}

// A function's arguments are lent to it if it will have them so, as its postconditions may read
// them.
template <class F, class... Args>
decltype(auto) lend_or_give(F& function, Args&... args) {
  if constexpr (std::is_invocable_v<F&, Args&...>) {
    return call_exactly(function, args...);
  } else {
    return call_exactly(function, std::move(args)...);
  }
}

// What a watched call came to. It may have run on another thread than the case.
struct Watched {
  bool refused = false;
  std::uint64_t checks = 0;
  unsigned compiled_kinds = all_kinds;
  std::exception_ptr thrown{};
  std::vector<const Site*> preconditions{};  // These two only in a trial.
  std::vector<Watch::Sides> sides{};
};

// On the case's thread: `probe`, or `survey` if the case is a trial.
Watch::Purpose purpose_of_probe();

Watched watch_call(const Subject& subject, Watch::Purpose purpose,
                   FunctionRef<void()> call) noexcept;
// On the case's thread: counts the checks, and rethrows. False if the call was refused.
bool settle(const Watched& watched);

void discard_refused();
void leave_preconditions();

// Adds the coverage that proves contracts were checked. If it `surveys`, the law aims its
// generators at the bounds in the preconditions.
Law from_contracts(const Law& law, bool surveys);

template <class F, class... Ts>
Law law_of_call(Subject subject, Watch::Purpose purpose, F function, const Gen<Ts>&... gens) {
  const bool probes = purpose == Watch::Purpose::probe;
  const auto body = [=](Ts&... args) {
    const auto call = [&] { static_cast<void>(lend_or_give(function, args...)); };
    if (!settle(watch_call(subject, probes ? purpose_of_probe() : purpose, call)))
      discard_refused();
  };
  return from_contracts(law(subject.function + " keeps its contract", gens..., body), probes);
}

// Calls `use` with the generators, or, if there are none, with those for the parameters of F.
template <class F, class Use, class... Ts>
auto with_gens(Use use, const Gen<Ts>&... gens) {
  if constexpr (sizeof...(Ts) > 0) {
    return use(gens...);
  } else {
    return [&]<class... Params>(Types<Params...>) {
      return use(gen::any<Generated<Params>>()...);
    }(Parameters<F>{});
  }
}

template <auto F, class... Ts>
Law law_of_function(Watch::Purpose purpose, const Gen<Ts>&... gens) {
  return with_gens<decltype(F)>(
      [&](const auto&... all) { return law_of_call(subject_of<F>(), purpose, F, all...); },
      gens...);
}

template <unsigned Kinds, class Term, class F, class... Ts>
Law law_of_checked(Watch::Purpose purpose, const Checked<Kinds, Term, F>& checked,
                   const Gen<Ts>&... gens) {
  // Whatever the function itself calls is a callee, even if it has the same contract.
  const auto inner = [function = checked.function](auto&... args) mutable -> decltype(auto) {
    leave_preconditions();
    return lend_or_give(function, args...);
  };
  const Checked<Kinds, Term, std::remove_const_t<decltype(inner)>> watched{checked.name,
                                                                           checked.term, inner};
  return with_gens<F>(
      [&](const auto&... all) {
        return law_of_call({checked.name, 0, true}, purpose, watched, all...);
      },
      gens...);
}

template <auto F, class... Ts>
struct Operation {
  std::tuple<Gen<Ts>...> gens;
};

// Calls the object where it is.
template <class T>
struct Direct {
  void call(const std::function<void(T&)>& use) { use(object); }
  T object;
};

// The object that is behind any pointer.
template <class T>
auto& pointee(T& held) {
  if constexpr (std::is_pointer_v<T> || requires {
                  typename T::element_type;
                  *held;
                }) {
    return *held;
  } else {
    return held;
  }
}

inline constexpr auto public_invariants = LAWFUL_DETAIL_ACCESS(invariants);
inline constexpr auto public_transitions = LAWFUL_DETAIL_ACCESS(transitions);

template <class T>
void check_invariants(const T& object) {
  check_invariants<std::remove_const_t<decltype(public_invariants)>,
                   std::remove_const_t<decltype(public_transitions)>>(object, false);
}

// Checks the object after `call`, whether or not the call checks it too.
template <class T, class Call>
void with_oracle(const T& object, const Call& call) {
  if constexpr (!has_kept<Transitions, T>(public_transitions, Types<T>{})) {
    call();
  } else if constexpr (!std::is_abstract_v<T>) {
    const T before = (Suspension(), object);
    call();
    check_kept(public_transitions, object, before);
  } else {
    static_assert(
        requires { object.clone(); },
        "An abstract class that has `transitions` needs a member `clone() const` that returns a "
        "pointer.");
    const std::shared_ptr<const T> before((Suspension(), object.clone()));
    call();
    check_kept(public_transitions, object, *before);
  }
  check_invariants(object);
}

template <class T, auto F, class... Ts>
auto command_for(const Operation<F, Ts...>& operation) {
  const Subject subject = subject_of<F>();
  const auto run = [subject](auto& holder, Ts&... args) {
    require_fit<decltype(F)>(args...);
    Watched watched;
    const Watch::Purpose purpose = purpose_of_probe();
    holder.call([&](T& object) {
      watched = watch_call(subject, purpose, [&] {
        with_oracle(pointee(object), [&] { static_cast<void>(std::invoke(F, object, args...)); });
      });
    });
    return Happened{settle(watched)};
  };
  const auto named = command(subject.function.substr(subject.function.rfind(':') + 1));
  return std::apply([&](const auto&... gens) { return named.given(gens...).run(run); },
                    operation.gens);
}

}  // namespace detail

// Calls F on generated arguments. Any violation falsifies it, a precondition's too, so the
// generators must make valid ones. With none, they come from the parameter types.
template <auto F, class... Ts>
Law contract_law(const Gen<Ts>&... gens) {
  return detail::law_of_function<F>(detail::Watch::Purpose::check, gens...);
}

template <unsigned Kinds, class Term, class F, class... Ts>
Law contract_law(const Checked<Kinds, Term, F>& checked, const Gen<Ts>&... gens) {
  return detail::law_of_checked(detail::Watch::Purpose::check, checked, gens...);
}

// As contract_law, but it discards arguments that F's own preconditions refuse, and aims at the
// bounds that they declare. A callee's precondition is still a bug.
template <auto F, class... Ts>
Law probe(const Gen<Ts>&... gens) {
  return detail::law_of_function<F>(detail::Watch::Purpose::probe, gens...);
}

template <unsigned Kinds, class Term, class F, class... Ts>
Law probe(const Checked<Kinds, Term, F>& checked, const Gen<Ts>&... gens) {
  return detail::law_of_checked(detail::Watch::Purpose::probe, checked, gens...);
}

// A member function for `object_law`, with generators for its arguments.
template <auto F, class... Ts>
  requires std::is_member_function_pointer_v<decltype(F)>
auto operation(const Gen<Ts>&... gens) {
  return detail::with_gens<decltype(F)>(
      []<class... Us>(const Gen<Us>&... all) { return detail::Operation<F, Us...>{{all...}}; },
      gens...);
}

// Drives an object that lives elsewhere, on a thread of its own, say. `adapt` takes the initial
// object, and returns something whose `call(f)` runs `f(object)` there and waits for it.
template <class T, detail::Function<T> Adapt, class... Operations>
Law object_law(std::string_view name, const Gen<T>& initial, Adapt adapt,
               const Operations&... operations) {
  const auto make = [=] {
    T object = draw("initial", initial);
    detail::check_invariants(detail::pointee(object));
    return adapt(std::move(object));
  };
  return detail::from_contracts(
      state_machine(name, detail::Absent{}, make, detail::command_for<T>(operations)...), true);
}

// Calls random sequences of operations, and leaves out those that their own preconditions refuse.
template <class T, auto F, class... Ts, class... Operations>
Law object_law(std::string_view name, const Gen<T>& initial,
               const detail::Operation<F, Ts...>& first, const Operations&... rest) {
  return object_law(
      name, initial, [](T object) { return detail::Direct<T>{std::move(object)}; }, first, rest...);
}

}  // namespace lawful
