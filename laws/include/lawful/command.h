// One kind of step of a state machine.
//
//   lawful::command("pop")
//       .when([](const Model& model) { return !model.empty(); })
//       .run([](Queue& queue) { return queue.pop(); })
//       .check([](const Model& model, int result) { return result == model.front(); })
//       .update([](Model& model) { model.pop_front(); })
#pragma once

#include <cstddef>
#include <cstdint>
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

template <class F>
struct Invariant {
  F function;
};

struct Branches {
  std::size_t count;
};

struct ProgramLength {
  Lengths lengths;
};

}  // namespace detail

// Only `run` is required. The order in which the parts are given does not matter.
template <class Given, class When, class Run, class Check, class Update>
struct [[nodiscard]] Command {
  // For each argument, a generator, or a function from the model to one.
  template <class... Gs>
  Command<std::tuple<Gs...>, When, Run, Check, Update> given(Gs... gens) const {
    return {name, {gens...}, precondition, action, postcondition, transition, odds};
  }
  // (model) or (model, args...). The first is asked before any argument is generated.
  template <class F>
  Command<Given, F, Run, Check, Update> when(F f) const {
    static_assert(std::is_same_v<When, detail::Absent>,
                  "A command takes one .when, and a second would drop the first; join the two in "
                  "one function.");
    return {name, arguments, f, action, postcondition, transition, odds};
  }
  // (system, args...), which may return a result.
  template <class F>
  Command<Given, When, F, Check, Update> run(F f) const {
    static_assert(std::is_same_v<Run, detail::Absent>,
                  "A command takes one .run, and a second would drop the first; join the two in "
                  "one function.");
    return {name, arguments, precondition, f, postcondition, transition, odds};
  }
  // (model before the step, args..., result). It returns bool, or asserts.
  template <class F>
  Command<Given, When, Run, F, Update> check(F f) const {
    static_assert(std::is_same_v<Check, detail::Absent>,
                  "A command takes one .check, and a second would drop the first; join the two in "
                  "one function.");
    return {name, arguments, precondition, action, f, transition, odds};
  }
  // (model, args...), and then, if it wants it, the result or a Ref to it.
  template <class F>
  Command<Given, When, Run, Check, F> update(F f) const {
    static_assert(std::is_same_v<Update, detail::Absent>,
                  "A command takes one .update, and a second would drop the first; join the two in "
                  "one function.");
    return {name, arguments, precondition, action, postcondition, f, odds};
  }
  // How often it is picked, beside commands of weight 1.
  Command weight(std::uint32_t weight) const {
    return {name, arguments, precondition, action, postcondition, transition, weight};
  }

  std::string name;
  Given arguments;
  When precondition;
  Run action;
  Check postcondition;
  Update transition;
  std::uint32_t odds = 1;
};

inline auto command(std::string_view name) {
  using detail::Absent;
  return Command<std::tuple<>, Absent, Absent, Absent, Absent>{
      std::string(name), {}, {}, {}, {}, {}};
}

// Called with the system once at the end of each case, before its destructor, whatever happened.
// It returns bool, or asserts.
template <class F>
detail::Teardown<F> teardown(F f) {
  return {f};
}

// (model, system) or (system). It must hold at the start and after every step. It returns bool, or
// asserts.
template <class F>
detail::Invariant<F> invariant(F f) {
  return {f};
}

// Bounds on the number of steps in a program.
detail::ProgramLength program_length(std::size_t min, std::size_t max);

// The number of threads in a parallel machine, from 2 to 4. It is 2 unless this is given.
detail::Branches branches(std::size_t count);

}  // namespace lawful
