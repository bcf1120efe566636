#include "words.h"

#include <array>

namespace lawful::detail {
namespace {

using namespace std::string_view_literals;

// clang-format off
// They are also tried in capitals, and with a capital first.
constexpr std::array keywords{
    "null"sv, "true"sv, "false"sv, "nan"sv, "NaN"sv, "inf"sv, "-inf"sv, "Infinity"sv, "undefined"sv,
    "none"sv, "nil"sv, "yes"sv, "no"sv, "on"sv, "off"sv, "if"sv, "or"sv, "and"sv, "not"sv, "con"sv};

constexpr std::array escapes{
    "\r\n"sv, "\r\n"sv, "\n\n"sv, "\\"sv, "\\\\"sv, "\\\""sv, "\\n"sv, "\\0"sv, "\\x"sv, "\\u"sv,
    "\\u0000"sv, "\\ud800"sv, "%"sv, "%s"sv, "%n"sv, "%%"sv, "%2"sv, "%20"sv, "%00"sv, "%2F"sv,
    "&amp;"sv, "&#0;"sv, "&#x"sv, "&;"sv, "</"sv, "/>"sv, "<!--"sv, "-->"sv, "]]>"sv, "<?"sv, "/*"sv,
    "*/"sv, "${"sv, "$1"sv, "."sv, ".."sv, "./"sv, "../"sv, "/.."sv, "/."sv, "://"sv, "C:\\"sv, "~"sv,
    "--"sv, "---"sv, "- "sv, ": "sv, ", "sv, " #"sv, "\x1b["sv, "\x7f"sv, "\0"sv};

// Marks that combine, letters whose case changes their length, spaces and line ends that are not
// ASCII, other digits, controls of direction, and the ends of each length of encoding.
constexpr std::array hard_unicode{
    "e\u0301"sv, "\u0301"sv, "\u00e9"sv, "\u1100\u1161"sv, "\u00df"sv, "\u0130"sv, "\u0131"sv,
    "\u03a3"sv, "\u03c2"sv, "\ufb03"sv, "\u212a"sv, "\u017f"sv, "\u01c5"sv, "\u023a"sv, "\u00a0"sv,
    "\xc2\x85"sv, "\u2028"sv, "\u2029"sv, "\u3000"sv, "\u200b"sv, "\u200d"sv, "\u00ad"sv, "\ufeff"sv,
    "\ufeff"sv, "\u0663"sv, "\uff11"sv, "\u00b2"sv, "\u200f"sv, "\u05d0"sv, "\u4e2d"sv, "\xc2\x80"sv,
    "\u00ff"sv, "\u0100"sv, "\u07ff"sv, "\u0800"sv, "\ud7ff"sv, "\ue000"sv, "\ufffd"sv,
    "\xef\xbf\xbe"sv, "\xef\xbf\xbf"sv, "\U00010000"sv, "\xf4\x8f\xbf\xbf"sv, "\U0001f600"sv,
    "\u2764\ufe0f"sv, "\U0001f469\u200d\U0001f4bb"sv, "\U0001f1ef\U0001f1f5"sv};

// Overlong, a surrogate, past the last code point, cut short, a stray tail, and UTF-16's marks.
constexpr std::array broken_utf8{
    "\xc0\x80"sv, "\xc1\xbf"sv, "\xe0\x80\xaf"sv, "\xf0\x80\x80\x80"sv, "\xed\xa0\x80"sv,
    "\xed\xbf\xbf"sv, "\xf4\x90\x80\x80"sv, "\xf8\x88\x80\x80\x80"sv, "\xc3"sv, "\xe2\x82"sv,
    "\xf0\x9f\x98"sv, "\x80"sv, "\xff\xfe"sv, "\xfe\xff"sv, "\xff\xff\xff\xff"sv, "\0\0\0\0"sv};
// clang-format on

constexpr auto delimiters = ",,..//::;=&-_  \t\n\n|+*#@?~\\\"'"sv;
constexpr auto pairs = "()[]{}<>\"\"''``  "sv;

enum class WordKind : std::uint8_t { keyword, number, escape, unicode, run, pair, letters };

constexpr auto kinds = [] {
  using enum WordKind;
  return std::array{keyword, keyword, number,  number, number, escape,
                    escape,  unicode, unicode, run,    pair,   letters};
}();

template <class Values>
auto one_of(Random& random, const Values& values) {
  return values[random.below(values.size())];
}

std::string pick_keyword(Random& random) {
  std::string word(one_of(random, keywords));
  const std::size_t capitals = one_of(random, std::array<std::size_t, 5>{0, 0, 0, 1, word.size()});
  for (std::size_t at = 0; at < capitals; ++at) {
    if (word[at] >= 'a' && word[at] <= 'z') word[at] = static_cast<char>(word[at] - 'a' + 'A');
  }
  return word;
}

std::string pick_digits(Random& random) {
  if (random.one_in(4)) {
    // The limit of an integer type, or next to it.
    const unsigned width =
        one_of(random, std::array{7U, 8U, 15U, 16U, 31U, 31U, 32U, 53U, 63U, 63U, 64U});
    Uint128 value = (Uint128{1} << width) - 1 + random.below(3);
    std::string digits;
    for (; value > 0; value /= 10)
      digits.insert(digits.begin(), static_cast<char>('0' + value % 10));
    return digits;
  }
  const char usual = one_of(random, "0009"sv);
  std::string digits(1 + random.below(random.one_in(4) ? 24 : 3), usual);
  for (char& digit : digits) {
    if (digit == '0' && !random.one_in(3)) digit = static_cast<char>('0' + random.below(10));
  }
  return digits;
}

// Any part may be missing, as in "-", "1.", ".5" or "1e".
std::string pick_number(Random& random) {
  std::string text(one_of(random, std::array{""sv, ""sv, ""sv, "-"sv, "-"sv, "+"sv}));
  if (random.one_in(8)) text += one_of(random, std::array{"0"sv, "0"sv, "0x"sv, "0b"sv});
  if (!random.one_in(10)) text += random.one_in(6) ? "0" : pick_digits(random);
  if (random.one_in(4)) {
    text += '.';
    if (!random.one_in(4)) text += pick_digits(random);
  }
  if (random.one_in(6)) {
    text += one_of(random, std::array{"e"sv, "e"sv, "E"sv, "e-"sv, "e+"sv});
    if (!random.one_in(6))
      text += random.one_in(2) ? std::to_string(random.below(400)) : pick_digits(random);
  }
  return text;
}

std::string pick_word(Random& random, const Bounds& bounds, WordKind kind,
                      std::size_t longest_run) {
  switch (kind) {
    case WordKind::keyword: return pick_keyword(random);
    case WordKind::number: return pick_number(random);
    case WordKind::unicode:
      if (bounds.bits == 8 && random.one_in(2)) return std::string(one_of(random, broken_utf8));
      if (bounds.bits >= 8) return std::string(one_of(random, hard_unicode));
      [[fallthrough]];
    case WordKind::escape: return std::string(one_of(random, escapes));
    case WordKind::run: {
      const char delimiter = one_of(random, delimiters);
      return std::string(1 + random.below(longest_run), delimiter);
    }
    case WordKind::pair: {
      const std::size_t at = 2 * random.below(pairs.size() / 2);
      const std::size_t depth = random.one_in(2) ? 1 : 1 + random.below(longest_run);
      const WordKind inner = one_of(random, kinds);
      std::string text(depth, pairs[at]);
      if (random.one_in(2)) text += pick_word(random, bounds, inner, 2);
      return text.append(depth - (random.one_in(4) ? 1 : 0), pairs[at + 1]);
    }
    default: {
      std::string text(1 + random.below(4), 'a');
      for (char& letter : text) letter = one_of(random, "aabcxzAZ"sv);
      return text;
    }
  }
}

}  // namespace

Decoded first_unit(std::string_view text, const Bounds& bounds) {
  const Decoded next = decode_utf8(text);
  if (next.length > 0 && bounds.bits > 8) return next;
  return {static_cast<unsigned char>(text[0]), 1};
}

std::string pick_word(Random& random, const Bounds& bounds) {
  return pick_word(random, bounds, random.one_in(2) ? WordKind::escape : one_of(random, kinds), 3);
}

void write_words(Random& random, const Bounds& bounds, const Style& style, Lengths lengths,
                 std::size_t wanted, std::vector<std::uint64_t>& text) {
  const auto add = [&](std::string_view word) {
    while (!word.empty() && text.size() < lengths.max) {
      const Decoded next = first_unit(word, bounds);
      text.push_back(bounds.contains(next.code_point) ? next.code_point : '?');
      word.remove_prefix(next.length);
    }
  };
  // The texts of a case are often alike: lists of numbers, say, or paths.
  Random of_case(style.seed());
  const WordKind favourite = one_of(of_case, kinds);
  const char separator = one_of(of_case, delimiters);
  const bool is_list = of_case.one_in(2);
  const bool is_alike = of_case.one_in(2);

  // Past a few words, a text only repeats them, which is far quicker and as good at filling a
  // buffer.
  const std::uint64_t way = random.below(8);
  const std::uint64_t words = way < 4 ? 1 : 2 + random.below(way < 7 ? 2 : 6);
  const std::size_t longest_run = random.one_in(8) ? wanted + 2 : 4;
  text.clear();
  for (std::uint64_t done = 0; done < words || (text.empty() && lengths.min > 0); ++done) {
    if (is_list && done > 0) add(std::string(random.one_in(6) ? 2 : 1, separator));
    const WordKind kind = is_alike && !random.one_in(8) ? favourite : one_of(random, kinds);
    add(pick_word(random, bounds, kind, longest_run));
  }
  const std::size_t length = std::max(lengths.min, way < 7 ? 0 : wanted);
  if (text.empty() || text.size() >= length) return;
  if (is_list) add({&separator, 1});
  const std::size_t period = text.size();
  text.resize(length);
  for (std::size_t at = period; at < length; ++at) text[at] = text[at - period];
}

}  // namespace lawful::detail
