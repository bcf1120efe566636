// Enums, the names of fields, and the ways to compose generators of one's own types.
#include <array>
#include <filesystem>
#include <memory>
#include <set>
#include <variant>

#include "support/support.h"

namespace {

using lawful::check;
using lawful::law;
using lawful::show;

enum class Side : std::uint8_t { buy, sell };
enum Http { ok = 200, not_found = 404, timed_out = 599, unknown = -1 };
enum Plain { first, second };
enum class Bits : std::uint64_t { low = 1, middle = 1 << 20, top = std::uint64_t{1} << 63U };
enum class Letter : char { comma = ',', open = '(', a = 'a' };
enum class Far : int { away = 123456 };
template <class A, class B>
struct Holder {
  enum class Inner : bool { no, yes };
};

template <class E>
std::set<E> values_of(const Gen<E>& values = gen::any<E>()) {
  std::set<E> seen;
  EXPECT_TRUE(
      check(law("enum", values, [&](E value) { seen.insert(value); }), {.seed = 1}).passed());
  return seen;
}

TEST(Enums, GiveEachEnumeratorAndNothingElse) {
  using Inner = Holder<int, char>::Inner;
  EXPECT_EQ(values_of<Side>(), (std::set{Side::buy, Side::sell}));
  EXPECT_EQ(values_of<Http>(), (std::set{ok, not_found, timed_out, unknown}));
  EXPECT_EQ(values_of<Plain>(), (std::set{first, second}));
  EXPECT_EQ(values_of<Bits>(), (std::set{Bits::low, Bits::middle, Bits::top}));
  EXPECT_EQ(values_of<Letter>(), (std::set{Letter::comma, Letter::open, Letter::a}));
  EXPECT_EQ(values_of<Inner>(), (std::set{Inner::no, Inner::yes}));
  EXPECT_EQ(simplest(gen::any<Http>()), "Http::ok");
}

TEST(Enums, AreNeverCalledExhaustiveAndAreRefusedIfNoneIsFound) {
  EXPECT_FALSE(check(law("sides", [](Side) {}), {.seed = 1}).exhaustive);
  EXPECT_MISUSE(gen::any<Far>(), "The enum Far has no enumerator from -128 to 1023");
}

TEST(Flags, AreEveryCombinationAndShrinkByDroppingOne) {
  EXPECT_EQ(values_of(gen::flags({Bits::low, Bits::middle, Bits::top})).size(), 8U);
  EXPECT_EQ(smallest(gen::flags({1U, 4U, 16U}), [](unsigned bits) { return bits > 4; }), "16");
}

struct Order {
  int id;
  Side side;
  std::vector<Order> legs;
};
struct Packed {
  unsigned low : 3;
  int rest;
};

TEST(Show, NamesFieldsAndEnumerators) {
  EXPECT_EQ(
      smallest(gen::any<Order>(), [](const Order& order) { return order.side == Side::sell; }),
      "Order{.id = 0, .side = Side::sell, .legs = {}}");
  EXPECT_EQ(show(static_cast<Side>(7)), "static_cast<Side>(7)");
  EXPECT_EQ(show(Packed{5, -1}), "Packed{5, -1}");
}

struct Frame {
  std::uint8_t address[4];
  std::string names[2][1];
  char payload[1500];
};
struct Stamped : Order {
  std::optional<int> time;
  bool marks[2];
  std::vector<Stamped> later;
};

TEST(Aggregates, MayHaveArrays) {
  EXPECT_THAT(smallest(gen::any<Frame>(),
                       [](const Frame& frame) {
                         return frame.address[2] > 8 && !frame.names[1][0].empty();
                       }),
              testing::StartsWith(
                  R"(Frame{.address = {0, 0, 9, 0}, .names = {{""}, {"a"}}, .payload = {'a', )"));
}

TEST(Aggregates, MayHaveBases) {
  const std::string plain = "Stamped{Order{.id = 0, .side = Side::buy, .legs = {}}, ";
  EXPECT_EQ(smallest(gen::any<Stamped>(), [](const Stamped& each) { return each.marks[1]; }),
            plain + "std::nullopt, false, true, {}}");
  EXPECT_EQ(
      smallest(gen::any<Stamped>(),
               [](const Stamped& each) { return !each.later.empty() && each.later[0].time > 2; }),
      plain + "std::nullopt, false, false, {" + plain + "3, false, false, {}}}}");
  EXPECT_TRUE(check(law("bounded", [](const Stamped&) {}), {.seed = 1}).passed());
}

TEST(Paths, HaveRootsDotsAndExtensionsButNoNul) {
  using std::filesystem::path;
  const Gen<path> paths = gen::any<path>();
  EXPECT_THAT(smallest(paths, [](const path& each) { return each.is_absolute(); }),
              is_match(R"("/a"|L"a:/a")"));
  EXPECT_TRUE(reaches(paths, [](const path& each) { return each.stem().has_extension(); }));
  EXPECT_TRUE(reaches(paths, [](const path& each) { return each.string().starts_with("../../"); }));
  EXPECT_FALSE(reaches(paths, [](const path& each) { return each.native() != each.c_str(); }));
}

TEST(Bind, OfSeveralShrinksThemAll) {
  const auto grid = [](int rows, int columns) {
    return gen::pair(gen::constant(rows), gen::vector(digit, rows * columns, rows * columns));
  };
  const auto is_wide = [](const auto& each) {
    return each.first > 0 && std::ssize(each.second) > 2 * each.first;
  };
  EXPECT_EQ(smallest(gen::bind(grid, digit, digit), is_wide), "{1, {0, 0, 0}}");
}

TEST(Compose, DrawsPartsThatDependOnEachOtherAndShrinksThem) {
  const Gen<List> rising = gen::compose([](gen::Draw& draw) {
    List all{draw(digit)};
    while (draw(gen::any<bool>())) all.push_back(draw(gen::integer<int>(all.back(), 999)));
    return all;
  });
  EXPECT_FALSE(reaches(rising, [](const List& xs) { return !std::ranges::is_sorted(xs); }));
  const Gen<List> counted = gen::compose([](gen::Draw& draw) {
    const int count = draw(gen::integer<int>(1, 50));
    return draw(gen::vector(gen::integer<int>(0, 999), count, count));
  });
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(smallest(rising, [](const List& xs) { return xs.back() >= 500; }, seed), "{0, 500}");
    EXPECT_EQ(smallest(
                  counted, [](const List& xs) { return std::ranges::max(xs) >= 900; }, seed),
              "{900}");
  }
}

