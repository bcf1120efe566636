#include "gtest_run.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "lawful/adapter.h"
#include "lawful/detail/platform.h"
#include "lawful/gtest.h"

namespace lawful::detail {
namespace {

// The command line, less GoogleTest's own flags.
struct CommandLine {
  // GoogleTest passes over a flag that it does not know, so Lawful takes those that are plainly its
  // own. The program may have a use for the others, and for a seed as well.
  explicit CommandLine(std::vector<std::string> seen_by_gtest) {
    for (std::string& word : seen_by_gtest) word = platform::argument_as_typed(word);
    constexpr std::array plain_words{"scale",      "duration", "shard",  "threads",
                                     "time-limit", "repeats",  "cache",  "log",
                                     "verbose",    "min-time", "explain"};
    const std::vector<std::string>& all = adapter::command_line();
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
        flags.push_back({spelling, equals != std::string::npos ? word->substr(equals + 1)
                                   : !value_follows            ? "1"
                                   : word + 1 != all.end()     ? *++word
                                                               : ""});
      }
      if (setting == nullptr || flag == "--seed")
        own_arguments.insert(own_arguments.end(), first, word + 1);
    }
  }

  std::vector<adapter::Flag> flags;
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

std::atomic<std::uint64_t> tests_started = 0;

class Listener final : public testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest& /*tests*/) override { command_line(); }
  void OnTestStart(const testing::TestInfo& /*test*/) override { ++tests_started; }
};

adapter::Test test_in_gtest() {
  adapter::Test test{.own_arguments = command_line().own_arguments,
                     .number = tests_started,
                     .is_meant_to_die = testing::internal::InDeathTestChild()};
  if (const testing::TestInfo* info = testing::UnitTest::GetInstance()->current_test_info()) {
    test.name = std::string(info->test_suite_name()) + "." + info->name();
    test.arguments.push_back("--gtest_filter=" + test.name);
  }
  if (test.name.find("DISABLED_") != std::string::npos)
    test.arguments.emplace_back("--gtest_also_run_disabled_tests");
  return test;
}

// A death test's second process is meant to die, and a listing runs no law.
bool runs_no_law(std::string_view argument) {
  return argument.starts_with("--gtest_internal_run_death_test") ||
         argument.starts_with("--gtest_list_tests") || argument.starts_with("--help");
}

const adapter::Framework& gtest() {
  static const adapter::Framework framework{
      .name = "GoogleTest",
      .current_test =
          [] {
            const adapter::Test test = test_in_gtest();
            return test.name.empty() ? std::nullopt : std::optional(test);
          },
      .intercept = [](bool is_replay) { return intercept_gtest(!is_replay); },
      .flags =
          [] {
            return known_command_line != nullptr ? command_line().flags
                                                 : std::vector<adapter::Flag>{};
          },
      .runs_tests = std::ranges::none_of(adapter::command_line(), runs_no_law)};
  [[maybe_unused]] static const bool is_attached = adapter::attach(framework);
  return framework;
}

[[maybe_unused]] const bool is_listening =
    (gtest(), testing::UnitTest::GetInstance()->listeners().Append(new Listener), true);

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
  adapter::Test test = test_in_gtest();
  test.before_pin = std::move(pin.before);
  test.after_pin = std::move(pin.after);
  if (!is_inline) test.name.clear();
  [[maybe_unused]] static const bool remarked = (say(command_line().remarks), true);
  const adapter::Verdict verdict = adapter::run_quietly(gtest(), law, test);
  if (verdict.failed) return add_failure(verdict.report, place);
  verdict.skipped ? add_result(testing::TestPartResult::kSkip, verdict.report, place)
                  : say(verdict.report);
}

void expect_law(const std::source_location& place, const Law& law, const Options& options) {
  run_in_test(law.with(options), {}, true, place);
}

}  // namespace lawful::detail
