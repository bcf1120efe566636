// The shell commands that a report prints.
#pragma once

#include <functional>

#include "lawful/detail/session.h"
#include "report/report.h"

namespace lawful::detail {

class ShellCommands final : public Commands {
 public:
  // `file_of` saves a token that is too long for a command line, and returns its path or nothing.
  ShellCommands(const Settings& settings, const Config& config, const Host& host,
                std::function<std::string(const std::string&)> file_of)
      : settings_(settings), config_(config), host_(host), file_of_(std::move(file_of)) {}

  static constexpr std::size_t longest_inline_token = 2000;

  std::string replay_case(const std::string& token) const override;
  std::string replay_run(const Result& result) const override;
  std::string resume(const std::string& token, std::uint64_t budget) const override;
  std::string pin(const std::string& token) const override;
  std::string verbose() const override;
  std::string build() const override;

  std::string replay_generated(std::uint64_t seed, std::uint64_t index) const;

  // Each command is then to begin by setting these.
  void put_first(std::vector<std::string> variables) { first_ = std::move(variables); }

 private:
  using Values = std::vector<std::pair<std::string_view, std::string>>;

  std::string command(Values values, Setting::Echo echo) const;
  std::string reference(const std::string& token) const;

  const Settings& settings_;
  const Config& config_;
  const Host& host_;
  std::function<std::string(const std::string&)> file_of_;
  std::vector<std::string> first_;
};

}  // namespace lawful::detail
