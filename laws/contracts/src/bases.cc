#include "bases.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "lawful/contracts/invariants.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace {

// The layouts of the Itanium C++ ABI, section 2.9.5. Not every standard library declares them.
struct Head {
  const void* kind;
  const char* name;
};
struct OfPointer {
  Head head;
  unsigned flags;
  const std::type_info* pointee;
};
struct WithOneBase {
  Head head;
  const std::type_info* base;
};
struct WithBases {
  Head head;
  unsigned flags;
  unsigned count;  // So many of Base follow.
};
struct Base {
  const std::type_info* type;
  std::ptrdiff_t offset_and_flags;
};

template <class T>
T read(const void* address, std::ptrdiff_t offset = 0) {
  T value;
  std::memcpy(static_cast<void*>(&value), static_cast<const char*>(address) + offset, sizeof(T));
  return value;
}

struct Root {};
struct Single : Root {};
struct Several : virtual Root {};

template <class Sample>
bool is_laid_out_as(const std::type_info* type) {
  static const void* const kind = read<Head>(&class_thrown_by(throw_pointer<Sample>)).kind;
  return read<Head>(type).kind == kind;
}

void collect(Subobject object, std::vector<Subobject>& all) {
  const auto is_it = [&](const Subobject& other) {
    return other.address == object.address && *other.type == *object.type;
  };
  if (std::ranges::any_of(all, is_it)) return;
  all.push_back(object);
  if (is_laid_out_as<Single>(object.type))
    collect({read<WithOneBase>(object.type).base, object.address}, all);
  if (!is_laid_out_as<Several>(object.type)) return;
  for (std::size_t i = 0; i < read<WithBases>(object.type).count; ++i) {
    const auto base =
        read<Base>(object.type, static_cast<std::ptrdiff_t>(sizeof(WithBases) + i * sizeof(Base)));
    std::ptrdiff_t offset = base.offset_and_flags >> 8;
    if (object.address == nullptr) {
      collect({base.type, nullptr}, all);
      continue;
    }
    // For a virtual base, that is the place in the object's table which has the real offset.
    if ((base.offset_and_flags & 1) != 0)
      offset = read<std::ptrdiff_t>(read<const void*>(object.address), offset);
    collect({base.type, object.address + offset}, all);
  }
}

}  // namespace

const std::type_info& class_thrown_by(void (*thrower)()) {
  const std::type_info* pointer = nullptr;
  try {
    thrower();
  } catch (...) {
    pointer = type_of_thrown();
  }
  return *read<OfPointer>(pointer).pointee;
}

std::vector<Subobject> subobjects_of(Subobject object) {
  std::vector<Subobject> all;
  collect(object, all);
  return all;
}

}  // namespace lawful::detail
