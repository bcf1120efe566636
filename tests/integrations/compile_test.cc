// What the compiler says, and what it makes.
#include "support/process.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;

class Compiler : public Process {
 protected:
  Ran compile(const std::string& code, const std::string& flags = "-fsyntax-only") const {
    write("user.cc", code);
    return shell(COMPILE_COMMAND " " + flags + " user.cc");
  }
};

TEST_F(Compiler, SaysWhatToWriteForEachCommonMistake) {
  const Ran ran = compile(R"(
    #include <lawful/conformance.h>
    #include <lawful/machine.h>
    class Secret { int x; };
    LAWFUL_OPERATION(Size, size);
    LAWFUL_OPERATION(Grow, grow);
    struct Sized : lawful::Interface<lawful::Needs<Size>> {};
    struct Growing : lawful::Interface<Sized, lawful::Needs<Grow, void(int)>> {};
    auto a = lawful::law("no generator", [](Secret) {});
    const auto ints = lawful::gen::any<int>();
    auto b = lawful::law("too many", ints, ints, [](int) {});
    auto c = lawful::law("another type", ints, [](std::string) {});
    auto i = lawful::law("body first", [](int) {}, ints);
    auto j = lawful::law("no place", lawful::gen::ascii(), [](int, int) {});
    auto k = lawful::gen::choice(ints, lawful::gen::any<unsigned>());
    auto l = lawful::law("which", ints, [](long, int) {});
    auto m = lawful::gen::choice<std::string_view>(lawful::gen::ascii());
    auto n = lawful::gen::function<int(const char*)>(ints);
    class Printed { int x; friend void PrintTo(const Printed&, std::ostream*) {} };
    auto o = lawful::gen::function<int(Printed)>(ints);
    auto d = lawful::law("auto", [](auto) {});
    auto e = lawful::law("a number", [](int x) { return x; });
    auto f = lawful::gen::any<int>().bind([](int x) { return x; });
    auto g = lawful::state_machine("copies", 0, [] { return 0; }, lawful::command("c").run([](int) {}));
    auto h = lawful::state_machine("loses", 0, [] { return 0; }, lawful::command("c").run([](int&) {}).update([](int) {}));
    static_assert(lawful::require_implements<Secret, Growing>());
  )");
  EXPECT_NE(ran.code, 0);
  for (const char* sentence :
       {"has no generator for this type", "more generators than its body",
        "cannot take the values of its generators", "must come last", "fits no parameter",
        "name the one that they all convert to", "needs generators before it",
        "meant for two parameters", "would outlive", "must tell its arguments apart",
        "how much a pointer points to", "must return bool or nothing", "for a plain value, use map",
        "system by reference", "model as Model&", "lacks `size`", "lacks `grow`"}) {
    EXPECT_THAT(ran.output, HasSubstr(sentence));
  }
  EXPECT_THAT(ran.output, contains_match("(AskedFor = |Secret, )Sized"));
}

TEST_F(Compiler, WarnsOfContractsThatCannotFail) {
  const std::string code = R"(
    #include <lawful/contracts.h>
    constexpr int limit = 3;
    void f(int n, const std::string& s) {
      LAWFUL_PRE("constant", limit > 0);
      LAWFUL_PRE("itself", s.size() == s.size());
      LAWFUL_PRE("fine", n <= limit);
    })";
  // An installed header is a system header, where warnings are silent by default.
  const Ran ran = compile(code, "-fsyntax-only -isystem " CONTRACTS_INCLUDE);
  EXPECT_EQ(ran.count("warning:"), 2U) << ran.output;
  EXPECT_THAT(ran.output,
              AllOf(HasSubstr("is a constant"), HasSubstr("compares a term with itself")));
  EXPECT_EQ(compile(code, "-fsyntax-only -DLAWFUL_CONTRACT_WARNINGS=0").output, "");
}

TEST_F(Compiler, LeavesNoCodeOfContractsThatAreCompiledOut) {
  const auto machine_code = [&](const std::string& body) {
    EXPECT_EQ(compile("#include <lawful/contracts.h>\nstruct A { int f(int); void invariants() "
                      "const; std::string s; };\nint A::f(int n) {" +
                          body + "}",
                      "-DLAWFUL_CONTRACTS=0 -O2 -c -o user.o")
                  .output,
              "");
    return shell("objdump -dr user.o").output;
  };
  EXPECT_EQ(machine_code(R"(
    LAWFUL_KEEPS_INVARIANTS();
    LAWFUL_PRE("positive", lawful::forall(s, [&](char c) { return c < n; }));
    return lawful::ensure([&] { return s[0] += 3, n * 7; }, [&, before = lawful::old(s)](int r) { LAWFUL_POST("grows", r > n && s != *before); });)"),
            machine_code("return s[0] += 3, n * 7;"));
  EXPECT_NE(
      compile("#include <lawful/contracts.h>\nvoid f() { LAWFUL_PRE(\"typo\", missing > 0); }",
              "-fsyntax-only -DLAWFUL_CONTRACTS=0")
          .code,
      0);
}

}  // namespace
