#pragma once

#include <string>

#include "lawful/detail/session.h"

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

// Whether a seed and a count would not bring the run as far as its failure, or not soon.
bool needs_direct_replay(const Result& result);

std::string report(const Result& result, const Commands& commands);

// "9000 guided cases reached 52 edges, and 7 are kept", with any best scores.
std::string describe(const Result::Guidance& guidance);

Grade grade_of(const Result& result);

}  // namespace lawful::detail
