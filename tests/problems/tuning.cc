// Problems on numbers and on simple structures.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <variant>

#include "problem.h"

namespace problems {
namespace {

using List = std::vector<int>;
using Pair = std::pair<int, int>;

long total_of(const List& list) { return std::accumulate(list.begin(), list.end(), 0L); }

struct Rose {
  int value;
  std::vector<Rose> children;

  int depth() const {
    int deepest = 0;
    for (const Rose& child : children) deepest = std::max(deepest, child.depth());
    return deepest + 1;
  }
};

struct Op {
  char name;
  int key;
};

// A store whose erase leaves a key that was put twice.
bool erase_leaves_a_key(const std::vector<Op>& ops) {
  std::map<int, int> puts;
  for (const Op& op : ops) {
    if (op.name == 'p') ++puts[op.key];
    if (op.name == 'e' && std::exchange(puts[op.key], 0) > 1) return true;
  }
  return false;
}

bool nests_twice(const std::string& text) {
  int depth = 0;
  int deepest = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth < 0) return false;
    deepest = std::max(deepest, depth);
  }
  return depth == 0 && deepest >= 2;
}

std::vector<Problem> numbers() {
  const Gen<int> whole = gen::any<int>();
  const Gen<int> small = gen::integer<int>(0, 1000);
  const Gen<Pair> two = gen::pair(small, small);
  return {
      problem(
          "remainder", gen::integer<int>(0, 1000000),
          [](int x) { return x > 1000 && x % 97 == 13; }, "1080"),
      problem(
          "filtered threshold", whole.filter([](int x) { return x % 7 == 3; }),
          [](int x) { return x > 5000; }, "5001"),
      problem(
          "odd precondition", whole, [](int x) { return lawful::assume(x % 2 != 0), x < -300; },
          "-301"),
      problem(
          "two flags", gen::any<unsigned>(), [](unsigned x) { return (x & 0x10400U) == 0x10400U; },
          "66560"),
      problem(
          "product", two, [](Pair p) { return p.first * p.second >= 5000; }, "{5, 1000}"),
      problem(
          "exact product", gen::pair(gen::integer<int>(2, 100), gen::integer<int>(2, 100)),
          [](Pair p) { return p.first * p.second == 360; }, "{4, 90}"),
      problem(
          "weighted sum", two, [](Pair p) { return 3 * p.first + 5 * p.second >= 2000; },
          "{0, 400}"),
      problem(
          "exact weighted sum", gen::pair(gen::integer<int>(0, 60), gen::integer<int>(0, 60)),
          [](Pair p) { return 3 * p.first + 5 * p.second == 121; }, "{2, 23}"),
      problem(
          "wrapping byte sum", gen::vector(gen::any<std::uint8_t>()),
          [](const auto& xs) { return std::accumulate(xs.begin(), xs.end(), 0) > 255; },
          "{1, 255}"),
      problem(
          "sum of positives", gen::vector(gen::integer<int>(1, 100)),
          [](const List& xs) { return total_of(xs) >= 250; }, "{50, 100, 100}"),
      problem(
          "real threshold", gen::any<double>(), [](double x) { return x > 1000.25; }, "1001.0"),
      problem(
          "real window", gen::real<double>(0, 10), [](double x) { return x > 2.25 && x < 2.75; },
          "2.3"),
      problem(
          "real absorbs one", gen::finite<double>(), [](double x) { return x + 1 == x; },
          "9007199254740992.0"),
      problem(
          "real sum", gen::vector(gen::real<double>(0, 100)),
          [](const auto& xs) { return std::accumulate(xs.begin(), xs.end(), 0.0) >= 150; },
          "{50.0, 100.0}"),
  };
}

