// One kind of step of a state machine.
//
//   lawful::command("pop")
//       .when([](const Model& model) { return !model.empty(); })
//       .run([](Queue& queue) { return queue.pop(); })
//       .check([](const Model& model, int result) { return result == model.front(); })
//       .update([](Model& model) { model.pop_front(); })
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <tuple>

#include "lawful/tree.h"

namespace lawful {

// The result of an earlier step, for the model to keep. A report shows it by name, as r3.
template <class T>
struct Ref {
  T value;
  std::size_t step;

  friend bool operator==(const Ref& a, const Ref& b) { return a.step == b.step; }
  friend auto operator<=>(const Ref& a, const Ref& b) { return a.step <=> b.step; }
  friend void PrintTo(const Ref& ref, std::ostream* out) {
    detail::write_text(out, "r" + std::to_string(ref.step));
  }
};

namespace detail {

struct Absent {};

template <class F>
struct Teardown {
  F function;
};

}  // namespace detail

// Only `run` is required. The order in which the parts are given does not matter.
template <class Given, class When, class Run, class Check, class Update>
struct [[nodiscard]] Command {
  // For each argument, a generator, or a function from the model to one.
  template <class... Gs>
  Command<std::tuple<Gs...>, When, Run, Check, Update> given(Gs... gens) const {
    return {name, {gens...}, precondition, action, postcondition, transition};
  }
  // (model) or (model, args...). The first is asked before any argument is generated.
  template <class F>
  Command<Given, F, Run, Check, Update> when(F f) const {
    return {name, arguments, f, action, postcondition, transition};
  }
  // (system, args...), which may return a result.
  template <class F>
  Command<Given, When, F, Check, Update> run(F f) const {
    return {name, arguments, precondition, f, postcondition, transition};
  }
  // (model before the step, args..., result). It returns bool, or asserts.
  template <class F>
  Command<Given, When, Run, F, Update> check(F f) const {
    return {name, arguments, precondition, action, f, transition};
  }
  // (model, args...), and then, if it wants it, the result or a Ref to it.
  template <class F>
  Command<Given, When, Run, Check, F> update(F f) const {
    return {name, arguments, precondition, action, postcondition, f};
  }

  std::string name;
  Given arguments;
  When precondition;
  Run action;
  Check postcondition;
  Update transition;
};

inline auto command(std::string_view name) {
  using detail::Absent;
  return Command<std::tuple<>, Absent, Absent, Absent, Absent>{
      std::string(name), {}, {}, {}, {}, {}};
}

// Called with the system once at the end of each case, before its destructor, whatever happened.
template <class F>
detail::Teardown<F> teardown(F f) {
  return {f};
}

}  // namespace lawful
