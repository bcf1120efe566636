// Thirty shrinking problems from public trackers and from everyday bugs. A model wrote them with no
// sight of the shrinker, so score them but do not tune on them. bench/wild_hypothesis.py has the
// same problems for Hypothesis.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <map>
#include <memory>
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
using IntPair = std::pair<int, int>;
using IntPairs = std::vector<IntPair>;
using Strings = std::vector<std::string>;

template <class T>
Test<T> is(T smallest) {
  return [=](const T& value) { return value == smallest; };
}

template <class T>
Test<T> is_either(T one, T other) {
  return [=](const T& value) { return value == one || value == other; };
}

template <class T>
Test<T> is_in_any_order(T smallest) {
  return [=](const T& value) { return std::ranges::is_permutation(value, smallest); };
}

// ---- Text and codecs ----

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

// ---- Trees ----

struct Json {
  enum Kind { null, boolean, number, string, array, object };
  Kind kind = null;
  int digits = 0;  // Also the value of a boolean.
  int exponent = 0;
  std::string text{};  // Also the key of a member, whose value is its only item.
  std::vector<Json> items{};
  bool operator==(const Json&) const = default;
};

bool underflows(const Json& json) {
  if (json.kind != Json::number) return std::ranges::any_of(json.items, underflows);
  const std::string text = std::to_string(json.digits) + 'e' + std::to_string(json.exponent);
  return json.digits != 0 && std::strtod(text.c_str(), nullptr) == 0;
}

// A JSON document goes through a format with only doubles, where a tiny number becomes zero.
// After circe/circe-bson#27.
Problem json_underflow() {
  const auto scalar = gen::choice(gen::constant(Json{}), gen::any<bool>().map([](bool value) {
    return Json{Json::boolean, value};
  }),
                                  gen::build(
                                      [](int digits, int exponent) {
                                        return Json{Json::number, digits, exponent};
                                      },
                                      gen::any<int>(), gen::integer<int>(-4000, 4000)),
                                  gen::utf8().map([](std::string text) {
                                    return Json{Json::string, 0, 0, text};
                                  }));
  const auto document = gen::recursive(scalar, [](const Gen<Json>& value) {
    const auto member = gen::build(
        [](std::string key, Json item) {
          return Json{Json::string, 0, 0, key, {item}};
        },
        gen::utf8(), value);
    const auto list = [](Json::Kind kind, const Gen<Json>& item) {
      return gen::vector(item, 0, 5).map([=](std::vector<Json> items) {
        return Json{kind, 0, 0, "", std::move(items)};
      });
    };
    return gen::choice(list(Json::array, value), list(Json::object, member));
  });
  return problem("json_underflow", document, underflows, is(Json{Json::number, 1, -324}));
}

struct Condition {
  enum Kind { is_null, less, negation, both, either };
  Kind kind = is_null;
  int column = 0;
  int bound = 0;
  std::vector<Condition> parts{};
  bool operator==(const Condition&) const = default;
};

using Row = std::vector<std::optional<int>>;

enum class Truth { no, unknown, yes };

Truth evaluate(const Condition& condition, const Row& row, bool unknown_spreads) {
  const auto part = [&](std::size_t i) {
    return evaluate(condition.parts[i], row, unknown_spreads);
  };
  const std::optional<int> cell = row[static_cast<std::size_t>(condition.column)];
  switch (condition.kind) {
    case Condition::is_null: return cell ? Truth::no : Truth::yes;
    case Condition::less:
      return !cell ? Truth::unknown : *cell < condition.bound ? Truth::yes : Truth::no;
    case Condition::negation: {
      const Truth truth = part(0);
      return truth == Truth::unknown ? truth : truth == Truth::no ? Truth::yes : Truth::no;
    }
    case Condition::both: return std::min(part(0), part(1));
    case Condition::either: break;
  }
  const Truth left = part(0);
  const Truth right = part(1);
  if (unknown_spreads && (left == Truth::unknown || right == Truth::unknown)) return Truth::unknown;
  return std::max(left, right);
}

