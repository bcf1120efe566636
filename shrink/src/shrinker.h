// What a pass works with.
//
// The contract of a pass: it reads `best()` and offers edits of it. It need not check that an
// edit is simpler, new or valid. An accepted edit replaces `best()`, so positions after the edit
// may then mean something else. With no edit accepted, a pass offers the same edits every time.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "lawful/detail/function_ref.h"
#include "lawful/shrink/record.h"

namespace lawful::shrink {

using detail::FunctionRef;

// The answer to an offer. A discarded or filtered candidate says nothing about its neighbours.
struct Reply {
  enum Value : std::uint8_t { rejected, accepted, discarded, filtered };

  Reply(Value value) : value(value) {}
  explicit operator bool() const { return value == accepted; }

  Value value;
};

class Shrinker;

// A copy of the best record under edit. Positions are those of the best record, so make edits
// that add or remove nodes from right to left.
class Draft {
 public:
  Draft(Shrinker& shrinker, Record& nodes);

  void set(std::size_t at, std::uint64_t value) { nodes_[at].value = value; }

  // Replaces the children of `parent` that lie in [from, to).
  void splice(std::size_t parent, std::size_t from, std::size_t to, Nodes with = {});
  void replace(std::size_t at, Nodes with);
  void erase(std::size_t at) { replace(at, {}); }
  void erase(std::size_t first, std::size_t last);  // Siblings, both included.
  void blank(std::size_t at, std::uint64_t nth = 0);

 private:
  Shrinker& shrinker_;
  Record& nodes_;
};

using Edit = FunctionRef<void(Draft&)>;

class Shrinker {
 public:
  explicit Shrinker(Record best) : best_(std::move(best)) {}
  virtual ~Shrinker() = default;

  virtual Reply offer(Edit edit) = 0;

  const Record& best() const { return best_; }
  const Node& operator[](std::size_t at) const { return best_[at]; }
  std::size_t parent(std::size_t at);

  // The integers and reals that are not at their origin, from left to right.
  const Positions& numbers();

  // For scanning the record: false at its end, and once no further offer will be looked at.
  bool has(std::size_t at) const { return at < best_.size() && !stopped_; }

  // The gcd of the steps by which bisection brought a number to its value, or 0 if it did not
  // move. A law that fails periodically must have a period that divides it.
  std::unordered_map<std::uint64_t, std::uint64_t> strides;

  std::string_view move;  // The name of the running pass.

 protected:
  void swap_best(Record& better);
  void stop() { stopped_ = true; }
  bool stopped() const { return stopped_; }

 private:
  Record best_;
  std::vector<std::uint32_t> parents_;
  Positions numbers_;
  bool numbers_known_ = false;
  bool stopped_ = false;
};

}  // namespace lawful::shrink
