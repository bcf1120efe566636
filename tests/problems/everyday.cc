// Shrinking problems modelled on everyday properties and the bugs that they find. A model wrote
// them.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <deque>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "problem.h"

namespace problems {

namespace {

using Ints = std::vector<int>;
using Pair = std::pair<int, int>;
using Triple = std::tuple<int, int, int>;
using Strings = std::vector<std::string>;

Gen<int> number(int min, int max) { return gen::integer<int>(min, max); }

Gen<std::size_t> below(std::size_t end) { return gen::integer<std::size_t>(0, end - 1); }

template <class T>
Problem known(std::string name, Gen<T> values, Test<T> fails, std::type_identity_t<T> smallest) {
  return problem(name, values, fails, [=](const T& value) { return value == smallest; });
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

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

enum class Verb { put, get, erase };

struct Command {
  Verb verb;
  int key;
  bool operator==(const Command&) const = default;
};

Ints cache_hits(const std::vector<Command>& commands, bool reads_refresh) {
  Ints keys;
  Ints hits;
  for (const auto& [verb, key] : commands) {
    const bool held = std::ranges::count(keys, key) != 0;
    if (verb == Verb::get) hits.push_back(held);
    if (verb == Verb::put || (held && reads_refresh)) {
      std::erase(keys, key);
      keys.push_back(key);
      if (keys.size() > 2) keys.erase(keys.begin());
    }
  }
  return hits;
}

// Reading from a cache of two entries does not mark the entry as recently used.
Problem lru() {
  using enum Verb;
  return known("lru read not refreshed",
               gen::vector(gen::build<Command>(gen::element({put, get}), number(0, 9))),
               [](const auto& c) { return cache_hits(c, false) != cache_hits(c, true); },
               {{put, 0}, {put, 1}, {get, 0}, {put, 2}, {get, 0}});
}

// Erasing from a linear probing table leaves a hole that hides later keys.
Problem tombstones() {
  using enum Verb;
  const auto fails = [](const std::vector<Command>& commands) {
    std::vector<std::optional<int>> slots(16);
    std::set<int> model;
    for (const auto& [verb, key] : commands) {
      auto at = static_cast<std::size_t>(key % 16);
      while (slots[at] && slots[at] != key) at = (at + 1) % 16;
      if (verb == get && slots[at].has_value() != model.contains(key)) return true;
      if (verb == put && std::ranges::count(slots, std::optional<int>()) > 1) {
        slots[at] = key;
        model.insert(key);
      } else if (verb == erase) {
        slots[at].reset();
        model.erase(key);
      }
    }
    return false;
  };
  return known("missing tombstone",
               gen::vector(gen::build<Command>(gen::element({put, get, erase}), number(0, 40))),
               fails, {{put, 0}, {put, 16}, {erase, 0}, {get, 16}});
}

// A ring buffer grows without unwrapping its contents.
Problem ring() {
  using Step = std::variant<int, std::monostate>;  // Push a value, or pop.
  const Step pop = std::monostate();
  const auto fails = [](const std::vector<Step>& steps) {
    Ints slots(2);
    std::size_t head = 0;
    std::deque<int> model;
    for (const auto& step : steps) {
      if (const int* value = std::get_if<int>(&step)) {
        if (model.size() == slots.size()) {
          slots.resize(2 * slots.size());
          head = 0;
        }
        slots[(head + model.size()) % slots.size()] = *value;
        model.push_back(*value);
      } else if (!model.empty()) {
        if (slots[head] != model.front()) return true;
        model.pop_front();
        head = (head + 1) % slots.size();
      }
    }
    return false;
  };
  const auto push = number(0, 1000).map([](int n) { return Step(n); });
  return known("ring grows while wrapped", gen::vector(gen::choice(push, gen::constant(pop))),
               fails, {0, 0, pop, 1, 0, pop});
}

std::string edited(const std::string& keys, bool typing_clears_redo) {
  std::string text;
  Strings undone;
  for (const char key : keys) {
    if (key == '<') {
      if (text.empty()) continue;
      undone.push_back(text);
      text.pop_back();
    } else if (key == '>') {
      if (undone.empty()) continue;
      text = undone.back();
      undone.pop_back();
    } else {
      text += key;
      if (typing_clears_redo) undone.clear();
    }
  }
  return text;
}

// Typing after an undo ('<') leaves the old text available to redo ('>').
Problem redo() {
  return known(
      "stale redo", gen::string_of("abc<>"),
      [](const auto& keys) { return edited(keys, false) != edited(keys, true); }, "a<b>");
}

// A large transfer reads both balances before writing, so sending to oneself makes money.
Problem transfers() {
  using Step = std::variant<Pair, Triple>;  // Deposit (to, amount) or transfer (from, to, amount).
  const auto fails = [](const std::vector<Step>& steps) {
    std::map<int, int> balances;
    for (const auto& step : steps) {
      if (const auto* deposit = std::get_if<Pair>(&step)) {
        balances[deposit->first] += deposit->second;
        continue;
      }
      const auto [from, to, amount] = std::get<Triple>(step);
      if (balances[from] < amount) continue;
      if (from == to && amount >= 150) return true;
      balances[from] -= amount;
      balances[to] += amount;
    }
    return false;
  };
  const auto account = number(0, 3);
  const auto deposit = gen::pair(account, number(1, 100)).map([](Pair p) { return Step(p); });
  const auto transfer =
      gen::tuple(account, account, number(1, 300)).map([](Triple t) { return Step(t); });
  return known("transfer to oneself", gen::vector(gen::choice(deposit, transfer)), fails,
               {Pair(0, 50), Pair(0, 100), Triple(0, 0, 150)});
}

// A limit of two requests in each clock minute lets three through within sixty seconds.
Problem rate_limit() {
  const auto fails = [](const Ints& waits) {
    int now = 0;
    std::map<int, int> used;
    Ints admitted;
    for (const int wait : waits) {
      now += wait;
      if (++used[now / 60] > 2) continue;
      if (admitted.size() >= 2 && now - admitted[admitted.size() - 2] < 60) return true;
      admitted.push_back(now);
    }
    return false;
  };
  return known("burst across windows", gen::vector(number(0, 200)), fails, {1, 0, 59});
}

// Removing from the middle of a heap never moves the replacement up.
Problem heap_removal() {
  const auto cases = gen::vector(number(0, 100), 1, 20).bind([](const Ints& values) {
    return below(values.size()).map([=](std::size_t at) { return std::pair(values, at); });
  });
  const auto fails = [](const std::pair<Ints, std::size_t>& c) {
    auto [heap, at] = c;
    for (std::size_t n = 1; n < heap.size(); ++n) {
      for (auto i = n; i > 0 && heap[i] < heap[(i - 1) / 2]; i = (i - 1) / 2) {
        std::swap(heap[i], heap[(i - 1) / 2]);
      }
    }
    return at > 0 && heap.back() < heap[(at - 1) / 2];
  };
  return known("heap removal", cases, fails, {{0, 1, 0, 1, 1, 0}, 3});
}

// Merging takes the end of the later interval, even when it lies inside the earlier one.
Problem intervals() {
  const auto fails = [](std::vector<Pair> spans) {
    std::ranges::sort(spans);
    std::vector<Pair> merged;
    for (const auto& span : spans) {
      if (merged.empty() || merged.back().second < span.first) merged.push_back(span);
      merged.back().second = span.second;
    }
    return std::ranges::any_of(spans, [&](Pair span) {
      return std::ranges::none_of(
          merged, [&](Pair m) { return m.first <= span.first && span.second <= m.second; });
    });
  };
  const auto span =
      gen::pair(number(0, 1000), number(0, 1000)).filter([](Pair p) { return p.first < p.second; });
  return known("nested interval", gen::vector(span), fails, {{0, 3}, {1, 2}});
}

// A cycle check takes any node that it reaches twice for a cycle.
Problem false_cycle() {
  const auto graphs = number(3, 10).bind([](int n) {
    const auto edge = gen::pair(number(0, n - 1), number(0, n - 1)).filter([](Pair e) {
      return e.first < e.second;
    });
    return gen::pair(gen::constant(n), gen::set_of(edge, 0, static_cast<std::size_t>(n)));
  });
  const auto fails = [](const std::pair<int, std::set<Pair>>& graph) {
    std::set<int> seen{0};
    for (const auto& [from, to] : graph.second) {
      if (seen.contains(from) && !seen.insert(to).second) return true;
    }
    return false;
  };
  return known("false cycle", graphs, fails, {3, {{0, 1}, {0, 2}, {1, 2}}});
}

// A shortest path search passes over the edges once, which is too few for some orders.
Problem one_pass() {
  const auto graphs = number(1, 8).bind([](int n) {
    const auto node = number(0, n - 1);
    return gen::pair(gen::constant(n), gen::vector(gen::tuple(node, node, number(1, 50)), 0, 20));
  });
  const auto fails = [](const std::pair<int, std::vector<Triple>>& graph) {
    const auto distance_to_last = [&](int passes) {
      std::map<int, int> best{{0, 0}};
      for (int pass = 0; pass < passes; ++pass) {
        for (const auto& [from, to, cost] : graph.second) {
          if (!best.contains(from)) continue;
          const int total = best[from] + cost;
          if (!best.contains(to) || total < best[to]) best[to] = total;
        }
      }
      return best.contains(graph.first - 1) ? best[graph.first - 1] : -1;
    };
    const int found = distance_to_last(1);
    return found != -1 && found != distance_to_last(graph.first);
  };
  return known("path not shortest", graphs, fails, {3, {{0, 1, 2}, {1, 2, 1}, {0, 1, 1}}});
}

// A union links the given node rather than its root, which undoes an earlier union.
Problem union_find() {
  const auto graphs = gen::integer<std::size_t>(1, 12).bind([](std::size_t n) {
    return gen::pair(gen::constant(n), gen::vector(gen::pair(below(n), below(n)), 0, 20));
  });
  const auto fails = [](const auto& graph) {
    std::vector<std::size_t> parent(graph.first);
    std::iota(parent.begin(), parent.end(), std::size_t{0});
    const auto root = [&](std::size_t node) {
      while (parent[node] != node) node = parent[node];
      return node;
    };
    for (const auto& [a, b] : graph.second) {
      if (root(a) != root(b)) parent[a] = root(b);
    }
    return std::ranges::any_of(graph.second,
                               [&](auto edge) { return root(edge.first) != root(edge.second); });
  };
  return known("union skips the root", graphs, fails, {3, {{0, 1}, {0, 2}}});
}

std::chrono::year_month_day calendar(const Triple& date) {
  return std::chrono::year(std::get<0>(date)) / std::get<1>(date) / std::get<2>(date);
}

Gen<Triple> dates() {
  return gen::tuple(number(1970, 2200), number(1, 12), number(1, 31)).filter([](const Triple& d) {
    return calendar(d).ok();
  });
}

// The day of the year is worked out as if every fourth year were a leap year.
Problem century() {
  const auto fails = [](const Triple& date) {
    const auto [year, month, day] = date;
    return month > 2 && (year % 4 == 0) != calendar(date).year().is_leap();
  };
  return known("century leap year", dates(), fails, {2100, 3, 1});
}

// Adding months in two steps differs from adding them at once, as short months clamp the day.
Problem months() {
  const auto add = [](std::chrono::year_month_day date, int count) {
    date += std::chrono::months(count);
    return date.ok() ? date
                     : std::chrono::year_month_day(date.year() / date.month() / std::chrono::last);
  };
  const auto fails = [=](const std::tuple<Triple, int, int>& c) {
    const auto& [date, first, second] = c;
    return add(add(calendar(date), first), second) != add(calendar(date), first + second);
  };
  return known("months in two steps", gen::tuple(dates(), number(0, 36), number(0, 36)), fails,
               {{1970, 1, 29}, 1, 1});
}

// A date is printed with the year that its week belongs to.
Problem week_year() {
  const auto fails = [](const Triple& date) {
    const std::chrono::sys_days day = calendar(date);
    const int weekday = static_cast<int>(std::chrono::weekday(day).iso_encoding());
    const std::chrono::year_month_day thursday = day + std::chrono::days(4 - weekday);
    return thursday.year() != calendar(date).year();
  };
  return known("week based year", dates(), fails, {1971, 1, 1});
}

// Tax rounded on each line is more than a cent away from tax on the total.
Problem tax() {
  const auto fails = [](const Ints& prices) {
    const auto tax_on = [](int cents) { return (8 * cents + 50) / 100; };
    int by_line = 0;
    for (const int price : prices) by_line += tax_on(price);
    return std::abs(by_line - tax_on(std::accumulate(prices.begin(), prices.end(), 0))) > 1;
  };
  return known("tax by line", gen::vector(number(1, 10000), 0, 40), fails, {1, 6, 6, 6});
}

// Shares are rounded and the last person gets what is left, which can be negative.
Problem shares() {
  const auto fails = [](const std::pair<int, Ints>& bill) {
    const auto& [total, weights] = bill;
    const int sum = std::accumulate(weights.begin(), weights.end(), 0);
    int left = total;
    for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
      left -= (2 * total * weights[i] + sum) / (2 * sum);
    }
    return left < 0;
  };
  return known("negative last share",
               gen::pair(number(1, 1000), gen::vector(number(1, 100), 1, 12)), fails,
               {2, {1, 1, 1, 1}});
}

// A price is turned into cents by cutting off the fraction instead of rounding.
Problem cents() {
  return known(
      "truncated cents", gen::real<double>(0, 1000),
      [](double price) { return std::floor(price * 100) != std::round(price * 100); }, 2.3);
}

// The sum of three reals depends on how they are grouped.
Problem grouping() {
  const auto real = gen::real<double>(0, 100);
  const auto fails = [](const std::tuple<double, double, double>& terms) {
    const auto [a, b, c] = terms;
    return (a + b) + c != a + (b + c);
  };
  return known("sum regrouped", gen::tuple(real, real, real), fails, {1, 1, 0.03});
}

// A clock that adds its step on every tick drifts away from the product.
Problem drift() {
  const auto fails = [](const std::pair<int, double>& clock) {
    double time = 0;
    for (int tick = 0; tick < clock.first; ++tick) time += clock.second;
    return time != clock.first * clock.second;
  };
  return known("drifting clock", gen::pair(number(1, 100), gen::real<double>(0, 10)), fails,
               {6, 0.1});
}

using Matrix = std::vector<Ints>;

// The determinant of the top left corner of the given size.
int determinant(const Matrix& matrix, std::size_t size) {
  if (size == 0) return 1;
  int sum = 0;
  for (std::size_t row = 0; row < size; ++row) {
    Matrix rest = matrix;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(row));
    sum = matrix[row][size - 1] * determinant(rest, size - 1) - sum;
  }
  return sum;
}

// Elimination looks for zeros on the diagonal only at the start, and meets a zero pivot later.
Problem pivot() {
  const auto matrices = gen::integer<std::size_t>(1, 4).bind(
      [](std::size_t n) { return gen::vector(gen::vector(number(-9, 9), n, n), n, n); });
  const auto fails = [](const Matrix& matrix) {
    bool zero_pivot = false;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      if (matrix[i][i] == 0) return false;
      zero_pivot = zero_pivot || determinant(matrix, i + 1) == 0;
    }
    return zero_pivot && determinant(matrix, matrix.size()) != 0;
  };
  return known("zero pivot", matrices, fails, {{1, 1, 0}, {1, 1, 1}, {0, 1, 1}});
}

