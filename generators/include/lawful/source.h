// Where generators get their choices. It asks a chooser for each, records it, and keeps the limits.
#pragma once

#include <initializer_list>
#include <optional>
#include <source_location>
#include <string>

#include "lawful/detail/chooser.h"

namespace lawful {
namespace detail {

// Why a case was dropped, and where.
struct Rejection {
  const char* reason = nullptr;
  std::source_location place;
};

std::string describe(const Rejection& rejection);

inline constexpr const char* too_large = "a case that grew too large";

// Unwinds a dropped case. No std::exception, so that ordinary handlers let it through.
struct Discard {};

class Narrator;

}  // namespace detail

// Only Lawful's own generators call this. Each must add exactly one subtree to the record.
class Source final {
 public:
  // Choices are written to `record`, if there is one.
  Source(detail::Chooser& chooser, shrink::Record* record);
  Source(const Source&) = delete;

  std::uint64_t integer(const detail::Bounds& bounds) {
    return record_ == nullptr ? chooser_.integer(bounds)
                              : record_integer(bounds, chooser_.integer(bounds));
  }
  double real(const detail::RealBounds& bounds);
  // A whole sequence of integers at once. Valid until the next choice.
  std::span<const std::uint64_t> integers(
      const detail::Bounds& bounds, detail::Lengths lengths,
      detail::Arrangement arrangement = detail::Arrangement::any) {
    return record_ == nullptr
               ? chooser_.fill(bounds, lengths, arrangement)
               : record_integers(bounds, lengths, chooser_.fill(bounds, lengths, arrangement));
  }
  // A choice with one option, so that a constant is no simpler than an earlier alternative.
  void constant() {
    if (record_ != nullptr) record_constant();
  }
  unsigned size();
  // Records `no_shrink` values as it does any others, so that guidance can change them.
  void thaw() { freezes_ = false; }

  // Ends every part but the whole, for a case whose destructors have been skipped.
  void abandon();

  [[noreturn]] void reject(detail::Rejection rejection);
  const detail::Rejection& rejection() const { return rejection_; }

  detail::Narrator* narrator = nullptr;  // Only while the case is being described.

  // ---- For a chooser ----

  void restart() { rejection_.reason = nullptr; }
  [[noreturn]] void overflow(bool too_deep);
  unsigned depth() const { return depth_; }
  bool is_frozen() const { return frozen_ > 0; }
  std::size_t position() const { return chooser_.position_; }

  // ---- Each of these is a part of a value, and ends with its scope ----

  class Group;
  class Branch;
  class Sequence;
  class Attempts;
  class Filter;
  class Level;
  class Recursion;
  class Within;
  class Resize;
  class Freeze;
  class Draw;

 private:
  class Node;

  std::size_t write(shrink::Node node);
  std::uint64_t record_integer(const detail::Bounds& bounds, std::uint64_t value);
  std::span<const std::uint64_t> record_integers(const detail::Bounds& bounds,
                                                 detail::Lengths lengths,
                                                 std::span<const std::uint64_t> values);
  void record_constant();

  detail::Chooser& chooser_;
  shrink::Record* record_;
  detail::Rejection rejection_;
  Recursion* recursion_ = nullptr;
  std::optional<unsigned> fixed_size_;
  unsigned depth_ = 0;
  unsigned frozen_ = 0;
  bool freezes_ = true;
  bool drawing_ = false;
};

// A node with children, which is closed even when a generator throws.
class Source::Node {
 public:
  Node(const Node&) = delete;
  ~Node() {
    if (at_ != unopened) shrink::close(*source_.record_, at_);
  }

 protected:
  explicit Node(Source& source) : source_(source) {}

  static constexpr std::size_t unopened = ~std::size_t{0};
  Source& source_;
  std::size_t at_ = unopened;
};

class Source::Group : Node {
 public:
  explicit Group(Source& source, detail::Role role = detail::Role::plain,
                 detail::Scope scope = detail::Scope::group)
      : Node(source) {
    if (source.record_ != nullptr) open(role, scope);
  }
  ~Group() {
    if (at_ != unopened) source_.chooser_.leave(detail::Scope::group, 0, 0);
  }
  // For the narrator, which there must be.
  void name_fields(std::initializer_list<const char*> signatures) const;

 private:
  void open(detail::Role role, detail::Scope scope);
};

class Source::Branch : Node {
  const bool is_heard_;

 public:
  Branch(Source& source, detail::Alternatives alternatives)
      : Node(source),
        is_heard_(source.chooser_.hears_branches_),
        index(source.chooser_.branch(alternatives)) {
    if (source.record_ != nullptr) open(alternatives.count);
  }
  ~Branch() {
    if (is_heard_) source_.chooser_.leave(detail::Scope::branch, 0, 0);
  }
  // For the narrator, which there must be.
  void looks_like(shrink::Record nodes) const;

  const std::size_t index;

