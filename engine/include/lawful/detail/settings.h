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

class Settings {
 public:
  // These throw Misuse for a value that makes no sense.
  static Settings from_environment();
  void set(const Setting& setting, std::string_view value, const std::string& spelling);

  Config configure(const Options& options) const;
  const std::map<const Setting*, std::string>& given() const { return given_; }

 private:
  std::map<const Setting*, std::string> given_;  // In the order of the table.
};

std::uint64_t parse_count(std::string_view text);

}  // namespace lawful::detail
