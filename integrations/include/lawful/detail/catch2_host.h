// The part of the Catch2 adapter that is compiled with no knowledge of Catch2.
#pragma once

#include <memory>
#include <string>

#include "lawful/adapter.h"

namespace lawful::detail {

struct CatchTest {
  std::string name{};  // Empty outside a test.
  unsigned seed = 0;
};

// While the result of `intercept` lives, Catch2's assertions go to the functions below.
bool attach_to_catch(CatchTest (*current_test)(), std::shared_ptr<void> (*intercept)(bool));

// A failed assertion, such as CHECK( x < 9 ), with the values in it and any messages.
struct CatchFailure {
  std::string assertion;
  std::string expansion;
  std::string messages;
  const char* file;
  std::size_t line;
};

void fail_by_catch(const CatchFailure& failure);
// Catch2 would run each section in only one case, and the law would test less than it seems to.
void refuse_catch_section();
// The same, and throws, but only within a case.
void refuse_catch_branch();

adapter::Verdict run_in_catch(const Law& law, const Options& options = {});

}  // namespace lawful::detail
