// Problems on text, reals, maps and generators that depend on each other.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <variant>

#include "problem.h"

namespace problems {
namespace {

using List = std::vector<int>;
using Text = std::string;

// A queue of four that forgets to wrap: it breaks at the fifth push, if there was a pop.
bool overruns(const std::vector<std::optional<int>>& ops) {
  int size = 0;
  int pushes = 0;
  for (const std::optional<int>& push : ops) {
    if (push && size < 4) {
      ++size;
      if (++pushes == 5) return true;
    }
    if (!push && size > 0) --size;
  }
  return false;
}

bool has_double_negation(const Text& formula) { return formula.find("!!") != Text::npos; }

}  // namespace

std::vector<Problem> assorted_problems() {
  const Gen<int> whole = gen::any<int>();
  const Gen<int> percent = gen::integer<int>(0, 100);
  const auto range = [](int low) {
    return gen::integer<int>(low, 10000).bind([=](int high) {
      return gen::tuple(gen::constant(low), gen::constant(high), gen::integer<int>(low, high));
    });
  };
  const Gen<Text> formula = gen::recursive(gen::element({"p", "q"}), [](const Gen<Text>& sub) {
    return gen::choice(
        gen::build([](const Text& a, const Text& b) { return "(" + a + "&" + b + ")"; }, sub, sub),
        sub.map([](const Text& a) { return "!" + a; }));
  });
  const auto columns = [=](int n) {
    return gen::pair(gen::vector(percent, n, n), gen::vector(percent, n, n));
  };
  return {
      problem(
          "doubled blank", gen::string(), [](const Text& s) { return s.find("  ") != Text::npos; },
          R"("  ")"),
      problem(
          "three-byte character", gen::string(),
          [](const Text& s) {
            return std::ranges::any_of(
                s, [](char c) { return static_cast<unsigned char>(c) >= 0xE0; });
          },
          "\"\\u0800\""),
      problem(
          "float loses a half", gen::finite<float>(),
          [](float x) { return x < -10 && x != std::floor(x); }, "-10.1f"),
      problem(
          "NaN in a list", gen::any<std::vector<double>>(),
          [](const auto& xs) { return xs.size() > 1 && !std::ranges::equal(xs, xs); },
          "{0.0, std::numeric_limits<double>::quiet_NaN()}"),
      problem(
          "key above its value", gen::map_of(whole, percent),
          [](const auto& map) {
            return std::ranges::any_of(map, [](const auto& entry) {
              return entry.second >= 10 && entry.first > entry.second;
            });
          },
          "{{11, 10}}"),
      problem(
          "sets that overlap", gen::pair(gen::set_of(percent), gen::set_of(percent)),
          [](const auto& p) {
            return std::ranges::count_if(p.first, [&](int x) { return p.second.contains(x); }) >= 2;
          },
          "{{0, 1}, {0, 1}}"),
      problem(
          "optional variant", gen::any<std::optional<std::variant<bool, int, Text>>>(),
          [](const auto& v) { return v && v->index() == 1 && get<1>(*v) < -77; }, "-78"),
      problem(
          "value within a range", gen::integer<int>(0, 10000).bind(range),
          [](const auto& t) { return get<2>(t) - get<0>(t) >= 20 && get<1>(t) - get<2>(t) >= 30; },
          "{0, 50, 20}"),
      problem(
          "multiple of twelve", whole.filter([](int x) { return x > 0; }),
          [](int x) { return x % 12 == 0 && x > 100; }, "108"),
      problem(
          "sorted precondition", gen::vector(percent, 0, 10),
          [](const List& xs) {
            lawful::assume(std::ranges::is_sorted(xs));
            return xs.size() >= 2 && xs.back() - xs.front() > 40;
          },
          "{0, 41}"),
      problem("double negation", formula, has_double_negation, R"("!!p")"),
      problem("ring buffer", gen::vector(gen::optional(whole)), overruns,
              "{0, std::nullopt, 0, 0, 0, 0}"),
      problem(
          "two columns", gen::integer<int>(0, 30).bind(columns),
          [](const auto& p) {
            return !std::ranges::equal(p.first, p.second, [](int a, int b) { return a <= b + 50; });
          },
          "{{51}, {0}}"),
      problem(
          "overflowing sum", gen::pair(gen::any<std::int16_t>(), gen::any<std::int16_t>()),
          [](const auto& p) { return p.first + p.second > 32767; }, "{1, 32767}"),
      problem(
          "volume", gen::tuple(percent, percent, percent),
          [](const auto& t) { return get<0>(t) * get<1>(t) * get<2>(t) > 20000; }, "{3, 67, 100}"),
  };
}

}  // namespace problems
