#pragma once

#include <cstdint>

namespace lawful::detail {

enum class Coverage : std::uint8_t { met, undecided, unmet };

// Judges a label that was given to `count` of `cases`, against the share that is required.
Coverage judge_coverage(std::uint64_t count, std::uint64_t cases, double required);

}  // namespace lawful::detail
