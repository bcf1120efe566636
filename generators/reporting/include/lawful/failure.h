#pragma once

#include <source_location>
#include <stdexcept>
#include <string>
#include <typeinfo>

namespace lawful {

// A claim that turned out false. Thrown in a law, it falsifies the law, where any other exception
// is an error. Failures with the same label and place count as one bug while shrinking.
class Failure : public std::logic_error {
 public:
  Failure(std::string label, const std::string& message,
          std::source_location place = std::source_location::current());

  const std::string& label() const noexcept { return label_; }
  const std::source_location& place() const noexcept { return place_; }

 private:
  std::string label_;
  std::source_location place_;
};

// Lawful was used wrongly. The message is one sentence that says how.
class Misuse : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

namespace detail {

// The engine listens, so that a failure counts even if the code under test swallows it.
// `announce` says whether the calling thread may throw it: a law's helper thread may not.
using FailureListener = bool (*)(const Failure&);
void listen_for_failures(FailureListener listener);
bool announce(const Failure& failure);

// Set once the engine listens. Contracts count their checks only from then on. Read it atomically.
extern constinit bool under_test;

// The type and message of the exception that is being handled.
struct Thrown {
  std::string type;
  std::string message;
};
Thrown current_thrown();
std::string demangled(const std::type_info& type);
// That of the exception that is being handled, if the compiler can say.
const std::type_info* type_of_thrown();

std::string place_text(const std::source_location& place);

}  // namespace detail
}  // namespace lawful
