#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include "parse.h"

void parse(const std::string& text) {
  // A width of millions would only be slow.
  std::size_t digits = 0;
  for (const char c : text) {
    if ((digits = c >= '0' && c <= '9' ? digits + 1 : 0) > 4) return;
  }
  try {
    [[maybe_unused]] const std::string result =
        fmt::format(fmt::runtime(text), 42, -1234.5678, "text\t\u20ac", 'c', true, 1e-30F,
                    fmt::arg("name", 7ULL));
  } catch (const fmt::format_error&) {  // The text is no format.
  }
}