// A query engine takes TRUE OR NULL to be NULL, and drops a row. The bug is invented; generated
// SQL that keeps its shape while shrinking is the complaint in whatyouhide/stream_data#97.
Problem sql_or_null() {
  using Case = std::pair<Condition, Row>;
  const auto column = gen::integer<int>(0, 2);
  const auto number = gen::integer<int>(-100, 100);
  const auto test = gen::choice(column.map([](int c) {
    return Condition{Condition::is_null, c};
  }),
                                gen::build(
                                    [](int c, int n) {
                                      return Condition{Condition::less, c, n};
                                    },
                                    column, number));
  const auto condition = gen::recursive(test, [](const Gen<Condition>& part) {
    const auto join = [&](Condition::Kind kind) {
      return gen::build(
          [=](Condition a, Condition b) {
            return Condition{kind, 0, 0, {a, b}};
          },
          part, part);
    };
    const auto negation = part.map([](Condition a) {
      return Condition{Condition::negation, 0, 0, {a}};
    });
    return gen::choice(negation, join(Condition::both), join(Condition::either));
  });
  const auto fails = [](const Case& query) {
    const auto& [where, row] = query;
    return (evaluate(where, row, true) == Truth::yes) !=
           (evaluate(where, row, false) == Truth::yes);
  };
  const auto on_nulls = [](Condition::Kind a, Condition::Kind b) {
    return Case{Condition{Condition::either, 0, 0, {Condition{a}, Condition{b}}}, Row(3)};
  };
  return problem("sql_or_null", gen::pair(condition, gen::vector(gen::optional(number), 3, 3)),
                 fails,
                 is_either(on_nulls(Condition::is_null, Condition::less),
                           on_nulls(Condition::less, Condition::is_null)));
}

struct Formula {
  char symbol = '0';  // A digit, or an operator with two operands.
  std::vector<Formula> operands{};
  bool operator==(const Formula&) const = default;
};

int precedence(char symbol) { return symbol == '+' || symbol == '-' ? 1 : symbol == '*' ? 2 : 3; }

std::uint32_t calculate(char symbol, std::uint32_t a, std::uint32_t b) {
  return symbol == '+' ? a + b : symbol == '-' ? a - b : a * b;
}

std::uint32_t value_of(const Formula& formula) {
  if (formula.operands.empty()) return static_cast<std::uint32_t>(formula.symbol - '0');
  return calculate(formula.symbol, value_of(formula.operands[0]), value_of(formula.operands[1]));
}

std::string print_formula(const Formula& formula, int outer = 0) {
  if (formula.operands.empty()) return std::string(1, formula.symbol);
  const int own = precedence(formula.symbol);
  const std::string text = print_formula(formula.operands[0], own) + formula.symbol +
                           print_formula(formula.operands[1], own);
  return own < outer ? '(' + text + ')' : text;
}

std::uint32_t parse_value(std::string_view& text, int level = 1) {
  const auto take = [&] {
    const char c = text.front();
    text.remove_prefix(1);
    return c;
  };
  if (level == 3) {
    if (const char c = take(); c != '(') return static_cast<std::uint32_t>(c - '0');
    const std::uint32_t value = parse_value(text);
    take();
    return value;
  }
  std::uint32_t value = parse_value(text, level + 1);
  while (!text.empty() && precedence(text.front()) == level) {
    const char symbol = take();
    value = calculate(symbol, value, parse_value(text, level + 1));
  }
  return value;
}

// A printer leaves out the parentheses around a right operand of equal precedence.
Problem lost_parentheses() {
  const auto digit =
      gen::integer<int>(0, 9).map([](int n) { return Formula{static_cast<char>('0' + n)}; });
  const auto formulas = gen::recursive(digit, [](const Gen<Formula>& operand) {
    return gen::build(
        [](char symbol, Formula a, Formula b) {
          return Formula{symbol, {a, b}};
        },
        gen::element({'+', '-', '*'}), operand, operand);
  });
  const auto fails = [](const Formula& formula) {
    const std::string printed = print_formula(formula);
    std::string_view text = printed;
    return parse_value(text) != value_of(formula);
  };
  const Formula sum{'+', {Formula{'0'}, Formula{'1'}}};
  return problem("lost_parentheses", formulas, fails, is(Formula{'-', {Formula{'0'}, sum}}));
}

