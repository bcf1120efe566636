#include <gmock/gmock.h>
#include <lawful/checked_view.h>
#include <lawful/contracts.h>

#include <memory>
#include <variant>
#include <vector>

namespace {

using lawful::ContractKind;
using lawful::Violation;
using testing::HasSubstr;

Violation violation_of(const auto& call) {
  try {
    call();
  } catch (const Violation& violation) {
    return violation;
  }
  throw std::logic_error("Nothing was violated.");
}

#define VIOLATION_OF(...) violation_of([&] { __VA_ARGS__; })

int bodies = 0;

int half(int n) {
  LAWFUL_PRE("even", n % 2 == 0);
  ++bodies;
  LAWFUL_CHECK("small", n < 1000);
  return lawful::ensure(
      [&] { return n == 66 ? throw std::range_error("body") : (n /= n == 12 ? 3 : 2); },
      [before = lawful::old(n)](int result) {
        LAWFUL_POST("doubles back", 2 * result == *before);
      });
}

TEST(Contract, ThatIsBrokenSaysWhatWhereAndWithWhichValues) {
  EXPECT_EQ(half(8), 4);
  const Violation violation = VIOLATION_OF(half(7));
  EXPECT_EQ(violation.kind(), ContractKind::precondition);
  EXPECT_EQ(violation.label(), "even");
  EXPECT_EQ(violation.expression(), "n % 2 == 0");
  EXPECT_EQ(violation.values(), "with 1 == 0");
  EXPECT_THAT(violation.function(), HasSubstr("half(int)"));
  EXPECT_THAT(violation.place().file_name(), HasSubstr("contracts_test.cc"));
  EXPECT_EQ(VIOLATION_OF(half(2000)).kind(), ContractKind::check);
  EXPECT_EQ(VIOLATION_OF(half(12)).values(), "with 8 == 12");
  EXPECT_THROW(half(66), std::range_error);
}

TEST(Contract, WhoseConditionThrowsIsAnotherKindWithItsCause) {
  const std::vector<int> empty;
  const Violation violation = VIOLATION_OF(LAWFUL_PRE("first", empty.at(0) > 0));
  EXPECT_EQ(violation.kind(), ContractKind::condition_threw);
  EXPECT_EQ(violation.clause(), ContractKind::precondition);
  EXPECT_THROW(std::rethrow_exception(violation.cause()), std::out_of_range);
}

TEST(Contract, IsNotCheckedWithinACondition) {
  EXPECT_NO_THROW(LAWFUL_CHECK("outer", half(7) == 3));
  EXPECT_THROW(half(7), Violation);
}

TEST(Contract, CanBeSwitchedOffOrHandled) {
  EXPECT_TRUE(lawful::enable_contracts(ContractKind::precondition, false));
  EXPECT_EQ(VIOLATION_OF(half(7)).kind(), ContractKind::postcondition);
  EXPECT_FALSE(lawful::enable_contracts(ContractKind::precondition, true));
  static std::string log;
  log.clear();
  lawful::set_violation_handler([](const Violation& violation) { log += violation.label() + ";"; });
  EXPECT_EQ(half(7), 3);
  EXPECT_FALSE(lawful::attempt(half, 7));
  lawful::set_violation_handler(nullptr);
  EXPECT_EQ(log, "even;doubles back;");
}

TEST(Attempt, ReturnsTheValueOrTheViolation) {
  EXPECT_EQ(lawful::attempt(half, 8).value(), 4);
  bodies = 0;
  auto refused = lawful::attempt(half, 7);
  EXPECT_EQ(bodies, 0);
  EXPECT_THAT(refused.message(), HasSubstr(R"(precondition "even" is violated)"));
  EXPECT_THROW(refused.value(), Violation);
  EXPECT_THROW(static_cast<void>(lawful::attempt(half, 66)), std::range_error);
}

class Range {
 public:
  void shift(int by) {
    LAWFUL_KEEPS_INVARIANTS();
    set_low(low_ + by);  // Broken for now, and not checked, as this is not the outermost call.
    if (by == 13) throw std::range_error("half way");
    high_ += by;
  }
  void set_low(int low) {
    LAWFUL_KEEPS_INVARIANTS();
    low_ = low;
  }

  void push(Range& other) const {
    LAWFUL_KEEPS_INVARIANTS();
    other.set_low(high_ + 1);
  }

 private:
  void invariants() const { LAWFUL_INVARIANT("ordered", low_ <= high_); }
  void transitions(const Range& old) const { LAWFUL_TRANSITION("only rises", low_ >= old.low_); }

