#include "descriptor.h"

#include <sys/mman.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "lawful/detail/function_ref.h"

namespace lawful::detail {
namespace {

void read_all(int descriptor, FunctionRef<void(std::string_view)> use) {
  std::array<char, 4096> buffer;
  off_t offset = 0;
  for (ssize_t size = 0; (size = ::pread(descriptor, buffer.data(), buffer.size(), offset)) > 0;
       offset += size) {
    use({buffer.data(), static_cast<std::size_t>(size)});
  }
}

}  // namespace

Descriptor::Descriptor(int number, const std::string& what) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), what);
}

Descriptor Descriptor::in_memory() {
  return {::memfd_create("lawful", MFD_CLOEXEC), "memfd_create"};
}

std::string Descriptor::contents() const {
  std::string all;
  read_all(number_, [&](std::string_view part) { all.append(part); });
  return all;
}

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

void copy_contents(int from, int to) {
  read_all(from, [&](std::string_view part) { write_all(to, part); });
}

}  // namespace lawful::detail
