#include "lawful/suite.h"

#include <set>
#include <utility>

#include "lawful/detail/definition.h"
#include "lawful/detail/run.h"
#include "lawful/failure.h"

namespace lawful {

Suite::Suite(std::string name, const std::vector<Law>& laws) : name_(std::move(name)) {
  for (const Law& law : laws) add(law);
}

Suite::Suite(const Law& law) : laws_{law} {}
Suite::Suite(const Suite& other) = default;
Suite& Suite::operator=(const Suite& other) = default;
Suite::~Suite() = default;

Suite& Suite::add(const Law& law) {
  detail::Definition definition = law.definition();
  if (definition.suite.empty()) definition.suite = name_;
  laws_.emplace_back(std::move(definition));
  return *this;
}

Suite& Suite::include(const Suite& other) {
  for (const Law& law : std::vector(other.laws_)) add(law);
  return *this;
}

Suite Suite::named(std::string_view implementation) const {
  Suite result = *this;
  for (Law& law : result.laws_) {
    detail::Definition definition = law.definition();
    std::string& own = definition.implementation;
    if (own == default_implementation_ || own.starts_with(default_implementation_ + "/"))
      own.erase(0, default_implementation_.size() + 1);
    if (own != implementation)
      own = own.empty() ? std::string(implementation) : std::string(implementation) + "/" + own;
    law = Law(std::move(definition));
  }
  result.default_implementation_.clear();
  return result;
}

Suite Suite::named_by_default(std::string_view implementation) const {
  Suite result = named(implementation);
  result.default_implementation_ = implementation;
  return result;
}

bool Suite::change(std::string_view name, detail::FunctionRef<bool(detail::LawBuilder&)> apply) {
  bool found = name.empty();
  bool fitted = false;
  for (Law& law : laws_) {
    const detail::Definition& definition = law.definition();
    if (!name.empty() && name != definition.name && name != definition.key() &&
        name != definition.id())
      continue;
    found = true;
    detail::LawBuilder builder(law);
    fitted = apply(builder) || fitted;
    law = builder.finish();
  }
  if (!found) throw Misuse("The suite " + show(name_) + " has no law named " + show(name) + ".");
  return fitted;
}

std::vector<Result> check(const Suite& suite, const Options& options) {
  if (std::string fault = detail::fault_in(suite.laws()); !fault.empty())
    return {detail::misuse_result(suite.name(), std::move(fault))};
  std::vector<Result> results;
  results.reserve(suite.laws().size());
  for (const Law& law : suite.laws()) results.push_back(check(law, options));
  return results;
}

std::string detail::fault_in(const std::vector<Law>& laws) {
  if (laws.empty()) return "There is no law to run.";
  std::set<std::string> ids;
  for (const Law& law : laws) {
    if (const auto [id, is_new] = ids.insert(law.definition().id()); !is_new) {
      return "Two laws are named " + show(*id) +
             "; rename one, or tell their suites apart with .named(...).";
    }
  }
  return {};
}

Law detail::not_applicable(std::string_view name, std::string reason) {
  return Law({{.name = std::string(name), .not_applicable = std::move(reason)}});
}

}  // namespace lawful
