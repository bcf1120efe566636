#pragma once

#include <string>

#include "lawful/result.h"

namespace lawful::detail {

// How a reader brings a case back, which depends on what ran the law.
class Commands {
 public:
  virtual ~Commands() = default;
  virtual std::string replay_case(const std::string& token) const = 0;
  virtual std::string replay_run(const Result& result) const = 0;
  virtual std::string resume(const std::string& token, std::uint64_t budget) const = 0;
  virtual std::string pin(const std::string& token) const = 0;
  virtual std::string verbose() const = 0;
  virtual std::string build() const { return {}; }
};

std::string pin_on_law(const std::string& token);

std::string report(const Result& result, const Commands& commands);

// How an adapter counts a result.
enum class Grade : std::uint8_t { passed, failed, misuse, skipped, known_failure };
Grade grade_of(const Result& result);

}  // namespace lawful::detail
