#pragma once

#include <span>
#include <string>

#include "lawful/detail/running.h"
#include "lawful/result.h"

namespace lawful::detail {

// One line of a case log, in the OpenPBTStats format that Tyche reads.
std::string case_json(const std::string& law, double run_start, const Outcome& outcome,
                      Result::Origin origin);

struct Reported {
  Result result;
  std::string report;
  double seconds = 0;
};

std::string results_json(std::span<const Reported> all);

}  // namespace lawful::detail
