#include "lawful/detail/guard.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "descriptor.h"
#include "isolation.h"

namespace lawful::detail {
namespace {

constexpr std::string_view errand_variable = "LAWFUL_ERRAND";
constexpr std::array signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGINT, SIGTERM};

// Causes that are not signals.
constexpr int exited = 1000;
constexpr int sanitized = 1001;

std::string_view cause_name(int cause) {
  return cause == exited      ? "a call of exit"
         : cause == sanitized ? sanitizer_label
                              : signal_name(cause);
}

// A copy must run its one law, and leave the results and shard files of the real run alone.
bool is_inherited(std::string_view variable) {
  constexpr std::array<std::string_view, 7> dropped{"GTEST_",
                                                    "TEST_SHARD_",
                                                    "TEST_TOTAL_SHARDS=",
                                                    "XML_OUTPUT_FILE=",
                                                    "TEST_PREMATURE_EXIT_FILE=",
                                                    "TESTBRIDGE_",
                                                    errand_variable};
  return std::ranges::none_of(
      dropped, [&](std::string_view prefix) { return variable.starts_with(prefix); });
}

// A handler needs a stack of its own to run after an overflow.
class SignalStack {
 public:
  SignalStack() {
    stack_t current{};
    if (::sigaltstack(nullptr, &current) != 0 || (current.ss_flags & SS_DISABLE) == 0) return;
    memory_.resize(std::size_t{1} << 17U);
    const stack_t own{memory_.data(), 0, memory_.size()};
    ::sigaltstack(&own, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  ~SignalStack() {
    const stack_t none{nullptr, SS_DISABLE, 0};
    if (!memory_.empty()) ::sigaltstack(&none, nullptr);
  }

 private:
  std::vector<char> memory_;
};

}  // namespace

// Process-wide, and in place only while some law is running.
struct Handlers {
  static inline std::mutex mutex;
  static inline int guards = 0;
  static inline std::array<struct sigaction, signals.size()> previous{};
  static inline std::atomic<pid_t> owner = 0;  // A death test's child is not ours to report on.
  static inline int output = STDOUT_FILENO;
  static inline int folder = -1;

  struct Scene {
    Guard* guard = nullptr;
    Running* running = nullptr;
  };

  [[gnu::no_sanitize_thread]] static Scene scene() {
    Running* running = Running::nearest();
    while (running != nullptr && running->observer == nullptr) running = running->outer;
    if (running == nullptr || ::getpid() != owner.load(std::memory_order_relaxed)) return {};
    return {running->observer->guard, running};
  }

  static void on_signal(int signal, siginfo_t* info, void* /*context*/) {
    const int saved_errno = errno;
    const struct sigaction& theirs =
        previous[static_cast<std::size_t>(std::ranges::find(signals, signal) - signals.begin())];
    if (const auto [guard, running] = scene(); guard != nullptr) {
      if (signal == SIGINT || signal == SIGTERM) {
        guard->say_where(signal, running->position);
      } else {
        guard->start_copy(signal, running->position);
        // If the case passes in the copy, a handler of the user's may be about to mend the fault.
        if (theirs.sa_handler == SIG_DFL || guard->reproduced_) guard->print_report();
      }
    }
    // A fault happens again on return. A signal that was sent, or a trap, has to be raised anew.
    ::sigaction(signal, &theirs, nullptr);
    if (info->si_code <= 0 || signal == SIGINT || signal == SIGTERM || signal == SIGTRAP)
      ::raise(signal);
    errno = saved_errno;
  }

  static void on_exit() {
    const auto [guard, running] = scene();
    if (guard == nullptr) return;
    std::fflush(nullptr);
    guard->start_copy(exited, running->position);
    guard->print_report();
    ::_exit(1);
  }

  static void install() {
    const std::lock_guard lock(mutex);
    if (guards++ > 0) return;
    if (owner.exchange(::getpid()) == 0) {
      std::atexit(on_exit);
      std::at_quick_exit(on_exit);
    }
    // The law may redirect its output, or change its folder, before it crashes.
    output = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    folder = ::open(".", O_PATH | O_CLOEXEC);
    struct sigaction ours {};
    ours.sa_sigaction = on_signal;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    for (std::size_t i = 0; i < signals.size(); ++i) {
      ::sigaction(signals[i], &ours, &previous[i]);
      if (previous[i].sa_handler == SIG_IGN) ::sigaction(signals[i], &previous[i], nullptr);
    }
  }

