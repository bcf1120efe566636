// Runs jobs side by side: the stretches of one law's cases, or the runner's laws.
//
// When a thread that some case started fails or draws, nothing says which case that was. Nor does a
// sanitizer say. So each job that is running then throws a Doubt, and is done again by itself.
#pragma once

#include <optional>
#include <vector>

#include "lawful/detail/function_ref.h"
#include "lawful/result.h"

namespace lawful::detail {

struct Doubt {
  std::optional<Fault> fault{};
  std::uint64_t index = 0;  // Of the generated case that was running.
  std::size_t job = 0;
};

// Does one job on the thread numbered `lane`, and returns its fault if it has one.
using DoJob = FunctionRef<const Fault*(std::size_t job, std::size_t lane)>;

// Starts the jobs in order. Lane 0 is the calling thread, and each other ends with `leave(lane)`.
// Returns the doubts whose faults no job had by itself, as those must fail the run all the same.
std::vector<Doubt> side_by_side(std::size_t jobs, std::size_t lanes, DoJob job,
                                FunctionRef<void(std::size_t lane)> leave);

// Whether the calling thread is doing a job while others may be.
extern constinit thread_local bool is_side_by_side;

}  // namespace lawful::detail
