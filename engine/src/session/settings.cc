#include "lawful/detail/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/time/time.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "lawful/detail/definition.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/saved.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"
#include "lawful/show.h"

namespace lawful::detail {
namespace {

using Text = std::string_view;

std::string folded(Text text) {
  return absl::AsciiStrToLower(absl::StrReplaceAll(std::string(text), {{" ", ""}}));
}

std::uint64_t parse_positive(Text text) {
  const std::uint64_t count = parse_count(text);
  if (count == 0) throw Misuse("It must be at least 1.");
  return count;
}

bool is_on(Text text) {
  const std::string word = folded(text);
  return word == "1" || word == "on" || word == "yes" || word == "true";
}

bool parse_switch(Text text) {
  if (is_on(text)) return true;
  if (!is_off(text)) throw Misuse("It must be 1 or 0.");
  return false;
}

std::chrono::milliseconds parse_time(Text text) {
  absl::Duration time;
  if (!is_off(text) && (!absl::ParseDuration(folded(text), &time) || time < absl::ZeroDuration() ||
                        time > absl::Hours(1000000))) {
    throw Misuse("It must be a time with its unit, such as 500ms, 30s or 2h.");
  }
  return absl::ToChronoMilliseconds(absl::Ceil(time, absl::Milliseconds(1)));
}

void scale_cases(Config& config, Text text) {
  double scale = 0;
  if (!absl::SimpleAtod(std::string(text), &scale) || !(scale > 0 && scale < 1e9)) {
    throw Misuse("It must be a number above 0, such as 10 or 0.5.");
  }
  config.options.min_time = std::chrono::milliseconds(static_cast<std::int64_t>(
      std::min(static_cast<double>(min_time_of(config.options).count()) * scale, 1e12)));
  config.options.cases = static_cast<std::uint64_t>(
      std::min(std::ceil(static_cast<double>(config.options.cases) * scale), 1e18));
}

void choose_shard(Config& config, Text text) {
  const std::size_t slash = text.find('/');
  if (slash != Text::npos) {
    config.options.shard = parse_count(text.substr(0, slash));
    config.options.shards = parse_count(text.substr(slash + 1));
  }
  if (slash == Text::npos || config.options.shard >= config.options.shards) {
    throw Misuse("It must be an index from 0 and a count, such as 0/4 to 3/4.");
  }
}

std::string parse_token(Text text) {
  std::string token = text.starts_with('@')
                          ? read_saved_case(platform::path_of(text.substr(1))).token
                          : std::string(text);
  if (token.empty()) throw Misuse("The file holds no token, so only the cache can run it.");
  packed_in(token);
  return token;
}

using enum Setting::Echo;

constexpr auto table = std::to_array<Setting>({
    {"seed", "N", "Repeat the run that printed this seed", never,
     [](Config& c, Text t) { c.options.seed = parse_count(t); }},
    {"replay", "TOKEN", "Run only this case, once; @FILE reads a saved one", never,
     [](Config& c, Text t) { c.replay = parse_token(t); }},
    {"cases", "N", "Cases for each law", run,
     [](Config& c, Text t) { c.options.cases = parse_positive(t); }},
    {"min-time", "TIME", "Then go on until each law has used this long (10ms); 0 is off", never,
     [](Config& c, Text t) { c.options.min_time = parse_time(t); }},
    {"scale", "X", "Multiply each law's number of cases, and its time", run, scale_cases},
    {"duration", "TIME", "Run each law for this long, not for a number of cases", never,
     [](Config& c, Text t) { c.options.duration = parse_time(t); }},
    {"guided-cases", "N", "Cases that are steered by coverage or by scores; 0 is off", run,
     [](Config& c, Text t) { c.options.guided_cases = parse_count(t); }},
    {"first-case", "N", "Pass over this many cases", run,
     [](Config& c, Text t) { c.options.first_case = parse_count(t); }},
    {"shard", "I/N", "Run only share I of N of each law's cases", never, choose_shard},
    {"threads", "N", "Run each law's cases on this many threads", never,
     [](Config& c, Text t) { c.options.threads = parse_positive(t); }},
    {"discard-ratio", "N", "Give up past this many discards a case", run,
     [](Config& c, Text t) { c.options.discard_ratio = parse_count(t); }},
    {"shrink-budget", "N", "Calls of the law for shrinking; 0 is off", run,
     [](Config& c, Text t) { c.options.shrink_budget = parse_count(t); }},
    {"explain", "", "Mark the values that make no difference to a failure (on)", never,
     [](Config& c, Text t) { c.options.explain = parse_switch(t); }},
    {"time-limit", "TIME", "Stop shrinking after this long", run,
     [](Config& c, Text t) { c.options.time_limit = parse_time(t); }},
    {"resume", "TOKEN", "Go on shrinking from this case", never,
     [](Config& c, Text t) { c.resume = parse_token(t); }},
    {"repeats", "N", "Tries of a case before it counts as passing, for racy failures", always,
     [](Config& c, Text t) { c.options.repeats = parse_positive(t); }},
    {"isolate", "", "Run each case in a process of its own", run,
     [](Config& c, Text t) { c.options.isolate = parse_switch(t); }},
    {"case-time-limit", "TIME", "Fail a case that takes longer, and shrink it", always,
     [](Config& c, Text t) { c.options.case_time_limit = parse_time(t); }},
    {"crash-time-limit", "TIME", "Time for shrinking a crash (30s); 0 is off", run,
     [](Config& c, Text t) { c.crash_time_limit = parse_time(t); }},
    {"cache", "DIR", "Where failures are saved (.lawful), or off", never,
     [](Config& c, Text t) { c.cache = is_off(t) ? "" : t, c.second_cache.clear(); }},
    {"fuzz-input", "FILE", "Shrink the case in a fuzzer's crashing input", never,
     [](Config& c, Text t) { c.fuzz_input = t; }},
    {"log", "FILE", "Append every case to this file, for Tyche", never,
     [](Config& c, Text t) { c.log = t; }},
    {"contract-report", "", "List each contract at the end, with how often it was checked", never,
     [](Config& c, Text t) { c.contract_report = parse_switch(t); }},
    {"verbose", "", "Show long values and paths whole", run,
     [](Config& c, Text t) { c.options.verbose = parse_switch(t); }},
});

// The fewest characters to add, drop or change to turn one text into the other.
std::size_t distance(Text from, Text to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i)
      diagonal = std::exchange(
          row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (c == to[i - 1] ? 0 : 1)}));
  }
  return row.back();
}

