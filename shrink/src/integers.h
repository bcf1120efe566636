// The searches for a simpler integer.
#pragma once

#include <utility>

#include "lawful/shrink/order.h"
#include "shrinker.h"

namespace lawful::shrink {

// One or more integers of equal value, changed as one.
class Integers {
 public:
  Integers(Shrinker& s, Positions all) : s_(s), all_(std::move(all)), size_(s.best().size()) {}

  // 953 -> 900, by bisection.
  void lower();
  // What bisection steps over: 11 -> 3, '%' -> 'A', 7000013 -> 13. No stride that it tries without
  // a reason is above `longest`. True if it has found nothing, though the law's failures are
  // scattered.
  bool probe(std::uint64_t longest);

 private:
  bool is_live() const;
  const Node& node() const { return s_[all_[0]]; }
  Offset offset() const { return offset_of(node()); }
  void set(Draft& draft, Offset to) const;

  Reply offer(Offset to);
  Reply offer(std::uint64_t distance) { return offer({distance, is_live() && offset().below}); }
  Reply offer_across();
  bool scan(std::uint64_t most);
  bool descend(std::uint64_t stride);
  bool is_threshold();
  bool try_strides(std::uint64_t longest);

  Shrinker& s_;
  Positions all_;
  std::size_t size_;
};

}  // namespace lawful::shrink
