#include "search/first_uses.h"

#include <map>
#include <utility>

#include "execute/case_threads.h"
#include "execute/worker.h"
#include "lawful/detail/case_context.h"

namespace lawful::detail {

// A copy has to be made now, or never. A fresh start can wait until the law has started a thread.
Untouched::Untouched(const Plan& plan, const Executor& executor) {
  if (thread_control() == nullptr || CaseContext::own() != nullptr || plan.only ||
      plan.ends_after_given || plan.death)
    return;
  static std::atomic<bool> has_run_law = false;
  const bool is_used = has_run_law.exchange(true) || plan.may_follow_other_tests;
  if (plan.fresh_starts && (is_used || !platform::can_be_copied())) {
    fresh_starts_ = plan.fresh_starts;
    return;
  }
  executor_ = executor.untouched();
  if (is_used) obstacle_ = "other laws have run in this process";
  if (!platform::can_be_copied()) obstacle_ = "this process had threads before the law";
}

Executor* Untouched::executor() {
  try {
    if (fresh_starts_) executor_ = std::exchange(fresh_starts_, nullptr)();
  } catch (const NoWorker& refusal) {
    obstacle_ = refusal.what();
  }
  return executor_.get();
}

std::string Untouched::remark() const {
  return obstacle_.empty() ? "" : "A race on first use might not show, as " + obstacle_ + ".";
}

std::optional<FirstUseFailure> race_for_first_uses(Executor& untouched, Executor& usual,
                                                   Input input, const Tally& tally,
                                                   Clock::duration time) {
  constexpr Request request{.routine = true, .quiet = true};
  const Clock::time_point deadline = Clock::now() + time;
  Outcome there;
  Outcome here;
  const auto failure = [&](const Outcome& outcome) {
    return FirstUseFailure{{.input = input, .fault = outcome.fault}, &outcome == &there};
  };

  // Cases that set up the same things have the same surplus of work, and share their tries.
  std::map<std::uint64_t, std::vector<std::uint64_t>> by_surplus;
  for (const std::uint64_t index : tally.with_new_code) {
    if (!by_surplus.empty() && Clock::now() > deadline) break;
    input.index = index;
    untouched.run(input, request, there);
    usual.run(input, request, here);
    if (here.verdict == Verdict::failed) return failure(here);
    if (there.verdict == Verdict::failed) return failure(there);
    if (there.interleaving.work != here.interleaving.work)
      by_surplus[there.interleaving.work - here.interleaving.work].push_back(index);
  }

  for (std::uint64_t round = 0; round < std::min(first_use_tries, tally.passes); ++round) {
    for (const auto& [surplus, indices] : by_surplus) {
      input.index = indices[round % indices.size()];
      input.schedule = fresh_schedule(input.seed + 1, round);
      untouched.run(input, request, there);
      if (there.verdict == Verdict::failed) return failure(there);
    }
    if (Clock::now() > deadline) break;
  }
  return std::nullopt;
}

}  // namespace lawful::detail
