// Laws that fail in every way. The tests run this program and read what it prints.
#undef NDEBUG
#include <gmock/gmock.h>
#include <lawful/gtest.h>
#include <lawful/runner.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/mman.h>
#include <sys/wait.h>
#endif

#include <cassert>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <list>
#include <thread>

namespace {

namespace gen = lawful::gen;
using List = std::vector<int>;

bool is_mended() { return std::getenv("MENDED") != nullptr; }

LAW(Plain, Passes, int x) { EXPECT_EQ(x, x); }
LAW(Plain, Expects, const List& xs, std::map<int, bool> /*unnamed*/) {
  if (std::getenv("COUNT") != nullptr) std::puts("called");
  EXPECT_TRUE(is_mended() || xs.size() < 3);
  ASSERT_TRUE(is_mended() || xs.size() < 3);
}
LAW_WITH(Plain, Late, (gen::integer<int>(0, 1 << 30), lawful::Options{.cases = 10}), int x) {
  EXPECT_NE(x % 4099, 2345);
}
LAW_WITH(Plain, Large, (gen::vector(gen::integer<int>(100, 999), 3000, 3000)), const List& xs) {
  EXPECT_EQ(xs.size(), 0U);
}
LAW_WITH(Plain, Misused, (gen::integer<int>(2, 1)), int /*x*/) {}
LAW(Plain, OnAThread, int x) {
  std::jthread([x] { EXPECT_LT(x, 10); });
}
LAW_WITH(Plain, RawBytes, (gen::bytes()), const std::string& s) {
  lawful::note(s);
  EXPECT_TRUE(s.find('\xff') == std::string::npos || s.find('\x01') == std::string::npos)
      << s << "]]>";
}
LAW(Plain, Skips, int x) {
  if (x > 5) GTEST_SKIP() << "no device";
}
LAW(Plain, FailsThenSkips, int x) {
  EXPECT_LT(x, 10);
  GTEST_SKIP();
}
void require_some(const List& xs) { ASSERT_FALSE(xs.empty()); }
LAW(Plain, StopsAtAFatalFailure, const List& xs) {
  require_some(xs);
  if (HasFatalFailure()) return;
  if (xs.empty()) std::abort();
}
TEST(Listened, StopsAtAFatalFailure) {
  struct Throws : testing::EmptyTestEventListener {
    void OnTestPartResult(const testing::TestPartResult& result) override {
      if (result.fatally_failed()) throw testing::AssertionException(result);
    }
  };
  testing::UnitTest::GetInstance()->listeners().Append(new Throws);
  EXPECT_LAW(lawful::law("stops", [](const List& xs) {
    require_some(xs);
    if (xs.empty()) std::abort();
  }));
}
LAW_WITH(Plain, HasADeathTest, (lawful::Options{.cases = 3}), int /*x*/) {
  EXPECT_DEATH((ADD_FAILURE(), std::abort()), "");
}
LAW(Plain, Labelled, bool b) {
  lawful::label("yes", b);
  lawful::assume(lawful::draw("n", gen::integer<int>(0, 9)) > 0);
}

LAW(Plain, PastTheFloor, int x) { EXPECT_NE(static_cast<unsigned>(x) % 30011, 12345U); }
LAW(Dies, PastTheFloor, int x) {
  if (static_cast<unsigned>(x) % 30011 == 12345) std::abort();
}
LAW(Dies, OnASmallCase, std::uint8_t x) {
  if (x == 77) std::abort();
}

LAW(Pinned, Rare, int x) { EXPECT_TRUE(is_mended() || x != 123456789); }
LAW_PIN(Pinned, Rare, "1uhRjDPiqtN51YeRw");
LAW(Pinned, Stale, bool /*b*/) {}
LAW_PIN(Pinned, Stale, "1_zvbDPiqtN51j2Yc");

struct Sink {
  MOCK_METHOD(void, put, (int));
};
LAW(Mock, Unexpected, int x) {
  Sink sink;
  EXPECT_CALL(sink, put(testing::Lt(10)));
  lawful::assume(x != 3);
  sink.put(x);
}

TEST(Mock, Leaked) {
  std::ofstream("kept").put('x');
  std::atexit([] { std::remove("kept"); });
  if (std::getenv("AWKWARD") != nullptr) {
    std::atexit([] { std::filesystem::remove_all("absent"); });
    std::atexit([] {
      if (!std::ofstream("last")) _exit(0);
    });
    std::atexit([] {
      while (!std::ofstream("last")) std::this_thread::yield();
    });
  }
  Sink of_the_test;
  EXPECT_CALL(of_the_test, put).Times(0);
  EXPECT_LAW(lawful::law("leaks", [](int x) {
    static auto& never_destroyed = *new std::list<Sink>;
    if (x >= 10 && !is_mended()) {
      EXPECT_CALL(never_destroyed.emplace_back(), put);
    }
  }));
  EXPECT_TRUE(std::ifstream("kept"));
}

class Fixture : public testing::Test {
 protected:
  static void SetUpTestSuite() { std::puts("suite set up"); }
  void SetUp() override {
    ASSERT_EQ(++alive, 1);
    base = lawful::draw("base", gen::integer<int>(0, 99));
  }
  void TearDown() override {
    --alive;
    EXPECT_LT(base + added, 150);
  }
  static inline int alive = 0;
  int base = 0;
  int added = 0;
};
LAW_F(Fixture, IsFresh, bool /*b*/) { EXPECT_EQ(added++, 0); }
LAW_F_WITH(Fixture, FailsInTearDown, (gen::integer<int>(0, 99)), int n) { added = n; }

LAW(Plain, Ignores, int x, int y) { EXPECT_LT(x, 10) << y; }

template <class T>
struct Typed : testing::Test {
  std::vector<T> held;
};
using Widths = testing::Types<std::int8_t, int>;
TYPED_TEST_SUITE(Typed, Widths, );
TYPED_LAW(Typed, Small, TypeParam x) {
  this->held.push_back(x);
  EXPECT_EQ(this->held.size(), 1U);
  EXPECT_TRUE(is_mended() || static_cast<long>(x) < 1000);
}
TYPED_LAW_WITH(Typed, Pinned, (gen::integer<TypeParam>(0, 9), lawful::Options{.cases = 1}),
               TypeParam x) {
  EXPECT_NE(x, 7);
}
LAW_PIN(Typed, Pinned, "1WpuGDHB30jM");

struct Bounded : testing::TestWithParam<int> {
  void SetUp() override { used += lawful::draw("start", gen::constant(0)); }
  int used = 0;
};
LAW_P_WITH(Bounded, Below, (gen::integer<int>(0, 100 * GetParam())), int x) {
  EXPECT_EQ(used++, 0);
  EXPECT_LT(x, 100 + GetParam());
}
INSTANTIATE_TEST_SUITE_P(All, Bounded,
                         testing::ValuesIn(std::getenv("LONGER") != nullptr ? List{0, 1, 2}
                                                                            : List{1, 2}));

class Limit {
 public:
  explicit Limit(int most) : most_(most) {}
  bool allows(int x) const { return x < most_ || is_mended(); }

