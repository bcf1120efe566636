#include "lawful/adapter.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "lawful/contracts/violation.h"
#include "lawful/detail/case_context.h"
#include "lawful/detail/definition.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/session.h"
#include "lawful/failure.h"

namespace lawful::adapter {
namespace {

using detail::check_for_untaken_case_at_exit;
using detail::find_setting;
using detail::Grade;
using detail::Place;
using detail::Reported;
using detail::say;
using detail::Setting;
using detail::Settings;
namespace platform = detail::platform;

std::atomic<bool> has_failed_outside_case = false;
int own_process = 0;

std::vector<const Framework*>& attached() {
  // Never destroyed, as it is read at exit too.
  static auto& all = *new std::vector<const Framework*>;
  return all;
}

Settings read_settings() {
  Settings settings = Settings::from_environment();
  for (const Framework* framework : attached()) {
    for (const Flag& flag :
         framework->flags != nullptr ? framework->flags() : std::vector<Flag>{}) {
      const std::string plain =
          absl::AsciiStrToLower(absl::StrReplaceAll(flag.spelling, {{"_", "-"}}));
      const Setting* setting =
          find_setting(std::string(absl::StripPrefix(absl::StripPrefix(plain, "--"), "lawful-")));
      if (setting == nullptr) throw Misuse("There is no flag " + show(flag.spelling) + ".");
      settings.set(*setting, flag.value, flag.spelling);
    }
  }
  return settings;
}

// It has assertions outside its tests too, and the engine can see those that it has not taken.
bool is_gtest(const Framework& framework) {
  return framework.name == std::string_view("GoogleTest");
}

Place place_of(const Test& test) {
  return {test.name,      test.number,      test.own_arguments,
          test.arguments, test.number != 1, test.location};
}

std::shared_ptr<void> take_over(const Framework& framework, bool is_replay) {
  return std::make_shared<std::array<std::shared_ptr<void>, 2>>(
      std::array{framework.catches_crashes ? platform::use_first_handlers() : nullptr,
                 framework.intercept != nullptr ? framework.intercept(is_replay) : nullptr});
}

Reported run_or_throw(const Framework& framework, const Law& law, const Test& test) {
  if (std::ranges::count(attached(), &framework) == 0)
    throw Misuse(std::string("Call lawful::adapter::attach for ") + framework.name +
                 " before main.");
  Settings settings = read_settings();
  if (!framework.has_thread_safe_assertions &&
      settings.configure(law.definition().options).options.threads > 1)
    settings.set(*find_setting("threads"), "1", "threads");
  if (settings.has("contract-report") && settings.configure({}).contract_report) {
    [[maybe_unused]] static const int once = std::atexit([] { say(contract_report()); });
  }
  const std::shared_ptr<void> taken_over = take_over(framework, settings.has("replay"));
  return detail::run_law(law, settings,
                         {.place = place_of(test),
                          .pin = {test.before_pin, test.after_pin},
                          .is_gtest = is_gtest(framework),
                          .is_meant_to_die = test.is_meant_to_die});
}

}  // namespace

bool attach(const Framework& framework) {
  if (std::ranges::count(attached(), &framework) > 0) return true;
  if (attached().empty()) {
    own_process = platform::process_id();
    platform::note_first_handlers();
    if (framework.runs_tests) check_for_untaken_case_at_exit(read_settings);
  }
  attached().push_back(&framework);
  const auto current_place = [&]() -> std::optional<Place> {
    const std::optional<Test> test = framework.current_test();
    return test ? std::optional(place_of(*test)) : std::nullopt;
  };
  return detail::add_framework({current_place, [&, current_place] {
                                  return current_place() || is_gtest(framework)
                                             ? take_over(framework, false)
                                             : nullptr;
                                }});
}

Verdict run_quietly(const Framework& framework, const Law& law, const Test& test) {
  try {
    const Reported reported = run_or_throw(framework, law, test);
    if (has_failed_outside_case.exchange(false) && !reported.fails_run())
      return {true, false, "An assertion failed on another thread, outside any case.\n"};
    if (!reported.ran) return {false, true, "The token is for another law.\n"};
    return {reported.fails_run(), !reported.fails_run() && reported.grade != Grade::passed,
            reported.report, reported.receipt};
  } catch (const Misuse& misuse) {
    return {true, false, misuse.what() + std::string("\n")};
  }
}

Verdict run(const Framework& framework, const Law& law, const Options& options) {
  try {
    Verdict verdict =
        run_quietly(framework, law.with(options), framework.current_test().value_or(Test{}));
    say(verdict.report);
    verdict.receipt.reset();
    return verdict;
  } catch (const Misuse& misuse) {
    return {true, false, misuse.what()};
  }
}

void fail(const Fault& fault) {
  if (detail::fail_case(fault)) return;
  say(fault.file + ":" + show(fault.line) + ": " + fault.message + "\n");
  has_failed_outside_case = true;
}

void skip(const std::string& reason) { detail::skip_case(reason); }

const std::vector<std::string>& command_line() { return platform::startup().arguments; }

bool is_worker() {
  return own_process != platform::process_id() || platform::startup().role == "worker";
}

}  // namespace lawful::adapter
