#include "lawful/detail/narrator.h"

#include <utility>

namespace lawful::detail {
namespace {

std::string comment(const std::string& text) { return "/* " + text + " */"; }

}  // namespace

Printed Narrator::explain(Showable value, const void* type, std::size_t limit) {
  Account account = std::exchange(latest, {});
  Printed own = value.printed(limit);
  if (own.gap.empty() || account.type != type) return own;
  Printed& made = account.printed;
  made.text = shortened(account.stands_alone ? made.text : own.text + made.text, limit);
  made.is_custom = made.is_custom || own.is_custom;
  return std::move(made);
}

void Narrator::take_back(std::size_t size) {
  latest = {};
  while (!lookalikes.empty() && lookalikes.back().at >= size) lookalikes.pop_back();
  while (!structs.empty() && structs.back().at >= size) structs.pop_back();
}

std::size_t Narrator::add_function(const void* type) {
  const std::lock_guard lock(mutex_);
  functions_.push_back("function" + std::to_string(functions_.size() + 1));
  latest = {type, {comment(functions_.back())}, true};
  return functions_.size() - 1;
}

void Narrator::name_function(std::string& text, std::string_view name) {
  const std::lock_guard lock(mutex_);
  for (std::string& function : functions_) {
    if (text != comment(function)) continue;
    function = name;
    text = comment("a function");
    return;
  }
}

void Narrator::add_call(std::size_t function, std::string arguments, Printed result) {
  const std::lock_guard lock(mutex_);
  calls_.push_back({function, std::move(arguments), std::move(result)});
  tell_calls();
}

void Narrator::listen(Listener listener) {
  const std::lock_guard lock(mutex_);
  listener_ = std::move(listener);
  tell_calls();
}

void Narrator::tell_calls() {
  if (!listener_) return;
  for (const Call& call : std::exchange(calls_, {}))
    listener_(functions_[call.function] + "(" + call.arguments + ")", call.result);
}

}  // namespace lawful::detail
