#include "runner_flags.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "lawful/detail/definition.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/session.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace {

std::uint64_t count_for(const std::string& spelling, const std::string& text) {
  try {
    return parse_count(unwrapped(text));
  } catch (const Misuse&) {
    throw Misuse("Cannot use " + spelling + "=" + text + ": it must be a whole number.");
  }
}

// A whole name selects that law alone, whatever characters it holds.
std::vector<bool> matches(const std::vector<Law>& laws, const std::string& filter) {
  std::vector<bool> matched(laws.size());
  const std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(filter));
  for (const bool exactly : {true, false}) {
    for (std::size_t i = 0; i < laws.size(); ++i) {
      const std::string name = listed_name(laws[i]);
      const std::string folded = absl::AsciiStrToLower(name);
      matched[i] =
          exactly ? name == filter
                  : absl::StrContains(folded, lower) || platform::matches_pattern(folded, lower);
    }
    if (std::ranges::count(matched, true) > 0) return matched;
  }
  throw Misuse("The filter " + show(filter) + " matches no law; --list shows their names.");
}

// GoogleTest's protocol, which Bazel also speaks under names with no G.
void keep_own_shard(std::vector<Law>& laws) {
  for (const std::string prefix : {"GTEST_", "TEST_"}) {
    const char* total_text = std::getenv((prefix + "TOTAL_SHARDS").c_str());
    const char* index_text = std::getenv((prefix + "SHARD_INDEX").c_str());
    if (total_text == nullptr && index_text == nullptr) continue;
    const std::uint64_t total =
        count_for(prefix + "TOTAL_SHARDS", total_text == nullptr ? "" : total_text);
    const std::uint64_t index =
        count_for(prefix + "SHARD_INDEX", index_text == nullptr ? "" : index_text);
    if (index >= total)
      throw Misuse(prefix + "SHARD_INDEX counts from 0, and must be below " + prefix +
                   "TOTAL_SHARDS.");
    for (const char* variable : {"GTEST_SHARD_STATUS_FILE", "TEST_SHARD_STATUS_FILE"}) {
      const std::string path = platform::variable(variable);
      if (!path.empty() && !std::ofstream(platform::path_of(path)))
        throw Misuse("Cannot write the shard status file " + path + ".");
    }
    std::vector<Law> own;
    for (std::uint64_t i = index; i < laws.size(); i += total) own.push_back(laws[i]);
    laws = own;
    return;
  }
}

}  // namespace

Flags parse_flags(std::span<const std::string> arguments) {
  Flags flags{.settings = Settings::from_environment(),
              .xml = platform::variable("XML_OUTPUT_FILE")};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const std::size_t equals = argument.find('=');
    const std::string spelling = argument.substr(0, equals);
    const std::string flag = absl::AsciiStrToLower(absl::StrReplaceAll(spelling, {{"_", "-"}}));
    const auto value = [&] {
      if (equals != std::string::npos) return argument.substr(equals + 1);
      if (++i == arguments.size()) throw Misuse("The flag " + spelling + " needs a value.");
      return arguments[i];
    };
    if (flag == "--help" || flag == "-h") {
      flags.help = true;
    } else if (flag == "--list") {
      flags.list = true;
    } else if (flag == "--filter") {
      flags.filters.push_back(value());
    } else if (flag == "--json") {
      flags.json = value();
    } else if (flag == "--xml") {
      flags.xml = value();
    } else if (flag == "--jobs") {
      flags.jobs = count_for(spelling, value());
      if (flags.jobs == 0) throw Misuse("The flag --jobs must be at least 1.");
    } else if (const Setting* setting =
                   flag.starts_with("--") ? find_setting(flag.substr(2)) : nullptr) {
      flags.settings.set(*setting,
                         setting->argument.empty() && equals == std::string::npos ? "1" : value(),
                         spelling);
    } else {
      throw Misuse("There is no flag " + show(spelling) + "; --help lists them.");
    }
  }
  if (const std::string only = platform::variable("TESTBRIDGE_TEST_ONLY");
      !only.empty() && flags.filters.empty())
    flags.filters = {only};
  return flags;
}

std::vector<Law> select_laws(const std::vector<Law>& laws, const Flags& flags) {
  std::vector<bool> wanted(laws.size(), flags.filters.empty());
  for (const std::string& filter : flags.filters) {
    const std::vector<bool> matched = matches(laws, filter);
    for (std::size_t i = 0; i < laws.size(); ++i) wanted[i] = wanted[i] || matched[i];
  }
  std::vector<Law> selected;
  for (std::size_t i = 0; i < laws.size(); ++i) {
    if (wanted[i]) selected.push_back(laws[i]);
  }
  if (!flags.list) keep_own_shard(selected);
  return selected;
}

std::string listed_name(const Law& law) {
  return absl::StrReplaceAll(printable(law.definition().id()), {{"\n", "\\n"}, {"\t", "\\t"}});
}

std::string help_text(const std::string& program) {
  std::string text = "Usage: " + program +
                     " [flags]\n\nChecks laws on generated cases, and shrinks any failure.\n\n";
  const auto add = [&](const std::string& flag, std::string_view help) {
    absl::StrAppendFormat(&text, "  --%-22s %s\n", flag, std::string(help));
  };
  add("list", "Print the names of the laws");
  add("filter=TEXT", "Run the law of this name, or those that contain or match it (*, ?)");
  add("jobs=N", "Run this many laws at once, on threads");
  add("json=FILE", "Write the results as JSON");
  add("xml=FILE", "Write the results as JUnit XML");
  add("help", "Print this");
  text +=
      "\nThese can also be set in the environment: LAWFUL_SHRINK_BUDGET for --shrink-budget.\n\n";
  for (const Setting& setting : all_settings()) {
    add(std::string(setting.name) + (setting.argument.empty() ? "" : "=") +
            std::string(setting.argument),
        setting.help);
  }
  return text + "\nExits with 0 if no law failed, 1 if one did, and 2 for misuse.\n";
}

}  // namespace lawful::detail
