#include "lawful/conformance.h"

#include "lawful/detail/case_context.h"

namespace lawful::detail {

std::string shortfall_text(const std::string& type, const std::string& interface, const char* kind,
                           const char* name, const std::string& shape) {
  const bool any_shape = shape == "void" || shape == "lawful::Anything";
  return type + " lacks the " + kind + " `" + name + "`" + (any_shape ? "" : " as " + shape) +
         ", which " + interface + " asks for.";
}

Suite structure_suite(const std::string& interface, std::vector<std::string> missing) {
  const auto is_whole = [=] {
    std::string message;
    for (const std::string& line : missing) message += line + "\n";
    if (!missing.empty()) fail_case({.message = message});
  };
  Suite suite(interface, {law("has the required structure", Options{.cases = 1}, is_whole)});
  if (!missing.empty())
    suite.add(
        not_applicable("behaviour", "its laws cannot be compiled until the structure is whole."));
  return suite;
}

Suite suite_of_contracts(const std::string& interface, Law law,
                         const std::vector<std::string>& contracted) {
  for (const std::string& operation : contracted) law = law.with(cover(operation));
  return {interface, {from_contracts(law, true)}};
}

}  // namespace lawful::detail