// Binary search in a rotated sorted list picks the wrong half when values repeat.
Problem rotated_search() {
  const auto lists = gen::pair(gen::vector(number(0, 20), 1, 12), number(0, 11)).map([](auto c) {
    std::ranges::sort(c.first);
    std::ranges::rotate(c.first, c.first.begin() + c.second % std::ssize(c.first));
    return c.first;
  });
  const auto fails = [](const std::pair<Ints, int>& c) {
    const auto& [list, key] = c;
    for (std::size_t low = 0, end = list.size(); low < end;) {
      const auto mid = (low + end - 1) / 2;
      if (list[mid] == key) return false;
      const bool left = list[low] <= list[mid] ? list[low] <= key && key < list[mid]
                                               : key < list[mid] || list[end - 1] < key;
      if (left) {
        end = mid;
      } else {
        low = mid + 1;
      }
    }
    return std::ranges::count(list, key) != 0;
  };
  return known("rotated search", gen::pair(lists, number(0, 20)), fails, {{0, 1, 0, 0, 0}, 1});
}

struct Tree {
  char kind;
  int value;
  std::vector<Tree> children;
  bool operator==(const Tree&) const = default;
};

Tree literal(int value) { return {'n', value, {}}; }

int evaluate(const Tree& e, bool keep_brackets, int sign = 1) {
  if (e.kind == 'n') return sign * e.value;
  const int right_sign = (e.kind == '-' ? -1 : 1) * (keep_brackets ? sign : 1);
  return evaluate(e.children[0], keep_brackets, sign) +
         evaluate(e.children[1], keep_brackets, right_sign);
}

