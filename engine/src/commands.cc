#include "commands.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __asan_init();
[[gnu::weak]] void __tsan_init();
[[gnu::weak]] void __msan_init();
[[gnu::weak]] void __ubsan_handle_add_overflow();
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace lawful::detail {
namespace {

// One word for a POSIX shell, whatever is in it.
std::string quoted(const std::string& word) {
  const auto plain = [](char c) {
    return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
           std::string_view("_-./=@:,+%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  if (printable(word) == word && word.find_first_of("\n\t") == std::string::npos) {
    const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    return word.substr(0, value) + "'" + absl::StrReplaceAll(word.substr(value), {{"'", "'\\''"}}) +
           "'";
  }
  // A report is one printable line, so the shell has to make such bytes itself.
  std::string octal;
  for (const char c : word) absl::StrAppendFormat(&octal, "\\%03o", static_cast<unsigned char>(c));
  return "\"$(printf '" + octal + "')\"";
}

}  // namespace

std::function<std::string(const std::string&)> pin_in_suite(const Law& law) {
  return [key = law.definition().key()](const std::string& token) {
    return ".with(" + show(key) + ", lawful::pin(" + show(token) + "))";
  };
}

std::string sanitizers_in_build() {
  std::vector<std::string> names;
  if (__asan_init != nullptr) names.emplace_back("address");
  if (__tsan_init != nullptr) names.emplace_back("thread");
  if (__msan_init != nullptr) names.emplace_back("memory");
  if (__ubsan_handle_add_overflow != nullptr) names.emplace_back("undefined");
  return absl::StrJoin(names, ",");
}

std::string ShellCommands::command(Values values, Setting::Echo echo) const {
  for (const auto& [setting, value] : settings_.given()) {
    if (setting->echo >= echo &&
        std::ranges::count(values, setting->name, &Values::value_type::first) == 0) {
      values.emplace_back(setting->name, value);
    }
  }
  std::vector<std::string> words;
  for (const auto& [name, value] : values) {
    if (!host_.settings_are_flags)
      words.push_back(find_setting(name)->variable() + "=" + quoted(value));
  }
  words.push_back(quoted(program_arguments()[0]));
  for (const std::string& argument : host_.own_arguments) words.push_back(quoted(argument));
  for (const std::string& argument : host_.selection) words.push_back(quoted(argument));
  for (const auto& [name, value] : values) {
    if (host_.settings_are_flags) words.push_back("--" + std::string(name) + "=" + quoted(value));
  }
  return absl::StrJoin(words, " ");
}

std::string ShellCommands::reference(const std::string& token) const {
  const std::string file = token.size() > longest_inline_token ? file_of_(token) : "";
  return file.empty() ? token : "@" + file;
}

std::string ShellCommands::replay_case(const std::string& token) const {
  return command({{"replay", reference(token)}}, Setting::Echo::always);
}

std::string ShellCommands::replay_generated(std::uint64_t seed, const std::string& index) const {
  return command({{"seed", absl::StrCat(seed)}, {"first-case", index}, {"cases", "1"}},
                 Setting::Echo::run);
}

std::string ShellCommands::replay_run(const Result& result) const {
  // A shard or a soak is not worth running again up to its failure.
  const bool direct = config_.options.shards > 1 || config_.options.duration.count() > 0;
  if (direct && !result.first_token.empty()) {
    return replay_generated(result.seed,
                            absl::StrCat(result.passed_over + result.cases + result.discards - 1));
  }
  Values values{{"seed", absl::StrCat(result.seed)}};
  if (config_.options.shards > 1)
    values.emplace_back("shard", absl::StrCat(config_.options.shard, "/", config_.options.shards));
  if (config_.options.duration.count() > 0)
    values.emplace_back("duration", absl::StrCat(config_.options.duration.count(), "ms"));
  return command(values, Setting::Echo::run);
}

std::string ShellCommands::resume(const std::string& token, std::uint64_t budget) const {
  Values values{{"resume", reference(token)}, {"shrink-budget", absl::StrCat(budget)}};
  if (config_.options.time_limit.count() > 0) values.emplace_back("time-limit", "0");
  if (config_.options.isolate) values.emplace_back("isolate", "1");
  return command(values, Setting::Echo::always);
}

std::string ShellCommands::pin(const std::string& token) const {
  return host_.pin(
      token.size() > longest_inline_token ? "the token in " + reference(token).substr(1) : token);
}

std::string ShellCommands::verbose() const {
  return host_.settings_are_flags ? "add --verbose" : "set LAWFUL_VERBOSE=1";
}

std::string ShellCommands::build() const {
  const std::string sanitizers = sanitizers_in_build();
  return sanitizers.empty() ? "" : "-fsanitize=" + sanitizers + ", which the replay may need";
}

}  // namespace lawful::detail
