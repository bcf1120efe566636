// Laws under Catch2, version 2 or 3.
#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#endif
#include <lawful/catch2.h>

#include <thread>

namespace {

using lawful::law;
using namespace std::chrono_literals;

void below_ten(int x) {
  if (x >= 10) throw std::runtime_error("too large");
}

#define FAILS(name, ...)                                 \
  TEST_CASE(name) {                                      \
    CHECK_LAW(law("small", [](int x) { __VA_ARGS__; })); \
  }

FAILS("check", CAPTURE(x); CHECK(x < 10))
FAILS("require", REQUIRE(x < 10); if (x >= 10) std::abort())
FAILS("false", CHECK_FALSE(x >= 10))
FAILS("fail", if (x >= 10) FAIL("on purpose"))
FAILS("nothrow", CHECK_NOTHROW(below_ten(x)))
FAILS("throws", CHECK_THROWS(below_ten(x < 10 ? 10 : 0)))
FAILS("thread", std::jthread([x] { CHECK(x < 10); }))
FAILS("crash, [sadly]", if (x >= 10) std::abort())
FAILS("section", SECTION("inside") { CHECK(x == x); })

TEST_CASE("passes") {
  CHECK_LAW(law("fine", [](int x) {
    CHECK_NOFAIL(x < 10);
    CHECKED_IF(x == x) { return; }
    FAIL("Catch2 took a pass for a failure");
  }));
}

#ifdef SKIP
TEST_CASE("skips") {
  CHECK_LAW(law("skips", [](bool b) {
    if (b) SKIP("no device");
  }));
}
#else
TEST_CASE("skips") { CHECK_LAW(lawful::detail::not_applicable("skips", "no device")); }
#endif

TEST_CASE("limited") {
  CHECK_LAW(law("small", [](int x) { CHECK(x < 10); }), {.case_time_limit = 10s});
}

TEST_CASE("plain check") {
  const lawful::Result result =
      check(law("small", [](int x) { CHECK(x < 10); }), {.isolate = true});
  CHECK(result.final_case.text() == "arg1 = 10");
}

TEST_CASE("sections") {
  SECTION("a") {
    CHECK_LAW(law("small", [](int) {}));
  }
  SECTION("b") {
    CHECK_LAW(law("small", [](int x) { return x < 10 || (std::abort(), false); }));
  }
}

}  // namespace

TEST_CASE("passed over") {
  SECTION("first") {}
  CHECK_LAW(lawful::law("section",
                        [](int x) {
                          SECTION("within") { CHECK(x < 10); }
                        }),
            {.isolate = true});
}

TEST_CASE("generator") {
  CHECK_LAW(lawful::law("generator",
                        [](bool) {
                          const int given = GENERATE(0, 1);
                          CHECK(given == 0);
                        }),
            {.isolate = true});
}
