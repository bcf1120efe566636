#include "session/postmortem.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

#include "execute/case_threads.h"
#include "lawful/detail/token.h"
#include "search/generated_cases.h"
#include "search/investigation.h"
#include "search/shrinking.h"

namespace lawful::detail {
namespace {

using absl::StrCat;

class Postmortem {
 public:
  explicit Postmortem(Remains& remains)
      : remains_(remains),
        config_(remains.job.config),
        here_(remains.death.whereabouts),
        session_(remains.law, remains.job) {
    std::vector<std::uint64_t>& indices = remains.death.indices;
    if (here_.fault || !is_numbered(here_)) indices.clear();
    for (std::uint64_t& index : indices)
      index = std::max(index, cases_of(config_.options, 0).first);
    if (!indices.empty()) here_.input.index = std::ranges::max(indices);
  }

  void say_where() const {
    say(StrCat("\nLaw ", remains_.law.id(), " was stopped by ", remains_.death.cause.label, ".\n"));
    if (!remains_.best.empty()) {
      say("Best case so far:  " + remains_.best + "\n");
    } else if (is_numbered(here_)) {
      for (const std::uint64_t index : running())
        say("Running case:      " +
            session_.commands().replay_generated(*config_.options.seed, index) + "\n");
    }
  }

  // A replay is meant to crash in place.
  bool is_wanted() const { return config_.crash_time_limit.count() > 0 && config_.replay.empty(); }

  // Keeps a case that has no token yet. False if it is a given one, and so is not lost anyway.
  bool save_by_number() {
    if (here_.origin == Origin::guided && remains_.best.empty()) return save_guided();
    if (!is_numbered(here_) || !remains_.best.empty()) return false;
    for (const std::uint64_t index : running())
      session_.keep({.seed = here_.input.seed, .index = index}, remains_.death.cause);
    return true;
  }

  Reported investigate() {
    Plan plan = session_.make_plan(false);
    plan.death = remains_.death;
    const auto capped = [&](std::chrono::milliseconds own) {
      return own.count() > 0 ? std::min(own, config_.crash_time_limit) : config_.crash_time_limit;
    };
    plan.options.time_limit = capped(plan.options.time_limit);
    config_.options.isolate = true;  // For the command that shrinks further.
    WorkerPlan workers = worker_plan();
    try {
      std::unique_ptr<Executor> executor = in_workers(workers);
      // Damage to the heap does harm only by luck, and often in a later case. With the C library's
      // check, the case that does the damage dies of it.
      Outcome plain;
      executor->run(here_.input, {.quiet = true}, plain);
      const bool recurs = plain.ending == plan.death->ending;
      workers.variables = platform::heap_check_variables();
      if ((!recurs || plain.fault.label == corrupt_heap_label) && !workers.variables.empty()) {
        executor.reset();
        executor = in_workers(workers);
      }
      Result result = run(remains_.law, plan, *executor, session_);
      for (const shrink::Record& candidate : remains_.ahead) {
        Outcome outcome;
        executor->run({.kind = Input::Kind::candidate, .record = candidate}, {.quiet = true},
                      outcome);
        if (!outcome.ending.empty() && signature_of(outcome.fault) != signature_of(result.fault))
          add_other(mark_of(remains_.law.key()), outcome, result);
      }
      if (result.fault.label == corrupt_heap_label) check_token(result, workers, executor);
      return session_.conclude(result);
    } catch (const NoWorker& refusal) {
      return without_workers(refusal.what());
    }
  }

  // Runs the law's cases again with the heap check, and goes to the first that it stops.
  bool finds_damage() {
    WorkerPlan workers = worker_plan();
    workers.variables = platform::heap_check_variables();
    const Stretch shard = cases_of(config_.options, 0);
    if (!is_wanted() || here_.fault || !is_numbered(here_) || workers.variables.empty())
      return false;
    constexpr std::uint64_t most = 10000;
    const std::uint64_t count = is_enumerated(here_.input.index)
                                    ? config_.options.cases.value
                                    : shard.number_of(here_.input.index) + 1;
    Stretch latest = shard.part(count - std::min(count, most), count);
    latest.quiet = true;
    Tally tally;
    try {
      const std::unique_ptr<Executor> executor = in_workers(workers);
      executor->run(
          here_.input,
          first_failing_small_cases(*executor, here_.input, std::min(count, most)).value_or(latest),
          tally);
    } catch (const NoWorker&) {  // The death stands as the program's own.
    }
    here_.input.index = tally.failed_index;
    return tally.fault && tally.fault->label == corrupt_heap_label;
  }

