#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace lawful::detail {

// Values that the user wants tried.
struct Pool {
  std::vector<std::uint64_t> integers{};
  std::vector<double> reals{};
  std::vector<std::string> texts{};

  bool relates = false;  // Most cases are to have equal or nearby values.

  void add(const Pool& more);
  bool empty() const { return reals.empty() && texts.empty(); }  // Each integer is a real too.
};

// A way to pick a number.
enum class Mode : std::uint8_t {
  uniform,
  magnitude,  // Every bit length is equally likely.
  small,      // Within the style's span of zero, so that values collide.
  edge,       // The bounds, zero, and their neighbours.
  power,      // At or next to a power of two or ten.
  anchor,     // At, next to or opposite one number that the whole case shares.
  earlier,    // At, next to or opposite a number that was picked before.
  rising,
  falling,
  pool,
  mixed,  // Uniform, small, at an edge or repeated, anew for each number.
};

// The habits of one case. Bugs need several unusual things at once (all keys small, every
// character punctuation), which independent choices would almost never bring together.
struct Style {
  Mode usual = Mode::uniform;
  Mode rare = Mode::uniform;
  std::uint8_t rare_odds = 0;  // In 256.
  std::uint8_t sign = 0;       // 0 for either, 1 for positive, 2 for negative.
  std::uint8_t span = 1;
  std::uint16_t few = 2;   // A range of no more values than this is picked from evenly.
  std::uint64_t bits = 0;  // Decides the habits that few cases ask for; see the accessors.

  unsigned field(unsigned first, unsigned width) const {
    return static_cast<unsigned>(bits >> first) & ((1U << width) - 1);
  }
  unsigned length_habit() const { return field(22, 3); }
  unsigned usual_characters() const { return field(25, 4); }
  unsigned rare_characters() const { return field(29, 4); }
  bool swarms() const { return field(33, 1) != 0; }
  bool relates() const { return field(34, 2) == 0; }
  bool copies() const { return field(34, 2) == 1; }
  unsigned relate_habit() const { return field(36, 2); }
  unsigned greed() const { return field(38, 2); }
  unsigned anchor_width() const { return field(40, 3); }

  bool pooled() const { return field(43, 2) == 0; }

  bool builds_up() const { return field(48, 2) != 0; }
  bool makes_rows() const { return field(52, 1) != 0; }

  // A list of entries or steps builds up some state, which is rich only if there are many of them
  // with many different keys. So in most cases a mode with few values gives way to keys that are
  // dense, or in order, and stays on as the rare one.
  void spread_over(std::size_t length) {
    if (usual == Mode::edge || usual == Mode::power || usual == Mode::earlier) {
      constexpr std::array instead{Mode::small, Mode::small, Mode::rising, Mode::falling};
      if (rare != Mode::pool) rare = usual;
      rare_odds = 32;
      usual = instead[field(50, 2)];
    }
    span = static_cast<std::uint8_t>(length < 128 ? 2 * length : 255);
  }

  // Every case then either relates or copies, and half pick numbers near each other.
  void favour_relations() {
    bits &= ~(std::uint64_t{1} << 35U);
    if (field(20, 1) == 0) usual = field(21, 1) == 0 ? Mode::earlier : Mode::anchor;
  }
};

}  // namespace lawful::detail
