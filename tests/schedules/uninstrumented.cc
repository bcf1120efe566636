#include "uninstrumented.h"

namespace uninstrumented {

void set(int& flag) { __atomic_store_n(&flag, 1, __ATOMIC_SEQ_CST); }

void spin_until_set(int& flag) {
  while (__atomic_load_n(&flag, __ATOMIC_SEQ_CST) == 0) {
  }
}

void add_slowly(int& count) {
  const int before = __atomic_load_n(&count, __ATOMIC_SEQ_CST);
  for (int turn = 0; turn < 1000; ++turn) __atomic_load_n(&count, __ATOMIC_SEQ_CST);
  __atomic_store_n(&count, before + 1, __ATOMIC_SEQ_CST);
}

}  // namespace uninstrumented
