// Without <lawful/catch2.h>, a worker's assertions could not be seen.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#ifdef WITH_ADAPTER
#include <lawful/catch2.h>
#endif
#include <lawful/lawful.h>

TEST_CASE("an isolated check does not pass a failed assertion") {
  const lawful::Result result =
      lawful::check(lawful::law("small", [](int n) { CHECK(n < 10); }), {.isolate = true});
#ifdef WITH_ADAPTER
  CHECK(result.status == lawful::Status::falsified);
#else
  CHECK_THAT(result.fault.message, Catch::Contains("include <lawful/catch2.h>"));
#endif
}
