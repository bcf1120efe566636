#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "lawful/detail/utf8.h"
#include "lawful/failure.h"
#include "lawful/show.h"
#include "pattern.h"

namespace lawful::detail {
namespace {

using namespace std::string_view_literals;
using Shape = Pattern::Kind;

constexpr std::size_t longest_pattern = 10000;
constexpr std::size_t deepest_group = 100;
constexpr std::size_t greatest_count = 1000;
constexpr std::size_t most_effort = 100000;
constexpr char32_t last_code_point = 0x10FFFF;

CharacterSet tidied(CharacterSet set) {
  std::ranges::sort(set);
  CharacterSet joined;
  for (const auto& [first, last] : set) {
    if (!joined.empty() && first <= joined.back().second + 1) {
      joined.back().second = std::max(joined.back().second, last);
    } else {
      joined.emplace_back(first, last);
    }
  }
  return joined;
}

CharacterSet all_but(const CharacterSet& set) {
  CharacterSet others;
  char32_t next = 0;
  for (const auto& [first, last] : tidied(set)) {
    if (first > next) others.emplace_back(next, first - 1);
    next = last + 1;
  }
  if (next <= last_code_point) others.emplace_back(next, last_code_point);
  return others;
}

// "09AF" is the digits and the letters from A to F.
CharacterSet from_ends(std::string_view ends) {
  CharacterSet set;
  for (std::size_t at = 0; at < ends.size(); at += 2) set.emplace_back(ends[at], ends[at + 1]);
  return set;
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 14> named_classes{
    {{"alnum", "09AZaz"},
     {"alpha", "AZaz"},
     {"ascii", "\0\x7f"sv},
     {"blank", "\t\t  "},
     {"cntrl", "\0\x1f\x7f\x7f"sv},
     {"digit", "09"},
     {"graph", "!~"},
     {"lower", "az"},
     {"print", " ~"},
     {"punct", "!/:@[`{~"},
     {"space", "\t\r  "},
     {"upper", "AZ"},
     {"word", "09AZ__az"},
     {"xdigit", "09AFaf"}}};

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  Pattern parse() {
    if (text_.size() > longest_pattern) refuse("it is longer than 10,000 bytes");
    Pattern whole = alternatives(0);
    if (!rest_.empty()) refuse("this `)` closes no group");
    return whole;
  }

 private:
  [[noreturn]] void refuse(const std::string& reason) const {
    throw Misuse("gen::regex cannot use " + Showable(text_).text(100) + " at byte " +
                 show(text_.size() - rest_.size()) + ": " + reason + ".");
  }

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  bool is_at_end_of_alternative() const {
    return rest_.empty() || rest_[0] == '|' || rest_[0] == ')';
  }

  Pattern measured(Pattern pattern) const {
    if (pattern.effort > most_effort) refuse("its counts multiply to more than 100,000");
    return pattern;
  }

  Pattern alternatives(std::size_t depth) {
    if (depth > deepest_group) refuse("its groups nest more than 100 deep");
    Pattern all{.kind = Shape::alternatives};
    do all.parts.push_back(sequence(depth));
    while (take("|"));
    all.shortest = std::ranges::min_element(all.parts, {}, &Pattern::shortest)->shortest;
    all.effort = std::ranges::max_element(all.parts, {}, &Pattern::effort)->effort;
    return all.parts.size() == 1 ? std::move(all.parts[0]) : std::move(all);
  }

  // The whole string is to match, so an anchor at either end of the pattern says nothing more.
  Pattern sequence(std::size_t depth) {
    Pattern all;
    if (depth == 0 && !take("^")) take("\\A");
    while (!is_at_end_of_alternative()) {
      if (depth == 0 && (take("$") || take("\\z"))) {
        if (!is_at_end_of_alternative()) refuse("an anchor works only at an end of the pattern");
        break;
      }
      all.shortest += all.parts.emplace_back(repeated(atom(depth))).shortest;
      all.effort += all.parts.back().effort;
    }
    return measured(all.parts.size() == 1 ? std::move(all.parts[0]) : std::move(all));
  }

  // Reads a repeat's operator, if there is one. As in RE2, a `{` that starts none is a character.
  bool take_counts(Pattern& repeat) {
    if (take("*")) return true;
    if (take("+")) return repeat.min = 1, true;
    if (take("?")) return repeat.max = 1, true;
    const std::string_view start = rest_;
    const auto count = [&]() -> std::optional<std::size_t> {
      const std::size_t digits = std::min(rest_.find_first_not_of("0123456789"), rest_.size());
      if (digits == 0 || (digits > 1 && rest_[0] == '0')) return std::nullopt;
      std::size_t value = greatest_count + 1;
      std::from_chars(rest_.data(), rest_.data() + digits, value);
      rest_.remove_prefix(digits);
      return value;
    };
    if (const auto min = take("{") ? count() : std::nullopt) {
      repeat.min = *min;
      repeat.max = take(",") ? count() : min;
      if (take("}")) return true;
    }
    rest_ = start;
    return false;
  }

  Pattern repeated(Pattern part) {
    Pattern repeat{.kind = Shape::repeat};
    if (!take_counts(repeat)) return part;
    if (std::max(repeat.min, repeat.max.value_or(0)) > greatest_count)
      refuse("a count is above 1,000");
    if (repeat.max && *repeat.max < repeat.min) refuse("a repeat's minimum is above its maximum");
    take("?");  // A lazy repeat matches the same strings.
    if (Pattern again; take_counts(again))
      refuse("a possessive or doubled repeat is not supported");
    repeat.shortest = repeat.min * part.shortest;
    repeat.effort = std::max<std::size_t>(repeat.min, 1) * part.effort;
    repeat.parts.push_back(std::move(part));
    return measured(std::move(repeat));
  }

  Pattern atom(std::size_t depth) {
    if (Pattern nothing; take_counts(nothing)) refuse("there is nothing before this repeat");
    if (take("^") || take("$")) refuse("an anchor works only at an end of the pattern");
    if (take("(")) return group(depth);
    CharacterSet set = take(".") ? all_but({{'\n', '\n'}}) : take("[") ? bracketed() : character();
    // A surrogate is no character.
    set = all_but(set);
    set.emplace_back(0xD800, 0xDFFF);
    set = all_but(set);
    if (set.empty()) refuse("this class has no character");
    return {.kind = Shape::character, .characters = std::move(set), .shortest = 1};
  }

  Pattern group(std::size_t depth) {
    if (take("?=") || take("?!") || take("?<=") || take("?<!"))
      refuse("lookaround is not supported");
    if (take("?P<") || take("?<")) {
      const std::size_t end = rest_.find('>');
      if (end == std::string_view::npos) refuse("the name of this group has no `>`");
      rest_.remove_prefix(end + 1);
    } else if (!take("?:") && take("?")) {
      refuse("flags such as (?i), and other special groups, are not supported");
    }
    Pattern inner = alternatives(depth + 1);
    if (!take(")")) refuse("a `(` is not closed");
    return inner;
  }

  CharacterSet bracketed() {
    const bool is_negated = take("^");
    CharacterSet set;
    do {
      if (rest_.empty()) refuse("a `[` is not closed");
      const bool is_named =
          rest_.starts_with("[:") && rest_.find(":]", 2) != std::string_view::npos;
      CharacterSet more = is_named ? named_class() : character();
      const auto is_one = [](const CharacterSet& each) {
        return each.size() == 1 && each[0].first == each[0].second;
      };
      if (is_one(more) && rest_.size() > 1 && !rest_.starts_with("-]") && take("-")) {
        const CharacterSet last = character();
        if (!is_one(last) || last[0].first < more[0].first) refuse("this range has no characters");
        more[0].second = last[0].first;
      }
      set.insert(set.end(), more.begin(), more.end());
    } while (!take("]"));
    return is_negated ? all_but(set) : set;
  }

  CharacterSet named_class() {
    take("[:");
    const bool is_negated = take("^");
    for (const auto& [name, ends] : named_classes) {
      if (take(std::string(name) + ":]"))
        return is_negated ? all_but(from_ends(ends)) : from_ends(ends);
    }
    refuse("there is no class of this name");
  }

  // One character, or the class that an escape stands for.
  CharacterSet character() {
    if (take("\\")) return escape();
    const Decoded next = decode_utf8(rest_);
    if (next.length == 0) refuse("it is not valid UTF-8");
    rest_.remove_prefix(next.length);
    return {{next.code_point, next.code_point}};
  }

  CharacterSet escape() {
    if (rest_.empty()) refuse("it ends with a backslash");
    const char c = rest_[0];
    rest_.remove_prefix(1);
    const auto only = [](char32_t one) { return CharacterSet{{one, one}}; };
    if (const std::size_t at = "dswDSW"sv.find(c); at != std::string_view::npos) {
      const CharacterSet set = from_ends(std::array{"09"sv, "\t\n\f\r  "sv, "09AZ__az"sv}[at % 3]);
      return at < 3 ? set : all_but(set);
    }
    if (const std::size_t at = "afnrtv"sv.find(c); at != std::string_view::npos)
      return only(U"\a\f\n\r\t\v"[at]);
    if (c == 'x') return only(hexadecimal());
    if (c >= '0' && c <= '9') refuse("backreferences and octal escapes are not supported");
    if (c == 'b' || c == 'B') refuse("word boundaries are not supported");
    if (c == 'p' || c == 'P')
      refuse("Unicode properties are not supported; write the ranges, as in [\\x{370}-\\x{3ff}]");
    if (c == 'A' || c == 'z') refuse("an anchor works only at an end of the pattern");
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0)
      refuse("this escape is not supported");
    return only(static_cast<char32_t>(c));
  }

  char32_t hexadecimal() {
    const bool is_braced = take("{");
    const std::string_view digits = rest_.substr(0, is_braced ? rest_.find('}') : 2);
    std::uint32_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    rest_.remove_prefix(digits.size());
    if (error != std::errc() || end != rest_.data() || value > last_code_point ||
        !(is_braced ? take("}") : digits.size() == 2))
      refuse("`\\x` takes two hexadecimal digits, or a code point in braces");
    return value;
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

Pattern parse_pattern(std::string_view text) { return Parser(text).parse(); }

}  // namespace lawful::detail
