// What a pass works with.
//
// The contract of a pass: it reads `best()` and offers edits of it. It need not check that an
// edit is simpler, new or valid. An accepted edit replaces `best()`, so positions after the edit
// may then mean something else. With no edit accepted, a pass offers the same edits every time.
// Its turn can end at any offer: from then on, `has` is false and every offer is rejected.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "lawful/detail/function_ref.h"
#include "lawful/shrink/search.h"

namespace lawful::shrink {

using detail::FunctionRef;

// The generators left out the last `lost` children of the node at `at` in a candidate.
struct Cut {
  std::size_t at;
  std::size_t lost;
};

// The answer to an offer. A discarded or filtered candidate says nothing about its neighbours.
struct Reply {
  enum Value : std::uint8_t { rejected, accepted, discarded, filtered };

  Reply(Value value) : value(value) {}
  explicit operator bool() const { return value == accepted; }

  Value value;
  bool fails = false;  // In the same way, though it may be no simpler.
  std::uint64_t state = 0;
  std::vector<Cut> cuts{};
};

class Shrinker;

// A copy of the best record under edit. Positions are those of the best record, so make edits
// that add or remove nodes last, and from right to left.
class Draft {
 public:
  Draft(Shrinker& shrinker, Record& nodes);

  void set(std::size_t at, std::uint64_t value) { nodes_[at].value = value; }

  // Replaces the children of `parent` that lie in [from, to).
  void splice(std::size_t parent, std::size_t from, std::size_t to, Nodes with = {});
  void replace(std::size_t at, Nodes with);
  void blank(std::size_t at, std::uint64_t nth = 0);
  // Removes subtrees anywhere in the record. Nothing may have been added or removed before.
  void erase(Positions doomed);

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
  // Runs an edit that is no simpler, to learn whether the law gets past the failure there.
  virtual bool escapes(Edit /*edit*/) { return false; }

  const Record& best() const { return best_; }
  const Node& operator[](std::size_t at) const { return best_[at]; }
  std::size_t parent(std::size_t at);

  // The integers and reals that are not at their origin, from left to right.
  const Positions& numbers();

  // For scanning the record: false at its end, and once no further offer will be looked at.
  bool has(std::size_t at) const { return at < best_.size() && !paused; }
  // Whether a node is in the middle of a run of equal siblings, for which the two ends can stand.
  bool is_amid_copies(std::size_t at);

  // What is known of how a number came to its value, or a sequence to its length.
  struct History {
    std::uint64_t stride = 0;  // The gcd of its steps. A law's period, if it has one, divides that.
    bool is_settled = false;   // A bisection has ended here.
  };
  History& history(const Node& node);

  std::vector<Lookalike> lookalikes;  // Of the best record.
  Record earlier;                     // The best record, when `extrapolate` last saw it.
  std::string_view move;              // The name of the running pass.

 protected:
  void swap_best(Record& better);

  bool paused = false;
  bool takes_all_as_settled = false;

 private:
  Record best_;
  std::unordered_map<std::uint64_t, History> histories_;
  // Each of these is worked out when it is first needed.
  std::vector<std::uint32_t> parents_;
  std::vector<bool> amid_copies_;
  Positions numbers_;
  bool knows_numbers_ = false;
};

}  // namespace lawful::shrink
