#include "lawful/fuzz.h"

#include <cstdio>
#include <cstdlib>

#include "lawful/detail/byte_source.h"
#include "lawful/detail/run.h"
#include "stray_gtest.h"

namespace lawful::detail {
namespace {

[[noreturn]] void die(const std::string& text) {
  std::fprintf(stderr, "\n%s\n", text.c_str());
  std::abort();
}

}  // namespace

void fuzz_once(const Law& law, const std::uint8_t* data, std::size_t size) {
  if (law.definition().not_applicable) die(lawful::report(check(law)));
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  Outcome outcome;
  {
    ByteSource source(bytes, nullptr);
    Running running(law.definition(), nullptr);
    running.source = &source;
    if (!running.run()) running.conclude(outcome);
  }
  if (gtest_has_failed()) die(stray_gtest_message);
  if (outcome.verdict != Outcome::Verdict::failed) return;

  // Shrinking is left to an ordinary build, where a crash on the way loses nothing.
  const Result result =
      run(law, {{.shrink_budget = 0}, {{Result::Origin::fuzzed, std::string(bytes)}}});
  die((result.passed() ? "Law " + result.law + " is flaky: it failed only once, with " +
                             printable(outcome.fault.message) + "\n"
                       : lawful::report(result)) +
      "To shrink it, run this law in an ordinary build with LAWFUL_FUZZ_INPUT set to the fuzzer's "
      "file.");
}

}  // namespace lawful::detail
