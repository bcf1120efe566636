#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lawful/law.h"

namespace lawful::detail {

// `own`, with each of `given` that is not at its default.
Options overlaid(const Options& own, const Options& given);

// What a Law is made of.
struct Definition {
  std::string name{};
  std::string suite{};  // The one that declares it.
  std::string implementation{};

  std::vector<Handle> gens{};
  std::vector<const void*> types{};
  std::vector<std::string> names{};  // Of the arguments.
  std::shared_ptr<const Body> body{};

  Options options{};
  std::vector<std::vector<Handle>> examples{};
  std::vector<std::string> pins{};
  std::vector<Cover> covers{};
  Pool pool{};
  std::function<Pool()> prepare{};      // Runs before the first case, and may add to the pool.
  std::vector<std::string> commands{};  // Labels that are reported even if no case has them.
  std::optional<std::string> known_failure{};
  std::optional<std::string> not_applicable{};

  // Seeds and tokens follow the key, so that implementations of one suite share them.
  std::string key() const { return suite.empty() ? name : suite + "." + name; }
  std::string id() const { return implementation.empty() ? key() : implementation + "/" + key(); }
};

}  // namespace lawful::detail
