// The state of the case that a thread is running.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "lawful/detail/definition.h"
#include "lawful/result.h"

namespace lawful::detail {

class Observer;

// What came of one case. Plain data, so that it can come back from a child process.
struct Outcome {
  enum class Verdict : std::uint8_t {
    passed,
    failed,
    discarded,  // By the body, or by a filter.
    skipped,
    not_run,  // Its arguments were generated, and that was all.
  };

  Verdict verdict = Verdict::passed;
  bool called_law = false;
  bool misfit = false;       // The record that it ran from is stale.
  bool custom_text = false;  // A printer of the user's wrote some of the arguments.
  Rejection rejection{};
  Fault fault{};  // For a skip, it holds the reason.
  Case shown{};
  std::vector<std::string> labels{};
};

// Which case a thread is at: a generated one, or one of those that run first.
struct Position {
  std::atomic<bool> generated = false;
  std::atomic<std::uint64_t> index = 0;
};

// It lasts for many cases, and is the calling thread's current one for as long as it lives.
class Running final : public Call {
 public:
  Running(const Definition& law, Observer* observer);
  Running(const Running&) = delete;
  ~Running();

  static Running* current();
  // The calling thread's, or else the latest of any thread. Safe in a signal handler.
  static Running* nearest();

  // Runs one case from `source`. True if it simply passed; if not, `conclude` says what happened.
  [[gnu::always_inline]] bool run() {
    in_body = false;
    try {
      if (!body_.run(*this)) [[unlikely]]
        fail_by_result();
    } catch (...) {
      record_exception(in_body ? Fault::Kind::exception : Fault::Kind::generator);
    }
    return is_clean();
  }
  bool is_clean() const {
    return !troubled_.load(std::memory_order_acquire) && source->rejection().reason == nullptr;
  }
  void conclude(Outcome& outcome);

  // The first of a failure and a discard stands. These may be called from any thread.
  void fail(Fault fault);
  void skip(std::string reason);
  void record_exception(Fault::Kind kind);
  void discard(Rejection rejection);
  // Takes no lock, as a sanitizer calls it while holding its own.
  void note_sanitizer_report();

  // For a thread that a body started. With several laws running there is no telling whose it is,
  // so each gets it. False if none is running.
  static bool to_every_case(FunctionRef<void(Running&)> tell);

  // How often that has had to guess. If it changes during a run, a failure may be another's.
  static std::uint64_t times_in_doubt();

  bool describe(const Showable* arguments) override;
  void changed() const {
    if (on_change) on_change();
  }

  Observer* const observer;
  Running* const outer;  // If a body called `check`.
  Position position;
  bool generating = false;

  // Labels are numbered as they first appear.
  std::size_t label_number(std::string_view name);
  std::vector<std::string> label_names;
  std::vector<std::size_t> labels;

  // For a case that is described.
  Case shown;
  bool custom_text = false;
  bool scrutinised = false;  // It is being shrunk or replayed, so a race is worth many tries.
  std::size_t text_limit = whole;
  std::function<bool()> admits;
  std::function<void()> on_change;

 private:
  struct LabelIndex;
  void fail_by_result();

  const Definition& law_;
  const Body& body_;
  std::unique_ptr<LabelIndex> label_index_;
  std::atomic<bool> troubled_ = false;
  std::atomic<bool> sanitized_ = false;
  std::mutex mutex_;
  std::optional<Fault> fault_;
  std::optional<std::string> skip_;
  Rejection discard_;
};

inline constexpr std::string_view sanitizer_label = "a sanitizer report";

// Records a failure or a skip in the case that it belongs to. False if no law is running.
bool fail_case(const Fault& fault);
bool skip_case(const std::string& reason);

}  // namespace lawful::detail
