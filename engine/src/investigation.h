#pragma once

#include "evaluator.h"

namespace lawful::detail {

// Runs a failing case again to take down its choices and its text, then shrinks it. Fills in
// everything in `result` that concerns the failure.
void investigate(const Context& context, Running& running, const Input& input, const Fault& fault,
                 Result& result);

// Fills in the same for a case that ran once, and is not to be shrunk.
void adopt(const Context& context, const Outcome& outcome, shrink::Nodes used, Result& result);

}  // namespace lawful::detail
