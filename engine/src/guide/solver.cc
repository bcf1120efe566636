#include "guide/solver.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <set>

namespace lawful::detail {
namespace {

// What one case may cost.
constexpr std::uint64_t most_substitutions = 400;
constexpr std::uint64_t most_work = 1 << 20;
constexpr std::size_t most_descents = 8;
constexpr std::size_t most_levers = 128;

// Equal for goals that want the same thing of the same place in the code.
std::uint64_t key_of(const Compared& comparison, const Log& log) {
  if (comparison.kind != Compared::Kind::bytes)
    return comparison.site + (comparison.kind == Compared::Kind::constant ? comparison.right : 0);
  const std::string_view wanted = log.bytes_of(comparison.right);
  return XXH3_64bits_withSeed(wanted.data(), wanted.size(), comparison.site);
}

// Text and single bytes that are found in a case have come straight from it. Anything larger may be
// there by chance.
bool is_large(const Goal& goal) { return !goal.is_of_bytes() && (goal.left | goal.right) > 255; }

bool is_worth_descent(const Goal& goal, bool is_in_case) {
  return goal.kind != Compared::Kind::search && (!is_in_case || is_large(goal));
}

// The first comparison that held in `before`, and fails in `after`.
const Compared* first_broken(const Log& before, const Log& after) {
  const auto [old, now] = std::ranges::mismatch(
      before.comparisons, after.comparisons, [](const Compared& a, const Compared& b) {
        return a.site == b.site && (!a.is_equal || b.is_equal);
      });
  return old != before.comparisons.end() && now != after.comparisons.end() && old->site == now->site
             ? &*now
             : nullptr;
}

}  // namespace

// Those that have had the fewest tries come first, and of those the ones that the code came to
// last.
std::vector<Goal> Solver::goals_in(const Log& log) {
  constexpr std::size_t most_remembered = 1 << 20;
  if (substitutions_.size() > most_remembered) substitutions_.clear(), descents_.clear();
  std::vector<std::pair<std::uint64_t, const Compared*>> ranked;
  std::unordered_map<std::uint64_t, std::uint32_t> repeats;
  for (const Compared& comparison : log.comparisons | std::views::reverse) {
    if (comparison.is_equal && comparison.kind != Compared::Kind::bytes) continue;
    const std::uint64_t key = key_of(comparison, log);
    const auto tries = substitutions_.find(key);
    const std::uint64_t rank =
        (tries == substitutions_.end() ? 0 : tries->second) + 4 * repeats[key]++;
    if (credit_ > 0 || rank < 8 || random_.below(rank) < 2) ranked.emplace_back(rank, &comparison);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
  std::vector<Goal> goals;
  for (const auto& [tries, comparison] : ranked | std::views::take(most_substitutions))
    goals.emplace_back(*comparison, log);
  return goals;
}

bool Solver::meet(const Record& record, const Log& log, const Goal& goal, int repairs) {
  return substitute(record, goal, random_, [&](const Record& changed) {
    ++cases_;
    const Trace& trace = (*observe_)(changed);
    const Compared* seen = goal.in(trace.log);
    if (seen != nullptr && seen->is_equal) met_ = trace.record;
    if (seen != nullptr || repairs == 0) return seen != nullptr && seen->is_equal;
    // The change has broken a test that guards this one, such as of a checksum or a length.
    const Compared* broken = first_broken(log, trace.log);
    if (broken == nullptr || broken->kind == Compared::Kind::constant) return false;
    const Goal repair(*broken, trace.log);
    meet(Record(trace.record), log, repair, repairs - 1);
    return false;
  });
}

// Strings are often compared only as far as the shorter goes. With more of ours, more of the other
// comes to light.
void Solver::lengthen(const Record& record, const Goal& goal) {
  constexpr std::size_t most_words = 4;
  for (const std::string& ours : {goal.left_bytes, goal.right_bytes}) {
    Goal change = goal;
    change.left_bytes = ours;
    change.right_bytes = ours + std::string(24, 'q');
    std::set<std::string> words;
    const auto shows_more = [&](const Record& changed) {
      ++cases_;
      // A search in a tree may now take another way, so any comparison will do.
      const Log& log = (*observe_)(changed).log;
      for (const Compared& each : log.comparisons) {
        if (each.kind != Compared::Kind::bytes || each.is_equal || words.size() == most_words)
          continue;
        for (const auto& [one, other] :
             {std::pair(each.left, each.right), std::pair(each.right, each.left)}) {
          const std::string_view longer = log.bytes_of(one);
          if (longer.size() > ours.size() && longer.starts_with(ours) && longer[ours.size()] == 'q')
            words.emplace(log.bytes_of(other));
        }
      }
      return !words.empty();
    };
    substitute(record, change, random_, shows_more);
    for (const std::string& word : words) {
      change.right_bytes = word;
      substitute(record, change, random_,
                 [&](const Record& changed) { return ++cases_, (*observe_)(changed), false; });
    }
    if (!words.empty() || goal.is_equal) return;
  }
}

// The test may be for less or for more, and then only the next value is past it.
void Solver::overshoot(const Record& record, const Record& met) {
  const auto [old, now] = std::ranges::mismatch(record, met, {}, &Node::value, &Node::value);
  if (old == record.end() || now == met.end()) return;
  Record further = met;
  const auto at = static_cast<std::size_t>(now - met.begin());
  const bool rises = now->kind == Kind::real ? std::abs(std::bit_cast<double>(now->value)) >
                                                   std::abs(std::bit_cast<double>(old->value))
                                             : now->value - now->min > old->value - old->min;
  const std::uint64_t value = rises ? now->value + 1 : now->value - 1;
  if (now->kind == Kind::sequence && admits(*now, value)) {
    set_length(further, at, value, random_);
  } else if (now->kind <= Kind::real) {
    further[at].value = value;
  }
  ++cases_;
  (*observe_)(further);
}

// Changes each number in turn, to see which goals it moves.
std::vector<std::vector<Lever>> Solver::find_levers(const Trace& base,
                                                    const std::vector<Goal>& goals) {
  std::vector<std::vector<Lever>> levers(goals.size());
  Record record = base.record;
  const std::size_t first = record.size() > most_levers && random_.one_in(2)
                                ? random_.below(record.size() - most_levers)
                                : 0;
  for (std::size_t at = first; at < std::min(record.size(), first + most_levers); ++at) {
    const Node node = record[at];
    const bool is_wide =
        node.kind == Kind::real || (node.role == Role::plain && node.max - node.min > 255);
    for (const std::int64_t step : {1, -1, 4099, -4099}) {
      if (!is_free_number(node) || (!is_wide && std::abs(step) > 1)) break;
      record[at].value =
          node.kind == Kind::real
              ? std::bit_cast<std::uint64_t>(std::bit_cast<double>(node.value) *
                                                 (1 + 1e-4 * static_cast<double>(step)) +
                                             1e-3)
              : node.value + static_cast<std::uint64_t>(step);
      if (node.kind == Kind::integer && !admits(node, record[at].value)) continue;
      const Log& log = (*observe_)(record).log;
      bool is_settled = true;
      for (std::size_t i = 0; i < goals.size(); ++i) {
        if (!levers[i].empty() && levers[i].back().at == at) continue;
        const Compared* seen = goals[i].in(log);
        const long double change =
            seen == nullptr ? 0 : gap_of(*seen, log) - gap_of(goals[i], base.log);
        if (std::abs(change) > 0)
          levers[i].push_back({at, change / static_cast<long double>(step)});
        is_settled = is_settled && seen != nullptr && (change != 0 || !is_wide);
      }
      if (is_settled) break;
    }
    record[at] = node;
  }
  return levers;
}

bool Solver::descend(const Trace& base, const std::vector<Goal>& goals) {
  const auto price = static_cast<std::int64_t>(5 + base.work / 1000);
  const auto paid = [&, free = observe_](Nodes record) -> const Trace& {
    return descent_credit_ -= price, (*free)(record);
  };
  const Observe observe = paid;
  const Observe* const unpaid = std::exchange(observe_, &observe);
  bool has_met = false;
  const std::vector<std::vector<Lever>> levers = find_levers(base, goals);
  for (std::size_t i = 0; i < goals.size(); ++i) {
    // A small gap is seldom of a decoded value, for which each lever may have to take every
    // value.
    const std::uint64_t cases_a_lever = goals[i].is_of_bytes() || is_large(goals[i]) ? 600 : 20;
    Record record = base.record;
    if (!levers[i].empty() &&
        close_gap(record, goals[i], levers[i],
                  std::min(cases_a_lever * std::min<std::size_t>(levers[i].size(), 12),
                           16 + 8 * most_work / base.work),
                  observe)) {
      overshoot(base.record, met_ = record);
      has_met = true;
    }
  }
  observe_ = unpaid;
  return has_met;
}

void Solver::walk(const Trace& trace, const Log& shorter, Observe observe) {
  constexpr int most_tries = 48;
  observe_ = &observe;
  Trace here = trace;
  const std::vector<Compared>& all = here.log.comparisons;
  const auto parting =
      std::ranges::mismatch(all, shorter.comparisons, {}, &Compared::site, &Compared::site).in1;
  auto next = static_cast<std::size_t>(parting - all.begin());
  next -= random_.one_in(4) ? random_.up_to(next) : std::min<std::size_t>(next, random_.below(4));
  // Each walk has its own liking for some places in the code, and so keeps doing the same things.
  const std::uint64_t taste = random_.next();
  const auto is_liked = [&](const Compared& comparison) {
    return Random(taste + comparison.site).one_in(2) && !random_.one_in(4);
  };
  for (int tries = 0; tries < most_tries; ++tries) {
    std::size_t at = next;
    while (at < all.size() && (all[at].is_equal || !is_liked(all[at]))) ++at;
    if (at >= all.size()) return;
    next = at + 1;
    const Goal goal(all[at], here.log);
    const std::uint64_t before = cases_;
    if (!meet(here.record, here.log, goal, 1)) {
      if (!is_worth_descent(goal, cases_ > before) || !can_descend() || !descend(here, {goal}))
        continue;
    }
    // A turn that ends the run at once is mostly an error.
    const Trace& met = observe(met_);
    const Compared* seen = goal.in(met.log);
    if (seen == nullptr || &met.log.comparisons.back() - seen < 1) continue;
    next = static_cast<std::size_t>(seen - met.log.comparisons.data()) + 1;
    here = met;
  }
}

bool Solver::solve(const Trace& trace, Observe observe) {
  observe_ = &observe;
  // Each case that is observed overwrites `trace`.
  const Trace base = trace;  // NOLINT(performance-unnecessary-copy-initialization)
  // Each success is also added to all before it, for tests that are joined with no branch.
  Record joined;
  std::vector<Goal> unmet;
  bool is_done = true;
  cases_ = 0;
  for (const Goal& goal : goals_in(base.log)) {
    if (cases_ >= std::min(most_substitutions, 16 + most_work / base.work)) break;
    ++substitutions_[key_of(goal, base.log)];
    if (goal.kind == Compared::Kind::bytes) lengthen(base.record, goal);
    const std::uint64_t before = cases_;
    if (goal.is_equal) continue;
    if (meet(base.record, base.log, goal, 2)) {
      const Record met = met_;
      if (!goal.is_of_bytes()) overshoot(base.record, met);
      if (joined.empty() || (met.size() == base.record.size() && meet(joined, base.log, goal, 0)))
        joined = met_;
    } else if (unmet.size() < most_descents && is_worth_descent(goal, cases_ > before)) {
      // A goal that keeps coming up gets a descent ever more seldom, unless it is much nearer.
      auto& [due, least_gap] = descents_[goal.site + goal.left_bytes.size()];
      const long double gap = std::abs(gap_of(goal, base.log));
      const bool is_due = std::has_single_bit(due + 1) || 2 * gap < least_gap;
      // One that is new is worth a loan.
      const bool is_paid = can_descend() || (due == 0 && descent_credit_ > -50000);
      due += !is_due || is_paid ? 1 : 0;
      if (is_due && is_paid) {
        unmet.push_back(goal);
        least_gap = std::min(least_gap, gap);
      }
      is_done = is_done && (!is_due || is_paid);
    }
  }
  constexpr std::int64_t price = 4;
  credit_ -= price * static_cast<std::int64_t>(cases_);
  if (!unmet.empty()) descend(base, unmet);
  return is_done;
}

}  // namespace lawful::detail
