#include "integer_picker.h"

#include "words.h"

namespace lawful::detail {
namespace {

using namespace std::string_view_literals;
using Values = std::span<std::uint64_t>;

bool is_character(const Bounds& bounds) {
  return bounds.role == Role::text || bounds.role == Role::character;
}

// Overwrites a share of the values, `odds` in 256, at random places.
template <class Pick>
void sprinkle(Random& random, Values values, unsigned odds, Pick pick) {
  for (std::uint64_t left = (values.size() * odds + random.below(256)) / 256; left > 0; --left) {
    const std::uint64_t at = random.below(values.size());
    values[at] = pick();
  }
}

void write_word(IntegerPicker& picker, Values values, std::string_view word) {
  const std::uint64_t spare = values.size() - std::min(values.size(), word.size());
  const std::array places{std::uint64_t{0}, spare, picker.random.up_to(spare),
                          picker.random.up_to(spare)};
  for (std::size_t at = places[picker.random.below(4)]; at < values.size() && !word.empty(); ++at) {
    const Decoded next = first_unit(word, picker.bounds);
    if (picker.bounds.contains(next.code_point)) values[at] = next.code_point;
    word.remove_prefix(next.length);
  }
}

void fill_characters(IntegerPicker& picker, Values values) {
  const Style style = picker.style;
  const CharacterPicker usual(style.dice.usual_characters, style.seed(), picker.bounds);
  Random random = picker.random;
  for (std::uint64_t& value : values) value = usual.pick(random);
  if (style.rare_odds > 0) {
    const CharacterPicker rare(style.dice.rare_characters, style.seed(), picker.bounds);
    sprinkle(random, values, style.rare_odds, [&] { return rare.pick(random); });
  }
  picker.random = random;
}

void fill_numbers(IntegerPicker& shared, Values values) {
  // Copies that nothing else can point to stay in registers for the length of a loop.
  const Bounds bounds = shared.bounds;
  const Style style = shared.style;
  IntegerPicker picker{shared.random, bounds, style, shared.history, shared.pool, shared.last};
  const bool index = picker.bounds.role == Role::index;
  // Within one sequence, an earlier value is one of its own.
  const bool repeats = style.usual == Mode::earlier || style.rare == Mode::earlier;
  picker.with(index || style.usual == Mode::earlier ? Mode::uniform : style.usual, [&](auto next) {
    for (std::uint64_t& value : values) value = next();
  });
  if (repeats && picker.history.size() < 2) picker.history = values;
  if (!index && (style.rare_odds > 0 || repeats)) {
    picker.with(repeats ? Mode::earlier : style.rare, [&](auto next) {
      sprinkle(picker.random, values, std::max<unsigned>(style.rare_odds, repeats ? 32 : 0), next);
    });
  }
  shared.random = picker.random;
}

// Strictly ordered if there is room, in steps of one, of a few, or across the whole range.
void fill_ascending(IntegerPicker& picker, Values values) {
  Random random = picker.random;
  const std::uint64_t width = picker.bounds.max - picker.bounds.min;
  const std::uint64_t widest = width / values.size();
  if (widest == 0) {
    for (std::uint64_t at = 0; std::uint64_t& value : values)
      value = picker.bounds.min + at++ * (width + 1) / values.size();
    return;
  }
  const std::uint64_t habit = random.below(4);
  const std::uint64_t stride =
      std::min(widest, habit == 0                          ? 1
                       : habit == 1                        ? 3
                       : picker.style.usual == Mode::small ? picker.style.span
                                                           : widest);
  const std::uint64_t least = habit != 1 ? 1 : 0;
  // They start at a number of the case's style, or lead up to it, or pass through it.
  const std::uint64_t focus = picker.pick(picker.style.usual) - picker.bounds.min;
  const std::uint64_t lead = stride * (values.size() - 1) / 2 * random.below(3);
  std::uint64_t at = std::min(focus - std::min(focus, lead), width - stride * (values.size() - 1));
  const std::uint64_t choices = stride + 1 - least;
  const std::uint64_t min = picker.bounds.min;
  for (std::uint64_t& value : values) {
    value = min + at;
    at += least + random.below(choices);
  }
  picker.random = random;
}

void fill_ordered(IntegerPicker& picker, Values values, bool descending) {
  fill_ascending(picker, values);
  if (descending) std::ranges::reverse(values);
  if (picker.random.one_in(4)) std::swap(values[picker.random.below(values.size())], values.back());
}

void fill_runs(IntegerPicker& picker, Values values, std::uint64_t longest) {
  for (std::size_t at = 0; at < values.size();) {
    const std::size_t length = std::min(values.size() - at, 1 + picker.random.below(longest));
    std::ranges::fill(values.subspan(at, length), pick_integer(picker));
    at += length;
  }
}

}  // namespace

CharacterPicker::CharacterPicker(unsigned which, std::uint64_t style_bits, const Bounds& bounds) {
  struct Class {
    std::string_view table;  // Its greatest character is at most '~', and its least comes first.
    std::uint64_t first = 0;
    std::uint64_t count = 0;
  };
  // Neighbours here make sense together, as a tiny alphabet is a few in a row.
  static constexpr auto special = "\0a\n\r \t ab,\"\\'a/./:=&;a%01-.+e0()[]{}<>a*?_A#@a$"sv;
  static constexpr std::array<Class, 16> classes{{
      {{}, 'a', 26},
      {{}, 'a', 2},
      {{}, ' ', 95},
      {{}, ' ', 95},
      {{}, '0', 10},
      {"    aaeeinorstABZ019"sv},
      {"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"sv},
      {"\t\n\r\v\f   "sv},
      {special},
      {special},
      {special},
      {{}, 0, 0x80},
      {"\0\0\0\1\x1b\n"sv},
      {{}, 0x80, 0x280},
      {{}, 0x800, 0x10000 - 0x800},
      {{}, 0x10000, 0x100000},
  }};
  Class chosen = classes[which];
  if (which == 8 || which == 9) {
    Random random(style_bits + which);
    const std::size_t count = 2 + random.below(4);
    chosen.table = special.substr(random.below(special.size() - count + 1), count);
  }
  // Bytes have no characters past the first plane. They have the ends of their range in its place.
  if (which == classes.size() - 1 && bounds.min == 0 && bounds.max == 0xFF) {
    static constexpr auto ends = "\xff\xff\xff\0\0\xfe\x80\x7f"sv;
    table_ = ends.data();
    count_ = ends.size();
    return;
  }
  if (!chosen.table.empty()) {
    if (bounds.contains(static_cast<unsigned char>(classes[which].table[0])) &&
        bounds.contains('~')) {
      table_ = chosen.table.data();
      count_ = chosen.table.size();
      return;
    }
  } else if (bounds.contains(chosen.first) && bounds.contains(chosen.first + chosen.count - 1)) {
    first_ = chosen.first;
    count_ = chosen.count;
    return;
  }
  // A class that the bounds exclude gives way to all of them, or to a few.
  const std::uint64_t width = bounds.max - bounds.min;
  count_ = which % 4 == 0 ? std::min<std::uint64_t>(width, 2) + 1 : width + 1;
  first_ = bounds.min + Random(style_bits).up_to(width + 1 - count_);
}

std::uint64_t pick_integer(IntegerPicker& picker) {
  const Style& style = picker.style;
  if (picker.bounds.role == Role::plain) return picker.pick(style.usual);
  if (!is_character(picker.bounds)) return picker.uniform();
  return CharacterPicker(style.dice.usual_characters, style.seed(), picker.bounds)
      .pick(picker.random);
}

void fill_keys(IntegerPicker& picker, Values values) {
  const bool plain =
      !values.empty() && !is_character(picker.bounds) && picker.style.rare != Mode::pool;
  plain && !picker.random.one_in(4) ? fill_ascending(picker, values)
                                    : fill_integers(picker, values);
}

void fill_integers(IntegerPicker& picker, Values values) {
  if (values.empty()) return;
  const std::size_t size = values.size();
  const bool text = is_character(picker.bounds);
  // What is long is often blank, or one value throughout, and counters of runs must hold that.
  constexpr std::size_t long_size = 200;
  if (size > long_size && picker.random.one_in(4)) {
    const std::array fills{picker.bounds.min, picker.bounds.max, pick_integer(picker)};
    std::ranges::fill(values, fills[picker.random.below(fills.size())]);
    if (picker.random.one_in(4)) values[picker.random.below(size)] = pick_integer(picker);
    return;
  }
  const std::uint64_t shape = picker.random.below(size < 8 ? 64 : 24);
  if (shape < 2) return fill_runs(picker, values, shape == 0 ? 2 * size : size / 4 + 2);
  if (shape < 5 && !text) return fill_ordered(picker, values, shape == 4);

  // A period or a mirror image repeats the values at the front.
  const std::size_t fresh = shape == 5   ? std::min(size, 2 + picker.random.below(3))
                            : shape == 6 ? (size + 1) / 2
                                         : size;
  text ? fill_characters(picker, values.first(fresh)) : fill_numbers(picker, values.first(fresh));
  for (std::size_t at = fresh; at < size; ++at)
    values[at] = values[shape == 5 ? at - fresh : size - 1 - at];

  if (text && picker.style.rare == Mode::pool && !picker.pool->texts.empty()) {
    write_word(picker, values, picker.pool->texts[picker.random.below(picker.pool->texts.size())]);
  } else if (text && shape < 5) {
    write_word(picker, values, pick_word(picker.random, picker.bounds));
  }
}

}  // namespace lawful::detail
