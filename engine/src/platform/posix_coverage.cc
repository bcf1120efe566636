// Finds the hooks of instrumented code, if the program has them.
#include <link.h>
#include <xxhash.h>

#include <cstring>
#include <span>

#include "posix.h"

extern "C" [[gnu::weak]] lawful::detail::Meter** lawful_coverage_meter();

namespace lawful::detail::platform {

bool is_instrumented() { return lawful_coverage_meter != nullptr; }

Meter** coverage_meter() { return lawful_coverage_meter(); }

std::uint64_t name_of_code(std::uintptr_t address) {
  const auto look_in = [](dl_phdr_info* file, std::size_t /*size*/, void* data) {
    auto& place = *static_cast<std::uintptr_t*>(data);
    for (const auto& segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD || place - file->dlpi_addr - segment.p_vaddr >= segment.p_memsz)
        continue;
      place += XXH3_64bits(file->dlpi_name, std::strlen(file->dlpi_name)) - file->dlpi_addr;
      return 1;
    }
    return 0;
  };
  ::dl_iterate_phdr(look_in, &address);
  return address;
}

}  // namespace lawful::detail::platform
