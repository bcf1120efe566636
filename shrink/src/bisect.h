// The two searches that passes are built from.
#pragma once

#include <cstddef>
#include <cstdint>

#include "shrinker.h"

namespace lawful::shrink {

// Finds the least number below `current` that `probe` accepts, from zero outward, and returns it
// (or `current`). The probes lie on one fixed grid, so a second search for the same answer only
// repeats candidates that the first has tried, and costs no evaluation.
std::uint64_t find_least(std::uint64_t current, FunctionRef<Reply(std::uint64_t)> probe);

// Probes the greatest number below `current` that is not refused by a filter or a precondition.
bool probe_below(std::uint64_t current, FunctionRef<Reply(std::uint64_t)> probe);

// Takes as many as it can out of `count()` items, leaving at least `keep`: first the longest
// tail and the longest head, if it `trims`, and then runs anywhere. `remove(from, to)` offers the
// edit.
void remove_runs(FunctionRef<std::size_t()> count, std::size_t keep, bool trims,
                 FunctionRef<Reply(std::size_t, std::size_t)> remove);

}  // namespace lawful::shrink
