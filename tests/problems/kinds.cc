// Problems of the kinds that a shrinker gets wrong most often.
#include <lawful/machine.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "problem.h"

namespace problems {
namespace {

using List = std::vector<int>;
using Pair = std::pair<int, int>;
using Text = std::string;

template <class T>
T sum(const std::vector<T>& all) {
  return std::accumulate(all.begin(), all.end(), T{});
}

const Gen<int> digit = gen::integer<int>(0, 9);
const Gen<int> percent = gen::integer<int>(0, 100);
const Gen<int> whole = gen::any<int>();

struct Image {
  int width;
  List pixels;
};

Problem image_problem(const char* name, bool (*is_marked)(const Image&)) {
  const Gen<int> side = gen::integer<int>(1, 40);
  const auto image = [](int width, int height) {
    return gen::build<Image>(gen::constant(width),
                             gen::vector(percent, width * height, width * height));
  };
  return problem(
      name, gen::bind(image, side, side),
      [=](const Image& each) {
        return each.width >= 9 && std::ssize(each.pixels) / each.width >= 5 && is_marked(each);
      },
      [](const Image& each) {
        return each.pixels.size() == 45 &&
               std::ranges::all_of(each.pixels, [](int x) { return x == 0 || x == 91; }) &&
               sum(each.pixels) <= 182;
      });
}

std::vector<Problem> lengths() {
  const auto cells = [](int rows, int columns) {
    return gen::vector(gen::frequency<int>({{99, digit}, {1, gen::constant(-1)}}), rows * columns,
                       rows * columns);
  };
  const auto padded = [](int n) { return gen::vector(percent, 2 * n + 5, 2 * n + 5); };
  const auto square = [](int n) { return gen::vector(gen::vector(digit, n, n), n, n); };
  const auto in_a_loop = [] {
    const int count = lawful::draw("count", gen::integer<int>(0, 20));
    int greatest = 0;
    for (int i = 0; i < 3 * count; ++i) greatest = std::max(greatest, lawful::draw("x", percent));
    return greatest < 95;
  };
  return {
      image_problem("last pixel", [](const Image& each) { return each.pixels.back() > 90; }),
      image_problem("middle pixel",
                    [](const Image& each) { return each.pixels[each.pixels.size() / 2] > 90; }),
      image_problem("pixels above each other",
                    [](const Image& each) {
                      return !std::equal(each.pixels.begin() + each.width, each.pixels.end(),
                                         each.pixels.begin(),
                                         [](int a, int b) { return std::min(a, b) <= 90; });
                    }),
      problem(
          "one bad cell", gen::bind(cells, digit, digit),
          [](const List& xs) { return std::ranges::count(xs, -1) > 0; }, "{-1}"),
      problem(
          "length of 2n + 5", gen::integer<int>(0, 30).bind(padded),
          [](const List& xs) {
            return std::ranges::max(xs) > 90 && std::ranges::count(xs, 50) > 0;
          },
          "{0, 0, 0, 50, 91}"),
      problem(
          "asymmetric matrix", gen::integer<int>(1, 9).bind(square),
          [](const std::vector<List>& rows) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
              for (std::size_t j = 0; j < i; ++j) {
                if (rows[i][j] - rows[j][i] > 7) return true;
              }
            }
            return false;
          },
          "{{0, 0}, {8, 0}}"),
      problem(lawful::law("draws in a loop", in_a_loop), "count = 1, x = 0, x = 0, x = 95"),
  };
}

std::vector<Problem> crawls() {
  const auto with_draws = [](int x) {
    for (int i = 0; i < 2; ++i) lawful::draw("d", gen::any<bool>());
    return x < 1000;
  };
  const Gen<int> large = gen::integer<int>(1, 1000000000);
  return {
      problem(
          "one byte of a block", gen::bytes(500, 500),
          [](const Text& block) { return block[123] < 0; },
          [](const Text& block) {
            return std::ranges::count(block, 'a') == 499 && block[123] == '\x80';
          }),
      problem(
          "one slot of a table", gen::vector(gen::optional(whole), 200, 200),
          [](const auto& slots) { return slots[150] > 7; },
          [](const auto& slots) {
            return std::ranges::count(slots, std::optional<int>()) == 199 && slots[150] == 8;
          }),
      problem(lawful::law("argument before draws", with_draws),
              "arg1 = 1000, d = false, d = false"),
      problem(
          "many rows", gen::vector(gen::any<List>(), 0, 1000),
          [](const auto& rows) { return rows.size() >= 300; },
          [](const auto& rows) { return rows == std::vector<List>(300); }),
      problem(
          "many different keys", gen::vector(gen::any<Pair>(), 0, 200),
          [](const auto& pairs) { return std::map(pairs.begin(), pairs.end()).size() >= 60; },
          [](const auto& pairs) { return pairs.size() == 60 && pairs.back() == Pair{30, 0}; }),
      problem(
          "many buckets", gen::vector(gen::integer<int>(0, 100000), 0, 200),
          [](const List& xs) {
            std::set<int> buckets;
            for (const int x : xs) buckets.insert(x / 10);
            return buckets.size() >= 50;
          },
          [](const List& xs) { return xs.size() == 50 && xs.back() == 490; }),
      problem(
          "many changes of sign", gen::vector(gen::any<int>(), 0, 400),
          [](const List& xs) {
            int changes = 0;
            for (std::size_t i = 1; i < xs.size(); ++i) changes += (xs[i] < 0) != (xs[i - 1] < 0);
            return changes >= 80;
          },
          [](const List& xs) { return xs.size() == 81 && sum(xs) == -40; }),
      problem(
          "ratio in a window", gen::pair(large, large),
          [](Pair p) { return p.first >= 50 && p.second / p.first == 3; }, "{50, 150}"),
      problem(
          "short interval", gen::tuple(large, large, large),
          [](const auto& t) {
            return get<0>(t) > 99 && get<0>(t) < get<1>(t) && get<1>(t) < get<2>(t) &&
                   get<2>(t) - get<0>(t) < 9;
          },
          "{100, 101, 102}"),
  };
}

