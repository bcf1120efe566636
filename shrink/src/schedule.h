// Decides which pass has the next turn, and for how long, by what each has been yielding.
#pragma once

#include <cstdint>
#include <vector>

#include "passes.h"

namespace lawful::shrink {

class Schedule {
 public:
  Schedule();

  // Starts a turn. Null once every pass has offered all that it has for the best record.
  const Pass* next();
  // Counts an offer, and says whether the turn is over.
  bool count(bool called_law, bool accepted);

 private:
  struct Standing {
    double debt;      // The evaluations that it has wasted lately. The least in debt go first.
    double patience;  // The evaluations in vain, or the steps, after which its turn ends.
    bool is_stalled = false;
  };
  struct Turn {
    double spent = 0;
    double since_step = 0;
    double steps = 0;
    bool was_cut = false;
  };

  void end_turn();

  std::vector<Standing> standings_;
  std::size_t current_;
  double bar_ = -1;  // The greatest debt with which a pass has a turn in this round.
  Turn turn_;
};

}  // namespace lawful::shrink