  int low_ = 0;
  int high_ = 0;
};

TEST(Invariants, AreCheckedAroundTheOutermostCall) {
  Range range;
  EXPECT_NO_THROW(range.shift(5));
  EXPECT_EQ(VIOLATION_OF(range.shift(-1)).kind(), ContractKind::transition);
  EXPECT_EQ(VIOLATION_OF(Range().set_low(1)).label(), "ordered");
  Range other;
  EXPECT_EQ(VIOLATION_OF(Range().push(other)).label(), "ordered");
  EXPECT_THROW(range.shift(13), std::range_error);
  EXPECT_EQ(VIOLATION_OF(range.set_low(0)).label(), "ordered");
}

const auto positive = [](int x) { return x > 0; };

TEST(Quantifiers, NameWhatFailed) {
  using lawful::clause;
  const std::vector<int> values{4, -2, 0};
  EXPECT_EQ(VIOLATION_OF(LAWFUL_PRE("all", lawful::forall(values, positive))).values(),
            "it fails at index 1, for -2");
  EXPECT_TRUE(lawful::exists(values, positive));
  EXPECT_EQ(lawful::exists(std::vector{0}, positive).explain(), "it holds at no index of {0}");

  const auto small = clause("small", [](int x) { return lawful::between(x, 0, 9); });
  EXPECT_EQ(lawful::where(std::optional(12), clause("positive", positive), small).explain(),
            "clause \"small\" fails for 12\n12 is not between 0 and 9");
  EXPECT_FALSE(lawful::where(std::unique_ptr<int>(), small));
  EXPECT_TRUE(lawful::whenever(std::unique_ptr<int>(), small));
  EXPECT_FALSE(lawful::whenever(values.data() + 1, small));
  const std::variant<int, std::string> text = "text";
  EXPECT_TRUE(lawful::whenever<int>(text, small));
  EXPECT_FALSE(lawful::where<int>(text));
}

TEST(ContractValues, ApplyToAnyCallableAndCompose) {
  const auto natural =
      lawful::contract("natural").post("not negative", [](int result) { return result >= 0; });
  const auto subtract = lawful::contract("subtract")
                            .pre("small", [](int a, int) { return a < 100; })
                            .include(natural)(std::minus<int>());
  EXPECT_EQ(subtract(5, 3), 2);
  EXPECT_EQ(VIOLATION_OF(subtract(500, 3)).values(), "arguments: 500, 3");
  EXPECT_EQ(VIOLATION_OF(subtract(3, 5)).function(), "natural");
  EXPECT_EQ(VIOLATION_OF(natural([] { return -1; })()).values(), "result: -1");
  EXPECT_EQ(natural([](std::unique_ptr<int> p) { return *p; })(std::make_unique<int>(3)), 3);
}

LAWFUL_OPERATION(Take, take);

struct Store : lawful::Interface<lawful::Needs<Take, int(int)>> {
  static auto contract(Take /*operation*/) {
    return lawful::contract("take")
        .pre("positive", [](const auto&, int n) { return n > 0; })
        .post(
            "stock falls", [](const auto& self, int) { return self.stock; },
            [](int before, int taken, const auto& self, int) {
              return self.stock == before - taken;
            });
  }
};

struct Shelf {
  int take(int n) { return stock -= n == 13 ? 0 : n, n; }
  int stock = 50;
};

struct Lenient : Shelf {
  static auto contract(Take /*operation*/) {
    return lawful::contract("lenient take")
        .pre("or none", [](const auto&, int n) { return n == 0; })
        .post("few", [](int taken) { return taken < 20; });
  }
};

TEST(CheckedView, AppliesInheritedAndRefinedContracts) {
  Shelf shelf;
  EXPECT_EQ(lawful::checked<Store>(shelf).take(25), 25);
  EXPECT_EQ(shelf.stock, 25);
  EXPECT_EQ(VIOLATION_OF(lawful::checked<Store>(shelf).take(0)).label(), "positive");
  Lenient lenient;
  const auto view = lawful::checked<Store>(lenient);
  EXPECT_EQ(view.take(0) + view.take(1), 1);
  EXPECT_EQ(VIOLATION_OF(view.take(-1)).label(), "positive");
  EXPECT_EQ(VIOLATION_OF(view.take(13)).label(), "stock falls");
  EXPECT_EQ(VIOLATION_OF(view.take(25)).label(), "few");
}

[[maybe_unused]] void never_called(int n) { LAWFUL_PRE("unreached", n > 0); }

TEST(ContractReport, FlagsWhatCannotHaveFailed) {
  lawful::count_contracts(true);
  const std::vector<int> none;
  for (int i = 0; i < 3; ++i) LAWFUL_CHECK("thrice", lawful::forall(none, positive));
  const std::string report = lawful::contract_report();
  EXPECT_THAT(report, HasSubstr("precondition \"unreached\"  NEVER REACHED\n"));
  EXPECT_THAT(report, contains_match(" 3  [^\n]*: check \"thrice\"\n"));
  EXPECT_THAT(report, contains_match(" 3  [^\n]*: forall  ONLY EVER VACUOUS\n"));
}

}  // namespace
