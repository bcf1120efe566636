// The sanitizers call these when they report. They must be linked into the program itself, to
// take the place of the runtime's own weak definitions.
#include <sys/syscall.h>
#include <unistd.h>

#include "lawful/detail/guard.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

[[gnu::weak]] void __tsan_init();

// The linker is asked for this, and so takes the rest.
void lawful_sanitizer_hooks() {}

[[gnu::no_sanitize_thread]] void __sanitizer_report_error_summary(const char* summary) {
  for (const volatile char* c = summary; *c != '\0'; ++c) ::syscall(SYS_write, STDERR_FILENO, c, 1);
  ::syscall(SYS_write, STDERR_FILENO, "\n", 1);
  // ThreadSanitizer holds locks here that any instrumented code may need.
  lawful::detail::Guard::on_sanitizer_report(__tsan_init == nullptr);
}

void __ubsan_on_report() { lawful::detail::Guard::on_sanitizer_report(true); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
