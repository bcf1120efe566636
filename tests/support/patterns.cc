#include "patterns.h"

#include <regex>

bool Pattern::MatchAndExplain(const std::string& text, std::ostream* /*out*/) const {
  // A dot that is repeated may stand for several lines.
  const std::string across_lines =
      std::regex_replace(expression, std::regex(R"((^|[^\\])\.(?=[*+]))"), R"($1[\s\S])");
  return std::regex_search(text, std::regex(across_lines));
}
