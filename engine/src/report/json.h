#pragma once

#include <string>

#include "lawful/detail/case.h"

namespace lawful::detail {

// One line of a case log, in the OpenPBTStats format that Tyche reads.
std::string case_json(const std::string& law, double run_start, const Outcome& outcome,
                      Result::Origin origin);

}  // namespace lawful::detail
