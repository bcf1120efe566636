#include <atomic>
#include <numeric>
#include <span>
#include <thread>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;
using lawful::report;

TEST(Verdict, OfAPassCountsCasesAndDiscards) {
  std::uint64_t calls = 0;
  const Result result = check(law("even", [&](int x) { ++calls, lawful::assume(x % 2 == 0); }),
                              {.cases = 200, .seed = 1});
  EXPECT_TRUE(result.passed());
  EXPECT_EQ(result.cases, 200U);
  EXPECT_EQ(result.discards, calls - 200);
  EXPECT_EQ(result.shrink.reason, ShrinkReason::not_needed);
  EXPECT_EQ(report(result),
            "Law even passed 200 cases (" + std::to_string(calls - 200) + " discarded)\n");
}

TEST(Verdict, OfAFailedAssertionShowsTheCaseBothSidesAndThePath) {
  const Result result = check(law("short", gen::vector(digit).named("xs"),
                                  [](List xs) {
                                    lawful::note("size ", xs.size(), " of ", xs);
                                    xs.clear();
                                    LAWFUL_ASSERT(lawful::draw("n", digit) < 5);
                                  }),
                              seeded);
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_THAT(report(result),
              contains_match("^Law short falsified at case [0-9]+ \\(0 discarded\\)\n\n  "
                             "xs = \\{\\}\n  n = 5\n\n  size 0 of \\{\\}\n\n"
                             "  .*verdict_test.cc:[0-9]+: LAWFUL_ASSERT\\(.*\\) failed\n   "
                             " with 5 < 5\n\nShrink path: .* complete"));
}

TEST(Verdict, ShowsTheArgumentsAsTheyWereGiven) {
  EXPECT_EQ(check(law("changes", [](List& xs) { return xs.push_back(9), xs.size() < 2; }), seeded)
                .final_case.text(),
            "arg1 = {0}");
}

TEST(Verdict, OfAnExceptionIsAShrunkErrorWithItsTypeAndMessage) {
  const Result result = check(law("throws",
                                  [](int x) {
                                    if (x > 99) throw std::out_of_range("got " + std::to_string(x));
                                  }),
                              seeded);
  EXPECT_EQ(result.status, Status::error);
  EXPECT_THAT(report(result),
              HasSubstr("arg1 = 100\n\n  The law threw std::out_of_range: got 100"));
  EXPECT_THAT(report(check(law("int", [] { throw 7; }))), HasSubstr("The law threw int"));
}

int fussy(int x) { return x == 0 ? throw std::domain_error("zero") : x; }

TEST(Verdict, BlamesAGeneratorThatThrowsBeforeAnyFailure) {
  const Gen<int> values = digit.map(fussy);
  const auto swallows = [&] {
    try {
      lawful::draw("x", values);
    } catch (...) {
    }
  };
  for (const lawful::Law& broken : {law("argument", values, [](int) {}), law("draw", swallows)}) {
    const Result result = check(broken, seeded);
    EXPECT_EQ(result.status, Status::error);
    EXPECT_THAT(report(result), HasSubstr("A generator threw std::domain_error: zero"));
    EXPECT_EQ(lawful::replay(broken, result.token).fault.kind, lawful::Fault::Kind::generator);
  }
}

TEST(Verdict, StandsWhenAGeneratorThrowsDuringTheSearch) {
  const Result result = check(law("both", gen::any<int>().map(fussy), [](int) { return false; }),
                              {.seed = 1, .first_case = 99});
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_EQ(result.shrink.reason, ShrinkReason::error);
  EXPECT_EQ(result.final_case.text(), result.first_case.text());
  EXPECT_THAT(report(result), testing::AllOf(HasSubstr("The law returned false."),
                                             HasSubstr("A generator threw std::domain_error")));
}

TEST(Verdict, OfTooManyDiscardsSaysWhereTheyCameFrom) {
  const Result result =
      check(law("picky", digit, [](int x) { x < 5 ? lawful::discard() : lawful::assume(false); }),
            {.cases = 50});
  EXPECT_EQ(result.status, Status::exhausted);
  EXPECT_EQ(result.discards, 10 + 501U);  // Each digit, and then the random cases.
  EXPECT_THAT(report(result),
              testing::AllOf(HasSubstr(" by assume at "), HasSubstr(" by discard at "),
                             HasSubstr("verdict_test.cc:")));
}

TEST(Verdict, OfASwallowedDiscardIsNoPass) {
  EXPECT_EQ(check(law("swallows",
                      [] {
                        try {
                          lawful::assume(false);
                        } catch (...) {
                        }
                      }))
                .status,
            Status::exhausted);
}

