#pragma once

#include <string>

// Each library has a file that defines this. Text that it refuses is no failure.
void parse(const std::string& text);
