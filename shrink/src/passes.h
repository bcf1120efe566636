#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "shrinker.h"

namespace lawful::shrink {

// How long a pass waits for the others to stall.
enum class Tier : std::uint8_t {
  bold,
  careful,
};

struct Pass {
  std::string_view move;  // As the report names it.
  Tier tier;
  void (*run)(Shrinker&);
};

// Only tests and benchmarks change this list, to see what one pass does.
std::vector<Pass>& passes();

// deletion.cc
void delete_elements(Shrinker&);
void delete_and_renumber(Shrinker&);
void merge_elements(Shrinker&);

// lengths.cc
std::vector<Cut> cuts_between(Nodes candidate, Nodes used);
void lower_lengths(Shrinker&);
void delete_in_step(Shrinker&);

// detours.cc
void cut_detours(Shrinker&);
void find_shorter_route(Shrinker&);

// subtrees.cc
void hoist_subtrees(Shrinker&);
void switch_branches(Shrinker&);

// arrangement.cc
void move_elements(Shrinker&);
void sort_siblings(Shrinker&);
void swap_parts(Shrinker&);

// lowering.cc
void reset_values(Shrinker&);
void lower_numbers(Shrinker&);
void probe_numbers(Shrinker&);

// families.cc
void relabel(Shrinker&);
void lower_together(Shrinker&);

// patterns.cc
void continue_patterns(Shrinker&);

// trades.cc
void gather_amounts(Shrinker&);
void trade_amounts(Shrinker&);

}  // namespace lawful::shrink
