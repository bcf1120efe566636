#include "support/process.h"
#include "support/support.h"

namespace {

using lawful::example;
using lawful::law;
using lawful::Result;
using testing::HasSubstr;

// The text of the case that the example's own token replays. The law fails on nothing else.
template <class T>
std::string retraced(const lawful::Gen<T>& values, const T& value) {
  const lawful::Law only =
      law("only", values, example(value), [=](const T& other) { return other != value; });
  const Result result = check(only, {.shrink_budget = 0});
  EXPECT_EQ(result.origin, Result::Origin::example);
  EXPECT_EQ(result.token.empty(), result.remark.starts_with("The case is not shrunk"));
  return result.token.empty() ? "no token" : replay(only, result.token).final_case.values[0].text;
}

enum class Side { buy, sell };
struct Order {
  Side side;
  std::optional<double> price;
  std::map<std::string, std::variant<int, std::string>> tags;
  bool operator==(const Order&) const = default;
};
struct Tree {
  std::vector<Tree> children;
  bool operator==(const Tree&) const = default;
};

TEST(Examples, AreTracedBackThroughBuiltInGenerators) {
  const auto expect_found = []<class T>(const lawful::Gen<T>& values,
                                        const std::type_identity_t<T>& value) {
    EXPECT_EQ(retraced(values, value), lawful::show(value));
  };
  expect_found(gen::any<Order>(), {Side::sell, 2.5, {{"\u20ac", -7}, {"b", "x"}}});
  expect_found(gen::bytes(), "\xE2\x82\xAC\xFF");
  expect_found(gen::string_of("AC\u00e9T"), "T\u00e9A");
  expect_found(gen::vector(gen::choice(gen::element({"GET", "PUT"}),
                                       gen::ascii(4, 9).filter([](const auto&) { return true; }))),
               {"PUT", "PATCH", "GET"});
  const auto branch = [](const lawful::Gen<Tree>& sub) {
    return gen::build<Tree>(gen::vector(sub, 1, 3));
  };
  expect_found(gen::recursive(gen::constant(Tree{}), branch), Tree{{Tree{}, Tree{{Tree{}}}}});
}

TEST(Examples, RunAsTheyAreWhereThereIsNoWayBack) {
  EXPECT_EQ(retraced(gen::any<int>().map([](int x) { return x / 2; }), 77), "no token");
  EXPECT_EQ(retraced(gen::integer<int>(0, 9), 77), "no token");
  EXPECT_EQ(retraced(gen::utf8(), std::string("\xFF")), "no token");
}

TEST(Examples, AreShrunkWithTheirDraws) {
  const auto body = [](const std::string& text) {
    const int x = lawful::draw("x", gen::integer<int>(5, 1000));
    return x < 5 || text.find("needle") == std::string::npos;
  };
  const Result result = check(law("finds", example("hay needle hay"), body));
  EXPECT_EQ(result.final_case.text(), "arg1 = \"needle\", x = 5");
  EXPECT_THAT(result.first_case.text(), HasSubstr("hay needle hay"));
}

TEST(Examples, AreBuiltOnByGuidance) {
  const std::string known = "a line that no search would come upon";
  const auto body = [=](const std::string& text) {
    lawful::target(text.starts_with(known) ? 1 : 0);
    return !text.starts_with(known) || text == known;
  };
  EXPECT_EQ(check(law("extends", example(known), body), {.seed = 1, .guided_cases = 2000}).origin,
            Result::Origin::guided);
}

using Files = Process;

TEST_F(Files, ALargeOneThatFailsComesDownToAFewBytes) {
  std::string large;
  while (large.size() < 200000) large += std::to_string(large.size());
  std::filesystem::create_directories(folder / "deep");
  write(folder / "fine", "");
  write(folder / "deep/bad", large + "\xFF\x01\xFE" + large);
  const auto is_clean = [](const std::vector<std::uint8_t>& bytes) {
    return std::ranges::search(bytes, std::array{255, 1, 254}).empty();
  };
  const Result result = check(law("clean", lawful::examples_in(folder.string()), is_clean));
  EXPECT_EQ(result.final_case.text(), "arg1 = {255, 1, 254}");
  EXPECT_THAT(report(result), HasSubstr("on the example " + (folder / "deep" / "bad").string()));
}

TEST_F(Files, ThatWouldTestNothingAreMisuse) {
  const auto over = [](const std::filesystem::path& path) {
    return law("text", lawful::examples_in(path.string()),
               [](std::string_view text) { lawful::assume(text != "skip"); });
  };
  EXPECT_MISUSE(over(folder / "absent"), "cannot be read");
  std::filesystem::create_directories(folder / "own");
  EXPECT_MISUSE(over(folder / "own"), "holds no file");
  write(folder / "own/a", "skip");
  EXPECT_THAT(report(check(over(folder / "own"))), HasSubstr("tests nothing"));
  write(folder / "own/b", "run");
  EXPECT_THAT(report(check(over(folder / "own"))),
              HasSubstr("Files that passed: 1 (1 discarded)."));
}

}  // namespace
