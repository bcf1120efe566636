// The runner's results in JUnit's XML, which Bazel and most CI systems read.
#pragma once

#include <span>
#include <string>

#include "lawful/detail/session.h"

namespace lawful::detail {

std::string results_xml(const std::string& program, std::span<const Reported> all);

}  // namespace lawful::detail
