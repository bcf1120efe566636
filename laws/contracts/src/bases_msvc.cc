// MSVC keeps, for each thrown pointer, a list of the pointers that can catch it. Those are to the
// class, to each public base that it has only once, and to void. Their types stand for the classes.
#include <excpt.h>
#include <windows.h>

#include <map>
#include <mutex>
#include <span>
#include <typeindex>

#include "bases.h"

namespace lawful::detail {
namespace {

// The layouts of <ehdata.h>. Each place is an offset into the file that has thrown.
struct ThrowInfo {
  int attributes, destructor, unused, catchers;
};
struct Catcher {
  int properties, type, offset;
  int table;  // Where the object has its table of virtual bases, or -1.
  int place_in_table;
};

struct Thrown {
  const char* file = nullptr;
  std::span<const int> catchers;

  const Catcher& at(int place) const { return *reinterpret_cast<const Catcher*>(file + place); }
  const std::type_info& type_at(int place) const {
    return *reinterpret_cast<const std::type_info*>(file + at(place).type);
  }
};

int take(const EXCEPTION_RECORD& record, Thrown& thrown) {
  thrown.file = reinterpret_cast<const char*>(record.ExceptionInformation[3]);
  const auto& info = *reinterpret_cast<const ThrowInfo*>(record.ExceptionInformation[2]);
  const auto* list = reinterpret_cast<const int*>(thrown.file + info.catchers);
  thrown.catchers = {list + 1, static_cast<std::size_t>(list[0])};
  return EXCEPTION_EXECUTE_HANDLER;
}

void watch(void (*thrower)(), Thrown& thrown) {
  __try {
    thrower();
  } __except (take(*(GetExceptionInformation())->ExceptionRecord, thrown)) {
  }
}

struct Known {
  std::mutex mutex;
  std::map<std::type_index, Thrown> by_type;
};

Known& known() {
  static auto& all = *new Known;
  return all;
}

}  // namespace

const std::type_info& class_thrown_by(void (*thrower)()) {
  Thrown thrown;
  watch(thrower, thrown);
  const std::type_info& type = thrown.type_at(thrown.catchers[0]);
  const std::lock_guard lock(known().mutex);
  known().by_type.try_emplace(type, thrown);
  return type;
}

std::vector<Subobject> subobjects_of(Subobject object) {
  const std::lock_guard lock(known().mutex);
  const Thrown& thrown = known().by_type.at(*object.type);
  std::vector<Subobject> all;
  for (const int place : thrown.catchers.first(thrown.catchers.size() - 1)) {
    const Catcher& base = thrown.at(place);
    std::ptrdiff_t offset = base.offset;
    if (base.table >= 0 && object.address != nullptr) {
      const char* table = *reinterpret_cast<const char* const*>(object.address + base.table);
      offset += base.table + *reinterpret_cast<const int*>(table + base.place_in_table);
    }
    all.push_back(
        {&thrown.type_at(place), object.address != nullptr ? object.address + offset : nullptr});
  }
  return all;
}

}  // namespace lawful::detail