struct SearchNode {
  int key = 0;
  std::unique_ptr<SearchNode> left{};
  std::unique_ptr<SearchNode> right{};
};

std::unique_ptr<SearchNode>& place_of(std::unique_ptr<SearchNode>& node, int key) {
  if (!node || node->key == key) return node;
  return place_of(key < node->key ? node->left : node->right, key);
}

int count_nodes(const std::unique_ptr<SearchNode>& node) {
  return node ? 1 + count_nodes(node->left) + count_nodes(node->right) : 0;
}

// Erasing a search tree's node with two children drops the right subtree of its successor.
// The case is the keys to insert, and the index of the one to erase.
Problem tree_erase() {
  using Case = std::pair<Ints, std::size_t>;
  const auto cases = gen::vector(gen::integer<int>(-1000, 1000), 1, 50).bind([](Ints keys) {
    return gen::integer<std::size_t>(0, keys.size() - 1).map([=](std::size_t index) {
      return Case{keys, index};
    });
  });
  const auto fails = [](const Case& input) {
    const auto& [keys, index] = input;
    std::unique_ptr<SearchNode> root;
    for (const int key : keys) {
      auto& place = place_of(root, key);
      if (!place) place = std::make_unique<SearchNode>(SearchNode{key});
    }
    const int before = count_nodes(root);
    auto& node = place_of(root, keys[index]);
    if (node->left && node->right) {
      auto* successor = &node->right;
      while ((*successor)->left) successor = &(*successor)->left;
      node->key = (*successor)->key;
      successor->reset();
    } else {
      node = std::move(node->left ? node->left : node->right);
    }
    return count_nodes(root) != before - 1;
  };
  const auto is_smallest = [](const Case& input) {
    return input.second == 0 && std::ranges::is_permutation(input.first, Ints{0, 1, -1, 2});
  };
  return problem("tree_erase", cases, fails, is_smallest);
}

// ---- Command sequences ----

// The claim that no moves solve the towers of Hanoi with three discs. Illegal moves are skipped.
// After HypothesisWorks/hypothesis#1857.
Problem hanoi() {
  const IntPairs all_moves{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}};
  const auto fails = [](const IntPairs& moves) {
    std::array<int, 3> pegs{};  // The peg of each disc, smallest first.
    for (const auto& [from, to] : moves) {
      const auto disc = std::ranges::find(pegs, from);
      if (disc < std::ranges::find(pegs, to)) *disc = to;
      if (std::ranges::count(pegs, 2) == 3) return true;
    }
    return false;
  };
  return problem("hanoi", gen::vector(gen::element(all_moves), 0, 100), fails,
                 is(IntPairs{{0, 2}, {0, 1}, {2, 1}, {0, 2}, {1, 0}, {1, 2}, {0, 2}}));
}

struct Add {
  std::int64_t key;
  bool operator==(const Add&) const = default;
};

struct Remove {
  std::int64_t key;
  bool operator==(const Remove&) const = default;
};

struct CheckSize {
  bool operator==(const CheckSize&) const = default;
};

// A set of 64-bit keys does not lower its cached size when a key is removed.
// After ocaml-multicore/multicoretests#217.
Problem stale_set_size() {
  using Command = std::variant<Add, Remove, CheckSize>;
  using Commands = std::vector<Command>;
  const auto key = gen::any<std::int64_t>();
  const auto command = gen::choice(key.map([](std::int64_t k) { return Command{Add{k}}; }),
                                   key.map([](std::int64_t k) { return Command{Remove{k}}; }),
                                   gen::constant(Command{CheckSize{}}));
  const auto fails = [](const Commands& commands) {
    std::set<std::int64_t> keys;
    std::size_t cached = 0;
    for (const Command& step : commands) {
      if (const auto* add = std::get_if<Add>(&step)) {
        if (keys.insert(add->key).second) ++cached;
      } else if (const auto* remove = std::get_if<Remove>(&step)) {
        keys.erase(remove->key);
      } else if (cached != keys.size()) {
        return true;
      }
    }
    return false;
  };
  return problem("stale_set_size", gen::vector(command), fails,
                 is(Commands{Add{0}, Remove{0}, CheckSize{}}));
}

