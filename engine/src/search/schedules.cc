#include "search/schedules.h"

#include <algorithm>
#include <tuple>

#include "execute/case_threads.h"
#include "lawful/detail/random.h"

namespace lawful::detail {
namespace {

std::uint32_t preemptions_of(const Interleaving& interleaving) {
  return static_cast<std::uint32_t>(interleaving.sites.size());
}

using Offer = FunctionRef<bool(Schedule, const char* move)>;

// Long runs of switches first, and from the end, as a switch changes only what comes after it.
bool drop_switches(const Interleaving& best, Offer offer) {
  for (std::size_t width = best.switches.size(); width > 0;
       width = width > 3 ? width / 2 : width - 1) {
    const std::size_t stride = width > 3 ? width : 1;
    for (std::size_t end = best.switches.size(); end >= width;
         end = std::min(end - stride, best.switches.size())) {
      Schedule fewer{.switches = best.switches};
      const auto last = fewer.switches.begin() + static_cast<std::ptrdiff_t>(end);
      fewer.switches.erase(last - static_cast<std::ptrdiff_t>(width), last);
      if (!offer(std::move(fewer), "drop switches")) return false;
    }
  }
  return true;
}

// A preemption that only gets a thread started can give way to a switch at an earlier wait, but
// then all that follows has to change too. Random schedules with fewer preemptions find that, and
// soonest if they preempt in the same code.
bool look_for_fewer(const Interleaving& best, Offer offer) {
  constexpr std::uint32_t few = 3;
  for (std::uint32_t most = 0; most < preemptions_of(best);
       most = std::max(most + 1, most < few ? 0 : preemptions_of(best) - 1)) {
    const std::uint64_t tries = most == 0   ? 20 * std::min(best.threads, few)
                                : most == 1 ? 400
                                            : 1000;
    for (std::uint64_t attempt = 0; attempt < tries && most < preemptions_of(best); ++attempt) {
      Schedule fewer = fresh_schedule(attempt, most % 50);
      fewer.most_preemptions = most;
      if (attempt % 3 != 2) fewer.sites = best.sites;
      if (!offer(std::move(fewer), "preempt less")) return false;
    }
  }
  return true;
}

}  // namespace

void try_other_schedules(const Outline& law, Executor& executor, Input input,
                         const Request& request, Outcome& outcome,
                         FunctionRef<bool(const Outcome&)> wanted, std::uint64_t most_tries) {
  if (!law.is_racy && !outcome.interleaving.may_vary()) return;
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(3);
  for (std::uint64_t attempt = 0;
       attempt < most_tries && !wanted(outcome) && Clock::now() < deadline; ++attempt) {
    // The first run in a process may have had more to set up than the one that failed.
    if (attempt > 0) input.schedule = fresh_schedule(0, attempt);
    executor.run(input, request, outcome);
  }
}

Schedule schedule_like(const Interleaving& failure, std::uint64_t attempt) {
  if (failure.was_loose) return {.kind = Schedule::Kind::loose, .seed = Random(attempt).next()};
  if (attempt == 0) return {.switches = failure.switches};
  Schedule schedule = fresh_schedule(attempt, 0);
  if (attempt % 4 == 0) return schedule;
  schedule.most_preemptions = preemptions_of(failure);
  schedule.sites = failure.sites;
  return schedule;
}

bool is_simpler(const Interleaving& one, const Interleaving& other) {
  const auto weight = [](const Interleaving& each) {
    return std::tuple(each.was_loose, preemptions_of(each), each.switches.size());
  };
  return weight(one) < weight(other);
}

void shrink_schedule(const Interleaving& best, Offer offer) {
  constexpr std::uint64_t tries_to_take_control = 1000;
  for (std::uint64_t attempt = 0; attempt < tries_to_take_control && best.was_loose; ++attempt) {
    if (!offer(fresh_schedule(attempt, 0), "take turns")) return;
  }
  if (!drop_switches(best, offer)) return;
  const std::uint32_t before = preemptions_of(best);
  if (look_for_fewer(best, offer) && preemptions_of(best) < before) shrink_schedule(best, offer);
}

}  // namespace lawful::detail
