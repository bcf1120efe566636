#pragma once

#include <cstdint>

namespace lawful {

// Why the search for a simpler case ended.
enum class ShrinkReason : std::uint8_t {
  not_needed,  // There was no failing case to shrink.
  complete,    // No child of the final case fails in the same way.
  budget,      // The evaluations ran out.
  time_limit,  // The time ran out.
  error,       // A generator threw.
  stalled,     // Many evaluations have gone by with no step, or many steps with little gain.
};

}  // namespace lawful
