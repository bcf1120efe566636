// The strategy that comes before the random cases of `probe` and `object_law`. Its trial cases are
// the same under any seed, and find the bounds in the preconditions that they reach.
#pragma once

#include "search/run.h"

namespace lawful::detail {

// Adds the bounds and their neighbours to `pool`. Stops at a trial that fails, and returns it.
// `trials` counts those that ran.
std::optional<Whereabouts> survey(Executor& executor, Observer& observer, Pool& pool,
                                  std::uint64_t& trials);

}  // namespace lawful::detail