enum class Verb { create, insert, drop };
using Statement = std::pair<Verb, int>;  // The number is that of a table.
using Script = std::vector<Statement>;

// Scripts in which each statement is picked from those that are legal at that point.
Gen<Script> legal_scripts(int length, const std::set<int>& tables) {
  if (length == 0) return gen::constant(Script{});
  Script legal;
  for (int table = 0; table < 3; ++table) {
    if (tables.contains(table)) {
      legal.emplace_back(Verb::insert, table);
      legal.emplace_back(Verb::drop, table);
    } else {
      legal.emplace_back(Verb::create, table);
    }
  }
  return gen::element(legal).bind([=](Statement first) {
    std::set<int> after = tables;
    if (first.first == Verb::create) after.insert(first.second);
    if (first.first == Verb::drop) after.erase(first.second);
    return legal_scripts(length - 1, after).map([=](Script script) {
      script.insert(script.begin(), first);
      return script;
    });
  });
}

// A table that is dropped and created again still has its rows. The bug is invented; statements
// tied together by preconditions are the complaint in readysettech/proptest-stateful#6.
Problem recreated_table() {
  const auto scripts =
      gen::integer<int>(0, 30).bind([](int length) { return legal_scripts(length, {}); });
  const auto fails = [](const Script& script) {
    std::set<int> with_rows;
    for (const auto& [verb, table] : script) {
      if (verb == Verb::insert) with_rows.insert(table);
      if (verb == Verb::create && with_rows.contains(table)) return true;
    }
    return false;
  };
  return problem(
      "recreated_table", scripts, fails,
      is(Script{{Verb::create, 0}, {Verb::insert, 0}, {Verb::drop, 0}, {Verb::create, 0}}));
}

struct FolderCommand {
  enum Kind { make, remove, move };
  Kind kind = make;
  std::size_t folder = 0;  // Both are indices among the live folders, modulo their count.
  std::size_t target = 0;
  bool operator==(const FolderCommand&) const = default;
};

bool makes_folder_cycle(const std::vector<FolderCommand>& commands) {
  std::vector<std::size_t> live{0};  // Folder 0 is the root.
  std::vector<std::size_t> parent{0};
  for (const FolderCommand& command : commands) {
    const std::size_t folder = live[command.folder % live.size()];
    const std::size_t target = live[command.target % live.size()];
    if (command.kind == FolderCommand::make) {
      live.push_back(parent.size());
      parent.push_back(folder);
    } else if (command.kind == FolderCommand::remove) {
      const auto is_child = [&](std::size_t other) { return parent[other] == folder; };
      if (folder != 0 && std::ranges::none_of(live, is_child)) std::erase(live, folder);
    } else if (folder != 0 && target != folder && parent[target] != folder) {
      for (std::size_t above = target; above != 0; above = parent[above]) {
        if (above == folder) return true;
      }
      parent[folder] = target;
    }
  }
  return false;
}

// A folder cannot be moved into its child, but can into its grandchild. The bug is invented;
// commands that pick by index modulo size are the complaint in jqwik-team/jqwik#428.
Problem folder_cycle() {
  using Command = FolderCommand;
  const auto index = gen::integer<std::size_t>(0, 1000);
  const auto command = gen::choice(index.map([](std::size_t i) {
    return Command{Command::make, i};
  }),
                                   index.map([](std::size_t i) {
                                     return Command{Command::remove, i};
                                   }),
                                   gen::build(
                                       [](std::size_t i, std::size_t j) {
                                         return Command{Command::move, i, j};
                                       },
                                       index, index));
  const std::vector<Command> smallest{
      {Command::make, 0}, {Command::make, 1}, {Command::make, 2}, {Command::move, 1, 3}};
  return problem("folder_cycle", gen::vector(command), makes_folder_cycle, is(smallest));
}

