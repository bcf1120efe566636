#include "wild.h"

namespace problems::wild {
namespace {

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
  const auto scalar = gen::choice(
      gen::constant(Json{}),
      gen::any<bool>().map([](bool value) { return Json{Json::boolean, value}; }),
      gen::build([](int digits, int exponent) { return Json{Json::number, digits, exponent}; },
                 gen::any<int>(), gen::integer<int>(-4000, 4000)),
      gen::utf8().map([](std::string text) { return Json{Json::string, 0, 0, text}; }));
  const auto document = gen::recursive(scalar, [](const Gen<Json>& value) {
    const auto member =
        gen::build([](std::string key, Json item) { return Json{Json::string, 0, 0, key, {item}}; },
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
  const auto test = gen::choice(
      column.map([](int c) { return Condition{Condition::is_null, c}; }),
      gen::build([](int c, int n) { return Condition{Condition::less, c, n}; }, column, number));
  const auto condition = gen::recursive(test, [](const Gen<Condition>& part) {
    const auto join = [&](Condition::Kind kind) {
      return gen::build([=](Condition a, Condition b) { return Condition{kind, 0, 0, {a, b}}; },
                        part, part);
    };
    const auto negation =
        part.map([](Condition a) { return Condition{Condition::negation, 0, 0, {a}}; });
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
    return gen::build([](char symbol, Formula a, Formula b) { return Formula{symbol, {a, b}}; },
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

}  // namespace

std::vector<Problem> of_trees() {
  return {json_underflow(), sql_or_null(), lost_parentheses(), tree_erase()};
}

}  // namespace problems::wild
