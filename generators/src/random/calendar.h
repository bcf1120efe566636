// The edges of dates and times.
#pragma once

#include <optional>

#include "lawful/detail/chooser.h"
#include "lawful/detail/random.h"
#include "lawful/detail/style.h"

namespace lawful::detail {

// A year, month, day or count of ticks at which calendars and clocks go wrong. Nothing, if it is to
// be picked as any other number is.
std::optional<std::uint64_t> calendar_edge(Random& random, const Bounds& bounds,
                                           const Style& style);

}  // namespace lawful::detail
