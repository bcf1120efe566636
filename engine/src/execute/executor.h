// An executor is the only place where a user's code runs, generators and printers included.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "execute/trace.h"
#include "lawful/detail/case.h"
#include "lawful/detail/definition.h"

namespace lawful::detail {

using Clock = std::chrono::steady_clock;

class Executor {
 public:
  // Sees the arguments of a case, as choices and as text, and says whether its body is to run.
  using Gate = FunctionRef<bool(const Outcome&)>;

  virtual ~Executor() = default;

  // Runs one case, and takes it down. The memory of `outcome` is used again.
  virtual void run(const Input& input, const Request& request, Outcome& outcome,
                   const Gate* gate = nullptr) = 0;

  // The fast path. Runs generated cases, which differ from `input` only in their indices, until one
  // fails. It keeps nothing of them but counts.
  virtual void run(const Input& input, const Stretch& stretch, Tally& tally) = 0;

  // Runs one guided case, and `logs` its comparisons if told to. The memory of `trace` is used
  // again.
  virtual void trace(const Input& input, bool logs, Trace& trace) = 0;

  // What has gone wrong that no case was blamed for: a leak, or a thread that failed late.
  virtual std::optional<Fault> finish() = 0;

  // One like this, for the calling thread.
  virtual std::unique_ptr<Executor> another() const = 0;
  // If not, `another` is not to be called.
  virtual bool allows_threads() const { return true; }

  // One for cases that the run can do without. A crash there ends nothing but the case, and a case
  // that takes longer than `limit` is a hang, or throws NoWorker.
  virtual std::unique_ptr<Executor> sheltered(std::chrono::milliseconds limit) const = 0;

  // One that runs each case in a copy of this process as it is now, whatever it does later.
  // Nothing, if no copy can be made, or if each case has one already.
  virtual std::unique_ptr<Executor> untouched() const = 0;
};

// What one thread is at. Another process can watch it, and read it after a death.
struct alignas(64) Position {
  std::atomic<std::uint64_t> index = 0;  // Of the latest generated case.
  std::atomic<std::uint64_t> beats =
      0;  // Counts up as a call starts and ends, so it is odd in one.
};

class Watchdog {
 public:
  // Whether one case has now been seen to run for longer than `limit`, which is none if zero.
  bool finds_hang(const Position& position, std::chrono::milliseconds limit);
  // For how long no case has run.
  Clock::duration idle_time() const {
    return beats_ % 2 == 0 ? Clock::now() - since_ : Clock::duration{};
  }

 private:
  std::uint64_t index_ = 0;
  std::uint64_t beats_ = 0;
  Clock::time_point since_ = Clock::now();
};

std::string hang_text(std::chrono::milliseconds limit);

struct WorkerPlan;

struct InProcessPlan {
  // When to look for leaks, and for damage to the heap.
  enum class Audit : std::uint8_t { never, at_finish, after_each_call };

  Audit audit = Audit::never;
  // Called on each thread that is to run cases.
  std::function<std::shared_ptr<Position>()> take_position{};
  // Told of each change to a case that is being taken down, and whether its record can be read.
  std::function<void(const Outcome&, bool with_record)> on_change{};
  // For a system that can shelter a case only in a fresh start.
  std::function<WorkerPlan()> way_to_law{};
};

std::unique_ptr<Executor> in_process(const Definition& law, InProcessPlan plan = {});

}  // namespace lawful::detail
