// State machines: random programs, run against a system and a simple model of it.
//
//   lawful::state_machine("a queue is first in, first out", std::deque<int>(), [] { return Queue();
//   },
//                         push, pop);
//
// Each case gets a copy of the model and a fresh system. `make` may take the model, to set both
// up from values that it draws.
#pragma once

#include "lawful/command.h"  // IWYU pragma: export
#include "lawful/detail/machine.h"
#include "lawful/lawful.h"  // IWYU pragma: export

namespace lawful {

// `parts` are commands, and any `invariant`, `teardown` or `program_length`.
template <std::copy_constructible Model, class Make, class... Parts>
Law state_machine(std::string_view name, Model initial, Make make, const Parts&... parts) {
  using System = detail::SystemOf<Make, Model>;
  detail::Parts<Model, System, false> all;
  (all.add(parts), ...);
  const auto body = [=] {
    Model model = initial;
    System system = detail::make_system(make, model);
    const detail::Showable shown(model);
    all.use(system, [&] {
      detail::run_steps(all.program, &model, std::is_empty_v<Model> ? nullptr : &shown, &system);
    });
  };
  return detail::with_commands(law(name, body), all.program);
}

// Runs a prefix, and then two or more `branches`, each on a thread. It passes if the results fit
// the model in some order in which no step comes before one that had ended when it began.
template <std::copy_constructible Model, std::invocable Make, class... Parts>
Law parallel_state_machine(std::string_view name, Model initial, Make make, const Parts&... parts) {
  using System = detail::SystemOf<Make, Model>;
  detail::Parts<Model, System, true> all;
  (all.add(parts), ...);
  const auto body = [=] {
    const auto copy = [](const void* model) -> std::shared_ptr<void> {
      return std::make_shared<Model>(*static_cast<const Model*>(model));
    };
    const auto show = [](const void* model) {
      return detail::Showable(*static_cast<const Model*>(model));
    };
    const auto with_system = [&](detail::FunctionRef<void(void*)> use) {
      System system = make();
      all.use(system, [&] { use(&system); });
    };
    detail::run_in_parallel(all.program, {&initial, copy, show, with_system});
  };
  return detail::as_racy(detail::with_commands(law(name, body), all.program));
}

}  // namespace lawful