 private:
  // With threads there are several, and nothing says which of them died.
  std::set<std::uint64_t> running() const {
    std::set<std::uint64_t> indices(remains_.death.indices.begin(), remains_.death.indices.end());
    indices.insert(here_.input.index);
    return indices;
  }

  // Its record is whole only once the generators have run on it.
  bool save_guided() {
    Outcome seen;
    try {
      if (const auto [channel, process] = std::exchange(remains_.witness, {}); channel != nullptr)
        seen = run_in_existing(*channel, process, here_.input);
      if (seen.record.empty()) in_workers(worker_plan())->run(here_.input, {.quiet = true}, seen);
    } catch (const NoWorker&) {  // The seed is all that is left.
    }
    if (seen.record.empty()) return false;
    const std::string token = token_of(
        pack(mark_of(remains_.law.key()), with_switches(seen.record, seen.interleaving.switches)));
    session_.keep({.token = token}, remains_.death.cause);
    say("Running case:      " + session_.commands().replay_case(token) + "\n");
    return true;
  }

  WorkerPlan worker_plan() const {
    WorkerPlan workers = session_.worker_plan(nullptr);
    workers.rules.isolates = false;
    if (workers.rules.case_time_limit.count() == 0)
      workers.rules.case_time_limit = config_.crash_time_limit;
    return workers;
  }

  // Finds whether the final case needs the heap check to fail.
  void check_token(const Result& result, WorkerPlan workers, std::unique_ptr<Executor>& executor) {
    if (workers.variables.empty() || result.token.empty()) return;
    const std::vector<std::string> variables = std::exchange(workers.variables, {});
    executor.reset();
    Outcome plain;
    try {
      in_workers(workers)->run(
          {.kind = Input::Kind::token, .record = record_in(packed_in(result.token))},
          {.quiet = true}, plain);
    } catch (const NoWorker&) {  // Then it is safest to say that it does.
    }
    if (plain.verdict != Verdict::failed) session_.needs_heap_check(variables);
  }

  Reported without_workers(const std::string& reason) {
    Outcome seen{.record = here_.input.record};
    try {
      if (const auto [channel, process] = std::exchange(remains_.witness, {}); channel != nullptr)
        seen = run_in_existing(*channel, process, here_.input);
    } catch (const NoWorker&) {  // The case is still known by its number.
    }
    seen.verdict = Verdict::failed;
    seen.fault = here_.fault.value_or(remains_.death.cause);
    session_.ran(seen, here_.origin);
    Result result = first_result(remains_.law, config_.options);
    result.origin = here_.origin;
    result.guidance.cases = result.rerun.guided_cases = here_.number;
    const bool is_small = is_numbered(here_) && is_enumerated(here_.input.index);
    result.cases = is_small ? 0 : 1;
    result.passed_over = here_.origin == Origin::generated && !is_small ? here_.input.index : 0;
    if (is_numbered(here_)) result.rerun.first_case = here_.input.index;
    result.remark = "The case is not shrunk, as " + reason + ".";
    adopt(remains_.law, seen, result);
    if (result.token.empty() && save_by_number())
      result.remark += platform::can_leave_copy()
                           ? " It is saved, and the next run will show its value."
                           : " It is saved.";
    return session_.conclude(result);
  }

  Remains& remains_;
  Config& config_;
  Whereabouts& here_;
  Session session_;
};

}  // namespace

void look_for_late_death(Remains law) {
  Postmortem postmortem(law);
  if (postmortem.finds_damage())
    say("\nThe program died after a law that damages the heap.\n" +
        postmortem.investigate().report);
}

void report_death(std::span<Remains> laws, bool investigates) {
  std::vector<std::unique_ptr<Postmortem>> all;
  for (Remains& remains : laws)
    all.emplace_back(std::make_unique<Postmortem>(remains))->say_where();
  std::string reports;
  for (const std::unique_ptr<Postmortem>& each : all) {
    if (investigates && !each->is_wanted()) each->save_by_number();
    if (!investigates || !each->is_wanted()) continue;
    const Reported reported = each->investigate();
    // A remark says why the death could not be brought back.
    if (reported.result.remark.empty()) return say("\n" + reported.report);
    reports += "\n" + reported.report;
  }
  say(reports);
}

}  // namespace lawful::detail
