#include "search/shrinking.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "execute/case_threads.h"
#include "lawful/detail/crew.h"
#include "lawful/detail/token.h"
#include "lawful/shrink/order.h"
#include "search/schedules.h"
#include "search/small_cases.h"

namespace lawful::detail {
namespace {

constexpr std::size_t step_text_limit = 160;

// Runs the candidates that are likely to come next side by side, and keeps their outcomes until the
// search asks for them. What it never asks for has no effect on the result.
class Ahead {
 public:
  Ahead(Executor& executor, const Request& request, std::size_t threads)
      : executor_(executor), request_(request), threads_(threads) {}

  // Starting threads costs more than a quick law does.
  void count_time(Clock::duration of_one_call) {
    is_slow_ = of_one_call > std::chrono::microseconds(500);
  }

  std::size_t wanted(const shrink::Record& candidate) const {
    return is_slow_ && threads_ > 1 && !ready_.contains(shrink::fingerprint(candidate)) ? threads_
                                                                                        : 0;
  }

  void run(std::vector<shrink::Record> candidates) {
    ready_.clear();
    if (candidates.size() < 2) return;
    std::vector<Outcome> outcomes(candidates.size());
    std::vector<std::unique_ptr<Executor>> executors(threads_);
    const auto job = [&](std::size_t number, std::size_t lane) -> const Fault* {
      if (lane > 0 && !executors[lane]) executors[lane] = executor_.another();
      Outcome& outcome = outcomes[number];
      (lane > 0 ? *executors[lane] : executor_)
          .run({.kind = Input::Kind::candidate, .record = candidates[number]}, request_, outcome);
      return outcome.verdict == Verdict::failed ? &outcome.fault : nullptr;
    };
    side_by_side(candidates.size(), threads_, job,
                 [&](std::size_t lane) { executors[lane].reset(); });
    for (std::size_t number = 0; number < candidates.size(); ++number)
      ready_.emplace(shrink::fingerprint(candidates[number]), std::move(outcomes[number]));
  }

  std::optional<Outcome> take(const shrink::Record& candidate) {
    if (ready_.empty()) return std::nullopt;
    auto entry = ready_.extract(shrink::fingerprint(candidate));
    return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
  }

 private:
  Executor& executor_;
  const Request& request_;
  std::size_t threads_;
  bool is_slow_ = false;
  std::unordered_map<std::uint64_t, Outcome> ready_;
};

class Shrinking final : public shrink::Evaluator {
 public:
  Shrinking(std::uint32_t mark, std::size_t threads, Executor& executor, Observer& observer,
            Outcome& failure, Result& result)
      : mark_(mark),
        executor_(executor),
        observer_(observer),
        failure_(failure),
        result_(result),
        packed_(pack(mark, with_switches(failure.record, failure.interleaving.switches))),
        signature_(signature_of(result.fault)),
        request_{.text_limit = result.verbose ? whole : step_text_limit, .quiet = true},
        ahead_(executor, request_, threads) {}

  shrink::Trial evaluate(shrink::Record& candidate, shrink::Gate gate,
                         shrink::Record& used) override {
    input_.record.swap(candidate);
    last_.record.swap(used);
    if (failure_.interleaving.threads > 0) choose_schedule();
    run(gate);
    shrink::Trial trial{last_.verdict, 0,           last_.called_law,
                        false,         last_.state, std::move(last_.lookalikes)};
    if (last_.verdict == Verdict::failed) {
      // A crash in a generator is not the same as one in the body.
      trial.signature = signature_of(last_.fault) +
                        (last_.called_law == failure_.called_law || last_.ending.empty() ? 0 : 1);
      trial.generator_failed = trial.signature != signature_ &&
                               (!last_.called_law || last_.fault.kind == Fault::Kind::generator);
    }
    input_.record.swap(candidate);
    last_.record.swap(used);
    return trial;
  }

  void reject(const shrink::Record& used, const shrink::Trial& trial) override {
    if (trial.generator_failed) {
      result_.shrink.error = last_.fault;
    } else {
      last_.record = used;
      add_other(mark_, last_, result_);
    }
  }

