// Laws for the runner's tests.
#include <lawful/runner.h>

#include <cstdlib>
#include <thread>

namespace {

lawful::Suite halving_laws(int rounding) {
  const auto positive = lawful::gen::integer<int>(1, 1000).named("n");
  return {
      "halving",
      {lawful::law("shrinks", positive, [=](int n) { return (n + rounding) / 2 < n; }),
       lawful::law("is not negative", positive, [=](int n) { return (n + rounding) / 2 >= 0; })}};
}

lawful::Suite chosen_laws() {
  const std::string_view choice = std::getenv("SUITE") == nullptr ? "" : std::getenv("SUITE");
  if (choice == "twice") return halving_laws(0).named("down");
  if (choice == "misuse") return lawful::law("empty", lawful::gen::integer<int>(1, 0), [](int) {});
  if (choice == "threads") {
    const auto spawns = [](int x) { std::jthread([x] { LAWFUL_ASSERT(x < 10); }); };
    const auto waits = [](int) { std::this_thread::sleep_for(std::chrono::microseconds(100)); };
    return {"threads", {lawful::law("waits", waits), lawful::law("spawns", spawns)}};
  }
  if (choice == "ahead") {
    return lawful::law("slow", lawful::gen::integer<int>(0, 1 << 30), [](int x) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      if (x == 4) std::abort();
      return x == 0;
    });
  }
  if (choice == "crash")
    return lawful::law("aborts", [](int x) { return x < 10 || (std::abort(), false); });
  return lawful::law("it's $(odd) *\n\xff", [](int x) { return x < 10; });
}

}  // namespace

int main(int argc, char** argv) {
  return lawful::run(argc, argv,
                     {chosen_laws(), halving_laws(0).named("down"), halving_laws(1).named("up")});
}