 private:
  void open(std::size_t count);
};

class Source::Sequence : protected Node, protected detail::ChosenLength {
 public:
  Sequence(Source& source, detail::Lengths lengths, detail::Members members = {})
      : Node(source), ChosenLength(source.chooser_.length(lengths, members)), max_(lengths.max) {
    if (source.record_ != nullptr) open(lengths);
  }
  ~Sequence() {
    source_.chooser_.leave(detail::Scope::sequence, detail::sequence_detail(max_, length), mark);
  }
  using ChosenLength::length;

 private:
  void open(detail::Lengths lengths);
  std::size_t max_;
};

// A sequence whose elements may be refused, as duplicates are.
class Source::Attempts : Sequence {
 public:
  // For distinct elements.
  Attempts(Source& source, detail::Lengths lengths, detail::Rejection shortfall,
           detail::Members members = {});
  // For steps, of which most may be refused. It works hard to reach the length that it chose.
  Attempts(Source& source, detail::Lengths lengths);
  ~Attempts();
  bool more() {
    position_ = source_.position();
    nodes_ = source_.record_ == nullptr ? 0 : source_.record_->size();
    return kept_ < length;
  }
  void keep(bool kept) {
    if (!kept || retried_) return settle(kept);
    ++kept_;
    misses_ = 0;
  }
  bool has_key() const { return kept_ < key_count; }
  std::uint64_t key() {
    const std::uint64_t value = source_.chooser_.keys_[first_key + kept_];
    return source_.record_ == nullptr ? value : source_.record_integer(*members_.keys, value);
  }

 private:
  void settle(bool kept);

  detail::Rejection shortfall_;
  detail::Members members_;
  std::size_t min_;
  std::size_t kept_ = 0;
  std::size_t misses_ = 0;  // Since the last element that was kept.
  std::size_t all_misses_ = 0;
  std::size_t position_ = 0;
  std::size_t nodes_ = 0;
  bool retried_ = false;
};

class Source::Filter {
 public:
  explicit Filter(Source& source)
      : source_(source),
        position_(source.position()),
        nodes_(source.record_ == nullptr ? 0 : source.record_->size()) {}
  Filter(const Filter&) = delete;
  ~Filter() {
    if (attempts_ > 0) source_.chooser_.leave(detail::Scope::retries, 0, 0);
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
  explicit Level(Source& source) : source_(source) {
    if (source.depth_ == source.chooser_.most_depth_) source.overflow(true);
    ++source.depth_;
  }
  Level(const Level&) = delete;
  ~Level() { --source_.depth_; }

 private:
  Source& source_;
};

class Source::Recursion : Node {
 public:
  struct Limits {
    std::size_t budget;  // Of nodes that are not leaves.
    std::size_t depth;   // Of those, on any one path.
  };

  // Levels with the same `generator` share one budget, which the outermost holds.
  Recursion(Source& source, const void* generator, Limits limits);
  ~Recursion();
  bool expands = false;

 private:
  Level level_;
  std::size_t held_back_ = 0;
  std::uint64_t mark_ = 0;
  const void* generator_;
  Recursion* outermost_;
  Recursion* other_ = nullptr;  // The outermost level of another generator, further out.
  std::size_t expansions_ = 0;
  std::size_t open_levels_ = 0;
};

// A scope that only the chooser hears of.
class Source::Within {
 public:
  Within(Source& source, detail::Scope scope, std::uint64_t detail)
      : chooser_(scope != detail::Scope::part || source.chooser_.hears_parts_ ? &source.chooser_
                                                                              : nullptr),
        scope_(scope),
        detail_(detail),
        mark_(chooser_ == nullptr ? 0 : chooser_->enter(scope, detail)) {}
  Within(Source& source, detail::Scope scope, const void* type)
      : Within(source, scope, std::uint64_t{reinterpret_cast<std::uintptr_t>(type)}) {}
  Within(const Within&) = delete;
  ~Within() {
    if (chooser_ != nullptr) chooser_->leave(scope_, detail_, mark_);
  }

 private:
  detail::Chooser* chooser_;
  detail::Scope scope_;
  std::uint64_t detail_;
  std::uint64_t mark_;
};

class Source::Resize {
 public:
  Resize(Source& source, unsigned size);
  ~Resize() { source_.fixed_size_ = outer_size_; }

 private:
  Source& source_;
  Within within_;
  std::optional<unsigned> outer_size_;
};

class Source::Freeze {
 public:
  explicit Freeze(Source& source) : source_(source) { source.frozen_ += source.freezes_ ? 1 : 0; }
  Freeze(const Freeze&) = delete;
  ~Freeze() { source_.frozen_ -= source_.freezes_ ? 1 : 0; }

 private:
  Source& source_;
};

class Source::Draw : Node {
 public:
  Draw(Source& source, std::uint64_t key);
  ~Draw();

 private:
  bool nested_;
  Within within_;
};

}  // namespace lawful
