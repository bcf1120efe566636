// A test program with no framework.
//
//   int main(int argc, char** argv) {
//     return lawful::run(argc, argv, {sorting_laws(), stack_laws<Ring>().named("Ring")});
//   }
#pragma once

#include <vector>

#include "lawful/lawful.h"  // IWYU pragma: export

namespace lawful {

// Returns 0 if no law failed, 1 if one did, and 2 for misuse. `--help` lists the flags.
[[nodiscard]] int run(int argc, const char* const* argv, const std::vector<Suite>& suites);

}  // namespace lawful
