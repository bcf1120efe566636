#include "wild.h"

namespace problems::wild {
namespace {

// A run-length encoder does not reset its count when a new run starts.
// After HypothesisWorks/hypothesis#4286.
Problem run_length_count() {
  const auto fails = [](const std::string& text) {
    std::string decoded;
    std::size_t count = 1;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (i + 1 < text.size() && text[i + 1] == text[i]) {
        ++count;
      } else {
        decoded.append(count, text[i]);
      }
    }
    return decoded != text;
  };
  return problem("run_length_count", gen::ascii(), fails, is(std::string("aab")));
}

// A name in a mail header is lost once its base64 encoded word is longer than 75 characters.
// After purebred-mua/purebred-email#57.
Problem long_encoded_word() {
  const auto code_point =
      gen::integer<int>(0x20, 0x10FFFF).filter([](int c) { return c < 0xD800 || c > 0xDFFF; });
  const auto fails = [](const Ints& name) {
    int bytes = 0;
    for (const int c : name) bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
    const int framing = 12;
    return framing + (bytes + 2) / 3 * 4 > 75;
  };
  Ints smallest(12, 0x10000);  // The limit is passed at 46 bytes.
  smallest.front() = 0x80;
  return problem("long_encoded_word", gen::vector(code_point, 0, 40), fails,
                 is_in_any_order(smallest));
}

using Table = std::vector<Strings>;

std::string write_csv(const Table& table) {
  std::string text;
  for (const Strings& row : table) {
    for (std::string field : row) {
      if (const auto at = field.find('"'); at != std::string::npos) field.insert(at, 1, '"');
      const bool plain = field.find_first_of(",\"\n") == std::string::npos;
      text += plain ? field : '"' + field + '"';
      text += ',';
    }
    text.back() = '\n';
  }
  return text;
}

Table read_csv(const std::string& text) {
  Table table;
  Strings row(1);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted && text.compare(i, 2, "\"\"") == 0) {
      row.back() += text[++i];
    } else if (c == '"') {
      quoted = !quoted;
    } else if (!quoted && c == ',') {
      row.emplace_back();
    } else if (!quoted && c == '\n') {
      table.push_back(std::exchange(row, Strings(1)));
    } else {
      row.back() += c;
    }
  }
  return table;
}

// A CSV writer doubles only the first quote of a field.
Problem csv_second_quote() {
  const auto row = gen::vector(gen::string_of("abc123 ,\"\n"), 1, 6);
  const auto fails = [](const Table& table) { return read_csv(write_csv(table)) != table; };
  return problem("csv_second_quote", gen::vector(row), fails, is(Table{Strings{"\"\""}}));
}

// After a mismatch, a substring search starts again at the current character, and so misses a
// match that began inside the failed one.
Problem search_restart() {
  using Case = std::tuple<std::string, std::string, std::string>;
  const auto padding = gen::string_of("acgt");
  const auto fails = [](const Case& parts) {
    const auto& [before, needle, after] = parts;
    std::size_t matched = 0;
    for (const char c : before + needle + after) {
      if (c != needle[matched]) matched = 0;
      if (c == needle[matched]) ++matched;
      if (matched == needle.size()) return false;
    }
    return true;
  };
  return problem("search_restart", gen::tuple(padding, gen::string_of("acgt", 1, 10), padding),
                 fails, is(Case{"a", "aac", ""}));
}

// Headers are stored under their names in lower case, so one can overwrite another.
Problem header_case() {
  using Headers = std::map<std::string, std::string>;
  const auto fails = [](const Headers& headers) {
    std::set<std::string> stored;
    for (const auto& header : headers) {
      std::string name = header.first;
      for (char& c : name) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
      }
      stored.insert(name);
    }
    return stored.size() != headers.size();
  };
  return problem("header_case", gen::map_of(gen::ascii(1, 12), gen::ascii()), fails,
                 is(Headers{{"a", ""}, {"A", ""}}));
}

// A table of dotted keys loses an entry whose key extends another key.
// After kowainik/tomland#450.
Problem dotted_keys() {
  using Settings = std::map<Strings, int>;
  const auto key = gen::vector(gen::string_of("abcdefghijklmnopqrstuvwxyz-", 1, 6), 1, 3);
  const auto fails = [](const Settings& settings) {
    for (const auto& setting : settings) {
      Strings prefix = setting.first;
      for (prefix.pop_back(); !prefix.empty(); prefix.pop_back()) {
        if (settings.contains(prefix)) return true;
      }
    }
    return false;
  };
  return problem("dotted_keys", gen::map_of(key, gen::any<int>()), fails,
                 is(Settings{{Strings(1, "a"), 0}, {Strings(2, "a"), 0}}));
}

// Two versions are compared as text, where their parts should be compared as numbers.
Problem version_order() {
  using Version = std::tuple<int, int, int>;
  using Case = std::pair<Version, Version>;
  const auto part = gen::integer<int>(0, 99);
  const auto version = gen::tuple(part, part, part);
  const auto fails = [](const Case& versions) {
    const auto text = [](const Version& parts) {
      const auto [x, y, z] = parts;
      return std::to_string(x) + '.' + std::to_string(y) + '.' + std::to_string(z);
    };
    const auto& [a, b] = versions;
    return (text(a) < text(b)) != (a < b);
  };
  const Version two{0, 0, 2};
  const Version ten{0, 0, 10};
  return problem("version_order", gen::pair(version, version), fails,
                 is_either(Case{two, ten}, Case{ten, two}));
}

}  // namespace

std::vector<Problem> of_text() {
  return {run_length_count(), long_encoded_word(), csv_second_quote(), search_restart(),
          header_case(),      dotted_keys(),       version_order()};
}

}  // namespace problems::wild