enum class Access { put, get };
using Accesses = std::vector<std::pair<Access, int>>;

std::vector<bool> cache_hits(std::size_t capacity, const Accesses& accesses, bool get_refreshes) {
  Ints keys;  // Oldest first.
  std::vector<bool> hits;
  for (const auto& [access, key] : accesses) {
    const bool hit = std::ranges::find(keys, key) != keys.end();
    if (access == Access::get) hits.push_back(hit);
    if (access == Access::put || (hit && get_refreshes)) {
      std::erase(keys, key);
      keys.push_back(key);
      if (keys.size() > capacity) keys.erase(keys.begin());
    }
  }
  return hits;
}

// An LRU cache does not count a read as a use, and so evicts the wrong key.
Problem lru_read() {
  using Case = std::pair<std::size_t, Accesses>;
  constexpr Access put = Access::put;
  constexpr Access get = Access::get;
  const auto access = gen::pair(gen::element({put, get}), gen::integer<int>(0, 9));
  const auto fails = [](const Case& input) {
    const auto& [capacity, accesses] = input;
    return cache_hits(capacity, accesses, false) != cache_hits(capacity, accesses, true);
  };
  return problem("lru_read", gen::pair(gen::integer<std::size_t>(1, 8), gen::vector(access)), fails,
                 is(Case{2, {{put, 0}, {put, 1}, {get, 0}, {put, 2}, {get, 0}}}));
}

// A limit of three requests a second is kept for each clock second, so a burst can straddle two.
// The case is the milliseconds before each request.
Problem rate_limit_burst() {
  const auto fails = [](const Ints& gaps) {
    std::map<std::int64_t, int> in_second;
    std::vector<std::int64_t> allowed;
    std::int64_t now = 0;
    for (const int gap : gaps) {
      now += gap;
      if (++in_second[now / 1000] > 3) continue;
      if (allowed.size() >= 3 && now - allowed[allowed.size() - 3] < 1000) return true;
      allowed.push_back(now);
    }
    return false;
  };
  return problem("rate_limit_burst", gen::vector(gen::integer<int>(0, 2000)), fails,
                 is_in_any_order(Ints{1, 0, 0, 999}));
}

// ---- Intervals and shapes ----

// An upper bound, and then a number that is at most that bound, are more than five apart.
// After dubzzz/fast-check#650.
Problem bounded_pair() {
  const auto pairs = gen::integer<int>(0, std::numeric_limits<int>::max()).bind([](int high) {
    return gen::integer<int>(0, high).map([=](int low) { return IntPair{high, low}; });
  });
  const auto fails = [](const IntPair& pair) { return pair.first - pair.second > 5; };
  return problem("bounded_pair", pairs, fails, is(IntPair{6, 0}));
}

// Merging closed intervals takes the end of the later one, even if it lies inside the earlier.
// After awakesecurity/proto3-suite#278.
Problem nested_interval() {
  const auto point = gen::integer<int>(0, 1000);
  const auto interval =
      gen::pair(point, point).filter([](const IntPair& ends) { return ends.first <= ends.second; });
  const auto fails = [](const IntPairs& intervals) {
    IntPairs sorted = intervals;
    std::ranges::sort(sorted);
    IntPairs merged;
    for (const IntPair& next : sorted) {
      if (!merged.empty() && next.first <= merged.back().second) {
        merged.back().second = next.second;
      } else {
        merged.push_back(next);
      }
    }
    return !std::ranges::all_of(intervals, [&](const IntPair& given) {
      return std::ranges::any_of(merged, [&](const IntPair& kept) {
        return kept.first <= given.first && given.second <= kept.second;
      });
    });
  };
  return problem("nested_interval", gen::vector(interval), fails,
                 is_in_any_order(IntPairs{{0, 2}, {1, 1}}));
}

