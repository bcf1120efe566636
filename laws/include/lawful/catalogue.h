// Suites for the rules of C++ that the compiler cannot check.
//
//   LAW_SUITE(Version, lawful::total_order_laws<Version>());
//   LAW_SUITE(SmallVector, lawful::sequence_laws<SmallVector<int>>());
//
// Each takes a generator last, and uses gen::any without one.
#pragma once

#include "lawful/catalogue/algebra.h"      // IWYU pragma: export
#include "lawful/catalogue/comparisons.h"  // IWYU pragma: export
#include "lawful/catalogue/containers.h"   // IWYU pragma: export
#include "lawful/catalogue/iterators.h"    // IWYU pragma: export
#include "lawful/catalogue/values.h"       // IWYU pragma: export
#include "lawful/conformance.h"            // IWYU pragma: export
#include "lawful/tracked.h"                // IWYU pragma: export
