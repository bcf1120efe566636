// What a class has from its bases, which C++ gives no way to list.
#pragma once

namespace lawful::detail {

// Names T to compiled code, even with RTTI switched off.
template <class T>
void throw_pointer() {
  throw static_cast<const T*>(nullptr);  // NOLINT(misc-throw-by-value-catch-by-reference)
}

// The name of a lambda's type holds that of the function in which it is written. So each condition
// of a contract is enlisted before main, even one that a derived class has hidden.
bool enlist_condition(void (*thrower)());

template <class Condition>
inline const bool condition_enlisted = enlist_condition(&throw_pointer<Condition>);

// Throws Misuse if a base of the class states a contract for the operation.
void refuse_if_a_base_has_contract(void (*of_class)(), void (*of_operation)());

}  // namespace lawful::detail
