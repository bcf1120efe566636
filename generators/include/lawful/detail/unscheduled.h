// Lawful does more work in a case that it takes down for a report than in one that it only runs.
// Both must have the same schedule, so that work is no place to switch threads.
#pragma once

#include "lawful/detail/compiler.h"

namespace lawful::detail {

// While this is false, the calling thread keeps its turn unless it has to wait.
LAWFUL_DETAIL_SHARED LAWFUL_DETAIL_FAST_THREAD_LOCAL inline constinit thread_local bool
    may_be_preempted = true;

template <bool May>
class Preemptible {
 public:
  Preemptible() { may_be_preempted = May; }
  Preemptible(const Preemptible&) = delete;
  ~Preemptible() { may_be_preempted = outer_; }

 private:
  bool outer_ = may_be_preempted;
};

using Unscheduled = Preemptible<false>;
// For the user's code, within a scope of the other kind.
using Scheduled = Preemptible<true>;

}  // namespace lawful::detail
