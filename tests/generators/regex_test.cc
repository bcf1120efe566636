#ifdef HAS_NATIVE_LIBRARIES
#include <re2/re2.h>
#endif

#include "support/support.h"

namespace {

using Text = std::string;

#ifdef HAS_NATIVE_LIBRARIES
bool matches(const Text& text, const Text& pattern) {
  RE2::Options options;
  options.set_log_errors(false);
  return RE2::FullMatch(text, RE2(pattern, options));
}

Gen<Text> patterns() {
  const Gen<Text> atoms = gen::element<Text>(
      {"a",    "b",     "",        ".",      "\\.",          "\\d",          "\\W",
       "\\s",  "\\n",   "\u00e9",  "\\x41",  "\\x{1f600}",   "[a-c]",        "[^a-y]",
       "[]a]", "[a-]",  "[\\d_-]", "[^\\S]", "[[:punct:]x]", "[[:^alpha:]]", "[\u03b1-\u03c9]",
       "{",    "x{,2}", "}"});
  const auto expand = [](const Gen<Text>& sub) {
    const auto repeats =
        gen::element<Text>({"*", "+", "?", "{2}", "{1,3}", "{2,}", "*?", "{0}", ""});
    return gen::choice(
        gen::build([](const Text& a, const Text& b) { return a + b; }, sub, sub),
        gen::build([](const Text& a, const Text& b) { return a + "|" + b; }, sub, sub),
        gen::build([](const Text& open, const Text& a,
                      const Text& repeat) { return open + a + ")" + repeat; },
                   gen::element<Text>({"(", "(?:"}), sub, repeats));
  };
  return gen::recursive(atoms, expand, 6);
}

LAW_WITH(Regex, GivesOnlyWhatRe2Matches, (patterns(), Options{.cases = 500, .seed = 1}),
         const Text& pattern) {
  EXPECT_TRUE(matches(lawful::draw("text", gen::regex(pattern)), pattern));
}

LAW_WITH(Regex, RefusesOrHonoursAnyPattern,
         (gen::string_of("ab()[]{}|*+?.^$\\-:,12dxw", 0, 12), Options{.cases = 3000, .seed = 1}),
         const Text& pattern) {
  try {
    const Gen<Text> texts = gen::regex(pattern);
    lawful::label("honoured");
    EXPECT_TRUE(matches(lawful::draw("text", texts), pattern));
  } catch (const lawful::Misuse& misuse) {
    EXPECT_THAT(misuse.what(), HasSubstr("gen::regex cannot use"));
  }
}
#endif

TEST(Regex, GivesEveryMatchOfAFinitePattern) {
  std::set<Text> seen;
  const Result result = lawful::check(lawful::law("all", gen::regex("^(?P<n>[0-2]{1,2})(x|yz)?$"),
                                                  [&](const Text& s) { seen.insert(s); }));
  EXPECT_TRUE(result.exhaustive);
  EXPECT_EQ(seen.size(), (3U + 9) * 3);
}

TEST(Regex, ReachesEachWidthOfCharacterAndShrinksToTheShortestAndEarliest) {
  EXPECT_TRUE(reaches(gen::regex("[^a]"), [](const Text& s) { return s.size() == 4; }));
  EXPECT_TRUE(reaches(gen::regex("[^a]"), [](const Text& s) { return s == ","; }));
  EXPECT_EQ(simplest(gen::regex("(long|to|be)[^a]+\\d{2,}")), R"("tob00")");
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(
        smallest(
            gen::regex("\\w+(\\.\\w+)*@.*"),
            [](const Text& s) { return s.find("._") != Text::npos && s.find("._") < s.find('@'); },
            seed),
        R"("a._@")");
  }
}

TEST(Regex, NamesWhatItCannotHonour) {
  for (const auto& [pattern, name] :
       std::vector<std::pair<Text, Text>>{{"(a)\\1", "backreferences"},
                                          {"a(?=b)", "lookaround"},
                                          {"\\bx", "word boundaries"},
                                          {"\\pL", "Unicode properties"},
                                          {"(?i)a", "flags"},
                                          {"a^b", "anchor"},
                                          {"a*+", "possessive"},
                                          {"[^\\s\\S]", "no character"},
                                          {"(a", "not closed"},
                                          {"a{1001}", "above 1,000"},
                                          {"((){1000}){1000}", "more than 100,000"},
                                          {Text(101, '('), "100 deep"},
                                          {Text(10001, 'a'), "10,000 bytes"},
                                          {"\xff", "UTF-8"}}) {
    const Text& text = pattern;
    EXPECT_MISUSE(gen::regex(text), name);
  }
}

TEST(Regex, StaysBoundedWhereRepeatsNest) {
  const Result result = lawful::check(
      lawful::law("nested", gen::regex("((((((((a?)+)+)+)+)+)+)+)+"), [](const Text&) {}),
      {.cases = 100, .seed = 1});
  EXPECT_TRUE(result.passed() && result.discards == 0) << lawful::report(result);
}

}  // namespace
