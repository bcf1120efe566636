// The strategy of shrinking: the search of shrink/ supplies the cases.
#pragma once

#include "search/run.h"

namespace lawful::detail {

// Lists a different failure that has been met on the way.
void add_other(std::uint32_t mark, const Outcome& outcome, Result& result);

// Shrinks `failure` in place, and writes the path and the final case to `result`.
void shrink_failure(const Outline& law, const Options& options, Executor& executor,
                    Observer& observer, Outcome& failure, Result& result);

}  // namespace lawful::detail
