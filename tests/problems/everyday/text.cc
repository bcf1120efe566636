#include "everyday.h"

namespace problems::everyday {
namespace {

// A CSV writer quotes fields that hold a comma, and the reader drops spaces even inside quotes.
Problem csv_spaces() {
  const auto fails = [](const Strings& row) {
    std::string line;
    for (const auto& field : row) {
      line += field.find(',') == field.npos ? field + "," : '"' + field + "\",";
    }
    Strings read;
    std::string field;
    bool quoted = false;
    char last = 0;
    for (const char c : line) {
      if (c == '"') {
        quoted = !quoted;
      } else if (c == ',' && !quoted) {
        read.push_back(std::exchange(field, {}));
      } else if (c != ' ' || last != ',') {
        field += c;
      }
      last = c;
    }
    return read != row;
  };
  const auto trimmed = [](const std::string& s) {
    return !s.starts_with(' ') && !s.ends_with(' ');
  };
  return known("csv space after comma", gen::vector(gen::string_of("abc, ", 0, 10).filter(trimmed)),
               fails, {", a"});
}

// Unescaping handles the ampersand first, so text that looks escaped is unescaped twice.
Problem entities() {
  const auto fails = [](const std::string& text) {
    const auto escaped = replaced(replaced(text, "&", "&amp;"), "<", "&lt;");
    return replaced(replaced(escaped, "&amp;", "&"), "&lt;", "<") != text;
  };
  return known("entity unescaped twice", gen::string_of("alt&;<"), fails, "&lt;");
}

// A bracket checker counts each kind apart, so it accepts pairs that cross.
Problem brackets() {
  const auto fails = [](const std::string& text) {
    int round = 0;
    int square = 0;
    for (const char c : text) {
      round += (c == '(') - (c == ')');
      square += (c == '[') - (c == ']');
      if (round < 0 || square < 0) return false;
    }
    std::string rest = text;
    for (std::size_t i = 0; i < text.size(); ++i) {
      rest = replaced(replaced(rest, "()", ""), "[]", "");
    }
    return round == 0 && square == 0 && !rest.empty();
  };
  return known("crossed brackets", gen::string_of("()[]", 0, 16), fails, "([)]");
}

// A line with balanced quotes is cut at its first hash, even one inside quotes.
Problem comments() {
  const auto fails = [](const std::string& line) {
    lawful::assume(std::ranges::count(line, '"') % 2 == 0);
    return std::ranges::count(line.substr(0, line.find('#')), '"') % 2 != 0;
  };
  return known("comment inside quotes", gen::ascii(), fails, "\"#\"");
}

bool matches(std::string_view pattern, std::string_view text, bool backtrack) {
  if (pattern.empty()) return text.empty();
  const auto rest = pattern.substr(1);
  if (pattern[0] != '*') {
    return text.starts_with(pattern[0]) && matches(rest, text.substr(1), backtrack);
  }
  if (!backtrack && !rest.empty() && text.starts_with(rest[0])) return matches(rest, text, false);
  return matches(rest, text, backtrack) ||
         (!text.empty() && matches(pattern, text.substr(1), backtrack));
}

// A star stops at the first letter that fits and never tries a later one.
Problem glob() {
  return known("glob without backtracking",
               gen::pair(gen::string_of("abc*", 0, 6), gen::string_of("abc", 0, 10)),
               [](const auto& c) {
                 return matches(c.first, c.second, false) != matches(c.first, c.second, true);
               },
               {"*a", "aa"});
}

// A run-length decoder reads only one digit of each count.
Problem run_lengths() {
  const auto fails = [](const std::string& text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size();) {
      const auto end = std::min(text.find_first_not_of(text[at], at), text.size());
      decoded.append(static_cast<std::size_t>(std::to_string(end - at)[0] - '0'), text[at]);
      at = end;
    }
    return decoded != text;
  };
  return known("run of ten", gen::string_of("ab", 0, 60), fails, std::string(10, 'a'));
}

// Differences between neighbouring samples are stored in one signed byte.
Problem deltas() {
  const auto fails = [](const Ints& samples) {
    const auto too_far = [](int a, int b) { return b - a > 127 || b - a < -128; };
    return std::ranges::adjacent_find(samples, too_far) != samples.end();
  };
  return known("delta in one byte", gen::vector(number(-100, 100)), fails, {-28, 100});
}

// Cutting UTF-8 text after eight bytes splits a character.
Problem truncation() {
  const auto fails = [](const Ints& points) {
    int bytes = 0;
    for (const int c : points) {
      if (bytes < 8) bytes += 1 + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    }
    return bytes > 8;
  };
  const auto point = number(0, 0x10ffff).filter([](int c) { return c < 0xd800 || c > 0xdfff; });
  return known("split character", gen::vector(point), fails, {0, 0x10000, 0x10000});
}

// Two different codes of one length share a hash whose multiplier is too small.
Problem collision() {
  const auto codes = gen::integer<std::size_t>(1, 6).bind([](std::size_t n) {
    const auto code = gen::vector(number(0, 9), n, n);
    return gen::pair(code, code);
  });
  const auto hash = [](const Ints& code) {
    return std::accumulate(code.begin(), code.end(), 0, [](int h, int d) { return 3 * h + d; });
  };
  return known(
      "hash collision", codes,
      [=](const auto& c) { return c.first != c.second && hash(c.first) == hash(c.second); },
      {{0, 3}, {1, 0}});
}

}  // namespace

std::vector<Problem> of_text() {
  return {csv_spaces(),  entities(), brackets(),   comments(), glob(),
          run_lengths(), deltas(),   truncation(), collision()};
}

}  // namespace problems::everyday