TEST(Failure, OutlivesACatchAndADiscard) {
  const Result result = check(law("swallows", digit,
                                  [](int x) {
                                    try {
                                      LAWFUL_ASSERT(x < 5);
                                    } catch (...) {
                                      lawful::assume(false);
                                    }
                                  }),
                              seeded);
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_EQ(result.final_case.text(), "arg1 = 5");
}

TEST(Failure, OnAnotherThreadShrinks) {
  const Result result = check(
      law("thread", digit, [](int x) { std::jthread([x] { LAWFUL_ASSERT(x < 5); }); }), seeded);
  EXPECT_EQ(result.final_case.text(), "arg1 = 5");
}

TEST(Failure, IsKeptApartFromOneThatDiffersOnlyInItsLine) {
  const Result result = check(law("lines",
                                  [](int x) {
                                    if (x > 1000) LAWFUL_ASSERT(x < 0);
                                    if (x == 16) LAWFUL_ASSERT(x < 0);
                                  }),
                              seeded);
  EXPECT_EQ(result.final_case.text(), "arg1 = 1001");
  EXPECT_EQ(result.others.at(0).text, "arg1 = 16");
}

TEST(Flaky, FailureShowsTheFirstFailureAndItsInput) {
  int calls = 0;
  int input = 0;
  const Result result = check(law("once",
                                  [&](int x) {
                                    if (++calls == 30) input = x;
                                    LAWFUL_ASSERT(calls != 30);
                                  }),
                              seeded);
  EXPECT_EQ(result.status, Status::flaky);
  EXPECT_EQ(result.first_case.text(), "arg1 = " + std::to_string(input));
  EXPECT_THAT(report(result), HasSubstr("with 30 != 30"));
}

TEST(Flaky, GeneratorIsReported) {
  int drift = 0;
  const Result result =
      check(law("drifts", gen::any<int>().map([&](int x) { return x % 10 + drift++; }),
                [](int x) { return x < 50; }),
            seeded);
  EXPECT_EQ(result.status, Status::flaky);
  EXPECT_THAT(result.remark, HasSubstr("not deterministic"));
}

struct Numbered {
  int value;
  friend std::ostream& operator<<(std::ostream& out, Numbered numbered) {
    static int prints = 0;
    return out << "#" << ++prints << " is " << numbered.value;
  }
};

TEST(Flaky, IsNotWhatAPrinterThatVariesMakes) {
  const Result result =
      check(law("prints", [](Numbered numbered) { return numbered.value < 10; }), seeded);
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_THAT(result.final_case.text(), testing::EndsWith(" is 10"));
}

TEST(Flaky, FailureShrinksWithRepeats) {
  int calls = 0;
  const Result result = check(law("racy", [&](int x) { return x < 100 || ++calls % 3 != 0; }),
                              {.seed = 1, .repeats = 3});
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_EQ(result.final_case.text(), "arg1 = 100");
}

TEST(Misuse, OfALawIsNeverAPass) {
  const lawful::Law fine = law("fine", [](int) {});
  EXPECT_THAT(report(check(fine, {.cases = 0})),
              HasSubstr("cannot run. A law needs at least one case"));
  EXPECT_EQ(check(fine, {.shard = 2, .shards = 2}).status, Status::error);
  EXPECT_MISUSE(lawful::draw("x", digit), "lawful::draw was called outside a case");
  EXPECT_MISUSE(fine.with(gen::any<bool>()), "no argument of type bool");
  EXPECT_MISUSE(fine.with(lawful::cover("x", 5)), "share above 0 and at most 1");
  EXPECT_THAT(report(check(law("nested", digit.map([](int) { return lawful::draw("x", digit); }),
                               [](int) {}))),
              HasSubstr("in a generator"));
}

TEST(Body, NeverSeesAnotherNumberThanWasGenerated) {
  EXPECT_TRUE(check(law("fits", digit, [](std::size_t) {})).passed());
  EXPECT_THAT(check(law("cut", gen::real<double>(0.1, 0.9), [](int) {})).fault.message,
              HasSubstr("does not fit a parameter of type int"));
  EXPECT_MISUSE(law("example", lawful::example(70000), [](short) {}), "70000 does not fit");
}

TEST(Options, ReplaceOnlyThoseThatTheyChange) {
  const Result result =
      check(law("few", Options{.cases = 7}, [](int) {}).with({.seed = 3}), {.verbose = true});
  EXPECT_TRUE(result.cases == 7 && result.seed == 3 && result.verbose);
}

