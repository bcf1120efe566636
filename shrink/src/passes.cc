#include "passes.h"

namespace lawful::shrink {

// Structure goes before values, as a value that is deleted need not be lowered.
std::vector<Pass>& passes() {
  static std::vector<Pass> all{
      {"relabel values", Tier::bold, relabel},
      {"gather amounts", Tier::bold, gather_amounts},
      {"hoist a subtree", Tier::bold, hoist_subtrees},
      {"lower a length", Tier::bold, lower_lengths},
      {"move elements", Tier::bold, move_elements},
      {"delete from several sequences", Tier::bold, delete_in_step},
      {"delete elements", Tier::bold, delete_elements},
      {"reset values", Tier::bold, reset_values},
      {"lower values together", Tier::bold, lower_together},
      {"sort", Tier::bold, sort_siblings},
      {"lower a value", Tier::bold, lower_numbers},
      {"continue a pattern", Tier::bold, continue_patterns},

      {"take a shorter route", Tier::careful, find_shorter_route},
      {"delete elements and renumber", Tier::careful, delete_and_renumber},
      {"merge elements", Tier::careful, merge_elements},
      {"lower a value and change a later one", Tier::careful, trade_amounts},
      {"switch branch", Tier::careful, switch_branches},
      {"swap", Tier::careful, swap_parts},
      {"cut a detour", Tier::careful, cut_detours},
      {"try a simpler value", Tier::careful, probe_numbers},
  };
  return all;
}

}  // namespace lawful::shrink
