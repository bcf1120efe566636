// Warns of a condition whose text shows that it cannot fail, and refuses a macro in the wrong
// place.
#pragma once

#include <string_view>

#include "lawful/detail/conjunction.h"

// Define as 0 to allow conditions that cannot fail.
#ifndef LAWFUL_CONTRACT_WARNINGS
#define LAWFUL_CONTRACT_WARNINGS 1
#endif

namespace lawful::detail {

constexpr bool has_text(std::string_view text, std::string_view part) {
  for (std::size_t at = 0; at + part.size() <= text.size(); ++at) {
    if (text.substr(at, part.size()) == part) return true;
  }
  return false;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Whether `text` is "x == x", or the like with another comparison.
constexpr bool compares_with_itself(std::string_view text) {
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    const bool two = text[at + 1] == '=';
    if (text[at] != '<' && text[at] != '>' && !(two && (text[at] == '=' || text[at] == '!')))
      continue;
    if (trimmed(text.substr(0, at)) == trimmed(text.substr(at + (two ? 2 : 1)))) return true;
  }
  return false;
}

// Whether `holds` of any of the parts that && and || join.
constexpr bool any_part(std::string_view text, auto holds) {
  bool found = false;
  std::size_t start = 0;
  for_each_outermost(text, [&](std::size_t at) {
    if (text.substr(at, 2) != "&&" && text.substr(at, 2) != "||") return;
    found = found || holds(trimmed(text.substr(start, at - start)));
    start = at + 2;
  });
  return found || holds(trimmed(text.substr(start)));
}

enum class Flaw : unsigned char { none, constant, with_itself };

// A constant that is false marks a place as unreachable, and one in a template may be false in
// another instance.
constexpr Flaw flaw_in(std::string_view text, std::string_view function, bool is_constantly_true) {
  if (any_part(text, compares_with_itself)) return Flaw::with_itself;
  const bool says_true = any_part(text, [](std::string_view part) {
    return part == "true" || (has_text(part, "forall(") && part.ends_with(") { return true; })"));
  });
  return says_true || (is_constantly_true && !has_text(function, " [")) ? Flaw::constant
                                                                        : Flaw::none;
}

// Made from the label, as a warning at one of this header's own tokens would be silent where it is
// a system header.
template <Flaw>
struct Lint {
  constexpr Lint(const char* /*label*/) {}
};
template <>
struct Lint<Flaw::constant> {
  [[deprecated(
      "this contract's condition is a constant, or has a part that is, so it checks less than it "
      "seems to (-DLAWFUL_CONTRACT_WARNINGS=0 allows it)")]] constexpr Lint(const char* /*label*/) {
  }
};
template <>
struct Lint<Flaw::with_itself> {
  [[deprecated(
      "this contract compares a term with itself, which checks nothing "
      "(-DLAWFUL_CONTRACT_WARNINGS=0 allows it)")]] constexpr Lint(const char* /*label*/) {}
};

// Never called. `c || not_constant()` is a constant only if c is one, and true.
bool not_constant();

template <Flaw F>
Lint<F> lint_for();

// Whether `signature` is that of a const member function called `name`, or of a lambda in one.
constexpr bool is_in_const_member(std::string_view signature, std::string_view name) {
  for (std::size_t at = 2; at + name.size() < signature.size(); ++at) {
    if (signature.substr(at - 2, 2) != "::" || signature.substr(at, name.size()) != name ||
        signature[at + name.size()] != '(')
      continue;
    const std::string_view rest = signature.substr(at);
    return has_text(rest, ") const") || has_text(rest, "lambda");
  }
  return false;
}

constexpr bool is_in_function_object(std::string_view signature) {
  return has_text(signature, "operator()") || has_text(signature, "<lambda");
}

}  // namespace lawful::detail

#if LAWFUL_CONTRACT_WARNINGS
#define LAWFUL_DETAIL_LINT(label, text, ...)                                                      \
  constexpr bool lawful_constant = LAWFUL_DETAIL_IS_CONSTANT(static_cast<bool>(__VA_ARGS__) ||    \
                                                             ::lawful::detail::not_constant());   \
  constexpr auto lawful_flaw = ::lawful::detail::flaw_in(text, lawful_function, lawful_constant); \
  [[maybe_unused]] const decltype(::lawful::detail::lint_for<lawful_flaw>()) lawful_lint = label
#else
#define LAWFUL_DETAIL_LINT(...) static_cast<void>(0)
#endif
