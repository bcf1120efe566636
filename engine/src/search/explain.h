// Finds the arguments, draws and fields of a shrunk case that make no difference to its failure.
#pragma once

#include "execute/executor.h"

namespace lawful::detail {

// `failure` has the record of the result's final case, whose values are marked. Shrinking began
// at `start`, and has `time_limit` unless that is zero.
void explain(const Outcome& failure, Executor& executor, Clock::time_point start,
             std::chrono::milliseconds time_limit, Result& result);

}  // namespace lawful::detail
