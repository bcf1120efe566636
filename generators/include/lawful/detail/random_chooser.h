#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "lawful/detail/random.h"
#include "lawful/detail/style.h"
#include "lawful/source.h"

namespace lawful::detail {

// Makes fresh choices. They are a pure function of what `start` was given.
class RandomChooser final : public Chooser {
 public:
  explicit RandomChooser(const Pool* pool = nullptr);

  // Begins case `index` of a run. Early cases are small.
  void start(std::uint64_t run_seed, std::uint64_t index);

  // Every value chosen so far in this case, in order.
  std::span<const std::uint64_t> log() const { return {log_.get(), position_}; }
  // Counts the lengths of this case as tried, once it has passed.
  void keep_lengths() {
    for (const NewLength& each : new_lengths_) *each.longest = std::max(*each.longest, each.length);
  }
  const LengthsByWidth& lengths_tried() const { return lengths_tried_; }

  std::uint64_t integer(const Bounds& bounds) override;
  double real(const RealBounds& bounds) override;
  std::size_t branch(Alternatives alternatives) override;
  ChosenLength length(Lengths lengths, Members members) override;
  std::span<const std::uint64_t> fill(const Bounds& bounds, Lengths lengths,
                                      Arrangement arrangement) override;
  std::size_t expansions(std::size_t available, bool outermost, std::uint64_t& mark) override;
  std::uint64_t enter(Scope scope, std::uint64_t detail) override;
  void leave(Scope scope, std::uint64_t detail, std::uint64_t mark) override;
  void take_back(std::size_t position) override;
  bool retry(std::size_t position, std::size_t attempt) override;

 private:
  // A stretch of the log.
  struct Span {
    std::uint64_t type = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  // How much space there is at one place in a value.
  struct Room {
    std::uint32_t length;    // The usual most for a sequence here.
    std::uint32_t siblings;  // About how many such places the value has. 0 outside any container.
  };

  // ---- chooser.cc ----

  void restyle(std::uint64_t bits);
  Mode next_mode();
  std::uint64_t echo_integer(const Bounds& bounds);
  std::uint64_t fresh_integer(const Bounds& bounds);
  template <Mode M>
  static std::uint64_t pick_in(RandomChooser& self, const Bounds& bounds);
  std::uint64_t pick_character(const Bounds& bounds);
  // `width` is about the bytes of an element, or 0 if it has parts of its own.
  std::size_t fresh_length(Lengths lengths, std::size_t width);
  std::size_t length_of_members(Lengths lengths, bool are_steps);
  std::span<const std::uint64_t> fill_sequence(const Bounds& bounds, Lengths lengths, bool keys);
  ChosenLength choose_keys(const Bounds& bounds, Lengths lengths);
  void note_length(std::uint64_t max, std::uint64_t length);
  void spread_keys_over(std::size_t length);
  void enter_draw(std::uint64_t key);
  void leave_draw();

  std::uint64_t* extend_log(std::size_t count) {
    if (capacity_ - position_ < count) grow_log(count);
    return log_.get() + std::exchange(position_, position_ + count);
  }
  void grow_log(std::size_t count);
  std::uint64_t logged(std::uint64_t value) { return *extend_log(1) = value; }
  std::span<const std::uint64_t> logged(std::span<const std::uint64_t> sequence);
  bool is_member() const { return room_.siblings > 0; }

  // ---- lengths.cc ----

  std::optional<std::size_t> unusual_length(Lengths lengths, std::size_t width);
  std::optional<std::size_t> pooled_length(Lengths lengths);
  std::optional<std::size_t> long_length(Lengths lengths, std::size_t width);
  std::size_t round_length(std::size_t most);

  // ---- branches.cc ----

  std::size_t fresh_branch(Alternatives alternatives);
  std::size_t open_ending_branch(std::size_t count);
  void enter_lazy(std::uint64_t generator);
  void leave_lazy();
  bool is_winding_down() const { return hears_branches_; }

  // ---- relations.cc ----

  bool echoing() const { return echo_.begin < echo_.end; }
  std::uint64_t echo() { return log_[echo_.begin++]; }
  void enter_part(std::uint64_t type);
  void leave_part(std::uint64_t type, std::size_t start);
  std::uint64_t pick_member(const Bounds& bounds);
  void plant_key(const Bounds& bounds, std::span<std::uint64_t> values);
  double nearly(double earlier, const RealBounds& bounds);
  void recase(const Bounds& bounds, std::size_t length);
  std::span<const std::uint64_t> copy_earlier(const Bounds& bounds, Lengths lengths);
  // The choices that a later one may repeat.
  std::span<const std::uint64_t> history(std::size_t end) const {
    return end > draw_begin_ ? log().subspan(draw_begin_, end - draw_begin_)
                             : log().first(arguments_end_);
  }

  const Pool* pool_;
  bool favours_relations_;
  std::uint64_t seed_ = 0;
  Random random_;
  Style style_;
  Mode mode_ = Mode::uniform;
  Reach reach_;
  unsigned case_size_ = 0;
  bool is_past_start_ = false;  // The likeliest cases have had their turn.
  Room room_{};
  unsigned kept_small_ = 0;  // The open `resize`s to less than the full size.
  std::optional<std::pair<Style, std::uint32_t>> before_retries_;

  std::unique_ptr<std::uint64_t[]> log_;  // Grows uninitialised.
  std::size_t capacity_ = 0;
  std::vector<std::uint64_t> scratch_;

  // A length in this case that is above any that was tried under such a maximum.
  struct NewLength {
    std::uint64_t* longest;
    std::uint64_t length;
    std::size_t position;
  };
  LengthsByWidth lengths_tried_{};
  std::vector<NewLength> new_lengths_;

  // What later values depend on. A draw sees that of the arguments but of no other draw, so that
  // the order in which a compiler evaluates two of them does not matter.
  struct Memory {
    Span sequence;
    std::uint64_t integer = 0;
    double real = 0;
    std::uint64_t key = 0;           // The latest number outside any container,
    std::uint64_t key_width = 0;     // and the width of its bounds.
    std::uint64_t member_width = 0;  // Of the bounds of the numbers in the latest container.
    std::uint32_t lazy_calls = 0;
    std::uint16_t streak_count = 0;  // The number of alternatives of the latest step, and
    std::uint16_t streak = 0;        // the one that it took.
    bool picked_member = false;
    bool has_steps = false;
    bool stays_short = false;
  };
  Memory memory_;
  Memory after_arguments_;
  std::size_t arguments_end_ = 0;
  std::size_t draw_begin_ = 0;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> occurrences_;  // Of each draw, by key.

  // The latest parts, which a later one of the same type may echo.
  std::array<Span, 16> parts_;
  std::size_t part_count_ = 0;
  std::size_t first_part_ = 0;
  Span echo_;
  std::size_t echo_start_ = 0;
  std::size_t echo_differs_at_ = 0;

  // An alternative of one choice in a lazy generator, and how often it calls that or another.
  struct Way {
    std::uint64_t generator;
    std::size_t nesting;  // Within one level of the generator.
    std::size_t count;    // Of alternatives. 0 stands for the level itself.
    std::size_t index;
    std::size_t calls;
  };
  unsigned lazy_depth_ = 0;
  std::vector<Way> open_ways_;
  std::vector<Way> known_ways_;
};

}  // namespace lawful::detail
