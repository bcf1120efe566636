#include "lawful/detail/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/time/time.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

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

bool is_off(Text text) {
  const std::string word = folded(text);
  return word == "0" || word == "off" || word == "no" || word == "false";
}

bool parse_switch(Text text) {
  const std::string word = folded(text);
  if (word == "1" || word == "on" || word == "yes" || word == "true") return true;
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
  std::string token = text.starts_with('@') ? read_saved_case(std::string(text.substr(1))).token
                                            : std::string(text);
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
    {"scale", "X", "Multiply each law's number of cases", run, scale_cases},
    {"duration", "TIME", "Run each law for this long, not for a number of cases", never,
     [](Config& c, Text t) { c.options.duration = parse_time(t); }},
    {"first-case", "N", "Pass over this many cases", run,
     [](Config& c, Text t) { c.options.first_case = parse_count(t); }},
    {"shard", "I/N", "Run only share I of N of each law's cases", never, choose_shard},
    {"threads", "N", "Run each law's cases on this many threads", never,
     [](Config& c, Text t) { c.options.threads = parse_positive(t); }},
    {"discard-ratio", "N", "Give up past this many discards a case", run,
     [](Config& c, Text t) { c.options.discard_ratio = parse_count(t); }},
    {"shrink-budget", "N", "Calls of the law for shrinking; 0 is off", run,
     [](Config& c, Text t) { c.options.shrink_budget = parse_count(t); }},
    {"time-limit", "TIME", "Stop shrinking after this long", run,
     [](Config& c, Text t) { c.options.time_limit = parse_time(t); }},
    {"resume", "TOKEN", "Go on shrinking from this case", never,
     [](Config& c, Text t) { c.resume = parse_token(t); }},
    {"repeats", "N", "Tries of a case before it counts as passing, for racy failures", always,
     [](Config& c, Text t) { c.options.repeats = parse_positive(t); }},
    {"isolate", "", "Run each case in a child process", run,
     [](Config& c, Text t) { c.options.isolate = parse_switch(t); }},
    {"case-time-limit", "TIME", "Fail a case that takes longer, and shrink it", always,
     [](Config& c, Text t) { c.options.case_time_limit = parse_time(t); }},
    {"crash-time-limit", "TIME", "Time for shrinking a crash (30s); 0 is off", run,
     [](Config& c, Text t) { c.crash_time_limit = parse_time(t); }},
    {"cache", "DIR", "Where failures are saved (.lawful), or off", never,
     [](Config& c, Text t) { c.cache = is_off(t) ? "" : t; }},
    {"fuzz-input", "FILE", "Shrink the case in a fuzzer's crashing input", never,
     [](Config& c, Text t) { c.fuzz_input = t; }},
    {"log", "FILE", "Append every case to this file, for Tyche", never,
     [](Config& c, Text t) { c.log = t; }},
    {"contract-report", "", "List each contract at the end, with how often it was checked", never,
     [](Config& c, Text t) { c.contract_report = parse_switch(t); }},
    {"verbose", "", "Show long values and paths whole", run,
     [](Config& c, Text t) { c.options.verbose = parse_switch(t); }},
});

}  // namespace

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
  // Never destroyed, as settings are read at exit too.
  static const std::vector<std::string>& variables = *[] {
    auto* all = new std::vector<std::string>;
    for (const Setting& setting : table) all->push_back(setting.variable());
    return all;
  }();
  Settings settings;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const char* value = std::getenv(variables[i].c_str());
    if (value != nullptr && !unwrapped(value).empty()) settings.set(table[i], value, variables[i]);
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
  given_[&setting] = value;
}

Config Settings::configure(const Options& options) const {
  Config config{options};
  // A count from outside beats a duration in the code.
  if (given_.contains(find_setting("cases"))) config.options.duration = {};
  for (const auto& [setting, value] : given_) setting->apply(config, value);
  return config;
}

}  // namespace lawful::detail
