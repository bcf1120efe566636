// Small bugs, each reduced to what triggers it.
#include <lawful/detail/utf8.h>
#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <numeric>

#include "bugs.h"

namespace bench {

struct Command {
  enum Name : std::uint8_t { push, pop, peek, clear } name;
  int value;
};

}  // namespace bench

template <>
struct lawful::Arbitrary<bench::Command> {
  static Gen<bench::Command> generator() {
    using C = bench::Command;
    return gen::choice(gen::build<C>(gen::constant(C::push), gen::any<int>()),
                       gen::constant(C{C::pop, 0}), gen::constant(C{C::peek, 0}),
                       gen::constant(C{C::clear, 0}));
  }
};

template <>
struct rc::Arbitrary<bench::Command> {
  static Gen<bench::Command> arbitrary() {
    using C = bench::Command;
    return gen::oneOf(gen::map(gen::arbitrary<int>(), [](int value) { return C{C::push, value}; }),
                      gen::just(C{C::pop, 0}), gen::just(C{C::peek, 0}), gen::just(C{C::clear, 0}));
  }
};

namespace bench {
namespace {

using List = std::vector<int>;
using Text = std::string;
using Wide = std::int64_t;

bool large(Wide x) { return x >= 1000 || x <= -1000; }

bool has_four_byte_character(std::string_view text) {
  bool found = false;
  while (!text.empty()) {
    const std::size_t length = lawful::detail::decode_utf8(text).length;
    if (length == 0) return false;
    found = found || length == 4;
    text.remove_prefix(length);
  }
  return found;
}

template <class Values, class Continues>
int longest_streak(const Values& values, Continues continues) {
  int longest = 0;
  int streak = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    streak = i > 0 && continues(values[i - 1], values[i]) ? streak + 1 : 1;
    longest = std::max(longest, streak);
  }
  return longest;
}

bool fills_the_buffer(const std::vector<Command>& commands) {
  int pushes = 0;
  return std::ranges::any_of(commands, [&](Command command) {
    pushes = command.name == Command::push   ? pushes + 1
             : command.name == Command::peek ? pushes
                                             : 0;
    return pushes == 17;
  });
}

Text lower(Text text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
  return text;
}

}  // namespace

std::vector<Hunt> public_needles() {
  return {
      hunt<int, int>("equal_args", [](Wide a, Wide b) { return a == b && large(a); }),
      hunt<int, int>("neighbours", [](Wide a, Wide b) { return b == a + 1 && large(a); }),
      hunt<int, int>("min_div_minus_one", [](int a, int b) { return a == INT_MIN && b == -1; }),
      hunt<int, int>("midpoint_overflow",
                     [](Wide a, Wide b) { return 0 <= a && a <= b && a + b > INT_MAX; }),
      hunt<int>("int_min", [](int x) { return x == INT_MIN; }),
      hunt<int>("int_max", [](int x) { return x == INT_MAX; }),
      hunt<int>("magic", [](int x) { return x == 86400; }),
      hunt<Wide>(
          "power_of_two",
          [](Wide x) { return x >= 65536 && std::has_single_bit(static_cast<std::uint64_t>(x)); }),
      hunt<double>("negative_zero", [](double x) { return x == 0 && std::signbit(x); }),
      hunt<double>("nan", [](double x) { return std::isnan(x); }),
      hunt<double>("subnormal", [](double x) { return std::fpclassify(x) == FP_SUBNORMAL; }),
      hunt<Text, Text>("empty_pattern",
                       [](const Text& s, const Text& t) { return !s.empty() && t.empty(); }),
      hunt<Text>("embedded_nul",
                 [](const Text& s) { return !s.empty() && s.find('\0') < s.size() - 1; }),
      hunt<Text>("utf8_four_byte", has_four_byte_character),
      hunt<List>("duplicate",
                 [](const List& v) {
                   return std::ranges::any_of(
                       v, [&](int x) { return large(x) && std::ranges::count(v, x) > 1; });
                 }),
      hunt<List>("long_run",
                 [](const List& v) { return longest_streak(v, std::equal_to{}) >= 16; }),
      hunt<List>("sorted",
                 [](const List& v) {
                   return v.size() >= 12 && longest_streak(v, std::less{}) == std::ssize(v);
                 }),
      hunt<List>("length_over_64", [](const List& v) { return v.size() > 64; }),
      hunt<List, int>("key_is_last",
                      [](const List& v, int k) {
                        return v.size() >= 5 && std::ranges::find(v, k) == v.end() - 1;
                      }),
      hunt<std::vector<Command>>("push_streak", fills_the_buffer),
  };
}

