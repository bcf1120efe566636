#include "lawful/detail/machine.h"

#include <set>
#include <utility>

#include "lawful/detail/case_context.h"

namespace lawful::detail {

AnyCommand::AnyCommand(std::string name) : name(std::move(name)) {}
AnyCommand::~AnyCommand() = default;

std::string call_text(const std::string& command, std::initializer_list<Showable> arguments) {
  std::string text = command + "(";
  for (const Showable& argument : arguments)
    text += (&argument == arguments.begin() ? "" : ", ") + argument.text();
  return text + ");";
}

// The model is noted before each step, as the step may crash.
void Stepper::begin(const std::string& call) {
  if (model_ != nullptr) {
    constexpr std::size_t longest_model = 1000;
    note_ = CaseContext::own()->add_note(
        "The model before the last step: " + model_->text(longest_model), note_);
  }
  line_ = drawing.show("", call_ = call);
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

void run_steps(const CommandList& commands, void* model, const Showable* shown_model,
               void* system) {
  const CaseContext& context = *CaseContext::own();
  Drawing drawing("steps", false);
  Source& source = drawing.source();
  Stepper stepper(drawing, shown_model);
  std::uint64_t labelled = 0;
  for (Source::Attempts steps(source, {}); context.is_clean() && steps.more();) {
    bool taken = false;
    {
      const Source::Branch branch(source, {commands.size()});
      const Source::Group arguments(source);
      const AnyCommand& command = *commands[branch.index];
      taken = command.step(stepper, model, system);
      // The mask only saves time. Commands past the 64th are labelled each time.
      const std::uint64_t bit = branch.index < 64 ? std::uint64_t{1} << branch.index : 0;
      if (taken && (labelled & bit) == 0) label(command.name);
      if (taken) labelled |= bit;
    }
    steps.keep(taken);
    if (taken) ++stepper.number;
  }
}

Law with_commands(const Law& law, const CommandList& commands) {
  if (commands.empty())
    throw Misuse("The state machine " + show(law.name()) + " needs at least one command.");
  Definition definition = law.definition();
  std::set<std::string> names;
  for (const auto& command : commands) {
    if (!names.insert(command->name).second)
      throw Misuse("Two commands are named " + show(command->name) + "; rename one.");
    definition.commands.push_back(command->name);
  }
  return Law(std::move(definition));
}

}  // namespace lawful::detail
