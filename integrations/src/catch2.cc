#include <absl/strings/str_replace.h>

#include "lawful/detail/case_context.h"
#include "lawful/detail/catch2_host.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/session.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace {

CatchTest (*catchs_test)() = nullptr;
std::shared_ptr<void> (*intercept_assertions)() = nullptr;
int catchs_process = 0;
std::atomic<bool> failed_outside_case = false;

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

std::optional<Place> place_in_catch() {
  const auto [test, seed] = catchs_test();
  if (test.empty()) return std::nullopt;
  Place place{.test = test, .selection = {escaped(test)}, .may_follow_other_tests = true};
  if (seed != 0)
    place.selection.insert(place.selection.end(), {"--rng-seed", std::to_string(seed)});
  // Every flag but Catch2's own may decide what the law is, and so may its --section.
  constexpr std::string_view catchs =
      " -l -t -s -b -e -i -o -r -n -a -x -w -d -D -f -# -v --success --break --nothrow "
      "--invisibles --out --reporter --name --abort --abortx --warn --durations --min-duration "
      "--input-file --filenames-as-tags --verbosity --order --rng-seed --use-colour --colour-mode "
      "--libidentify --wait-for-keypress --skip-benchmarks --shard-count --shard-index "
      "--allow-running-no-tests --premature-exit-guard-file ";
  const std::vector<std::string>& all = platform::startup().arguments;
  for (std::size_t i = 1; i < all.size(); ++i) {
    const std::string flag = all[i].substr(0, all[i].find('='));
    const bool is_short_of_catchs =
        flag.size() > 1 && catchs.find(" " + flag.substr(0, 2) + " ") != std::string_view::npos;
    if (!flag.starts_with('-') || is_short_of_catchs || flag.starts_with("--benchmark-") ||
        catchs.find(" " + flag + " ") != std::string_view::npos)
      continue;
    place.own_arguments.push_back(all[i]);
    if (flag == all[i] && i + 1 < all.size() && !all[i + 1].starts_with('-'))
      place.own_arguments.push_back(all[++i]);
  }
  return place;
}

std::string paragraph(const char* heading, const std::string& text) {
  return text.empty()
             ? ""
             : "\n" + std::string(heading) + ":\n  " + absl::StrReplaceAll(text, {{"\n", "\n  "}});
}

}  // namespace

bool attach_to_catch(CatchTest (*current_test)(), std::shared_ptr<void> (*intercept)()) {
  if (catchs_test != nullptr) return true;
  catchs_test = current_test;
  intercept_assertions = intercept;
  catchs_process = platform::process_id();
  check_for_untaken_case_at_exit(Settings::from_environment);
  return add_framework(
      {place_in_catch, [] { return place_in_catch() ? intercept_assertions() : nullptr; }});
}

void fail_by_catch(const CatchFailure& failure) {
  const std::string message = failure.assertion + " failed" +
                              paragraph("with expansion", failure.expansion) +
                              paragraph("with message", failure.messages);
  if (fail_case({.message = message,
                 .file = failure.file,
                 .line = static_cast<std::uint32_t>(failure.line)}))
    return;
  // No case is running in this process, and Catch2 has not been told.
  say(std::string(failure.file) + ":" + show(failure.line) + ": " + message + "\n");
  failed_outside_case = true;
}

void skip_by_catch(const std::string& reason) { skip_case(reason); }

void refuse_catch_section() {
  fail_case(
      {.kind = Fault::Kind::misuse,
       .message =
           "A law's body cannot hold a SECTION or a GENERATE; put CHECK_LAW inside the section."});
}

bool is_catchs_own_process() {
  return catchs_process == platform::process_id() && platform::startup().role != "worker";
}

CatchResult run_in_catch(const Law& law, const Options& options) {
  try {
    const Settings settings = Settings::from_environment();
    const Host host{.place = place_in_catch().value_or(Place{})};
    std::shared_ptr<void> interception = intercept_assertions();
    const Reported reported = run_law(law.with(options), settings, host);
    interception.reset();
    // Catch2 wraps its messages, which would break the commands in a report.
    say(reported.report);
    if (failed_outside_case.exchange(false))
      return {true, false, "An assertion failed on another thread, outside any case."};
    if (!reported.ran) return {false, true, "The token is for another law."};
    return {reported.fails_run(), reported.grade != Grade::passed,
            reported.report.substr(0, reported.report.find("\nShrink path"))};
  } catch (const Misuse& misuse) {
    return {true, false, misuse.what()};
  }
}

}  // namespace lawful::detail
