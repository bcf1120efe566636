// How a law follows the contracts of one call.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lawful/contracts/core.h"

namespace lawful::detail {

// Unwinds a call whose own precondition is false, at far less cost than a Violation.
struct Refusal {};

// The name by which a function's contracts are known: "ns::Class::member", with no template
// arguments.
std::string function_named_in(std::string_view signature);

// Whose preconditions count as the call's own.
struct Subject {
  std::string function;  // Empty for whichever function the call reaches first.
  std::size_t arity = 0;
  bool is_value = false;  // It is the name of a contract value.
  const std::type_info* parameters =
      nullptr;  // Of a function that takes the same, and returns nothing.
};

// Watches the calling thread for as long as it lives.
class Watch {
 public:
  enum class Purpose : std::uint8_t {
    check,    // Any violation is a bug.
    probe,    // The subject's own preconditions refuse the call.
    recover,  // They are thrown to a caller who has asked for them.
    survey,   // As probe, and it collects what they compare.
  };

  Watch(const Subject& subject, Purpose purpose);
  Watch(const Watch&) = delete;
  ~Watch();

  static Watch* current();

  void reached(const Site& site);
  void leave_preconditions() { own_ = false; }
  bool is_own(const Site& site) const {
    return own_ && &site == last_ && site.kind == ContractKind::precondition;
  }

  struct Sides {
    const Site* site;
    std::size_t ordinal;  // Among the comparisons of that site.
    Int128 left;
    Int128 right;
  };

  const Purpose purpose;
  std::uint64_t checks = 0;
  unsigned compiled_kinds = all_kinds;
  std::vector<const Site*> preconditions;  // These two only in a survey.
  std::vector<Sides> sides;
  void observe(Int128 left, Int128 right);

 private:
  const Subject& subject_;
  Watch* outer_;
  bool own_ = true;
  const Site* first_ = nullptr;
  const Site* last_ = nullptr;
};

// Whether any kind is switched off at run time.
bool any_contracts_off();

}  // namespace lawful::detail