// An expression printed without brackets reads back with another value.
Problem lost_brackets() {
  const auto expressions = gen::recursive(number(0, 99).map(literal), [](const Gen<Tree>& sub) {
    return gen::build(
        [](char op, Tree a, Tree b) {
          return Tree{op, 0, {a, b}};
        },
        gen::element({'+', '-'}), sub, sub);
  });
  return known("printer drops brackets", expressions,
               [](const Tree& e) { return evaluate(e, false) != evaluate(e, true); },
               {'-', 0, {literal(0), {'+', 0, {literal(0), literal(1)}}}});
}

bool ordered(const Tree& tree, bool whole, int low = -1, int high = 100) {
  if (tree.children.empty()) return true;
  return low < tree.value && tree.value < high &&
         ordered(tree.children[0], whole, whole ? low : -1, tree.value) &&
         ordered(tree.children[1], whole, tree.value, whole ? high : 100);
}

// A search tree check compares each key with its parent only.
Problem shallow_check() {
  const Tree empty{'e', 0, {}};
  const auto node = [](int key, Tree left, Tree right) { return Tree{'k', key, {left, right}}; };
  const auto trees = gen::recursive(gen::constant(empty), [=](const Gen<Tree>& sub) {
    return gen::build(node, number(0, 99), sub, sub);
  });
  return known(
      "shallow tree check", trees,
      [](const Tree& tree) { return ordered(tree, false) != ordered(tree, true); },
      node(0, empty, node(1, node(0, empty, empty), empty)));
}

