#include <algorithm>
#include <memory>
#include <ranges>
#include <sstream>

#include "support/support.h"

namespace {

TEST(Bind, ShrinksBothSides) {
  const auto rows = gen::integer<int>(1, 100).bind([](int n) { return gen::vector(digit, n, n); });
  EXPECT_EQ(smallest(rows, [](const List& xs) { return std::ranges::max(xs) >= 7; }), "{7}");
}

TEST(Bind, ShrinksSeveralLengthsThatOneValueSets) {
  const auto rows = digit.bind(
      [](int n) { return gen::pair(gen::vector(digit, 2 * n, 2 * n), gen::vector(digit, n, n)); });
  const auto fails = [](const auto& c) {
    return !c.first.second.empty() && c.first.second.back() >= 5 && c.second.size() > 1;
  };
  for (std::uint64_t seed = 0; seed < 30; ++seed)
    EXPECT_EQ(smallest(gen::pair(rows, gen::vector(digit)), fails, seed),
              "{{{0, 0}, {5}}, {0, 0}}");
}

TEST(Filter, HoldsWhileShrinkingAndKeepsTheName) {
  const Gen<int> odd = gen::any<int>().named("n").filter([](int n) { return n % 2 != 0; });
  EXPECT_EQ(smallest(odd, [](int n) { return n > 1000; }), "1001");
  EXPECT_EQ(lawful::check(lawful::law("no", odd, [](int) { return false; })).final_case.text(),
            "n = 1");
}

TEST(NoShrink, KeepsAValueThatCanStillBeDeleted) {
  std::set<List> seen;
  const auto values = gen::pair(gen::no_shrink(gen::vector(digit, 3, 9)), gen::any<int>());
  const Result result = lawful::check(lawful::law("kept", values,
                                                  [&](const auto& p) {
                                                    if (p.second > 5 || !seen.empty())
                                                      seen.insert(p.first);
                                                    return p.second <= 5;
                                                  }),
                                      {.seed = 1});
  EXPECT_EQ(seen.size(), 1U);
  EXPECT_THAT(result.final_case.text(), testing::EndsWith(", 6}"));
  EXPECT_THAT(
      smallest(gen::vector(digit.no_shrink()), [](const List& xs) { return xs.size() > 1; }),
      is_match(R"(\{., .\})"));
}

TEST(Size, GrowsWithTheCasesShrinksAndCanBeFixed) {
  const Gen<int> size = gen::sized([](int n) { return gen::constant(n); });
  List sizes;
  EXPECT_TRUE(
      lawful::check(lawful::law("sizes", size, [&](int n) { sizes.push_back(n); }), {.cases = 17})
          .passed());
  EXPECT_TRUE(sizes.front() == 0 && sizes.back() == 100 && std::ranges::is_sorted(sizes));
  EXPECT_EQ(smallest(size, [](int n) { return n > 41; }), "42");
  EXPECT_EQ(simplest(gen::resize(7, size)), "7");
  EXPECT_FALSE(
      reaches(gen::resize(3, gen::vector(digit)), [](const List& xs) { return xs.size() > 3; }));
}

int sum3(int a, int b, int c) { return 1 + a + b + c; }

TEST(Recursive, KeepsWithinItsBudgetAndUsesIt) {
  const Gen<int> nodes = gen::recursive(
      gen::constant(0), [](const Gen<int>& sub) { return gen::build(sum3, sub, sub, sub); }, 12);
  EXPECT_FALSE(reaches(nodes, [](int count) { return count > 12; }));
  EXPECT_EQ(smallest(nodes, [](int count) { return count >= 12; }), "12");
}

TEST(NoShrink, KeepsATreeWhole) {
  const Gen<int> nodes = gen::recursive(
      gen::constant(0), [](const Gen<int>& sub) { return gen::build(sum3, sub, sub, sub); });
  for (std::uint64_t seed = 0; seed < 10; ++seed)
    EXPECT_TRUE(nodes.no_shrink().tree(seed).children().empty());
}

TEST(Recursive, ExpandsInTheLeafOfAnother) {
  const Gen<int> depths = gen::recursive(gen::constant(0), [](const Gen<int>& sub) {
    return sub.map([](int depth) { return depth + 1; });
  });
  const Gen<int> nested = gen::recursive(depths, [](const Gen<int>& sub) {
    return gen::build([](int a, int b) { return std::max(a, b); }, sub, sub);
  });
  EXPECT_EQ(smallest(nested, [](int depth) { return depth > 2; }), "3");
}

TEST(Recursive, CanBeMutual) {
  using Text = std::string;
  const Gen<Text> statements =
      gen::recursive(gen::constant("skip"), [](const Gen<Text>& statement) {
        const Gen<Text> expressions =
            gen::recursive(gen::constant("x"), [&](const Gen<Text>& expression) {
              return gen::choice(expression.map([](const Text& e) { return "-" + e; }),
                                 statement.map([](const Text& s) { return "{" + s + "}"; }));
            });
        return expressions.map([](const Text& e) { return "print " + e; });
      });
  EXPECT_EQ(smallest(statements, [](const Text& s) { return s.find("{print") != Text::npos; }),
            R"("print {print x}")");
}

Gen<int> unbounded_trees() {
  const Gen<int> sub = gen::lazy(unbounded_trees);
  return gen::choice(gen::constant(0), gen::build(sum3, sub, sub, sub),
                     gen::build(sum3, sub, sub, sub));
}

Gen<int> endless() {
  return digit.bind([](int) { return endless(); });
}

TEST(Lazy, EndsEvenWhereMostChoicesGrow) {
  EXPECT_EQ(smallest(unbounded_trees(), [](int nodes) { return nodes > 3; }), "4");
}

TEST(Limits, StopARunawayGeneratorWithAClearError) {
  EXPECT_THAT(lawful::report(lawful::check(lawful::law("deep", endless(), [](int) {}))),
              HasSubstr("nested more than 2500 levels deep"));
  const auto huge = gen::vector(gen::vector(digit, 3000000, 3000000), 2, 2);
  EXPECT_THAT(lawful::check(lawful::law("wide", huge, [](const auto&) {})).fault.message,
              HasSubstr("more than 4194304 choices"));
}

struct NoDefault {
  explicit NoDefault(int value) : value(std::make_unique<int>(value)) {}
  std::unique_ptr<int> value;
};

TEST(Values, MayBeMoveOnlyWithNoDefaultConstructor) {
  const Gen<NoDefault> one =
      gen::build<NoDefault>(digit).filter([](const NoDefault& x) { return *x.value != 5; });
  const auto values =
      gen::tuple(gen::vector(gen::choice(one, one)), gen::optional(one), gen::map_of(digit, one));
  int last = 0;
  const Result result = lawful::check(
      lawful::law("moves", values, one, [&](auto, NoDefault x) { return (last = *x.value) < 5; }),
      {.seed = 1});
  static_cast<void>(lawful::replay(
      lawful::law("moves", values, one, [&](auto&, NoDefault& x) { last = *x.value; }),
      result.token));
  EXPECT_EQ(last, 6);
  EXPECT_EQ(*one.tree(3).value().value, *one.sample(3).value);
}

TEST(Tree, HasTheSampledValueAndSimplerChildren) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Gen<int> values = gen::integer<int>(3, 1000);
    const lawful::Tree<int> tree = values.tree(seed);
    ASSERT_EQ(tree.value(), values.sample(seed));
    EXPECT_EQ(tree.children().empty(), tree.value() == 3);
    for (const lawful::Tree<int>& child : tree.children())
      EXPECT_TRUE(child.value() >= 3 && child.value() < tree.value());
  }
}

TEST(Tree, RunsNoUserCodeForChildrenThatAreNotVisited) {
  int calls = 0;
  const auto tree = gen::integer<int>(0, 1000000)
                        .filter([](int x) { return x == 0 || x > 100; })
                        .map([&](int x) { return ++calls, x; })
                        .tree(2);
  ASSERT_GT(tree.value(), 100);
  const auto children = tree.children();
  EXPECT_EQ(calls, 1);
  for (const auto& child : children | std::views::take(1)) EXPECT_EQ(child.value(), 0);
  EXPECT_EQ(calls, 2);
}

TEST(Tree, Prints) {
  std::ostringstream out;
  std::uint64_t seed = 0;
  while (gen::integer<int>(0, 2).sample(seed) != 2) ++seed;
  out << gen::integer<int>(0, 2).tree(seed);
  EXPECT_EQ(out.str(), "2\n  0\n  1\n    0\n");
  out.str("");
  lawful::print_samples(gen::constant(7), 2, &out);
  EXPECT_EQ(out.str(), "7\n7\n");
}

}  // namespace