  void accept(const shrink::Record& best, std::string_view move) override {
    failure_.interleaving = std::move(last_.interleaving);
    const std::vector<Switch>& switches = failure_.interleaving.switches;
    std::string packed =
        switches.empty() ? pack(mark_, best) : pack(mark_, with_switches(best, switches));
    result_.shrink.path.push_back({std::string(move),
                                   shortened(last_.shown.text(), request_.text_limit),
                                   edit_between(packed_, packed)});
    packed_ = std::move(packed);
    result_.final_case = std::move(last_.shown);
    result_.fault = std::move(last_.fault);
    failure_.structs = std::move(last_.structs);
    observer_.improved(packed_);
  }

  // Small cases run in order of the sum of their ranks, so a simpler one may not have had its turn.
  // In a small domain, a few of those are tried.
  bool suggest(const shrink::Record& best, shrink::Record& simpler) override {
    constexpr std::uint64_t most_suggestions = 4;
    const std::uint64_t tried = result_.cases + result_.discards;
    const std::uint64_t room = result_.rerun.cases;
    if (!is_enumerated(result_.rerun.first_case.value_or(0))) return false;
    Outcome outcome;
    while (suggestions_ < most_suggestions && made_ < room &&
           small_.may_finish_within(room - made_, room)) {
      const std::uint64_t index = small_.next(1).index(0);
      executor_.run({.index = index},
                    {.text_limit = step_text_limit, .runs_body = false, .quiet = true}, outcome);
      const bool is_case = outcome.verdict == Verdict::not_run;
      small_.learn({.passes = is_case ? 1U : 0U, .findings = outcome.findings});
      if (is_case && ++made_ > tried && shrink::compare(outcome.record, best) < 0)
        return ++suggestions_, simpler = outcome.record, true;
    }
    return false;
  }

  std::size_t wants_ahead(const shrink::Record& candidate) override {
    return ahead_.wanted(candidate);
  }
  void expect(std::vector<shrink::Record> candidates) override {
    observer_.running_ahead(candidates);
    ahead_.run(std::move(candidates));
  }

  const std::string& packed() const { return packed_; }

  // Takes the failing inputs under another schedule as a step, if they fail and it is simpler.
  void offer(Schedule schedule, std::string_view move) {
    executor_.run({.kind = Input::Kind::candidate,
                   .record = failure_.record,
                   .schedule = std::move(schedule)},
                  request_, last_);
    if (last_.verdict != Verdict::failed) return;
    if (signature_of(last_.fault) != signature_) return add_other(mark_, last_, result_);
    if (!is_simpler(last_.interleaving, failure_.interleaving)) return;
    failure_.record = last_.record;
    accept(failure_.record, move);
    result_.shrink.path.back().text = shortened(
        "preemptions: " + show(failure_.interleaving.sites.size()) + ", other switches: " +
            show(failure_.interleaving.switches.size() - failure_.interleaving.sites.size()),
        step_text_limit);
  }

 private:
  // Other inputs move every step, so the search repeats a candidate, each time under a new
  // schedule.
  void choose_schedule() {
    const std::uint64_t candidate = shrink::fingerprint(input_.record);
    attempt_ = std::exchange(latest_candidate_, candidate) == candidate ? attempt_ + 1 : 0;
    input_.schedule = schedule_like(failure_.interleaving, attempt_);
  }

  void run(shrink::Gate gate) {
    std::optional<Outcome> ready;
    const auto admits = [&](const Outcome& so_far) {
      return gate(so_far.record) && !(ready = ahead_.take(input_.record));
    };
    const Executor::Gate executors_gate = admits;
    const Clock::time_point start = Clock::now();
    executor_.run(input_, request_, last_, &executors_gate);
    if (last_.called_law) ahead_.count_time(Clock::now() - start);
    if (ready) last_ = std::move(*ready);
  }

