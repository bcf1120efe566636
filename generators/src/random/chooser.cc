#include "lawful/detail/random_chooser.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "calendar.h"
#include "integer_picker.h"
#include "real_picker.h"
#include "words.h"

namespace lawful::detail {
namespace {

constexpr std::uint64_t cases_to_full_size = 16;

// Long cases have fixed places in a run, so that each tier is met within a thousand cases.
Reach reach_of(std::uint64_t index) {
  const bool is_early = index < 1024;
  const std::uint64_t period = is_early ? 7 : 29;
  const std::uint64_t number = 1 + (is_early ? index / 7 : index / 29);
  // Its place in the period is scattered, so that no shard gets all the largest.
  if (index != (number - 1) * period + scaled(number * 0x9E3779B97F4A7C15, period)) [[likely]]
    return {};
  // A run of a hundred cases has few to spare.
  if (index < 128 && number % 4 == 1) return {};
  const auto tier = std::min<unsigned>(static_cast<unsigned>(std::countr_zero(number)), 5);
  return {true, is_early, static_cast<std::uint8_t>(tier),
          static_cast<std::uint8_t>(number >> std::min(tier + 1, 5U))};
}

}  // namespace

void Pool::add(const Pool& more) {
  integers.insert(integers.end(), more.integers.begin(), more.integers.end());
  reals.insert(reals.end(), more.reals.begin(), more.reals.end());
  texts.insert(texts.end(), more.texts.begin(), more.texts.end());
  relates = relates || more.relates;
}

RandomChooser::RandomChooser(const Pool* pool)
    : pool_(pool != nullptr && !pool->empty() ? pool : nullptr),
      favours_relations_(pool != nullptr && pool->relates) {}

void RandomChooser::start(std::uint64_t run_seed, std::uint64_t index) {
  const std::uint64_t seed = seed_ = XXH3_64bits_withSeed(&index, sizeof index, run_seed);
  random_ = Random(seed);
  const std::uint64_t bits = random_.next();
  // Sizes grow, and from then on one case in eight is smaller again.
  const std::uint64_t smaller = (seed >> 57U) * full_size >> 7U;
  const std::uint64_t later = (seed >> 54U & 7U) == 0 ? smaller : full_size;
  case_size_ = static_cast<unsigned>(
      index <= cases_to_full_size ? index * full_size / cases_to_full_size : later);
  is_past_start_ = index >= 128;
  reach_ = reach_of(index);
  room_ = {case_size_, 0};
  // The usual mode goes round, so that a short run meets each as often as it should. The slow
  // drift keeps a shard from meeting only some.
  constexpr std::uint64_t stride = 13;
  restyle((bits & ~std::uint64_t{31}) | ((run_seed + index * stride + (index >> 6U)) & 31U));
  mode_ = style_.usual;
  source_->restart();
  hears_parts_ = style_.echoes();
  hears_branches_ = drops_oversize_ = false;
  position_ = part_count_ = first_part_ = draw_begin_ = arguments_end_ = 0;
  echo_.end = 0;
  memory_ = {};
  occurrences_.clear();
  new_lengths_.clear();
}

LAWFUL_DETAIL_ALWAYS_INLINE inline void RandomChooser::restyle(std::uint64_t bits) {
  static constexpr std::array<std::uint8_t, 8> odds{0, 0, 0, 8, 32, 64, 128, 128};
  static constexpr std::array<std::uint8_t, 8> signs{0, 0, 0, 0, 1, 1, 1, 2};
  static constexpr std::array<std::uint8_t, 8> spans{1, 2, 4, 8, 16, 24, 48, 100};
  static constexpr std::array<std::uint16_t, 8> few{2, 2, 16, 256, 256, 256, 256, 256};
  const auto dice = std::bit_cast<Dice>(bits);
  style_ = {modes[dice.usual_mode],
            modes[dice.rare_mode],
            odds[dice.rare_odds],
            signs[dice.sign],
            static_cast<std::uint8_t>(std::min<unsigned>(spans[dice.span], case_size_ + 1)),
            few[dice.few],
            dice};
  // Every case then either echoes or copies, and half pick numbers near each other.
  if (favours_relations_) [[unlikely]] {
    style_.dice.relation &= 1U;
    if (dice.closeness < 2) style_.usual = dice.closeness == 0 ? Mode::earlier : Mode::anchor;
  }
  if (pool_ != nullptr && dice.pool == 0) {
    style_.rare = Mode::pool;
    style_.rare_odds = dice.pool_only != 0 ? 255 : 64;
    if (dice.pool_only != 0) style_.usual = Mode::pool;
  }
}

LAWFUL_DETAIL_NEVER_INLINE void RandomChooser::grow_log(std::size_t count) {
  if (position_ + count > most_choices) source_->overflow(false);
  capacity_ = std::min(std::bit_ceil(position_ + count + 255), most_choices);
  auto larger = std::make_unique_for_overwrite<std::uint64_t[]>(capacity_);
  std::ranges::copy(log(), larger.get());
  log_ = std::move(larger);
  keys_ = log_.get();
}

std::span<const std::uint64_t> RandomChooser::logged(std::span<const std::uint64_t> sequence) {
  logged(sequence.size());
  std::ranges::copy(sequence, extend_log(sequence.size()));
  return log().last(sequence.size());
}

// Known a number ahead, so that the processor need not wait to learn that it guessed wrong.
inline Mode RandomChooser::next_mode() {
  const std::array both{style_.usual, style_.rare};
  return std::exchange(mode_, both[random_.next() >> 56U < style_.rare_odds ? 1 : 0]);
}

template <Mode M>
LAWFUL_DETAIL_FLATTEN std::uint64_t RandomChooser::pick_in(RandomChooser& self,
                                                           const Bounds& bounds) {
  IntegerPicker picker{self.random_, bounds,
                       self.style_,  self.history(self.position_),
                       self.pool_,   self.memory_.integer};
  const std::uint64_t value = picker.pick(M);
  self.random_ = picker.random;
  if (!self.is_member()) self.memory_.key = value, self.memory_.key_width = bounds.max - bounds.min;
  return self.logged(self.memory_.integer = value);
}

std::uint64_t RandomChooser::integer(const Bounds& bounds) {
  if (bounds.min == bounds.max) return bounds.min;
  return echoing() ? echo_integer(bounds) : fresh_integer(bounds);
}

LAWFUL_DETAIL_NEVER_INLINE std::uint64_t RandomChooser::echo_integer(const Bounds& bounds) {
  const bool differs = echo_.begin == echo_differs_at_;
  const std::uint64_t value = echo() + (differs ? 2 * random_.below(2) - 1 : 0);
  return bounds.contains(value) && (!differs || random_.one_in(2)) ? logged(value)
                                                                   : fresh_integer(bounds);
}

LAWFUL_DETAIL_ALWAYS_INLINE inline std::uint64_t RandomChooser::fresh_integer(
    const Bounds& bounds) {
  const std::uint64_t width = bounds.max - bounds.min;
  if (bounds.meaning != Meaning::none && bounds.role != Role::index) [[unlikely]] {
    if (const auto edge =
            bounds.meaning == Meaning::size ? case_size_ : calendar_edge(random_, bounds, style_))
      return logged(*edge);
  }
  // A few options, as in a bool, a die or a percentage, are equally likely in many cases.
  if (width < style_.few || bounds.role == Role::index) {
    const std::uint64_t value = bounds.min + random_.below(width + 1);
    constexpr std::uint64_t fewest_keys = 16;
    if (width >= fewest_keys && !is_member()) memory_.key = value, memory_.key_width = width;
    return logged(value);
  }
  if (is_member()) {
    memory_.member_width = width;
    // A number that comes before a container of its like is often a key into it.
    if (width == memory_.key_width && bounds.contains(memory_.key) &&
        random_.one_in(room_.siblings + 1)) [[unlikely]]
      return logged(memory_.key);
  } else if (width == memory_.member_width && !random_.one_in(10)) {
    return pick_member(bounds);
  }
  // The same as for a real that follows an integer.
  if (memory_.real != 0 && style_.dice.closeness == 0 && std::abs(memory_.real) < 0x1p63)
      [[unlikely]] {
    const auto whole = static_cast<std::uint64_t>(static_cast<std::int64_t>(memory_.real));
    const std::uint64_t value = whole + random_.below(3) - 1;
    if (!is_member() && bounds.contains(value) && random_.one_in(2)) return logged(value);
  }
  // One small function for each mode keeps this path free of the others' work.
  static constexpr auto pickers = []<std::size_t... M>(std::index_sequence<M...>) {
    return std::array{&pick_in<static_cast<Mode>(M)>...};
  }(std::make_index_sequence<static_cast<std::size_t>(Mode::mixed) + 1>{});
  if (bounds.role != Role::plain) [[unlikely]]
    return pick_character(bounds);
  return pickers[static_cast<std::size_t>(next_mode())](*this, bounds);
}

LAWFUL_DETAIL_NEVER_INLINE std::uint64_t RandomChooser::pick_character(const Bounds& bounds) {
  const unsigned which = random_.below(256) < style_.rare_odds ? style_.dice.rare_characters
                                                               : style_.dice.usual_characters;
  return logged(CharacterPicker(which, style_.seed(), bounds).pick(random_));
}

double RandomChooser::real(const RealBounds& bounds) {
  if (echoing()) [[unlikely]] {
    const bool differs = echo_.begin == echo_differs_at_;
    const double earlier = std::bit_cast<double>(echo());
    const double value = favours_relations_ ? nearly(earlier, bounds) : earlier;
    const bool fits = bounds.contains(value);
    if (fits) memory_.real = value;
    if (fits && !differs) return std::bit_cast<double>(logged(std::bit_cast<std::uint64_t>(value)));
  }
  const double earlier = memory_.real;
  memory_.real = pick_real(random_, next_mode(), bounds, style_, pool_, earlier);
  // An integer and a real that are compared should often be equal, or as near as can be.
  if (style_.dice.closeness == 0 && earlier == 0 && memory_.key_width != 0) [[unlikely]] {
    const auto integer = static_cast<double>(static_cast<std::int64_t>(memory_.key));
    const double value = bounds.single ? static_cast<float>(integer) : integer;
    if (bounds.contains(value) && random_.one_in(2)) memory_.real = value;
  }
  if (favours_relations_ && style_.dice.rows != 0) [[unlikely]] {
    const double start = random_.one_in(4) ? 0 : memory_.real;
    const double value = position_ == 0 ? start : nearly(earlier, bounds);
    if (bounds.contains(value)) memory_.real = value;
  }
  logged(std::bit_cast<std::uint64_t>(memory_.real));
  return memory_.real;
}

LAWFUL_DETAIL_ALWAYS_INLINE inline std::size_t RandomChooser::fresh_length(Lengths lengths,
                                                                           std::size_t width) {
  if (lengths.max == lengths.min) return lengths.min;
  // Most sequences of a case share its habit: short, long or anything.
  static constexpr std::array<std::uint64_t, 8> longest{
      2, 8, most_choices, most_choices, most_choices, most_choices, most_choices, most_choices};
  const std::uint64_t bits = random_.next();
  const std::uint64_t usual = std::min<std::uint64_t>(lengths.max - lengths.min, room_.length);
  const std::array<std::uint64_t, 2> habits{style_.dice.lengths, bits >> 7U & 7U};
  const std::uint64_t habit = habits[(bits >> 5U & 3U) == 0 ? 1 : 0];
  const std::uint64_t least = static_cast<std::uint64_t>(habit == 2) * (usual / 2);
  std::size_t length =
      lengths.min + least + scaled(bits, std::min(usual, longest[habit]) - least + 1);

  if (is_member()) {
    // A table has rows of one length.
    if (style_.dice.lengths == 3 && (bits & 31U) != 0)
      length = lengths.min + Random(style_.seed() + room_.length).up_to(usual);
  } else {
    // A number that comes before a sequence may be an index into it, or a count of it.
    static constexpr std::array<std::int8_t, 4> by{0, 0, -1, 1};
    const std::uint64_t related = memory_.key + static_cast<std::uint64_t>(by[bits & 3U]);
    const std::uint64_t odds = 2 + 8 * static_cast<std::uint64_t>(related >= 8);
    const std::array both{length, related};
    length = both[static_cast<std::size_t>(memory_.key_width != 0) &
                  static_cast<std::size_t>(related - lengths.min <= usual) &
                  static_cast<std::size_t>((bits >> 10U & 31U) < odds)];
  }
  if (reach_.is_long || style_.rare == Mode::pool) [[unlikely]]
    length = unusual_length(lengths, width).value_or(length);
  // The limits of a length that is kept in one byte are cheap to try.
  constexpr std::size_t past_a_byte = 258;
  if (lengths.is_stated() && lengths.max > full_size && (bits >> 15U & 15U) == 0 &&
      room_.length == full_size && !reach_.is_long && !is_member()) [[unlikely]]
    length = std::max(round_length(std::min(lengths.max, past_a_byte)), lengths.min);
  return length;
}

inline void RandomChooser::note_length(std::uint64_t max, std::uint64_t length) {
  if (max == most_choices) return;
  LengthsTried& tried = lengths_tried_[static_cast<std::size_t>(std::bit_width(max))];
  tried.max = std::max(tried.max, max);
  if (length > tried.longest) [[unlikely]]
    new_lengths_.push_back({&tried.longest, length, position_});
}

// A list of entries or steps builds up some state, which is rich only if there are many of them
// with many different keys. So a mode with few values gives way to keys that are dense, or in
// order, and stays on as the rare one.
void RandomChooser::spread_keys_over(std::size_t length) {
  if (style_.usual >= Mode::edge && style_.usual <= Mode::earlier) {
    constexpr std::array instead{Mode::small, Mode::small, Mode::rising, Mode::falling};
    if (style_.rare != Mode::pool) style_.rare = style_.usual;
    style_.rare_odds = 32;
    style_.usual = instead[style_.dice.key_order];
  }
  style_.span = static_cast<std::uint8_t>(std::min<std::size_t>(2 * length, 255));
}

LAWFUL_DETAIL_ALWAYS_INLINE inline std::size_t RandomChooser::length_of_members(Lengths lengths,
                                                                                bool are_steps) {
  if (is_winding_down()) return lengths.min;
  if (echoing()) [[unlikely]] {
    const std::uint64_t length = echo();
    if (length >= lengths.min &&
        length <= std::min(lengths.max, lengths.min + echo_.end - echo_.begin))
      return length;
  }
  memory_.has_steps = memory_.has_steps || are_steps;
  // A step may cost as much as all before it, so a program is treated as having wide elements.
  std::size_t length = fresh_length(lengths, are_steps ? 64 : 0);
  if (!is_member() && style_.dice.build_up != 0) {
    // A dozen entries are enough for most shapes of state, and any two of them are soon paired.
    constexpr std::size_t few = 5;
    const std::size_t most = std::min<std::size_t>(lengths.max - lengths.min, room_.length);
    const bool is_usual = !reach_.is_long && style_.rare != Mode::pool;
    if (is_usual && !are_steps && style_.dice.build_up == 1 && is_past_start_) {
      length = lengths.min + std::min(most, few + random_.below(10));
    } else if (is_usual && length < lengths.min + (are_steps ? most / 4 : 8)) {
      length = lengths.min + random_.up_to(most);
    }
    if (length >= few) spread_keys_over(length);
  }
  return length;
}

ChosenLength RandomChooser::length(Lengths lengths, Members members) {
  ChosenLength chosen = members.keys != nullptr && !is_winding_down()
                            ? choose_keys(*members.keys, lengths)
                            : ChosenLength{logged(length_of_members(lengths, members.are_steps))};
  chosen.is_meant = reach_.is_long && chosen.length == lengths.max && !is_member();
  chosen.mark = std::bit_cast<std::uint64_t>(room_);
  // The more elements, the smaller each, so that nested containers do not multiply.
  const std::uint32_t share = 4 * room_.length / static_cast<std::uint32_t>(chosen.length + 3);
  room_ = {std::min(room_.length, std::max(share, 2U)),
           static_cast<std::uint32_t>(std::clamp<std::uint64_t>(
               std::max(room_.siblings, 1U) * std::uint64_t{chosen.length}, 1, most_choices))};
  return chosen;
}

std::span<const std::uint64_t> RandomChooser::fill(const Bounds& bounds, Lengths lengths,
                                                   Arrangement /*arrangement*/) {
  const std::span<const std::uint64_t> values = fill_sequence(bounds, lengths, false);
  note_length(lengths.max, values.size());
  return values;
}

LAWFUL_DETAIL_ALWAYS_INLINE inline std::span<const std::uint64_t> RandomChooser::fill_sequence(
    const Bounds& bounds, Lengths lengths, bool keys) {
  if (echoing()) [[unlikely]] {
    const std::size_t length = logged(length_of_members(lengths, false));
    for (std::size_t i = 0; i < length; ++i)
      bounds.min == bounds.max ? logged(bounds.min) : integer(bounds);
    if (favours_relations_ && bounds.role != Role::plain) recase(bounds, length);
    return log().last(length);
  }
  const bool copies = style_.rare == Mode::pool || (memory_.sequence.end > 0 && style_.copies());
  if (copies && random_.one_in(room_.length < 10 ? 8 : 2)) [[unlikely]] {
    if (const std::span<const std::uint64_t> copy = copy_earlier(bounds, lengths); !copy.empty())
      return copy;
  }
  const std::size_t length =
      fresh_length(lengths, bounds.role == Role::plain ? std::max((bounds.bits + 7U) / 8, 1U) : 1);
  const std::size_t start = position_;
  if (style_.writes_words() && takes_words(bounds) && !keys) [[unlikely]] {
    const bool keeps_length = reach_.is_long || style_.rare == Mode::pool || kept_small_ > 0;
    write_words(random_, bounds, style_, keeps_length ? Lengths{length, length} : lengths, length,
                scratch_);
    const std::span<const std::uint64_t> text = logged(scratch_);
    if (!text.empty()) memory_.sequence = {0, start + 1, position_};
    return text;
  }
  std::uint64_t* const logged_length = extend_log(length + 1);
  *logged_length = length;
  const std::span values(logged_length + 1, length);
  IntegerPicker picker{random_, bounds, style_, history(start), pool_, memory_.integer};
  keys ? fill_keys(picker, values) : fill_integers(picker, values);
  random_ = picker.random;
  if (length == 0) return values;
  if (memory_.key_width == bounds.max - bounds.min) plant_key(bounds, values);
  memory_.sequence = {0, start + 1, position_};
  if (length > 1 && bounds.role == Role::plain) memory_.member_width = bounds.max - bounds.min;
  return values;
}

// In order, which lets a tree take each at its end.
ChosenLength RandomChooser::choose_keys(const Bounds& bounds, Lengths lengths) {
  const std::size_t drawn = fill_sequence(bounds, lengths, true).size();
  const std::size_t start = position_ - drawn;
  const std::span keys(log_.get() + start, drawn);
  const auto offset = [&](std::uint64_t key) { return key - bounds.min; };
  if (!std::ranges::is_sorted(keys, {}, offset)) std::ranges::sort(keys, {}, offset);
  const std::size_t count = drawn - std::ranges::unique(keys).size();
  log_[start - 1] = count;
  position_ = start + count;
  memory_.sequence.end = std::min(memory_.sequence.end, position_);
  // A long case meant its length, so the keys that were repeats are replaced one by one.
  return {.length = reach_.is_long ? drawn : std::max(count, lengths.min),
          .first_key = start,
          .key_count = count};
}

std::uint64_t RandomChooser::enter(Scope scope, std::uint64_t detail) {
  const auto outer_room = std::bit_cast<std::uint64_t>(room_);
  switch (scope) {
    case Scope::part: return enter_part(detail), position_;
    case Scope::draw: enter_draw(detail); break;
    case Scope::lazy: enter_lazy(detail); break;
    case Scope::resize:
      room_.length = static_cast<std::uint32_t>(detail);
      kept_small_ += detail < full_size ? 1 : 0;
      break;
    default: break;
  }
  return outer_room;
}

void RandomChooser::leave(Scope scope, std::uint64_t detail, std::uint64_t mark) {
  if (scope == Scope::sequence || scope == Scope::recursion) [[likely]] {
    room_ = std::bit_cast<Room>(mark);
    if (scope == Scope::sequence) note_length(detail >> 32U, detail & 0xFFFFFFFFU);
    return;
  }
  switch (scope) {
    case Scope::part: leave_part(detail, mark); break;
    case Scope::draw: leave_draw(); break;
    case Scope::branch: open_ways_.pop_back(); break;
    case Scope::resize:
      room_ = std::bit_cast<Room>(mark);
      kept_small_ -= detail < full_size ? 1 : 0;
      break;
    case Scope::lazy:
      room_ = std::bit_cast<Room>(mark);
      leave_lazy();
      break;
    case Scope::retries:
      if (before_retries_)
        std::tie(style_, room_.length) = *std::exchange(before_retries_, std::nullopt);
      break;
    default: break;
  }
}

void RandomChooser::enter_draw(std::uint64_t key) {
  if (occurrences_.empty()) {
    arguments_end_ = position_;
    after_arguments_ = memory_;
  }
  auto seen = std::ranges::find(occurrences_, key, &std::pair<std::uint64_t, std::uint64_t>::first);
  if (seen == occurrences_.end()) seen = occurrences_.insert(seen, {key, 0});
  // A draw in a loop would otherwise have a whole volume each time round.
  constexpr std::uint64_t most_long_draws = 3;
  memory_.stays_short = seen->second >= most_long_draws;
  random_ = Random(Random(seed_ + key).next() + seen->second++);
  // Draws cannot echo each other, but two that share a stream come out equal or close.
  if (hears_parts_ && random_.one_in(2)) random_ = Random(~seed_);
  next_mode();
  draw_begin_ = position_;
  first_part_ = part_count_;
}

void RandomChooser::leave_draw() {
  memory_ = after_arguments_;
  echo_.end = 0;
}

// The style, or the size, may be the very thing that stands in the way.
bool RandomChooser::retry(std::size_t /*position*/, std::size_t attempt) {
  if (attempt < 3) return true;
  if (!before_retries_) before_retries_ = {style_, room_.length};
  const unsigned size = std::exchange(case_size_, full_size);
  restyle(random_.next());
  case_size_ = size;
  next_mode();
  room_.length = std::max(
      room_.length, static_cast<std::uint32_t>(std::min<std::size_t>(2 * attempt, full_size)));
  return true;
}

}  // namespace lawful::detail
