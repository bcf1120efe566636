// Invariants under inheritance and exceptions, and the places where a contract can stand.
#include <lawful/conformance.h>
#include <lawful/contract_laws.h>
#include <lawful/machine.h>

#include <memory>

#include "support/support.h"

namespace {

using lawful::attempt;
using testing::IsEmpty;

class Base {
 protected:
  int count_ = 0;

 private:
  void invariants() const { LAWFUL_INVARIANT("the base's", count_ >= 0); }
};

class Derived : public Base {
 public:
  Derived() {
    LAWFUL_KEEPS_INVARIANTS();
    is_ready_ = true;
  }
  void add(int amount) {
    LAWFUL_KEEPS_INVARIANTS();
    count_ += amount;
  }
  void fail_halfway() {
    LAWFUL_KEEPS_INVARIANTS();
    is_ready_ = false;
    throw std::runtime_error("halfway");
  }

 private:
  void invariants() const { LAWFUL_INVARIANT("its own", is_ready_); }
  bool is_ready_ = false;
};

TEST(Invariant, OfABaseHoldsInADerivedClass) {
  Derived object;
  EXPECT_TRUE(attempt(&Derived::add, object, 1));
  EXPECT_THAT(attempt(&Derived::add, object, -2).message(), HasSubstr("the base's"));
}

struct Left : Base {};
struct Right : Base {};
struct Shared : virtual Base {};
struct Twice final : Left, Right {
  void set(int left, int right) {
    LAWFUL_KEEPS_INVARIANTS();
    Left::count_ = left;
    Right::count_ = right;
  }
};
struct Virtually : std::string, Shared {
  void set(int count) {
    LAWFUL_KEEPS_INVARIANTS();
    count_ = count;
  }
};

TEST(Invariant, OfARepeatedOrVirtualBaseHoldsInEach) {
  EXPECT_TRUE(attempt(&Twice::set, Twice(), 1, 1));
  EXPECT_FALSE(attempt(&Twice::set, Twice(), -1, 1));
  EXPECT_FALSE(attempt(&Twice::set, Twice(), 1, -1));
  EXPECT_TRUE(attempt(&Virtually::set, Virtually(), 1));
  EXPECT_FALSE(attempt(&Virtually::set, Virtually(), -1));
}

TEST(Invariant, IsCheckedWhenABodyThrows) {
  EXPECT_THAT(attempt(&Derived::fail_halfway, Derived()).message(), HasSubstr("its own"));
}

constexpr int halved(int n) {
  LAWFUL_PRE("even", n % 2 == 0);
  return lawful::ensure([&] { return n / 2; },
                        [&](int result) { LAWFUL_POST("undoes", 2 * result == n); });
}
static_assert(halved(8) == 4);
template <int N>
concept HasHalf = requires { typename std::integral_constant<int, halved(N)>; };
static_assert(!HasHalf<7>);

TEST(Contract, InAConstexprFunctionIsCheckedAtRunTimeToo) {
  EXPECT_THAT(attempt(halved, 7).message(), HasSubstr("even"));
}

TEST(Contract, ShowsThePartOfAConjunctionThatFailedAndGoesNoFurther) {
  const auto within = [](int low, int x, int high) { LAWFUL_PRE("within", low <= x && x < high); };
  EXPECT_THAT(attempt(within, 0, 9, 5).message(), HasSubstr("9 < 5"));
  EXPECT_THAT(attempt(within, 3, 1, 5).message(), HasSubstr("3 <= 1"));
  const auto positive = [](const int* pointer) { LAWFUL_PRE("positive", pointer && *pointer > 0); };
  EXPECT_FALSE(attempt(positive, nullptr));
}

TEST(Contract, ComputesNoOldValueWhenItIsOff) {
  int calls = 0;
  lawful::enable_contracts(lawful::ContractKind::postcondition, false);
  static_cast<void>(lawful::old([&] { return ++calls; }));
  lawful::enable_contracts(lawful::ContractKind::postcondition, true);
  EXPECT_EQ(calls, 0);
  EXPECT_EQ(*lawful::old([&] { return ++calls; }), 1);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a handler is installed.
#ifndef _WIN32
int cannot_throw(int n) noexcept {
  LAWFUL_PRE("natural", n >= 0);
  return n;
}

TEST(Attempt, LetsAHandlerGoOnWhereAThrowWouldTerminate) {
  const auto before = lawful::set_violation_handler([](const lawful::Violation&) {});
  const std::string message = attempt(cannot_throw, -1).message();
  lawful::set_violation_handler(before);
  EXPECT_THAT(message, HasSubstr("natural"));
}
#endif

struct Bag {
  virtual ~Bag() = default;
  virtual void put(int x) { items.push_back(x); }
  List items;
};
struct Forgetful : Bag {
  void put(int x) override {
    if (items.empty() || items.back() != x) Bag::put(x);
  }
};
[[maybe_unused]] std::size_t weigh(const Bag& bag) { return bag.items.size(); }

LAWFUL_OPERATION(Put, put);
LAWFUL_OPERATION(Weigh, weigh);
struct Holding
    : lawful::Interface<lawful::Needs<Put, void(int)>, lawful::Needs<Weigh, std::size_t() const>> {
  static auto contract(Put /*operation*/) {
    return lawful::contract("put").post(
        "grows", [](const Bag& bag, int) { return weigh(bag); },
        [](std::size_t old, const Bag& bag, int) { return weigh(bag) == old + 1; });
  }
};

TEST(Conformance, MakesLawsOfContractsThroughAFactoryAndABase) {
  const auto failures_with = [](const std::function<std::unique_ptr<Bag>()>& make) {
    return failures_of(lawful::conformance<Bag, Holding>(make));
  };
  EXPECT_THAT(failures_with([] { return std::make_unique<Bag>(); }), IsEmpty());
  EXPECT_THAT(failures_with([] { return std::make_unique<Forgetful>(); }),
              testing::ElementsAre(HasSubstr("keeps its contracts")));
}

TEST(Machine, TakesWeightsALengthAndAnInvariant) {
  const auto up = lawful::command("up").run([](int& count) { ++count; });
  const auto zero = [] { return 0; };
  const Result result = lawful::check(
      lawful::state_machine("m", 0, zero, up,
                            lawful::invariant([](const int& count) { return count < 3; })),
      {.seed = 1});
  EXPECT_THAT(lawful::report(result), HasSubstr("\n\n  up();\n  up();\n  up();\n\n"));

  std::set<int> lengths;
  EXPECT_LAW(lawful::state_machine("m", 0, zero, up, lawful::program_length(200, 201),
                                   lawful::teardown([&](int count) { lengths.insert(count); })));
  EXPECT_THAT(lengths, testing::ElementsAre(200, 201));

  int light = 0;
  int heavy = 0;
  EXPECT_TRUE(lawful::check(lawful::state_machine(
                                "m", 0, zero, lawful::command("light").run([&](int&) { ++light; }),
                                lawful::command("heavy").weight(20).run([&](int&) { ++heavy; })),
                            {.seed = 1})
                  .passed());
  EXPECT_GT(heavy, 2 * light);
  EXPECT_GT(light, 0);
}

}  // namespace
