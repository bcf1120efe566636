// How the program keeps its supervisor told of each law, so that nothing is lost if it dies.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "execute/channel.h"
#include "search/run.h"

namespace lawful::detail {

// The memory that the two share.
struct Board {
  struct Thread {
    Position position;
    std::atomic<std::uint64_t> law = 0;  // The number in its notices, or 0 for a free place.
    std::atomic<std::int64_t> milliseconds = 0;  // A limit for the supervisor to keep, if not 0.
  };

  std::atomic<int> program = 0;  // The id of the process that is supervised.
  LastWords last_words;

  // A copy that the dying program leaves. It cannot be trusted to shrink, but if no worker can be
  // started, it can still say what the case was.
  std::atomic<std::uint64_t> witness_law = 0;
  std::atomic<int> witness_process = 0;
  std::atomic<bool> witness_is_ready = false;

  // Until they are used, the places and the pipes take no memory.
  static constexpr std::size_t most_threads = 2048;
  std::atomic<std::size_t> threads_used = 0;
  alignas(Thread) std::byte thread_bytes[most_threads * sizeof(Thread)];
  Thread* threads() { return reinterpret_cast<Thread*>(thread_bytes); }
  // Guided cases come too fast for notices, so each is written over the last.
  struct Slate {
    static constexpr std::size_t most_nodes = 1 << 17;
    std::atomic<std::uint64_t> law;
    std::uint64_t number, seed, index, size;
    std::byte nodes[most_nodes * sizeof(shrink::Node)];
  };
  static constexpr std::size_t most_slates = 16;
  alignas(Slate) std::byte slate_bytes[most_slates * sizeof(Slate)];
  std::span<Slate> slates() { return {reinterpret_cast<Slate*>(slate_bytes), most_slates}; }
  Channel witness;
  Pipe notices;
};

// Set in a program that has a supervisor.
Board*& own_board();

// The notices of one law. Each begins with the law's number, and replaces the last of its kind.
class Notices {
 public:
  enum Kind : std::uint8_t {
    job,          // A Session's makings.
    whereabouts,  // The Whereabouts of its run.
    best,         // The command that replays its best case so far.
    ahead,        // The candidates that its threads last ran side by side.
    report,       // The law has failed, and is over. The report has yet to be shown.
    done,
  };

  // If there is no supervisor, a death prints `farewell` and no more.
  Notices(const Definition& law, std::string farewell);
  Notices(const Notices&) = delete;
  ~Notices();

  static bool are_heard();
  void post(Kind kind, std::string_view bytes) const;

  // Tells of a guided case.
  void chalk(const Whereabouts& here);

  // For the calling thread.
  std::shared_ptr<Position> take_position(std::chrono::milliseconds limit);
  // For the calling thread's law.
  static void leave_witness() { last_act(platform::by_sanitizer); }
  // After this, a death is not the law's.
  void stop_watching();

 private:
  static void last_act(int cause);

  const Definition& law_;
  std::string farewell_;
  Board* board_;
  std::uint64_t number_;
  Board::Slate* slate_ = nullptr;
  std::optional<platform::DeathWatch> watch_;
};

}  // namespace lawful::detail