// An interval index looks back from a point by its longest length, which merging leaves stale.
// The case is starts with lengths, and a point. After sstadick/rust-lapper#9.
Problem stale_longest_span() {
  using Case = std::pair<IntPairs, int>;
  const auto span = gen::pair(gen::integer<int>(0, 1000), gen::integer<int>(1, 100));
  const auto fails = [](const Case& input) {
    auto [spans, point] = input;
    std::ranges::sort(spans);
    int longest = 0;
    IntPairs merged;  // Starts with ends.
    for (const auto& [start, length] : spans) {
      longest = std::max(longest, length);
      if (merged.empty() || start > merged.back().second) merged.emplace_back(start, start);
      merged.back().second = std::max(merged.back().second, start + length);
    }
    for (const auto& [start, end] : merged) {
      if (start <= point && point < end) return point - start >= longest;
    }
    return false;
  };
  const auto is_smallest = [](const Case& input) {
    return input.second == 1 && std::ranges::is_permutation(input.first, IntPairs{{0, 1}, {1, 1}});
  };
  return problem("stale_longest_span", gen::pair(gen::vector(span), gen::integer<int>(0, 1100)),
                 fails, is_smallest);
}

struct Box {
  int x;
  int y;
  int width;
  int height;
  bool operator==(const Box&) const = default;
};

bool has_corner_in(const Box& a, const Box& b) {
  const auto in_x = [&](int x) { return b.x <= x && x <= b.x + b.width; };
  const auto in_y = [&](int y) { return b.y <= y && y <= b.y + b.height; };
  return (in_x(a.x) || in_x(a.x + a.width)) && (in_y(a.y) || in_y(a.y + a.height));
}

// Boxes are said to meet only if one has a corner in the other, which misses two that cross.
Problem crossing_boxes() {
  using Case = std::pair<Box, Box>;
  const auto place = gen::integer<int>(-100, 100);
  const auto side = gen::integer<int>(1, 100);
  const auto box = gen::build<Box>(place, place, side, side);
  const auto fails = [](const Case& boxes) {
    const auto& [a, b] = boxes;
    const bool meet = a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
                      b.y <= a.y + a.height;
    return meet != (has_corner_in(a, b) || has_corner_in(b, a));
  };
  const Box tall{0, 0, 1, 3};
  const Box wide{-1, 1, 3, 1};
  return problem("crossing_boxes", gen::pair(box, box), fails,
                 is_either(Case{tall, wide}, Case{wide, tall}));
}

// ---- Graphs and matrices ----

// A cycle check on an acyclic graph takes any vertex that it reaches twice for a cycle. The bug is
// invented; a graph bound to its vertex count is the complaint in proptest-rs/proptest#269.
Problem false_cycle() {
  using Graph = std::pair<int, std::set<IntPair>>;
  const auto graphs = gen::integer<int>(2, 12).bind([](int count) {
    const auto vertex = gen::integer<int>(0, count - 1);
    const auto edge =
        gen::pair(vertex, vertex).filter([](const IntPair& e) { return e.first < e.second; });
    return gen::set_of(edge, 0, 20).map([=](std::set<IntPair> edges) {
      return Graph{count, std::move(edges)};
    });
  });
  const auto fails = [](const Graph& graph) {
    for (int start = 0; start < graph.first; ++start) {
      std::set<int> seen{start};
      for (const auto& [from, to] : graph.second) {  // The set's order is topological.
        if (seen.contains(from) && !seen.insert(to).second) return true;
      }
    }
    return false;
  };
  return problem("false_cycle", graphs, fails, is(Graph{3, {{0, 1}, {0, 2}, {1, 2}}}));
}

struct Matrix {
  std::size_t rows;
  std::size_t columns;
  Ints cells;  // Row by row.
  bool operator==(const Matrix&) const = default;
};

