#include "lawful/detail/random_source.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "integer_picker.h"
#include "real_picker.h"

namespace lawful::detail {
namespace {

constexpr std::uint64_t first_small_cases = 3;
constexpr std::uint64_t cases_to_full_size = 16;

}  // namespace

void Pool::add(const Pool& more) {
  integers.insert(integers.end(), more.integers.begin(), more.integers.end());
  reals.insert(reals.end(), more.reals.begin(), more.reals.end());
  texts.insert(texts.end(), more.texts.begin(), more.texts.end());
  relates = relates || more.relates;
}

RandomSource::RandomSource(shrink::Record* record, const Pool* pool)
    : Source(record),
      pool_(pool != nullptr && !pool->empty() ? pool : nullptr),
      favours_relations_(pool != nullptr && pool->relates) {}

void RandomSource::start(std::uint64_t run_seed, std::uint64_t index) {
  const std::uint64_t seed = seed_ = XXH3_64bits_withSeed(&index, sizeof index, run_seed);
  random_ = Random(seed);
  const std::uint64_t bits = random_.next();
  // Sizes grow, and from then on one case in eight is smaller again.
  const std::uint64_t smaller = (bits >> 57U) * full_size >> 7U;
  const std::uint64_t later = (bits >> 54U & 7U) == 0 ? smaller : full_size;
  case_size_ = static_cast<unsigned>(
      index <= cases_to_full_size ? index * full_size / cases_to_full_size : later);
  restart(case_size_);
  // The usual mode goes round, so that a short run meets each as often as it should. The slow
  // drift keeps a shard from meeting only some.
  constexpr std::uint64_t stride = 13;
  restyle((bits & ~std::uint64_t{31}) | ((run_seed + index * stride + (index >> 6U)) & 31U));
  if (index < first_small_cases) [[unlikely]]
    style_.usual = style_.rare = Mode::small;
  mode_ = style_.usual;
  relating_ = style_.relates();
  position_ = part_count_ = first_part_ = lazy_calls_ = draw_begin_ = arguments_end_ = 0;
  echo_.end = 0;
  memory_ = {};
  occurrences_.clear();
}

[[gnu::always_inline]] inline void RandomSource::restyle(std::uint64_t bits) {
  static constexpr std::array<std::uint8_t, 8> odds{0, 0, 0, 8, 32, 64, 128, 128};
  static constexpr std::array<std::uint8_t, 8> signs{0, 0, 0, 0, 1, 1, 1, 2};
  static constexpr std::array<std::uint8_t, 8> spans{1, 2, 4, 8, 16, 24, 48, 100};
  style_.bits = bits;
  style_.usual = modes[style_.field(0, 5)];
  style_.rare = modes[style_.field(5, 5)];
  style_.rare_odds = odds[style_.field(10, 3)];
  static constexpr std::array<std::uint16_t, 8> few{2, 2, 16, 256, 256, 256, 256, 256};
  style_.few = few[style_.field(45, 3)];
  style_.sign = signs[style_.field(13, 3)];
  style_.span =
      static_cast<std::uint8_t>(std::min<unsigned>(spans[style_.field(16, 3)], case_size_ + 1));
  if (favours_relations_) [[unlikely]]
    style_.favour_relations();
  if (pool_ != nullptr && style_.pooled()) {
    style_.rare = Mode::pool;
    style_.rare_odds = style_.field(19, 1) == 0 ? 255 : 64;
    if (style_.rare_odds == 255) style_.usual = Mode::pool;
  }
}

[[gnu::noinline]] void RandomSource::grow_log(std::size_t count) {
  if (position_ + count > most_choices) overflow(false);
  capacity_ = std::min(std::bit_ceil(position_ + count + 255), most_choices);
  auto larger = std::make_unique_for_overwrite<std::uint64_t[]>(capacity_);
  std::ranges::copy(log(), larger.get());
  log_ = std::move(larger);
}

// Known a number ahead, so that the processor need not wait to learn that it guessed wrong.
inline Mode RandomSource::next_mode() {
  const std::array both{style_.usual, style_.rare};
  return std::exchange(mode_, both[random_.next() >> 56U < style_.rare_odds ? 1 : 0]);
}

template <Mode M>
[[gnu::flatten]] std::uint64_t RandomSource::pick_in(RandomSource& self, const Bounds& bounds) {
  IntegerPicker picker{self.random_, bounds,
                       self.style_,  self.history(self.position_),
                       self.pool_,   self.memory_.integer};
  const std::uint64_t value = picker.pick(M);
  self.random_ = picker.random;
  return self.logged(self.memory_.integer = value);
}

std::uint64_t RandomSource::choose_integer(const Bounds& bounds) {
  if (bounds.min == bounds.max) return bounds.min;
  return echoing() ? echo_integer(bounds) : fresh_integer(bounds);
}

[[gnu::noinline]] std::uint64_t RandomSource::echo_integer(const Bounds& bounds) {
  const bool slips = echo_.begin == slip_;
  const std::uint64_t value = echo() + (slips ? 2 * random_.below(2) - 1 : 0);
  return bounds.contains(value) && (!slips || random_.one_in(2)) ? logged(value)
                                                                 : fresh_integer(bounds);
}

[[gnu::always_inline]] inline std::uint64_t RandomSource::fresh_integer(const Bounds& bounds) {
  const std::uint64_t width = bounds.max - bounds.min;
  // A few options, as in a bool, a die or a percentage, are equally likely in many cases.
  if (width < style_.few || bounds.role == Role::index)
    return logged(bounds.min + random_.below(width + 1));
  if (containers_ > 0) {
    memory_.member_width = width;
  } else if (width == memory_.member_width && !random_.one_in(10)) {
    return pick_member(bounds);
  }
  // One small function for each mode keeps this path free of the others' work.
  static constexpr auto pickers = []<std::size_t... M>(std::index_sequence<M...>) {
    return std::array{&pick_in<static_cast<Mode>(M)>...};
  }(std::make_index_sequence<static_cast<std::size_t>(Mode::mixed) + 1>{});
  if (bounds.role != Role::plain) [[unlikely]]
    return pick_character(bounds);
  return pickers[static_cast<std::size_t>(next_mode())](*this, bounds);
}

[[gnu::noinline]] std::uint64_t RandomSource::pick_character(const Bounds& bounds) {
  const unsigned which =
      random_.below(256) < style_.rare_odds ? style_.rare_characters() : style_.usual_characters();
  return logged(CharacterPicker(which, style_.bits, bounds).pick(random_));
}

double RandomSource::choose_real(const RealBounds& bounds) {
  if (echoing()) [[unlikely]] {
    const bool slips = echo_.begin == slip_;
    const double earlier = std::bit_cast<double>(echo());
    const double value = favours_relations_ ? nearly(earlier, bounds) : earlier;
    const bool fits = value >= bounds.min && value <= bounds.max &&
                      (!bounds.single || static_cast<float>(value) == value);
    if (fits) memory_.real = value;
    if (fits && !slips) return std::bit_cast<double>(logged(std::bit_cast<std::uint64_t>(value)));
  }
  const double earlier = memory_.real;
  memory_.real = pick_real(random_, next_mode(), bounds, style_, pool_, earlier);
  if (favours_relations_ && style_.makes_rows()) [[unlikely]] {
    const double start = random_.one_in(4) ? 0 : memory_.real;
    const double value = position_ == 0 ? start : nearly(earlier, bounds);
    if (value >= bounds.min && value <= bounds.max &&
        (!bounds.single || static_cast<float>(value) == value))
      memory_.real = value;
  }
  logged(std::bit_cast<std::uint64_t>(memory_.real));
  return memory_.real;
}

[[gnu::always_inline]] inline std::size_t RandomSource::fresh_length(Lengths lengths) {
  const std::uint64_t most = lengths.max - lengths.min;
  if (most == 0 || (lazy_depth_ > 0 && lazy_calls_ > case_size_)) return lengths.min;
  const std::uint64_t usual = std::min<std::uint64_t>(most, room_);
  const std::uint64_t bits = random_.next();
  const bool unbounded = lengths.max == most_choices;

  if (style_.rare == Mode::pool && !pool_->integers.empty() && room_ == case_size_ &&
      (bits & 64U) == 0) [[unlikely]] {
    constexpr std::uint64_t longest_pooled = 5000;
    const std::uint64_t pooled = pool_->integers[random_.below(pool_->integers.size())];
    if (pooled >= lengths.min && pooled <= std::min<std::uint64_t>(lengths.max, longest_pooled))
      return pooled;
  }
  // Now and then a length that fills a buffer, or just misses; the longer, the rarer.
  if ((bits & 31U) == 0 && room_ >= full_size) [[unlikely]] {
    constexpr unsigned longest_exponent = 12;
    const auto exponent = std::min(
        4 + static_cast<unsigned>(std::countr_zero(random_.next() | 256U)), longest_exponent);
    const std::uint64_t buffer =
        (std::uint64_t{1} << random_.up_to(1) << exponent) + random_.below(3) - 1;
    if (!unbounded && random_.below(2 * most) <
                          std::max<std::uint64_t>(std::min<std::uint64_t>(most, 1024), most / 16)) {
      return lengths.max;
    }
    return buffer < lengths.min ? lengths.min : std::min<std::uint64_t>(buffer, lengths.max);
  }
  // Most sequences of a case share its habit: short, long or anything.
  static constexpr std::array<std::uint64_t, 8> longest{
      2, 8, most_choices, most_choices, most_choices, most_choices, most_choices, most_choices};
  const std::array<std::uint64_t, 2> habits{style_.length_habit(), bits >> 7U & 7U};
  const std::uint64_t habit = habits[(bits >> 5U & 3U) == 0 ? 1 : 0];
  const std::uint64_t least = static_cast<std::uint64_t>(habit == 2) * (usual / 2);
  const std::uint64_t greatest = std::min(usual, longest[habit]);
  return lengths.min + least + scaled(bits, greatest - least + 1);
}

std::size_t RandomSource::choose_length(Lengths lengths) {
  if (echoing()) [[unlikely]] {
    const std::uint64_t length = echo();
    if (length >= lengths.min &&
        length <= std::min(lengths.max, lengths.min + echo_.end - echo_.begin)) {
      return logged(length);
    }
  }
  std::size_t length = fresh_length(lengths);
  if (containers_ == 0 && style_.builds_up()) {
    constexpr std::size_t few = 8;
    if (length < lengths.min + few)
      length = lengths.min + random_.up_to(std::min<std::size_t>(lengths.max - lengths.min, room_));
    if (length > few) style_.spread_over(length);
  }
  return logged(length);
}

std::span<const std::uint64_t> RandomSource::choose_integers(const Bounds& bounds,
                                                             Lengths lengths) {
  return fill_sequence(bounds, lengths, false);
}

[[gnu::always_inline]] inline std::span<const std::uint64_t> RandomSource::fill_sequence(
    const Bounds& bounds, Lengths lengths, bool keys) {
  if (echoing()) [[unlikely]] {
    const std::size_t length = choose_length(lengths);
    for (std::size_t i = 0; i < length; ++i)
      bounds.min == bounds.max ? logged(bounds.min) : choose_integer(bounds);
    if (favours_relations_ && bounds.role != Role::plain) recase(bounds, length);
    return log().last(length);
  }
  const bool copies = style_.rare == Mode::pool || (memory_.sequence.end > 0 && style_.copies());
  if (copies && random_.one_in(room_ < 10 ? 8 : 2)) [[unlikely]] {
    if (const std::span<const std::uint64_t> copy = copy_earlier(bounds, lengths); !copy.empty())
      return copy;
  }
  const std::size_t length = fresh_length(lengths);
  const std::size_t start = position_;
  std::uint64_t* const logged_length = extend_log(length + 1);
  *logged_length = length;
  const std::span values(logged_length + 1, length);
  IntegerPicker picker{random_, bounds, style_, history(start), pool_, memory_.integer};
  keys ? fill_keys(picker, values) : fill_integers(picker, values);
  random_ = picker.random;
  if (length > 0) memory_.sequence = {nullptr, start + 1, position_};
  if (length > 1 && bounds.role == Role::plain) memory_.member_width = bounds.max - bounds.min;
  return values;
}

// In order, which lets a tree take each at its end.
std::size_t RandomSource::choose_keys(const Bounds& bounds, Lengths lengths, Plan& plan) {
  const std::size_t drawn = fill_sequence(bounds, lengths, true).size();
  const std::size_t start = position_ - drawn;
  const std::span keys(log_.get() + start, drawn);
  const auto offset = [&](std::uint64_t key) { return key - bounds.min; };
  if (!std::ranges::is_sorted(keys, {}, offset)) std::ranges::sort(keys, {}, offset);
  const std::size_t count = drawn - std::ranges::unique(keys).size();
  log_[start - 1] = count;
  position_ = start + count;
  memory_.sequence.end = std::min(memory_.sequence.end, position_);
  plan = {start, count};
  return std::max(count, lengths.min);
}

std::size_t RandomSource::choose_branch(Alternatives alternatives) {
  const std::size_t count = alternatives.count;
  if (echoing()) [[unlikely]] {
    if (const std::uint64_t index = echo(); index < count) return logged(index);
  }
  // A lazy generator that has had its share winds down through its first alternatives.
  if (lazy_depth_ > 0 && lazy_calls_ > case_size_ && !random_.one_in(8 * count)) [[unlikely]]
    return logged(0);
  if (alternatives.totals != nullptr) {
    const std::span totals(alternatives.totals, count);
    const auto found = std::ranges::upper_bound(totals, random_.below(totals.back()));
    return logged(static_cast<std::uint64_t>(found - totals.begin()));
  }
  // A swarming case leaves some alternatives out, so that the others come in long streaks. Deep
  // down it does not, as the one left out might be the way to stop.
  constexpr unsigned deepest_swarm = 8;
  const std::uint64_t bits = random_.next();
  std::uint64_t index = scaled(bits, count);
  if (style_.swarms() && depth_ < deepest_swarm) {
    const std::uint64_t allowed = Random(style_.bits + count).next();
    for (unsigned tries = 0; tries < 16 && (allowed >> (index % 64) & 1U) == 0; ++tries)
      index = random_.below(count);
  }
  return logged(index);
}

std::size_t RandomSource::choose_expansions(std::size_t available, bool outermost) {
  const std::uint64_t bits = random_.next();
  std::uint64_t own = 0;
  if (echoing()) [[unlikely]] {
    own = echo() == 0 ? 0 : available;
  } else if (outermost) {
    const std::uint64_t most =
        std::min<std::uint64_t>(available, available * room_ / full_size + 1);
    own = scaled(bits, (style_.length_habit() < 2 ? std::min<std::uint64_t>(most, 4) : most) + 1);
  } else {
    // A greedy case lets the first child take all, and grows deep where others grow wide.
    const std::array shares{scaled(bits, available + 1), available};
    own = shares[(bits & 3U) < style_.greed() + style_.greed() / 3 ? 1 : 0];
  }
  logged(own > 0 ? 1 : 0);
  return own;
}

unsigned RandomSource::choose_size(const Bounds& bounds) {
  if (echoing()) echo();
  return static_cast<unsigned>(logged(std::min<std::uint64_t>(size_, bounds.max)));
}

void RandomSource::enter_draw(std::uint64_t key, bool nested) {
  if (nested) return;
  if (occurrences_.empty()) {
    arguments_end_ = position_;
    after_arguments_ = memory_;
    lazy_calls_of_arguments_ = lazy_calls_;
  }
  auto seen = std::ranges::find(occurrences_, key, &std::pair<std::uint64_t, std::uint64_t>::first);
  if (seen == occurrences_.end()) seen = occurrences_.insert(seen, {key, 0});
  random_ = Random(Random(seed_ + key).next() + seen->second++);
  // Draws cannot echo each other, but two that share a stream come out equal or close.
  if (relating_ && random_.one_in(2)) random_ = Random(~seed_);
  next_mode();
  draw_begin_ = position_;
  first_part_ = part_count_;
}

// The style, or the size, may be the very thing that stands in the way.
bool RandomSource::retry(std::size_t /*position*/, std::size_t attempt) {
  if (attempt < 3) return true;
  if (!retrying_) {
    retrying_ = true;
    before_retries_ = {style_, room_};
  }
  const unsigned size = std::exchange(case_size_, full_size);
  restyle(random_.next());
  case_size_ = size;
  next_mode();
  room_ = std::max(room_, static_cast<unsigned>(std::min<std::size_t>(2 * attempt, full_size)));
  return true;
}

void RandomSource::end_retries() {
  if (std::exchange(retrying_, false)) std::tie(style_, room_) = before_retries_;
}

}  // namespace lawful::detail
