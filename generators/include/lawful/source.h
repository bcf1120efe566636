// Where generators get their choices: fresh ones, those of a record, or a fuzzer's bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <span>
#include <string>

#include "lawful/shrink/record.h"

namespace lawful {
namespace detail {

using shrink::Kind;
using shrink::Role;

inline constexpr std::size_t most_choices = std::size_t{1} << 22U;  // In one case.
inline constexpr unsigned most_nesting = 2500;  // Levels of bind, lazy and recursive.
inline constexpr unsigned full_size = 100;

// Inclusive, in two's complement whatever the C++ type.
struct Bounds {
  std::uint64_t min = 0;
  std::uint64_t max = 0;
  std::uint64_t origin = 0;
  Role role = Role::plain;
  std::uint8_t bits = 0;  // The width of the greatest magnitude.

  bool contains(std::uint64_t value) const { return value - min <= max - min; }
};

Bounds index_bounds(std::size_t count);

// Infinite bounds admit NaN too.
struct RealBounds {
  double min = 0;
  double max = 0;
  double origin = 0;
  bool single = false;
};

struct Lengths {
  std::size_t min = 0;
  std::size_t max = most_choices;
};

struct Alternatives {
  std::size_t count = 0;
  const std::uint64_t* totals = nullptr;  // Running totals of the weights, if any were stated.
};

// Why a case was dropped, and where.
struct Rejection {
  const char* reason = nullptr;
  std::source_location place;
};

std::string describe(const Rejection& rejection);

// Unwinds a dropped case. No std::exception, so that ordinary handlers let it through.
struct Discard {};

}  // namespace detail

// Only Lawful's own generators call this. Each must add exactly one subtree to the record.
class Source {
 public:
  Source(const Source&) = delete;
  virtual ~Source() = default;

  std::uint64_t integer(const detail::Bounds& bounds) {
    return record_ == nullptr ? choose_integer(bounds)
                              : record_integer(bounds, choose_integer(bounds));
  }
  double real(const detail::RealBounds& bounds);
  // A whole sequence of integers at once. Valid until the next choice.
  std::span<const std::uint64_t> integers(const detail::Bounds& bounds, detail::Lengths lengths) {
    return record_ == nullptr ? choose_integers(bounds, lengths) : record_integers(bounds, lengths);
  }
  // A choice with one option, so that a constant is no simpler than an earlier alternative.
  void constant() {
    if (record_ != nullptr) record_constant();
  }
  unsigned size();

  [[noreturn]] void reject(detail::Rejection rejection);
  const detail::Rejection& rejection() const { return rejection_; }

  class Node;
  class Group;
  class Branch;
  class Sequence;
  class Attempts;
  class Filter;
  class Level;
  class Recursion;
  class Part;
  class Resize;
  class Freeze;
  class Draw;

 protected:
  // Choices are written to `record`, if there is one.
  explicit Source(shrink::Record* record);
  void restart(unsigned size) {
    size_ = room_ = size;
    rejection_.reason = nullptr;
  }

  virtual std::uint64_t choose_integer(const detail::Bounds& bounds) = 0;
  virtual double choose_real(const detail::RealBounds& bounds) = 0;
  virtual std::span<const std::uint64_t> choose_integers(const detail::Bounds& bounds,
                                                         detail::Lengths lengths) = 0;
  virtual std::size_t choose_branch(detail::Alternatives alternatives) = 0;
  virtual std::size_t choose_length(detail::Lengths lengths) = 0;
  // The length of a set or a map. A source may choose the integer keys ahead, all different.
  struct Plan {
    std::size_t start = 0;
    std::size_t count = 0;
  };
  virtual std::size_t choose_keys(const detail::Bounds& /*bounds*/, detail::Lengths lengths,
                                  Plan& /*plan*/) {
    return choose_length(lengths);
  }
  virtual std::uint64_t planned(std::size_t /*at*/) const { return 0; }
  // How many of `available` expansions a recursive value may use. None makes it a leaf.
  virtual std::size_t choose_expansions(std::size_t available, bool outermost);
  virtual unsigned choose_size(const detail::Bounds& bounds);

  virtual void enter_group() {}
  virtual void enter_draw(std::uint64_t /*key*/, bool /*nested*/) {}
  virtual void leave() {}  // Ends a node that has children. Called only when there is a record.
  virtual void leave_draw() {}
  virtual std::size_t enter_part(const void* /*type*/) { return 0; }
  virtual void leave_part(const void* /*type*/, std::size_t /*start*/) {}

  // A refused value is taken back to an earlier `position_`. `retry` says whether another try could
  // differ.

  virtual void take_back(std::size_t /*position*/) {}
  virtual bool retry(std::size_t position, std::size_t attempt) = 0;
  virtual void end_retries() {}

  [[noreturn]] virtual void overflow(bool too_deep);

  std::size_t position_ = 0;  // How many choices have been made or read.
  bool relating_ = false;     // Parts may repeat earlier parts of the same type.
  bool replaying_ = false;    // A refused element is dropped, not replaced.
  unsigned size_ = 0;
  unsigned room_ = 0;  // The size, less what enclosing containers have used.
  unsigned depth_ = 0;
  unsigned containers_ = 0;  // The sequences and recursive values that are open.
  unsigned lazy_depth_ = 0;
  unsigned frozen_ = 0;
  std::size_t lazy_calls_ = 0;
  std::size_t most_nodes_ = 2 * detail::most_choices;

 private:
  std::size_t write(shrink::Node node);
  std::uint64_t record_integer(const detail::Bounds& bounds, std::uint64_t value);
  std::span<const std::uint64_t> record_integers(const detail::Bounds& bounds,
                                                 detail::Lengths lengths);
  void record_constant();
  std::size_t open_group(detail::Role role);
  std::size_t open_branch(detail::Alternatives alternatives, std::size_t& at);
  void close(std::size_t at);

