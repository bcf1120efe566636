// One run of one law, with the hooks that the adapters need. `check` is this with none of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lawful/detail/running.h"

namespace lawful::detail {

class Guard;

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void thread_started() {}
  virtual void replaying(const Case& /*shown*/) {}  // Before the body runs.
  virtual void found(const Result& /*result*/) {}   // Before shrinking starts.
  virtual void improved(std::string_view /*packed*/) {}
  virtual void saved_case_passed(std::size_t /*index*/, bool /*stale*/) {}

  // Describing every case takes it off the fast path.
  virtual bool wants_every_case() const { return false; }
  virtual void ran(const Outcome& /*outcome*/, Result::Origin /*origin*/) {}

  Guard* guard = nullptr;  // How a signal handler gets from a thread's case to its law.
};

// A case that a process died in.
struct Suspect {
  bool generated = false;
  std::uint64_t index = 0;
  Fault fault{};
};

struct Plan {
  // The one case to run, in place of all others: a token, or for `fuzzed`, bytes.
  struct Only {
    Result::Origin origin;
    std::string text;
  };

  Options options{};
  std::optional<Only> only{};
  std::vector<std::string> saved{};
  std::optional<Suspect> suspect{};
  Observer* observer = nullptr;
};

Result run(const Law& law, const Plan& plan);

std::uint64_t fresh_seed();

// Lets a child process see a framework's assertion fail where nothing intercepts it. In the
// parent, the framework sees that itself.
void watch_framework(bool (*has_failed)());

// A result for a law that could not be run.
Result misuse_result(std::string law, std::string message);

}  // namespace lawful::detail
