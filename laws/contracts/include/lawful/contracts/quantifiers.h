// Conditions that say why they are false. They work in any contract, and in LAWFUL_ASSERT.
//
//   LAWFUL_PRE("positive", lawful::forall(prices, [](int p) { return p > 0; }));
//   LAWFUL_POST("found", lawful::whenever(result, lawful::clause("in range", in_range)));
#pragma once

#include <source_location>
#include <string>

#include "lawful/contracts/core.h"
#include "lawful/detail/parameters.h"

namespace lawful {

class [[nodiscard]] Finding {
 public:
  Finding() = default;
  constexpr explicit Finding(std::string objection)
      : holds_(false), objection_(static_cast<std::string&&>(objection)) {}

  constexpr explicit operator bool() const { return holds_; }
  const std::string& explain() const { return objection_; }

 private:
  bool holds_ = true;
  std::string objection_;
};

namespace detail {

template <class F>
struct Clause {
  const char* label;
  F holds;
  std::source_location place;
};

void count_quantifier(const char* name, const std::source_location& place, bool vacuous);

constexpr void note_use(const char* name, const std::source_location& place, bool vacuous) {
  if (!std::is_constant_evaluated() && __atomic_load_n(&under_test, __ATOMIC_RELAXED))
    count_quantifier(name, place, vacuous);
}

Finding objection(const std::string& subject, Showable value, const std::string& reason);

// What is inside an optional or a pointer, or in a variant's `Alternative`; or null.
template <class Alternative, class T>
auto content_of(const T& value) {
  if constexpr (VariantLike<T>) {
    static_assert(!std::is_void_v<Alternative>,
                  "Name the alternative of a variant, as in where<Circle>(shape, ...).");
    return get_if<Alternative>(&value);
  } else {
    return value ? __builtin_addressof(*value) : nullptr;
  }
}

template <class T, class... Fs>
Finding judge_clauses(const T& content, const Clause<Fs>&... clauses) {
  Finding finding;
  [[maybe_unused]] const auto holds = [&](const auto& clause) {
    require_uncut<decltype(clause.holds), T>();
    const auto& verdict = clause.holds(content);
    if (!verdict)
      finding = objection(std::string("clause \"") + clause.label + "\" fails for", content,
                          explain(verdict));
    return static_cast<bool>(verdict);
  };
  static_cast<void>((holds(clauses) && ...));
  return finding;
}

}  // namespace detail

// A labelled part of a `where` or `whenever`.
template <class F>
detail::Clause<F> clause(const char* label, F holds,
                         std::source_location place = std::source_location::current()) {
  return {label, static_cast<F&&>(holds), place};
}

template <class Values, class F>
constexpr Finding forall(const Values& values, const F& holds,
                         std::source_location place = std::source_location::current()) {
  std::size_t index = 0;
  for (const auto& value : values) {
    detail::require_uncut<F, decltype(value)>();
    if (const auto& verdict = holds(value); !verdict) {
      detail::note_use("forall", place, false);
      return detail::objection("it fails at index " + std::to_string(index) + ", for", value,
                               detail::explain(verdict));
    }
    ++index;
  }
  detail::note_use("forall", place, index == 0);
  return {};
}

template <class Values, class F>
constexpr Finding exists(const Values& values, const F& holds) {
  for (const auto& value : values) {
    detail::require_uncut<F, decltype(value)>();
    if (holds(value)) return {};
  }
  return detail::objection("it holds at no index of", values, "");
}

// The optional or pointer is not empty, or the variant holds `Alternative`, and the clauses hold of
// that.
template <class Alternative = void, class T, class... Fs>
Finding where(const T& value, const detail::Clause<Fs>&... clauses) {
  const auto content = detail::content_of<Alternative>(value);
  if (content == nullptr) return detail::objection("the value has the wrong shape:", value, "");
  return detail::judge_clauses(*content, clauses...);
}

// As `where`, but it holds of a value that has another shape.
template <class Alternative = void, class T, class F, class... Fs>
Finding whenever(const T& value, const detail::Clause<F>& first,
                 const detail::Clause<Fs>&... rest) {
  const auto content = detail::content_of<Alternative>(value);
  detail::note_use("whenever", first.place, content == nullptr);
  return content == nullptr ? Finding() : detail::judge_clauses(*content, first, rest...);
}

// min <= value <= max. In a precondition it also tells a probing law where the bounds are.
template <detail::Integer T, detail::Integer Min, detail::Integer Max>
constexpr Finding between(T value, Min min, Max max) {
  const detail::Int128 wide = value;  // NOLINT(bugprone-signed-char-misuse)
  if (!std::is_constant_evaluated() && __atomic_load_n(&detail::under_test, __ATOMIC_RELAXED)) {
    detail::observe_sides(wide, min);
    detail::observe_sides(wide, max);
  }
  if (wide >= min && wide <= max) return {};
  return Finding(show(value) + " is not between " + show(min) + " and " + show(max));
}

}  // namespace lawful
