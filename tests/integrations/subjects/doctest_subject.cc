// Laws that fail in each of doctest's ways.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <lawful/doctest.h>

#include <cstdlib>
#include <thread>

#define LAW_CASE(name, ...)                                   \
  TEST_CASE(name) {                                           \
    CHECK_LAW(lawful::law(name, [](int x) { __VA_ARGS__; })); \
  }

LAW_CASE("check", CAPTURE(x); CHECK(x < 10))
LAW_CASE("require", REQUIRE(x < 10); if (x >= 10) std::abort())
LAW_CASE(
    "fail", if (x >= 10) {
      FAIL("on purpose");
      std::abort();
    })
LAW_CASE("fail_check", if (x >= 10) FAIL_CHECK("on purpose"))
LAW_CASE("throws", CHECK_NOTHROW(x < 10 ? void() : throw std::runtime_error("too large")))
LAW_CASE("thread", std::thread([x] { CHECK(x < 10); }).join())
LAW_CASE("passes", WARN(x < 10); CHECK(x - x == 0))
LAW_CASE("subcase", SUBCASE("within") { CHECK(x - x == 0); })

TEST_SUITE("a, suite") { LAW_CASE("crashes, with $(odd) characters", if (x >= 10) std::abort()) }

TEST_CASE("isolated") {
  const auto small = lawful::law("isolated", [](int x) { CHECK(x < 10); });
  CHECK(lawful::check(small, {.isolate = true}).final_case.text() == "arg1 = 10");
  CHECK_LAW(small, {.isolate = true});
}

TEST_CASE("afterwards") {
  CHECK_LAW(lawful::law("passes", [](bool) {}));
  CHECK(1 + 1 == 3);
}

TEST_CASE("passed over") {
  SUBCASE("first") {}
  CHECK_LAW(lawful::law("subcase",
                        [](int x) {
                          SUBCASE("within") { CHECK(x < 10); }
                        }),
            {.isolate = true});
}

// With another thread, a worker is a fresh start, which runs both tests.
void check_twin(int limit) {
  std::thread([] { std::this_thread::sleep_for(std::chrono::hours(1)); }).detach();
  CHECK_LAW(lawful::law("twin", [=](std::uint8_t x) { CHECK(x < limit); }), {.isolate = true});
}
TEST_CASE("twin") { check_twin(1000); }
TEST_CASE("twin") { check_twin(10); }
