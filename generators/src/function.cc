#include "lawful/gen/function.h"

#include <mutex>
#include <unordered_map>

#include "lawful/detail/narrator.h"
#include "lawful/detail/unscheduled.h"

namespace lawful::detail {

struct CallLog::State {
  std::weak_ptr<Narrator> narrator;  // A function may outlive its case.
  std::size_t function = 0;
  std::recursive_mutex mutex;
  std::unordered_map<std::string, std::size_t> numbers;
};

CallLog::CallLog(Source& source, const void* type) : state_(std::make_unique<State>()) {
  if (source.narrator == nullptr) return;
  state_->narrator = source.narrator->weak_from_this();
  state_->function = source.narrator->add_function(type);
}

CallLog::~CallLog() = default;

std::size_t CallLog::number(FunctionRef<void(std::string&)> identify,
                            std::initializer_list<Showable> arguments,
                            FunctionRef<Showable(std::size_t)> result) {
  const Unscheduled unscheduled;
  const std::lock_guard lock(state_->mutex);
  std::string key;
  identify(key);
  const auto [entry, is_new] = state_->numbers.try_emplace(std::move(key), state_->numbers.size());
  const std::size_t number = entry->second;
  if (const std::shared_ptr<Narrator> narrator = is_new ? state_->narrator.lock() : nullptr) {
    std::string texts;
    for (const Showable& argument : arguments)
      texts += (&argument == arguments.begin() ? "" : ", ") + argument.text(narrator->text_limit);
    narrator->add_call(state_->function, std::move(texts), result(number).printed(whole));
  }
  return number;
}

}  // namespace lawful::detail
