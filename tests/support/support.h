#pragma once

#include <gmock/gmock.h>
#include <lawful/gtest.h>

#include <string>
#include <vector>

#include "patterns.h"

namespace gen = lawful::gen;
using lawful::Gen;
using lawful::Options;
using lawful::Result;
using lawful::ShrinkReason;
using lawful::Status;
using testing::HasSubstr;
using testing::Not;
using List = std::vector<int>;

inline const Gen<int> digit = gen::integer<int>(0, 9);
inline constexpr Options seeded{.seed = 1};

// The smallest value for which `fails` holds, as it prints.
template <class T, class Fails>
std::string smallest(const Gen<T>& values, Fails fails, std::uint64_t seed = 1) {
  const Result result =
      lawful::check(lawful::law("smallest", values, [&](const T& value) { return !fails(value); }),
                    {.cases = 10000, .seed = seed});
  return result.status == Status::falsified ? result.final_case.values.at(0).text
                                            : lawful::report(result);
}

template <class T>
std::string simplest(const Gen<T>& values) {
  return smallest(values, [](const T&) { return true; });
}

template <class T, class Holds>
bool reaches(const Gen<T>& values, Holds holds) {
  const lawful::Law never =
      lawful::law("never", values, [&](const T& value) { return !holds(value); });
  return lawful::check(never, {.cases = 20000, .seed = 1, .shrink_budget = 0}).status ==
         Status::falsified;
}

#define EXPECT_MISUSE(statement, text)               \
  EXPECT_THAT([&] { static_cast<void>(statement); }, \
              testing::ThrowsMessage<lawful::Misuse>(HasSubstr(text)))

// The names of the laws of `suite` that fail, with one seed.
std::vector<std::string> failures_of(const lawful::Suite& suite, std::uint64_t cases = 1000);