  static void uninstall() {
    const std::lock_guard lock(mutex);
    if (--guards > 0) return;
    for (std::size_t i = 0; i < signals.size(); ++i) {
      struct sigaction current {};
      ::sigaction(signals[i], &previous[i], &current);
      if (current.sa_sigaction != on_signal) ::sigaction(signals[i], &current, nullptr);
    }
    ::close(output);
    ::close(folder);
  }
};

const std::optional<Errand>& errand() {
  static const std::optional<Errand> given = []() -> std::optional<Errand> {
    const char* text = std::getenv(std::string(errand_variable).c_str());
    if (text == nullptr) return std::nullopt;
    std::vector<std::uint64_t> n;
    for (const absl::string_view field : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
      if (!absl::SimpleAtoi(field, &n.emplace_back())) return std::nullopt;
    }
    ::unsetenv(std::string(errand_variable).c_str());
    if (n.size() != 6) return std::nullopt;
    const Fault fault{Fault::Kind::crash, std::string(cause_name(static_cast<int>(n[4])))};
    return Errand{n[0], n[1], {n[2] != 0, n[3], fault}, static_cast<int>(n[5])};
  }();
  return given;
}

Guard::Guard(Script script) : script_(std::move(script)) {
  for (std::string& argument : script_.arguments) arguments_.push_back(argument.data());
  arguments_.push_back(nullptr);
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (is_inherited(*variable)) environment_.push_back(*variable);
  }
  environment_.insert(environment_.end(), {errand_text_.data(), nullptr});
  prepare_thread();
  Handlers::install();
}

Guard::~Guard() {
  Handlers::uninstall();
  if (report_file_ >= 0) ::close(report_file_);
}

void Guard::prepare_thread() { static thread_local const SignalStack stack; }

void Guard::set_best(std::string command) {
  const int spare = best_index_ == 0 ? 1 : 0;
  best_[static_cast<std::size_t>(spare)] = std::move(command);
  best_index_ = spare;
}

void Guard::say_where(int cause, const Position& position) const {
  const auto say = [](auto... parts) { (write_all(Handlers::output, parts), ...); };
  say("\nLaw ", std::string_view(script_.name), " was stopped by ", cause_name(cause), ".\n");
  if (const int best = best_index_; best >= 0) {
    say("Best case so far:  ", std::string_view(best_[static_cast<std::size_t>(best)]), "\n");
  } else if (position.generated) {
    std::array<char, 24> digits{};
    const std::string_view index(
        digits.data(), std::to_chars(digits.begin(), digits.end(), position.index.load()).ptr);
    say("Running case:      ", std::string_view(script_.before_index), index,
        std::string_view(script_.after_index), "\n");
  }
}

void Guard::start_copy(int cause, const Position& position) {
  if (started_.exchange(true)) {
    // Another thread has crashed first, and the process must live until its copy is done.
    while (!finished_) ::sleep(1);
    return;
  }
  say_where(cause, position);
  if (script_.starts_copy) report_file_ = ::memfd_create("lawful", 0);
  if (report_file_ >= 0) {
    char* out = std::ranges::copy(errand_variable, errand_text_.data()).out;
    *out++ = '=';
    for (const std::uint64_t field :
         {script_.law, script_.seed, std::uint64_t{position.generated.load()},
          position.index.load(), static_cast<std::uint64_t>(cause),
          static_cast<std::uint64_t>(report_file_)}) {
      out = std::to_chars(out, errand_text_.end(), field).ptr;
      *out++ = ' ';
    }
    // Not fork, which runs handlers that take locks.
    const long copy = ::syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
    if (copy == 0) {
      ::prctl(PR_SET_PDEATHSIG, SIGKILL);
      const std::uint64_t none_blocked = 0;
      ::syscall(SYS_rt_sigprocmask, SIG_SETMASK, &none_blocked, nullptr, sizeof none_blocked);
      const long nowhere = ::syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR);
      for (const int standard : {0, 1, 2}) ::syscall(SYS_dup3, nowhere, standard, 0);
      ::syscall(SYS_fchdir, Handlers::folder);
      ::syscall(SYS_execve, "/proc/self/exe", arguments_.data(), environment_.data());
      ::syscall(SYS_exit_group, 0);
    }
    int status = 0;
    while (copy > 0 && ::syscall(SYS_wait4, copy, &status, 0, nullptr) < 0 && errno == EINTR) {
    }
    reproduced_ = WIFEXITED(status) && WEXITSTATUS(status) == 1;
  }
  finished_ = true;
}

void Guard::print_report() {
  if (report_file_ < 0 || printed_.exchange(true)) return;
  write_all(Handlers::output, "\n");
  copy_contents(report_file_, Handlers::output);
}

[[gnu::no_sanitize_thread]] void Guard::on_sanitizer_report(bool can_wait) {
  if (Running* running = Running::nearest()) running->note_sanitizer_report();
  const auto [guard, running] = Handlers::scene();
  if (guard == nullptr || guard->sanitized_.exchange(true, std::memory_order_relaxed)) return;
  guard->reported_at_.generated.store(running->position.generated.load(std::memory_order_relaxed),
                                      std::memory_order_relaxed);
  guard->reported_at_.index.store(running->position.index.load(std::memory_order_relaxed),
                                  std::memory_order_relaxed);
  if (!can_wait) return;
  guard->start_copy(sanitized, guard->reported_at_);
  guard->print_report();
}

std::string Guard::sanitizer_findings() {
  if (!sanitized_) return {};
  start_copy(sanitized, reported_at_);
  return report_file_ < 0 ? "" : Descriptor(::dup(report_file_), "dup").contents();
}

}  // namespace lawful::detail
