// The executor that runs cases in other processes, where a crash or a hang is one more way to fail.
//
// A worker serves cases until one fails. It is a fresh start of the program that runs up to the
// law, or, as a shortcut when this process has only one thread, a copy of this process.
#pragma once

#include <stdexcept>

#include "execute/channel.h"
#include "lawful/detail/framework.h"

namespace lawful::detail {

// No worker can be had that is to be trusted. The message is the reason, as part of a sentence.
struct NoWorker : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct WorkerPlan {
  const Definition* law = nullptr;  // If this process has it.
  WorkerRules rules{};
  std::vector<std::string> arguments{};  // Those that take a fresh start to the law.
  std::vector<std::string> variables{};
  std::chrono::milliseconds patience{0};  // For a fresh start to get there.
  bool copies_anyway = false;             // The copy may lack threads, so its hangs mean nothing.
  // No process runs a second case. If it can, the first runs none, but makes copies that do.
  bool stays_untouched = false;
};

// The command line that makes the program run only the test at `place`.
std::vector<std::string> arguments_for(const Place& place);

// How long a fresh start may take to get as far as this process has now got.
std::chrono::milliseconds patience_for_now(std::chrono::milliseconds most);

// Starts the first worker, so as to throw NoWorker at once.
std::unique_ptr<Executor> in_workers(WorkerPlan plan);

// See `Executor::untouched`.
std::unique_ptr<Executor> untouched_copies(const Definition& law, WorkerRules rules);

// The same in fresh starts, which lack what earlier tests have done too. Throws NoWorker.
std::unique_ptr<Executor> untouched_starts(WorkerPlan plan);

// Runs one case in a process that is already serving `channel`.
Outcome run_in_existing(Channel& channel, int process, const Input& input);

// ---- The worker's side ----

[[noreturn]] void serve(Channel& channel, const Definition& law, bool may_copy = false);

// Whether this process is a fresh start that is on its way to some law.
bool is_on_way_to_law();
// Does not return if this is that law.
void serve_if_awaited(std::uint64_t identity, const Definition& law);

// The results of the isolated checks so far, by identity. A fresh start is given them, or it would
// start workers of its own for each check that it passes.
void remember_check(std::uint64_t identity, const Result& result);
std::optional<Result> recall_check(std::uint64_t identity);
std::string remembered_checks();

const std::vector<Framework>& frameworks();

// Counts the laws of one id that a test has run, from 0.
std::uint64_t next_ordinal(const Place& place, const std::string& law);
std::uint64_t identity_of(const Place& place, const std::string& law, std::uint64_t ordinal);

}  // namespace lawful::detail
