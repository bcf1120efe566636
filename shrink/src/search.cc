#include "lawful/shrink/search.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <memory>
#include <unordered_map>

#include "lawful/shrink/order.h"
#include "schedule.h"

namespace lawful::shrink {
namespace {

using Clock = std::chrono::steady_clock;

// Candidates that never reach the law cost no evaluation, so they have a limit of their own.
constexpr std::uint64_t offers_per_evaluation = 50;
constexpr std::uint64_t spare_offers = 1000;
// A search gives up after a tenth of its budget with no step, or after as many steps that have not
// taken a tenth off the size of the case. It never does so sooner than this.
constexpr std::uint64_t least_stall = 1000;

// What an evaluator has answered.
struct Answer {
  Trial trial;
  Record used;
};

// Stands in for the evaluator while a copy of the search runs ahead. It gives the answers that the
// search has had, and then says that each new candidate passes.
class Rehearsal final : public Evaluator {
 public:
  Rehearsal(Evaluator& real, const std::deque<Answer>& answers) : real_(real), answers_(answers) {}

  Trial evaluate(Record& candidate, Gate gate, Record& used) override {
    if (next_ < answers_.size()) {
      gate(used = answers_[next_].used);
      return answers_[next_++].trial;
    }
    bool is_admitted = false;
    const auto only_generate = [&](Nodes nodes) { return is_admitted = gate(nodes), false; };
    const Trial trial = real_.evaluate(candidate, only_generate, used);
    if (!is_admitted) return trial;
    coming.push_back(candidate);
    return {.called_law = true};
  }

  std::vector<Record> coming;

 private:
  Evaluator& real_;
  const std::deque<Answer>& answers_;
  std::size_t next_ = 0;
};

class Search final : public Shrinker {
 public:
  Search(Record start, const Trial& first, Evaluator& evaluator, const Limits& limits)
      : Shrinker(std::move(start)),
        signature_(first.signature),
        evaluator_(&evaluator),
        limits_(limits) {
    lookalikes = first.lookalikes;
  }

  Ending run() {
    while (!has_ended_) {
      if (limits_.looks_ahead) {
        answers_.clear();
        start_of_turn_ = nullptr;
        start_of_turn_ = std::make_shared<const Search>(*this);
      }
      paused = false;
      const Pass* pass = schedule_.next();
      if (pass == nullptr) {
        if (!try_suggestions()) break;
        schedule_ = {};
        continue;
      }
      move = pass->move;
      pass->run(*this);
    }
    // What a body logs or saves as it fails for the last time should be of the case that is shown.
    if (failed_elsewhere_ && !has_ended_ && within_limits()) {
      const auto always = [](Nodes /*used*/) { return true; };
      ending_.evaluations += evaluator_->evaluate(candidate_ = best(), always, used_).called_law;
    }
    return ending_;
  }

  Reply offer(Edit edit) override { return take_turn(edit, false); }
  bool escapes(Edit edit) override {
    const Reply reply = take_turn(edit, true);
    return reply.value == Reply::rejected && !reply.fails;
  }

 private:
  Reply take_turn(Edit edit, bool runs_anyway) {
    if (paused) return Reply::rejected;
    const std::uint64_t before = ending_.evaluations;
    Reply reply = judge(edit, runs_anyway);
    paused = schedule_.count(ending_.evaluations > before, static_cast<bool>(reply)) || has_ended_;
    return reply;
  }

  // The only place where a step is accepted: new, strictly simpler, and the same failure.
  Reply judge(Edit edit, bool runs_anyway) {
    if (!within_limits()) return Reply::rejected;
    Draft draft(*this, candidate_);
    edit(draft);
    const std::uint64_t offered = fingerprint(candidate_);
    if (const auto known = tried_.find(offered); known != tried_.end()) return known->second;

    Trial trial = evaluate(runs_anyway);

    Reply reply = Reply::rejected;
    if (trial.generator_failed && !runs_anyway) end(ShrinkReason::error);
    if (trial.verdict == Verdict::discarded || trial.verdict == Verdict::skipped)
      reply = trial.called_law ? Reply::discarded : Reply::filtered;
    reply.fails = trial.verdict == Verdict::failed && !trial.generator_failed &&
                  trial.signature == signature_;
    if (trial.verdict == Verdict::failed && !reply.fails &&
        !(trial.generator_failed && runs_anyway))
      evaluator_->reject(used_, trial);
    reply.state = trial.state;
    // A filter leaves a partial record, which could pass for another.
    if (trial.called_law && !as_offered_) tried_.emplace(fingerprint(used_), reply);
    if (used_.size() < candidate_.size() && reply.value != Reply::filtered)
      reply.cuts = cuts_between(candidate_, used_);
    tried_.emplace(offered, reply);

    if (!reply.fails) return reply;
    if ((failed_elsewhere_ = compare(used_, best()) >= 0)) return reply;
    swap_best(used_);
    last_step_ = {ending_.evaluations, offers_};
    if (++crawl_.steps; 10 * best().size() <= 9 * crawl_.size) crawl_ = {best().size()};
    lookalikes = std::move(trial.lookalikes);
    evaluator_->accept(best(), move);
    return Reply::accepted;
  }

