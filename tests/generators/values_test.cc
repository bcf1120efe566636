#include <lawful/detail/byte_chooser.h>
#include <lawful/detail/utf8.h>
#include <algorithm>
#include <climits>
#include <cmath>
#include <deque>

#include "support/support.h"

namespace {

template <class T>
void expect_bounds_hold_and_are_reached(T min, T max) {
  const Gen<T> values = gen::integer<T>(min, max);
  EXPECT_FALSE(reaches(values, [=](T x) { return x < min || x > max; }));
  EXPECT_TRUE(reaches(values, [=](T x) { return x == min; }));
  EXPECT_TRUE(reaches(values, [=](T x) { return x == max; }));
}

TEST(Integers, StayWithinTheirBoundsAndReachThem) {
  expect_bounds_hold_and_are_reached<std::int64_t>(INT64_MIN, INT64_MAX);
  expect_bounds_hold_and_are_reached<std::int64_t>(INT64_MIN, INT64_MIN + 1000);
  expect_bounds_hold_and_are_reached<std::uint64_t>(0, UINT64_MAX);
  expect_bounds_hold_and_are_reached<std::uint64_t>(UINT64_MAX - 1000, UINT64_MAX);
  expect_bounds_hold_and_are_reached<char>('a', 'f');
  expect_bounds_hold_and_are_reached<char>(CHAR_MIN, CHAR_MAX);
}

LAW_WITH(Integers, StayWithinAnyBoundsAloneAndInBulk, (seeded), std::int64_t a, std::int64_t b) {
  const auto [min, max] = std::minmax(a, b);
  const Gen<std::int64_t> values = gen::integer<std::int64_t>(min, max);
  std::vector<std::int64_t> all = lawful::draw("many", gen::vector(values));
  all.push_back(lawful::draw("one", values));
  std::ranges::copy(lawful::draw("keys", gen::set_of(values)), std::back_inserter(all));
  EXPECT_GE(std::ranges::min(all), min);
  EXPECT_LE(std::ranges::max(all), max);
}

TEST(Integers, ShrinkToTheirOrigin) {
  EXPECT_EQ(simplest(gen::integer<int>(-9, 9)), "0");
  EXPECT_EQ(simplest(gen::integer<int>(-9, -4)), "-4");
  EXPECT_EQ(simplest(gen::integer<int>(1900, 2100, 2000)), "2000");
  EXPECT_EQ(smallest(gen::integer<int>(1900, 2100, 2000), [](int year) { return year < 1950; }),
            "1949");
}

LAW_WITH(Reals, StayWithinAnyBounds, (gen::finite<double>(), gen::finite<double>(), seeded),
         double a, double b) {
  const auto [min, max] = std::minmax(a, b);
  const double x = lawful::draw("x", gen::real<double>(min, max));
  EXPECT_TRUE(x >= min && x <= max);
}

TEST(Reals, IncludeTheSpecialValuesOnlyForAny) {
  for (const int kind : {FP_NAN, FP_INFINITE, FP_SUBNORMAL}) {
    EXPECT_TRUE(reaches(gen::any<double>(), [=](double x) { return std::fpclassify(x) == kind; }));
    EXPECT_TRUE(reaches(gen::any<float>(), [=](float x) { return std::fpclassify(x) == kind; }));
  }
  EXPECT_EQ(smallest(gen::any<double>(), [](double x) { return x == 0 && std::signbit(x); }),
            "-0.0");
  EXPECT_FALSE(reaches(gen::finite<float>(), [](float x) { return !std::isfinite(x); }));
  EXPECT_FALSE(reaches(gen::real<double>(0, 1), [](double x) { return std::signbit(x); }));
  EXPECT_TRUE(reaches(gen::real<double>(0.1, 0.7), [](double x) { return x == 0.7; }));
  EXPECT_EQ(simplest(gen::real<double>(-1, 9, 2.5)), "2.5");
}

TEST(Reals, ShrinkFromAPowerOfTwoToALowerOne) {
  const lawful::Law absorbs = lawful::law("absorbs", [](double x) { return x + 1 != x; });
  const lawful::Law at_limit = absorbs.with(gen::real<double>(0x1p64, 0x1p64));
  EXPECT_EQ(lawful::resume(absorbs, lawful::check(at_limit).token).final_case.text(),
            "arg1 = 9007199254740992.0");
}

TEST(Reals, ShrinkToInfinityBeforeNanAndKeepToDependentBounds) {
  const auto below = [](int bound) {
    return gen::pair(gen::constant(bound), gen::real<double>(0, bound));
  };
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(smallest(
                  gen::any<double>(), [](double x) { return !std::isfinite(x); }, seed),
              "std::numeric_limits<double>::infinity()");
    EXPECT_EQ(
        smallest(
            gen::integer<int>(1, 99).bind(below), [](auto c) { return c.second >= 50; }, seed),
        "{50, 50.0}");
  }
}

