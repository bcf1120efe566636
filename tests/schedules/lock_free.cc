// Bugs in algorithms built from atomics alone. Their waits are spin loops that never yield.

#include <array>
#include <atomic>

#include "program.h"

namespace programs {
namespace {

// A linked stack over a pool of three nodes, which starts with 0 on 1 on 2. The sound twin gives
// each new top a new version, so that a node which left and came back does not look unchanged.
class Stack {
 public:
  explicit Stack(bool is_sound) : version_step_(is_sound ? 1 : 0) {}

  int pop() {
    Top top = top_;
    while (top.node != none) {
      if (top_.compare_exchange_strong(top, {below_[top.node], top.version + version_step_})) break;
    }
    return top.node;
  }

  void push(int node) {
    if (node == none) return;
    Top top = top_;
    do {
      below_[node] = top.node;
    } while (!top_.compare_exchange_strong(top, {node, top.version + version_step_}));
  }

 private:
  static constexpr int none = -1;

  struct Top {
    int node;
    int version;
  };

  int version_step_;
  std::atomic<Top> top_ = Top{0, 0};
  std::array<std::atomic<int>, 3> below_{1, 2, none};
};

// A sees 0 on top of 1 | B pops 0, pops 1 and pushes 0; A's exchange succeeds and puts 1 on top,
// although B owns it.
bool aba_in_stack(bool is_sound) {
  Stack stack(is_sound);
  int owned_by_a = 0;
  int owned_by_b = 0;
  const auto a = [&] { owned_by_a = stack.pop(); };
  const auto b = [&] {
    const int borrowed = stack.pop();
    owned_by_b = stack.pop();
    stack.push(borrowed);
  };
  run_threads(a, b);
  const int left = stack.pop();
  return owned_by_a != owned_by_b && left != owned_by_a && left != owned_by_b;
}

// The producer moves the tail past the last slot, and has yet to wrap it | the consumer wraps its
// head to 0, finds that it differs from the tail and reads an old item again.
bool ring_buffer_wrap(bool is_sound) {
  constexpr int capacity = 4;
  constexpr int items = 6;
  std::array<std::atomic<int>, capacity> slots{};
  std::atomic<int> head = 0;
  std::atomic<int> tail = 0;
  std::atomic<bool> saw_wrong_item = false;
  const auto producer = [&] {
    for (int item = 1; item <= items; ++item) {
      const int slot = tail;
      const int next = (slot + 1) % capacity;
      while (next == head) {
        if (saw_wrong_item) return;  // The consumer has left, and will make no more room.
      }
      slots[slot] = item;
      if (is_sound) {
        tail = next;
      } else if (++tail == capacity) {
        tail = 0;
      }
    }
  };
  const auto consumer = [&] {
    for (int item = 1; item <= items && !saw_wrong_item; ++item) {
      const int slot = head;
      while (slot == tail) continue;
      if (slots[slot] != item) saw_wrong_item = true;
      head = (slot + 1) % capacity;
    }
  };
  run_threads(producer, consumer);
  return !saw_wrong_item;
}

// Two halves that should always be equal, behind a sequence lock: the version is odd during a
// write, and a reader tries again unless it saw the same even version before and after.
struct VersionedPair {
  void write(int value) {
    ++version;
    low = value;
    high = value;
    ++version;
  }

  std::atomic<int> version = 0;
  std::atomic<int> low = 0;
  std::atomic<int> high = 0;
};

// The reader does not look at the version again after reading.
// The reader reads the old low half | the writer writes both; the reader reads the new high half.
bool torn_read(bool is_sound) {
  VersionedPair pair;
  bool is_torn = false;
  const auto reader = [&] {
    while (true) {
      const int before = pair.version;
      if (before % 2 == 1) continue;
      const int low = pair.low;
      is_torn = low != pair.high;
      if (!is_sound || pair.version == before) return;
    }
  };
  run_threads(reader, [&] { pair.write(1); });
  return !is_torn;
}

// The reader sees an even version | the writer makes it odd and writes one half | the reader loads
// the version again, reads both halves and finds the odd version unchanged.
bool version_loaded_twice(bool is_sound) {
  VersionedPair pair;
  bool is_torn = false;
  const auto reader = [&] {
    while (true) {
      const int checked = pair.version;
      if (checked % 2 == 1) continue;
      const int before = is_sound ? checked : pair.version.load();
      const int low = pair.low;
      is_torn = low != pair.high;
      if (pair.version == before) return;
    }
  };
  run_threads(reader, [&] { pair.write(1); });
  return !is_torn;
}

// Peterson's lock, with its first two stores swapped.
// A gives B the turn | B gives A the turn, sees no rival and enters | A has the turn and enters.
bool peterson_stores_swapped(bool is_sound) {
  std::array<std::atomic<bool>, 2> wants_in{};
  std::atomic<int> turn = 0;
  std::atomic<int> inside = 0;
  std::atomic<bool> were_both_inside = false;
  const auto visit = [&](int self) {
    const int rival = 1 - self;
    if (is_sound) wants_in[self] = true;
    turn = rival;
    if (!is_sound) wants_in[self] = true;
    while (wants_in[rival] && turn == rival) continue;
    if (++inside == 2) were_both_inside = true;
    --inside;
    wants_in[self] = false;
  };
  run_threads([&] { visit(0); }, [&] { visit(1); });
  return !were_both_inside;
}

}  // namespace

void add_lock_free(Set& set) {
  set.push_back({"aba_in_stack", 1, aba_in_stack});
  set.push_back({"ring_buffer_wrap", 1, ring_buffer_wrap});
  set.push_back({"torn_read", 1, torn_read});
  set.push_back({"version_loaded_twice", 2, version_loaded_twice});
  set.push_back({"peterson_stores_swapped", 2, peterson_stores_swapped});
}

}  // namespace programs
