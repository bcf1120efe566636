// Runs laws in any test framework, with settings, saved failures and crash handling. Lawful's own
// adapters are written with this. Link `lawful::adapter`.
//
//   const lawful::adapter::Framework mine{
//       .name = "MyTest",
//       .current_test = [] {
//         return std::optional(lawful::adapter::Test{my_test_name(), {"--only", my_test_name()}});
//       }};
//   const bool is_attached = lawful::adapter::attach(mine);
//
//   void expect_law(const lawful::Law& law) {
//     const auto verdict = lawful::adapter::run(mine, law);
//     if (verdict.failed) my_fail(verdict.report);
//   }
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lawful/law.h"

namespace lawful::adapter {

// The test in which a law runs.
struct Test {
  std::string name{};  // Saved failures are kept under it. Empty if the law is a test by itself.
  // A worker and a replay command start the program with these. They make it run only this test,
  // and write no result files.
  std::vector<std::string> arguments{};

  std::vector<std::string> own_arguments{};  // Those that are not the framework's, and come first.
  std::string location{};                    // Tells apart tests that have one name.
  std::uint64_t number = 0;      // Counts the tests that have started, if that is known.
  bool is_meant_to_die = false;  // A crash is then left alone.
  // The line that pins a case has its token between these.
  std::string before_pin = ".with(lawful::pin(";
  std::string after_pin = "))";
};

// A setting from the command line, such as {"--cases", "100"}.
struct Flag {
  std::string spelling;
  std::string value;
};

struct Framework {
  const char* name;
  std::optional<Test> (*current_test)();  // Nothing, if none is running.

  // While the result lives, the framework's assertions go to `fail` and `skip`, and not into its
  // own results. One whose assertions only throw needs none. `is_replay` says that no search will
  // run.
  std::shared_ptr<void> (*intercept)(bool is_replay) = nullptr;
  std::vector<Flag> (*flags)() = nullptr;
  // Its signal handlers would go on to other tests, or write results, so laws run without them.
  bool catches_crashes = false;
  bool has_thread_safe_assertions = true;  // If not, cases run on one thread.
  bool runs_tests = true;                  // False if it has been asked only to list them, say.
};

// Call it before `main`, with a framework that lives as long as the program. A second call does
// nothing.
bool attach(const Framework& framework);

struct Verdict {
  bool failed = false;
  bool skipped = false;
  std::string report{};
  // If the process dies while this is held, the report is printed all the same.
  std::shared_ptr<void> receipt{};

  // The report up to its shrink path, for a framework that would wrap the commands.
  std::string summary() const { return report.substr(0, report.find("\nShrink path")); }
};

// Runs the law in the current test, and prints its report.
Verdict run(const Framework& framework, const Law& law, const Options& options = {});
// Runs it in this one, and leaves the report to the caller.
Verdict run_quietly(const Framework& framework, const Law& law, const Test& test);

// These record how the running case has ended, from any thread, and return. With no case running,
// a failure is printed and fails the law that is.
void fail(const Fault& fault);
void skip(const std::string& reason);

// As the program was started, with its own name first.
const std::vector<std::string>& command_line();
// Whether this is a process in which Lawful runs cases for another.
bool is_worker();

}  // namespace lawful::adapter
