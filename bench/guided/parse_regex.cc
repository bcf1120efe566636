#include <regex>

#include "parse.h"

void parse(const std::string& text) {
  // Its compiler is recursive, and overflows the stack on a long pattern.
  if (text.size() > 1000) return;
  try {
    const std::regex pattern(text);
  } catch (const std::regex_error&) {  // The text is no pattern.
  }
}
