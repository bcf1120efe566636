// The strategy of small cases: the simplest, and then the others by the sum of their ranks. If the
// run has room for the whole domain, they are all of it.
#pragma once

#include <vector>

#include "execute/executor.h"

namespace lawful::detail {

class SmallCases {
 public:
  // How many to run now, in a run that has made `made` cases, has room for `room` more, and can
  // put up with `waste` tries that make none.
  std::uint64_t due(std::uint64_t made, std::uint64_t room, std::uint64_t waste) const;
  // Whether that is enough for all that the domain is known to have left.
  bool may_finish_within(std::uint64_t room, std::uint64_t waste) const;
  // The number of cases after which more of them will be due.
  static std::uint64_t next_turn(std::uint64_t made);

  // At least one, unless `is_spent`. The order does not depend on `most`.
  Stretch next(std::uint64_t most);
  // Takes in what came of the last stretch.
  void learn(const Tally& tally);

  bool is_spent() const { return taken_ == batch_.size() && forks_.empty(); }
  // Whether every case of the domain has run.
  bool is_whole() const { return is_spent() && !is_partial_; }

 private:
  struct Waiting {
    bool operator<(const Waiting& other) const;
    Fork fork;
    std::uint64_t arrival;
  };

  void wait(const Fork& fork);
  void fill_batch();

  // A batch is chosen before any of it runs, so that threads and workers can take it in one go.
  std::vector<std::uint64_t> batch_{simplest_case};
  std::size_t taken_ = 0;
  Findings of_batch_;
  std::vector<Waiting> forks_;  // A heap, with the lightest on top.
  std::uint64_t arrivals_ = 0;
  Uint128 known_left_ = 1;  // The domain has at least this many tries to come.

  std::uint64_t kept_ = 0;
  std::uint64_t discards_ = 0;
  std::uint64_t dead_ends_ = 0;
  std::uint64_t oversize_ = 0;
  bool is_partial_ = false;
};

// Runs about `count` small cases again, quietly. Returns the stretch of them that ends in a
// failure.
std::optional<Stretch> first_failing_small_cases(Executor& executor, const Input& input,
                                                 std::uint64_t count);

}  // namespace lawful::detail
