#pragma once

#include "lawful/detail/random.h"
#include "lawful/detail/style.h"
#include "lawful/source.h"

namespace lawful::detail {

// A fresh real. It uses only arithmetic that IEEE 754 fixes, so every platform picks the same.
double pick_real(Random& random, Mode mode, const RealBounds& bounds, const Style& style,
                 const Pool* pool, double last);

}  // namespace lawful::detail
