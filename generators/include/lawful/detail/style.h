// The habits of a random case. Bugs need several unusual things at once (all keys small, every
// character punctuation), which independent choices would almost never bring together.
#pragma once

#include <array>
#include <bit>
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

// For stated maxima of about one size: the greatest, and the longest length that any of them had.
struct LengthsTried {
  std::uint64_t max = 0;
  std::uint64_t longest = 0;
};
using LengthsByWidth = std::array<LengthsTried, 32>;

// A way to pick a number, and the bugs that it is for.
enum class Mode : std::uint8_t {
  uniform,    // Overflow in a sum or a product.
  magnitude,  // Every bit length is equally likely. For thresholds of any size.
  small,      // Within the style's span of zero. For collisions, and for keys that are dense.
  edge,       // The bounds, zero, and their neighbours. For a step past the end.
  power,      // At or next to a power of two or ten. For narrowing, and for counts of digits.
  round,      // At or next to a multiple of a round number. For units, blocks and scaling.
  anchor,     // At, next to or opposite one number that the case shares. For ties.
  earlier,    // At, next to or opposite a number that was picked before. For lookups.
  rising,     // These two are for sorted input, and for trees that lean.
  falling,
  pool,
  mixed,  // Uniform, small, at an edge or repeated, anew for each number.
};

// Each field is thrown once for a case, as a die is. The comment says what its throws mean.
struct Dice {
  // These index tables, in `RandomChooser::restyle`.
  std::uint64_t usual_mode : 5;
  std::uint64_t rare_mode : 5;
  std::uint64_t rare_odds : 3;
  std::uint64_t sign : 3;
  std::uint64_t span : 3;
  std::uint64_t few : 3;

  std::uint64_t pool : 2;       // 0 uses the user's values,
  std::uint64_t pool_only : 1;  // and this little else.
  std::uint64_t lengths : 3;    // Sequences: 0 for tiny, 1 short, 2 long, 3 alike, else any.
  std::uint64_t usual_characters : 4;
  std::uint64_t rare_characters : 4;
  std::uint64_t words : 4;      // Below 3, text is made of words, numbers and delimiters.
  std::uint64_t swarm : 2;      // 2 leaves out half the alternatives, and 3 all but a few.
  std::uint64_t streaks : 2;    // 0 tends to repeat the last alternative, and 1 the last command.
  std::uint64_t relation : 2;   // 0 echoes earlier parts, and 1 copies earlier sequences.
  std::uint64_t echo : 2;       // How often a part is an echo. 3 is nearly always, and exactly.
  std::uint64_t closeness : 2;  // In a law about relations, 0 and 1 keep numbers close.
  std::uint64_t rows : 1;       // In such a law, reals come in a row of short steps.
  std::uint64_t depth : 2;      // The higher, the more a recursive value grows deep, not wide.
  std::uint64_t anchor_width : 3;  // For small reals, it picks their denominator.
  std::uint64_t build_up : 2;      // Above 0, a list of entries has many different keys,
  std::uint64_t key_order : 2;     // which are dense, rising or falling.
  std::uint64_t unused : 1;
};

struct Style {
  Mode usual = Mode::uniform;
  Mode rare = Mode::uniform;
  std::uint8_t rare_odds = 0;  // In 256.
  std::uint8_t sign = 0;       // 0 for either, 1 for positive, 2 for negative.
  std::uint8_t span = 1;
  std::uint16_t few = 2;  // A range of no more values than this is picked from evenly.
  Dice dice{};

  // For what all the choices of a case are to share, such as an anchor or an alphabet.
  std::uint64_t seed() const { return std::bit_cast<std::uint64_t>(dice); }

  bool echoes() const { return dice.relation == 0; }    // For equality, hashing and duplicates.
  bool copies() const { return dice.relation == 1; }    // For searching, and for prefixes.
  bool writes_words() const { return dice.words < 3; }  // For parsers and escapers.
};

// What a long case aims at. Such cases are for buffers that fill, blocks that end, and counts that
// outgrow their type.
struct Reach {
  enum class Aim : std::uint8_t { anywhere, longest, round };

  bool is_long = false;
  bool is_early = false;  // The run has not had its first thousand cases.
  std::uint8_t tier = 0;  // Each is half as common as the last, and may be larger.
  std::uint8_t turn = 0;  // Counts the cases of a tier, so that a short run meets each aim.

  Aim aim() const {
    return turn % 4 == 1 ? Aim::longest : turn % 4 == 2 ? Aim::round : Aim::anywhere;
  }
};

}  // namespace lawful::detail
