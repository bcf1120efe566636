#include "support.h"

std::vector<std::string> failures_of(const lawful::Suite& suite, std::uint64_t cases) {
  std::vector<std::string> names;
  for (const Result& result :
       lawful::check(suite, {.cases = cases, .seed = 1, .shrink_budget = 0})) {
    if (result.status == Status::falsified) names.push_back(result.law);
    if (result.status != Status::falsified && result.status != Status::skipped && !result.passed())
      names.push_back(lawful::report(result));
  }
  return names;
}