std::vector<Problem> labels() {
  const auto ends_a_run = [](const std::u32string& text) {
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
      if (text[i] == text[i - 1] && text[i + 1] != text[i]) return true;
    }
    return false;
  };
  const auto returns = [](const List& xs) {
    for (std::size_t i = 3; i < xs.size(); ++i) {
      if (xs[i] == xs[i - 3] && std::set(&xs[i - 3], &xs[i]).size() == 3) return true;
    }
    return false;
  };
  const auto has_triangle = [](const std::vector<Pair>& edges) {
    const std::set<Pair> all(edges.begin(), edges.end());
    return std::ranges::any_of(edges, [&](Pair a) {
      return std::ranges::any_of(edges, [&](Pair b) {
        return a.first != a.second && b.first == a.second && b.second != a.first &&
               b.second != b.first && all.contains({b.second, a.first});
      });
    });
  };
  return {
      problem("end of a run", gen::any<std::u32string>(), ends_a_run, R"(U"aab")"),
      problem("value that returns", gen::vector(percent), returns, "{0, 1, 2, 0}"),
      problem("triangle", gen::vector(gen::pair(digit, digit)), has_triangle,
              "{{0, 1}, {1, 2}, {2, 0}}"),
      problem(
          "peak", gen::vector(whole),
          [](const List& xs) {
            return xs.size() > 3 && xs[0] < xs[2] && xs[2] < xs[3] && xs[3] < xs[1];
          },
          "{0, 3, 1, 2}"),
      problem(
          "letters round a slash", gen::string_of("abcdefg/"),
          [](const Text& s) {
            return s.size() >= 4 && s[1] == '/' && s[0] == s[3] && s[0] != s[2] && s[0] != '/' &&
                   s[2] != '/';
          },
          R"("a/ba")"),
  };
}

lawful::Law hanoi() {
  using Pegs = std::vector<List>;
  const Pegs start{{3, 2, 1}, {}, {}};
  const auto shift = [](Pegs& pegs, std::size_t from, std::size_t to) {
    pegs[to].push_back(pegs[from].back());
    pegs[from].pop_back();
  };
  const Gen<std::size_t> peg = gen::integer<std::size_t>(0, 2);
  return lawful::state_machine(
      "towers of Hanoi", start, [] { return 0; },
      lawful::command("move")
          .given(peg, peg)
          .when([](const Pegs& pegs, std::size_t from, std::size_t to) {
            return from != to && !pegs[from].empty() &&
                   (pegs[to].empty() || pegs[to].back() > pegs[from].back());
          })
          .run([](int&, std::size_t, std::size_t) {})
          .update(shift),
      lawful::invariant([](const Pegs& pegs, const int&) { return pegs[2].size() < 3; }));
}

lawful::Law jugs() {
  const auto step = [](const char* name, void (*change)(Pair&)) {
    return lawful::command(name).run([](int&) {}).update(change);
  };
  return lawful::state_machine(
      "water jugs", Pair(), [] { return 0; }, step("fill_small", [](Pair& p) { p.first = 3; }),
      step("fill_big", [](Pair& p) { p.second = 5; }),
      step("empty_small", [](Pair& p) { p.first = 0; }),
      step("empty_big", [](Pair& p) { p.second = 0; }),
      step("pour_small",
           [](Pair& p) {
             p = {std::max(0, p.first + p.second - 5), std::min(5, p.first + p.second)};
           }),
      step("pour_big",
           [](Pair& p) {
             p = {std::min(3, p.first + p.second), std::max(0, p.first + p.second - 3)};
           }),
      lawful::invariant([](const Pair& p, const int&) { return p.second != 4; }));
}

// A counter of 23 positions, which 9 steps back reach sooner than 14 steps on.
lawful::Law counter() {
  const auto step = [](const char* name, int by) {
    return lawful::command(name).run([](int&) {}).update([=](int& at) { at = (at + by) % 23; });
  };
  return lawful::state_machine(
      "wrapping counter", 0, [] { return 0; }, step("on", 1), step("back", 22),
      lawful::invariant([](const int& at, const int&) { return at != 14; }));
}

