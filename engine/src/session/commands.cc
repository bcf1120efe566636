#include "session/commands.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "execute/worker.h"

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

PinLine pin_in_suite(const Law& law) {
  return {".with(" + show(law.definition().key()) + ", lawful::pin("};
}

std::string ShellCommands::command(Values values, Setting::Echo echo) const {
  for (const auto& [place, value] : settings_.given) {
    const Setting* setting = &all_settings()[place];
    if (setting->echo >= echo &&
        std::ranges::count(values, setting->name, &Values::value_type::first) == 0) {
      values.emplace_back(setting->name, value);
    }
  }
  std::vector<std::string> words = first_;
  for (const auto& [name, value] : values) {
    if (!host_.settings_are_flags)
      words.push_back(find_setting(name)->variable() + "=" + quoted(value));
  }
  for (const std::string& argument : arguments_for(host_.place)) words.push_back(quoted(argument));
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

std::string ShellCommands::replay_generated(std::uint64_t seed, std::uint64_t index) const {
  return command(
      {{"seed", absl::StrCat(seed)}, {"first-case", absl::StrCat(index)}, {"cases", "1"}},
      Setting::Echo::run);
}

std::string ShellCommands::replay_run(const Result& result) const {
  if (result.rerun.first_case && needs_direct_replay(result))
    return replay_generated(result.seed, *result.rerun.first_case);
  Values values{{"seed", absl::StrCat(result.seed)}};
  if (config_.options.shards > 1)
    values.emplace_back(
        "shard", absl::StrCat(config_.options.shard.value, "/", config_.options.shards.value));
  if (result.origin == Result::Origin::guided)
    values.emplace_back("guided-cases", absl::StrCat(result.rerun.guided_cases));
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
  return host_.pin.before +
         show(token.size() > longest_inline_token ? "the token in " + reference(token).substr(1)
                                                  : token) +
         host_.pin.after;
}

std::string ShellCommands::verbose() const {
  return host_.settings_are_flags ? "add --verbose" : "set LAWFUL_VERBOSE=1";
}

std::string ShellCommands::build() const {
  std::vector<std::string> sanitizers = platform::sanitizers();
  std::erase(sanitizers, "heap");
  if (sanitizers.size() > 1 && sanitizers[0] == "address") std::erase(sanitizers, "leak");
  return sanitizers.empty()
             ? ""
             : "-fsanitize=" + absl::StrJoin(sanitizers, ",") + ", which the replay may need";
}

}  // namespace lawful::detail
