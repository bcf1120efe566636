#include "gtest_run.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "lawful/contracts/violation.h"
#include "lawful/detail/platform.h"
#include "lawful/gtest.h"

namespace lawful::detail {
namespace {

// The command line, less GoogleTest's own flags.
struct CommandLine {
  // GoogleTest passes over a flag that it does not know, so Lawful takes those that are plainly its
  // own. The program may have a use for the others, and for a seed as well.
  explicit CommandLine(const std::vector<std::string>& seen_by_gtest) {
    constexpr std::array plain_words{"scale",      "duration", "shard",  "threads",
                                     "time-limit", "repeats",  "cache",  "log",
                                     "verbose",    "min-time", "explain"};
    const std::vector<std::string>& all = platform::startup().arguments;
    for (auto word = all.begin() + 1; word != all.end(); ++word) {
      if (word->starts_with("--gtest_") || word->starts_with("-gtest_")) continue;
      const std::size_t equals = word->find('=');
      const std::string spelling = word->substr(0, equals);
      const std::string flag = absl::AsciiStrToLower(absl::StrReplaceAll(spelling, {{"_", "-"}}));
      const bool is_prefixed = flag.starts_with("--lawful-");
      const std::string name = flag.starts_with("--") ? flag.substr(is_prefixed ? 9 : 2) : "";
      const Setting* setting =
          std::ranges::count(seen_by_gtest, *word) > 0 ? find_setting(name) : nullptr;
      if (setting != nullptr && !is_prefixed && std::ranges::count(plain_words, name) > 0) {
        remarks += "Lawful leaves " + spelling + " to the program; its own is " +
                   setting->variable() + ".\n";
        setting = nullptr;
      }
      const auto first = word;
      if (setting != nullptr || is_prefixed) {
        const bool value_follows =
            equals == std::string::npos && setting != nullptr && !setting->argument.empty();
        flags.push_back({setting, spelling,
                         equals != std::string::npos ? word->substr(equals + 1)
                         : !value_follows            ? "1"
                         : word + 1 != all.end()     ? *++word
                                                     : ""});
      }
      if (setting == nullptr || flag == "--seed")
        own_arguments.insert(own_arguments.end(), first, word + 1);
    }
  }

  struct Flag {
    const Setting* setting;
    std::string spelling;
    std::string value;
  };

  std::vector<Flag> flags;
  std::vector<std::string> own_arguments;
  std::string remarks;
};

std::atomic<const CommandLine*> known_command_line = nullptr;

const CommandLine& command_line() {
  // Never destroyed, as it is read at exit too.
  static const CommandLine* const line = known_command_line =
      new CommandLine(testing::internal::GetArgvs());
  return *line;
}

Settings read_settings() {
  Settings settings = Settings::from_environment();
  if (known_command_line == nullptr) return settings;
  for (const CommandLine::Flag& flag : command_line().flags) {
    if (flag.setting == nullptr) throw Misuse("There is no flag " + show(flag.spelling) + ".");
    settings.set(*flag.setting, flag.value, flag.spelling);
  }
  return settings;
}

std::atomic<std::uint64_t> tests_started = 0;

class Listener final : public testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest& /*tests*/) override { command_line(); }
  void OnTestStart(const testing::TestInfo& /*test*/) override { ++tests_started; }
};

Place place_in_gtest() {
  Place place{.test_run = tests_started,
              .own_arguments = command_line().own_arguments,
              .may_follow_other_tests = tests_started > 1};
  if (const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info()) {
    place.test = std::string(test->test_suite_name()) + "." + test->name();
    place.selection.push_back("--gtest_filter=" + place.test);
  }
  if (place.test.find("DISABLED_") != std::string::npos)
    place.selection.emplace_back("--gtest_also_run_disabled_tests");
  return place;
}

[[maybe_unused]] const bool is_attached = [] {
  testing::UnitTest::GetInstance()->listeners().Append(new Listener);
  // A death test's second process is meant to die, and a listing runs no law.
  const auto runs_no_law = [](std::string_view argument) {
    return argument.starts_with("--gtest_internal_run_death_test") ||
           argument.starts_with("--gtest_list_tests") || argument.starts_with("--help");
  };
  if (std::ranges::none_of(platform::startup().arguments, runs_no_law))
    check_for_untaken_case_at_exit(read_settings);
  return add_framework({[] {
                          const Place place = place_in_gtest();
                          return place.test.empty() ? std::nullopt : std::optional(place);
                        },
                        [] { return intercept_gtest(true); }});
}();

void add_result(testing::TestPartResult::Type type, const std::string& message,
                const std::source_location& place) {
  testing::internal::AssertHelper(type, place.file_name(), static_cast<int>(place.line()),
                                  message.c_str()) = testing::Message();
}

}  // namespace

void add_failure(const std::string& message, const std::source_location& place) {
  add_result(testing::TestPartResult::kNonFatalFailure, printable(message), place);
}

void run_in_test(const Law& law, PinLine pin, bool is_inline, const std::source_location& place) {
  Host host{.place = place_in_gtest(),
            .pin = std::move(pin),
            .is_gtest = true,
            .is_meant_to_die = testing::internal::InDeathTestChild()};
  if (!is_inline) host.place.test.clear();
  Reported reported;
  try {
    [[maybe_unused]] static const bool remarked = (say(command_line().remarks), true);
    const Settings settings = read_settings();
    if (settings.has("contract-report") && settings.configure({}).contract_report) {
      [[maybe_unused]] static const int once = std::atexit([] { say(contract_report()); });
    }
    const std::shared_ptr<void> interception = intercept_gtest(!settings.has("replay"));
    reported = run_law(law, settings, host);
  } catch (const Misuse& misuse) {
    reported.report = misuse.what();
  }
  if (reported.grade == Grade::passed) return say(reported.report);
  if (reported.fails_run()) return add_failure(reported.report, place);
  add_result(testing::TestPartResult::kSkip,
             reported.ran ? reported.report : "The token is for another law.", place);
}

void expect_law(const std::source_location& place, const Law& law, const Options& options) {
  run_in_test(law.with(options), {}, true, place);
}

}  // namespace lawful::detail
