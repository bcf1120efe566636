#include <lawful/conformance.h>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;
using lawful::Suite;
using testing::ElementsAre;
using testing::IsEmpty;

Suite halving_laws(int (*halve)(int), List* seen = nullptr) {
  return {
      "halving",
      {law("shrinks", gen::integer<int>(1, 1000).named("n"),
           [=](int n) {
             if (seen != nullptr) seen->push_back(n);
             return halve(n) < n;
           }),
       law("is not negative", gen::integer<int>(0, 1000), [=](int n) { return halve(n) >= 0; })}};
}

int down(int n) { return n / 2; }
int up(int n) { return (n + 1) / 2; }

TEST(Suite, GivesEachImplementationTheSameCasesAndTokens) {
  List first;
  List second;
  static_cast<void>(check(halving_laws(down, &first).named("a"), {.seed = 1}));
  static_cast<void>(
      check(Suite("outer").include(halving_laws(down, &second)).named("b"), {.seed = 1}));
  EXPECT_EQ(first, second);
  const Result failed = check(halving_laws(up).named("up"), {.seed = 1}).at(0);
  EXPECT_EQ(failed.law, "up/halving.shrinks");
  const Result replayed = lawful::replay(halving_laws(down).named("down").laws()[0], failed.token);
  EXPECT_TRUE(replayed.passed());
  EXPECT_EQ(replayed.final_case.text(), "n = 1");
}

TEST(Suite, TakesOtherGeneratorsAndOptions) {
  EXPECT_THAT(failures_of(halving_laws(up)), ElementsAre("halving.shrinks"));
  EXPECT_THAT(failures_of(halving_laws(up).with(gen::integer<int>(2, 9))), IsEmpty());
  EXPECT_THAT(failures_of(halving_laws(down).with(gen::integer<int>(-9, -2).named("n"))),
              ElementsAre("halving.shrinks"));
  EXPECT_EQ(check(halving_laws(down).with({.cases = 7})).at(1).cases, 7U);
  EXPECT_MISUSE(halving_laws(up).with("typo", Options{}), R"(has no law named "typo")");
  EXPECT_MISUSE(halving_laws(up).with(gen::any<long>()), "no argument of type long");
}

TEST(Suite, AKnownFailureFailsOnceItPasses) {
  const auto marked = [](int (*halve)(int)) {
    return check(halving_laws(halve).with("shrinks", lawful::known_failure("at 1")), {.seed = 1})
        .at(0);
  };
  EXPECT_EQ(marked(up).known_failure, "at 1");
  EXPECT_EQ(marked(down).status, Status::error);
  EXPECT_FALSE(marked(down).known_failure);
  EXPECT_THAT(lawful::report(marked(down)), HasSubstr("passed unexpectedly"));
}

TEST(Suite, WithNoLawOrTwoOfOneNameIsMisuse) {
  EXPECT_THAT(failures_of(Suite("empty")), ElementsAre(HasSubstr("no law to run")));
  EXPECT_THAT(failures_of(halving_laws(down).include(halving_laws(up))),
              ElementsAre(HasSubstr(R"(Two laws are named "halving.shrinks")")));
}

TEST(Builders, ARoundTripShowsTheMiddleForm) {
  const auto parse = [](const std::string& text) { return std::stod(text); };
  const Result result =
      check(lawful::round_trip(
                "text", gen::real<double>(0, 1), [](double x) { return std::to_string(x); }, parse),
            {.seed = 1});
  EXPECT_THAT(lawful::report(result),
              testing::AllOf(HasSubstr("value = 1e-07"), HasSubstr(R"(encoded = "0.000000")"),
                             HasSubstr("decoded: 0.0")));
}

TEST(Builders, AgreementShowsADifference) {
  const auto reference = [](unsigned char n) { return List(n, 1); };
  const auto subject = [](unsigned char n) { return List(n > 40 ? n - 1U : n, 1); };
  EXPECT_THAT(check(lawful::agrees("fill", subject, reference), {.seed = 1}).fault.message,
              testing::EndsWith("Difference (- subject, + reference):\n  + [40] 1"));
}

TEST(Builders, CompareNumbersByTheirValues) {
  EXPECT_FALSE(
      check(lawful::agrees(
                "sign", [](int x) { return x; }, [](int x) { return static_cast<unsigned>(x); }))
          .passed());
  EXPECT_TRUE(check(lawful::round_trip<double>("NaN", std::negate(), std::negate())).passed());
}

LAWFUL_OPERATION(Size, size);
LAWFUL_OPERATION(Grow, grow);
LAWFUL_OPERATION(Clear, clear);

