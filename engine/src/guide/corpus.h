// The cases that guidance builds on. Each feature is held by the case that does best at it, and of
// those by the simplest. A case that holds none is dropped.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "execute/trace.h"
#include "lawful/detail/random.h"

namespace lawful::detail {

inline constexpr std::size_t most_kept_cases = 4096;

class Corpus {
 public:
  struct Entry {
    shrink::Record record{};
    std::uint32_t bulk = 0;
    std::uint32_t edges = 0;     // The features that it holds: the edges and words,
    std::uint32_t misses = 0;    // the comparisons at which no case has had a match,
    std::uint32_t features = 0;  // and all.
    std::uint64_t spent = 0;     // The work that has gone into cases made from it.
    std::uint64_t turns = 0;
    bool awaits_descent = false;
  };

  // True if the case is kept.
  bool offer(const Trace& trace);

  bool empty() const { return entries_.empty(); }
  // The entry that has had least of its share of the work.
  std::shared_ptr<Entry> next() const;
  const Entry& any(Random& random) const { return *entries_[random.below(entries_.size())]; }

  const std::vector<std::shared_ptr<Entry>>& entries() const { return entries_; }
  std::uint64_t edges() const { return edges_; }

 private:
  struct Holder {
    Entry* entry = nullptr;
    std::uint32_t merit = 0;
  };

  std::vector<std::shared_ptr<Entry>> entries_;
  std::unordered_map<std::uint64_t, Holder> holders_;
  std::uint64_t edges_ = 0;
  std::size_t nodes_ = 0;
};

// The cases with the highest scores under one name, one for each score.
class Ladder {
 public:
  // A case takes the place of one with the same score, so that the search can cross a plateau.
  void offer(double score, const shrink::Record& record, Random& random);
  // Mostly one near the top. The longer the top has stood, the further down this looks.
  const shrink::Record& pick(Random& random);
  std::vector<const shrink::Record*> records() const;

 private:
  struct Rung {
    double score;
    shrink::Record record;
  };

  std::vector<Rung> rungs_;  // The highest first.
  std::uint64_t picks_since_rise_ = 0;
};

}  // namespace lawful::detail