Gen<Matrix> matrices(std::size_t rows, std::size_t columns, int largest) {
  return gen::vector(gen::integer<int>(-largest, largest), rows * columns, rows * columns)
      .map([=](Ints cells) {
        return Matrix{rows, columns, std::move(cells)};
      });
}

// Transposing a matrix that is not square swaps its dimensions but not its cells. The bug is
// invented; cells bound to dimensions are the complaint retold in proptest-rs/proptest#658.
Problem oblong_transpose() {
  const auto side = gen::integer<std::size_t>(1, 8);
  const auto cases = gen::pair(side, side).bind([](std::pair<std::size_t, std::size_t> shape) {
    return matrices(shape.first, shape.second, 100);
  });
  const auto fails = [](const Matrix& matrix) {
    Ints expected;
    for (std::size_t column = 0; column < matrix.columns; ++column) {
      for (std::size_t row = 0; row < matrix.rows; ++row) {
        expected.push_back(matrix.cells[row * matrix.columns + column]);
      }
    }
    return matrix.rows != matrix.columns && matrix.cells != expected;
  };
  const auto is_smallest = [](const Matrix& matrix) {
    return matrix.rows == 2 && std::ranges::is_permutation(matrix.cells, Ints{0, 0, 0, 0, 1, 0});
  };
  return problem("oblong_transpose", cases, fails, is_smallest);
}

// The determinant of the top left corner with this many rows and columns.
int leading_minor(const Matrix& matrix, std::size_t size) {
  std::vector<std::size_t> columns(size);
  std::iota(columns.begin(), columns.end(), std::size_t{0});
  int sum = 0;
  do {
    int term = 1;
    for (std::size_t row = 0; row < size; ++row) {
      term *= matrix.cells[row * matrix.columns + columns[row]];
      for (std::size_t above = 0; above < row; ++above) {
        if (columns[above] > columns[row]) term = -term;
      }
    }
    sum += term;
  } while (std::ranges::next_permutation(columns).found);
  return sum;
}

// Elimination without row swaps meets a zero pivot in a matrix that is assumed to be invertible.
// That happens just when a leading minor is zero.
Problem zero_pivot() {
  const auto cases = gen::integer<std::size_t>(1, 4).bind(
      [](std::size_t size) { return matrices(size, size, 9); });
  const auto fails = [](const Matrix& matrix) {
    lawful::assume(leading_minor(matrix, matrix.rows) != 0);
    for (std::size_t size = 1; size < matrix.rows; ++size) {
      if (leading_minor(matrix, size) == 0) return true;
    }
    return false;
  };
  return problem("zero_pivot", cases, fails, is(Matrix{2, 2, {0, 1, 1, 0}}));
}

// ---- Reals, dates and money ----

// Two easing curves should agree within a tolerance, and do only at the ends and the middle.
// After hedgehogqa/haskell-hedgehog#385, where shrinking ends at the edge of the tolerance.
Problem easing_tolerance() {
  const auto fails = [](const double& t) { return std::abs(t * t * (3 - 2 * t) - t) >= 1e-12; };
  return problem("easing_tolerance", gen::real<double>(0, 1), fails, is(0.1));
}

// The shortest turn between two headings is brought into range by at most one full circle.
Problem shortest_turn() {
  using Case = std::pair<double, double>;
  const auto heading = gen::real<double>(-720, 720);
  const auto fails = [](const Case& headings) {
    double turn = headings.second - headings.first;
    if (std::abs(turn) > 180) turn -= std::copysign(360.0, turn);
    return std::abs(turn) > 180;
  };
  return problem("shortest_turn", gen::pair(heading, heading), fails,
                 is_either(Case{0, 541}, Case{541, 0}));
}

