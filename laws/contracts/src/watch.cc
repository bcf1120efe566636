#include "lawful/contracts/watch.h"

#include <cstring>
#include <tuple>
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

// `parameters` starts after the opening parenthesis, and has no template arguments.
bool has_arity(std::string_view parameters, std::size_t arity) {
  std::size_t commas = 0;
  int depth = 0;
  std::size_t end = 0;
  for (; end < parameters.size() && depth >= 0; ++end) {
    depth += parameters[end] == '(' ? 1 : parameters[end] == ')' ? -1 : 0;
    if (parameters[end] == ',' && depth == 0) ++commas;
  }
  return parameters.substr(0, end).find("...") != std::string_view::npos ||
         arity == (end == 1 ? 0 : commas + 1);
}

// A signature spells a type as its author did, but the name of a local type has the true ones. That
// of a function template has only their patterns, and that of a C function has none.
bool takes_the_same(const Site& site, const Subject& subject) {
  if (site.local_type == nullptr || subject.parameters == nullptr) return true;
  const std::string local = demangled(*site.local_type);
  const std::string parameters = demangled(*subject.parameters).substr(std::strlen("void "));
  const std::string plain = without_templates(local);
  if (!plain.ends_with(")::LawfulTag") && !plain.ends_with("const::LawfulTag")) return true;
  return local.find(parameters) != std::string::npos ||
         local.find(subject.function.substr(subject.function.rfind(':') + 1) + "<") !=
             std::string::npos;
}

bool declares(const Site& site, const Subject& subject) {
  if (subject.function.empty()) return true;
  if (site.is_value || subject.is_value) return site.is_value && subject.is_value;
  // A law calls one function over and over, and reading a signature takes longer than most calls.
  // It holds no string, as MinGW destroys those of a thread after freeing their memory.
  using Question = std::tuple<const Site*, std::size_t, const std::type_info*>;
  static thread_local Question known;
  const Question question{&site, std::hash<std::string>{}(subject.function), subject.parameters};
  if (known == question) return true;
  const std::string signature = " " + without_templates(site.function);
  const std::size_t at = signature.find(subject.function + "(");
  const bool found = at != std::string::npos && std::strchr(" *&", signature[at - 1]) != nullptr &&
                     has_arity(std::string_view(signature).substr(at + subject.function.size() + 1),
                               subject.arity) &&
                     takes_the_same(site, subject);
  if (found) known = question;
  return found;
}

}  // namespace

std::string function_named_in(std::string_view signature) {
  std::string_view name = argument_in(signature);
  name = name.substr(name.find_first_not_of('&'));
  return without_templates(name);
}

Watch::Watch(const Subject& subject, Purpose purpose)
    : purpose(purpose), subject_(subject), outer_(std::exchange(current_watch, this)) {}

Watch::~Watch() { current_watch = outer_; }

Watch* Watch::current() { return current_watch; }

// A function's own preconditions are the first that the call reaches. They end at one of another
// function, or at one that comes round again, as in a recursive call.
void Watch::reached(const Site& site) {
  if (purpose == Purpose::recover && outer_ != nullptr) outer_->reached(site);
  ++checks;
  compiled_kinds &= site.compiled_kinds;
  if (site.kind != ContractKind::precondition) {
    const bool before_the_body = site.kind == ContractKind::invariant && first_ == nullptr;
    own_ = own_ && before_the_body;
  } else if (own_ && first_ == nullptr) {
    first_ = &site;
    own_ = declares(site, subject_);
  } else if (own_) {
    own_ = first_->is_value ? site.is_value
                            : &site != first_ && std::strcmp(site.function, first_->function) == 0;
  }
  last_ = &site;
  if (purpose == Purpose::survey && own_ && site.kind == ContractKind::precondition)
    preconditions.push_back(&site);
}

void Watch::observe(Int128 left, Int128 right) {
  if (purpose != Purpose::survey || !own_ || last_ == nullptr ||
      last_->kind != ContractKind::precondition)
    return;
  const bool same_site = !sides.empty() && sides.back().site == last_;
  sides.push_back({last_, same_site ? sides.back().ordinal + 1 : 0, left, right});
}

}  // namespace lawful::detail
