#include "search/generated_cases.h"

#include <algorithm>
#include <mutex>

#include "lawful/detail/case_context.h"
#include "lawful/detail/crew.h"
#include "lawful/detail/platform.h"
#include "search/coverage.h"

namespace lawful::detail {
namespace {

void tell_of_threads(const Tally& tally, Result& result) {
  if (tally.scheduled > 0)
    add_remark(result, "Cases whose threads took turns: " + show(tally.scheduled - tally.loose) +
                           ". Code that is not instrumented could race only in another " +
                           show(tally.loose) + ".");
  for (const auto& [reason, count] : tally.uncontrolled)
    add_remark(result,
               "Cases that were not fully controlled, as " + reason + ": " + show(count) + ".");
}

}  // namespace

void GeneratedCases::run_stretch(Executor& executor, const Stretch& stretch, Tally& tally) {
  if (!observer_.wants_every_case()) return executor.run(input_, stretch, tally);
  Input input = input_;
  Outcome outcome;
  for (std::uint64_t number = 0; number < stretch.count && !tally.fault; ++number) {
    input.index = stretch.index(number);
    executor.run(input, {.routine = true}, outcome);
    if (outcome.findings.dead_ends == 0 || outcome.verdict == Verdict::failed)
      observer_.ran(outcome, Origin::generated);
    tally.add(input.index, outcome);
  }
}

// Threads take parts in order, and the tallies are added in order up to the first failure. So what
// is counted is exactly what one thread would have run.
void GeneratedCases::run_side_by_side(const Stretch& all, Tally& total) {
  constexpr std::uint64_t parts_a_thread = 128;
  constexpr std::uint64_t longest_part = 1 << 16;
  const std::uint64_t length =
      std::min((all.count - 1) / (options_.threads * parts_a_thread) + 1, longest_part);
  std::vector<Tally> parts((all.count - 1) / length + 1);
  std::vector<std::unique_ptr<Executor>> executors(options_.threads);
  std::vector<std::optional<Fault>> late(options_.threads);
  std::atomic<std::size_t> last_needed = parts.size();
  const auto job = [&](std::size_t part, std::size_t lane) -> const Fault* {
    if (part > last_needed) return nullptr;
    if (lane > 0 && !executors[lane]) executors[lane] = executor_.another();
    Tally tally{.distinct = total.distinct};
    run_stretch(lane > 0 ? *executors[lane] : executor_,
                all.part(part * length, std::min((part + 1) * length, all.count)), tally);
    for (std::size_t seen = last_needed; tally.fault && part < seen;)
      last_needed.compare_exchange_weak(seen, part);
    parts[part] = std::move(tally);
    return parts[part].fault ? &*parts[part].fault : nullptr;
  };
  const std::vector<Doubt> unclaimed =
      side_by_side(parts.size(), options_.threads, job, [&](std::size_t lane) {
        if (executors[lane]) late[lane] = executors[lane]->finish();
        executors[lane].reset();
      });
  for (const Tally& part : parts) total.add(part);
  for (const Doubt& doubt : unclaimed)
    total.add(Tally{.fault = doubt.fault, .failed_index = doubt.index});
  for (const auto& fault : late)
    total.add(Tally{.fault = fault, .failed_index = all.index(all.count - 1)});
}

void GeneratedCases::run_anywhere(const Stretch& stretch, Tally& tally) {
  last_index_ = stretch.index(stretch.count - 1);
  options_.threads == 1 || stretch.count == 1 || !executor_.allows_threads()
      ? run_stretch(executor_, stretch, tally)
      : run_side_by_side(stretch, tally);
}

void GeneratedCases::run_small(std::uint64_t most) {
  Tally tally{.distinct = tally_.distinct};
  run_anywhere(small_.next(most), tally);
  small_.learn(tally);
  tally.findings = {};
  tally_.add(tally);
  of_small_.add(tally);
}

// Runs until `wanted` cases have not been discarded. False if a failure or the discards end it.
bool GeneratedCases::run_until(std::uint64_t wanted) {
  constexpr std::uint64_t fewest_allowed = 100;
  constexpr std::uint64_t most_at_once = 1 << 28;
  const std::uint64_t planned = std::max(wanted, share());
  const auto allowed = static_cast<std::uint64_t>(std::clamp<Uint128>(
      Uint128{planned} * std::uint64_t{options_.discard_ratio}, fewest_allowed, Uint128{1} << 62U));
  // Small cases are discarded for being small, which says nothing of the random ones.
  const auto discards = [&] { return tally_.discards - of_small_.discards; };
  const Stretch shard = cases_of(options_, 0);
  while (!tally_.fault && tried() < wanted && discards() <= allowed && !is_over()) {
    // No case past these could be needed, so threads never run one in vain.
    const std::uint64_t count =
        std::min({wanted - tried(), allowed + 1 - discards(), most_at_once});
    // A small case takes the place of the random one that would have had its number.
    const std::uint64_t made = tried() + tally_.discards;
    if (const std::uint64_t due =
            shard.first == 0 ? small_.due(made, planned - tried(), allowed) : 0) {
      run_small(std::min(due, count));
    } else {
      run_anywhere(shard.part(made, std::min(made + count, SmallCases::next_turn(made))), tally_);
    }
  }
  return !tally_.fault && (tried() >= wanted || is_over());
}

// Each batch is at most as long as all before it, and should end within the time.
bool GeneratedCases::run_for(Clock::duration time, Clock::time_point start, std::uint64_t most) {
  using Seconds = std::chrono::duration<double>;
  constexpr Seconds longest_batch{0.05};
  for (Seconds used = Clock::now() - start;
       (used < time || tried() == 0) && tried() < most && !is_over(); used = Clock::now() - start) {
    const Seconds next = std::min<Seconds>({used, time - used, longest_batch});
    const double count = static_cast<double>(tried()) * (next < used ? next / used : 1);
    if (!run_until(tried() + static_cast<std::uint64_t>(std::max(count, 0.0)) + options_.threads))
      return false;
  }
  return true;
}

// A check within a law's body would take its quarter of a second in each case.
bool GeneratedCases::wants_guidance() const {
  return (platform::is_instrumented() || !tally_.scores.empty()) && !is_exhaustive() &&
         tally_.skips == 0 && (options_.guided_cases > 0 || !options_.guided_cases.is_given()) &&
         CaseContext::own() == nullptr;
}

// False if a guided case fails.
bool GeneratedCases::run_guided() {
  using namespace std::chrono_literals;
  // A quick law ends by its work, which is the same in every run. A slow one ends by the clock, and
  // gets longer with a seed, so as to come to whatever a run without one has found.
  constexpr std::uint64_t usual_work = 40'000'000;
  Guidance::Limits limits{.work = usual_work, .time = is_seeded_ ? 2s : 240ms};
  if (options_.cases.is_given() || !tally_.scores.empty()) limits.least_cases = share();
  if (options_.guided_cases > 0) limits = {.cases = options_.guided_cases};
  guidance_.run(limits, false, [] { return true; });
  if (guidance_.latest().fault) return false;
  observer_.at({.input = input_});
  return true;
}

// If there are guided cases, random ones get a tenth of the time.
bool GeneratedCases::run_for_duration() {
  constexpr int parts = 10;
  const Clock::duration time = options_.duration;
  const Clock::time_point start = Clock::now();
  bool goes_on = run_for(time / parts, start, Options{}.cases);
  for (Clock::duration used{}; goes_on && !wants_guidance() && !is_over() && used < time;)
    goes_on = run_for(used = std::min(time, 2 * (Clock::now() - start)), start);
  Clock::duration of_random = Clock::now() - start;
  if (!goes_on || !wants_guidance() || of_random >= time) return goes_on;
  const auto run_random = [&] {
    observer_.at({.input = input_});
    const Clock::time_point as_if_unbroken = Clock::now() - of_random;
    goes_on = run_for((Clock::now() - start) / parts, as_if_unbroken);
    of_random = Clock::now() - as_if_unbroken;
    return goes_on && !is_over();
  };
  Guidance::Limits limits{.time = time - of_random};
  if (options_.guided_cases > 0) limits.cases = options_.guided_cases;
  guidance_.run(limits, true, run_random);
  if (!goes_on || guidance_.latest().fault) return false;
  observer_.at({.input = input_});
  return run_for(of_random + time - (Clock::now() - start), Clock::now() - of_random);
}

// On one processor, the threads of a parallel machine overlap only by a rare accident.
bool GeneratedCases::lacks_overlap() {
  constexpr std::uint64_t enough = 20;
  if (!law_.is_racy || tally_.skips > 0) return false;
  const auto overlaps = tally_.labels.find(std::string(overlap_label));
  return overlaps == tally_.labels.end() ||
         overlaps->second < std::min(enough, 1 + share() / enough);
}

// A busy machine may have processors to spare a moment later.
bool GeneratedCases::await_overlap() {
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(10);
  while (lacks_overlap() && Clock::now() < deadline) {
    if (!run_until(tried() + options_.threads)) return false;
  }
  return true;
}

// A label that is met stays met, and the others get twice the cases until each is decided.
bool GeneratedCases::settle_coverage(std::vector<Cover>& unmet) {
  std::vector<Cover> open = law_.covers;
  // Only the random cases are a fair sample, unless the small ones are all that there are.
  const auto judge = [&](const Cover& cover) {
    const std::uint64_t small = of_small_.labels[cover.label];
    if (is_exhaustive() && small == 0 && !law_.is_racy) return Coverage::unmet;
    if (is_exhaustive() &&
        static_cast<double>(small) >= cover.share * static_cast<double>(of_small_.passes))
      return Coverage::met;
    return judge_coverage(tally_.labels[cover.label] - small, tally_.passes - of_small_.passes,
                          cover.share);
  };
  for (const Cover& cover : open) tally_.labels.try_emplace(cover.label);
  while (tally_.skips == 0) {
    std::erase_if(open, [&](const Cover& cover) { return judge(cover) == Coverage::met; });
    std::ranges::copy_if(open, std::back_inserter(unmet),
                         [&](const Cover& cover) { return judge(cover) == Coverage::unmet; });
    if (open.empty() || !unmet.empty()) break;
    repeats_cases_ = true;
    if (!run_until(2 * tally_.passes)) return false;
  }
  return true;
}

const Tally& GeneratedCases::run(Result& result) {
  const Clock::time_point start = Clock::now();
  std::vector<Cover> unmet;
  bool finished = true;
  if (share() == 0) {
    tally_.skip_reason = "None of its cases falls to this shard.";
  } else if (options_.duration.count() > 0) {
    finished = run_for_duration() && settle_coverage(unmet);
  } else {
    finished = run_until(share());
    const Clock::duration used = Clock::now() - start;
    finished = finished && (!wants_guidance() || run_guided());
    // The law has had its cases, so too many discards among the extra ones only end those.
    if (finished && tally_.skips == 0) run_for(min_time_of(options_), Clock::now() - used);
    finished = finished && !tally_.fault && settle_coverage(unmet);
  }

  finished = finished && (share() == 0 || await_overlap());

  const auto ran = [&](const std::string& command) { return tally_.labels[command] > 0; };
  const bool idle = std::ranges::count_if(law_.commands, ran) == 0 && !law_.commands.empty();
  summarise(unmet, result);
  result.status = !finished                                   ? Status::exhausted
                  : share() == 0 || tally_.skips > 0          ? Status::skipped
                  : !unmet.empty() || idle || lacks_overlap() ? Status::insufficient_coverage
                                                              : Status::passed;
  if (result.status == Status::skipped) result.remark = tally_.skip_reason;
  if (result.status == Status::insufficient_coverage && lacks_overlap()) result.remark = no_overlap;
  if (result.passed()) tell_of_threads(tally_, result);
  return tally_;
}

void GeneratedCases::summarise(const std::vector<Cover>& unmet, Result& result) const {
  result.cases = tried();
  result.discards = tally_.discards;
  result.guidance = guidance_.summary();
  result.guidance.is_instrumented = platform::is_instrumented();
  result.guidance.was_wanted = options_.guided_cases > 0 ||
                               (options_.duration.count() > 0 && !options_.guided_cases.is_given());
  add_scores(tally_.scores, result.guidance.best_scores);
  result.exhaustive = is_exhaustive() && !tally_.fault && tally_.skips == 0;
  result.has_repeats = result.exhaustive && tally_.passes > of_small_.passes;
  const Tally& counted = result.exhaustive ? of_small_ : tally_;
  if (counted.counts_distinct() && 2 * counted.distinct.size() <= counted.passes &&
      counted.passes > 0)
    result.distinct = counted.distinct.size();
  constexpr std::uint64_t shortest_worth_telling = 8;
  for (const auto& [max, longest] : tally_.lengths) {
    if (max >= shortest_worth_telling && 2 * longest < max && !result.exhaustive &&
        options_.shards == 1)
      result.shortfalls.push_back({max, longest});
  }
  for (const auto& [source, count] : tally_.discard_sources)
    result.discard_sources.push_back({source, count});
  for (const auto& [label, count] : tally_.labels) {
    const auto cover = std::ranges::find(law_.covers, label, &Cover::label);
    result.labels.push_back({label, count, cover == law_.covers.end() ? 0 : cover->share,
                             std::ranges::count(unmet, label, &Cover::label) > 0,
                             std::ranges::count(law_.commands, label) > 0});
  }
  std::ranges::stable_sort(result.labels, std::greater{}, &Count::count);
  std::ranges::stable_sort(result.discard_sources, std::greater{}, &Count::count);
}

}  // namespace lawful::detail
