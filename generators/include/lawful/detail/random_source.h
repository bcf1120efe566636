#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "lawful/detail/random.h"
#include "lawful/detail/style.h"
#include "lawful/source.h"

namespace lawful::detail {

// Makes fresh choices. They are a pure function of what `start` was given.
class RandomSource final : public Source {
 public:
  explicit RandomSource(shrink::Record* record, const Pool* pool = nullptr);

  // Begins case `index` of a run. Early cases are small.
  void start(std::uint64_t run_seed, std::uint64_t index);

  // Every value chosen so far in this case, in order.
  std::span<const std::uint64_t> log() const { return {log_.get(), position_}; }

 private:
  struct Span {
    const void* type = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  std::uint64_t choose_integer(const Bounds& bounds) override;
  double choose_real(const RealBounds& bounds) override;
  std::span<const std::uint64_t> choose_integers(const Bounds& bounds, Lengths lengths) override;
  std::size_t choose_branch(Alternatives alternatives) override;
  std::size_t choose_length(Lengths lengths) override;
  std::size_t choose_keys(const Bounds& bounds, Lengths lengths, Plan& plan) override;
  std::uint64_t planned(std::size_t at) const override { return log_[at]; }
  std::size_t choose_expansions(std::size_t available, bool outermost) override;
  unsigned choose_size(const Bounds& bounds) override;
  void enter_draw(std::uint64_t key, bool nested) override;
  void leave_draw() override;
  std::size_t enter_part(const void* type) override;
  void leave_part(const void* type, std::size_t start) override;
  void take_back(std::size_t position) override;
  bool retry(std::size_t position, std::size_t attempt) override;
  void end_retries() override;

  std::uint64_t echo_integer(const Bounds& bounds);
  std::uint64_t fresh_integer(const Bounds& bounds);
  Mode next_mode();
  template <Mode M>
  static std::uint64_t pick_in(RandomSource& self, const Bounds& bounds);
  std::uint64_t pick_character(const Bounds& bounds);
  std::uint64_t pick_member(const Bounds& bounds);
  std::span<const std::uint64_t> fill_sequence(const Bounds& bounds, Lengths lengths, bool keys);
  void restyle(std::uint64_t bits);
  std::size_t fresh_length(Lengths lengths);
  std::uint64_t* extend_log(std::size_t count) {
    if (capacity_ - position_ < count) grow_log(count);
    return log_.get() + std::exchange(position_, position_ + count);
  }
  void grow_log(std::size_t count);
  std::uint64_t logged(std::uint64_t value) { return *extend_log(1) = value; }
  bool echoing() const { return echo_.begin < echo_.end; }
  std::uint64_t echo() { return log_[echo_.begin++]; }
  std::span<const std::uint64_t> history(std::size_t end) const {
    return end > draw_begin_ ? log().subspan(draw_begin_, end - draw_begin_)
                             : log().first(arguments_end_);
  }
  double nearly(double earlier, const RealBounds& bounds);
  void recase(const Bounds& bounds, std::size_t length);
  std::span<const std::uint64_t> copy_earlier(const Bounds& bounds, Lengths lengths);

  const Pool* pool_;
  bool favours_relations_;
  std::uint64_t seed_ = 0;
  Random random_;
  Style style_;
  Mode mode_ = Mode::uniform;
  std::pair<Style, unsigned> before_retries_;
  bool retrying_ = false;
  unsigned case_size_ = 0;

  std::unique_ptr<std::uint64_t[]> log_;  // Grows uninitialised.
  std::size_t capacity_ = 0;

  // What later values may repeat. A draw sees the arguments but no other draw, so that the order
  // in which a compiler evaluates two of them does not matter.
  struct Memory {
    Span sequence;
    std::uint64_t integer = 0;
    double real = 0;
    std::uint64_t member_width = 0;  // Of the bounds of the numbers in the latest container.
    bool picked_member = false;
  };
  std::array<Span, 16> parts_;
  std::size_t part_count_ = 0;
  std::size_t first_part_ = 0;
  Memory memory_;
  Span echo_;
  std::vector<std::uint64_t> scratch_;
  std::size_t echo_start_ = 0;
  std::size_t slip_ = 0;  // The one place at which an echo differs.
  std::size_t arguments_end_ = 0;
  std::size_t draw_begin_ = 0;
  Memory after_arguments_;
  std::size_t lazy_calls_of_arguments_ = 0;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> occurrences_;
};

}  // namespace lawful::detail
