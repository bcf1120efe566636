// Stands for a library that was built with no hooks.
#pragma once

namespace uninstrumented {

void set(int& flag);
void spin_until_set(int& flag);
// Takes long enough between its read and its write for another thread to start.
void add_slowly(int& count);

}  // namespace uninstrumented
