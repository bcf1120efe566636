// Child processes, and the memory that they share with their parent.
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <utility>

#include "posix.h"

namespace lawful::detail::platform {
namespace {

// A program that ignores SIGCHLD, or reaps every child, would hide how ours ended. So the signal
// has its default action while we have any.
struct ChildSignal {
  static inline struct sigaction programs{};
  ChildSignal() {
    const struct sigaction by_default{};
    ::sigaction(SIGCHLD, &by_default, &programs);
  }
  ChildSignal(const ChildSignal&) = delete;
  ~ChildSignal() {
    ::sigaction(SIGCHLD, &programs, nullptr);
    if (programs.sa_handler != SIG_DFL) ::raise(SIGCHLD);  // For its children that ended meanwhile.
  }
};

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

constexpr std::array passed_on{SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGALRM};
std::atomic<pid_t> attended = 0;
std::atomic<int> last_from_outside = 0;

void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  if (info->si_code <= 0 && info->si_pid == attended) return;
  if (signal != SIGUSR1 && signal != SIGUSR2) last_from_outside = signal;
  // The terminal has sent its own to both processes.
  if (info->si_code <= 0 || (signal != SIGINT && signal != SIGQUIT)) ::kill(attended, signal);
}

}  // namespace

SharedMemory::SharedMemory(std::size_t size, bool for_fresh_start) : size_(size) {
  if (for_fresh_start) {
    file_ = new_memory_file();
    checked(::ftruncate(static_cast<int>(file_), static_cast<off_t>(size)), "ftruncate");
  }
  data_ = ::mmap(nullptr, size, PROT_READ | PROT_WRITE,
                 MAP_SHARED | (for_fresh_start ? 0 : MAP_ANONYMOUS), static_cast<int>(file_), 0);
  if (data_ == MAP_FAILED) checked(-1, "mmap");
}

SharedMemory::~SharedMemory() {
  ::munmap(data_, size_);
  if (file_ >= 0) ::close(static_cast<int>(file_));
}

void* open_shared_memory(std::uint64_t number) {
  const auto file = static_cast<int>(number);
  struct stat facts{};
  ::fstat(file, &facts);
  void* memory = ::mmap(nullptr, static_cast<std::size_t>(facts.st_size), PROT_READ | PROT_WRITE,
                        MAP_SHARED, file, 0);
  return memory == MAP_FAILED ? nullptr : (::close(file), memory);
}

std::string Ending::text() const {
  switch (signal) {
    case 0:
      return code == unknown_code ? "a call of exit" : "exit with code " + std::to_string(code);
    case SIGSEGV: return "SIGSEGV (a bad address or a stack overflow)";
    case SIGABRT: return "SIGABRT (abort)";
    case SIGBUS: return "SIGBUS (a bad address)";
    case SIGFPE: return "SIGFPE (an arithmetic fault)";
    case SIGILL: return "SIGILL (an illegal instruction)";
    case SIGTRAP: return "SIGTRAP (a trap)";
    case SIGPIPE: return "SIGPIPE (a closed pipe)";
    case SIGKILL: return "SIGKILL";
    case SIGINT: return "SIGINT";
    case SIGTERM: return "SIGTERM";
    default: return "signal " + std::to_string(signal) + " (" + ::strsignal(signal) + ")";
  }
}

bool Ending::may_be_from_heap() const {
  return signal == SIGABRT || signal == SIGSEGV || signal == SIGBUS;
}

struct Process::System {
  // Returns in both processes, with an id of 0 in the child.
  void spawn(bool stands_in);

  pid_t id = 0;
  int streams[2] = {-1, -1};
  std::shared_ptr<void> sees_children_end;
};

void Process::System::spawn(bool stands_in) {
  {
    static std::mutex mutex;
    static auto& shared = *new std::weak_ptr<void>;
    const std::lock_guard lock(mutex);
    if (!(sees_children_end = shared.lock()))
      shared = sees_children_end = std::make_shared<ChildSignal>();
  }
  // Bazel forbids a test to make process groups, and ends a test's processes itself.
  const bool leads_group = !stands_in && std::getenv("TEST_SRCDIR") == nullptr;
  std::array<std::array<int, 2>, 2> pipes{};
  for (std::size_t i = 0; i < 2 && !stands_in; ++i) {
    checked(::pipe(pipes[i].data()), "pipe");
    for (const int end : pipes[i]) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    ::fcntl(streams[i] = pipes[i][0], F_SETFL, O_NONBLOCK);
  }
  flush_output();
  const pid_t parent = ::getpid();
  id = ::fork();
  const int error = errno;
  if (leads_group && id >= 0) ::setpgid(id, id);
  for (std::size_t i = 0; i < 2 && !stands_in; ++i) {
    if (id == 0) ::dup2(pipes[i][1], static_cast<int>(i) + 1);
    ::close(pipes[i][1]);
    if (id <= 0) ::close(std::exchange(streams[i], -1));
  }
  if (id < 0) throw std::system_error(error, std::generic_category(), "fork");
  if (id > 0) return;
  end_with_parent();
  if (::getppid() != parent) ::_exit(1);
  ::sigaction(SIGCHLD, &ChildSignal::programs, nullptr);
  const rlimit no_core{0, 0};
  if (!stands_in) ::setrlimit(RLIMIT_CORE, &no_core);
}

