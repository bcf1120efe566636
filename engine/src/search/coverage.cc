#include "search/coverage.h"

#include <cmath>

namespace lawful::detail {
namespace {

// At one look, a label that truly has its share is called unmet with less than this chance...
constexpr double false_alarm = 1e-10;
// ...and one that has under this part of its share is called met with less than that chance.
constexpr double tolerance = 0.8;
constexpr double false_pass = 1e-4;
// The first cases are small on purpose, so they are no evidence against a label.
constexpr std::uint64_t fewest_to_refuse = 1000;

// Chernoff's bound on the chance of seeing a share so far from `share`.
double chance(std::uint64_t count, std::uint64_t cases, double share) {
  const auto n = static_cast<double>(cases);
  const double seen = static_cast<double>(count) / n;
  const auto term = [](double p, double q) { return p == 0 ? 0 : p * std::log(p / q); };
  return std::exp(-n * (term(seen, share) + term(1 - seen, 1 - share)));
}

}  // namespace

Coverage judge_coverage(std::uint64_t count, std::uint64_t cases, double required) {
  const double seen = static_cast<double>(count) / static_cast<double>(cases);
  if (seen < required && cases >= fewest_to_refuse && chance(count, cases, required) < false_alarm)
    return Coverage::unmet;
  if (seen > tolerance * required && chance(count, cases, tolerance * required) < false_pass)
    return Coverage::met;
  return Coverage::undecided;
}

}  // namespace lawful::detail