std::vector<Problem> detours() {
  const auto ends_at_corner = [](const Text& walk) {
    const auto count = [&](char c) { return std::ranges::count(walk, c); };
    return count('r') - count('l') == 2 && count('u') - count('d') == 1;
  };
  const auto turns_once = [](const List& turns) { return sum(turns) % 7 == 3; };
  return {
      problem(
          hanoi(),
          "move(0, 2); move(0, 1); move(2, 1); move(0, 2); move(1, 0); move(1, 2); move(0, 2);"),
      problem(jugs(), "fill_big(); pour_big(); empty_small(); pour_big(); fill_big(); pour_big();"),
      problem(counter(), "back(); back(); back(); back(); back(); back(); back(); back(); back();"),
      problem("walk on a grid", gen::string_of("udlr"), ends_at_corner, R"("urr")"),
      problem("turns of a dial", gen::vector(gen::element({1, 2})), turns_once, "{1, 2}"),
  };
}

std::vector<Problem> alternatives() {
  using Row = std::pair<int, Text>;
  return {
      problem(
          "listed number", gen::choice(whole, gen::element({7203, 7209})),
          [](int n) { return n >= 7200 && n <= 7210; }, "7200"),
      problem(
          "listed numbers in a list",
          gen::vector(gen::choice(gen::integer<int>(0, 9999), gen::element({404, 408}))),
          [](const List& xs) {
            return std::ranges::count_if(xs, [](int x) { return x / 10 == 40; }) > 1;
          },
          "{400, 400}"),
      problem(
          "built row",
          gen::choice(gen::any<Row>(),
                      gen::pair(gen::element({81, 82}), gen::string_of("xy", 1, 3))),
          [](const Row& row) { return row.first / 10 == 8 && row.second.find('x') != Text::npos; },
          R"({80, "x"})"),
      problem(
          "far in the first range",
          gen::choice(gen::integer<std::int64_t>(0, 1LL << 40),
                      gen::constant(std::int64_t{1} << 50)),
          [](std::int64_t n) { return n > 5000; }, "5001"),
  };
}

std::vector<Problem> amounts() {
  const auto is_fraction = [](double x) { return x != std::floor(x); };
  const auto equal_but_for_case = [](const std::pair<Text, Text>& p) {
    return p.first.size() > 2 && std::ranges::equal(p.first, p.second, [](char a, char b) {
             return (a | 32) == (b | 32);
           });
  };
  const Gen<Text> text = gen::ascii(0, 60);
  return {
      problem(
          "filtered real", gen::real<double>(777, 0x1p53).filter(is_fraction),
          [](double) { return true; }, "777.1"),
      problem(
          "real and integer", gen::pair(gen::real<double>(0, 1000), gen::integer<int>(0, 1000)),
          [](const auto& p) { return p.first + p.second > 1000; }, "{1.0, 1000}"),
      problem(
          "byte and long", gen::pair(gen::any<std::uint8_t>(), gen::integer<long>(0, 5000)),
          [](const auto& p) { return p.first + p.second > 5100; }, "{101, 5000}"),
      problem(
          "eight and nine", gen::pair(gen::integer<int>(0, 60), gen::integer<int>(0, 60)),
          [](Pair p) { return 8 * p.first + 9 * p.second == 401; }, "{4, 41}"),
      problem(
          "sum of many", gen::vector(percent), [](const List& xs) { return sum(xs) > 2050; },
          [](const List& xs) { return xs.size() == 21 && xs[0] == 51; }),
      problem(
          "sum of a fixed many", gen::vector(percent, 50, 50),
          [](const List& xs) { return sum(xs) > 2050; },
          [](const List& xs) { return xs[29] == 51 && sum(xs) == 2051; }),
      problem(
          "sum of squares", gen::vector(percent),
          [](const List& xs) {
            return std::inner_product(xs.begin(), xs.end(), xs.begin(), 0) > 52000;
          },
          "{45, 100, 100, 100, 100, 100}"),
      problem(
          "many large", gen::vector(gen::integer<int>(0, 1000)),
          [](const List& xs) {
            return std::ranges::count_if(xs, [](int x) { return x > 600; }) >= 15;
          },
          [](const List& xs) { return xs == List(15, 601); }),
      problem(
          "total of a bill", gen::vector(gen::pair(percent, digit)),
          [](const std::vector<Pair>& lines) {
            return std::accumulate(lines.begin(), lines.end(), 0, [](int total, Pair p) {
                     return total + p.first * p.second;
                   }) > 2000;
          },
          "{{23, 9}, {100, 9}, {100, 9}}"),
      problem(
          "equal strings", gen::pair(text, text),
          [](const auto& p) {
            return p.first.size() > 4 && p.first == p.second && p.first[0] != p.first.back();
          },
          R"({"aaaab", "aaaab"})"),
      problem("equal but for case", gen::pair(text, text), equal_but_for_case, R"({"aaa", "aaa"})"),
  };
}

}  // namespace

std::vector<Problem> problems_by_kind() {
  std::vector<Problem> all;
  for (const auto kind : {lengths, crawls, labels, detours, alternatives, amounts})
    std::ranges::move(kind(), std::back_inserter(all));
  return all;
}

}  // namespace problems
