// The search among the schedules of one case.
#pragma once

#include "search/run.h"

namespace lawful::detail {

// One run says little of a case whose threads may race. This runs it again, under other schedules
// if there is control, until `outcome` is what is `wanted` or a race has had a fair chance to show.
void try_other_schedules(const Outline& law, Executor& executor, Input input,
                         const Request& request, Outcome& outcome,
                         FunctionRef<bool(const Outcome&)> wanted, std::uint64_t most_tries = 1000);

// The schedule for one of several tries at inputs that are close to those of `failure`.
Schedule schedule_like(const Interleaving& failure, std::uint64_t attempt);

// Fewer preemptions, and then fewer other switches.
bool is_simpler(const Interleaving& one, const Interleaving& other);

// Offers schedules that may be simpler than `best`, which `offer` replaces if one is. It stops once
// `offer` returns false.
void shrink_schedule(const Interleaving& best, FunctionRef<bool(Schedule, const char* move)> offer);

}  // namespace lawful::detail
