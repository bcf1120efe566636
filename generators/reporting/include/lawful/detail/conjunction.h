// Takes `a == b && c < d` apart, as `Part{why} <= a == b && c < d << Part{why}`. The && is still
// the language's own, so it short-circuits. An operator can reach the first part from the left and
// the last from the right, but nothing can reach a part between them.
#pragma once

#include "lawful/detail/comparison.h"

LAWFUL_DETAIL_BEGIN_NO_WARNINGS

namespace lawful::detail {

// Calls `visit` with the place of each character of a condition that is outside any brackets or
// quotes.
constexpr void for_each_outermost(std::string_view text, auto visit) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool in_number = at > 0 && text[at - 1] >= '0' && text[at - 1] <= '9';
    if (c == '"' || (c == '\'' && !in_number)) {
      for (++at; at < text.size() && text[at] != c; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (c == ')' || c == ']' || c == '}') {
      --depth;
    } else if (depth == 0) {
      visit(at);
    }
  }
}

// Whether `text` is parts joined by &&, with no other operator that binds more loosely than a
// comparison.
constexpr bool is_conjunction(std::string_view text) {
  bool joins = false;
  bool is_plain = true;
  for_each_outermost(text, [&](std::size_t at) {
    const char c = text[at];
    const char before = at > 0 ? text[at - 1] : ' ';
    const char after = at + 1 < text.size() ? text[at + 1] : ' ';
    const bool doubled = before == c || after == c;
    joins = joins || (c == '&' && doubled);
    if (c == '?' || c == '|' || c == '^' || c == ',' || (c == '&' && !doubled) ||
        (c == '=' && !doubled && before != '!' && before != '<' && before != '>'))
      is_plain = false;
  });
  return joins && is_plain;
}

// The first operand of the condition, or the last.
template <class T, bool First>
struct End {
  Held<T> value;
  std::string& why;

  explicit operator bool() const {
    if (static_cast<bool>(value)) return true;
    why = explain(value);
    return false;
  }
};

#define LAWFUL_DETAIL_RELATION(op)                                                 \
  template <class L, class R>                                                      \
  bool operator op(End<L, true>&& left, const R& right) {                          \
    if (left.value op right) return true;                                          \
    left.why = describe_sides(left.value, #op, right);                             \
    return false;                                                                  \
  }                                                                                \
  template <class L, class R>                                                      \
  bool operator op(const L& left, End<R, false>&& right) {                         \
    if constexpr (requires { left op right.value; } || !std::is_integral_v<R>) {   \
      if (left op right.value) return true;                                        \
    } else if (left op 0) { /* A literal zero, beside a pointer or an ordering. */ \
      return true;                                                                 \
    }                                                                              \
    right.why = describe_sides(left, #op, right.value);                            \
    return false;                                                                  \
  }
LAWFUL_DETAIL_RELATION(==)
LAWFUL_DETAIL_RELATION(!=)
LAWFUL_DETAIL_RELATION(<)
LAWFUL_DETAIL_RELATION(<=)
LAWFUL_DETAIL_RELATION(>)
LAWFUL_DETAIL_RELATION(>=)
#undef LAWFUL_DETAIL_RELATION

struct Part {
  std::string& why;

  template <class T>
  friend End<T, true> operator<=(Part&& part, const T& value) {
    return {value, part.why};
  }
  template <class T>
  friend End<T, false> operator<<(const T& value, Part&& part) {
    return {value, part.why};
  }
};

struct Conjunction {
  explicit operator bool() const { return holds; }
  const std::string& explain() const { return why; }

  std::string why;
  bool holds;
};

template <bool IsConjunction, class Evaluate>
Conjunction judge_parts([[maybe_unused]] const Evaluate& evaluate) {
  Conjunction judged{};
  if constexpr (IsConjunction) judged.holds = evaluate(Part{judged.why}, Part{judged.why});
  return judged;
}

}  // namespace lawful::detail

LAWFUL_DETAIL_END_NO_WARNINGS

// Calls `use(condition)`, with the condition taken apart. `text` is its source. The lambda is
// compiled only for a conjunction.
#define LAWFUL_DETAIL_JUDGE(use, text, ...)                                                        \
  LAWFUL_DETAIL_SPLITTING(                                                                         \
      if (constexpr bool lawful_joins = ::lawful::detail::is_conjunction(text);                    \
          lawful_joins && !__builtin_is_constant_evaluated()) {                                    \
        use(::lawful::detail::judge_parts<lawful_joins>([&](auto lawful_first, auto lawful_last) { \
          return static_cast<bool>(static_cast<decltype(lawful_first)&&>(lawful_first) <=          \
                                   __VA_ARGS__                                                     \
                                       << static_cast<decltype(lawful_last)&&>(lawful_last));      \
        }));                                                                                       \
      } else { use(::lawful::detail::Split{} <= __VA_ARGS__); })
