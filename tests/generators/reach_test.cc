// What a run of the default count comes to, on any seed.
#include <lawful/machine.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>

#include "support/support.h"

namespace {

using Text = std::string;
using Texts = std::vector<Text>;

bool fails_on_each_seed(const lawful::Law& law, std::uint64_t cases = 1000) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    if (lawful::check(law, {.cases = cases, .seed = seed, .shrink_budget = 0}).status !=
        Status::falsified)
      return false;
  }
  return true;
}

template <class T, class Holds>
bool finds(const Gen<T>& values, Holds holds, std::uint64_t cases = 1000) {
  return fails_on_each_seed(lawful::law("never", values, [=](const T& x) { return !holds(x); }),
                            cases);
}

std::size_t total(const Texts& texts) {
  std::size_t sum = 0;
  for (const Text& text : texts) sum += text.size();
  return sum;
}

TEST(StatedLengths, AreReachedInEveryPart) {
  for (std::size_t from = 0; from < 1000; from += 100)
    EXPECT_TRUE(finds(gen::bytes(0, 1000), [=](const Text& s) { return s.size() - from <= 100; }));
  for (const std::size_t max : {300U, 5000U, 70000U, 1U << 20U}) {
    EXPECT_TRUE(finds(gen::bytes(0, max), [=](const Text& s) { return s.size() == max; })) << max;
    EXPECT_TRUE(finds(gen::bytes(0, max),
                      [=](const Text& s) { return s.size() > max / 8 && s.size() < max; }));
  }
  EXPECT_TRUE(finds(gen::vector(gen::any<double>(), 0, 20000),
                    [](const auto& xs) { return xs.size() == 20000; }));
  EXPECT_TRUE(finds(gen::set_of(gen::any<int>(), 0, 3000),
                    [](const auto& xs) { return xs.size() == 3000; }));
}

TEST(StatedLengths, AreReachedWhereThatTakesEveryKey) {
  const Gen<int> keys = gen::integer<int>(0, 255).map([](int x) { return x + 1; });
  EXPECT_TRUE(finds(gen::set_of(keys, 0, 256), [](const auto& all) { return all.size() == 256; }));
}

TEST(StatedLengths, AreReachedInSeveralMembersAtOnce) {
  const Gen<Texts> chunks = gen::vector(gen::bytes(0, 4096), 0, 50);
  EXPECT_TRUE(
      finds(chunks, [](const Texts& all) { return all.size() == 50 && total(all) == 50 * 4096; }));
  EXPECT_TRUE(finds(chunks, [](const Texts& all) {
    return std::ranges::count_if(
               all, [](const Text& s) { return s.size() > 1000 && s.size() < 4000; }) > 3;
  }));
}

TEST(StatedLengths, KeepTheMeanCaseSmallAndNeverPassTheLimitOfACase) {
  std::size_t sum = 0;
  const Gen<Texts> huge = gen::vector(gen::bytes(0, 1000000), 0, 1000);
  const Result result = lawful::check(
      lawful::law("huge", huge, [&](const Texts& all) { sum += total(all); }), {.seed = 1});
  EXPECT_TRUE(result.passed());
  EXPECT_LT(sum / result.cases, 30000U);
  const auto rows = gen::vector(gen::vector(gen::any<bool>(), 100, 100), 0, 60000);
  EXPECT_TRUE(
      lawful::check(lawful::law("rows", rows, [](const auto&) {}), {.cases = 120, .seed = 1})
          .passed());
}

TEST(DefaultLengths, SometimesTotalTensOfKilobytes) {
  EXPECT_TRUE(finds(gen::any<Texts>(), [](const Texts& all) { return total(all) > 15000; }));
  EXPECT_TRUE(finds(gen::bytes(), [](const Text& s) { return s.size() > 15000; }));
}

TEST(PooledLengths, AreTriedAtAnySize) {
  EXPECT_TRUE(fails_on_each_seed(lawful::law("pooled", gen::bytes(), lawful::pool(200001),
                                             [](const Text& s) { return s.size() != 200001; })));
}

struct Node {
  int value;
  std::vector<Node> children;
  std::map<int, Node> named;
};
struct Wide {
  std::array<std::unique_ptr<Wide>, 9> children;
};

// The leaf comes last, and the other alternatives branch widely or go through a second generator.
Gen<int> term();
Gen<int> expression() {
  const auto count = [](const List& parts) { return static_cast<int>(parts.size()); };
  return gen::choice(gen::vector(gen::lazy(expression), 30, 30).map(count), gen::lazy(term));
}
Gen<int> term() { return gen::frequency<int>({{9, gen::lazy(expression)}, {1, gen::any<int>()}}); }

TEST(Recursion, IsBoundedWhateverItsShape) {
  for (const lawful::Law& law :
       {lawful::law("node", [](const Node&) {}), lawful::law("wide", [](const Wide&) {}),
        lawful::law("lazy", expression(), [](int) {})}) {
    const Result result = lawful::check(law, {.cases = 300, .seed = 1});
    EXPECT_TRUE(result.passed() && result.discards == 0) << lawful::report(result);
  }
}

