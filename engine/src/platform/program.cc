// This process, as far as all systems have it alike.
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>
#include <utility>

#include "system.h"

namespace lawful::detail::platform {
namespace {

void take_role(Startup& startup) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(variable(role_variable), ' ');
  std::uint64_t memory = 0;
  if (!absl::SimpleAtoi(parts.second, &memory)) return;
  set_variable(role_variable, "");
  startup.memory = open_shared_memory(memory);
  if (startup.memory != nullptr) startup.role = parts.first;
}

// A worker must leave the result and shard files of the real run alone.
bool belongs_to_test_runner(std::string_view variable) {
  constexpr std::array prefixes{"GTEST_",           "TEST_SHARD_", "TEST_TOTAL_SHARDS=",
                                "XML_OUTPUT_FILE=", "TESTBRIDGE_", "TEST_PREMATURE_EXIT_FILE=",
                                "BOOST_TEST_"};
  return std::ranges::any_of(prefixes,
                             [&](const char* each) { return variable.starts_with(each); });
}

int watches = 0;
std::atomic<void (*)(int)> current_act = nullptr;
std::atomic<int> watched = 0;  // A child that the law makes, for a death test say, is not.

}  // namespace

const Startup& startup() {
  // Never destroyed, as it is read at exit too.
  static const Startup* const taken = [] {
    auto* now = new Startup;
    take_role(*now);
    read_command_line(*now);
    if (now->arguments.empty()) now->arguments.emplace_back("program");
    now->environment = environment();
    std::error_code ignored;
    now->folder = text_of(std::filesystem::current_path(ignored));
    now->time = std::chrono::steady_clock::now();
    return now;
  }();
  return *taken;
}

LAWFUL_DETAIL_BEFORE_MAIN(startup)

std::vector<std::string> environment_for(const Process::Launch& launch, std::uint64_t memory,
                                         std::filesystem::path& temporary_folder) {
  std::vector<std::string> variables = launch.variables;
  variables.push_back(absl::StrCat(role_variable, "=", launch.role, " ", memory));
  try {
    if (!launch.stands_in) temporary_folder = new_temporary_folder();
  } catch (const std::system_error&) {  // Then the program has no use for one either.
  }
  for (const char* name : {"TMPDIR=", "TEST_TMPDIR=", "TMP=", "TEMP="}) {
    if (!temporary_folder.empty()) variables.push_back(name + text_of(temporary_folder));
  }
  std::ranges::copy_if(
      startup().environment, std::back_inserter(variables),
      [&](std::string_view each) { return launch.stands_in || !belongs_to_test_runner(each); });
  return variables;
}

bool is_in_debugger() {
  const std::string name = absl::AsciiStrToLower(tracer());
  return name == "rr" || absl::StrContains(name, "gdb") || absl::StrContains(name, "lldb") ||
         absl::StrContains(name, "debug");
}

std::string Process::take_printed(int stream) { return std::exchange(printed_[stream - 1], {}); }

void flush_output() {
  const std::ios_base::Init even_before_main;
  std::cout.flush();
  std::fflush(stdout);
  std::fflush(stderr);
}

void exit_at_once(int code) {
  flush_output();
  save_coverage();
  exit_bare(code);
}

bool begin_watch(void (*act)(int cause)) {
  current_act = act;
  watched = process_id();
  return watches++ == 0;
}

bool end_watch() {
  if (--watches == 0) stop_watching_deaths();
  return watches == 0;
}

bool is_watching_deaths() { return current_act != nullptr; }

bool notice_death(int cause) {
  const auto act = current_act.load();
  if (act == nullptr || watched != process_id()) return false;
  return act(cause), true;
}

void stop_watching_deaths() { current_act = nullptr; }

}  // namespace lawful::detail::platform
