// Commands with their types erased, and the two ways to run them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "lawful/body.h"
#include "lawful/command.h"
#include "lawful/detail/hooks.h"
#include "lawful/failure.h"
#include "lawful/law.h"

namespace lawful::detail {

// What an action returns to say that its step did not happen.
struct Happened {
  bool value;
};

// A step with its arguments, made ahead of the run.
class PlannedStep {
 public:
  virtual ~PlannedStep() = default;
  virtual bool admitted(const void* model) const = 0;
  virtual void run(void* system) = 0;
  virtual void forget() = 0;  // What it returned.
  virtual bool fits(const void* model) const = 0;
  virtual void update(void* model) const = 0;
  virtual std::string text() const = 0;
};

class Stepper;

class AnyCommand {
 public:
  AnyCommand(std::string name, std::uint32_t weight, bool has_precondition);
  virtual ~AnyCommand();

  // False if its precondition refuses it.
  virtual bool step(Stepper& stepper, void* model, void* system) const = 0;
  virtual std::unique_ptr<PlannedStep> plan(Drawing& drawing, const void* model) const = 0;

  const std::string name;
  const std::uint32_t weight;
  const bool has_precondition;
};

// A machine with its types erased.
struct Program {
  void add(std::shared_ptr<const AnyCommand> command);
  Alternatives alternatives() const {
    return {commands.size(), is_weighted ? totals.data() : nullptr};
  }

  std::vector<std::shared_ptr<const AnyCommand>> commands{};
  std::vector<std::uint64_t> totals{};  // Running totals of the weights.
  bool is_weighted = false;
  std::vector<std::function<bool(const void* model, void* system)>> invariants{};
  std::optional<Lengths> lengths{};
  std::optional<std::size_t> branches{};
};

// Keeps the text of a sequential run.
class Stepper {
 public:
  Stepper(Drawing& steps, const Showable* model) : drawing(steps), model_(model) {}

  void begin(const Printed& call);
  void returned(Showable result);
  void withdraw();
  static void fail_postcondition(const std::string& command);

  Drawing& drawing;
  std::size_t number = 1;