struct Shape {
  virtual ~Shape() = default;
  virtual int sides() const = 0;
};
template <int Sides>
struct Polygon : Shape {
  int sides() const override { return Sides; }
};

TEST(Choice, ConvertsItsAlternatives) {
  const auto triangles = gen::build([] { return std::make_unique<Polygon<3>>(); });
  const auto squares = gen::build([] { return std::make_unique<Polygon<4>>(); });
  const Gen<std::unique_ptr<Shape>> shapes =
      gen::choice<std::unique_ptr<Shape>>(triangles, squares);
  EXPECT_TRUE(
      reaches(gen::choice(shapes, squares), [](const auto& shape) { return shape->sides() == 3; }));
  EXPECT_EQ(smallest(gen::choice<std::variant<int, std::string>>(digit, gen::ascii(1, 1)),
                     [](const auto& either) { return either.index() == 1; }),
            R"(static_cast<std::string>("a"))");
  EXPECT_MISUSE(gen::choice<std::uint8_t>(digit, gen::integer<int>(0, 300)), "300 does not fit");
}

TEST(Numbers, AreNeverCutToFit) {
  struct Small {
    explicit Small(std::uint8_t /*value*/) {}
  };
  struct Field {
    std::uint8_t value;
  };
  const Gen<int> large = gen::constant(256);
  const auto only = [](std::uint8_t value) { return gen::constant(value); };
  EXPECT_MISUSE(gen::build<Small>(large).sample(0), "256 does not fit");
  EXPECT_MISUSE(gen::build<Field>(large).sample(0), "256 does not fit");
  EXPECT_MISUSE(gen::bind(only, large).sample(0), "256 does not fit");
  EXPECT_MISUSE(large.map(only).sample(0), "256 does not fit");
  EXPECT_MISUSE(gen::choice<std::optional<std::uint8_t>>(large).sample(0), "256 does not fit");
  EXPECT_MISUSE(gen::choice<int>(gen::constant(0.5)).sample(0), "0.5 does not fit");
  EXPECT_EQ(gen::build<Field>(gen::constant(255)).sample(0).value, 255);
  EXPECT_EQ(gen::build<char>(gen::constant(255)).sample(0), '\xff');
}

TEST(Containers, IncludeArrays) {
  EXPECT_EQ(simplest(gen::container<std::array<long, 3>>(gen::integer<int>(5, 9))), "{5, 5, 5}");
}

TEST(Generators, MayBeGivenForOnlySomeParameters) {
  const auto fails = [](const auto&... items) {
    const auto body = [](int, const std::string&, bool, int) { return false; };
    return check(law("some", items..., body)).final_case.text();
  };
  const Gen<int> five = gen::constant(5);
  EXPECT_EQ(fails(gen::ascii(1, 1)), R"(arg1 = 0, arg2 = "a", arg3 = false, arg4 = 0)");
  EXPECT_EQ(fails(five, Options{.cases = 1}, five.named("last")),
            R"(arg1 = 5, arg2 = "", arg3 = false, last = 5)");
  EXPECT_EQ(fails(gen::constant<short>(7)), R"(arg1 = 7, arg2 = "", arg3 = false, arg4 = 0)");
  EXPECT_TRUE(check(law("default", five, [](int, int kept = 3) { return kept == 3; })).passed());
}

}  // namespace
