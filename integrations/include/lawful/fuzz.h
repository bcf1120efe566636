// A law as a target for libFuzzer, AFL++ or OSS-Fuzz, whose bytes then drive its generators.
//
//   LAWFUL_FUZZ(parsing_law());
//
// An ordinary build shrinks a crashing input: LAWFUL_FUZZ_INPUT=crash-1234, with a filter for the
// law.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lawful/lawful.h"  // IWYU pragma: export

namespace lawful::detail {

// These abort if the law fails.
Law with_examples_run(const Law& law);
void fuzz_once(const Law& law, const std::uint8_t* data, std::size_t size);

}  // namespace lawful::detail

#define LAWFUL_FUZZ(...)                                                                         \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {            \
    static const ::lawful::Law lawful_fuzzed = ::lawful::detail::with_examples_run(__VA_ARGS__); \
    ::lawful::detail::fuzz_once(lawful_fuzzed, data, size);                                      \
    return 0;                                                                                    \
  }                                                                                              \
  static_assert(true)
