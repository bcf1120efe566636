#include "everyday.h"

namespace problems::everyday {
namespace {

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
    return gen::build([](char op, Tree a, Tree b) { return Tree{op, 0, {a, b}}; },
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

std::vector<Problem> of_documents() {
  return {lost_brackets(), shallow_check(), json_comma(), headers(), versions(), layers()};
}

}  // namespace problems::everyday
