// Makes the cases of a domain one by one, from the simplest.
//
// Each choice has a rank among its options, 0 for the simplest. A case is fixed by its choices of
// a higher rank, which are packed into its index. A case that has run shows what can follow it:
// each choice after the last of those is a fork. Taking every rank of every fork, starting from
// the simplest case, comes to each case of the domain exactly once.
#pragma once

#include <optional>
#include <thread>
#include <vector>

#include "lawful/detail/chooser.h"

namespace lawful::detail {

// The index of the simplest case. That of every enumerated case has this bit, and no other does.
inline constexpr std::uint64_t simplest_case = std::uint64_t{1} << 63U;
inline bool is_enumerated(std::uint64_t index) { return index >= simplest_case; }

// A choice that has other ranks to try.
struct Fork {
  // That of the case which takes `rank` here. Nothing, if it cannot be packed.
  std::optional<std::uint64_t> index() const;

  std::uint64_t prefix = 0;  // The packed choices before it, and its own place.
  std::uint64_t prefix_bits = 0;
  std::uint64_t rank = 1;
  std::uint64_t last_rank = 0;
  std::uint64_t weight = 0;  // The sum of the ranks of that case.
};

// What some enumerated cases have shown of their domain.
struct Findings {
  void add(const Findings& later);

  std::vector<Fork> forks{};
  std::uint64_t dead_ends = 0;  // Choices that make no value, as a filter refuses them, say.
  std::uint64_t oversize = 0;   // Those of them that grew past a limit.
  bool is_partial = false;      // The domain has cases to which no fork leads.
};

class EnumeratingChooser final : public Chooser {
 public:
  EnumeratingChooser();

  void start(std::uint64_t index);
  // Adds what the case has shown. False if it was a dead end, and so no case.
  bool finish(Findings& findings);
  // Every value chosen so far in this case, as the random chooser would log it.
  std::span<const std::uint64_t> log() const { return log_; }

  std::uint64_t integer(const Bounds& bounds) override;
  double real(const RealBounds& bounds) override;
  std::size_t branch(Alternatives alternatives) override {
    return logged(rank(alternatives.count - 1));
  }
  ChosenLength length(Lengths lengths, Members members) override;
  std::span<const std::uint64_t> fill(const Bounds& bounds, Lengths lengths,
                                      Arrangement arrangement) override;
  std::uint64_t enter(Scope scope, std::uint64_t detail) override;
  void leave(Scope scope, std::uint64_t detail, std::uint64_t mark) override;
  [[noreturn]] void take_back(std::size_t position) override;
  bool retry(std::size_t /*position*/, std::size_t /*attempt*/) override { return false; }

 private:
  std::uint64_t rank(std::uint64_t last);
  std::uint64_t logged(std::uint64_t value) {
    log_.push_back(value);
    keys_ = log_.data();
    return value;
  }
  void unpack_next();
  std::size_t choose_length(Lengths lengths);

  std::uint64_t packed_ = 0;
  unsigned unpacked_bits_ = 0;
  std::size_t next_place_ = 0;   // Of the next choice whose rank is above 0.
  std::uint64_t next_rank_ = 0;  // 0 once there is none.
  std::uint64_t weight_ = 0;
  std::size_t fixed_size_ = most_choices;  // By `resize`.
  std::thread::id thread_;
  bool is_on_other_thread_ = false;
  bool is_partial_ = false;
  std::vector<Fork> forks_;
  std::vector<std::uint64_t> log_;
};

}  // namespace lawful::detail
