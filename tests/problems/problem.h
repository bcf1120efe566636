// Shrinking problems with known smallest cases. The tests pin a few seeds of each, and
// `./dev bench shrink` scores a hundred.
#pragma once

#include <lawful/lawful.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace problems {

namespace gen = lawful::gen;
using lawful::Gen;

struct Attempt {
  bool found = false;
  bool smallest = false;
  std::uint64_t evaluations = 0;  // Entries into the body after the first that failed.
  lawful::Result result{};
};

struct Problem {
  std::string name;
  std::function<Attempt(std::uint64_t seed)> attempt;
};

template <class T>
using Test = std::type_identity_t<std::function<bool(const T&)>>;

template <class T>
Problem problem(std::string name, Gen<T> values, Test<T> fails, Test<T> is_smallest) {
  return {
      name, [=](std::uint64_t seed) {
        Attempt attempt;
        const auto body = [&](const T& value) {
          attempt.evaluations += attempt.found ? 1 : 0;
          const bool failed = fails(value);
          attempt.found = attempt.found || failed;
          return !failed;
        };
        attempt.result =
            lawful::check(lawful::law(name, values, body), {.cases = 10000, .seed = seed});
        attempt.smallest =
            attempt.found &&
            lawful::replay(lawful::law(name, values, is_smallest), attempt.result.token).passed();
        return attempt;
      }};
}

// For a problem with one smallest case, given as it prints.
template <class T>
Problem problem(std::string name, Gen<T> values, Test<T> fails, const char* smallest) {
  return problem(name, values, fails,
                 [=](const T& value) { return lawful::show(value) == smallest; });
}

// For a law that draws, or a state machine. Its smallest case is given as `Case::text` prints it.
inline Problem problem(const lawful::Law& law, const char* smallest) {
  return {law.name(), [=](std::uint64_t seed) {
            const lawful::Result result = lawful::check(law, {.cases = 10000, .seed = seed});
            return Attempt{!result.passed(), result.final_case.text() == smallest,
                           result.passed() ? 0 : result.shrink.evaluations + 1, result};
          }};
}

std::vector<Problem> public_challenges();
// Those of our own that the passes were tuned on: the three sets below, and `everyday/`.
std::vector<Problem> tuning_problems();
std::vector<Problem> basic_problems();
std::vector<Problem> assorted_problems();
std::vector<Problem> problems_by_kind();

// From trackers and everyday code, written with no sight of the passes. Do not tune on these.
std::vector<Problem> wild_problems();

}  // namespace problems