 private:
  const Showable* model_;
  std::optional<std::size_t> note_;
  std::size_t line_ = 0;
  std::string call_;
};

void fail_hook(const char* name);

// The texts of a step's arguments, if the case is being described.
using Texts = std::vector<Printed>;

template <class T>
T draw_argument(Drawing& drawing, const Gen<T>& gen, Texts& texts) {
  T value = drawing.generate(gen);
  if (drawing.shows()) texts.push_back(drawing.text_of(value, &type_tag<T>));
  return value;
}

Printed call_text(const std::string& command, const Texts& arguments);

void run_steps(const Program& program, void* model, const Showable* shown_model, void* system);

// What a parallel run needs to know of its types.
struct ParallelSetting {
  const void* initial_model;
  std::shared_ptr<void> (*copy_model)(const void*);
  Showable (*show_model)(const void*);
  FunctionRef<void(FunctionRef<void(void*)>)> with_system;
};

void run_in_parallel(const Program& program, const ParallelSetting& setting);

// The same law, which goes on to its count of cases even if it has tried every one.
Law as_racy(const Law& law);
Law with_commands(const Law& law, const Program& program);

template <class Model, class G>
decltype(auto) gen_for(const G& given, const Model& model) {
  if constexpr (is_gen<G>) {
    return (given);
  } else {
    return given(model);
  }
}

template <class Model, class System, bool Parallel, class C>
class CommandOf;

template <class Model, class System, bool Parallel, class... Gs, class When, class Run, class Check,
          class Update>
class CommandOf<Model, System, Parallel, Command<std::tuple<Gs...>, When, Run, Check, Update>> final
    : public AnyCommand {
  template <class G>
  using Argument = typename std::remove_cvref_t<decltype(gen_for(
      std::declval<const G&>(), std::declval<const Model&>()))>::value_type;
  using Arguments = std::tuple<Argument<Gs>...>;
  static_assert(Function<Run, System&, Argument<Gs>&...>,
                "A command needs .run(f), where f takes the system and then one value for each "
                "generator in .given(...).");
  static_assert(
      !takes_copy<Run, System, Argument<Gs>&...>() || requires(System& system) { *system; },
      "A command's run must take the system by reference, or it acts on a copy.");
  using Returned = ResultOf<Run, System&, Argument<Gs>&...>;

  static constexpr bool has_result = !OneOf<Returned, void, Happened>;
  static constexpr bool asks_early = Function<When, const Model&>;
  static constexpr bool updates_blind =
      std::is_same_v<Update, Absent> || Function<Update, Model&, const Argument<Gs>&...>;

 public:
  explicit CommandOf(Command<std::tuple<Gs...>, When, Run, Check, Update> parts)
      : AnyCommand(parts.name, parts.odds, !std::is_same_v<When, Absent>),
        parts_(std::move(parts)) {}

  bool step(Stepper& stepper, void* erased_model, void* system) const override {
    Model& model = *static_cast<Model*>(erased_model);
    if (!enabled(model)) return false;
    Texts texts;
    Arguments arguments = generate(stepper.drawing, model, texts);
    return std::apply(
        [&](auto&... args) {
          return take(stepper, texts, model, *static_cast<System*>(system), args...);
        },
        arguments);
  }

  std::unique_ptr<PlannedStep> plan(Drawing& drawing, const void* erased_model) const override {
    if constexpr (Parallel) {
      static_assert(updates_blind,
                    "A parallel machine plans its steps ahead, so an update cannot take a result.");
      const Model& model = *static_cast<const Model*>(erased_model);
      if (enabled(model)) return std::make_unique<Planned>(*this, drawing, model);
    }
    return nullptr;
  }

 private:
  class Planned final : public PlannedStep {
   public:
    Planned(const CommandOf& command, Drawing& drawing, const Model& model)
        : command_(command), arguments_(command.generate(drawing, model, texts_)) {}

    bool admitted(const void* erased) const override {
      const Model& model = *static_cast<const Model*>(erased);
      return command_.enabled(model) &&
             std::apply([&](const auto&... args) { return command_.admits(model, args...); },
                        arguments_);
    }
    void forget() override { result_.reset(); }
    void run(void* system) override {
      Arguments copies = arguments_;
      const auto act = [&](auto&... args) {
        return call_exactly(command_.parts_.action, *static_cast<System*>(system), args...);
      };
      if constexpr (has_result) {
        result_.emplace(std::apply(act, copies));
      } else {
        std::apply(act, copies);
      }
    }
    bool fits(const void* model) const override {
      const auto holds = [&](const auto&... all) {
        static_assert(
            std::is_same_v<Check, Absent> ||
                requires { !command_.parts_.postcondition(std::declval<const Model&>(), all...); },
            "A parallel machine tries each check on many interleavings, so it must return bool and "
            "not assert.");
        return command_.holds(*static_cast<const Model*>(model), all...);
      };
      return std::apply(
          [&](const auto&... args) {
            if constexpr (has_result) {
              return result_ && holds(args..., *result_);
            } else {
              return holds(args...);
            }
          },
          arguments_);
    }
    void update([[maybe_unused]] void* model) const override {
      if constexpr (!std::is_same_v<Update, Absent>) {
        std::apply(
            [&](const auto&... args) {
              update_model(command_.parts_.transition, *static_cast<Model*>(model), args...);
            },
            arguments_);
      }
    }
    std::string text() const override {
      // A case that is not being described has kept no texts.
      const auto plain = [](const auto&... args) { return Texts{Printed{show(args)}...}; };
      const std::string call =
          call_text(command_.name, texts_.empty() ? std::apply(plain, arguments_) : texts_).text;
      return result_ ? call + "  // " + show(*result_) : call;
    }

   private:
    const CommandOf& command_;
    Texts texts_;
    Arguments arguments_;
    std::optional<std::conditional_t<has_result, Returned, bool>> result_;
  };

  Arguments generate([[maybe_unused]] Drawing& drawing, [[maybe_unused]] const Model& model,
                     [[maybe_unused]] Texts& texts) const {
    return std::apply(
        [&](const auto&... given) {
          return Arguments{draw_argument(drawing, gen_for(given, model), texts)...};
        },
        parts_.arguments);
  }

  bool enabled([[maybe_unused]] const Model& model) const {
    if constexpr (asks_early) return is_allowed(parts_.precondition, model);
    return true;
  }

  bool admits([[maybe_unused]] const Model& model, [[maybe_unused]] const auto&... args) const {
    if constexpr (!asks_early && !std::is_same_v<When, Absent>)
      return is_allowed(parts_.precondition, model, args...);
    return true;
  }

  bool holds([[maybe_unused]] const Model& model, [[maybe_unused]] const auto&... all) const {
    if constexpr (std::is_same_v<Check, Absent>) {
      return true;
    } else if constexpr (!Function<Check, const Model&, decltype(all)...>) {
      static_assert(
          never<Check>,
          "A command's check takes the model, the arguments, and then the result if there is one.");
    } else {
      return is_satisfied(parts_.postcondition, model, all...);
    }
  }

  template <class... Args>
  Returned act(System& system, Args&... args) const {
    const Scheduled scheduled;
    return call_exactly(parts_.action, system, args...);
  }

  template <class... Args>
  bool take(Stepper& stepper, const Texts& texts, Model& model, System& system,
            Args&... args) const {
    if (!admits(model, args...)) return false;
    if (stepper.drawing.shows()) stepper.begin(call_text(name, texts));
    if constexpr (has_result) {
      Returned result = act(system, args...);
      if (stepper.drawing.shows()) stepper.returned(result);
      if (!case_is_clean()) return true;
      if (!holds(model, args..., result)) Stepper::fail_postcondition(name);
      if constexpr (!updates_blind) {
        if constexpr (Function<Update, Model&, Args&..., Returned>) {
          update_model(parts_.transition, model, args..., std::move(result));
        } else {
          update_model(parts_.transition, model, args...,
                       Ref<Returned>{std::move(result), stepper.number});
        }
      }
    } else {
      static_assert(updates_blind,
                    "A command's update takes the model, the arguments, and then the result if "
                    "there is one.");
      if constexpr (std::is_void_v<Returned>) {
        act(system, args...);
      } else if (!act(system, args...).value) {
        stepper.withdraw();
        return false;
      }
      if (!case_is_clean()) return true;
      if (!holds(model, args...)) Stepper::fail_postcondition(name);
    }
    if constexpr (updates_blind && !std::is_same_v<Update, Absent>)
      update_model(parts_.transition, model, args...);
    return true;
  }

  Command<std::tuple<Gs...>, When, Run, Check, Update> parts_;
};

template <class Make, class Model>
decltype(auto) make_system(const Make& make, [[maybe_unused]] Model& model) {
  if constexpr (Function<Make>) {
    return make();
  } else {
    return make(model);
  }
}

template <class Make, class Model>
using SystemOf =
    std::remove_cvref_t<decltype(make_system(std::declval<const Make&>(), std::declval<Model&>()))>;

// The parts of one machine.
template <class Model, class System, bool Parallel>
struct Parts {
  template <class... Ts>
  void add(const Command<Ts...>& command) {
    program.add(std::make_shared<CommandOf<Model, System, Parallel, Command<Ts...>>>(command));
  }
  template <class F>
  void add(const Teardown<F>& teardown) {
    // A copy of a number or a pointer is as good a handle as the original.
    static_assert(
        !takes_copy<F, System>() || std::is_scalar_v<System> || requires(System& system) {
          *system;
        }, "A teardown must take the system by reference, or it acts on a copy.");
    teardowns.emplace_back([function = teardown.function](System& system) {
      if (!is_satisfied(function, system)) fail_hook("teardown");
    });
  }
  template <class F>
  void add(const Invariant<F>& invariant) {
    static_assert(!Parallel,
                  "A parallel machine takes no invariant, as its steps overlap; use a teardown.");
    static_assert(Function<F, const Model&, System&> || Function<F, System&>,
                  "An invariant takes the model and the system, or the system alone.");
    program.invariants.emplace_back(
        [function = invariant.function]([[maybe_unused]] const void* model, void* system) {
          if constexpr (Function<F, const Model&, System&>) {
            return is_satisfied(function, *static_cast<const Model*>(model),
                                *static_cast<System*>(system));
          } else {
            return is_satisfied(function, *static_cast<System*>(system));
          }
        });
  }
  void add(ProgramLength length) {
    if (program.lengths) throw Misuse("A state machine takes one program_length.");
    program.lengths = length.lengths;
  }
  void add(Branches branches) {
    static_assert(Parallel, "Only a parallel state machine takes `branches`.");
    if (program.branches) throw Misuse("A parallel state machine takes one `branches`.");
    program.branches = branches.count;
  }
  void add(Absent /*part*/) {}

  // The first fault is on record before any teardown runs.
  void use(System& system, FunctionRef<void()> steps) const {
    run_part(steps);
    for (const auto& teardown : teardowns) run_part([&] { teardown(system); });
  }

  Program program;
  std::vector<std::function<void(System&)>> teardowns;
};

}  // namespace lawful::detail
