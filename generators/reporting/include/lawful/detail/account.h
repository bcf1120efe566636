// What is known of how a value was made, for a report to show where the value has no printer.
#pragma once

#include <string>

namespace lawful::detail {

// The text of a value.
struct Printed {
  std::string text{};
  bool is_custom = false;  // A printer of the user's wrote some of it.
  std::string gap{};       // A type in it that could not be shown, if there is one.
};

struct Account {
  const void* type = nullptr;  // Of the value. Null if there is no account.
  Printed printed{};
  bool stands_alone = false;  // If not, it follows the value's own text.
};

}  // namespace lawful::detail