[[noreturn]] void refuse_variable(const std::string& name) {
  const std::string upper = absl::AsciiStrToUpper(name.substr(0, 100));
  std::vector<std::string> known{supervisor_variable};
  for (const Setting& setting : table) known.push_back(setting.variable());
  const std::string nearest =
      std::ranges::min(known, {}, [&](const std::string& each) { return distance(upper, each); });
  throw Misuse("There is no setting " + printable(name) + "; the nearest is " + nearest + ".");
}

}  // namespace

bool is_path(std::string_view text) { return text.find_first_of("/\\") != std::string_view::npos; }

bool is_off(std::string_view text) {
  const std::string word = folded(text);
  return word == "0" || word == "off" || word == "no" || word == "false";
}

std::uint64_t parse_count(std::string_view text) {
  std::uint64_t count = 0;
  if (!absl::SimpleAtoi(std::string(text), &count))
    throw Misuse("It must be a whole number, in digits only, below 2^64.");
  return count;
}

std::string Setting::variable() const {
  return "LAWFUL_" + absl::AsciiStrToUpper(absl::StrReplaceAll(std::string(name), {{"-", "_"}}));
}

std::span<const Setting> all_settings() { return table; }

const Setting* find_setting(std::string_view name) {
  const auto* found = std::ranges::find(table, name, &Setting::name);
  return found == table.end() ? nullptr : found;
}

Settings Settings::from_environment() {
  Settings settings;
  for (const std::string& whole : platform::environment()) {
    const std::string_view variable = whole;
    if (variable.size() < 7 || variable[6] != '_' ||
        !absl::StartsWithIgnoreCase({variable.data(), variable.size()}, "LAWFUL_"))
      continue;
    const std::string name(variable.substr(0, variable.find('=')));
    const std::string_view value = variable.substr(std::min(name.size() + 1, variable.size()));
    // These three are for build scripts.
    if (unwrapped(value).empty() || folded(name) == "lawful_root" || folded(name) == "lawful_dir" ||
        name == "LAWFUL_URL")
      continue;
    if (name == supervisor_variable) {
      // A supervised program sets it to its own path.
      if (is_path(value) || is_off(value) || is_on(value)) continue;
      throw Misuse("Cannot use " + printable(variable) + ": it must be on or off.");
    }
    const Setting* setting =
        find_setting(absl::StrReplaceAll(folded(name.substr(7)), {{"_", "-"}}));
    if (setting == nullptr || setting->variable() != name) refuse_variable(name);
    settings.set(*setting, value, name);
  }
  return settings;
}

void Settings::set(const Setting& setting, std::string_view value, const std::string& spelling) {
  value = unwrapped(value);
  try {
    if (value.empty()) throw Misuse("It is empty.");
    Config trial;
    setting.apply(trial, value);
  } catch (const Misuse& misuse) {
    std::string reason = misuse.what();
    reason[0] = absl::ascii_tolower(static_cast<unsigned char>(reason[0]));
    throw Misuse("Cannot use " + spelling + "=" + printable(shortened(value, 60)) + ": " + reason);
  }
  given[static_cast<std::size_t>(&setting - table.data())] = value;
}

bool Settings::has(std::string_view name) const {
  return std::ranges::any_of(given,
                             [&](const auto& each) { return table[each.first].name == name; });
}

Config Settings::configure(const Options& options) const {
  Config config{options};
  // A count from outside beats a duration in the code.
  if (has("cases")) config.options.duration = {};
  // Bazel forbids a test to change its working folder, and keeps what it puts in this one.
  if (const std::string outputs = platform::variable("TEST_UNDECLARED_OUTPUTS_DIR");
      !outputs.empty())
    config.second_cache = std::exchange(config.cache, outputs + "/" + config.cache);
  for (const auto& [place, value] : given) table[place].apply(config, value);
  return config;
}

}  // namespace lawful::detail