TEST(Recursion, KeepsToADepthAndReachesIt) {
  const auto deeper = [](const Gen<int>& sub) {
    return gen::build([](int a, int b) { return std::max(a, b) + 1; }, sub, sub);
  };
  const Gen<int> depths = gen::recursive(gen::constant(0), deeper, 100, 6);
  EXPECT_FALSE(reaches(depths, [](int depth) { return depth > 6; }));
  EXPECT_EQ(smallest(depths, [](int depth) { return depth == 6; }), "6");
  EXPECT_MISUSE(gen::recursive(gen::constant(0), deeper, 100, -1), "The depth of gen::recursive");
}

TEST(Edges, OfTextAreWordsNumbersDelimitersAndHardUnicode) {
  for (const Text whole : {"null", "True", "-0", "2147483648", "..", "[[]]"})
    EXPECT_TRUE(finds(gen::string(), [=](const Text& s) { return s == whole; }, 100000)) << whole;
  for (const Text part : {"\u0130", "\ufeff", ",,,", "\\u"})
    EXPECT_TRUE(
        finds(gen::string(), [=](const Text& s) { return s.find(part) != Text::npos; }, 10000));
  EXPECT_TRUE(finds(
      gen::bytes(), [](const Text& s) { return s.find("\xed\xa0\x80") != Text::npos; }, 10000));
}

TEST(Edges, OfNumbersAreLimitsOfConversionAndRoundMultiples) {
  for (const double limit : {0x1p63, -0x1p31 - 1, 255.5, 1e21})
    EXPECT_TRUE(finds(gen::any<double>(), [=](double x) { return x == limit; }, 100000)) << limit;
  EXPECT_TRUE(finds(gen::any<int>(), [](int x) { return x > 0 && x % 36000 == 0; }, 10000));
  EXPECT_TRUE(finds(gen::any<long double>(), [](long double x) {
    return std::isfinite(x) && std::abs(x) < 1e9L && static_cast<double>(x) != x;
  }));
  EXPECT_TRUE(
      finds(gen::any<long double>(), [](long double x) { return std::isfinite(x) && x > 1e400L; }));
  EXPECT_EQ(simplest(gen::any<long double>()), lawful::show(0.0L));
}

TEST(Edges, OfTimesAreThoseOfTheCalendar) {
  using namespace std::chrono;
  EXPECT_TRUE(finds(
      gen::any<year_month_day>(), [](year_month_day date) { return date == 2000y / 2 / 29; },
      10000));
  EXPECT_TRUE(finds(
      gen::any<sys_seconds>(),
      [](sys_seconds time) { return time == sys_days(2000y / 1 / 1) - 1s; }, 100000));
  EXPECT_TRUE(finds(gen::any<nanoseconds>(), [](nanoseconds time) { return time == 1h; }, 10000));
}

TEST(Reals, KeepWithinBoundsThatTheirTypeCannotHold) {
  EXPECT_FALSE(reaches(gen::real<float>(0.7, 0.8), [](double x) { return x < 0.7 || x > 0.8; }));
  EXPECT_EQ(simplest(gen::real<float>(0.7, 0.9)), "0.70000005f");
  EXPECT_FALSE(reaches(
      gen::pair(gen::any<double>(), gen::vector(gen::real<double>(0, 1))), [](const auto& p) {
        return std::ranges::any_of(p.second, [](double x) { return std::signbit(x); });
      }));
}

TEST(Containers, RefuseAnElementThatWouldWrap) {
  using Bytes = std::vector<std::uint8_t>;
  EXPECT_MISUSE(gen::container<Bytes>(gen::integer<int>(200, 300)), "The value 300 does not fit");
  EXPECT_MISUSE(gen::container<Bytes>(gen::constant(-1), 1, 1).sample(1), "holds 0 to 255");
  EXPECT_EQ(gen::container<Text>(gen::integer<int>(200, 200), 1, 1).sample(1), "\xc8");
}

TEST(Relations, DoNotDependOnTheOrderOfArguments) {
  const auto misses = [](int key, const List& xs) {
    return key < 1000 || key > 2000000000 || xs.size() < 5 || std::ranges::count(xs, key) != 1;
  };
  EXPECT_TRUE(fails_on_each_seed(lawful::law("key first", misses), 100));
  EXPECT_TRUE(fails_on_each_seed(
      lawful::law("key last", [&](const List& xs, int key) { return misses(key, xs); }), 100));
  EXPECT_TRUE(fails_on_each_seed(lawful::law("inside", [](const Text& part, const Text& whole) {
    return part.size() < 9 || whole.find(part) == 0 || whole.find(part) == Text::npos;
  })));
  EXPECT_TRUE(fails_on_each_seed(
      lawful::law("count", [](int n, const List& xs) { return n < 20 || std::ssize(xs) != n; })));
}

TEST(Programs, HaveLongRunsOfOneCommand) {
  const auto reset = [](const char* name) {
    return lawful::command(name).weight(2).run([](int& n) { n = 0; });
  };
  const auto add = lawful::command("add").run([](int& n) { LAWFUL_ASSERT(++n < 25); });
  EXPECT_TRUE(fails_on_each_seed(lawful::state_machine(
      "streak", 0, [] { return 0; }, add, reset("a"), reset("b"), reset("c"))));
}

}  // namespace
