#include "session/commands.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "execute/worker.h"

namespace lawful::detail {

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
  platform::Variables variables;
  for (const std::string& each : first_)
    variables.emplace_back(each.substr(0, each.find('=')), each.substr(each.find('=') + 1));
  std::vector<std::string> words = arguments_for(host_.place);
  for (const auto& [name, value] : values) {
    if (host_.settings_are_flags) {
      words.push_back("--" + std::string(name) + "=" + value);
    } else {
      variables.emplace_back(find_setting(name)->variable(), value);
    }
  }
  // Bazel runs a test in a folder that is gone afterwards.
  const std::string target = platform::variable("TEST_TARGET");
  if (target.empty()) return platform::shell_command(variables, words);
  std::vector<std::string> of_bazel{"bazel", "test", target, "--test_output=all",
                                    "--test_sharding_strategy=disabled"};
  for (const auto& [name, value] : variables)
    of_bazel.push_back("--test_env=" + name + "=" + value);
  for (std::size_t i = 1; i < words.size(); ++i) of_bazel.push_back("--test_arg=" + words[i]);
  return platform::shell_command({}, of_bazel);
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
