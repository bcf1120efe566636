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
#include <iostream>
#include <system_error>

#include "descriptor.h"
#include "lawful/detail/run.h"
#include "mailbox.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();

namespace lawful::detail {
namespace {

using Clock = std::chrono::steady_clock;

bool (*framework_has_failed)() = [] { return false; };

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

void watch_framework(bool (*has_failed)()) { framework_has_failed = has_failed; }

bool can_check_leaks() {
  return __lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() == 0;
}

namespace {

// `last_change`, if it is not 0, stops the case there, to take it down as it was then.
[[noreturn]] void be_child(const ChildRules& rules, Running& running, shrink::Record& used,
                           FunctionRef<Outcome()> evaluate, Mailbox& mailbox,
                           std::uint64_t last_change) {
  std::uint64_t change = 0;
  running.on_change = [&] {
    // Sending a large case after each draw would take quadratic time.
    constexpr std::size_t small_case = 256;
    if (++change != last_change && change > 1 && used.size() > small_case)
      return mailbox.fall_behind(change);
    mailbox.send({false, {.called_law = running.in_body, .shown = running.shown}, used});
    if (change == last_change) ::_exit(0);
  };
  const bool had_failed = framework_has_failed();
  Outcome outcome = evaluate();
  if (outcome.verdict != Outcome::Verdict::failed) {
    if (!had_failed && framework_has_failed()) {
      outcome.verdict = Outcome::Verdict::failed;
      outcome.fault = {.kind = Fault::Kind::misuse,
                       .message =
                           "A test framework's assertion failed where Lawful cannot see it; use "
                           "LAWFUL_ASSERT, or run the law with EXPECT_LAW."};
    } else if (rules.checks_leaks && outcome.called_law &&
               __lsan_do_recoverable_leak_check() != 0) {
      outcome.verdict = Outcome::Verdict::failed;
      outcome.fault = {Fault::Kind::crash, std::string(sanitizer_label)};
    }
  }
  flush_output();
  mailbox.send({true, std::move(outcome), used});
  ::_exit(0);
}

// Runs `work` in a process of its own, and says how that ended.
std::string run_process(const ChildRules& rules, const Descriptor& errors,
                        FunctionRef<void()> work) {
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
    work();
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
  if (!in_time) return "a hang (no end within " + std::to_string(rules.time_limit.count()) + " ms)";
  return WIFSIGNALED(status) ? std::string(signal_name(WTERMSIG(status)))
                             : "exit with code " + std::to_string(WEXITSTATUS(status));
}

}  // namespace

Outcome in_child(const ChildRules& rules, Running& running, shrink::Record& used,
                 FunctionRef<Outcome()> evaluate) {
  Mailbox mailbox;
  const Descriptor errors = Descriptor::in_memory();
  const std::string ending =
      run_process(rules, errors, [&] { be_child(rules, running, used, evaluate, mailbox, 0); });
  Snapshot snapshot = mailbox.receive();
  Outcome& outcome = snapshot.outcome;
  if (!snapshot.finished) {
    if (const std::uint64_t missed = mailbox.behind(); missed > 0) {
      const ChildRules quietly{rules.time_limit, false, true};
      run_process(quietly, Descriptor::in_memory(),
                  [&] { be_child(quietly, running, used, evaluate, mailbox, missed); });
      snapshot = mailbox.receive();
    }
    for (std::size_t at = snapshot.used.size(); at-- > 0;) {
      if (snapshot.used[at].size == shrink::unclosed) shrink::close(snapshot.used, at);
    }
    outcome.verdict = Outcome::Verdict::failed;
    outcome.fault = {Fault::Kind::crash, ending};
  }
  used = std::move(snapshot.used);
  if (outcome.verdict == Outcome::Verdict::failed && outcome.fault.kind == Fault::Kind::crash)
    add_cause(outcome.fault, errors.contents());
  if (!rules.quiet) copy_contents(errors.number(), STDERR_FILENO);
  return std::move(outcome);
}

}  // namespace lawful::detail
