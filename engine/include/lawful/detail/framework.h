// What a test framework tells the engine, so that a fresh start of the program can reach a law.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lawful::detail {

// Where in the program a law is run.
struct Place {
  std::string test{};                        // The test that runs it, if that is not the law's own.
  std::uint64_t test_run = 0;                // Changes when that test starts over.
  std::vector<std::string> own_arguments{};  // The program's own, which every command repeats.
  std::vector<std::string> selection{};      // Those that make the program run only this test.
  bool may_follow_other_tests = false;
  std::string location{};  // Tells apart tests that have one name.
};

struct Framework {
  // Nothing, if none of its tests is running.
  std::function<std::optional<Place>()> current_place;
  // While the result lives, its failed assertions go to `fail_case`.
  std::function<std::shared_ptr<void>()> intercept;
};

// Without this, an assertion that fails in the worker of a plain `check` would be lost with it.
bool add_framework(const Framework& framework);

}  // namespace lawful::detail
