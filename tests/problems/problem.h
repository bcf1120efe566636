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

std::vector<Problem> public_challenges();
std::vector<Problem> tuning_problems();
std::vector<Problem> held_out_problems();

}  // namespace problems
