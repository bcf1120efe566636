// Whatever a user writes as a check is run, or else refused in one sentence when it is compiled.
#include <lawful/conformance.h>
#include <lawful/contract_laws.h>
#include <lawful/machine.h>

#include "support/process.h"
#include "support/support.h"

namespace {

struct Refused {
  const char* code;
  const char* sentence;
};

// clang-format off
constexpr Refused refused[] = {
    {"machine(step.when([](int) { return false; }).when([](int) { return true; }));", "takes one .when"},
    {"machine(step.run([](Counter&) {}));", "takes one .run"},
    {"machine(step.check([](int, int) { return false; }).check([](int, int) { return true; }));", "takes one .check"},
    {"machine(step.update([](int&) {}).update([](int&) {}));", "takes one .update"},
    {"machine(step.check([](int model, int result) { return result - model; }));", "must return bool, or assert"},
    {"machine(step.when([](int model) { return model; }));", ".when must return bool"},
    {"machine(step.update([](int& model) { return model + 1; }));", "update must return nothing"},
    {"machine(step.update([](auto model) { ++model; }));", "model as Model&"},
    {"machine(command(\"c\").run([](auto counter) { return counter.next(); }));", "run must take the system by reference"},
    {"machine(command(\"c\").given(gen::any<long>()).run([](Counter&, short) {}));", "narrower"},
    {"machine(step, teardown([](Counter counter) { counter.next(); }));", "teardown must take the system by reference"},
    {"machine(step, invariant([] { return false; }));", "An invariant takes the model and the system"},
    {"parallel_state_machine(\"m\", 0, [] { return Counter(); }, step, invariant([](Counter&) { return false; }));", "takes no invariant"},
    {"ensure([] { return 1; }, [](int result) { return result == 2; });", "must return nothing, and state each condition with LAWFUL_POST"},
    {"int x = rand(); LAWFUL_POST(\"at the top\", x > 0);", "goes in the postconditions of lawful::ensure"},
    {"contract(\"c\").pre(\"a number\", [](int x) { return x; })([](int) {})(1);", "and not a number"},
    {"contract(\"c\").pre(\"cut\", [](short x) { return x > 0; })([](long) {})(1L);", "condition's parameter is narrower"},
    {"struct A { int n; void invariants() { LAWFUL_INVARIANT(\"n\", n > 0); } };", "const member function named `invariants`"},
    {"struct A { int n; void transition(const A& old) const { LAWFUL_TRANSITION(\"n\", n > old.n); } };", "const member function named `transitions`"},
    {"struct A { bool invariants() const { return false; } void f() { LAWFUL_KEEPS_INVARIANTS(); } }; A().f();", "`transitions` must return nothing"},
    {"struct I : Sized { static Suite law(); }; conformance<std::string, I>();", "are spelt `laws` and `contract`"},
    {"struct I : Sized { static Suite laws(); }; conformance<std::string, I>();", "laws must be a public"},
    {"struct I : Sized { int contract(Size); }; conformance<std::string, I>();", "must be public and static"},
    {"struct I : Sized { static auto contract(Size) { return lawful::contract(\"c\"); } }; struct J : I {}; conformance<std::string, J>();", "names its parent as Interface<Parent>"},
    {"class A { static void contract(Size); public: int size() const { return 0; } }; conformance<A, Sized>();", "An implementation's `contract` must be public"},
#ifndef __clang__
    {"struct A : std::string { static void contract(Size) {} }; struct B : A { static void contract(int) {} }; conformance<B, Sized>();", "hides one of its base's"},
#endif
    {"check(Suite(\"dropped\"));", "nodiscard"},
};
// clang-format on

class Checks : public Process {};

TEST_F(Checks, ThatCouldNotBeRunAreRefused) {
  std::string code = R"(
    #include <lawful/conformance.h>
    #include <lawful/machine.h>
    using namespace lawful;
    struct Counter { int next(); };
    LAWFUL_OPERATION(Size, size);
    struct Sized : Interface<Needs<Size>> {};
    const auto step = command("next").run([](Counter& counter) { return counter.next(); });
    Law machine(auto... parts) { return state_machine("m", 0, [] { return Counter(); }, parts...); }
  )";
  int number = 0;
  for (const Refused& each : refused)
    code += "void f" + std::to_string(++number) + "() { " + each.code + " }\n";
  write("user.cc", code);
  const bool is_clang = std::string_view(__VERSION__).find("Clang") != std::string_view::npos;
  const Ran ran = shell(COMPILE_COMMAND " -fsyntax-only user.cc" +
                        std::string(is_clang ? " -ferror-limit=0" : ""));
  for (const Refused& each : refused)
    EXPECT_NE(ran.output.find(each.sentence), std::string::npos) << each.code;
}

class Unguarded final {
 public:
  void take(int amount) {
    LAWFUL_PRE("small", lawful::between(amount, 1, 9));
    balance_ -= amount;
  }

 private:
  void invariants() const { LAWFUL_INVARIANT("never overdrawn", balance_ >= 0); }
  long balance_ = 0;
};

int root(long n) {
  LAWFUL_PRE("natural", n >= 0);
  return 1;
}
int root(int n) { return root(long{n} - 5); }

#ifdef __clang__
LAWFUL_OPERATION(Length, size);
LAWFUL_OPERATION(Empty, empty);
struct Measured : lawful::Interface<lawful::Needs<Length, std::size_t() const>,
                                    lawful::Needs<Empty, bool() const>> {};
struct Parent : virtual std::string {
  [[maybe_unused]] static auto contract(Length) {
    return lawful::contract("size").post("one", [](std::size_t size) { return size == 1; });
  }
};
struct Child : Parent {
  static auto contract(Empty) {
    return lawful::contract("empty").post("is", [](bool empty) { return empty; });
  }
};

TEST_F(Checks, ThatADerivedClassHidesAreRefusedWhenTheSuiteIsBuilt) {
  EXPECT_MISUSE((lawful::conformance<Child, Measured>([] { return Child(); })),
                "Parent::contract;");
}
#endif

TEST_F(Checks, ThatCompileAreRun) {
  const auto step = lawful::command("step").run([](int&) {});
  const auto zero = [] { return 0; };
  const auto take = lawful::operation<&Unguarded::take>();
  const lawful::Law wrong[] = {
      lawful::state_machine("a teardown's result", 0, zero, step,
                            lawful::teardown([](int&) { return false; })),
      lawful::state_machine("a first invariant", 0, zero, step,
                            lawful::invariant([](int&) { return false; }),
                            lawful::invariant([](int&) { return true; })),
      lawful::object_law("private invariants", gen::constant(Unguarded()), take),
      lawful::object_law("invariants behind a pointer",
                         gen::build([] { return std::make_unique<Unguarded>(); }), take),
      lawful::probe<static_cast<int (*)(int)>(&root)>(),
      lawful::round_trip(
          "a comparison through double", gen::any<std::int64_t>(),
          [](std::int64_t n) { return static_cast<double>(n); }, [](double x) { return x; })};
  for (const lawful::Law& law : wrong)
    EXPECT_EQ(lawful::check(law, {.seed = 1}).status, Status::falsified) << law.name();
}

}  // namespace
