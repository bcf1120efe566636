// libFuzzer on the puzzle that the variables SET and NUMBER give. It prints what puzzles.cc does,
// with the time counted from the first input, and gives up after the seconds in LIMIT.
#include <cstdio>
#include <cstdlib>

#include "puzzle_sets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const puzzles::Set set = puzzle_set(std::getenv("SET"));
  static const std::size_t number = std::stoul(std::getenv("NUMBER"));
  static const double limit = std::stod(std::getenv("LIMIT"));
  static const double start = processor_seconds();
  static std::uint64_t inputs = 0;
  FuzzedDataProvider bytes(data, size);
  const bool holds = set[number].second(bytes);
  if (holds && (++inputs % 4096 != 0 || processor_seconds() - start < limit)) return 0;
  std::printf("%s\t%g\n", set[number].first.c_str(), holds ? 1e9 : processor_seconds() - start);
  std::fflush(stdout);
  std::_Exit(0);
}
