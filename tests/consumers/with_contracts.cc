#include <lawful/checked_view.h>
#include <lawful/contracts.h>

#include <cstdlib>

namespace {

int allocations = 0;

int half(int n) {
  LAWFUL_PRE("even", n % 2 == 0);
  return lawful::ensure([&] { return n / 2; },
                        [&](int result) { LAWFUL_POST("exact", 2 * result == n); });
}

}  // namespace

void* operator new(std::size_t size) { return ++allocations, std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main() {
  const int before = allocations;
  const bool passing_is_free = half(4) == 2 && allocations == before;
  return passing_is_free && !lawful::attempt(half, 3) && allocations > before ? 0 : 1;
}
