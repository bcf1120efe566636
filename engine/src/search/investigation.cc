#include "search/investigation.h"

#include <algorithm>
#include <utility>

#include "execute/case_threads.h"
#include "lawful/detail/token.h"
#include "report/interleaving.h"
#include "search/explain.h"
#include "search/schedules.h"
#include "search/shrinking.h"
#include "search/small_cases.h"

namespace lawful::detail {
namespace {

void blame(const Fault& fault, Result& result) {
  result.fault = fault;
  result.status = fault.kind == Fault::Kind::claim ? Status::falsified : Status::error;
}

}  // namespace

void adopt(const Outline& law, const Outcome& outcome, Result& result, bool is_retraced) {
  result.first_case = result.final_case = outcome.shown;
  if (!outcome.record.empty() && (result.origin != Origin::example || is_retraced))
    result.first_token = result.token = token_of(
        pack(mark_of(law.key()), with_switches(outcome.record, outcome.interleaving.switches)));
  if (outcome.verdict == Verdict::failed) blame(outcome.fault, result);
}

Investigation::Investigation(const Outline& law, const Options& options, Executor& executor,
                             Observer& observer, Fault fault, std::string ending, Result& result)
    : law_(law),
      options_(options),
      executor_(executor),
      observer_(observer),
      fault_(std::move(fault)),
      ending_(std::move(ending)),
      result_(result) {
  // The failure stands from here on, whatever trouble follows.
  result.remark.clear();
  blame(fault_, result);
}

// A corrupt heap can end in any way at all, but nothing else passes for it.
bool Investigation::is_the_same(const Outcome& outcome) const {
  const bool crashed = !ending_.empty() || fault_.kind == Fault::Kind::crash;
  return outcome.verdict == Verdict::failed &&
         (signature_of(outcome.fault) == signature_of(fault_) ||
          (!ending_.empty() && outcome.ending == ending_) ||
          (crashed && !fault_.label.starts_with(hang_label) &&
           outcome.fault.label == corrupt_heap_label));
}

bool Investigation::recurs_on(const Input& input) {
  Outcome again;
  // A process that died has already printed all there is to see.
  const Request request{.quiet = tried_ || !ending_.empty()};
  for (std::uint64_t runs = 0; runs < options_.repeats && !is_the_same(again); ++runs)
    executor_.run(input, request, again);
  if (!tried_ || input.kind == Input::Kind::retraced) {
    // Another failure must not be lost for the sake of this one.
    const auto fails = [](const Outcome& each) { return each.verdict == Verdict::failed; };
    try_other_schedules(law_, executor_, input, {.quiet = true}, again, fails);
  }
  const bool recurs = is_the_same(again);
  if (!std::exchange(tried_, true) || recurs) outcome_ = std::move(again);
  return recurs;
}

bool Investigation::also_dies(const Input& input) {
  Outcome other;
  executor_.run(input, {.quiet = true}, other);
  return other.ending == ending_ && other.fault.label != corrupt_heap_label;
}

Clock::time_point Investigation::deadline_for_culprit() const {
  return Clock::now() +
         std::max<std::chrono::milliseconds>(options_.time_limit, std::chrono::seconds(30));
}

bool Investigation::find_culprit(Input& input, const Stretch& earlier) {
  const Clock::time_point deadline = deadline_for_culprit();
  for (std::uint64_t end = earlier.count, width = 16; end > 0; width *= 4) {
    const Stretch window = earlier.part(end - std::min(width, end), end);
    if (narrow(input, window, deadline)) return true;
    end -= window.count;
  }
  return false;
}

const shrink::Record* Investigation::find_culprit(
    const std::vector<const shrink::Record*>& guided) {
  const Clock::time_point deadline = deadline_for_culprit();
  for (auto each = guided.rbegin(); each != guided.rend() && Clock::now() < deadline; ++each) {
    if (recurs_on({.kind = Input::Kind::guided, .record = **each})) return *each;
  }
  return nullptr;
}

bool Investigation::retrace(std::uint64_t example) {
  return is_retraced_ = recurs_on(
             {.kind = Input::Kind::retraced, .index = example, .record = outcome_.record});
}

bool Investigation::find_small_culprit(Input& input, std::uint64_t count) {
  const Clock::time_point deadline = deadline_for_culprit();
  const std::optional<Stretch> failing = first_failing_small_cases(executor_, input, count);
  return failing && narrow(input, *failing, deadline);
}

bool Investigation::narrow(Input& input, Stretch stretch, Clock::time_point deadline) {
  stretch.quiet = true;
  if (stretch.count == 0 || Clock::now() > deadline) return false;
  Tally tally;
  executor_.run(input, stretch, tally);
  if (!tally.fault) return false;
  input.index = tally.failed_index;
  if (recurs_on(input)) return true;
  const std::uint64_t before = stretch.number_of(tally.failed_index);
  return narrow(input, stretch.part(0, before / 2), deadline) ||
         narrow(input, stretch.part(before / 2, before), deadline);
}

// In full, with no call of the body.
Outcome Investigation::arguments_of(const shrink::Record& record) {
  Outcome outcome;
  executor_.run({.kind = Input::Kind::token, .record = record}, {.runs_body = false, .quiet = true},
                outcome);
  return outcome;
}

bool Investigation::generates_the_same_again() {
  Outcome again = arguments_of(outcome_.record);
  // The fault may be one that a generator records and lives through.
  const bool ran_alike =
      again.verdict == Verdict::not_run || (is_the_same(again) && again.ending.empty());
  if (!ran_alike || again.misfit || again.shown.values.size() > outcome_.shown.values.size())
    return false;
  const auto arguments = std::span(outcome_.shown.values).first(again.shown.values.size());
  if (std::ranges::equal(again.shown.values, arguments, {}, &Case::Value::text, &Case::Value::text))
    return true;
  if (!again.custom_text) return false;
  // A user's printer may show an address, or the order of a hash table. Only the law can tell.
  executor_.run({.kind = Input::Kind::token,
                 .record = outcome_.record,
                 .schedule = schedule_like(outcome_.interleaving, 0)},
                {.quiet = true}, again);
  return is_the_same(again);
}

void Investigation::conclude(const std::string& reason_not_to_shrink) {
  adopt(law_, outcome_, result_, is_retraced_);
  // What a generator throws is a fault of the law's, but it may well crash in the code under test.
  const bool is_shrinkable = !result_.token.empty() &&
                             outcome_.fault.kind != Fault::Kind::generator &&
                             (outcome_.called_law || outcome_.fault.kind == Fault::Kind::crash);
  if (!reason_not_to_shrink.empty()) {
    blame(fault_, result_);
    result_.remark = "The case is not shrunk, as " + reason_not_to_shrink + ".";
  } else if (!is_the_same(outcome_) && (law_.is_racy || outcome_.interleaving.threads > 0) &&
             fault_.label != leak_label) {
    conclude_rare_race();
  } else if (!is_the_same(outcome_)) {
    if (outcome_.verdict == Verdict::failed) add_other(mark_of(law_.key()), outcome_, result_);
    result_.status = Status::flaky;
    result_.fault = fault_;
    result_.remark =
        std::string(
            fault_.label == leak_label
                ? "The law leaked, but no case did when it was run by itself, so the case shown is "
                  "only the last. "
                : "The case failed, and then did not fail in that way when it was run again. ") +
        "The law depends on something besides its input: earlier cases" +
        (ending_.empty() ? "" : " or tests") +
        ", threads, time, or a generator that is not deterministic.";
  } else if (is_shrinkable && outcome_.called_law && !generates_the_same_again()) {
    result_.status = Status::flaky;
    result_.remark =
        "A generator is not deterministic: the same choices gave values that print differently. "
        "The case shown failed, but its token may not bring it back.";
  }
  observer_.found(result_);
  if (is_shrinkable && result_.remark.empty()) shrink();
  if (signature_of(outcome_.fault) == signature_of(result_.fault) || is_the_same(outcome_))
    result_.final_case.threads = describe(outcome_.interleaving);
}

// Races end in different ways from run to run, and one that has been seen is no less real for that.
void Investigation::conclude_rare_race() {
  if (outcome_.verdict == Verdict::failed) {
    add_other(mark_of(law_.key()), {.fault = std::exchange(fault_, outcome_.fault)}, result_);
    return;
  }
  // What the steps returned this time was right. The fault has what they returned then.
  if (law_.is_racy && fault_.kind != Fault::Kind::crash)
    result_.first_case = result_.final_case = {};
  result_.final_case.notes.clear();
  result_.remark =
      "The case is not shrunk, as it did not fail again in many tries. Its token has its inputs.";
}

void Investigation::shrink() {
  const Clock::time_point start = Clock::now();
  const shrink::Record& record = outcome_.record;
  shrink_failure(law_, options_, executor_, observer_, outcome_, result_);

  // The search printed no more of each argument than a step shows.
  const auto cut = [](const Case::Value& value) {
    return value.text.find(" ... ") != std::string::npos;
  };
  std::vector<Case::Value>& values = result_.final_case.values;
  if (!result_.shrink.path.empty() && std::ranges::any_of(values, cut)) {
    Outcome whole_arguments = arguments_of(record);
    if (whole_arguments.ending.empty() && whole_arguments.shown.values.size() <= values.size())
      std::ranges::move(whole_arguments.shown.values, values.begin());
  }

  // Each try at a hang would take its whole time limit.
  if (options_.explain && outcome_.interleaving.uncontrolled.empty() &&
      result_.shrink.reason == ShrinkReason::complete &&
      !result_.fault.label.starts_with(hang_label))
    explain(outcome_, executor_, start, options_.time_limit, result_);
}

}  // namespace lawful::detail
