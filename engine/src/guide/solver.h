// Works through the comparisons of one case, and tries to turn each of them the other way.
#pragma once

#include <unordered_map>
#include <vector>

#include "guide/goal.h"

namespace lawful::detail {

class Solver {
 public:
  explicit Solver(Random& random) : random_(random) {}

  // `trace` is that of the case, with its log. What comes of this is in the cases that it runs.
  // False if it has had to leave some descents for another time.
  bool solve(const Trace& trace, Observe observe);

  // Goes along a run, and turns one comparison after another, though none of that may be news. It
  // is for what takes several steps with no sign of progress, such as closing many brackets.
  // `shorter` is the log of a case that this one adds to; the walk mostly starts where they part.
  void walk(const Trace& trace, const Log& shorter, Observe observe);

  // Goals that are not new are paid for by the cases of other kinds, or they would take the run.
  void count_case() { ++credit_, ++descent_credit_; }
  bool can_descend() const { return descent_credit_ > 0; }

 private:
  std::vector<Goal> goals_in(const Log& log);
  // True if it has met the goal, with the case in `met_`. `log` is that of `record`.
  bool meet(const Record& record, const Log& log, const Goal& goal, int repairs);
  void lengthen(const Record& record, const Goal& goal);
  // True if it has met any, with the last such case in `met_`.
  bool descend(const Trace& base, const std::vector<Goal>& goals);
  void overshoot(const Record& record, const Record& met);
  std::vector<std::vector<Lever>> find_levers(const Trace& base, const std::vector<Goal>& goals);

  Random& random_;
  const Observe* observe_ = nullptr;
  struct Descents {
    std::uint32_t due = 0;            // How often the goal has come up.
    long double least_gap = 0x1p64L;  // From which a descent has started.
  };

  std::unordered_map<std::uint64_t, std::uint32_t> substitutions_;  // How many each goal has had.
  std::unordered_map<std::uint64_t, Descents> descents_;
  Record met_;
  std::uint64_t cases_ = 0;
  std::int64_t credit_ = 30000;
  std::int64_t descent_credit_ = 8000;
};

}  // namespace lawful::detail
