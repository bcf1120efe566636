#include <rapidjson/document.h>

#include "parse.h"

namespace {

bool has_long_exponent(const std::string& text) {
  std::size_t digits = 0;
  bool follows_minus = false;
  for (const char& c : text) {
    digits = c >= '0' && c <= '9' ? digits + 1 : 0;
    if (digits == 0) follows_minus = c == '-' && &c > text.data() && (*(&c - 1) | 32) == 'e';
    if (digits >= 9 && follows_minus) return true;
  }
  return false;
}

}  // namespace

void parse(const std::string& text) {
  using namespace rapidjson;
  // RapidJSON 1.1.0 crashes on 0.00000000000e-2147483638, and with kParseFullPrecisionFlag on
  // 0.00010000000001e-335.
  if (has_long_exponent(text)) return;
  Document document;
  document.Parse<kParseIterativeFlag | kParseCommentsFlag | kParseNanAndInfFlag>(text.c_str());
}
