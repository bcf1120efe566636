#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#endif
#include <lawful/catch2.h>

TEST_CASE("passes") {
  CHECK_LAW(lawful::law("bounded", [](unsigned char n) { return n / 2 <= n; }), {.cases = 50});
}
TEST_CASE("fails, [sadly]") {
  CHECK_LAW(lawful::law("small", [](int n) { LAWFUL_ASSERT(n < 10); }));
}
TEST_CASE("crashes") {
  CHECK_LAW(lawful::law("aborts", [](int n) { return n < 10 || (std::abort(), false); }));
}
