#pragma once

#include <unordered_map>
#include <vector>

#include "lawful/detail/random.h"
#include "lawful/source.h"

namespace lawful::detail {

// Reads choices from a record by structure. Where the record does not fit, it takes the nearest
// choice that does, or the simplest.
class RecordChooser final : public Chooser {
 public:
  enum class Purpose : std::uint8_t {
    shrinking,  // Drops candidates that outgrow the record, or that change a no_shrink value.
    replaying,
    mutating,  // Drops only cases that are far larger than the record.
  };

  // Its source must have a record.
  RecordChooser(shrink::Nodes guide, Purpose purpose);
  // Starts another case, with the same purpose.
  void restart(shrink::Nodes guide);

  std::uint64_t integer(const Bounds& bounds) override;
  double real(const RealBounds& bounds) override;
  std::size_t branch(Alternatives alternatives) override;
  ChosenLength length(Lengths lengths, Members members) override;
  std::span<const std::uint64_t> fill(const Bounds& bounds, Lengths lengths,
                                      Arrangement arrangement) override;
  std::uint64_t enter(Scope scope, std::uint64_t detail) override;
  void leave(Scope scope, std::uint64_t detail, std::uint64_t mark) override;
  void take_back(std::size_t /*position*/) override {
    misfit_ = misfit_ || !frames_.back().unrecorded;
  }
  bool retry(std::size_t position, std::size_t attempt) override;

  // Whether a choice did not fit, or one that the generators needed was missing.
  bool misfit() const { return misfit_; }
  // Whether any recorded choice has not been read.
  bool has_leftovers() const { return position_ != guide_.size(); }
  // Whether arguments are left over, once the generators have run and before any draw.
  bool has_spare_arguments() const;

 private:
  struct Frame {
    std::size_t next = 0;
    std::size_t end = 0;
    std::uint64_t fill = 0;   // A missing choice takes its nth simplest value.
    bool scatters = false;    // Or it is scattered.
    bool unrecorded = false;  // In a draw that the recorded case never reached.
  };

  const shrink::Node* take();
  const shrink::Node* take_inner(Kind kind);
  void go_into(const shrink::Node* node, Kind kind);
  void enter_draw(std::uint64_t key, bool nested);
  void check(const shrink::Node* node, bool fits);
  // Deep down, a scattered value takes its simplest shape, so that it ends.
  bool may_scatter() const { return scatters_ && frames_.size() < 10 && source_->depth() < 4; }
  std::uint64_t scattered(const Bounds& bounds);
  double scattered(const RealBounds& bounds);
  std::uint64_t scattered_length();

  shrink::Nodes guide_;
  Purpose purpose_;
  std::vector<Frame> frames_;
  std::vector<std::uint64_t> values_;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> draws_;  // Last occurrence first.
  std::uint64_t fill_ = 0;
  std::uint64_t nudge_ = 0;
  bool scatters_ = false;
  std::uint64_t seed_ = 0;
  Random random_{0};
  bool misfit_ = false;
};

}  // namespace lawful::detail
