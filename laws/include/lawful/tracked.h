// An element that notices what a container does wrong, with no sanitizer.
//
//   LAW_SUITE(SmallVector, lawful::sequence_laws<SmallVector<lawful::Tracked>>());
//
// It is a regular, ordered and hashable value. It fails the running case if it is destroyed twice,
// used where none has been constructed, moved by copying its bytes, or read after it has been moved
// from. The catalogue's laws also count those that are left alive, and make a chosen copy throw.
#pragma once

#include <compare>
#include <functional>
#include <iosfwd>

#include "lawful/law.h"

namespace lawful {

class Tracked {
 public:
  // What the chosen copy throws.
  struct CopyFailed : std::exception {
    const char* what() const noexcept override;
  };

  Tracked() : Tracked(0) {}
  explicit Tracked(int value);
  Tracked(const Tracked& other);
  Tracked(Tracked&& other) noexcept;
  Tracked& operator=(const Tracked& other);
  Tracked& operator=(Tracked&& other) noexcept;
  ~Tracked();

  int value() const;

  friend bool operator==(const Tracked& a, const Tracked& b) { return a.value() == b.value(); }
  friend std::strong_ordering operator<=>(const Tracked& a, const Tracked& b) {
    return a.value() <=> b.value();
  }
  // Each value shares its hash with a neighbour, so that a table meets collisions.
  // NOLINTNEXTLINE(readability-identifier-naming): Boost looks for this name.
  friend std::size_t hash_value(const Tracked& tracked) {
    return static_cast<std::size_t>(tracked.value() >> 1);
  }
  friend void PrintTo(const Tracked& tracked, std::ostream* out);

 private:
  enum class State : unsigned {
    whole = 0x57484F4C,
    moved_from = 0x4D4F5645,
    destroyed = 0x44454144
  };

  bool is_alive(const char* use) const;
  int read(const char* use) const;

  int value_;
  State state_ = State::whole;
  const Tracked* self_ = this;
};

template <>
struct Arbitrary<Tracked> {
  static Gen<Tracked> generator();
};

namespace detail {

// Makes the calling thread's nth copy of a Tracked throw, counting from now, and returns the count
// that was in force. 0 is none.
unsigned throw_from_copy(unsigned nth);

// The same law, which fails if a case leaves a Tracked alive.
Law without_leaks(const Law& law);

}  // namespace detail
}  // namespace lawful

template <>
struct std::hash<lawful::Tracked> {
  std::size_t operator()(const lawful::Tracked& tracked) const { return hash_value(tracked); }
};
