// What follows a failure: the case is run again to take down its choices and its text, and shrunk.
#pragma once

#include "search/run.h"

namespace lawful::detail {

// Gives `result` the text, the token and any fault of a case that is not to be shrunk. An example
// has a token only if it `is_retraced`.
void adopt(const Outline& law, const Outcome& outcome, Result& result, bool is_retraced = false);

class Investigation {
 public:
  // A process that died is known by its `ending` too.
  Investigation(const Outline& law, const Options& options, Executor& executor, Observer& observer,
                Fault fault, std::string ending, Result& result);

  // Whether `input` fails in the way that is under investigation. If it does, or if it is the first
  // to be tried, it becomes the case.
  bool recurs_on(const Input& input);

  // A leak or a corrupt heap comes to light late. This looks among `earlier`, the latest first, for
  // a generated case on which the failure recurs, and sets `input.index` to it.
  bool find_culprit(Input& input, const Stretch& earlier);
  const shrink::Record* find_culprit(const std::vector<const shrink::Record*>& guided);
  // The same, among the first `count` small cases.
  bool find_small_culprit(Input& input, std::uint64_t count);

  // If the choices that would make this example can be found, and fail too, they become the case.
  bool retrace(std::uint64_t example);

  // Whether a case that passed in the dead process dies in the same way in the worker.
  bool also_dies(const Input& input);

  // Fills in everything in the result that concerns the failure.
  void conclude(const std::string& reason_not_to_shrink = "");

  const Outcome& outcome() const { return outcome_; }

 private:
  bool is_the_same(const Outcome& outcome) const;
  Clock::time_point deadline_for_culprit() const;
  bool narrow(Input& input, Stretch stretch, Clock::time_point deadline);
  Outcome arguments_of(const shrink::Record& record);
  bool generates_the_same_again();
  void conclude_rare_race();
  void shrink();

  const Outline& law_;
  const Options& options_;
  Executor& executor_;
  Observer& observer_;
  Fault fault_;
  std::string ending_;
  Result& result_;
  Outcome outcome_;
  bool tried_ = false;
  bool is_retraced_ = false;
};

}  // namespace lawful::detail
