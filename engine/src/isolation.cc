#include "isolation.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <system_error>

#include "descriptor.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();

namespace lawful::detail {
namespace {

using Clock = std::chrono::steady_clock;

// What a child has found so far. It sends one after each draw, so that a crash keeps its input.
struct Snapshot {
  bool finished = false;
  Outcome outcome{};
  shrink::Record used{};
};

// Moves a value to or from bytes. Both processes run the same program, so layouts and the
// addresses of string literals agree.
template <class T, class Bytes>
void transfer(T& value, Bytes& bytes) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    bytes(&value, sizeof value);
  } else if constexpr (Range<T>) {
    std::size_t size = value.size();
    transfer(size, bytes);
    value.resize(size);
    if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
      if (size > 0) bytes(value.data(), size * sizeof value[0]);
    } else {
      for (auto& element : value) transfer(element, bytes);
    }
  } else {
    with_fields(value, [&]<class... Fields>(const Fields&... fields) {
      (transfer(const_cast<Fields&>(fields), bytes), ...);
    });
  }
}

// Two files take turns, and a shared byte says which is whole: a child can be killed mid-write.
class Mailbox {
 public:
  void send(Snapshot snapshot) {
    std::string bytes;
    auto append = [&](const void* data, std::size_t size) {
      bytes.append(static_cast<const char*>(data), size);
    };
    transfer(snapshot, append);
    turn_ = turn_ == 'a' ? 'b' : 'a';
    const int file = (turn_ == 'a' ? a_ : b_).number();
    if (::lseek(file, 0, SEEK_SET) != 0 || !write_all(file, bytes) ||
        ::pwrite(whole_.number(), &turn_, 1, 0) != 1) {
      std::abort();
    }
  }

  Snapshot receive() const {
    Snapshot snapshot;
    const std::string turn = whole_.contents();
    if (turn.empty()) return snapshot;
    const std::string bytes = (turn == "a" ? a_ : b_).contents();
    auto read = [&, at = std::size_t{0}](void* data, std::size_t size) mutable {
      at += bytes.copy(static_cast<char*>(data), size, at);
    };
    transfer(snapshot, read);
    return snapshot;
  }

 private:
  Descriptor a_ = Descriptor::in_memory();
  Descriptor b_ = Descriptor::in_memory();
  Descriptor whole_ = Descriptor::in_memory();
  char turn_ = 0;
};

void flush_output() {
  std::cout.flush();
  std::fflush(stdout);
  std::fflush(stderr);
}

// Waits for the child to end, and leaves it to be reaped. False if the time ran out first.
bool await(pid_t child, int lifeline, std::chrono::milliseconds limit) {
  const Clock::time_point start = Clock::now();
  for (;;) {
    // The pipe closes as the child ends, unless a process that it started holds it open.
    pollfd closed{lifeline, POLLIN, 0};
    if (::poll(&closed, 1, 5) > 0) ::usleep(20);
    siginfo_t info{};
    if (::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        info.si_pid != 0)
      return true;
    if (limit.count() > 0 && Clock::now() - start > limit) return false;
  }
}

// Tells crashes apart by the line in which the runtime or a sanitizer names the cause.
void add_cause(Fault& fault, const std::string& errors) {
  const std::vector<std::string> lines = absl::StrSplit(errors, '\n', absl::SkipWhitespace());
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (const std::size_t at = line->find(": runtime error: "); at != std::string::npos) {
      fault.label = "undefined behaviour at " + line->substr(0, at);
      fault.message = line->substr(at + 2);
    } else if (absl::StartsWith(*line, "SUMMARY: ")) {
      const std::vector<std::string> words = absl::StrSplit(*line, ' ');
      const bool leak = absl::StrContains(*line, " leaked in ");
      fault.label =
          leak ? "a memory leak" : "a report from " + words[1].substr(0, words[1].size() - 1);
      // The place of an overflow is wherever the stack ran out, so only the kind counts.
      if (!leak && words.size() > 2)
        fault.label += " (" + words[2] + (words[2] == "data" ? " race)" : ")");
      fault.message = *line;
    } else if (absl::StrContains(*line, ": Assertion ") ||
               absl::StartsWith(*line, "terminate called")) {
      fault.label += ": " + *line;
      if (line + 1 != lines.end() && absl::StrContains(line[1], "what():")) fault.message = line[1];
    } else {
      continue;
    }
    return;
  }
  if (!lines.empty()) fault.message = "Its last words: " + shortened(lines.back(), 300);
}

}  // namespace

