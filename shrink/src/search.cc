#include "lawful/shrink/search.h"

#include <cstring>
#include <unordered_map>

#include "lawful/shrink/order.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

using Clock = std::chrono::steady_clock;

// Candidates that never reach the law cost no evaluation, so they have a limit of their own.
constexpr std::uint64_t offers_per_evaluation = 50;
constexpr std::uint64_t spare_offers = 1000;

class Search final : public Shrinker {
 public:
  Search(Record start, std::uint64_t signature, Evaluator& evaluator, const Limits& limits)
      : Shrinker(std::move(start)), signature_(signature), evaluator_(evaluator), limits_(limits) {}

  Ending run() {
    const std::span<const Pass> all = passes();
    // The step count at which each pass last offered everything in vain.
    std::vector<std::uint64_t> stalled(all.size(), ~std::uint64_t{0});
    std::uint64_t round = steps_;
    for (std::size_t next = 0; !stopped();) {
      if (steps_ != round && (next == all.size() || all[next].tier != Tier::bold)) {
        round = steps_;
        next = 0;
      }
      if (next == all.size()) {
        if (!try_suggestion()) break;
        continue;
      }
      if (const std::uint64_t before = steps_; stalled[next] != before) {
        move = all[next].move;
        all[next].run(*this);
        if (steps_ == before) stalled[next] = before;
      }
      ++next;
    }
    return ending_;
  }

  // The only place where a step is accepted: new, strictly simpler, and the same failure.
  Reply offer(Edit edit) override {
    if (stopped() || !within_limits()) return Reply::rejected;
    Draft draft(*this, candidate_);
    edit(draft);
    const std::uint64_t offered = fingerprint(candidate_);
    if (const auto known = tried_.find(offered); known != tried_.end()) return known->second;

    const Trial trial = evaluate();

    Reply::Value reply = Reply::rejected;
    if (trial.generator_failed) end(ShrinkReason::error);
    if (trial.verdict == Verdict::discarded || trial.verdict == Verdict::skipped)
      reply = trial.called_law ? Reply::discarded : Reply::filtered;
    // A filter leaves a partial record, which could pass for another.
    if (trial.called_law && !as_offered_) tried_.emplace(fingerprint(used_), reply);
    tried_.emplace(offered, reply);

    if (trial.verdict != Verdict::failed || trial.generator_failed ||
        trial.signature != signature_ || compare(used_, best()) >= 0) {
      return reply;
    }
    swap_best(used_);
    ++steps_;
    evaluator_.accept(best(), move);
    return Reply::accepted;
  }

 private:
  bool try_suggestion() {
    Record other;
    if (!evaluator_.suggest(best(), other)) return false;
    move = "try a small case";
    offer([&](Draft& /*draft*/) { candidate_ = other; });
    return true;
  }

  Trial evaluate() {
    as_offered_ = false;
    // What a body will draw is not known at the gate.
    const Positions top = children_of(best(), 0);
    const bool draws = !top.empty() && best()[top.back()].kind == Kind::draw;
    const auto gate = [&, offered = Nodes(candidate_)](Nodes used) {
      if (draws) return true;
      as_offered_ = used.size() == offered.size() &&
                    std::memcmp(used.data(), offered.data(), used.size_bytes()) == 0;
      return compare(used, best()) < 0 && (as_offered_ || !tried_.contains(fingerprint(used)));
    };
    for (std::uint64_t repeat = 1;; ++repeat) {
      const Trial trial = evaluator_.evaluate(candidate_, gate, used_);
      if (trial.called_law) ++ending_.evaluations;
      if (trial.verdict != Verdict::passed || repeat >= limits_.repeats || !within_limits()) {
        return trial;
      }
    }
  }

  bool within_limits() {
    ++offers_;
    if (ending_.evaluations >= limits_.evaluations ||
        (offers_ > spare_offers &&
         (offers_ - spare_offers) / offers_per_evaluation > limits_.evaluations)) {
      end(ShrinkReason::budget);
    } else if (limits_.time.count() > 0 && Clock::now() - started_ >= limits_.time) {
      end(ShrinkReason::time_limit);
    }
    return !stopped();
  }

  void end(ShrinkReason reason) {
    ending_.reason = reason;
    stop();
  }

  std::uint64_t signature_;
  Evaluator& evaluator_;
  Limits limits_;
  Clock::time_point started_ = Clock::now();
  std::unordered_map<std::uint64_t, Reply::Value> tried_;
  Record candidate_;
  Record used_;
  bool as_offered_ = false;  // The two are known to be equal, which saves hashing the second.
  std::uint64_t offers_ = 0;
  std::uint64_t steps_ = 0;
  Ending ending_;
};

}  // namespace

Ending search(Record& best, std::uint64_t signature, Evaluator& evaluator, const Limits& limits) {
  if (limits.evaluations == 0) return {0, ShrinkReason::budget};
  Search search(std::move(best), signature, evaluator, limits);
  const Ending ending = search.run();
  best = search.best();
  return ending;
}

}  // namespace lawful::shrink