void write_json(const Tree& value, bool reset_on_close, bool& first, std::string& out) {
  if (!std::exchange(first, false)) out += ',';
  if (value.kind != '[') {
    out += value.kind == 'n' ? std::to_string(value.value) : "null";
    return;
  }
  out += '[';
  first = true;
  for (const auto& child : value.children) write_json(child, reset_on_close, first, out);
  out += ']';
  if (reset_on_close) first = false;
}

// A JSON writer shares one flag between levels, and omits the comma after an empty array.
Problem json_comma() {
  const Tree null{'0', 0, {}};
  const auto array = [](std::vector<Tree> items) { return Tree{'[', 0, std::move(items)}; };
  const auto values =
      gen::recursive(gen::choice(gen::constant(null), number(-1000, 1000).map(literal)),
                     [=](const Gen<Tree>& sub) { return gen::vector(sub, 0, 5).map(array); });
  const auto text = [](const Tree& value, bool reset_on_close) {
    bool first = true;
    std::string out;
    write_json(value, reset_on_close, first, out);
    return out;
  };
  return known(
      "json missing comma", values,
      [=](const Tree& value) { return text(value, false) != text(value, true); },
      array({array({}), array({})}));
}

// Folding header names to lower case loses a value when two names differ only in case.
Problem headers() {
  const auto fails = [](const std::map<std::string, int>& fields) {
    std::map<std::string, int> folded;
    for (const auto& [name, value] : fields) {
      const auto lower = replaced(replaced(name, "A", "a"), "B", "b");
      if (folded.emplace(lower, value).first->second != value) return true;
    }
    return false;
  };
  return known("header case clash", gen::map_of(gen::string_of("abAB", 2, 6), number(0, 1000)),
               fails, {{"aa", 0}, {"aA", 1}});
}