TEST(Options, ThatAreGivenOverrideEvenAtTheirDefaults) {
  using namespace std::chrono_literals;
  const lawful::Law own =
      law("own", Options{.cases = 2, .seed = 3, .duration = 1h, .verbose = true}, [](int) {});
  const Result result = check(own, {.cases = 1000, .seed = std::nullopt, .verbose = false});
  EXPECT_TRUE(result.cases == 1000 && result.seed != 3 && !result.verbose);
  EXPECT_EQ(check(own.with({.cases = 1000}).with({.repeats = 2})).cases, 1000U);
}

TEST(Options, AreReadAndChangedAsPlainValuesAre) {
  Options options;
  options.cases /= 100;
  ++options.cases;
  options.seed = 4;
  options.time_limit = std::chrono::seconds(2);
  const std::uint64_t cases = options.cases;
  EXPECT_TRUE(cases == 11 && options.seed == 4U && options.time_limit.count() == 2000 &&
              !options.isolate);
  EXPECT_EQ(check(law("own", Options{.cases = 2}, [](int) {}), options).cases, 11U);
}

TEST(Notes, AreShortenedWhenThereAreVeryMany) {
  const lawful::Law chatty = law("chatty", [] {
    for (int i = 0; i < 100000; ++i) lawful::note("note ", i);
    return false;
  });
  EXPECT_THAT(report(check(chatty)),
              HasSubstr("  note 49\n  ... 99900 more notes\n  note 99950\n"));
  EXPECT_THAT(report(check(chatty, {.verbose = true})), HasSubstr("  note 50000\n"));
}

TEST(KnownFailure, DoesNotCoverMisuse) {
  const Result result = check(law("empty", lawful::known_failure("why"),
                                  [] { lawful::draw("x", gen::integer<int>(5, 1)); }));
  EXPECT_EQ(result.status, Status::error);
  EXPECT_FALSE(result.known_failure);
}

TEST(Threads, BlameTheRightCaseForAFailureOnAThreadOfTheBodys) {
  const lawful::Law spawns =
      law("spawns", [](int x) { std::jthread([x] { LAWFUL_ASSERT(x != 2147483647); }); });
  for (std::uint64_t seed = 0; seed < 5; ++seed)
    EXPECT_EQ(report(check(spawns, {.seed = seed, .threads = 3})),
              report(check(spawns, {.seed = seed})));
}

TEST(Body, MayTakeViews) {
  const Result result =
      check(law("views", [](std::string_view text,
                            std::span<const int> xs) { return text.empty() || xs.empty(); }),
            seeded);
  EXPECT_EQ(result.final_case.text(), R"(arg1 = "a", arg2 = {0})");
}

TEST(Examples, RunFirstUnderAnySeed) {
  const Result result =
      check(law("dates", lawful::example(1, "a"), lawful::example(20240229, "leap"),
                [](long day, const std::string&) { return day != 20240229; }));
  EXPECT_EQ(result.origin, Result::Origin::example);
  EXPECT_EQ(result.first_case.text(), R"(arg1 = 20240229, arg2 = "leap")");
  EXPECT_EQ(result.final_case.text(), R"(arg1 = 20240229, arg2 = "")");
  EXPECT_EQ(check(law("vain", lawful::example(1), [](int x) { lawful::assume(x != 1); })).status,
            Status::error);
}

TEST(Pool, BringsValuesThatChanceWouldMiss) {
  const lawful::Law magic = law("magic", [](int x, const std::string& s) {
    return x != 123456789 || s.find("secret") == std::string::npos;
  });
  EXPECT_TRUE(check(magic, seeded).passed());
  EXPECT_EQ(check(magic.with(lawful::pool(123456789, "secret")), seeded).final_case.text(),
            R"(arg1 = 123456789, arg2 = "secret")");
}

TEST(Labels, CountOnceACaseAndNeverWhileShrinking) {
  const Result result = check(law("labels",
                                  [](int x) {
                                    lawful::label("all");
                                    lawful::label("all");
                                    lawful::assume(x % 3 != 0);
                                    return x < 2000000000;
                                  }),
                              seeded);
  ASSERT_EQ(result.labels.size(), 1U);
  EXPECT_EQ(result.labels[0].count, result.cases - 1);
}

lawful::Law one_in_ten(double required) {
  return law("tenth", gen::frequency<bool>({{9, gen::constant(false)}, {1, gen::constant(true)}}),
             gen::any<int>(), lawful::cover("rare", required),
             [](bool rare, int) { lawful::label("rare", rare); });
}

