// Sees to it that a process which dies in a law says why, and on what.
//
// Laws run in the user's own process, with nothing in their way. When one crashes, the handler
// starts a fresh copy of the program and waits. The copy runs that one case again in child
// processes, shrinks it, and hands back the usual report. Then the crash takes its course.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lawful/detail/run.h"

namespace lawful::detail {

// What a copy is started to do.
struct Errand {
  std::uint64_t law = 0;
  std::uint64_t seed = 0;
  Suspect suspect{};
  int report_file = -1;
};

// Set in a copy, and only there.
const std::optional<Errand>& errand();

// Everything that a handler needs is made ready here, as a handler cannot allocate.
class Guard {
 public:
  struct Script {
    std::string name;
    std::uint64_t law = 0;  // Tells this law from any other that the copy comes to.
    std::uint64_t seed = 0;
    bool starts_copy = true;
    std::vector<std::string> arguments{};  // Those that make the program run this law.
    // The command that replays a generated case: its index goes between the two.
    std::string before_index{};
    std::string after_index{};
  };

  explicit Guard(Script script);
  Guard(const Guard&) = delete;
  ~Guard();

  static void prepare_thread();
  void set_best(std::string command);

  // The copy's report on a sanitizer's report that the process survived, if there was one. A
  // sanitizer reports each place only once, so only a copy can shrink it.
  std::string sanitizer_findings();

  // Called by the sanitizers' hooks. Only some can be made to wait for a copy.
  static void on_sanitizer_report(bool can_wait);

 private:
  friend struct Handlers;

  void say_where(int cause, const Position& position) const;
  void start_copy(int cause, const Position& position);
  void print_report();

  Script script_;
  std::vector<char*> arguments_;
  std::vector<char*> environment_;
  std::array<char, 160> errand_text_{};
  std::array<std::string, 2> best_;
  std::atomic<int> best_index_ = -1;
  int report_file_ = -1;
  std::atomic<bool> started_ = false;
  std::atomic<bool> finished_ = false;
  std::atomic<bool> printed_ = false;
  std::atomic<bool> sanitized_ = false;
  bool reproduced_ = false;
  Position reported_at_;
};

}  // namespace lawful::detail
