#include "search/random_cases.h"

#include <algorithm>
#include <mutex>

#include "lawful/detail/crew.h"
#include "search/coverage.h"

namespace lawful::detail {

void RandomCases::run_stretch(Executor& executor, const Stretch& stretch, Tally& tally) {
  if (!observer_.wants_every_case()) return executor.run(input_, stretch, tally);
  Input input = input_;
  Outcome outcome;
  for (std::uint64_t number = 0; number < stretch.count && !tally.fault; ++number) {
    input.index = stretch.index(number);
    executor.run(input, {.routine = true}, outcome);
    observer_.ran(outcome, Origin::generated);
    tally.add(input.index, outcome);
  }
}

// Threads take parts in order, and the tallies are added in order up to the first failure. So what
// is counted is exactly what one thread would have run.
void RandomCases::run_side_by_side(const Stretch& all) {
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
    Tally tally;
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
  for (const Tally& part : parts) tally_.add(part);
  for (const Doubt& doubt : unclaimed)
    tally_.add({.fault = doubt.fault, .failed_index = doubt.index});
  for (const auto& fault : late)
    tally_.add({.fault = fault, .failed_index = all.index(all.count - 1)});
}

// Runs until `wanted` cases have not been discarded. False if a failure or the discards end it.
bool RandomCases::run_until(std::uint64_t wanted) {
  constexpr std::uint64_t fewest_allowed = 100;
  constexpr std::uint64_t most_side_by_side = 1 << 28;
  const auto allowed = static_cast<std::uint64_t>(
      std::clamp<Uint128>(Uint128{std::max(wanted, options_.cases / options_.shards)} *
                              std::uint64_t{options_.discard_ratio},
                          fewest_allowed, Uint128{1} << 62U));
  while (!tally_.fault && tried() < wanted && tally_.discards <= allowed) {
    // No case past these could be needed, so threads never run one in vain.
    const std::uint64_t count = std::min(wanted - tried(), allowed + 1 - tally_.discards);
    const std::uint64_t done = tried() + tally_.discards;
    const Stretch shard = cases_of(options_, 0);
    options_.threads == 1
        ? run_stretch(executor_, shard.part(done, done + count), tally_)
        : run_side_by_side(shard.part(done, done + std::min(count, most_side_by_side)));
  }
  return !tally_.fault && tried() >= wanted;
}

bool RandomCases::soak() {
  const Clock::time_point end = Clock::now() + options_.duration;
  const Clock::duration slice =
      std::min<Clock::duration>(std::chrono::milliseconds(50), options_.duration / 20);
  for (std::uint64_t batch = options_.threads;;) {
    const Clock::time_point start = Clock::now();
    if (!run_until(tried() + batch)) return false;
    const Clock::time_point now = Clock::now();
    if (now >= end) return true;
    if (now - start < slice) batch *= 2;
  }
}

const Tally& RandomCases::run(Result& result) {
  const std::uint64_t share =
      (options_.cases + options_.shards - 1 - options_.shard) / options_.shards;
  if (share == 0) tally_.skip_reason = "None of its cases falls to this shard.";
  bool finished = share == 0 || (options_.duration.count() > 0 ? soak() : run_until(share));
  const auto is_skipped = [&] { return share == 0 || tally_.skips > 0; };

  // A label that is met stays met, and the others get twice the cases until each is decided.
  std::vector<Cover> open = law_.covers;
  std::vector<Cover> unmet;
  const auto is = [&](Coverage coverage) {
    return [&, coverage](const Cover& cover) {
      return judge_coverage(tally_.labels[cover.label], tally_.passes, cover.share) == coverage;
    };
  };
  while (finished && !is_skipped()) {
    std::erase_if(open, is(Coverage::met));
    std::ranges::copy_if(open, std::back_inserter(unmet), is(Coverage::unmet));
    if (open.empty() || !unmet.empty()) break;
    finished = run_until(2 * tally_.passes);
  }

  const auto ran = [&](const std::string& command) { return tally_.labels[command] > 0; };
  const bool idle = std::ranges::count_if(law_.commands, ran) == 0 && !law_.commands.empty();
  summarise(unmet, result);
  result.status = !finished                ? Status::exhausted
                  : is_skipped()           ? Status::skipped
                  : !unmet.empty() || idle ? Status::insufficient_coverage
                                           : Status::passed;
  if (result.status == Status::skipped) result.remark = tally_.skip_reason;
  return tally_;
}

void RandomCases::summarise(const std::vector<Cover>& unmet, Result& result) const {
  result.cases = tried();
  result.discards = tally_.discards;
  if (tally_.distinct.size() <= Tally::few_distinct &&
      2 * tally_.distinct.size() <= tally_.passes && tally_.passes > 0)
    result.distinct = tally_.distinct.size();
  for (const auto& [source, count] : tally_.discard_sources)
    result.discard_sources.push_back({source, count});
  for (const auto& [label, count] : tally_.labels) {
    const auto cover = std::ranges::find(law_.covers, label, &Cover::label);
    result.labels.push_back({label, count, cover == law_.covers.end() ? 0 : cover->share,
                             std::ranges::count(unmet, label, &Cover::label) > 0});
  }
  std::ranges::stable_sort(result.labels, std::greater{}, &Count::count);
  std::ranges::stable_sort(result.discard_sources, std::greater{}, &Count::count);
}

}  // namespace lawful::detail