  bool try_suggestions() {
    move = "try a small case";
    for (Record other; !has_ended_ && evaluator_->suggest(best(), other);) {
      if (judge([&](Draft& /*draft*/) { candidate_ = other; }, false)) return true;
    }
    return false;
  }

  Trial evaluate(bool runs_anyway) {
    as_offered_ = false;
    // What a body will draw is not known at the gate.
    const Positions top = children_of(best(), 0);
    const bool draws = !top.empty() && best()[top.back()].kind == Kind::draw;
    const auto gate = [&, offered = Nodes(candidate_)](Nodes used) {
      if (draws) return true;
      as_offered_ = used.size() == offered.size() &&
                    std::memcmp(used.data(), offered.data(), used.size_bytes()) == 0;
      return (runs_anyway || compare(used, best()) < 0) &&
             (as_offered_ || !tried_.contains(fingerprint(used)));
    };
    for (std::uint64_t repeat = 1;; ++repeat) {
      if (start_of_turn_) look_ahead(evaluator_->wants_ahead(candidate_));
      Trial trial = evaluator_->evaluate(candidate_, gate, used_);
      if (start_of_turn_) answers_.push_back({trial, used_});
      if (trial.called_law) ++ending_.evaluations;
      if (trial.verdict != Verdict::passed || repeat >= limits_.repeats || !within_limits())
        return trial;
    }
  }

  // A pass cannot be asked what it will offer next, so a copy of the search plays this turn again.
  void look_ahead(std::uint64_t count) {
    if (count == 0) return;
    Rehearsal rehearsal(*evaluator_, answers_);
    Search copy = *start_of_turn_;
    copy.evaluator_ = &rehearsal;
    copy.limits_ = {std::min(limits_.evaluations, ending_.evaluations + count), limits_.repeats};
    copy.run();
    evaluator_->expect(std::move(rehearsal.coming));
  }

  bool within_limits() {
    ++offers_;
    if (ending_.evaluations >= limits_.evaluations ||
        (offers_ > spare_offers && (offers_ - spare_offers) / offers_per_evaluation > budget_)) {
      end(ShrinkReason::budget);
    } else if (has_stalled()) {
      end(ShrinkReason::stalled);
    } else if (limits_.time.count() > 0 && Clock::now() - started_ >= limits_.time) {
      end(ShrinkReason::time_limit);
    }
    return !has_ended_;
  }

  // Of a large case, even a candidate that never reaches the law takes long.
  bool has_stalled() const {
    const std::uint64_t large_offers = best().size() > 100 ? offers_ - last_step_.offers : 0;
    return std::max({(ending_.evaluations - last_step_.evaluations) / limits_.repeats,
                     large_offers / 8, crawl_.steps}) >= std::max(least_stall, budget_ / 10);
  }

  void end(ShrinkReason reason) {
    ending_.reason = reason;
    has_ended_ = true;
  }

  std::uint64_t signature_;
  Evaluator* evaluator_;
  Limits limits_;
  std::uint64_t budget_ = limits_.evaluations;
  Clock::time_point started_ = Clock::now();
  Schedule schedule_;
  std::unordered_map<std::uint64_t, Reply> tried_;
  Record candidate_;
  Record used_;
  bool as_offered_ = false;  // The two are known to be equal, which saves hashing the second.
  std::uint64_t offers_ = 0;
  struct {
    std::uint64_t evaluations = 0;
    std::uint64_t offers = 0;
  } last_step_;
  struct {
    std::size_t size;
    std::uint64_t steps = 0;  // Since the case had that size.
  } crawl_{best().size()};
  bool failed_elsewhere_ = false;  // The last case to fail was not the best.
  bool has_ended_ = false;
  Ending ending_;
  std::shared_ptr<const Search> start_of_turn_;
  std::deque<Answer> answers_;  // Since then.
};

}  // namespace

Ending search(Record& best, const Trial& first, Evaluator& evaluator, const Limits& limits) {
  if (limits.evaluations == 0) return {0, ShrinkReason::budget};
  Search search(std::move(best), first, evaluator, limits);
  const Ending ending = search.run();
  best = search.best();
  return ending;
}

}  // namespace lawful::shrink
