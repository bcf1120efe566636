#include "lawful/detail/machine.h"

#include <set>
#include <utility>

#include "lawful/detail/case_context.h"

namespace lawful::detail {

AnyCommand::AnyCommand(std::string name, std::uint32_t weight, bool has_precondition)
    : name(std::move(name)), weight(weight), has_precondition(has_precondition) {}
AnyCommand::~AnyCommand() = default;

void Program::add(std::shared_ptr<const AnyCommand> command) {
  if (command->weight == 0)
    throw Misuse("The command " + show(command->name) + " needs a weight of at least 1.");
  is_weighted = is_weighted || command->weight != 1;
  totals.push_back((totals.empty() ? 0 : totals.back()) + command->weight);
  commands.push_back(std::move(command));
}

void fail_hook(const char* name) {
  fail_case({.label = name, .message = std::string("The ") + name + " returned false."});
}

Printed call_text(const std::string& command, const Texts& arguments) {
  Printed call{command + "("};
  for (const Printed& argument : arguments) {
    call.text += (&argument == arguments.data() ? "" : ", ") + argument.text;
    if (call.gap.empty()) call.gap = argument.gap;
  }
  call.text += ");";
  return call;
}

// The model is noted before each step, as the step may crash.
void Stepper::begin(const Printed& call) {
  if (model_ != nullptr) {
    constexpr std::size_t longest_model = 1000;
    note_ = CaseContext::own()->add_note(
        "The model before the last step: " + model_->text(longest_model), note_);
  }
  call_ = call.text;
  line_ = drawing.show("", call);
}

void Stepper::returned(Showable result) {
  constexpr std::size_t longest_result = 200;
  CaseContext::own()->change_value(line_, "auto r" + std::to_string(number) + " = " + call_ +
                                              "  // " + result.text(longest_result));
}

void Stepper::withdraw() {
  if (drawing.shows()) CaseContext::own()->drop_values(line_);
}

void Stepper::fail_postcondition(const std::string& command) {
  fail_case(
      {.label = command, .message = "The check of " + show(command) + " failed at the last step."});
}

void run_steps(const Program& program, void* model, const Showable* shown_model, void* system) {
  CaseContext& context = *CaseContext::own();
  Drawing drawing("steps", false);
  Source& source = drawing.source();
  Stepper stepper(drawing, shown_model);
  std::uint64_t labelled = 0;
  const auto check_invariants = [&] {
    for (const auto& invariant : program.invariants) {
      const Scheduled scheduled;
      if (context.is_clean() && !invariant(model, system)) fail_hook("invariant");
    }
  };
  check_invariants();
  for (Source::Attempts steps(source, program.lengths.value_or(Lengths{}));
       context.is_clean() && steps.more();) {
    bool taken = false;
    {
      const Source::Branch branch(source, program.alternatives());
      const Source::Group arguments(source);
      const AnyCommand& command = *program.commands[branch.index];
      taken = command.step(stepper, model, system);
      // The mask only saves time. Commands past the 64th are labelled each time.
      const std::uint64_t bit = branch.index < 64 ? std::uint64_t{1} << branch.index : 0;
      if (taken && (labelled & bit) == 0) label(command.name);
      if (taken) labelled |= bit;
    }
    steps.keep(taken);
    if (taken) ++stepper.number, check_invariants();
  }
  if (drawing.shows() && shown_model != nullptr && context.is_clean())
    context.set_state(*shown_model);
}

Law with_commands(const Law& law, const Program& program) {
  if (program.commands.empty())
    throw Misuse("The state machine " + show(law.name()) + " needs at least one command.");
  Definition definition = law.definition();
  std::set<std::string> names;
  for (const auto& command : program.commands) {
    if (!names.insert(command->name).second)
      throw Misuse("Two commands are named " + show(command->name) + "; rename one.");
    definition.commands.push_back(command->name);
  }
  return Law(std::move(definition));
}

}  // namespace lawful::detail

lawful::detail::ProgramLength lawful::program_length(std::size_t min, std::size_t max) {
  constexpr std::size_t longest = 100000;
  if (min > max || max == 0 || max > longest)
    throw Misuse("program_length(" + show(min) + ", " + show(max) +
                 ") needs a maximum from 1 to 100000, and no lower than its minimum.");
  return {{min, max}};
}
