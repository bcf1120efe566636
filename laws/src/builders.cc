#include "lawful/builders.h"

namespace lawful::detail {

void fail_unequal(const char* left_name, Showable left, const char* right_name, Showable right,
                  const std::source_location& place) {
  constexpr std::size_t longest = 400;
  const std::string a = left.text();
  const std::string b = right.text();
  const std::string diff = difference(a, b, left_name, right_name);
  const Failure failure(left_name,
                        std::string("The values differ.\n  ") + left_name + ": " +
                            shortened(a, longest) + "\n  " + right_name + ": " +
                            shortened(b, longest) + (diff.empty() ? "" : "\n" + diff),
                        place);
  if (announce(failure)) throw failure;
}

}  // namespace lawful::detail
