#include "lawful/fuzz.h"

#include <cstdio>
#include <cstdlib>

#include "lawful/detail/definition.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/run.h"

namespace lawful::detail {
namespace {

[[noreturn]] void die(const std::string& text) {
  std::fprintf(stderr, "\n%s\n", text.c_str());
  std::abort();
}

}  // namespace

Law with_examples_run(const Law& law) {
  if (const Result result = check_given(law); !result.passed()) die(lawful::report(result));
  return law;
}

void fuzz_once(const Law& law, const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::optional<Fault> fault = try_bytes(law, bytes);
  if (platform::gtest_has_failed()) die(stray_gtest_fault().message);
  if (!fault) return;

  // Shrinking is left to an ordinary build, where a crash on the way loses nothing.
  const Result result = check_bytes(law, bytes);
  die((result.passed() ? "Law " + result.law + " is flaky: it failed only once, with " +
                             printable(fault->message) + "\n"
                       : lawful::report(result)) +
      "To shrink it, run this law in an ordinary build with LAWFUL_FUZZ_INPUT set to the fuzzer's "
      "file.");
}

}  // namespace lawful::detail
