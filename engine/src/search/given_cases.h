// The cases that a run is given, which come before any that it makes: examples, pins and saved
// failures, or the one case that is to be replayed.
#pragma once

#include "search/run.h"

namespace lawful::detail {

struct Given {
  Origin origin;
  Input input;
  std::size_t number = 0;  // Among the saved cases.
  std::string name{};      // As the subject of a sentence.
};

// Throws Misuse for a token that is damaged, or another law's.
std::vector<Given> given_cases(const Outline& law, const Plan& plan);

}  // namespace lawful::detail
