#include "search/given_cases.h"

#include "lawful/detail/token.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace {

Given from_token(const Outline& law, Origin origin, std::string_view token,
                 std::size_t number = 0) {
  const std::string name = (origin == Origin::pinned ? "The pinned token " : "The token ") +
                           shortened(unwrapped(token), 40);
  const std::string packed = packed_in(token);
  if (mark_in(packed) != mark_of(law.key()))
    throw Misuse(name + " belongs to another law, not to " + show(law.key()) + ".");
  return {origin, {.kind = Input::Kind::token, .record = record_in(packed)}, number, name};
}

}  // namespace

std::vector<Given> given_cases(const Outline& law, const Plan& plan) {
  if (plan.only && plan.only->origin == Origin::fuzzed)
    return {{Origin::fuzzed, {.kind = Input::Kind::bytes, .bytes = plan.only->text}}};
  if (plan.only) return {from_token(law, plan.only->origin, plan.only->text)};

  std::vector<Given> all;
  for (std::size_t i = 0; i < law.example_files.size(); ++i) {
    const std::string& file = law.example_files[i];
    all.push_back({Origin::example,
                   {Input::Kind::example, i},
                   0,
                   file.empty() ? "Example " + show(i + 1) : "Like each other file, " + file});
  }
  for (const std::string& pin : law.pins) all.push_back(from_token(law, Origin::pinned, pin));
  for (std::size_t i = 0; i < plan.saved.size(); ++i) {
    if (!plan.saved[i].token.empty())
      all.push_back(from_token(law, Origin::saved, plan.saved[i].token, i));
  }
  return all;
}

}  // namespace lawful::detail