  std::uint32_t mark_;
  Executor& executor_;
  Observer& observer_;
  Outcome& failure_;
  Result& result_;
  std::string packed_;
  std::uint64_t signature_;
  Request request_;
  Ahead ahead_;
  Input input_{.kind = Input::Kind::candidate};
  Outcome last_;
  SmallCases small_;
  std::uint64_t made_ = 0;
  std::uint64_t suggestions_ = 0;
  std::uint64_t latest_candidate_ = 0;
  std::uint64_t attempt_ = 0;
};

// Few preemptions are easier to find again for other inputs, so the schedule shrinks first, and
// again after the inputs have.
shrink::Ending shrink_with_threads(Outcome& failure, const shrink::Trial& first,
                                   Shrinking& shrinking, shrink::Limits limits) {
  using namespace std::chrono_literals;
  constexpr std::uint64_t schedules_a_candidate = 24;
  // A livelock, or a wait for an outsider, takes seconds each time.
  const bool may_be_slow = failure.interleaving.untold_stints > 0 ||
                           failure.fault.label == livelock_label ||
                           !failure.interleaving.uncontrolled.empty();
  const auto time = limits.time > 0s ? limits.time : may_be_slow ? 10s : std::chrono::years(1);
  const Clock::time_point deadline = Clock::now() + time;
  shrink::Ending ending;
  const auto offer = [&](Schedule schedule, const char* move) {
    if (ending.evaluations >= limits.evaluations)
      return ending.reason = ShrinkReason::budget, false;
    if (Clock::now() >= deadline) return ending.reason = ShrinkReason::time_limit, false;
    ++ending.evaluations;
    shrinking.offer(std::move(schedule), move);
    return true;
  };
  shrink_schedule(failure.interleaving, offer);
  if (ending.reason != ShrinkReason::complete) return ending;
  const shrink::Record before = failure.record;
  // A tenth of the budget is kept for the schedule of the smaller inputs.
  const std::uint64_t left = limits.evaluations - ending.evaluations;
  const shrink::Ending of_inputs =
      shrink::search(failure.record, first, shrinking,
                     {left - left / 10, std::max(limits.repeats, schedules_a_candidate),
                      std::max<std::chrono::nanoseconds>(deadline - Clock::now(), 1ns)});
  ending = {ending.evaluations + of_inputs.evaluations, of_inputs.reason};
  if (failure.record != before) shrink_schedule(failure.interleaving, offer);
  return ending;
}

}  // namespace

// Crashes are never crowded out: nothing else would tell of them.
void add_other(std::uint32_t mark, const Outcome& outcome, Result& result) {
  constexpr std::size_t most_others = 3;
  const std::uint64_t signature = signature_of(outcome.fault);
  const bool known = std::ranges::any_of(result.others, [&](const Result::Other& other) {
    return signature_of(other.fault) == signature;
  });
  if (known || (result.others.size() >= most_others && outcome.fault.kind != Fault::Kind::crash))
    return;
  result.others.push_back(
      {outcome.fault, shortened(outcome.shown.text(), step_text_limit),
       outcome.record.empty()
           ? ""
           : token_of(pack(mark, with_switches(outcome.record, outcome.interleaving.switches)))});
}

void shrink_failure(const Outline& law, const Options& options, Executor& executor,
                    Observer& observer, Outcome& failure, Result& result) {
  const std::size_t threads =
      executor.allows_threads() && thread_control() == nullptr ? options.threads.value : 1;
  Shrinking shrinking(mark_of(law.key()), threads, executor, observer, failure, result);
  result.shrink.budget = options.shrink_budget;
  result.first_case.threads.preemptions = failure.interleaving.sites.size();
  const shrink::Trial first{.signature = signature_of(result.fault),
                            .lookalikes = failure.lookalikes};
  const shrink::Limits limits{options.shrink_budget, options.repeats, options.time_limit,
                              threads > 1};
  const shrink::Ending ending = failure.interleaving.threads > 0
                                    ? shrink_with_threads(failure, first, shrinking, limits)
                                    : shrink::search(failure.record, first, shrinking, limits);
  result.shrink.evaluations = ending.evaluations;
  result.shrink.reason = ending.reason;
  result.token = token_of(shrinking.packed());
}

}  // namespace lawful::detail
