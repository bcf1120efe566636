// Settings from outside the code. A flag beats the environment, which beats the code.
#pragma once

#include <chrono>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "lawful/options.h"

namespace lawful::detail {

// A law's options with the settings applied, and the settings that are not options.
struct Config {
  Options options{};
  std::string replay{};
  std::string resume{};
  std::string fuzz_input{};
  std::string cache = ".lawful";  // Empty if it is off.
  std::string second_cache{};     // One that is only read.
  std::string log{};
  bool contract_report = false;
  std::chrono::milliseconds crash_time_limit = std::chrono::seconds(30);
};

struct Setting {
  // Which printed commands must repeat it.
  enum class Echo : std::uint8_t { never, run, always };

  std::string_view name;
  std::string_view argument;  // For help. Empty for a switch.
  std::string_view help;
  Echo echo;
  void (*apply)(Config&, std::string_view);

  std::string variable() const;  // LAWFUL_SHRINK_BUDGET for shrink-budget.
};

std::span<const Setting> all_settings();
const Setting* find_setting(std::string_view name);

// It is read before main, so it is no Setting. `off` runs the program with no supervisor.
inline constexpr const char* supervisor_variable = "LAWFUL_SUPERVISOR";

struct Settings {
  // These throw Misuse for a value that makes no sense, or a variable that is misspelt.
  static Settings from_environment();
  void set(const Setting& setting, std::string_view value, const std::string& spelling);

  bool has(std::string_view name) const;
  Config configure(const Options& options) const;

  std::map<std::size_t, std::string> given{};  // By place in `all_settings`.
};

bool is_path(std::string_view text);
bool is_off(std::string_view text);
std::uint64_t parse_count(std::string_view text);

}  // namespace lawful::detail
