// Reads and writes of more than a word, which another thread can get into the middle of.
#include "thread.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void* __real_memmove(void* to, const void* from, std::size_t size);
void* __real_memset(void* to, int byte, std::size_t size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace lawful::detail::threads {
namespace {

constexpr std::size_t word = sizeof(void*);

// Whole words, and none if there is only one.
std::size_t first_half(std::size_t size) { return size <= word ? 0 : (size / word + 1) / 2 * word; }

bool is_watched() { return current != nullptr && may_be_preempted; }

[[gnu::always_inline]] inline void* copy(void* to, const void* from, std::size_t size,
                                         const void* code) {
  if (!is_watched()) return __real_memmove(to, from, size);
  auto* const target = static_cast<char*>(to);
  const auto* const source = static_cast<const char*>(from);
  const bool overlaps = target < source + size && source < target + size;
  const std::size_t half = overlaps ? 0 : first_half(size);
  // The place counts as shared unless both ends are on this thread's stack.
  const void* const shared = is_on_own_stack(*current, to) ? from : to;
  access("before a copy", code, shared);
  __real_memmove(target, source, half);
  if (half > 0) access("within a copy", static_cast<const char*>(code) + 1, shared);
  __real_memmove(target + half, source + half, size - half);
  return to;
}

[[gnu::always_inline]] inline void* fill(void* to, int byte, std::size_t size, const void* code) {
  if (!is_watched()) return __real_memset(to, byte, size);
  const std::size_t half = first_half(size);
  access("before a write", code, to);
  __real_memset(to, byte, half);
  if (half > 0) access("within a write", static_cast<const char*>(code) + 1, to);
  __real_memset(static_cast<char*>(to) + half, byte, size - half);
  return to;
}

// GCC copies a struct itself, once this has returned. If the thread is preempted here and another
// changes the struct, that is a data race. Its first bytes then get their older values back until
// this thread's next hook, so the copy is what it would be had those been read before the switch.
[[gnu::always_inline]] inline void read_wide(void* memory, std::size_t size, const void* code) {
  if (!is_watched()) return;
  Thread& self = *current;
  if (self.tear.memory != nullptr) mend_tear(self);
  const std::size_t half =
      first_half(size) < sizeof self.tear.older ? first_half(size) : sizeof self.tear.older;
  const std::size_t preemptions = self.times_preempted;
  __real_memmove(self.tear.older, memory, half);
  access("within a read", code, memory);
  if (current == nullptr || self.times_preempted == preemptions ||
      __builtin_memcmp(self.tear.older, memory, half) == 0)
    return;
  __real_memmove(self.tear.newer, memory, half);
  __real_memmove(memory, self.tear.older, half);
  self.tear.memory = static_cast<unsigned char*>(memory);
  self.tear.size = half;
}

}  // namespace

void mend_tear(Thread& self) {
  unsigned char* const memory = self.tear.memory;
  self.tear.memory = nullptr;
  if (memory != nullptr && __builtin_memcmp(memory, self.tear.older, self.tear.size) == 0)
    __real_memmove(memory, self.tear.newer, self.tear.size);
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

void __tsan_read_range(void* memory, std::size_t size) {
  read_wide(memory, size, LAWFUL_CALLING_CODE);
}
void __tsan_read16(void* memory) { read_wide(memory, 16, LAWFUL_CALLING_CODE); }
void __tsan_write16(void* memory) { access("before a write", LAWFUL_CALLING_CODE, memory); }
[[gnu::alias("__tsan_read16")]] void __tsan_unaligned_read16(void* memory);
[[gnu::alias("__tsan_write16")]] void __tsan_unaligned_write16(void* memory);
void __tsan_write_range(void* memory, std::size_t /*size*/) {
  access("before a write", LAWFUL_CALLING_CODE, memory);
}

// Clang calls the first name of each, and the linker sends GCC's calls to the second.
void* __tsan_memmove(void* to, const void* from, std::size_t size) {
  return copy(to, from, size, LAWFUL_CALLING_CODE);
}
[[gnu::alias("__tsan_memmove")]] void* __wrap_memmove(void* to, const void* from, std::size_t size);
[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, std::size_t size);
[[gnu::alias("__tsan_memmove")]] void* __wrap_memcpy(void* to, const void* from, std::size_t size);
void* __tsan_memset(void* to, int byte, std::size_t size) {
  return fill(to, byte, size, LAWFUL_CALLING_CODE);
}
[[gnu::alias("__tsan_memset")]] void* __wrap_memset(void* to, int byte, std::size_t size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace lawful::detail::threads
