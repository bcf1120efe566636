// How a child process tells its parent what it has found.
#pragma once

#include "descriptor.h"
#include "lawful/detail/running.h"

namespace lawful::detail {

// One is sent after each draw, so that a crash keeps its input.
struct Snapshot {
  bool finished = false;
  Outcome outcome{};
  shrink::Record used{};
};

// Two files take turns, and a third says which is whole: a child can be killed mid-write.
class Mailbox {
 public:
  void send(Snapshot snapshot);
  // Says only that the case has changed this many times.
  void fall_behind(std::uint64_t changes);

  Snapshot receive() const;
  // That count, or 0 if the snapshot is the latest.
  std::uint64_t behind() const { return read_state().changes; }

 private:
  struct State {
    std::uint64_t turn = 0;  // 1 or 2, once anything has been sent.
    std::uint64_t changes = 0;
  };

  State read_state() const;
  void write_state(State state);

  Descriptor first_ = Descriptor::in_memory();
  Descriptor second_ = Descriptor::in_memory();
  Descriptor state_ = Descriptor::in_memory();
  std::uint64_t turn_ = 0;
};

}  // namespace lawful::detail