struct Sized : lawful::Interface<lawful::Needs<Size, std::size_t() const>> {
  template <class T>
  static Suite laws() {
    return {"Sized", {law("starts empty", [] { return T().size() == 0; })}};
  }
};
struct Growing : lawful::Interface<Sized, lawful::Needs<Grow, void(int)>> {};
struct Clearing : lawful::Interface<Sized, lawful::Optional<Clear, void()>> {
  template <class T>
  static Suite laws() {
    return {"Clearing",
            {lawful::law_if_provided<T, Clear>("clear empties", gen::constant(T()), [](auto value) {
              return value.clear(), value.size() == 0;
            })}};
  }
};
struct Buffer : lawful::Interface<Growing, Clearing> {};

struct Basic {
  std::size_t size() const { return count; }
  void grow(int /*by*/) { ++count; }
  std::size_t count = 0;
};
struct Lying : Basic {
  void clear() { count = 1; }
};
struct Misfit {
  std::size_t size();
  void clear(int);
};

static_assert(lawful::implements<Basic, Buffer> && lawful::implements<Lying, Buffer> &&
              lawful::require_implements<Basic, Buffer>());
static_assert(!lawful::implements<Misfit, Sized> && !lawful::implements<int, Sized>);
static_assert(lawful::implements<List, lawful::Interface<lawful::Needs<Clear>>> &&
              !lawful::provides<Basic, Clear>);

TEST(Interface, NamesEachMissingOperationAndWhoAsksForIt) {
  EXPECT_THAT((lawful::missing_from<Misfit, Buffer>()),
              ElementsAre(is_match("Misfit lacks the operation `size` as unsigned( long)+ "
                                   "?\\(\\) const, which Sized asks for."),
                          HasSubstr("`grow`"), HasSubstr("which Clearing asks for")));
  const std::vector<Result> results = check(lawful::conformance<Misfit, Buffer>());
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[0].status, Status::falsified);
  EXPECT_EQ(results[1].status, Status::skipped);
}

TEST(Interface, RunsEachParentsLawsOnceAndListsWhatDoesNotApply) {
  std::vector<std::string> verdicts;
  for (const Result& result : check(lawful::conformance<Basic, Buffer>()))
    verdicts.push_back(result.law + ": " + to_string(result.status));
  EXPECT_THAT(verdicts, ElementsAre("Basic/Buffer.has the required structure: passed",
                                    "Basic/Sized.starts empty: passed",
                                    "Basic/Clearing.clear empties: skipped"));
  EXPECT_THAT(failures_of(lawful::conformance<Lying, Buffer>().named("liar")),
              ElementsAre("liar/Clearing.clear empties"));
}

LAWFUL_OPERATION(Area, area);
LAWFUL_OPERATION(IsFlat, is_flat);
LAWFUL_OPERATION(Sides, sides);
LAWFUL_OPERATION(Unit, Measure);

struct Shape : lawful::Trait<lawful::Needs<Area, int(const lawful::Self&)>,
                             lawful::Needs<IsFlat, bool(const lawful::Self&)>,
                             lawful::Constant<Sides, int>, lawful::AssociatedType<Unit>> {
  template <class T>
  struct Defaults {
    static bool is_flat(const T& shape) { return lawful::Impl<Shape, T>::area(shape) == 0; }
  };
  template <class T>
  static Suite laws() {
    return {"Shape", {law("has no negative area", [](const T& shape) {
              return lawful::Impl<Shape, T>::area(shape) >= 0;
            })}};
  }
};

struct Square {
  signed char side;
};
struct Blob {};

}  // namespace

template <>
struct lawful::Impl<Shape, Square> : Shape::Defaults<Square> {
  using Measure = int;
  static constexpr int sides = 4;
  static int area(const Square& square) { return square.side * square.side; }
};
template <>
struct lawful::Impl<Shape, Blob> : Shape::Defaults<Blob> {
  static int area(const Blob& /*blob*/) { return 1; }
};

namespace {

static_assert(lawful::has_trait<Square, Shape> && !lawful::has_trait<Blob, Shape> &&
              !lawful::has_trait<Basic, Shape>);

TEST(Trait, MustBeImplementedExplicitlyAndWhole) {
  EXPECT_TRUE((lawful::Impl<Shape, Square>::is_flat({0})));
  EXPECT_THAT(failures_of(lawful::conformance<Square, Shape>()), IsEmpty());
  EXPECT_THAT(
      (lawful::missing_from<Blob, Shape>()),
      ElementsAre(HasSubstr("the constant `sides` as int"), HasSubstr("the type `Measure`")));
  EXPECT_THAT((lawful::missing_from<Basic, Shape>()),
              ElementsAre("Basic has no lawful::Impl of the trait Shape."));
}

}  // namespace
