// What came of a guided case. It is much quicker to make than an Outcome, as it has no text.
#pragma once

#include "coverage/meter.h"
#include "lawful/detail/case.h"

namespace lawful::detail {

// Something that a case did: it took an edge or matched a word, did that so many times, or
// came so near at a comparison.
struct Feature {
  enum class Kind : std::uint8_t { edge, word, repeats, comparison };

  std::uint64_t name;
  std::uint32_t merit;  // Higher is better. It is 0 but for a comparison.
  Kind kind;
};

// A comparison has at least this merit once its two sides have been equal.
inline constexpr std::uint32_t merit_of_a_match = 1024;

struct Log {
  std::string_view bytes_of(std::uint64_t operand) const {
    return std::string_view(text).substr(operand >> operand_length_bits,
                                         operand % (1U << operand_length_bits));
  }

  std::vector<Compared> comparisons{};
  std::string text{};
};

struct Trace {
  Verdict verdict = Verdict::passed;
  std::optional<Fault> fault{};
  shrink::Record record{};  // The choices that it made.
  // Empty if the process that ran it has seen other cases do as well at each.
  std::vector<Feature> features{};
  Log log{};  // If it was asked for.
  Scores scores{};
  std::uint64_t work = 0;  // Stands for its time, but is the same in every run.
};

// Lower for a simpler case, and never 0.
std::uint32_t bulk_of(shrink::Nodes record);

}  // namespace lawful::detail
