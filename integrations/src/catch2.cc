#include "lawful/catch2.h"

#include <map>

#include "lawful/detail/session.h"

namespace lawful::detail {
namespace {

[[maybe_unused]] const bool checks_at_exit = (check_for_untaken_case_at_exit(), true);

// A test's name as Catch2's command line takes it.
std::string escaped(const std::string& test) {
  std::string spec;
  for (const char c : test) {
    if (std::string_view("\\,[]~\"*").find(c) != std::string_view::npos ||
        (spec.empty() && c == '-'))
      spec += '\\';
    spec += c;
  }
  return spec;
}

}  // namespace

CatchVerdict run_in_catch(const std::string& test, const Law& law, const Options& options) {
  static std::map<std::pair<std::string, std::string>, std::uint64_t> runs;
  try {
    const Host host{.test = test,
                    .ordinal = runs[{test, law.definition().id()}]++,
                    .selection = {escaped(test)},
                    .pin = pin_on_law};
    const Verdict verdict = run_law(law.with(options), Settings::from_environment(), host);
    // Catch2 wraps its messages, which would break the commands in a report.
    if (verdict.ran) say(verdict.report);
    return {verdict.grade == Grade::failed || verdict.grade == Grade::misuse,
            verdict.grade != Grade::passed,
            verdict.ran ? verdict.report.substr(0, verdict.report.find("\nShrink path"))
                        : "The token is for another law."};
  } catch (const Misuse& misuse) {
    return {true, false, misuse.what()};
  }
}

}  // namespace lawful::detail
