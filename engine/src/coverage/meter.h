// What instrumented code writes to as it runs. The hooks are a library of their own that needs no
// other, so that code under test can link them alone. This is all that they share with the engine.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lawful::detail {

// An edge between two blocks of code, or a comparison.
struct CodeSite {
  std::uint64_t key = 0;  // Made of addresses, so it holds only in this process. 0 if unused.

  // Of the running case.
  std::uint32_t hits = 0;
  std::uint32_t matches = 0;   // The hits at which the two operands were equal,
  std::uint64_t distance = 0;  // and how near they came at the others.

  std::uint64_t name = 0;  // The same in every process of the program.
  // Of earlier cases: a comparison's best merit, or a bit for each range of an edge's hits.
  std::uint32_t best = 0;
  std::uint32_t least_bulk = 0;  // That of the simplest case to reach an edge. 0 for a comparison.
};

// The operands of one comparison, as the code has made it.
struct Compared {
  enum class Kind : std::uint8_t {
    integers,
    constant,  // Integers, of which `right` is a constant of the program's.
    reals,     // As the bits of doubles.
    bytes,     // Each operand is a place in the text of the trace, and a length.
    search,    // The same, where `right` is looked for in `left`.
  };

  std::uint64_t site;
  std::uint64_t left;
  std::uint64_t right;
  std::uint32_t hit;  // Counts those of this site in the case.
  Kind kind;
  std::uint8_t width;  // Of an integer, in bytes.
  bool is_equal;
};

inline constexpr std::size_t longest_operand = 128;
inline constexpr unsigned operand_length_bits = 8;

struct Meter {
  // A hash table with open addressing, and those of its sites that the running case has hit.
  CodeSite* sites = nullptr;
  std::uint64_t mask = 0;
  CodeSite** touched_end = nullptr;
  std::uintptr_t last_block = 0;
  // Makes a site for an edge, or, if `from` is `of_comparison`, for a comparison.
  CodeSite* (*add)(Meter& meter, std::uint64_t key, std::uintptr_t from,
                   std::uintptr_t to) = nullptr;

  // Comparisons are written down for as long as there is room.
  Compared* log = nullptr;
  Compared* log_end = nullptr;
  char* text = nullptr;
  std::size_t text_size = 0;
};

inline constexpr std::uintptr_t of_comparison = 1;
// One call of `memcmp` may serve for every keyword. So a match counts as an edge does, and comes
// from one of these few false addresses, by its text.
inline constexpr std::uintptr_t first_word = 2;
inline constexpr std::uintptr_t word_count = 61;

[[gnu::always_inline]] inline CodeSite* slot_for(const Meter& meter, std::uint64_t key) {
  for (std::uint64_t at = key * 0x9E3779B97F4A7C15 >> 32U;; ++at) {
    CodeSite* const site = &meter.sites[at & meter.mask];
    if (site->key == key || site->key == 0) [[likely]]
      return site;
  }
}

}  // namespace lawful::detail