 private:
  int most_;
};
struct Unprintable : testing::TestWithParam<Limit> {};
LAW_P_WITH(Unprintable, Below, (gen::integer<int>(0, 99)), int x) {
  EXPECT_TRUE(GetParam().allows(x));
}
INSTANTIATE_TEST_SUITE_P(All, Unprintable,
                         testing::ValuesIn(std::getenv("TURNED") != nullptr
                                               ? std::vector{Limit(100), Limit(50)}
                                               : std::vector{Limit(50), Limit(100)}));

TEST(Inline, StopsAtAFatalFailure) {
  EXPECT_LAW(lawful::law("guarded", [](const List& xs) {
    if (testing::Test::HasFailure()) std::abort();
    require_some(List(xs.size() < 3 ? 1 : 0));
    if (testing::Test::HasFatalFailure()) return;
    if (xs.size() >= 3) std::abort();
  }));
}

lawful::Suite odd_names() {
  lawful::Suite suite("names");
  for (const char* name : {"a-b: c; [d] *", "a b c d", "DISABLED_no", "'$(x)\n\xff"})
    suite.add(lawful::law(name, [](int x) { return x < 10; }));
  return suite.add(
      lawful::law("is known", lawful::known_failure("not yet"), [](int x) { return x < 10; }));
}
LAW_SUITE(Names, odd_names());
LAW_SUITE(Twice, odd_names().include(odd_names()));

TEST(Inline, TwoLaws) {
  EXPECT_LAW(lawful::law("first", [](int) {}), {.cases = 5, .seed = 1});
  EXPECT_LAW(lawful::law("second", [](int x) {
    return x < 10 || (std::getenv("CRASH") != nullptr && std::raise(SIGABRT) == 0);
  }));
}

TEST(Twins, OneName) {
  List limits{2147483647, is_mended() ? 2147483647 : 10};
  if (std::getenv("SWAPPED") != nullptr) std::swap(limits[0], limits[1]);
  if (std::getenv("ONLY_FIRST") != nullptr) limits.pop_back();
  for (const int limit : limits)
    EXPECT_LAW(lawful::law("bounded", [=](int x) { return x <= limit; }));
}

// Its first runs see only small numbers.
TEST(Repeated, Crashes) {
  static int runs = 0;
  const char* quiet = std::getenv("QUIET_RUNS");
  const std::uint64_t first_case = quiet != nullptr && ++runs <= std::atoi(quiet) ? 0 : 50;
  EXPECT_LAW(lawful::law("rare", [](int x) { return x < 10 || (std::abort(), false); }),
             {.cases = 1, .first_case = first_case});
}

TEST(Hidden, ByIsolation) {
  EXPECT_TRUE(
      lawful::check(lawful::law("hidden", [](int x) { EXPECT_EQ(x, 0); }), {.isolate = true})
          .passed());
}

TEST(Hidden, InTheRunner) {
  const char* const program = "runner";
  std::printf("code %d\n",
              lawful::run(1, &program, {lawful::law("hidden", [](bool b) { EXPECT_FALSE(b); })}));
}

int checked(int x) {
  EXPECT_LT(x, 10);
  return x;
}
LAW_WITH(Plain, InAGenerator, (gen::any<int>().map(checked).named("x")), int /*x*/) {}

#ifndef _WIN32
LAW_WITH(Plain, InAChild, (lawful::Options{.cases = 50}), int x) {
  if (::fork() == 0) {
    LAWFUL_ASSERT(x < 10);
    ::_exit(0);
  }
  int status = 0;
  ::wait(&status);
  EXPECT_EQ(status, 0);
}
#endif

#ifndef _WIN32
LAW_WITH(Plain, InAQuietChild, (lawful::Options{.cases = 50}), int x) {
  if (::fork() == 0) {
    EXPECT_LT(x, 10);
    ::_exit(0);
  }
  ::wait(nullptr);
}
#endif

LAW(Plain, FailsOnce, int /*x*/) {
  static int calls = 0;
  EXPECT_TRUE(is_mended() || ++calls != 20);
}

LAW(Dies, OnTheSecondSavedCase, int x) {
  if (is_mended() && x == 20) std::abort();
  EXPECT_TRUE(is_mended() || x < std::atoi(std::getenv("LIMIT")));
}

LAW(Dies, AfterManyDraws, bool /*b*/) {
  for (int i = 0; i < 300; ++i) {
    if (lawful::draw("n", gen::integer<int>(0, 9)) > 6 && i == 299) std::abort();
  }
}

__attribute__((no_sanitize("undefined"))) void segfault() {
  *static_cast<volatile int*>(nullptr) = 1;
}
int recurse(const volatile int* depth) {
  const volatile int next = *depth + 1;
  return next < 0 ? 0 : recurse(&next) + next;
}
int overflow() {
  const volatile int depth = 0;
  return recurse(&depth);
}

#define DIES(name, ...)                     \
  LAW(Dies, name, const List& xs) {         \
    if (xs.size() > 1 && xs.back() >= 10) { \
      __VA_ARGS__;                          \
    }                                       \
  }
DIES(Segfault, segfault())
DIES(Abort, std::abort())
DIES(Assert, assert(xs.empty()))
DIES(Terminate, std::jthread([] { throw std::runtime_error("lost"); }))
DIES(Overflow, overflow())
DIES(Exit, std::exit(0))
DIES(QuietExit, ::_exit(0))
DIES(ThreadOverflow, std::jthread{overflow})
DIES(Hang, std::this_thread::sleep_for(std::chrono::hours(1)))
DIES(Interrupt, std::raise(SIGINT))
DIES(Litter, std::ofstream(testing::TempDir() + "/" + std::to_string(::getpid())), std::abort())

LAW(Dies, AfterADraw, int /*x*/) {
  if (lawful::draw("n", gen::any<int>()) >= 10) std::abort();
}
LAW(Dies, WhileShrinking, int x) {
  static bool shrinking = false;
  shrinking = shrinking || x > 1000 || std::getenv("TEST_TMPDIR") != nullptr;
  if (shrinking && x == 256) std::abort();
  EXPECT_LE(x, 1000);
}
LAW(Dies, OnlyAfterManyCases, int /*x*/) {
  static int calls = 0;
  if (++calls == 50) std::abort();
}
#ifndef _WIN32
LAW(Dies, KilledWhileShrinking, const List& xs) {
  static int failures = 0;
  if (xs.size() > 8 && ++failures == 3)
    std::raise(std::getenv("TERMINATE") != nullptr ? SIGTERM : SIGKILL);
  EXPECT_LE(xs.size(), 8U);
}
#endif

#ifndef _WIN32
// A handler of the user's that mends the fault, as a lazy allocator's does.
TEST(Dies, NotWithAHandlerThatRecovers) {
  static void* page = ::mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  struct sigaction mend{};
  mend.sa_handler = [](int) { ::mprotect(page, 1, PROT_READ | PROT_WRITE); };
  ::sigaction(SIGSEGV, &mend, nullptr);
  EXPECT_LAW(lawful::law("touches", [](char c) {
    ::mprotect(page, 1, PROT_NONE);
    *static_cast<volatile char*>(page) = c;
  }));
}
#endif

}  // namespace