// Written before the generators were tuned, and not tuned on.
std::vector<Hunt> own_needles() {
  using Map = std::map<int, int>;
  using Pairs = std::vector<std::pair<int, int>>;
  return {
      hunt<int, int>("opposites", [](Wide a, Wide b) { return a == -b && large(a); }),
      hunt<int, Wide>("equal across widths", [](Wide a, Wide b) { return a == b && large(a); }),
      hunt<Wide>("just past 32 bits",
                 [](Wide x) { return x == Wide{UINT_MAX} + 1 || x == Wide{INT_MAX} + 1; }),
      hunt<std::uint64_t>("all nines",
                          [](std::uint64_t x) {
                            return x > 9000 &&
                                   std::to_string(x).find_first_not_of('9') == Text::npos;
                          }),
      hunt<int, int, int>("three equal",
                          [](Wide a, Wide b, Wide c) { return a == b && b == c && large(a); }),
      hunt<double, double>("one ulp apart",
                           [](double a, double b) {
                             return std::abs(a) > 1e-300 && a != b && std::nextafter(a, b) == b;
                           }),
      hunt<double, double>("opposite infinities",
                           [](double a, double b) { return std::isinf(a) && a == -b; }),
      hunt<double>("exact half",
                   [](double x) { return std::abs(x) > 2 && std::abs(x - std::trunc(x)) == 0.5; }),
      hunt<Text>("only blanks",
                 [](const Text& s) {
                   return s.size() >= 3 && s.find_first_not_of(" \t\r\n") == Text::npos;
                 }),
      hunt<Text>("line ending", [](const Text& s) { return s.find("\r\n") != Text::npos; }),
      hunt<Text>("trailing backslash",
                 [](const Text& s) { return s.size() > 1 && s.ends_with('\\'); }),
      hunt<Text>("twenty digits",
                 [](const Text& s) {
                   return s.size() >= 20 && s.find_first_not_of("0123456789") == Text::npos;
                 }),
      hunt<Text, Text>("proper suffix",
                       [](const Text& s, const Text& t) {
                         return t.size() >= 4 && s != t && s.ends_with(t) && !s.starts_with(t);
                       }),
      hunt<Text, Text>("differ only in case",
                       [](const Text& s, const Text& t) {
                         return s.size() >= 3 && s != t && lower(s) == lower(t);
                       }),
      hunt<List>("all negative",
                 [](const List& v) { return v.size() >= 10 && std::ranges::max(v) < 0; }),
      hunt<List>("length of 256", [](const List& v) { return v.size() == 256; }),
      hunt<List>("palindrome",
                 [](const List& v) {
                   return v.size() >= 7 && v[0] != v[1] &&
                          std::equal(v.begin(), v.end(), v.rbegin());
                 }),
      hunt<List, List>("one place differs",
                       [](const List& a, const List& b) {
                         return a.size() >= 8 && a.size() == b.size() &&
                                std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus{},
                                                   std::not_equal_to{}) == 1;
                       }),
      hunt<Map, int>("greatest key",
                     [](const Map& map, int key) {
                       return map.size() >= 5 && key == map.rbegin()->first && large(key) &&
                              key < INT_MAX;
                     }),
      hunt<Pairs>("touching intervals",
                  [](const Pairs& v) {
                    return std::ranges::adjacent_find(v, [](auto a, auto b) {
                             return a.first < a.second && a.second == b.first &&
                                    b.first < b.second && large(b.first);
                           }) != v.end();
                  }),
  };
}

}  // namespace bench