TEST(Coverage, IsDecidedWithConfidence) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_TRUE(check(one_in_ten(0.1), {.cases = 10, .seed = seed}).passed());
    EXPECT_EQ(check(one_in_ten(0.14), {.cases = 10, .seed = seed}).status,
              Status::insufficient_coverage);
  }
  const Result never = check(law("never", lawful::cover("seen"), [](int) {}), seeded);
  EXPECT_EQ(never.status, Status::insufficient_coverage);
  EXPECT_THAT(report(never), contains_match("0.0% +seen \\(TOO RARE: needs 1%\\)"));
}

TEST(Distinct, CasesAreCountedWhenFew) {
  const auto of = [](const auto& values) {
    return check(law("few", values, [](const auto&) {}), seeded);
  };
  EXPECT_THAT(report(of(gen::any<int>().map([](int) { return 4; }))),
              HasSubstr("only 1 of them distinct"));
  EXPECT_EQ(of(gen::any<List>().map([](const List& xs) {
              return std::to_string(xs.size() % 3);
            })).distinct,
            3U);
  EXPECT_THAT(report(of(digit.map([](int x) { return x / 5; }))),
              HasSubstr("passed all 10 cases (0 discarded), only 2 of them distinct"));
  // These differ only in the middle, which a short text leaves out.
  EXPECT_FALSE(of(gen::any<int>().map([](int x) {
                 List xs(500);
                 xs[250] = x;
                 return xs;
               })).distinct);
  EXPECT_FALSE(check(law("ints", [](int) {})).distinct);
}

std::vector<List> cases_of(const Options& options) {
  std::vector<List> seen;
  EXPECT_TRUE(check(law("cases", [&](const List& xs) { seen.push_back(xs); }), options).passed());
  return seen;
}

TEST(Cases, DependOnlyOnSeedKeyAndIndex) {
  const std::vector<List> all = cases_of({.cases = 90, .seed = 5});
  EXPECT_EQ(cases_of({.cases = 30, .seed = 5}), std::vector(all.begin(), all.begin() + 30));
  EXPECT_EQ(cases_of({.cases = 1, .seed = 5, .first_case = 77}).at(0), all[77]);
  EXPECT_NE(cases_of({.cases = 90, .seed = 6}), all);
  std::vector<List> sharded;
  for (std::uint64_t shard = 0; shard < 4; ++shard) {
    std::ranges::copy(cases_of({.cases = 90, .seed = 5, .shard = shard, .shards = 4}),
                      std::back_inserter(sharded));
  }
  // The small cases all fall to the first shard, in the place of its own random ones.
  const auto is_missing = [&](const List& xs) { return std::ranges::count(sharded, xs) == 0; };
  EXPECT_EQ(sharded.size(), all.size());
  EXPECT_LE(std::ranges::count_if(all, is_missing), 3);
}

TEST(Threads, GiveTheSerialResultExactly) {
  const auto body = [](const List& xs, int bound) {
    lawful::label("long", xs.size() > 20);
    if (xs.size() % 3 == 1) lawful::discard();
    return xs.size() < 99 || bound != 0;
  };
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const lawful::Law threaded =
        law("threads", gen::any<List>(), gen::integer<int>(0, seed % 2 == 0 ? 3 : 999), body);
    const Result serial = check(threaded, {.seed = seed});
    const Result parallel = check(threaded, {.seed = seed, .threads = 3});
    EXPECT_EQ(report(parallel), report(serial));
    EXPECT_EQ(parallel.labels.at(0).count, serial.labels.at(0).count);
  }
}

TEST(Threads, AndNestedChecksKeepTheirStateApart) {
  const auto outer = [](int bound) {
    const lawful::Law inner =
        law("inner", [bound] { LAWFUL_ASSERT(lawful::draw("x", gen::any<int>()) < bound); });
    const lawful::Law nested = law("outer", [&] {
      lawful::label("outer");
      return check(inner, seeded).final_case.text() == "x = " + std::to_string(bound) &&
             lawful::draw("y", digit) < 10;
    });
    EXPECT_TRUE(check(nested, {.cases = 20}).passed());
  };
  const std::jthread other(outer, 10);
  outer(20);
}

TEST(Duration, ReplacesTheCaseCount) {
  const Result result =
      check(law("soak", [](int) {}), {.cases = 1, .duration = std::chrono::milliseconds(20)});
  EXPECT_TRUE(result.passed());
  EXPECT_GT(result.cases, 1U);
}

}  // namespace
