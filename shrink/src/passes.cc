#include "passes.h"

#include <array>

namespace lawful::shrink {

// Structure goes before values, as a value that is deleted need not be lowered.
std::span<const Pass> passes() {
  static constexpr auto all = std::to_array<Pass>({
      {"reset values", Tier::bold, zero_everything},
      {"hoist a subtree", Tier::bold, hoist_children},
      {"delete elements with their count", Tier::bold, delete_with_length},
      {"join sequences", Tier::bold, join_sequences},
      {"delete elements", Tier::bold, delete_elements},
      {"take the first alternative", Tier::bold, reset_branches},
      {"reset values", Tier::bold, zero_numbers},
      {"merge elements", Tier::bold, merge_large_elements},
      {"move an amount to a later value", Tier::bold, move_large_magnitude},
      {"lower equal values together", Tier::bold, lower_equal_integers},
      {"lower equal values together", Tier::bold, lower_equal_reals},
      {"lower nearby values together", Tier::bold, lower_nearby_integers},

      {"sort", Tier::bold, sort_siblings},
      {"lower a value", Tier::bold, lower_integers},
      {"lower a value", Tier::bold, lower_reals},

      {"merge elements", Tier::careful, delete_and_merge},
      {"shift all values", Tier::careful, shift_integers},
      {"delete elements and renumber", Tier::careful, delete_and_renumber},
      {"move an amount to a later value", Tier::careful, move_magnitude},
      {"move an amount to a later value", Tier::careful, move_reals},
      {"move elements to a later sequence", Tier::careful, move_elements},
      {"delete from several sequences", Tier::careful, delete_in_step},
      {"hoist a subtree", Tier::careful, hoist_descendants},
      {"switch branch", Tier::careful, switch_branches},
      {"swap", Tier::careful, swap_siblings},
      {"lower a value", Tier::careful, probe_integers},
      {"delete two elements", Tier::careful, delete_pairs},
      {"lower two values together", Tier::careful, lower_pairs},
      {"lower a value and raise a later one", Tier::careful, trade_magnitude},
      {"swap", Tier::careful, swap_cousins},
      {"hoist a subtree and lower its depth", Tier::careful, hoist_with_depth},

      {"lower a value in strides", Tier::guesswork, stride_integers},
      {"lower a value and raise a later one", Tier::guesswork, exchange_steps},
  });
  return all;
}

}  // namespace lawful::shrink