LAW_WITH(Bytes, OfAFuzzerAlwaysGiveValidValues, (gen::bytes(), seeded), const std::string& bytes) {
  const auto values = gen::tuple(gen::integer<int>(-300, 70000), gen::integer<std::uint8_t>(3, 9),
                                 gen::real<float>(1, 2), gen::utf8(2, 5),
                                 gen::choice(gen::constant(1), gen::constant(2), gen::constant(3)));
  lawful::detail::ByteChooser chooser(bytes);
  lawful::Source source(chooser, nullptr);
  const auto [wide, narrow, real, text, chosen] = values.generate(source);
  EXPECT_TRUE(wide >= -300 && wide <= 70000 && narrow >= 3 && narrow <= 9 && real >= 1 &&
              real <= 2 && chosen >= 1 && chosen <= 3);
  EXPECT_TRUE(text.size() >= 2 && text.size() <= 20);
}

TEST(Misuse, OfAGeneratorIsRefusedWhenItIsBuilt) {
  EXPECT_MISUSE(gen::integer<int>(5, 1), "gen::integer(5, 1) has its minimum above its maximum.");
  EXPECT_MISUSE(gen::integer<std::uint8_t>(0, 256), "does not fit its type, which holds 0 to 255");
  EXPECT_MISUSE(gen::integer<unsigned>(-1, 5), "does not fit its type");
  EXPECT_MISUSE(gen::integer<int>(0, 5, 6), "does not hold its origin");
  EXPECT_MISUSE(gen::real<double>(0, NAN), "finite");
  EXPECT_MISUSE(gen::vector(gen::any<int>(), 3, 2), "minimum above its maximum");
  EXPECT_MISUSE(gen::vector(gen::any<int>(), -1, 2), "negative");
  EXPECT_MISUSE(gen::element(List{}), "at least one value");
  EXPECT_MISUSE(gen::choice(std::vector<Gen<int>>{}), "at least one generator");
  EXPECT_MISUSE(gen::frequency<int>({{0, gen::constant(1)}}), "weight above zero");
  EXPECT_MISUSE(gen::string_of(""), "alphabet");
  EXPECT_MISUSE(gen::sample(List{1, 2}, 3, 3), "pick 3 of 2");
  EXPECT_MISUSE(gen::any<int>().filter([](int) { return false; }).sample(1),
                "discarded by filter at");
}

bool is_utf8(std::string_view text) {
  for (std::size_t length = 1; !text.empty() && length > 0; text.remove_prefix(length))
    length = lawful::detail::decode_utf8(text).length;
  return text.empty();
}

TEST(Strings, KeepToTheirAlphabets) {
  EXPECT_FALSE(reaches(gen::string(), [](const std::string& s) { return !is_utf8(s); }));
  EXPECT_TRUE(reaches(gen::bytes(), [](const std::string& s) { return !is_utf8(s); }));
  EXPECT_FALSE(reaches(gen::ascii(2, 4), [](const std::string& s) {
    return s.size() < 2 || s.size() > 4 ||
           std::ranges::any_of(s, [](char c) { return (c & 0x80) != 0; });
  }));
  EXPECT_FALSE(reaches(gen::string(gen::integer<char>('0', '7')), [](const std::string& s) {
    return s.find_first_not_of("01234567") != std::string::npos;
  }));
  EXPECT_EQ(
      smallest(gen::string_of("x\u20acy"),
               [](const std::string& s) { return s.find_first_not_of('x') != std::string::npos; }),
      R"("\u20ac")");
  EXPECT_EQ(smallest(gen::string(),
                     [](const std::string& s) { return s.find('\0') != std::string::npos; }),
            R"(std::string("\000", 1))");
  EXPECT_EQ(smallest(gen::any<std::u16string>(),
                     [](const std::u16string& s) {
                       return !s.empty() && s[0] >= 0xD800 && s[0] < 0xDC00;
                     }),
            R"(u"\xd800" "\xdc00" "")");
}

