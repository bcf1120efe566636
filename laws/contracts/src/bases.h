// Finds the bases of a class, which C++ cannot list, from what the compiler keeps for exceptions.
#pragma once

#include <typeinfo>
#include <vector>

namespace lawful::detail {

// The class to which `thrower` throws a pointer. Unlike typeid, this works with RTTI switched off.
const std::type_info& class_thrown_by(void (*thrower)());

struct Subobject {
  const std::type_info* type;
  const char* address;
};

// The object itself, and then each of its bases, direct or not. A virtual base comes once. With
// no address, it gives only their types.
std::vector<Subobject> subobjects_of(Subobject object);

}  // namespace lawful::detail
