// Every generator, without the engine.
#pragma once

#include "lawful/gen/any.h"         // IWYU pragma: export
#include "lawful/gen/containers.h"  // IWYU pragma: export
#include "lawful/gen/enums.h"       // IWYU pragma: export
#include "lawful/gen/function.h"    // IWYU pragma: export
#include "lawful/gen/numbers.h"     // IWYU pragma: export
#include "lawful/gen/regex.h"       // IWYU pragma: export
#include "lawful/gen/selection.h"   // IWYU pragma: export
#include "lawful/gen/structure.h"   // IWYU pragma: export
#include "lawful/gen/text.h"        // IWYU pragma: export
#include "lawful/generator.h"       // IWYU pragma: export
#include "lawful/show.h"            // IWYU pragma: export
#include "lawful/tree.h"            // IWYU pragma: export
