// Runs a case under a schedule, in a program that has `lawful::threads`.
#pragma once

#include "lawful/detail/case_context.h"

namespace lawful::detail {

// The schedule of a case that is made afresh, as a function of what else fixes that case.
Schedule fresh_schedule(std::uint64_t seed, std::uint64_t index);
Schedule schedule_of(const Input& input);

// Does what `context.run()` does. A deadlock or a livelock is the case's failure.
bool run_scheduled(CaseContext& context, const Schedule& schedule, Interleaving& interleaving);

// A token's record ends with the switches of its case, if it has any, as one more draw.
shrink::Record with_switches(shrink::Record record, const std::vector<Switch>& switches);
bool has_switches(const shrink::Record& record);
// Moves them from the record to the schedule, unless the input has one already.
Input with_switches_apart(Input input);

}  // namespace lawful::detail
