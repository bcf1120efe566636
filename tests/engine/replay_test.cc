#include <lawful/detail/saved.h>
#include <lawful/detail/token.h>

#include "execute/case_threads.h"
#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;
using lawful::replay;
using lawful::report;

TEST(Token, RunsTheBodyExactlyOnce) {
  int calls = 0;
  const lawful::Law short_lists =
      law("short", [&](const List& xs) { return ++calls, xs.size() < 3; });
  const Result found = check(short_lists);
  calls = 0;
  const Result again = replay(short_lists, " '" + found.token + "'\r\n");
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(again.status, Status::falsified);
  EXPECT_EQ(again.final_case.text(), "arg1 = {0, 0, 0}");
}

std::string token_of_digits() {
  return check(law("digits", digit, digit, [](int a, int b) { return a < 7 || b < 1; })).token;
}

TEST(Token, ThatPassesSaysSoAndShowsItsCase) {
  EXPECT_EQ(report(replay(law("digits", digit, digit, [](int, int) {}), token_of_digits())),
            "Law digits passed on the replayed case: the failure did not reproduce\n\n  arg1 = 7\n "
            " arg2 = 1\n");
}

TEST(Token, WithAScheduleThatCannotBeFollowedKeepsItsLawFromPassing) {
  using namespace lawful::detail;
  const std::string packed = packed_in(token_of_digits());
  const std::string token =
      token_of(pack(mark_in(packed), with_switches(record_in(packed), {{.step = 1, .to = 1}})));
  const Result result = check(law("digits", digit, digit, lawful::pin(token), [](int, int) {}));
  EXPECT_EQ(result.status, Status::skipped);
  EXPECT_THAT(report(result), HasSubstr("lawful_instrument(THREADS)"));
  EXPECT_EQ(
      check(law("digits", digit, digit, lawful::pin(token), [](int a, int) { return a != 3; }))
          .status,
      Status::falsified);
}

TEST(Token, ThatNoLongerFitsIsStale) {
  const std::string token = token_of_digits();
  for (const lawful::Law& changed :
       {law("digits", gen::integer<int>(0, 5), digit, [](int, int) {}),
        law("digits", digit, [](int) {}), law("digits", [](int, int, int) {}),
        law("digits", [](const List&, int) {}),
        law("digits", digit.filter([](int x) { return x != 7; }), digit, [](int, int) {}),
        law("digits", [](int a, int) { lawful::assume(a != 7); })}) {
    EXPECT_THAT(report(replay(changed, token)), HasSubstr("is stale"));
    EXPECT_EQ(check(changed.with(lawful::pin(token))).status, Status::error);
  }
  EXPECT_THAT(report(replay(law("other", digit, digit, [](int, int) {}), token)),
              HasSubstr("belongs to another law"));
}

TEST(Token, WithAnyCharacterChangedOrCutIsRefused) {
  const std::string token = token_of_digits();
  for (std::size_t at = 0; at < token.size(); ++at) {
    std::string changed = token;
    changed[at] = changed[at] == 'A' ? 'B' : 'A';
    EXPECT_MISUSE(lawful::detail::packed_in(changed), "malformed");
    EXPECT_MISUSE(lawful::detail::packed_in(token.substr(0, at)), "The token");
  }
  EXPECT_MISUSE(lawful::detail::packed_in("2" + token.substr(1)), "later version");
}

TEST(Token, WithAHostileLengthOrDepthIsRefusedAtOnce) {
  EXPECT_MISUSE(lawful::detail::record_in("key\x0c\xfb\xff\xff\xff\xff\x0f"),
                "more choices than it holds");
  EXPECT_MISUSE(lawful::detail::record_in("key" + std::string(200000, '\x0c')), "nested deeper");
}

TEST(Draws, AreKeyedByNameSoTheirOrderDoesNotMatter) {
  std::vector<std::pair<List, int>> seen;
  const auto in_order = [&](bool reversed) {
    return law("draws", [&seen, reversed] {
      const int before = reversed ? lawful::draw("n", gen::any<int>()) : 0;
      const List xs = lawful::draw("xs", gen::any<List>());
      seen.emplace_back(xs, reversed ? before : lawful::draw("n", gen::any<int>()));
      return xs.size() < 90 || seen.back().second < 9;
    });
  };
  const Options random_only{.seed = 1, .shrink_budget = 0, .first_case = 1};
  const Result result = check(in_order(false), random_only);
  const auto forwards = std::exchange(seen, {});
  static_cast<void>(check(in_order(true), random_only));
  EXPECT_EQ(seen, forwards);
  EXPECT_EQ(replay(in_order(true), result.token).status, Status::falsified);
}

TEST(Draws, InALoopShrinkWithTheirCount) {
  const Result result =
      check(law("loop",
                [] {
                  for (int left = lawful::draw("count", gen::integer<int>(0, 30)); left > 0; --left)
                    LAWFUL_ASSERT(lawful::draw("x", gen::integer<int>(0, 99)) < 95);
                }),
            {.seed = 1});
  EXPECT_EQ(result.final_case.text(), "count = 1, x = 95");
}

TEST(Pin, RunsFirstAndOutlivesTheMendingOfItsBug) {
  const auto stages = [](bool mended) {
    return law("stages", [mended] {
      LAWFUL_ASSERT(lawful::draw("a", digit) < 7 || mended);
      lawful::draw("b", digit);
    });
  };
  const lawful::Options few{.cases = 1};
  const auto pinned = lawful::pin(check(stages(false)).token);
  EXPECT_EQ(check(stages(false).with(pinned), few).origin, Result::Origin::pinned);
  EXPECT_TRUE(check(stages(true).with(pinned), few).passed());
  EXPECT_THAT(
      report(check(law("stages", [] { lawful::draw("renamed", digit); }).with(pinned), few)),
      HasSubstr("is stale"));
}

LAW_WITH(Edits, TurnOnePackedCaseIntoTheNext,
         (gen::bytes(4, 60), gen::bytes(4, 60), Options{.seed = 1}), std::string from,
         std::string to) {
  using namespace lawful::detail;
  Result result{.first_token = token_of(from)};
  result.shrink.path.push_back({"", "", edit_between(from, to)});
  EXPECT_EQ(lawful::token_at(result, 1), token_of(to));
}

TEST(SavedCase, IsReadAsPeopleSaveIt) {
  using lawful::detail::parse_saved_case;
  const std::string token = token_of_digits();
  for (const std::string& text :
       {token, "\xEF\xBB\xBF# note\r\n\r\nlaw: a: b\r\n  Token :  \"" + token + "\" \r\n",
        "TOKEN:" + token + "\r"}) {
    EXPECT_EQ(parse_saved_case(text).token, token);
  }
  EXPECT_MISUSE(parse_saved_case("law: x\n"), "no line `token: ...`");
  EXPECT_MISUSE(parse_saved_case(token + "\ntoken: 1abc"), "more than one token");
}

}  // namespace