std::vector<Problem> structures() {
  using Text = std::string;
  using Variant = std::variant<int, Text, List>;
  using Graph = std::pair<int, std::vector<Pair>>;
  const Gen<int> whole = gen::any<int>();
  const Gen<int> digit = gen::integer<int>(0, 9);
  const auto grid = [=](int rows) {
    return gen::integer<int>(1, 8).bind(
        [=](int columns) { return gen::vector(gen::vector(digit, columns, columns), rows, rows); });
  };
  const auto graph = [](int nodes) {
    const Gen<int> node = gen::integer<int>(0, nodes - 1);
    return gen::pair(gen::constant(nodes), gen::vector(gen::pair(node, node), 0, 20));
  };
  const auto indexed = [](const List& xs) {
    return gen::pair(gen::constant(xs), gen::integer<int>(0, xs.size() - 1));
  };
  const Gen<Rose> rose = gen::recursive(
      digit.map([](int x) { return Rose{x, {}}; }),
      [=](const Gen<Rose>& sub) { return gen::build<Rose>(digit, gen::vector(sub)); });
  return {
      problem(
          "capital then digit", gen::string(),
          [](const Text& s) {
            const std::size_t capital = s.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
            return capital != Text::npos && s.find_first_of("0123456789", capital) != Text::npos;
          },
          R"("A0")"),
      problem("balanced brackets", gen::string_of("a()", 0, 30), nests_twice, R"x("(())")x"),
      problem(
          "substring", gen::pair(gen::ascii(), gen::ascii()),
          [](const auto& p) {
            return p.second.size() >= 2 && p.first != p.second &&
                   p.first.find(p.second) != Text::npos;
          },
          R"({"aaa", "aa"})"),
      problem(
          "map with equal values", gen::any<std::map<int, int>>(),
          [](const auto& map) {
            std::set<int> values;
            return std::ranges::any_of(map, [&](const auto& entry) {
              return entry.second > 5 && !values.insert(entry.second).second;
            });
          },
          "{{0, 6}, {1, 6}}"),
      problem(
          "set of at least three", gen::set_of(gen::integer<int>(0, 1000), 3, 20),
          [](const auto& set) { return *set.rbegin() >= 500; }, "{0, 1, 500}"),
      problem(
          "variants", gen::any<std::vector<Variant>>(),
          [](const auto& all) {
            return std::ranges::any_of(
                all, [](const Variant& v) { return v.index() == 2 && get<2>(v).size() >= 2; });
          },
          "{std::vector<int>{0, 0}}"),
      problem(
          "grid", gen::integer<int>(1, 8).bind(grid),
          [](const auto& rows) {
            return std::ranges::count_if(
                       rows, [](const List& row) { return std::ranges::max(row) >= 7; }) >= 2;
          },
          "{{7}, {7}}"),
      problem(
          "two-node cycle", gen::integer<int>(1, 12).bind(graph),
          [](const Graph& g) {
            return std::ranges::any_of(g.second, [&](Pair e) {
              return e.first != e.second &&
                     std::ranges::count(g.second, Pair{e.second, e.first}) > 0;
            });
          },
          "{2, {{0, 1}, {1, 0}}}"),
      problem(
          "index into a list", gen::vector(whole, 1, 50).bind(indexed),
          [](const auto& c) {
            const auto at = static_cast<std::size_t>(c.second);
            return at + 1 < c.first.size() && c.first[at] > 100 && c.first[at + 1] < 0;
          },
          "{{101, -1}, 0}"),
      problem(
          "lists of equal length", gen::pair(gen::vector(digit, 0, 12), gen::vector(digit, 0, 12)),
          [](const auto& p) {
            lawful::assume(p.first.size() == p.second.size());
            return std::inner_product(p.first.begin(), p.first.end(), p.second.begin(), 0) > 0;
          },
          "{{1}, {1}}"),
      problem(
          "rose tree", rose, [](const Rose& tree) { return tree.depth() >= 3; },
          [](const Rose& tree) {
            return lawful::show(tree) == lawful::show(Rose{0, {{0, {{0, {}}}}}});
          }),
      problem("put, put, erase", gen::vector(gen::build<Op>(gen::element({'g', 'p', 'e'}), whole)),
              erase_leaves_a_key,
              [](const auto& ops) {
                return lawful::show(ops) ==
                       lawful::show(std::vector<Op>{{'p', 0}, {'p', 0}, {'e', 0}});
              }),
      problem(
          "strictly increasing", gen::vector(whole),
          [](const List& xs) {
            return xs.size() >= 4 &&
                   std::ranges::adjacent_find(xs, std::greater_equal{}) == xs.end();
          },
          "{0, 1, 2, 3}"),
      problem(
          "thousands of choices", gen::vector(gen::integer<int>(0, 1000), 3000, 3000),
          [](const List& xs) {
            return std::ranges::count_if(xs, [](int x) { return x > 800; }) >= 2;
          },
          [](const List& xs) {
            return total_of(xs) == 1602 && xs[2998] == 801 && xs[2999] == 801;
          }),
  };
}

}  // namespace

std::vector<Problem> basic_problems() {
  std::vector<Problem> all = numbers();
  std::ranges::move(structures(), std::back_inserter(all));
  return all;
}

}  // namespace problems
