// toml++ 3.3 has inputs that break its own assertions, or reach code that it calls unreachable, as
// U+00A1 does. Those end the parse, so that the measurement can go on.
#include <csetjmp>

#include "parse.h"

namespace {

std::jmp_buf way_out;
[[noreturn]] void give_up() { std::longjmp(way_out, 1); }

}  // namespace

#undef NDEBUG
#define TOML_EXCEPTIONS 0
#define TOML_ASSERT(condition) ((condition) ? void() : give_up())
#include <toml++/impl/preprocessor.h>
#undef TOML_UNREACHABLE
#define TOML_UNREACHABLE give_up()
#include <toml++/toml.h>

void parse(const std::string& text) {
  if (setjmp(way_out) == 0) [[maybe_unused]]
    const auto table = toml::parse(text);
}