// Versions are compared as text.
Problem versions() {
  const auto version = gen::tuple(number(0, 30), number(0, 30), number(0, 30));
  const auto text = [](const Triple& v) {
    const auto [high, middle, low] = v;
    return std::to_string(high) + '.' + std::to_string(middle) + '.' + std::to_string(low);
  };
  return known(
      "versions as text", gen::pair(version, version),
      [=](const auto& c) { return (c.first < c.second) != (text(c.first) < text(c.second)); },
      {{0, 0, 2}, {0, 0, 10}});
}

// Later layers of settings override earlier ones, but a zero is mistaken for no setting.
Problem layers() {
  const auto fails = [](const std::vector<std::optional<int>>& settings) {
    int expected = 0;
    int actual = 0;
    for (const auto& setting : settings) {
      expected = setting.value_or(expected);
      if (setting.value_or(0) != 0) actual = *setting;
    }
    return actual != expected;
  };
  return known("zero taken as unset", gen::vector(gen::optional(number(-100, 100))), fails, {1, 0});
}

}  // namespace
}  // namespace problems

std::vector<problems::Problem> problems::everyday_problems() {
  return {
      csv_spaces(),    entities(),      brackets(),    comments(),  glob(),
      run_lengths(),   deltas(),        truncation(),  collision(), lru(),
      tombstones(),    ring(),          redo(),        transfers(), rate_limit(),
      heap_removal(),  intervals(),     false_cycle(), one_pass(),  union_find(),
      century(),       months(),        week_year(),   tax(),       shares(),
      cents(),         grouping(),      drift(),       pivot(),     rotated_search(),
      lost_brackets(), shallow_check(), json_comma(),  headers(),   versions(),
      layers(),
  };
}
