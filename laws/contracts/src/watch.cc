#include "lawful/contracts/watch.h"

#include <cstring>
#include <utility>

namespace lawful::detail {
namespace {

thread_local Watch* current_watch = nullptr;

std::string without_templates(std::string_view text) {
  std::string plain;
  for (const std::string_view unnamed :
       {"{anonymous}::", "(anonymous namespace)::", "<unnamed>::"}) {
    if (const std::size_t at = text.rfind(unnamed);
        at != std::string_view::npos && at <= text.find('(')) {
      return without_templates(std::string(text).erase(at, unnamed.size()));
    }
  }
  int depth = 0;
  for (const char c : text) {
    if (c == '<' && !plain.ends_with("operator")) ++depth;
    if (depth == 0) plain += c;
    if (c == '>' && depth > 0) --depth;
  }
  return plain;
}

bool declares(const Site& site, const Subject& subject) {
  if (site.function != nullptr) return subject.is_value;
  if (subject.is_value) return false;
  // A law calls one function over and over, and reading a signature takes longer than most calls.
  static thread_local std::pair<const Site*, std::string> known;
  if (known.first == &site && known.second == subject.function) return true;
  const std::string signature = " " + without_templates(site.place.function_name());
  const std::size_t at = signature.find(subject.function + "(");
  const bool found = at != std::string::npos && std::strchr(" *&", signature[at - 1]) != nullptr;
  if (found) known = {&site, subject.function};
  return found;
}

}  // namespace

std::string function_named_in(std::string_view signature) {
  std::string_view name = signature.substr(signature.find("F = ") + 4);
  name = name.substr(name.find_first_not_of('&'));
  name.remove_suffix(1);
  return without_templates(name);
}

Watch::Watch(const Subject& subject, Purpose purpose)
    : purpose(purpose), subject_(subject), outer_(std::exchange(current_watch, this)) {}

Watch::~Watch() { current_watch = outer_; }

Watch* Watch::current() { return current_watch; }

// A function's own preconditions are the first that the call reaches. They end at one of another
// function, or at one that comes round again, as in a recursive call.
void Watch::reached(const Site& site) {
  ++checks;
  compiled_kinds &= site.compiled_kinds;
  if (site.kind != ContractKind::precondition) {
    const bool before_the_body = site.kind == ContractKind::invariant && first_ == nullptr;
    own_ = own_ && before_the_body;
  } else if (own_ && first_ == nullptr) {
    first_ = &site;
    own_ = declares(site, subject_);
  } else if (own_) {
    own_ = subject_.is_value ? site.function != nullptr
                             : &site != first_ && std::strcmp(site.place.function_name(),
                                                              first_->place.function_name()) == 0;
  }
  last_ = &site;
  if (purpose == Purpose::survey && own_ && site.kind == ContractKind::precondition)
    preconditions.push_back(&site);
  if (!own_) leave_preconditions();
}

void Watch::leave_preconditions() {
  own_ = false;
  if (purpose == Purpose::survey) throw Refusal{};
}

void Watch::observe(Int128 left, Int128 right) {
  if (purpose != Purpose::survey || last_ == nullptr || last_->kind != ContractKind::precondition)
    return;
  const bool same_site = !sides.empty() && sides.back().site == last_;
  sides.push_back({last_, same_site ? sides.back().ordinal + 1 : 0, left, right});
}

}  // namespace lawful::detail
