// How a value with no printer is shown, and generated functions.
#include <lawful/machine.h>

#include <cmath>
#include <mutex>
#include <thread>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;

class Path {
 public:
  Path(std::string hash, int size) : hash_(std::move(hash)), size_(size) {}
  int size() const { return size_; }
  auto operator<=>(const Path& other) const { return size_ <=> other.size_; }
  bool operator==(const Path& other) const { return size_ == other.size_; }

 private:
  std::string hash_;
  int size_;
};
struct Entry {
  Path path;
  bool is_dirty;
};

const Gen<Path> paths = gen::build<Path>(gen::string_of("01", 2, 2), digit);
Path of_size(int size) { return {"", size}; }
bool is_large(const Path& path) { return path.size() > 6; }

TEST(NoPrinter, IsShownByItsConstructorWhereverItIs) {
  const auto has_two = [](const auto& all) { return all.size() > 1; };
  EXPECT_EQ(smallest(paths, is_large), R"(Path("00", 7))");
  EXPECT_EQ(simplest(paths.filter(is_large)), R"(Path("00", 7))");
  EXPECT_EQ(smallest(gen::set_of(paths), has_two), R"({Path("00", 0), Path("00", 1)})");
  EXPECT_EQ(simplest(gen::map_of(digit, gen::pair(paths, digit), 1)),
            R"({{0, {Path("00", 0), 0}}})");
  EXPECT_EQ(simplest(gen::vector(gen::build<Entry>(paths, gen::any<bool>()), 1)),
            R"({Entry{.path = Path("00", 0), .is_dirty = false}})");
  EXPECT_EQ(simplest(gen::optional(paths)), "std::nullopt");
  EXPECT_EQ(smallest(gen::optional(paths), [](const auto& path) { return path.has_value(); }),
            R"(Path("00", 0))");
}

TEST(NoPrinter, IsShownByWhatItWasMadeFrom) {
  const auto only = [](int size) { return gen::constant(of_size(size)); };
  EXPECT_EQ(smallest(digit.map(of_size), is_large), "/* Path */ made from (7)");
  EXPECT_EQ(smallest(digit.bind(only), is_large), "/* Path */ made from (7)");
  EXPECT_EQ(smallest(digit.bind([](int) { return paths; }), is_large), R"(Path("00", 7))");
  EXPECT_EQ(smallest(gen::element({of_size(1), of_size(8)}), is_large), "/* Path */ at index 1");
  EXPECT_EQ(
      smallest(gen::compose([](gen::Draw& draw) { return of_size(draw(paths).size()); }), is_large),
      R"(/* Path */ made from (Path("00", 7)))");
}

TEST(NoPrinter, IsShownInDrawsAndSteps) {
  const auto draws = [] { return !is_large(lawful::draw("path", paths)); };
  EXPECT_EQ(check(law("draws", draws)).final_case.text(), R"(path = Path("00", 7))");
  const auto add = lawful::command("add").given(paths).run(
      [](int& /*system*/, const Path& path) { LAWFUL_ASSERT(!is_large(path)); });
  EXPECT_EQ(check(lawful::state_machine(
                      "steps", 0, [] { return 0; }, add))
                .final_case.text(),
            R"(add(Path("00", 7));)");
}

TEST(NoPrinter, IsNeverShownByAnotherValuesAccount) {
  const Gen<Path> refused =
      gen::choice(paths, gen::constant(of_size(50))).filter([](const Path& path) {
        return path.size() == 50;
      });
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Result result =
        check(law("fails", paths, refused, [](const Path&, const Path&) { return false; }),
              {.seed = seed, .first_case = seed + 1});
    EXPECT_EQ(result.first_case.values.at(1).text, "/* Path */");
    EXPECT_THAT(lawful::report(result), HasSubstr("`void PrintTo(Path const&, std::ostream*)`"));
  }
  EXPECT_THAT(lawful::report(check(law("shown", paths, is_large))), Not(HasSubstr("PrintTo")));
}

struct Locked {
  explicit Locked(int start) : count(start) {}
  std::mutex mutex;
  int count;
};

TEST(NoPrinter, NeedNotBeMovable) {
  EXPECT_EQ(smallest(gen::build<Locked>(digit), [](const Locked& each) { return each.count > 2; }),
            "Locked(3)");
}

class Late {
 public:
  explicit Late(int /*value*/) {}
};
const Gen<Late> lates = digit.map([](int value) { return Late(value); });
void PrintTo(const Late& /*late*/, std::ostream* out) { *out << "late"; }

TEST(APrinter, MayComeAfterTheGenerator) { EXPECT_EQ(simplest(lates), "late"); }

using Key = std::function<int(const std::string&)>;

LAW_WITH(Functions, ArePureOnAnyThread, (Options{.cases = 200, .seed = 1}), const Key& key,
         const std::vector<std::string>& texts) {
  const auto keys = [&, copy = key] {
    List all;
    for (const std::string& text : texts) all.push_back(copy(text));
    return all;
  };
  List others;
  std::thread other([&] { others = keys(); });
  const List own = keys();
  other.join();
  EXPECT_EQ(own, others);
}

TEST(Functions, ShowTheirCallsAndShrinkTheirResults) {
  const auto commutes = [](const std::function<int(int, int)>& f, int a, int b) {
    const int first = f(a, b);
    return first == f(b, a);
  };
  const Gen<std::function<int(int, int)>> functions = gen::function<int(int, int)>(digit);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(
        check(law("commutes", functions.named("f"), commutes), {.seed = seed}).final_case.text(),
        "f = /* a function */, arg2 = 0, arg3 = 1, f(0, 1) = 0, f(1, 0) = 1");
  }
}

struct Tag {
  int shown;
  int hidden;
  bool operator==(const Tag&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Tag& tag) { return out << tag.shown; }
};
struct LongTag : Tag {
  int more;
};

template <class T>
bool can_differ(const T& a, const T& b) {
  return !check(law("same", [&](const std::function<int(T)>& f) { return f(a) == f(b); })).passed();
}

TEST(Functions, SeeWhatAPrinterOrAnInheritedEqualityLeavesOut) {
  EXPECT_TRUE(can_differ(std::vector{Tag{0, 0}}, std::vector{Tag{0, 1}}));
  EXPECT_TRUE(can_differ(LongTag{{}, 0}, LongTag{{}, 1}));
  EXPECT_FALSE(can_differ(std::optional(std::nan("")), std::optional(std::nan(""))));
}

TEST(APrinter, OfABaseDoesNotHideTheOtherFields) {
  EXPECT_EQ(smallest(gen::any<LongTag>(), [](const LongTag& tag) { return tag.more > 0; }),
            "LongTag{0, 1}");
}

TEST(Functions, TellApartArgumentsWithNoPrinterAndMayBeMembers) {
  struct Hooks {
    std::function<bool(Path)> keeps;
    std::function<void(double)> log;
  };
  const auto is_constant = [](const Hooks& hooks) {
    hooks.log(0.5);
    const bool first = hooks.keeps(of_size(1));
    return first == hooks.keeps(of_size(2));
  };
  EXPECT_THAT(
      check(law("constant", is_constant), {.seed = 1}).final_case.text(),
      testing::EndsWith("{.keeps = /* function1 */, .log = /* function2 */}; function2(0.5); "
                        "function1(/* Path */) = false, function1(/* Path */) = true"));
}

}  // namespace