  shrink::Record* record_;
  detail::Rejection rejection_;
  Recursion* recursion_ = nullptr;
  bool resized_ = false;
  bool drawing_ = false;
};

// A node with children, which ends with its scope, even when a generator throws.
class Source::Node {
 public:
  Node(const Node&) = delete;
  ~Node() {
    if (source_.record_ != nullptr) source_.close(at_);
  }

 protected:
  explicit Node(Source& source) : source_(source) {}
  Source& source_;
  std::size_t at_ = unopened;

  static constexpr std::size_t unopened = ~std::size_t{0};
  friend Source;
};

class Source::Group : Node {
 public:
  explicit Group(Source& source, detail::Role role = detail::Role::plain) : Node(source) {
    if (source.record_ != nullptr) at_ = source.open_group(role);
  }
};

class Source::Branch : Node {
 public:
  Branch(Source& source, detail::Alternatives alternatives)
      : Node(source),
        index(source.record_ == nullptr ? source.choose_branch(alternatives)
                                        : source.open_branch(alternatives, at_)) {}
  const std::size_t index;
};

class Source::Sequence : protected Node {
 public:
  Sequence(Source& source, detail::Lengths lengths, const detail::Bounds* keys = nullptr);
  ~Sequence();
  std::size_t length = 0;

 protected:
  Plan plan_;

 private:
  unsigned outer_room_;
};

// A sequence whose elements may be refused, as duplicates are.
class Source::Attempts : Sequence {
 public:
  // For distinct elements. `keys` are their bounds, if they are plain integers.
  Attempts(Source& source, detail::Lengths lengths, detail::Rejection shortfall,
           const detail::Bounds* keys = nullptr);
  // For steps, of which most may be refused. It works hard to reach the length that it chose.
  Attempts(Source& source, detail::Lengths lengths);
  ~Attempts();
  bool more() {
    position_ = source_.position_;
    nodes_ = source_.record_ == nullptr ? 0 : source_.record_->size();
    return kept_ < length;
  }
  void keep(bool kept) {
    if (!kept || retried_) return settle(kept);
    ++kept_;
    misses_ = 0;
  }
  bool has_key() const { return kept_ < plan_.count; }
  std::uint64_t key() {
    const std::uint64_t value = source_.planned(plan_.start + kept_);
    return source_.record_ == nullptr ? value : source_.record_integer(*keys_, value);
  }

 private:
  void settle(bool kept);

  detail::Rejection shortfall_;
  std::size_t min_;
  std::size_t kept_ = 0;
  std::size_t misses_ = 0;
  std::size_t position_ = 0;
  std::size_t nodes_ = 0;
  const detail::Bounds* keys_ = nullptr;
  bool insistent_ = false;
  bool retried_ = false;
};

class Source::Filter {
 public:
  explicit Filter(Source& source)
      : source_(source),
        position_(source.position_),
        nodes_(source.record_ == nullptr ? 0 : source.record_->size()) {}
  Filter(const Filter&) = delete;
  ~Filter() {
    if (attempts_ > 0) source_.end_retries();
  }
  // Forgets the last value, or drops the case if it is not worth another try.
  void refuse(const std::source_location& place);

 private:
  Source& source_;
  std::size_t position_;
  std::size_t nodes_;
  std::size_t attempts_ = 0;
};

// One level of a generator that may call itself.
class Source::Level {
 public:
  Level(Source& source, bool lazy) : source_(source), lazy_(lazy ? 1 : 0) {
    if (source.depth_ == detail::most_nesting) source.overflow(true);
    ++source.depth_;
    source.lazy_depth_ += lazy_;
    source.lazy_calls_ += lazy_;
  }
  Level(const Level&) = delete;
  ~Level() {
    --source_.depth_;
    source_.lazy_depth_ -= lazy_;
  }

 private:
  Source& source_;
  unsigned lazy_;
};

class Source::Recursion : Node {
 public:
  // Levels with the same `generator` share one budget, which the outermost holds.
  Recursion(Source& source, const void* generator, std::size_t budget);
  ~Recursion();
  bool expands = false;

 private:
  Level level_;
  std::size_t held_back_ = 0;
  unsigned outer_room_;
  const void* generator_;
  Recursion* outermost_;
  Recursion* other_ = nullptr;  // The outermost level of another generator, further out.
  std::size_t expansions_ = 0;
};

// An argument, a member or an element: a value that may turn out a near copy of an earlier one.
class Source::Part {
 public:
  Part(Source& source, const void* type)
      : source_(source), type_(source.relating_ ? type : nullptr) {
    if (type_ != nullptr) start_ = source.enter_part(type);
  }
  Part(const Part&) = delete;
  ~Part() {
    if (type_ != nullptr) source_.leave_part(type_, start_);
  }

 private:
  Source& source_;
  const void* type_;
  std::size_t start_ = 0;
};

class Source::Resize {
 public:
  Resize(Source& source, unsigned size);
  Resize(const Resize&) = delete;
  ~Resize();

 private:
  Source& source_;
  unsigned size_;
  unsigned room_;
  bool resized_;
};

class Source::Freeze {
 public:
  explicit Freeze(Source& source) : source_(source) { ++source.frozen_; }
  Freeze(const Freeze&) = delete;
  ~Freeze() { --source_.frozen_; }

 private:
  Source& source_;
};

class Source::Draw : Node {
 public:
  Draw(Source& source, std::uint64_t key);
  ~Draw();

 private:
  bool nested_;
};

}  // namespace lawful
