// Finds a base class's contract that a derived class has hidden.
#include <mutex>
#include <vector>

#include "bases.h"
#include "lawful/detail/lineage.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace {

std::mutex& conditions_mutex() {
  static auto& mutex = *new std::mutex;
  return mutex;
}

std::vector<void (*)()>& conditions() {
  static auto& all = *new std::vector<void (*)()>;
  return all;
}

}  // namespace

bool enlist_condition(void (*thrower)()) {
  const std::lock_guard lock(conditions_mutex());
  conditions().push_back(thrower);
  return true;
}

void refuse_if_a_base_has_contract(void (*of_class)(), void (*of_operation)()) {
  const std::vector<Subobject> classes = subobjects_of({&class_thrown_by(of_class), nullptr});
  const std::string function = "::contract(" + demangled(class_thrown_by(of_operation));
  const std::lock_guard lock(conditions_mutex());
  for (std::size_t i = 1; i < classes.size(); ++i) {
    const std::string base = demangled(*classes[i].type);
    for (void (*condition)() : conditions()) {
      const std::string name = demangled(class_thrown_by(condition));
      const std::size_t at = name.find(base + function + ")");
      if (at != std::string::npos && (name[at - 1] == '<' || name[at - 1] == ' '))
        throw Misuse("The `contract` of " + demangled(*classes[0].type) +
                     " hides one of its base's; add `using " + base + "::contract;`.");
    }
  }
}

}  // namespace lawful::detail
