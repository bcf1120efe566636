#include "lawful/detail/making.h"

#include <utility>
#include <vector>

#include "lawful/detail/narrator.h"

namespace lawful::detail {

struct Making::State {
  Printed joined() const {
    Printed all;
    for (std::size_t place = 0; place < parts.size(); ++place) {
      const Printed& part = parts[place];
      const bool is_entry = form == Form::entries;
      all.text += place == 0 ? "" : ", ";
      if (place < fields.size()) all.text += "." + field_in(fields[place]) + " = ";
      all.text += is_entry && place % 2 == 0 ? "{" : "";
      all.text += part.text;
      all.text += is_entry && place % 2 == 1 ? "}" : "";
      all.is_custom = all.is_custom || part.is_custom;
      if (all.gap.empty()) all.gap = part.gap;
    }
    return all;
  }

  Narrator& narrator;
  Form form;
  const void* type;
  const char* signature;
  std::vector<Printed> parts{};
  std::vector<Account> aside{};  // The first is from before the first part.
  std::vector<const char*> fields{};
};

Making::State* Making::start(Narrator& narrator, Form form, const void* type,
                             const char* signature) {
  narrator.latest = {};
  return new State{narrator, form, type, signature};
}

Printed text_of_generated(Source& source, Showable value, const void* type) {
  Narrator* narrator = source.narrator;
  return narrator == nullptr ? Printed{} : narrator->explain(value, type, narrator->text_limit);
}

void Making::set_aside() {
  if (state_ != nullptr) state_->aside.push_back(std::exchange(state_->narrator.latest, {}));
}

void Making::add(Showable part, const void* type) {
  State& state = *state_;
  if (!state.aside.empty()) {
    if (state.parts.empty()) set_aside();
    state.narrator.latest = std::move(state.aside[state.parts.size() + 1]);
  }
  state.parts.push_back(state.narrator.explain(part, type, state.narrator.text_limit));
}

void Making::keep(bool kept, std::size_t parts) {
  if (state_ != nullptr && !kept) state_->parts.resize(state_->parts.size() - parts);
}

void Making::name_fields(std::initializer_list<const char*> signatures) {
  if (state_ != nullptr) state_->fields = signatures;
}

Showable Making::shown(std::size_t place, Showable part) const {
  return state_ == nullptr ? part : Showable(state_->parts[place]);
}

void Making::finish() {
  const std::unique_ptr<State> state(state_);
  Account& latest = state->narrator.latest;
  if (state->form == Form::arguments) return;
  if (state->form == Form::bound && latest.type == state->type && latest.printed.gap.empty())
    return;
  latest = {state->type, state->joined(), true};
  std::string& text = latest.printed.text;
  switch (state->form) {
    case Form::constructor: text = type_in(state->signature) + "(" + text + ")"; break;
    case Form::aggregate: text = type_in(state->signature) + "{" + text + "}"; break;
    case Form::list:
    case Form::entries: text = "{" + text + "}"; break;
    case Form::same:
    case Form::arguments: break;
    case Form::mapped:
    case Form::bound:
    case Form::picked:
      latest.stands_alone = false;
      text = state->form == Form::picked ? " at index " + text : " made from (" + text + ")";
      if (state->parts.empty()) latest = {};
      break;
  }
}

}  // namespace lawful::detail
