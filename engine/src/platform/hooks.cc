// The sanitizers call these functions when they report. They must be linked into the program
// itself, to take the place of the runtime's own weak ones.
//
// A sanitizer calls them while it holds locks that instrumented code needs. So this file is never
// instrumented, and reads a report with no call of an inline function that other files share.
#include "system.h"

namespace lawful::detail::platform {
namespace {

// What follows `prefix` in `text`, or nothing.
const char* after(const char* text, const char* prefix) {
  for (; *text != '\0'; ++text) {
    int at = 0;
    while (prefix[at] != '\0' && text[at] == prefix[at]) ++at;
    if (prefix[at] == '\0') return text + at;
  }
  return nullptr;
}

template <std::size_t Size>
void keep_first(char (&line)[Size], const char* text) {
  if (line[0] != '\0') return;
  for (std::size_t at = 0; at + 1 < Size && text[at] >= ' '; ++at) line[at] = text[at];
}

void read_report(const char* text) {
  if (const char* digits = after(text, "irect leak of ")) {
    std::uint64_t bytes = 0;
    for (; *digits >= '0' && *digits <= '9'; ++digits)
      bytes = 10 * bytes + static_cast<unsigned>(*digits - '0');
    leaked_bytes += bytes;
  }
  if (after(text, "Sanitizer: ") == nullptr || after(text, "LeakSanitizer") != nullptr ||
      after(text, " leaked in ") != nullptr)
    return;
  if (const char* summary = after(text, "SUMMARY: ")) keep_first(report_in_hand->summary, summary);
  const char* headline = after(text, "ERROR: ");
  if (headline == nullptr) headline = after(text, "WARNING: ");
  if (headline == nullptr) return;
  keep_first(report_in_hand->headline, headline);
  sanitizer_reports.fetch_add(1);
  has_lasting_report = true;
  if (after(headline, "ThreadSanitizer") == nullptr) notice_death(by_sanitizer);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

// The linker is asked for this, and so takes the rest.
LAWFUL_DETAIL_UNSHARED void lawful_sanitizer_hooks() {}

void __sanitizer_on_print(const char* text) { read_report(text); }

void __ubsan_on_report() {
  remember_undefined_behaviour();
  notice_death(by_sanitizer);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace lawful::detail::platform
