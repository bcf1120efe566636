#include "outsiders.h"

#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include "scheduler.h"

namespace lawful::detail::threads {

constinit std::atomic<int> live_threads = 1;

namespace {

std::string line_about(int thread_id, const char* topic) {
  std::string line;
  std::getline(std::ifstream("/proc/self/task/" + std::to_string(thread_id) + "/" + topic), line);
  return line;
}

bool waits_for_good(int thread_id) {
  std::istringstream call(line_about(thread_id, "syscall"));
  long number = -1;
  std::uintptr_t futex = 0;
  std::uintptr_t timeout = 0;  // The fourth argument.
  call >> number >> std::hex >> futex >> timeout >> timeout >> timeout;
  return call && number == SYS_futex && timeout == 0 && !Locked::is_the_lock(futex);
}

// How much each has run, if all are waiting for good.
std::optional<std::string> look_at_others(FunctionRef<bool(int)> known) {
  std::string times;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task", error)) {
    const int id = std::stoi(entry.path().filename());
    if (known(id)) continue;
    if (!waits_for_good(id)) return std::nullopt;
    times += line_about(id, "schedstat") + "\n";
  }
  return times;
}

}  // namespace

bool is_blocked(int thread_id) {
  const std::string status = line_about(thread_id, "stat");
  const std::size_t end_of_name = status.rfind(") ");
  return end_of_name != std::string::npos && status[end_of_name + 2] == 'S';
}

// During one look, a thread could wake one that has been looked at, and then wait itself.
bool others_wait_for_good(FunctionRef<bool(int)> known) {
  const std::optional<std::string> first = look_at_others(known);
  return first && (first->empty() || first == look_at_others(known));
}

}  // namespace lawful::detail::threads
