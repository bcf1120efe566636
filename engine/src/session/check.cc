// `check` and its kin: a run with no settings, no files and no output.
#include "execute/worker.h"
#include "lawful/detail/case_context.h"
#include "lawful/detail/run.h"
#include "lawful/failure.h"
#include "search/run.h"

namespace lawful {
namespace detail {
namespace {

std::optional<Place> place_in_framework() {
  for (const Framework& framework : frameworks()) {
    if (std::optional<Place> place = framework.current_place()) return place;
  }
  return std::nullopt;
}

// With no framework to select a test, a fresh start runs the whole program up to this check.
Place current_place() {
  const std::vector<std::string>& arguments = platform::startup().arguments;
  return place_in_framework().value_or(
      Place{.own_arguments = {arguments.begin() + 1, arguments.end()}});
}

std::unique_ptr<Executor> any_workers(WorkerPlan plan) {
  try {
    // No fresh start can reach a check that is in the body of another law.
    if (CaseContext::own() == nullptr || platform::can_be_copied()) return in_workers(plan);
  } catch (const NoWorker&) {  // A copy is as good, unless the law needs the other threads.
    if (platform::sanitizers_hold_back()) throw Misuse(blind_pass);
  }
  plan.copies_anyway = true;
  if (plan.rules.case_time_limit.count() == 0)
    plan.rules.case_time_limit = std::chrono::seconds(30);
  return in_workers(plan);
}

Result run_here(const Definition& law, const Plan& plan, InProcessPlan here = {}) {
  Observer nobody;
  const bool is_blind = platform::sanitizers_hold_back();
  const Result result = run(law, plan, *in_process(law, std::move(here)), nobody);
  return is_blind && result.passed() ? misuse_result(result.law, blind_pass) : result;
}

Result run_in_workers(const Definition& law, const Plan& plan, const WorkerPlan& workers) {
  if (const std::string header = platform::missing_adapter();
      !header.empty() && frameworks().empty())
    throw Misuse("An assertion of the test framework would be lost in a worker; include " + header +
                 ".");
  Observer nobody;
  return run(law, plan, *any_workers(workers), nobody);
}

// Runs a check that a fresh start of the program may have to find, or to pass on its way.
Result run_findably(const Definition& law, Plan plan) {
  const Place place = current_place();
  const std::string name = "check " + law.id();
  const std::uint64_t identity = identity_of(place, name, next_ordinal(place, name));
  serve_if_awaited(identity, law);
  if (std::optional<Result> known = recall_check(identity)) return *known;
  const Options& options = plan.options;
  const WorkerPlan workers{
      .law = &law,
      .rules = {identity, options.case_time_limit, options.isolate, options.isolate},
      .arguments = arguments_for(place),
      .patience = patience_for_now({})};
  plan.may_follow_other_tests = place.may_follow_other_tests;
  if (!place.test.empty()) plan.fresh_starts = [&] { return untouched_starts(workers); };
  const Result result = needs_workers(options)
                            ? run_in_workers(law, plan, workers)
                            : run_here(law, plan, {.way_to_law = [&] { return workers; }});
  remember_check(identity, result);
  return result;
}

Result run_plainly(const Definition& law, const Plan& plan) {
  if (law.not_applicable) return first_result(law, plan.options);
  try {
    validate(plan.options);
    const bool may_race_on_first_use =
        thread_control() != nullptr && CaseContext::own() == nullptr && place_in_framework();
    const bool explains_in_fresh_start = !platform::has_fork && plan.options.explain;
    return needs_workers(plan.options) || may_race_on_first_use || explains_in_fresh_start
               ? run_findably(law, plan)
               : run_here(law, plan);
  } catch (const std::exception& error) {
    return misuse_result(law.id(), error.what());
  }
}

}  // namespace

Result check_bytes(const Law& law, std::string_view bytes) {
  return run_plainly(law.definition(),
                     {{.shrink_budget = 0}, {{Origin::fuzzed, std::string(bytes)}}});
}

Result check_given(const Law& law) {
  return run_plainly(law.definition(), {.options = {.shrink_budget = 0}, .ends_after_given = true});
}

}  // namespace detail

Result check(const Law& law, const Options& options) {
  return detail::run_plainly(law.definition(),
                             {detail::overlaid(law.definition().options, options)});
}

Result replay(const Law& law, std::string_view token) {
  const Options& own = law.definition().options;
  return detail::run_plainly(
      law.definition(),
      {{.isolate = own.isolate, .case_time_limit = own.case_time_limit, .verbose = own.verbose},
       {{Result::Origin::replayed, std::string(token)}}});
}

Result resume(const Law& law, std::string_view token, const Options& options) {
  return detail::run_plainly(law.definition(), {detail::overlaid(law.definition().options, options),
                                                {{Result::Origin::resumed, std::string(token)}}});
}

}  // namespace lawful
