// The functions that -fsanitize=thread makes a compiler call. Each atomic operation is done here,
// and is sequentially consistent whatever order it asks for.

#include "thread.h"

namespace lawful::detail::threads {
namespace {

// Every operation is built on this. The widest has no instruction on some processors.
template <class T>
bool swap_if_equal(T* memory, T* expected, T desired) {
  if constexpr (sizeof(T) < sizeof(Uint128)) {
    return __atomic_compare_exchange_n(memory, expected, desired, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST);
  } else {
    static bool is_locked;
    while (__atomic_test_and_set(&is_locked, __ATOMIC_SEQ_CST)) LAWFUL_REAL(sched_yield)();
    const bool is_equal = *memory == *expected;
    is_equal ? * memory = desired : * expected = *memory;
    __atomic_clear(&is_locked, __ATOMIC_SEQ_CST);
    return is_equal;
  }
}

template <class T>
T load(T* memory) {
  if constexpr (sizeof(T) < sizeof(Uint128)) {
    return __atomic_load_n(memory, __ATOMIC_SEQ_CST);
  } else {
    T value = 0;
    return swap_if_equal(memory, &value, value), value;
  }
}

template <class T, class Change>
T update(T* memory, Change change) {
  for (T old = load(memory);;) {
    const auto changed = static_cast<T>(change(old));
    if (!swap_if_equal(memory, &old, changed)) continue;
    if (changed != old && current != nullptr && may_be_preempted) ++current->changes;
    return old;
  }
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)
extern "C" {

void __tsan_init() {}

void __tsan_func_entry(void* caller) {
  Thread* const self = current;
  if (self == nullptr) return;
  const std::uint16_t so_far = self->callers[self->depth];
  self->callers[++self->depth] = mix(so_far, caller);
}
void __tsan_func_exit() {
  if (current != nullptr) --current->depth;
  if (current != nullptr && current->tear.memory != nullptr) mend_tear(*current);
}

#define LAWFUL_ACCESSES(prefix, size)                                                             \
  void prefix##read##size(void* memory) { access("before a read", LAWFUL_CALLING_CODE, memory); } \
  void prefix##write##size(void* memory) { access("before a write", LAWFUL_CALLING_CODE, memory); }
LAWFUL_ACCESSES(__tsan_, 1)
LAWFUL_ACCESSES(__tsan_, 2)
LAWFUL_ACCESSES(__tsan_, 4)
LAWFUL_ACCESSES(__tsan_, 8)
LAWFUL_ACCESSES(__tsan_unaligned_, 2)
LAWFUL_ACCESSES(__tsan_unaligned_, 4)
LAWFUL_ACCESSES(__tsan_unaligned_, 8)

void __tsan_vptr_read(void* memory) { access("before a call", LAWFUL_CALLING_CODE, memory); }
void __tsan_vptr_update(void* memory, void* /*table*/) {
  access("before a write", LAWFUL_CALLING_CODE, memory);
}

#define LAWFUL_UPDATE(bits, T, name, result)                               \
  T __tsan_atomic##bits##_##name(T* memory, T value, int /*order*/) {      \
    step("before an atomic update", LAWFUL_CALLING_CODE);                  \
    return update(memory, [&]([[maybe_unused]] T old) { return result; }); \
  }
#define LAWFUL_ATOMICS(bits, T)                                                          \
  T __tsan_atomic##bits##_load(T* memory, int /*order*/) {                               \
    step("before an atomic load", LAWFUL_CALLING_CODE);                                  \
    return load(memory);                                                                 \
  }                                                                                      \
  void __tsan_atomic##bits##_store(T* memory, T value, int /*order*/) {                  \
    step("before an atomic store", LAWFUL_CALLING_CODE);                                 \
    update(memory, [&](T /*old*/) { return value; });                                    \
  }                                                                                      \
  int __tsan_atomic##bits##_compare_exchange_strong(T* memory, T* expected, T desired) { \
    step("before a compare-exchange", LAWFUL_CALLING_CODE);                              \
    return swap_if_equal(memory, expected, desired) ? 1 : 0;                             \
  }                                                                                      \
  [[gnu::alias("__tsan_atomic" #bits "_compare_exchange_strong")]] int                   \
  __tsan_atomic##bits##_compare_exchange_weak(T* memory, T* expected, T desired);        \
  T __tsan_atomic##bits##_compare_exchange_val(T* memory, T expected, T desired) {       \
    step("before a compare-exchange", LAWFUL_CALLING_CODE);                              \
    return swap_if_equal(memory, &expected, desired), expected;                          \
  }                                                                                      \
  LAWFUL_UPDATE(bits, T, exchange, value)                                                \
  LAWFUL_UPDATE(bits, T, fetch_add, old + value)                                         \
  LAWFUL_UPDATE(bits, T, fetch_sub, old - value)                                         \
  LAWFUL_UPDATE(bits, T, fetch_and, old& value)                                          \
  LAWFUL_UPDATE(bits, T, fetch_or, old | value)                                          \
  LAWFUL_UPDATE(bits, T, fetch_xor, old ^ value)                                         \
  LAWFUL_UPDATE(bits, T, fetch_nand, ~(old & value))
LAWFUL_ATOMICS(8, std::uint8_t)
LAWFUL_ATOMICS(16, std::uint16_t)
LAWFUL_ATOMICS(32, std::uint32_t)
LAWFUL_ATOMICS(64, std::uint64_t)
LAWFUL_ATOMICS(128, Uint128)

void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int /*order*/) {}

// Code that finds itself compiled for ThreadSanitizer tells it of its own locks and fences.
#define LAWFUL_IGNORED(name) \
  [[gnu::weak]] int name() { return 0; }
LAWFUL_IGNORED(__tsan_acquire)
LAWFUL_IGNORED(__tsan_release)
LAWFUL_IGNORED(__tsan_ignore_thread_begin)
LAWFUL_IGNORED(__tsan_ignore_thread_end)
LAWFUL_IGNORED(__tsan_mutex_create)
LAWFUL_IGNORED(__tsan_mutex_destroy)
#define LAWFUL_IGNORED_PAIR(first, second, name) \
  LAWFUL_IGNORED(first##name) LAWFUL_IGNORED(second##name)
LAWFUL_IGNORED_PAIR(__tsan_mutex_pre_, __tsan_mutex_post_, lock)
LAWFUL_IGNORED_PAIR(__tsan_mutex_pre_, __tsan_mutex_post_, unlock)
LAWFUL_IGNORED_PAIR(__tsan_mutex_pre_, __tsan_mutex_post_, signal)
LAWFUL_IGNORED_PAIR(__tsan_mutex_pre_, __tsan_mutex_post_, divert)
LAWFUL_IGNORED(AnnotateHappensBefore)
LAWFUL_IGNORED(AnnotateHappensAfter)
LAWFUL_IGNORED(AnnotateBenignRace)
LAWFUL_IGNORED(AnnotateBenignRaceSized)
LAWFUL_IGNORED(AnnotateIgnoreReadsBegin)
LAWFUL_IGNORED(AnnotateIgnoreReadsEnd)
LAWFUL_IGNORED(AnnotateIgnoreWritesBegin)
LAWFUL_IGNORED(AnnotateIgnoreWritesEnd)
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)

}  // namespace lawful::detail::threads
