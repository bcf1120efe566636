// Generators, laws and suites. The catalogue, interfaces, state machines and contracts each have
// a header of their own.
#pragma once

#include "lawful/body.h"      // IWYU pragma: export
#include "lawful/builders.h"  // IWYU pragma: export
#include "lawful/failure.h"   // IWYU pragma: export
#include "lawful/gen.h"       // IWYU pragma: export
#include "lawful/law.h"       // IWYU pragma: export
#include "lawful/options.h"   // IWYU pragma: export
#include "lawful/result.h"    // IWYU pragma: export
#include "lawful/suite.h"     // IWYU pragma: export
