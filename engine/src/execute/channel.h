// How two processes talk. It is all in shared memory, as a program may close any file.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>

#include "execute/executor.h"
#include "lawful/detail/platform.h"

namespace lawful::detail {

// Carries messages one way, from one thread at a time to one other.
class Pipe {
 public:
  // `wait` is called while the pipe is full, and says whether to go on. It allocates nothing, so a
  // dying process can use it.
  bool send(unsigned kind, std::string_view bytes, FunctionRef<bool()> wait);

 private:
  friend class Inbox;

  std::atomic<std::uint64_t> written_ = 0;
  std::atomic<std::uint64_t> read_ = 0;
  char ring_[std::size_t{1} << 20U];
};

class Inbox {
 public:
  struct Message {
    unsigned kind;
    std::string_view bytes;  // Valid until the next call.
  };

  // The next message, if all of it has come.
  std::optional<Message> next(Pipe& pipe);

 private:
  std::string bytes_;
  std::size_t start_ = 0;
};

// How long to wait before looking again, after so many looks in vain.
std::chrono::microseconds pause_after(std::uint64_t looks);
void pause(std::uint64_t looks);
inline constexpr auto wait_a_moment = [] { return pause(60), true; };

// What a process leaves to explain its death.
struct LastWords {
  // Tells crashes apart, by these and by what the process wrote to standard error.
  Fault explain(const platform::Ending& ending, const std::string& errors) const;

  std::atomic<int> signal = 0;  // The program's own handler may go on to call `exit`.
  platform::SanitizerReport report{};
};

struct WorkerRules {
  std::uint64_t law = 0;  // Tells the law from any other that a fresh start comes to.
  std::chrono::milliseconds case_time_limit{0};
  bool isolates = false;  // No two cases share a process, if processes are cheap.
  bool audits = false;
};

// All that a worker shares with the process that directs it.
struct Channel {
  enum Message : std::uint8_t {
    earlier_checks,  // To a fresh start: the results that it need not work out again.
    one_case,        // Input, Request, and the change at which to stop, or 0.
    many_cases,      // Input and Stretch.
    guided_case,     // Input, and whether to log comparisons.
    hello,           // Whether the worker makes workers of its own, and any complaint.
    text_so_far,     // Whether the body has begun, and the Case.
    record_so_far,   // The nodes as they are.
    last_record,     // The same, from a dying process.
    answer,          // An Outcome, a Tally or a Trace.
  };

  Position position;
  WorkerRules rules;
  LastWords last_words;
  std::atomic<std::uint64_t> unsent_change = 0;  // The latest change, if it was too costly to send.
  std::atomic<bool> is_called = false;  // For a process that was made before it was needed.
  std::atomic<bool> dismissed = false;
  std::atomic<bool> is_done = false;      // It has found nothing wrong, and is ending.
  std::atomic<bool> shows_mocks = false;  // As it ends.
  Pipe orders;
  Pipe replies;
};

}  // namespace lawful::detail
