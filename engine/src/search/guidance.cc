#include "search/guidance.h"

#include <algorithm>
#include <bit>

namespace lawful::detail {

using namespace std::chrono_literals;

Guidance::Guidance(const Options& options, const Input& random, std::vector<Input> given,
                   Executor& executor, Observer& observer)
    : given_(std::move(given)),
      executor_(executor),
      observer_(observer),
      random_(Random(random.seed).next() + options.shard),
      here_{Origin::guided, {.kind = Input::Kind::guided, .pool = random.pool}},
      mutator_(random_, random.pool) {}

const Trace& Guidance::run_case(bool logs) {
  const bool may_end = summary_.cases >= limits_.least_cases;
  if (summary_.cases >= limits_.cases || (may_end && work_ >= limits_.work)) throw Stop{};
  if (may_end && (summary_.cases & (cases_a_look_ - 1)) == 0) look_at_clock();
  here_.number = ++summary_.cases;
  observer_.guided_to(here_);
  executor_.trace(here_.input, logs, trace_);
  work_ += trace_.work;
  solver_.count_case();
  if (observer_.wants_every_case()) {
    Outcome outcome;
    executor_.run(here_.input, {.runs_body = false, .quiet = true}, outcome);
    outcome.verdict = trace_.verdict;
    outcome.fault = trace_.fault.value_or(Fault{});
    observer_.ran(outcome, Origin::guided);
  }
  if (trace_.fault) here_.fault = trace_.fault, throw Stop{};
  corpus_.offer(trace_);
  for (const auto& [name, score] : trace_.scores) {
    if (ladders_.size() < most_score_names || ladders_.contains(name))
      ladders_[name].offer(score, trace_.record, random_);
  }
  if (!trace_.scores.empty()) add_scores(trace_.scores, summary_.best_scores);
  return trace_;
}

const Trace& Guidance::observe(Nodes record) {
  here_.input.record.assign(record.begin(), record.end());
  return run_case(true);
}

void Guidance::look_at_clock() {
  const Clock::time_point now = Clock::now();
  cases_a_look_ = now - std::exchange(last_look_, now) > 200us
                      ? 1
                      : std::min<std::uint64_t>(2 * cases_a_look_, 32);
  if (now - start_ >= limits_.time) throw Stop{};
  if (now < next_pause_) return;
  if (!(*goes_on_)()) throw Stop{};
  observer_.at({Origin::guided, {.kind = Input::Kind::guided, .pool = here_.input.pool}});
  next_pause_ = Clock::now() + 50ms;
  if (!is_long_ || now - start_ < next_report_) return;
  exchange(true);
  observer_.progressed(summary_, now - start_);
  next_report_ += std::min<Clock::duration>(next_report_, 30s);
}

void Guidance::exchange(bool takes) {
  summary_.edges = corpus_.edges();
  const std::vector<const Record*> all = kept();
  summary_.kept = all.size();
  if (!is_long_) return;
  // Until they have all run, nothing says which of the cases that came last time can go.
  for (Record& record : observer_.exchange(all, arrivals_.empty(), takes)) {
    arrivals_.push_back(std::move(record));
    has_taken_saved_cases_ = true;
  }
}

std::vector<const Record*> Guidance::kept() const {
  std::vector<const Record*> all;
  for (const auto& [name, ladder] : ladders_)
    std::ranges::copy(ladder.records(), std::back_inserter(all));
  for (const auto& entry : corpus_.entries()) all.push_back(&entry->record);
  return all;
}

void Guidance::run_fresh(std::uint64_t index) {
  here_.input.record.clear();
  here_.input.seed = random_.next();
  here_.input.index = index;
  run_case(false);
}

void Guidance::mutate(Nodes parent, std::uint64_t most_changes) {
  // Cases may grow without end while each is a little better than the last.
  constexpr std::size_t longest = 1 << 16;
  Record& record = here_.input.record;
  record.assign(parent.begin(), parent.end());
  const Nodes donor = corpus_.empty() ? parent : corpus_.any(random_).record;
  for (std::uint64_t left = 1 + random_.below(1 + random_.below(most_changes)); left > 0; --left)
    mutator_.mutate(record, donor);
  if (record.size() <= std::max(parent.size(), longest)) run_case(false);
}

// A shorter case that does all the same takes the entry's place, before any work goes into that.
bool Guidance::is_outdone_by_part(const Corpus::Entry& entry) {
  for (std::uint64_t parts = 2; parts <= 8; parts *= 2) {
    for (std::uint64_t part = parts;
         part-- > 0 && Mutator::cut(here_.input.record = entry.record, part, parts);) {
      run_case(false);
      if (entry.features == 0) return true;
    }
  }
  return false;
}

// A parser stops where its input goes wrong, and one that uses a table makes no comparison there.
void Guidance::try_each_ending(const Record& record) {
  const Node last = record.back();
  std::size_t at = record.size() - 1;
  while (at > 0 && record[at].kind == Kind::integer) --at;
  if (last.kind != Kind::integer || record.size() > 128 || !is_flat(record, at) ||
      shrink::end_of(record, at) != record.size())
    return;
  const std::uint64_t width =
      last.role == Role::text ? std::min<std::uint64_t>(last.max, 127) : last.max - last.min;
  for (const std::size_t from : {record.size(), record.size() - 1}) {
    for (std::uint64_t offset = 0; offset <= width && width < 256; ++offset) {
      const Node ending{.value = last.min + offset, .kind = Kind::integer};
      splice(here_.input.record = record, at, from, record.size(), {&ending, 1});
      run_case(false);
    }
  }
}

bool Guidance::solve(Nodes record) {
  mutator_.learn(observe(record).log);
  return solver_.solve(trace_, [&](Nodes other) -> const Trace& { return observe(other); });
}

void Guidance::walk(Record record) {
  const Log shorter = observe(record).log;
  if (random_.one_in(2)) mutator_.mutate(record, corpus_.any(random_).record);
  mutator_.pad(record);
  solver_.walk(observe(record), shorter,
               [&](Nodes other) -> const Trace& { return observe(other); });
}

void Guidance::take_turn() {
  constexpr std::uint64_t cases_a_turn = 32;
  if ((corpus_.empty() && ladders_.empty()) || random_.one_in(32)) {
    // The first cases of a run are the small ones.
    for (std::uint64_t left = cases_a_turn; left > 0; --left)
      run_fresh(random_.below(random_.one_in(64) ? 1024 : 17));
  } else if (!ladders_.empty() && (corpus_.empty() || random_.one_in(2))) {
    Ladder& ladder =
        std::next(ladders_.begin(), static_cast<std::ptrdiff_t>(random_.below(ladders_.size())))
            ->second;
    for (std::uint64_t left = cases_a_turn; left > 0; --left) mutate(ladder.pick(random_), 2);
  } else {
    const std::shared_ptr<Corpus::Entry> entry = corpus_.next();
    const std::uint64_t before = work_;
    if (entry->turns == 0 && is_outdone_by_part(*entry)) return;
    const std::uint64_t turn = entry->turns++;
    if (turn == 0 || (entry->awaits_descent && solver_.can_descend())) {
      entry->awaits_descent = !solve(entry->record);
    } else if (std::has_single_bit(turn) && (entry->edges > 0 || turn >= 16)) {
      Record padded = entry->record;
      mutator_.pad(padded);
      solve(padded);
    }
    if (turn >= 2 && random_.one_in(3)) walk(entry->record);
    if (turn == 1 && entry->edges > 0) try_each_ending(entry->record);
    // Choosing among many entries takes a while, so their turns are longer.
    for (std::uint64_t left = cases_a_turn + corpus_.entries().size() / 16; left > 0; --left)
      mutate(entry->record, 6);
    entry->spent += work_ - before;
  }
}

void Guidance::run(const Limits& limits, bool is_long, FunctionRef<bool()> goes_on) {
  limits_ = limits;
  is_long_ = is_long;
  goes_on_ = &goes_on;
  last_look_ = start_ = Clock::now();
  next_pause_ = start_ + 50ms;
  try {
    for (const Input& input : given_) {
      Outcome outcome;
      observer_.at({input.kind == Input::Kind::token ? Origin::pinned : Origin::example, input});
      executor_.run(input, {.text_limit = 0, .runs_body = false, .quiet = true}, outcome);
      if (outcome.verdict == Verdict::not_run && !outcome.record.empty())
        arrivals_.push_back(std::move(outcome.record));
    }
    exchange(true);
    observer_.at(here_);
    for (std::uint64_t index = 0; index < 32; ++index) run_fresh(index % 17);
    for (;; take_turn()) {
      for (; !arrivals_.empty(); arrivals_.pop_front()) {
        here_.input.record = arrivals_.front();
        run_case(false);
      }
    }
  } catch (const Stop&) {
    exchange(false);
  }
}

}  // namespace lawful::detail
