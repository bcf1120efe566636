// What happens when a contract is broken, and the switches that control checking.
#pragma once

#include <cstdint>
#include <exception>
#include <source_location>
#include <string>

#include "lawful/failure.h"

namespace lawful {

enum class ContractKind : std::uint8_t {
  precondition,
  postcondition,
  check,
  invariant,
  transition,       // An invariant over the old state and the new. It is switched with `invariant`.
  condition_threw,  // Only in a Violation: the condition was neither true nor false.
};

const char* to_string(ContractKind kind);

class Violation : public Failure {
 public:
  struct Facts {
    ContractKind clause;
    std::string label;
    std::string expression;
    std::source_location place;
    std::string function;
    std::string values;
    std::exception_ptr cause;
  };

  explicit Violation(Facts facts);

  ContractKind kind() const noexcept {
    return facts_.cause ? ContractKind::condition_threw : facts_.clause;
  }
  // The kind of the contract, also when its condition threw.
  ContractKind clause() const noexcept { return facts_.clause; }
  const std::string& expression() const noexcept { return facts_.expression; }
  const std::string& function() const noexcept { return facts_.function; }
  const std::string& values() const noexcept { return facts_.values; }
  // What the condition threw, if it did.
  const std::exception_ptr& cause() const noexcept { return facts_.cause; }

 private:
  Facts facts_;
};

// With a handler, nothing is thrown, and the function goes on if the handler returns. A null
// handler restores throwing. Returns the previous one.
using ViolationHandler = void (*)(const Violation&);
ViolationHandler set_violation_handler(ViolationHandler handler);

// Switches a kind on or off for the whole process, and returns how it was.
bool enable_contracts(ContractKind kind, bool on);

// Counting starts by itself when the first law runs. Production code does not pay for it.
void count_contracts(bool on);

// Each contract in the program with how often it was checked, flagging those that cannot have
// failed.
std::string contract_report();

}  // namespace lawful
