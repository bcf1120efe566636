// Each pass by itself, from a given case.
#include <lawful/detail/token.h>
#include <lawful/machine.h>

#include <algorithm>
#include <numeric>

#include "passes.h"
#include "support/support.h"

namespace {

namespace shrink = lawful::shrink;
using Pair = std::pair<int, int>;
using Lists = std::vector<List>;

const Gen<int> percent = gen::integer<int>(0, 100);
const Gen<List> digits = gen::vector(digit, 0, 6);

int sum(const List& xs) { return std::accumulate(xs.begin(), xs.end(), 0); }

class Pass : public testing::Test {
 protected:
  ~Pass() override { shrink::passes() = all_; }

  // What the pass named `move` makes of the first failing case that `is_start`.
  template <class T, class Fails, class IsStart>
  std::string result_of(std::string_view move, const Gen<T>& values, Fails fails,
                        IsStart is_start) {
    const auto law = [&](bool only_starts) {
      return lawful::law("pass", values, [=](const T& value) {
        return !fails(value) || (only_starts && !is_start(value));
      });
    };
    const Result start = lawful::check(law(true), {.cases = 100000, .seed = 1, .shrink_budget = 0});
    keep_only(move);
    return lawful::resume(law(false), start.token).final_case.values.at(0).text;
  }

  void keep_only(std::string_view move) {
    shrink::passes() = {*std::ranges::find(all_, move, &shrink::Pass::move)};
  }

  static auto is(auto start) {
    return [=](const auto& value) { return value == start; };
  }
  static constexpr auto always = [](const auto& /*value*/) { return true; };

