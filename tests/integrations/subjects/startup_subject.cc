// A program that does, as it starts, what the words in $DOES say, and laws that then die.
#include <fcntl.h>
#include <lawful/contract_laws.h>
#include <lawful/gtest.h>
#include <unistd.h>
#ifndef _WIN32
#include <netinet/in.h>
#include <sys/file.h>
#include <sys/wait.h>
#endif

#include <condition_variable>
#include <csignal>
#include <cstring>
#include <fstream>
#include <functional>
#include <mutex>
#include <thread>

namespace {

namespace gen = lawful::gen;
using namespace std::chrono_literals;

bool does(const char* word) {
  const char* words = std::getenv("DOES");
  return words != nullptr && std::strstr(words, word) != nullptr;
}

// The semaphore of libstdc++ 12 can miss its release.
class Permit {
 public:
  void release() {
    const std::lock_guard lock(mutex_);
    is_free_ = true;
    freed_.notify_one();
  }
  void acquire() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return is_free_; });
    is_free_ = false;
  }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  bool is_free_ = false;
};

// One thread that outlives every case, and blocks every signal.
class Pool {
 public:
  Pool() {
    std::thread([this] {

#ifndef _WIN32
      sigset_t all;
      sigfillset(&all);
      if (does("mask")) ::pthread_sigmask(SIG_BLOCK, &all, nullptr);
#endif
      for (;; done_.release()) given_.acquire(), task_();
    }).detach();
  }
  void run(std::function<void()> task) {
    task_ = std::move(task);
    given_.release();
    done_.acquire();
  }

 private:
  std::function<void()> task_;
  Permit given_;
  Permit done_;
};

Pool* pool = nullptr;

void on_pool(const std::function<void()>& task) { pool != nullptr ? pool->run(task) : task(); }

__attribute__((no_sanitize("undefined"))) void segfault() {
  *static_cast<volatile int*>(nullptr) = 1;
}

#define DIES(name, ...)    \
  LAW(Dies, name, int x) { \
    on_pool([x] {          \
      if (x >= 10) {       \
        __VA_ARGS__;       \
      }                    \
    });                    \
  }

DIES(Segfault, segfault())
DIES(Stuck, std::this_thread::sleep_for(1h))
DIES(QuietExit, ::_exit(0))
#ifndef _WIN32
DIES(Killed, ::kill(::getpid(), SIGKILL))
DIES(ClosedPipe, int ends[2]; (void)!::pipe(ends); ::close(ends[0]);
     (void)!::write(ends[1], "x", 1))
#endif
DIES(InItsOwnHandler, std::signal(SIGSEGV, [](int) { ::_exit(0); }), segfault())

LAW(Dies, InAGenerator, bool /*b*/) {
  lawful::draw("n", gen::any<int>().map([](int n) { return n < 10 ? n : (std::abort(), n); }));
}
LAW_WITH(Dies, InAnArgument,
         (gen::any<int>().map([](int n) { return n < 10 ? n : (std::abort(), n); })), int /*n*/) {}
LAW_WITH(Dies, AsIsKnown, (lawful::known_failure("not yet")), int x) {
  if (x >= 10) std::abort();
}

int share(int parts) {
  LAWFUL_PRE("natural", parts >= 0);
  if (parts >= 10) std::exit(0);
  return parts;
}
struct Divider {
  void divide(int parts) { last = share(parts < 0 ? 0 : parts); }
  int last = 0;
};
TEST(Dies, InAProbe) { EXPECT_LAW(lawful::probe<&share>()); }
TEST(Dies, InAnObjectLaw) {
  EXPECT_LAW(lawful::object_law("divider", gen::constant(Divider()),
                                lawful::operation<&Divider::divide>()));
}

bool is_prepared = false;
TEST(Needs, Preparing) { is_prepared = true; }
LAW(Needs, TheEarlierTest, int x) {
  if (!is_prepared || x >= 10) std::abort();
}

// It writes one byte too many, which glibc notices only when it is asked to check.
LAW(Heap, IsDamaged, int x) {
  char* volatile block = static_cast<char*>(std::malloc(100));
  std::memset(block, 1, x >= 10 ? 101 : 100);
  std::free(block);
  static int calls = 0;
  if (does("soon") && ++calls == 900) std::abort();
}
TEST(Heap, ThenKills) { std::abort(); }

LAW(Lives, OnThePool, int x) {
  on_pool([x] { lawful::label("positive", x > 0); });
}
LAW(Lives, AndIsAlone, int /*x*/) {
  static int calls = 0;
  EXPECT_EQ(++calls, 1);
}
LAW(Lives, UnlessItIsSlow, int x) {
  if (x == 0) std::this_thread::sleep_for(does("mended") ? 0ms : 900ms);
}

// Each of these needs the result of the last, so a worker must be given it.
int check_plainly() {
  for (const int limit : {20, 15, 10}) {
    const lawful::Law law = lawful::law("plain", [limit](int x) {
      on_pool([=] {
        if (x >= limit) std::abort();
      });
    });
    const lawful::Result result = lawful::check(law, {.isolate = true});
    std::puts(lawful::report(result).c_str());
    if (result.final_case.text() != "arg1 = " + std::to_string(limit)) return 1;
  }
  return 0;
}

#ifndef _WIN32
// The port is any that is free at first, and the same from then on.
bool bind_port() {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  std::ifstream("port") >> address.sin_port;
  const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  return ::bind(socket, any, size) == 0 && ::listen(socket, 1) == 0 &&
         ::getsockname(socket, any, &size) == 0 && std::ofstream("port") << address.sin_port;
}
#endif

bool start() {
#ifndef _WIN32
  if (does("flock") && ::flock(::open("lock", O_CREAT | O_RDWR, 0600), LOCK_EX) != 0) return false;
  if (does("trylock") && ::flock(::open("lock", O_CREAT | O_RDWR, 0600), LOCK_EX | LOCK_NB) != 0)
    return false;
  if (does("bind") && !bind_port()) return false;
  if (does("setenv") && (std::getenv("STARTED") != nullptr || ::setenv("STARTED", "1", 1) != 0))
    return false;
  if (does("close")) ::closefrom(3);
  if (does("sigchld")) std::signal(SIGCHLD, SIG_IGN);
#endif
  if (does("once") && ::open("once", O_CREAT | O_EXCL, 0600) < 0) return false;
  if (does("chdir") && ::chdir("tmp") != 0) return false;
  if (does("handler")) std::signal(SIGSEGV, [](int) { ::_exit(0); });
  if (does("read") && std::getchar() != 'y') return false;
  if (does("pool")) pool = new Pool;
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  if (!start()) return std::fputs("cannot start\n", stderr), 2;
  if (does("plain")) return check_plainly();

#ifndef _WIN32
  if (does("parent")) return std::printf("parent %d\n", ::getppid()), 7;
  if (int status = 0; does("fork") && ::fork() > 0) return ::wait(&status), status == 0 ? 0 : 1;

#endif
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
