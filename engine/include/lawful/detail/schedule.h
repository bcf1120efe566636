// The order in which the threads of a case run, in a program that has `lawful::threads`.
//
// One thread runs at a time. Left alone, it runs until it waits, yields or ends, and then the next
// in number that can run does. A schedule lists only the departures from that.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lawful/detail/function_ref.h"

namespace lawful::detail {

// When `thread` gets to a place, `to` runs next. The body is thread 0, and the others are numbered
// as they start. Tokens store these members, in this order.
struct Switch {
  std::uint32_t thread = 0;
  std::uint32_t step = 0;  // Counts its atomic operations, locks and the like.
  // Counts its plain reads and writes since that step, or for a free switch, its waits and yields.
  std::uint32_t substep = 0;
  std::uint32_t to = 0;
  std::uint32_t is_free = 0;  // If not, it is a preemption: the thread could have gone on.

  friend auto operator<=>(const Switch&, const Switch&) = default;
};

struct Schedule {
  enum class Kind : std::uint8_t {
    given,   // By `switches`.
    random,  // By a strategy that `seed` picks.
    loose,   // The threads run at once, which shows races in code that is not instrumented.
  };

  Kind kind = Kind::given;
  std::vector<Switch> switches{};
  std::uint64_t seed = 0;
  // These two narrow a random schedule.
  std::uint32_t most_preemptions = ~std::uint32_t{0};
  std::vector<std::uint16_t> sites{};  // If there are any, it preempts only there.
};

// A stretch for which one thread ran, told by how it ended.
struct Stint {
  std::uint32_t thread = 0;
  std::string ending{};
  std::vector<std::uint64_t> calls{};  // Where it was, innermost first, by `name_of_code`.
};

// What the threads of one case did.
struct Interleaving {
  std::uint32_t threads = 0;  // Those that were started.
  bool was_loose = false;
  // Grows with each step, read and write, and each static that is initialised.
  std::uint64_t work = 0;
  // It ran code that no case had since `forget_code`, or that no case had run on two threads.
  bool has_new_code = false;
  std::vector<Switch> switches{};      // With these given, it happens again.
  std::vector<std::uint16_t> sites{};  // The code at which each preemption was.
  std::string uncontrolled{};          // Why the schedule did not decide everything, if it did not.
  std::vector<Stint> stints{};         // Only the first of very many.
  std::uint64_t untold_stints = 0;
  std::optional<std::uint32_t> running{};  // After the last stint.

  // Whether the same inputs could end otherwise in another run.
  bool may_vary() const { return threads > 0 || !uncontrolled.empty(); }
};

// A deadlock or a livelock. It has no label if there was none.
struct Standstill {
  std::string label{};
  std::string message{};
};

inline constexpr const char* deadlock_label = "a deadlock";
inline constexpr const char* livelock_label = "a livelock";

class ThreadControl {
 public:
  // Runs `body` and the threads that it starts. If they come to a standstill, all are made to leave
  // their functions at once, and no destructor runs. Stints are told only if there is `on_stint`.
  virtual Standstill run(const Schedule& schedule, FunctionRef<void()> body,
                         Interleaving& interleaving, const FunctionRef<void()>* on_stint) const = 0;
  // The number that the next thread of the calling thread's case would get. 0 if it would not be
  // made to take turns.
  virtual std::uint32_t next_thread() const = 0;
  // From now on all code is new, until a case runs it.
  virtual void forget_code() const = 0;

 protected:
  ~ThreadControl() = default;
};

// Nothing, unless the program has `lawful::threads`.
const ThreadControl* thread_control();

}  // namespace lawful::detail
