#include <lawful/contract_laws.h>

#include <future>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::ContractKind;

constexpr int greatest = 738'291;
constexpr std::size_t longest = 377;

int successor(int n) {
  LAWFUL_PRE("not negative", n >= 0);
  LAWFUL_PRE("in range", n <= greatest);
  return lawful::ensure([&] { return n == greatest ? 0 : n + 1; },
                        [&](int next) { LAWFUL_POST("grows", next > n); });
}

void store(const List& values) {
  LAWFUL_PRE("fits", values.size() <= longest);
  LAWFUL_CHECK("has room for the terminator", values.size() + 1 <= longest);
}

int checked_inverse(int n) {
  LAWFUL_PRE("not zero", n != 0);
  return 100 / n;
}

int careless(int n) { return checked_inverse(n); }

int quotient(int n, int divisor) {
  LAWFUL_PRE("not zero", divisor != 0);
  return n / divisor;
}

int quotient(int divisor) { return quotient(100, divisor); }

int countdown(int n) {
  LAWFUL_PRE("in range", n >= 0 && n < 50);
  return n == 0 ? 0 : countdown(n - 2);
}

TEST(Violation, FalsifiesALawEvenIfItIsSwallowed) {
  const Result result = check(lawful::law("swallows",
                                          [](int n) {
                                            try {
                                              successor(n);
                                            } catch (...) {
                                            }
                                          }),
                              {.seed = 1, .first_case = 0});
  EXPECT_EQ(result.status, Status::falsified);
  EXPECT_EQ(result.fault.label,
            result.final_case.text() == "arg1 = -1" ? "not negative" : "in range");
  EXPECT_TRUE(check(lawful::law("recovers", [](int n) {
                static_cast<void>(lawful::attempt(checked_inverse, n));
              })).passed());
}

TEST(Violation, OfACalleesPreconditionIsABugEvenUnderAttempt) {
  EXPECT_EQ(check(lawful::law("recovers",
                              [](int n) { static_cast<void>(lawful::attempt(countdown, n)); }),
                  seeded)
                .final_case.text(),
            "arg1 = 1");
}

TEST(ContractLaw, TakesAFailedPreconditionForABug) {
  EXPECT_TRUE(check(lawful::contract_law<&successor>(gen::integer<int>(0, 99)), seeded).passed());
  EXPECT_EQ(check(lawful::contract_law<&checked_inverse>(), seeded).fault.label, "not zero");
}

TEST(Probe, DiscardsByItsOwnPreconditionsAndAimsAtTheirBounds) {
  const Result fine = check(lawful::probe<&checked_inverse>(), seeded);
  EXPECT_TRUE(fine.passed() && fine.discards > 0);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(check(lawful::probe<&successor>(), {.seed = seed}).final_case.text(),
              "arg1 = 738291");
    EXPECT_EQ(check(lawful::probe<&store>(), {.seed = seed, .shrink_budget = 0}).fault.label,
              "has room for the terminator");
  }
}

TEST(Probe, TakesACalleesPreconditionForABug) {
  EXPECT_EQ(check(lawful::probe<static_cast<int (*)(int)>(quotient)>(), seeded).final_case.text(),
            "arg1 = 0");
  EXPECT_EQ(check(lawful::probe<&careless>(), seeded).final_case.text(), "arg1 = 0");
  EXPECT_EQ(check(lawful::probe<&countdown>(), seeded).final_case.text(), "arg1 = 1");
}

TEST(Probe, WorksOnAContractValue) {
  const auto contract = lawful::contract("percent")
                            .pre("in range", [](int n) { return lawful::between(n, 0, 54321); })
                            .post("small", [](int r) { return r < 100; });
  EXPECT_EQ(check(lawful::probe(contract([](int n) { return n * 100 / 54321; })), seeded)
                .final_case.text(),
            "arg1 = 54321");
  EXPECT_EQ(check(lawful::probe(contract([](int n) { return checked_inverse(n) / 2; })), seeded)
                .fault.label,
            "not zero");
}

int never_throws(int n) noexcept {
  LAWFUL_CHECK("positive", n > 0);
  return n;
}

int calls_one_that_never_throws(int n) {
  LAWFUL_PRE("positive", n > 0);
  return never_throws(n);
}

TEST(Probe, PassesAFunctionWhoseCalleeIsNoexcept) {
  EXPECT_TRUE(check(lawful::probe<&calls_one_that_never_throws>(), seeded).passed());
}

int bare(int n) { return n; }

TEST(ContractLaw, NeverPassesWithoutItsContracts) {
  constexpr unsigned only_preconditions = 1;
  const auto partial = lawful::contract<only_preconditions>("partial")
                           .pre("positive", [](int n) { return n > 0; })
                           .post("never", [](int) { return false; });
  EXPECT_EQ(check(lawful::probe(partial(bare)), seeded).status, Status::error);
  EXPECT_EQ(check(lawful::probe<&bare>(), seeded).status, Status::insufficient_coverage);
  lawful::enable_contracts(ContractKind::postcondition, false);
  EXPECT_THAT(lawful::report(check(lawful::probe<&successor>(), seeded)),
              HasSubstr("switched off or compiled out"));
  lawful::enable_contracts(ContractKind::postcondition, true);
}

struct Tank {
  void fill(int amount) {
    LAWFUL_PRE("a bucket", lawful::between(amount, 1, 10));
    level += amount;
  }
  void drain() { level = 0; }
  void invariants() const { LAWFUL_INVARIANT("does not overflow", level <= 25); }

  int level;
};

struct Elsewhere {
  void call(const std::function<void(Tank&)>& use) {
    std::async(std::launch::async, use, std::ref(tank)).get();
  }
  Tank tank;
};

TEST(ObjectLaw, ShrinksToTheSmallestStateAndSequenceDirectlyOrThroughAnAdapter) {
  const auto tanks = gen::build<Tank>(gen::integer<int>(0, 9));
  const auto fill = lawful::operation<&Tank::fill>();
  const auto drain = lawful::operation<&Tank::drain>();
  for (const lawful::Law& law :
       {lawful::object_law("tank", tanks, fill, drain),
        lawful::object_law(
            "tank", tanks, [](Tank tank) { return Elsewhere{tank}; }, fill, drain)}) {
    const Result result = check(law, seeded);
    EXPECT_EQ(result.fault.label, "does not overflow");
    EXPECT_EQ(result.final_case.text(), "initial = Tank{.level = 6}; fill(10); fill(10);");
  }
}

}  // namespace
