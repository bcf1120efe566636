// An instrumented program, whose laws fail only where guidance leads.
#include <lawful/gtest.h>
#include <lawful/machine.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <thread>

namespace {

namespace gen = lawful::gen;

bool is_secret(std::uint32_t magic, const std::string& word) {
  return magic == 0x5EC7A9D1 && word.starts_with("sesame");
}

LAW(Guided, Expects, std::uint32_t magic, const std::string& word) {
  EXPECT_FALSE(is_secret(magic, word));
}
LAW(Guided, Aborts, std::uint32_t magic, const std::string& word) {
  if (is_secret(magic, word)) std::abort();
}
LAW(Guided, Exits, std::uint32_t magic, const std::string& word) {
  if (is_secret(magic, word)) _exit(0);
}
LAW(Guided, Hangs, std::uint32_t magic) {
  if (magic == 0x5EC7A9D1) std::this_thread::sleep_for(std::chrono::hours(1));
}
LAW(Guided, Leaks, std::uint32_t magic, const std::string& word) {
  [[maybe_unused]] static int* volatile lost = nullptr;
  if (is_secret(magic, word)) lost = new int;
  lost = nullptr;
}
LAW(Guided, Draws, int count) {
  const std::uint32_t magic = lawful::draw("magic", gen::any<std::uint32_t>().no_shrink());
  const std::string word = lawful::draw(
      "word", gen::ascii().filter([](const std::string& text) { return !text.empty(); }));
  EXPECT_FALSE(count == 0 && is_secret(magic, word));
}
LAW_WITH(Guided, Maps,
         (gen::pair(gen::any<std::uint32_t>(), gen::ascii()).map([](const auto& both) {
           return is_secret(both.first, both.second);
         })),
         bool found) {
  EXPECT_FALSE(found);
}
LAW(Guided, ReadsToTheEndOfAPage, int /*unused*/) {
  static char* const pages = static_cast<char*>(
      mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(pages + 4096, 4096, PROT_NONE);
  std::memset(pages + 4092, 'a', 4);
  EXPECT_NE(std::strncmp(pages + 4092, "a keyword", 9), 0);
}
LAW(Guided, Passes, const std::string& text) {
  if (text.starts_with("first")) lawful::label("first");
  if (text.find("second") != std::string::npos) lawful::label("second");
  EXPECT_LT(text.size(), text.max_size());
}

struct Safe {
  void dial(int number) {
    stage = number == std::array{7341001, -90210333, 55500123, 0}[stage] && stage < 3 ? stage + 1
                                                                                      : stage;
  }
  bool opens() const { return stage == 3; }
  std::size_t stage = 0;
};

TEST(Guided, Machine) {
  EXPECT_LAW(lawful::state_machine(
      "stays shut", 0, [] { return Safe(); },
      lawful::command("dial").given(gen::any<int>()).run([](Safe& safe, int number) {
        safe.dial(number);
      }),
      lawful::command("open").run([](Safe& safe) { EXPECT_FALSE(safe.opens()); })));
}

}  // namespace
