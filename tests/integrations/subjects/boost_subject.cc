// Laws that fail in each of Boost.Test's ways.
#define BOOST_TEST_MODULE subject
#include <boost/test/included/unit_test.hpp>
// It needs the above.
#include <lawful/boost_test.h>

#include <cstdlib>
#include <thread>

// NOLINTBEGIN(readability-identifier-naming): each test is a class of its name.
#define LAW_CASE(name, ...)                                    \
  BOOST_AUTO_TEST_CASE(name) {                                 \
    CHECK_LAW(lawful::law(#name, [](int x) { __VA_ARGS__; })); \
  }

LAW_CASE(check, BOOST_TEST_INFO("x := " << x); BOOST_TEST(x < 10))
LAW_CASE(require, BOOST_REQUIRE_LT(x, 10); if (x >= 10) std::abort())
LAW_CASE(
    fail, if (x >= 10) {
      BOOST_FAIL("on purpose");
      std::abort();
    })
LAW_CASE(fail_check, if (x >= 10) BOOST_ERROR("on purpose"))
LAW_CASE(throws, BOOST_CHECK_NO_THROW(x < 10 ? void() : throw std::runtime_error("too large")))
LAW_CASE(thread, std::thread([x] { BOOST_TEST(x < 10); }).join())
LAW_CASE(passes, BOOST_WARN(x < 10); BOOST_TEST(x - x == 0))

BOOST_AUTO_TEST_SUITE(suite)
LAW_CASE(crashes, if (x >= 10) std::abort())
BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(isolated) {
  const auto small = lawful::law("isolated", [](int x) { BOOST_TEST(x < 10); });
  BOOST_TEST(lawful::check(small, {.isolate = true}).final_case.text() == "arg1 = 10");
  CHECK_LAW(small, {.isolate = true});
}

BOOST_AUTO_TEST_CASE(afterwards) {
  CHECK_LAW(lawful::law("passes", [](bool) {}));
  BOOST_TEST(1 + 1 == 3);
}
// NOLINTEND(readability-identifier-naming)
