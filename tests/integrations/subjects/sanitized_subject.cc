// Faults that only a sanitizer sees.
#include <lawful/contract_laws.h>
#include <lawful/runner.h>

#include <climits>
#include <cstdlib>
#include <thread>

namespace {

void overruns(const std::vector<int>& xs) {
  if (xs.size() > 1) static_cast<void>(*static_cast<const volatile int*>(xs.data() + xs.size()));
}

void overflows(int x) {
  const volatile int sum = INT_MAX - 9 + std::max(x, 0);
  static_cast<void>(sum);
}

[[gnu::noinline]] void leak() {
  for (int i = 0; i < 100; ++i) *static_cast<volatile int*>(new int) = i;
}

void probed(int x) {
  LAWFUL_PRE("natural", x >= 0);
  overflows(x);
}

void races(int x) {
  volatile int shared = 0;
  const std::jthread other([&] { shared = 1; });
  if (x >= 10) shared = 2;
}

}  // namespace

int main(int argc, char** argv) {
  using lawful::law;
  if (std::getenv("AT_START") != nullptr) overflows(10), leak();
  return lawful::run(argc, argv,
                     {law("overruns", overruns), law("overflows", overflows),
                      law("leaks", [](int x) { x >= 10 ? leak() : void(); }), law("races", races),
                      law("overflows again", overflows), law("races again", races),
                      lawful::probe<&probed>(), law("passes", [](int) {})});
}
