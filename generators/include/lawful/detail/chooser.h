// What decides each choice that a generator asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lawful/shrink/record.h"

namespace lawful {

class Source;

namespace detail {

using shrink::Kind;
using shrink::Role;

inline constexpr std::size_t most_choices = std::size_t{1} << 22U;  // In one case.
inline constexpr unsigned most_nesting = 2500;  // Levels of bind, lazy and recursive.
inline constexpr unsigned full_size = 100;

// What an integer stands for, where that gives it edges of its own. It is not recorded.
enum class Meaning : std::uint8_t {
  none,
  size,
  year,
  month,
  day,
  ticks,
  enumerator,  // One of those that a scan has found, which may not be all.
};

// Inclusive, in two's complement whatever the C++ type.
struct Bounds {
  std::uint64_t min = 0;
  std::uint64_t max = 0;
  std::uint64_t origin = 0;
  Role role = Role::plain;
  std::uint8_t bits = 0;  // The width of the greatest magnitude.
  Meaning meaning = Meaning::none;
  std::uint64_t ticks_a_day = 0;

  bool contains(std::uint64_t value) const { return value - min <= max - min; }
};

Bounds index_bounds(std::size_t count);

// Infinite bounds admit NaN too.
struct RealBounds {
  double min = 0;
  double max = 0;
  double origin = 0;
  bool single = false;

  // Whether a value that is not NaN is one of them. A range that starts at 0.0 has no -0.0.
  bool contains(double value) const;
};

struct Lengths {
  std::size_t min = 0;
  std::size_t max = most_choices;  // This value stands for no stated maximum.

  bool is_stated() const { return max != most_choices; }
};

struct Alternatives {
  std::size_t count = 0;
  const std::uint64_t* totals = nullptr;  // Running totals of the weights, if any were stated.
};

// Which sequences of integers make different values. A chooser may pass over the others.
enum class Arrangement : std::uint8_t { any, distinct, ascending };

// What a sequence holds.
struct Members {
  const Bounds* keys = nullptr;  // Of a set or a map whose keys are plain integers.
  Arrangement arrangement = Arrangement::any;
  bool are_steps = false;
};

struct ChosenLength {
  std::size_t length = 0;
  std::uint64_t mark = 0;
  // A chooser may choose the keys ahead, all different. These say where they are in its `keys_`.
  std::size_t first_key = 0;
  std::size_t key_count = 0;
  bool is_meant = false;  // It is worth many tries to find that many different elements.
};

// A part of a case that a chooser may want to know it is in.
enum class Scope : std::uint8_t {
  group,      // Heard only while there is a record.
  extension,  // A group whose first member stood alone in the tokens of an earlier version.
  parts,      // A sequence whose length is not chosen. Heard as a group is.
  branch,     // Entered by `branch`. Its end is heard only if `hears_branches_`.
  sequence,   // Entered by `length`. It ends with the detail of `sequence_detail`.
  recursion,  // Entered by `expansions`.
  draw,       // Its detail is its key.
  inner_draw,
  part,     // An argument, a member or an element, by its type. Heard only if `hears_parts_`.
  lazy,     // One level of a generator that refers to itself, by the type of that generator.
  resize,   // Its detail is the size.
  retries,  // Entered by `retry`.
};

inline std::uint64_t sequence_detail(std::size_t max, std::size_t length) {
  return std::uint64_t{max} << 32U | length;
}

class Chooser {
 public:
  Chooser(const Chooser&) = delete;
  virtual ~Chooser() = default;

  virtual std::uint64_t integer(const Bounds& bounds) = 0;
  virtual double real(const RealBounds& bounds) = 0;
  virtual std::size_t branch(Alternatives alternatives) = 0;
  virtual ChosenLength length(Lengths lengths, Members members) = 0;
  // A whole sequence of integers. Valid until the next choice.
  virtual std::span<const std::uint64_t> fill(const Bounds& bounds, Lengths lengths,
                                              Arrangement arrangement) = 0;
  // How many of `available` expansions a recursive value may use. None makes it a leaf.
  virtual std::size_t expansions(std::size_t available, bool /*outermost*/,
                                 std::uint64_t& /*mark*/) {
    return branch({available > 0 ? 2U : 1U}) * available;
  }

  // The mark that comes of entering a scope is given back on leaving it.
  virtual std::uint64_t enter(Scope /*scope*/, std::uint64_t /*detail*/) { return 0; }
  virtual void leave(Scope /*scope*/, std::uint64_t /*detail*/, std::uint64_t /*mark*/) {}

  // The value that was made since `position` has been refused, by a filter or as a duplicate.
  virtual void take_back(std::size_t /*position*/) {}
  // Whether another try at it could differ.
  virtual bool retry(std::size_t position, std::size_t attempt) = 0;

  // How many choices have been made or read.
  std::size_t position() const { return position_; }

 protected:
  friend class lawful::Source;
  Chooser() = default;

  Source* source_ = nullptr;
  std::size_t position_ = 0;
  const std::uint64_t* keys_ = nullptr;
  bool hears_parts_ = false;
  bool hears_branches_ = false;
  bool replaces_refused_ = true;  // If not, a sequence that loses an element gets shorter.

  // A case past these limits is an error, or, if it is the chooser's own doing, is dropped.
  std::size_t most_nodes_ = 2 * most_choices;
  unsigned most_depth_ = most_nesting;
  bool drops_oversize_ = false;
};

}  // namespace detail
}  // namespace lawful
