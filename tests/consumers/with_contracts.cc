#include <lawful/checked_view.h>
#include <lawful/contracts.h>

namespace {

int half(int n) {
  LAWFUL_PRE("even", n % 2 == 0);
  return lawful::ensure([&] { return n / 2; },
                        [&](int result) { LAWFUL_POST("exact", 2 * result == n); });
}

}  // namespace

int main() { return lawful::attempt(half, 4) && !lawful::attempt(half, 3) ? 0 : 1; }
