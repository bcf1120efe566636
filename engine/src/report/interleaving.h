#pragma once

#include "lawful/detail/schedule.h"
#include "lawful/result.h"

namespace lawful::detail {

// Says in words how the threads of a failing case took turns. Its source lines are looked up in
// this program.
Case::Threads describe(const Interleaving& interleaving);

}  // namespace lawful::detail