std::string_view signal_name(int signal) {
  switch (signal) {
    case SIGSEGV: return "SIGSEGV (a bad address or a stack overflow)";
    case SIGABRT: return "SIGABRT (abort)";
    case SIGBUS: return "SIGBUS (a bad address)";
    case SIGFPE: return "SIGFPE (an arithmetic fault)";
    case SIGILL: return "SIGILL (an illegal instruction)";
    case SIGTRAP: return "SIGTRAP (a trap)";
    case SIGKILL: return "SIGKILL";
    case SIGINT: return "SIGINT";
    case SIGTERM: return "SIGTERM";
    case SIGPIPE: return "SIGPIPE (a closed pipe)";
    default: return "a signal";
  }
}

bool can_check_leaks() {
  return __lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() == 0;
}

Outcome in_child(const ChildRules& rules, Running& running, shrink::Record& used,
                 FunctionRef<Outcome()> evaluate) {
  Mailbox mailbox;
  const Descriptor errors = Descriptor::in_memory();
  std::array<int, 2> ends{};
  const Descriptor lifeline(::pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1, "pipe");
  flush_output();
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child == 0) {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) ::_exit(1);
    const rlimit no_core{0, 0};
    ::setrlimit(RLIMIT_CORE, &no_core);
    ::dup2(errors.number(), STDERR_FILENO);
    if (rules.quiet) ::dup2(::open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    running.on_change = [&] {
      mailbox.send({false, {.called_law = running.in_body, .shown = running.shown}, used});
    };
    Outcome outcome = evaluate();
    const bool returned = outcome.verdict == Outcome::Verdict::passed ||
                          outcome.verdict == Outcome::Verdict::discarded;
    if (rules.checks_leaks && returned && __lsan_do_recoverable_leak_check() != 0) {
      outcome.verdict = Outcome::Verdict::failed;
      outcome.fault = {Fault::Kind::crash, std::string(sanitizer_label)};
    }
    flush_output();
    mailbox.send({true, std::move(outcome), used});
    ::_exit(0);
  }
  const int fork_error = errno;
  ::close(ends[1]);
  if (child < 0) throw std::system_error(fork_error, std::generic_category(), "fork");

  ::setpgid(child, child);
  const bool in_time = await(child, lifeline.number(), rules.time_limit);
  ::kill(-child, SIGKILL);
  ::kill(child, SIGKILL);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }

  Snapshot snapshot = mailbox.receive();
  Outcome& outcome = snapshot.outcome;
  used = std::move(snapshot.used);
  if (!snapshot.finished) {
    for (std::size_t at = used.size(); at-- > 0;) {
      if (used[at].size == shrink::unclosed) shrink::close(used, at);
    }
    outcome.verdict = Outcome::Verdict::failed;
    outcome.fault = {
        Fault::Kind::crash,
        !in_time ? "a hang (no end within " + std::to_string(rules.time_limit.count()) + " ms)"
        : WIFSIGNALED(status) ? std::string(signal_name(WTERMSIG(status)))
                              : "exit with code " + std::to_string(WEXITSTATUS(status))};
  }
  if (outcome.verdict == Outcome::Verdict::failed && outcome.fault.kind == Fault::Kind::crash) {
    add_cause(outcome.fault, errors.contents());
  }
  if (!rules.quiet) copy_contents(errors.number(), STDERR_FILENO);
  return std::move(outcome);
}

}  // namespace lawful::detail
