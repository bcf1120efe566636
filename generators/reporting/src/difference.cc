#include <algorithm>
#include <cstdint>
#include <string>

#include "lawful/detail/comparison.h"
#include "lawful/detail/printer.h"
#include "pieces.h"

namespace lawful::detail {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr std::size_t line_width = 100;

// A list's elements, or a string's lines.
Pieces pieces_of(std::string_view text) {
  if (text.ends_with('}') && text.find('{') != std::string_view::npos) {
    return elements_of(text.substr(text.find('{')));
  }
  Pieces lines;
  for (std::size_t end = 0; (end = text.find("\\n")) != std::string_view::npos;) {
    lines.push_back(text.substr(0, end + 2));
    text.remove_prefix(end + 2);
  }
  lines.push_back(text);
  return lines;
}

// Two texts that are one long line each: the place where they part.
std::string first_mismatch(std::string_view left, std::string_view right) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  const std::size_t from = at - std::min(at, line_width / 3);
  const auto window = [&](std::string_view text) {
    return (from > 0 ? "..." : "") + std::string(text.substr(from, line_width * 2 / 3)) +
           (text.size() > from + line_width * 2 / 3 ? "..." : "");
  };
  return "\n  - " + window(left) + "\n  + " + window(right) + "\n    " +
         std::string(at - from + (from > 0 ? 3 : 0), ' ') + "^";
}

// After a mismatch, looks for the nearest place where the two agree again.
std::pair<std::size_t, std::size_t> resynchronise(const Pieces& left, std::size_t i,
                                                  const Pieces& right, std::size_t j) {
  constexpr std::size_t farthest = 200;
  const auto agree = [&](std::size_t a, std::size_t b) {
    if (a >= left.size() || b >= right.size()) return a == left.size() && b == right.size();
    return left[a] == right[b];
  };
  for (std::size_t distance = 1; distance <= farthest; ++distance) {
    for (std::size_t a = 0; a <= distance; ++a) {
      const std::size_t b = distance - a;
      if (agree(i + a, j + b) && (agree(i + a + 1, j + b + 1) || i + a == left.size())) {
        return {i + a, j + b};
      }
    }
  }
  return {left.size(), right.size()};
}

}  // namespace

std::vector<std::string_view> elements_of(std::string_view list) {
  list = list.substr(1, list.size() - 2);
  Pieces elements;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    const char c = list[at];
    if (quote != 0) {
      if (c == '\\') ++at;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '{' || c == '(' || c == '}' || c == ')') {
      depth += c == '{' || c == '(' ? 1 : -1;
    } else if (depth == 0 && list.substr(at).starts_with(", ")) {
      elements.push_back(list.substr(start, at - start));
      start = at + 2;
    }
  }
  if (!list.empty()) elements.push_back(list.substr(start));
  return elements;
}

std::string difference(std::string_view left, std::string_view right, const char* left_name,
                       const char* right_name) {
  if (std::max(left.size(), right.size()) <= line_width / 2 || left == right) return "";
  const Pieces a = pieces_of(left);
  const Pieces b = pieces_of(right);
  std::string out = std::string("Difference (- ") + left_name + ", + " + right_name + "):";
  if (a == b || (a.size() == 1 && b.size() == 1)) return out + first_mismatch(left, right);

  constexpr std::size_t most_lines = 30;
  std::size_t lines = 0;
  const auto add = [&](char sign, const Pieces& pieces, std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to && lines <= most_lines; ++i, ++lines) {
      out += lines == most_lines ? "\n  ..."
                                 : std::string("\n  ") + sign + " [" + std::to_string(i) + "] " +
                                       shortened(pieces[i], line_width);
    }
  };
  for (std::size_t i = 0, j = 0; (i < a.size() || j < b.size()) && lines <= most_lines;) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      ++i;
      ++j;
      continue;
    }
    const auto [next_i, next_j] = resynchronise(a, i, b, j);
    add('-', a, std::exchange(i, next_i), next_i);
    add('+', b, std::exchange(j, next_j), next_j);
  }
  return out;
}

std::string describe_sides(Showable left, const char* relation, Showable right) {
  const std::string a = left.text();
  const std::string b = right.text();
  if (a.size() + b.size() <= line_width / 2) return "with " + a + " " + relation + " " + b;
  const std::string diff =
      relation == std::string_view("==") ? difference(a, b, "left", "right") : "";
  return "left:  " + shortened(a, 2 * line_width) + "\nright: " + shortened(b, 2 * line_width) +
         (diff.empty() ? "" : "\n" + diff);
}

}  // namespace lawful::detail
