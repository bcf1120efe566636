// The strategy of guided cases. It keeps those that reach something new or score well, and makes
// more from them. Its cases depend only on the seed and on what the law does, never on the clock.
#pragma once

#include <deque>
#include <map>

#include "guide/corpus.h"
#include "guide/mutator.h"
#include "guide/solver.h"
#include "search/run.h"

namespace lawful::detail {

class Guidance {
 public:
  // `random` gives the seed and the pool. `given` are the examples and the pins.
  Guidance(const Options& options, const Input& random, std::vector<Input> given,
           Executor& executor, Observer& observer);
  Guidance(const Guidance&) = delete;

  struct Limits {
    std::uint64_t least_cases = 0;  // Until it has run these, only `cases` can end it.
    std::uint64_t cases = ~std::uint64_t{0};
    std::uint64_t work = ~std::uint64_t{0};
    Clock::duration time = Clock::duration::max();
  };

  // Runs until a case fails, it is at a limit, or `goes_on` returns false. That is asked some
  // twenty times a second, and may run other cases. A run that `is_long` has a saved corpus.
  void run(const Limits& limits, bool is_long, FunctionRef<bool()> goes_on);

  // The latest case, with a fault if it has failed.
  const Whereabouts& latest() const { return here_; }
  const Result::Guidance& summary() const { return summary_; }
  bool has_taken_saved_cases() const { return has_taken_saved_cases_; }
  std::vector<const Record*> kept() const;

 private:
  struct Stop {};

  const Trace& run_case(bool logs);
  const Trace& observe(Nodes record);
  void look_at_clock();
  void exchange(bool takes);
  void take_turn();
  bool is_outdone_by_part(const Corpus::Entry& entry);
  void try_each_ending(const Record& record);
  bool solve(Nodes record);
  void walk(Record record);
  void run_fresh(std::uint64_t index);
  void mutate(Nodes parent, std::uint64_t most_changes);

  std::vector<Input> given_;
  Executor& executor_;
  Observer& observer_;
  Random random_;
  Whereabouts here_;
  Trace trace_;
  Corpus corpus_;
  std::map<std::string, Ladder> ladders_;
  Mutator mutator_;
  Solver solver_{random_};
  std::deque<Record> arrivals_;  // From other runs.
  bool has_taken_saved_cases_ = false;
  Result::Guidance summary_;
  std::uint64_t work_ = 0;

  Limits limits_;
  bool is_long_ = false;
  const FunctionRef<bool()>* goes_on_ = nullptr;
  Clock::time_point start_;
  Clock::time_point last_look_;
  Clock::time_point next_pause_;
  Clock::duration next_report_ = std::chrono::seconds(1);
  std::uint64_t cases_a_look_ = 1;
};

}  // namespace lawful::detail
