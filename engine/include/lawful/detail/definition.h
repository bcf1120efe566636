#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lawful/law.h"

namespace lawful::detail {

// `own`, with each option that `given` gives.
Options overlaid(const Options& own, const Options& given);
// The `min_time` that is in force.
std::chrono::milliseconds min_time_of(const Options& options);

// A law less its code. It is plain data, and all that a process needs to direct a run.
struct Outline {
  std::string name{};
  std::string suite{};  // The one that declares it.
  std::string implementation{};
  std::string instance{};   // Of a typed or parameterised law: a key that is free of its position.
  std::size_t sharers = 1;  // The instances that have that key.

  Options options{};
  std::vector<std::string> example_files{};  // For each example, its file or nothing.
  std::vector<std::string> pins{};
  std::vector<Cover> covers{};
  Pool pool{};
  bool surveys = false;                 // Trial cases look for bounds to add to the pool.
  bool is_racy = false;                 // A case is worth running again, even if there is no other.
  std::vector<std::string> commands{};  // Labels that are reported even if no case has them.
  std::optional<std::string> known_failure{};
  std::optional<std::string> not_applicable{};

  // Seeds and tokens follow the key, so that implementations of one suite share them.
  std::string key() const { return instance.empty() ? full_name() : instance; }
  std::string id() const {
    return implementation.empty() ? full_name() : implementation + "/" + full_name();
  }
  std::string full_name() const { return suite.empty() ? name : suite + "." + name; }
};

struct ExampleCase {
  // Adds the choices with which `gens` would make the values. False if it cannot find them.
  bool retrace(const Handle* gens, shrink::Record& record) const;

  std::vector<Handle> values;  // Each is a constant.
  std::vector<TakeApart> take_apart;
};

// What a Law is made of.
struct Definition : Outline {
  std::vector<Handle> gens{};
  std::vector<const void*> types{};
  std::vector<std::string> names{};  // Of the arguments.
  std::shared_ptr<const Body> body{};
  std::vector<ExampleCase> examples{};
};

}  // namespace lawful::detail