Process::Process(int adopted) : system_(std::make_shared<System>()) { system_->id = adopted; }

Process::Process(FunctionRef<void()> work) : Process(0) {
  system_->spawn(false);
  if (system_->id > 0) return;
  system_->sees_children_end.reset();
  work();
  exit_at_once(0);
}

Process::Process(const Launch& launch) : Process(0) {
  const std::vector<std::string> variables =
      environment_for(launch, static_cast<std::uint64_t>(launch.memory.file_), temporary_);
  // Input from a file can be read again. Any other has been used up, or is not ours to take.
  const std::string input = input_is_file() ? path_of_input() : "/dev/null";
  const std::string program = program_path();
  const std::vector<char*> arguments = pointers_to(launch.arguments);
  const std::vector<char*> environment = pointers_to(variables);

  system_->spawn(launch.stands_in);
  if (system_->id > 0) return;
  if (!launch.stands_in) {
    ::dup2(::open(input.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    const sigset_t none{};
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
  }
  ::fcntl(static_cast<int>(launch.memory.file_), F_SETFD, 0);
  if (startup().folder.empty() || ::chdir(startup().folder.c_str()) == 0)
    ::execve(program.c_str(), arguments.data(), environment.data());
  ::_exit(127);
}

Process::~Process() {
  if (system_->id > 0) {
    ::kill(-system_->id, SIGKILL);
    ::kill(system_->id, SIGKILL);
    while (::waitpid(system_->id, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
  for (const int stream : system_->streams) {
    if (stream >= 0) ::close(stream);
  }
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove_all(temporary_, ignored);
}

std::unique_ptr<Process> Process::stand_in() {
  auto copy = std::make_unique<Process>(0);
  copy->system_->spawn(true);
  return copy->system_->id == 0 ? nullptr : std::move(copy);
}

Ending Process::attend(FunctionRef<bool()> must_end, bool& interrupted) {
  attended = system_->id;
  struct sigaction passing{};
  passing.sa_sigaction = pass_on;
  passing.sa_flags = SA_SIGINFO;
  std::array<struct sigaction, passed_on.size()> previous{};
  for (std::size_t i = 0; i < passed_on.size(); ++i)
    ::sigaction(passed_on[i], &passing, &previous[i]);
  sigset_t child_ended{};
  sigset_t mask{};
  sigaddset(&child_ended, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &child_ended, &mask);
  while (!ending()) {
    await_blocked_signal(child_ended, std::chrono::milliseconds(10));
    if (must_end()) ::kill(system_->id, SIGKILL);
  }
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  for (std::size_t i = 0; i < passed_on.size(); ++i)
    ::sigaction(passed_on[i], &previous[i], nullptr);
  interrupted =
      last_from_outside != 0 && (ending_->signal == 0 || ending_->signal == last_from_outside);
  ::waitpid(std::exchange(system_->id, 0), nullptr, 0);
  return *ending_;
}

void Process::wait(std::chrono::microseconds time) {
  std::array<pollfd, 2> streams{
      {{system_->streams[0], POLLIN, 0}, {system_->streams[1], POLLIN, 0}}};
  if (!await_streams(streams, time)) return;
  for (std::size_t i = 0; i < 2; ++i) {
    if (streams[i].revents == 0) continue;
    std::array<char, 1U << 16U> buffer;  // All that a pipe holds.
    const ssize_t size = ::read(system_->streams[i], buffer.data(), buffer.size());
    if (size > 0) printed_[i].append(buffer.data(), static_cast<std::size_t>(size));
    if (size == 0) ::close(std::exchange(system_->streams[i], -1));
  }
}

std::optional<Ending> Process::ending() {
  // It is not reaped yet, so that its id cannot go to another process before we are done with it.
  siginfo_t info{};
  if (ending_) return ending_;
  if (::waitid(P_PID, static_cast<id_t>(system_->id), &info, WEXITED | WNOHANG | WNOWAIT) != 0)
    return ending_ = Ending{.signal = SIGKILL};
  if (info.si_pid == 0) return std::nullopt;
  return ending_ = info.si_code == CLD_EXITED ? Ending{.code = info.si_status}
                                              : Ending{.signal = info.si_status};
}

void end_as(const Ending& ending) {
  flush_output();
  leave_no_core_dump();
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  const sigset_t none{};
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (ending.signal != 0) std::signal(ending.signal, SIG_DFL);
  // Valgrind would write this process's summary or profile over that of the real run.
  if (is_under_valgrind()) {
    const std::string command = ending.signal == 0
                                    ? "exit " + std::to_string(ending.code)
                                    : "kill -" + std::to_string(ending.signal) + " $$";
    ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  }
  if (ending.signal != 0) ::raise(ending.signal);
  ::_exit(ending.signal != 0 ? 128 + ending.signal : ending.code);
}

}  // namespace lawful::detail::platform
