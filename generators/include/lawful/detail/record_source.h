#pragma once

#include <unordered_map>
#include <vector>

#include "lawful/source.h"

namespace lawful::detail {

// Reads choices from a record by structure. Where the record does not fit, it takes the nearest
// choice that does, or the simplest.
class RecordSource final : public Source {
 public:
  enum class Purpose : std::uint8_t {
    shrinking,  // Drops candidates that outgrow the record, or that change a no_shrink value.
    replaying,
  };

  RecordSource(shrink::Nodes guide, shrink::Record& record, Purpose purpose);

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
    bool unrecorded = false;  // In a draw that the recorded case never reached.
  };

  std::uint64_t choose_integer(const Bounds& bounds) override;
  double choose_real(const RealBounds& bounds) override;
  std::span<const std::uint64_t> choose_integers(const Bounds& bounds, Lengths lengths) override;
  std::size_t choose_branch(Alternatives alternatives) override;
  std::size_t choose_length(Lengths lengths) override;
  void enter_group() override;
  void enter_draw(std::uint64_t key, bool nested) override;
  void leave() override { frames_.pop_back(); }
  void take_back(std::size_t /*position*/) override {
    misfit_ = misfit_ || !frames_.back().unrecorded;
  }
  bool retry(std::size_t position, std::size_t attempt) override;
  void end_retries() override { nudge_ = 0; }
  [[noreturn]] void overflow(bool too_deep) override;

  const shrink::Node* take();
  const shrink::Node* take_inner(Kind kind);
  void enter(const shrink::Node* node, Kind kind);
  void check(const shrink::Node* node, bool fits);

  shrink::Nodes guide_;
  Purpose purpose_;
  std::vector<Frame> frames_;
  std::vector<std::uint64_t> values_;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> draws_;  // Last occurrence first.
  std::uint64_t fill_ = 0;
  std::uint64_t nudge_ = 0;
  bool misfit_ = false;
};

}  // namespace lawful::detail
