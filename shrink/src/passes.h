#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "shrinker.h"

namespace lawful::shrink {

// A tier runs only when those before it have stalled.
enum class Tier : std::uint8_t {
  bold,
  careful,
  guesswork,  // Depends on what the search has seen, so it offers no children of a Tree.
};

struct Pass {
  std::string_view move;  // As the report names it.
  Tier tier;
  void (*run)(Shrinker&);
};

std::span<const Pass> passes();

// deletion.cc
void delete_elements(Shrinker&);
void delete_with_length(Shrinker&);
void delete_and_renumber(Shrinker&);
void delete_in_step(Shrinker&);
void delete_pairs(Shrinker&);
void merge_large_elements(Shrinker&);
void delete_and_merge(Shrinker&);

// subtrees.cc
void reset_branches(Shrinker&);
void switch_branches(Shrinker&);
void hoist_children(Shrinker&);
void hoist_descendants(Shrinker&);
void hoist_with_depth(Shrinker&);

// arrangement.cc
void join_sequences(Shrinker&);
void move_elements(Shrinker&);
void sort_siblings(Shrinker&);
void swap_siblings(Shrinker&);
void swap_cousins(Shrinker&);

// integers.cc
void zero_everything(Shrinker&);
void zero_numbers(Shrinker&);
void lower_equal_integers(Shrinker&);
void lower_nearby_integers(Shrinker&);
void shift_integers(Shrinker&);
void lower_integers(Shrinker&);
void probe_integers(Shrinker&);
void stride_integers(Shrinker&);

// pairs.cc
void move_large_magnitude(Shrinker&);
void move_magnitude(Shrinker&);
void lower_pairs(Shrinker&);
void trade_magnitude(Shrinker&);
void exchange_steps(Shrinker&);

// reals.cc
void lower_equal_reals(Shrinker&);
void lower_reals(Shrinker&);
void move_reals(Shrinker&);

}  // namespace lawful::shrink
