// Tokens that must open, to these values, in every later version: add to them, and never change
// one. The seeds' values may change with a version, but never with the compiler or its flags.
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <variant>

#include "support/support.h"

namespace {

template <class T>
lawful::Law of(const char* name, const Gen<T>& values) {
  return lawful::law(name, values.named("x"), [](const T&) {});
}

std::vector<lawful::Law> laws() {
  const Gen<int> digit = gen::integer<int>(0, 9);
  const auto sums = [](const Gen<int>& sub) {
    return gen::build([](int a, int b) { return 3 * a + b; }, sub, sub);
  };
  const List some{10, 20, 30, 40};
  return {
      of("integers", gen::any<std::tuple<bool, char, std::int64_t, std::uint64_t, std::byte,
                                         lawful::detail::Int128>>()),
      of("reals", gen::tuple(gen::any<double>(), gen::any<float>(), gen::real<double>(-1, 1))),
      of("text",
         gen::tuple(gen::utf8(2, 3), gen::ascii(2, 3), gen::bytes(2, 3),
                    gen::string_of("xyz", 2, 3), gen::string(gen::element({'p', 'q'}), 2, 3))),
      of("selection",
         gen::tuple(gen::constant(1), gen::element(some), gen::choice(digit, digit),
                    gen::frequency<int>({{1, digit}, {5, digit}}), gen::optional(digit))),
      of("containers", gen::tuple(gen::vector(digit, 2, 4), gen::set_of(digit, 2, 4),
                                  gen::map_of(digit, digit, 2, 3),
                                  gen::unique_vector(
                                      digit, [](int x) { return x; }, 2, 3))),
      of("picks",
         gen::tuple(gen::permutation(some), gen::subsequence(some, 2, 3), gen::sample(some, 2, 3))),
      of("dependent", gen::tuple(digit.bind([](int n) { return gen::integer<int>(n, 99); }),
                                 digit.filter([](int n) { return n % 2 == 1; }), digit.no_shrink(),
                                 gen::sized([](int size) { return gen::constant(size); }),
                                 gen::recursive(digit, sums, 4), gen::lazy([=] { return digit; }))),
      of("standard",
         gen::any<std::tuple<std::array<bool, 2>, std::bitset<3>, std::variant<int, bool>,
                             std::shared_ptr<short>, std::complex<float>, std::chrono::seconds,
                             std::chrono::year_month_day>>()),
      lawful::law(
          "draws",
          [=] { lawful::draw("a", digit), lawful::draw("b", digit), lawful::draw("a", digit); }),
  };
}

TEST(Golden, TokensKeepTheirValues) {
  const std::vector<std::pair<std::string, std::string>> stored{
      {"1Ck9HDDQA-JgB-P3_h_zNvMMj-IKAgIAg-PQBFPiBgICAgIBA-P_______x9ZLwM",
       R"x(x = {false, 'L', -9999999999999999, 4294967297, static_cast<std::byte>(122), -1 - (__int128{140737488355329} << 64 | 70368744177663)})x"},
      {"194n1DBwBAfm_oAOZ_3Y", R"x(x = {0.0, 0.0f, 0.25})x"},
      {"1EaboDCwb-PgB-FD4ehP4wAH4VhP4QvhCEyAgEwAAd74K", R"x(x = {"|(=", "`+", "!!", "zz", "pp"})x"},
      {"1DWvMDCwAIAJQCiAKIJ9R_w", R"x(x = {1, 30, 5, 2, 2})x"},
      {"1fJsqDCQjIDAAMCMQMFBwExQAkBQwUBMQIMNang",
       R"x(x = {{2, 3, 0, 3}, {1, 3, 5, 7}, {{0, 9}, {3, 5}}, {1, 2}})x"},
      {"1TzEaDBwjEAAQIBMQMBswMDDoM0U", R"x(x = {{20, 10, 30, 40}, {20, 40}, {40, 10, 20}})x"},
      {"1QgEoDDQUMPiKARBgFPjIAQAKFAIwAkBArnda", R"x(x = {69, 1, 6, 100, 13, 4})x"},
      {"1Vz1sDDwTAAAbABAAChACABT5v-u2g40U-cC3xOKECPhbHPiDAVAgQZQw",
       R"x(x = {{false, false}, std::bitset<3>{"010"}, true, nullptr, {-0.08370689f, -6.8293924f}, std::chrono::duration<long>{-46}, std::chrono::year{-66} / 5 / 2})x"},
      {"1idmrHP2rxrFzAP2xwdYrAP2rxrFzEImT2g", R"x(a = 0, b = 0, a = 1)x"},
  };
  const std::vector<lawful::Law> all = laws();
  ASSERT_EQ(stored.size(), all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Result result = lawful::replay(all[i], stored[i].first);
    EXPECT_TRUE(result.passed()) << lawful::report(result);
    std::string text = result.final_case.text();
    // That is what Windows calls its 64-bit integer.
    if (const std::size_t at = text.find("<long long>"); at != std::string::npos)
      text.erase(at + 1, 5);
    EXPECT_EQ(text, stored[i].second);
  }
}

// The same choices, from a generator of doubles, stand for what 0.1.0 recorded.
template <class T>
std::string replayed_as(const Gen<T>& values, double recorded) {
  const auto never = [](const auto&) { return false; };
  const Result old =
      lawful::check(lawful::law("old", gen::real(recorded, recorded, recorded), never));
  const Result result = lawful::replay(lawful::law("old", values, never), old.token);
  return result.status == Status::falsified ? result.final_case.values.at(0).text : "stale";
}

TEST(Golden, TokensOfRealsThatAreNowMadeDifferentlyKeepTheirValues) {
  EXPECT_EQ(replayed_as(gen::any<long double>(), -2.5), lawful::show(-2.5L));
  EXPECT_EQ(replayed_as(gen::real<float>(0.7, 0.9), 0.7F), "0.7f");
  EXPECT_EQ(replayed_as(gen::real<float>(0.7, 0.9), 0.5F), "stale");
  EXPECT_EQ(replayed_as(gen::real<double>(0, 1), -0.0), "-0.0");
}

TEST(Golden, SeedsGiveTheSameValuesOnEveryCompiler) {
  std::uint64_t hash = 0;
  const auto add = [&](const auto& value) {
    for (const char c : lawful::show(value))
      hash = hash * 1099511628211U + static_cast<unsigned char>(c);
  };
  using Mixed =
      std::tuple<int, std::uint64_t, double, float, std::string,
                 std::vector<std::pair<short, bool>>, std::map<int, List>, std::optional<int>>;
  const lawful::Law law = lawful::law("mixed", gen::any<Mixed>(), gen::real<double>(-3, 1e9),
                                      [&](const Mixed& mixed, double real) {
                                        add(mixed);
                                        add(real);
                                        add(lawful::draw("list", gen::any<List>()));
                                      });
  EXPECT_TRUE(lawful::check(law, {.cases = 500, .seed = 7}).passed());
  EXPECT_EQ(hash, 1888341895184229195U);
}

}  // namespace