int days_in_month(int month, bool leap) {
  if (month == 2) return leap ? 29 : 28;
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

bool is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

// The day of the year is counted as if every fourth year were a leap year.
Problem century_leap_year() {
  using Date = std::tuple<int, int, int>;
  const auto months = gen::pair(gen::integer<int>(1600, 2400), gen::integer<int>(1, 12));
  const auto dates = months.bind([](IntPair start) {
    const int days = days_in_month(start.second, is_leap(start.first));
    return gen::integer<int>(1, days).map([=](int day) {
      return Date{start.first, start.second, day};
    });
  });
  const auto fails = [](const Date& date) {
    const auto day_of_year = [&](bool leap) {
      int day = std::get<2>(date);
      for (int month = 1; month < std::get<1>(date); ++month) day += days_in_month(month, leap);
      return day;
    };
    const int year = std::get<0>(date);
    return day_of_year(year % 4 == 0) != day_of_year(is_leap(year));
  };
  return problem("century_leap_year", dates, fails, is(Date{1700, 3, 1}));
}

struct RetryPolicy {
  std::uint32_t first_delay;
  std::optional<std::uint32_t> longest_delay;
  int attempts;
  bool operator==(const RetryPolicy&) const = default;
};

// A retry delay is doubled in 32 bits before it is capped, so in the end it gets shorter.
Problem backoff_wraps() {
  const auto policies = gen::build<RetryPolicy>(
      gen::integer<std::uint32_t>(1, 10'000),
      gen::optional(gen::integer<std::uint32_t>(1, 3'600'000)), gen::integer<int>(1, 50));
  const auto fails = [](const RetryPolicy& policy) {
    const std::uint32_t cap =
        policy.longest_delay.value_or(std::numeric_limits<std::uint32_t>::max());
    lawful::assume(cap >= policy.first_delay);
    std::uint32_t delay = policy.first_delay;
    for (int attempt = 1; attempt < policy.attempts; ++attempt) {
      const std::uint32_t next = delay * 2;
      if (std::min(next, cap) < std::min(delay, cap)) return true;
      delay = next;
    }
    return false;
  };
  return problem("backoff_wraps", policies, fails, is(RetryPolicy{1, std::nullopt, 33}));
}

// A bill in cents is split by weights. Each share is rounded and the last takes what is left,
// which can be less than nothing.
Problem negative_share() {
  using Case = std::pair<int, Ints>;
  const auto bills =
      gen::pair(gen::integer<int>(0, 100'000), gen::vector(gen::integer<int>(1, 100), 1, 12));
  const auto fails = [](const Case& bill) {
    const auto& [cents, weights] = bill;
    const int whole = std::accumulate(weights.begin(), weights.end(), 0);
    int left = cents;
    for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
      left -= (2 * cents * weights[i] + whole) / (2 * whole);
    }
    return left < 0;
  };
  return problem("negative_share", bills, fails, is(Case{2, {1, 1, 1, 1}}));
}

// The total of an invoice's quantities times prices in cents does not fit in 32 bits.
Problem invoice_overflow() {
  const auto line = gen::pair(gen::integer<int>(1, 1000), gen::integer<int>(0, 10'000'000));
  const auto fails = [](const IntPairs& lines) {
    std::int64_t total = 0;
    for (const auto& [quantity, price] : lines) total += std::int64_t{quantity} * price;
    return total > std::numeric_limits<std::int32_t>::max();
  };
  return problem("invoice_overflow", gen::vector(line, 0, 20), fails,
                 is(IntPairs{{215, 9'988'297}}));
}

}  // namespace
}  // namespace problems

std::vector<problems::Problem> problems::wild_problems() {
  return {
      run_length_count(), long_encoded_word(), csv_second_quote(),  search_restart(),
      header_case(),      dotted_keys(),       version_order(),     json_underflow(),
      sql_or_null(),      lost_parentheses(),  tree_erase(),        hanoi(),
      stale_set_size(),   recreated_table(),   folder_cycle(),      lru_read(),
      rate_limit_burst(), bounded_pair(),      nested_interval(),   stale_longest_span(),
      crossing_boxes(),   false_cycle(),       oblong_transpose(),  zero_pivot(),
      easing_tolerance(), shortest_turn(),     century_leap_year(), backoff_wraps(),
      negative_share(),   invoice_overflow(),
  };
}
