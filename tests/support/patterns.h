// Matchers for full regular expressions, which GoogleTest lacks on Windows.
#pragma once

#include <gmock/gmock.h>

#include <string>

struct Pattern {
  using is_gtest_matcher = void;  // NOLINT(readability-identifier-naming)

  // NOLINTBEGIN(readability-identifier-naming)
  bool MatchAndExplain(const std::string& text, std::ostream* /*out*/) const;
  void DescribeTo(std::ostream* out) const { *out << "matches " << expression; }
  void DescribeNegationTo(std::ostream* out) const { *out << "does not match " << expression; }
  // NOLINTEND(readability-identifier-naming)

  std::string expression;
};

inline Pattern contains_match(const std::string& expression) { return {expression}; }
inline Pattern is_match(const std::string& expression) { return {"^(" + expression + ")$"}; }
