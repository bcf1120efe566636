#include "lawful/result.h"

#include <absl/strings/str_cat.h>

#include <array>
#include <ostream>

namespace lawful {

const char* to_string(Status status) {
  constexpr std::array names{"passed", "falsified", "error", "exhausted", "insufficient_coverage",
                             "flaky",  "skipped"};
  return names.at(static_cast<std::size_t>(status));
}

const char* to_string(ShrinkReason reason) {
  constexpr std::array names{"not_needed", "complete", "budget", "time_limit", "error", "stalled"};
  return names.at(static_cast<std::size_t>(reason));
}

std::ostream& operator<<(std::ostream& out, Status status) { return out << to_string(status); }
std::ostream& operator<<(std::ostream& out, ShrinkReason reason) {
  return out << to_string(reason);
}

std::string Case::text() const {
  std::string text;
  for (const Value& value : values) {
    // A value with no name is a statement, such as a state machine's step.
    const bool statement = value.name.empty();
    absl::StrAppend(&text,
                    text.empty()          ? ""
                    : text.ends_with(';') ? " "
                    : statement           ? "; "
                                          : ", ",
                    value.name, statement ? "" : " = ",
                    statement ? value.text.substr(0, value.text.rfind("  // ")) : value.text);
  }
  return text;
}

}  // namespace lawful