 private:
  std::vector<shrink::Pass> all_ = shrink::passes();
};

TEST_F(Pass, ThereAreAtMostTwenty) { EXPECT_LE(shrink::passes().size(), 20U); }

TEST_F(Pass, RelabelsValuesInOrder) {
  const auto ends_as_it_starts = [](const List& xs) { return xs[0] == xs[2] && xs[0] != xs[1]; };
  EXPECT_EQ(
      result_of("relabel values", gen::vector(digit, 3, 3), ends_as_it_starts, is(List{7, 4, 7})),
      "{0, 1, 0}");
}

TEST_F(Pass, GathersAmounts) {
  EXPECT_EQ(
      result_of(
          "gather amounts", gen::vector(percent), [](const List& xs) { return sum(xs) >= 250; },
          [](const List& xs) { return xs.size() > 9; }),
      "{50, 100, 100}");
}

Gen<std::string> formulas() {
  return gen::recursive(gen::element({"p", "q"}), [](const Gen<std::string>& sub) {
    return gen::choice(
        sub.map([](const std::string& a) { return "!" + a; }),
        gen::build([](const std::string& a, const std::string& b) { return a + "&" + b; }, sub,
                   sub));
  });
}

TEST_F(Pass, HoistsAChild) {
  EXPECT_EQ(result_of(
                "hoist a subtree", formulas(),
                [](const std::string& f) { return f.ends_with("!q"); }, is("p&!!q")),
            R"("!q")");
}

TEST_F(Pass, HoistsADeeperSubtree) {
  EXPECT_EQ(result_of(
                "hoist a subtree", formulas(),
                [](const std::string& f) { return f.size() % 2 == 1; }, is("!!q")),
            R"("q")");
}

TEST_F(Pass, LowersALengthAndKeepsWhatMatters) {
  const Gen<List> lists =
      digit.bind([](int n) { return gen::vector(gen::any<int>(), 2 * n + 1, 2 * n + 1); });
  EXPECT_EQ(
      result_of(
          "lower a length", lists, [](const List& xs) { return std::ranges::count(xs, 1) == 1; },
          [](const List& xs) { return xs.size() > 6 && xs[4] == 1; }),
      "{1}");
}

TEST_F(Pass, JoinsSequences) {
  const auto has_three = [](const Lists& all) {
    return std::accumulate(all.begin(), all.end(), std::size_t{0},
                           [](std::size_t n, const List& xs) { return n + xs.size(); }) == 3;
  };
  EXPECT_EQ(result_of("move elements", gen::vector(digits), has_three, is(Lists{{0}, {0, 1}})),
            "{{0, 0, 1}}");
}

TEST_F(Pass, DeletesFromSeveralSequences) {
  const auto agree = [](const auto& p) {
    return p.first == p.second && std::ranges::count(p.first, 1) > 0;
  };
  EXPECT_EQ(result_of("delete from several sequences", gen::pair(digits, digits), agree,
                      [](const auto& p) { return p.first.size() > 2; }),
            "{{1}, {1}}");
}

TEST_F(Pass, DeletesElements) {
  EXPECT_EQ(
      result_of(
          "delete elements", digits, [](const List& xs) { return std::ranges::count(xs, 8) > 0; },
          [](const List& xs) { return xs.size() == 6; }),
      "{8}");
}

TEST_F(Pass, ResetsValues) {
  EXPECT_EQ(result_of(
                "reset values", gen::vector(digit, 3, 3), [](const List& xs) { return xs[1] > 0; },
                is(List{3, 8, 5})),
            "{0, 8, 0}");
}

TEST_F(Pass, LowersValuesTogether) {
  const auto are_near = [](Pair p) { return p.first >= 10 && p.second == p.first + 2; };
  EXPECT_EQ(
      result_of("lower values together", gen::pair(percent, percent), are_near, is(Pair{90, 92})),
      "{10, 12}");
}

TEST_F(Pass, Sorts) {
  EXPECT_EQ(result_of("sort", gen::vector(digit, 3, 3), always, is(List{7, 0, 3})), "{0, 3, 7}");
}

TEST_F(Pass, LowersAValue) {
  EXPECT_EQ(result_of("lower a value", percent, [](int x) { return x > 36; }, is(95)), "37");
  EXPECT_EQ(result_of(
                "lower a value", gen::real<double>(0, 9), [](double x) { return x > 2.5; },
                [](double x) { return x > 7; }),
            "3.0");
}

TEST_F(Pass, TakesAShorterRoute) {
  const auto step = [](const char* name, int by) {
    return lawful::command(name).run([](int&) {}).update([=](int& dial) {
      dial = (dial + by) % 11;
    });
  };
  const lawful::Law law = lawful::state_machine(
      "dial", 0, [] { return 0; }, step("up", 1), step("down", 10),
      lawful::invariant([](const int& dial, const int&) { return dial != 8; }));
  keep_only("take a shorter route");
  for (std::uint64_t seed = 0; seed < 5; ++seed)
    EXPECT_EQ(lawful::check(law, {.seed = seed, .first_case = 200}).final_case.text(),
              "down(); down(); down();");
}

TEST_F(Pass, DeletesAndRenumbers) {
  const auto points_at_five = [](const std::pair<List, int>& p) {
    return p.second < std::ssize(p.first) && p.first[static_cast<std::size_t>(p.second)] == 5;
  };
  EXPECT_EQ(result_of("delete elements and renumber",
                      gen::pair(gen::vector(gen::integer<int>(4, 5)), digit), points_at_five,
                      is(std::pair(List{4, 4, 5}, 2))),
            "{{5}, 0}");
}

TEST_F(Pass, MergesElements) {
  EXPECT_EQ(
      result_of(
          "merge elements", digits, [](const List& xs) { return sum(xs) == 7; }, is(List{3, 4})),
      "{7}");
}

TEST_F(Pass, TradesAmountsOfDifferentTypes) {
  EXPECT_EQ(result_of(
                "lower a value and change a later one", gen::pair(gen::real<double>(0, 9), digit),
                [](const auto& p) { return p.first + p.second == 10; }, is(std::pair(5.0, 5))),
            "{1.0, 9}");
}

TEST_F(Pass, SwitchesBranchWithTheValue) {
  keep_only("switch branch");
  EXPECT_EQ(lawful::check(lawful::law("near", gen::choice(gen::any<int>(), gen::element({7203})),
                                      [](int x) { return x / 10 != 720; }),
                          {.seed = 1})
                .shrink.path.size(),
            1U);
}

TEST_F(Pass, ContinuesAPattern) {
  const auto repeats = [](const List& xs) { return std::set(xs.begin(), xs.end()).size() < 40; };
  List counted(40);
  std::iota(counted.begin(), counted.end(), 0);
  List start = counted;
  std::reverse(start.begin() + 2, start.end());
  keep_only("continue a pattern");
  const Result result = lawful::check(
      lawful::law("pass", gen::vector(percent, 40, 40), lawful::example(start), repeats),
      {.seed = 1});
  EXPECT_EQ(result.final_case.values.at(0).text, lawful::show(counted));
  EXPECT_EQ(result.shrink.path.size(), 1U);
}

TEST_F(Pass, Swaps) {
  EXPECT_EQ(result_of(
                "swap", gen::vector(digit, 3, 3), [](const List& xs) { return xs[2] == 3; },
                is(List{7, 0, 3})),
            "{0, 7, 3}");
}

TEST_F(Pass, CutsADetour) {
  const auto ends_up = [](const std::string& walk) {
    const auto count = [&](char c) { return std::ranges::count(walk, c); };
    return count('u') == count('d') + 1 && count('l') == count('r');
  };
  EXPECT_EQ(result_of("cut a detour", gen::string_of("udlr", 0, 5), ends_up, is("uldru")),
            R"("u")");
}

TEST_F(Pass, TriesSimplerValuesInStrides) {
  EXPECT_EQ(result_of(
                "try a simpler value", gen::integer<int>(0, 100000),
                [](int x) { return x % 97 == 13; }, [](int x) { return x > 50000; }),
            "13");
}

}  // namespace