TEST(Selection, NeverTakesAWeightOfZeroEvenWhileShrinking) {
  const Gen<int> values =
      gen::frequency(std::pair{0, gen::constant(1)}, std::pair{1, gen::constant(2)},
                     std::pair{9, gen::constant(3)});
  EXPECT_FALSE(reaches(values, [](int x) { return x == 1; }));
  EXPECT_EQ(simplest(values), "2");
  int threes = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) threes += values.sample(seed) == 3 ? 1 : 0;
  EXPECT_NEAR(threes, 1800, 80);  // Six standard deviations.
}

TEST(Selection, TurnsLiteralsIntoStringsAndShrinksToTheFirst) {
  const Gen<std::string> verbs = gen::choice(gen::element({"GET", "PUT"}), gen::constant("HEAD"));
  EXPECT_EQ(simplest(verbs), R"("GET")");
}

TEST(Sets, ReachTheirMinimumSizeOrSayWhyNot) {
  EXPECT_FALSE(reaches(gen::set_of(gen::integer<int>(0, 19), 20, 20),
                       [](const auto& set) { return set.size() != 20; }));
  EXPECT_EQ(simplest(gen::map_of(gen::any<int>(), gen::any<bool>(), 3, 9)),
            "{{-1, false}, {0, false}, {1, false}}");
  const Result result = lawful::check(
      lawful::law("small", gen::set_of(gen::any<bool>(), 3, 3), [](const auto&) {}), {.cases = 10});
  EXPECT_EQ(result.status, Status::exhausted);
  EXPECT_THAT(lawful::report(result), HasSubstr("too few distinct keys for its minimum size at "));
}

LAW_WITH(
    Picks, AreWhatTheyClaim,
    (gen::unique_vector(gen::any<int>(), [](int x) { return x / 2; }, 0, 20), seeded), List xs) {
  std::ranges::sort(xs);
  EXPECT_EQ(std::ranges::adjacent_find(xs, [](int a, int b) { return a / 2 == b / 2; }), xs.end());
  EXPECT_TRUE(std::ranges::is_permutation(lawful::draw("all", gen::permutation(xs)), xs));
  const List part = lawful::draw("part", gen::subsequence(xs));
  EXPECT_TRUE(std::ranges::is_sorted(part) && std::ranges::includes(xs, part));
  List some = lawful::draw("some", gen::sample(xs));
  std::ranges::sort(some);
  EXPECT_TRUE(std::ranges::includes(xs, some));
}

TEST(Picks, ReachEveryOrderAndShrinkToTheOneGiven) {
  List order{1, 2, 3, 4};
  const Gen<List> orders = gen::permutation(order);
  EXPECT_EQ(simplest(orders), "{1, 2, 3, 4}");
  while (std::ranges::next_permutation(order).found)
    EXPECT_TRUE(reaches(orders, [&](const List& xs) { return xs == order; }));
}

TEST(Containers, ReachTheirGreatestLength) {
  EXPECT_TRUE(reaches(gen::vector(gen::any<int>(), 0, 5000),
                      [](const List& xs) { return xs.size() == 5000; }));
  EXPECT_TRUE(reaches(gen::container<std::deque<int>>(gen::any<int>(), 0, 300),
                      [](const auto& xs) { return xs.size() == 300; }));
}

TEST(Defaults, RelateValuesToEachOther) {
  using Text = std::string;
  EXPECT_TRUE(reaches(gen::any<std::pair<int, long>>(), [](auto p) {
    return p.first == p.second && p.first > 5000 && p.first < INT_MAX - 9;
  }));
  EXPECT_TRUE(reaches(gen::any<std::pair<Text, Text>>(), [](const auto& p) {
    return p.second.size() > 9 && p.first != p.second && p.first.ends_with(p.second);
  }));
  EXPECT_TRUE(reaches(gen::any<List>(), [](const List& xs) {
    return xs.size() > 30 && std::ranges::adjacent_find(xs, std::less_equal{}) == xs.end();
  }));
}

TEST(Defaults, StartSmall) {
  const lawful::Law small = lawful::law(
      "small", [](const List& xs, int x) { return xs.size() <= 10 && std::abs(x) <= 50; });
  for (std::uint64_t seed = 0; seed < 50; ++seed)
    EXPECT_TRUE(lawful::check(small, {.cases = 2, .seed = seed}).passed());
}

}  // namespace
