// What the supervisor does when the program has died in a law.
#pragma once

#include <span>

#include "session/session.h"

namespace lawful::detail {

// What is known of a law that was running.
struct Remains {
  Outline law{};
  Job job{};
  Death death{};
  std::string best{};  // The command that replays its best case so far, if it had failed.
  std::vector<shrink::Record> ahead{};  // Candidates that one thread might never have run.
  std::pair<Channel*, int> witness{};
};

// Says where each law was. If it `investigates`, it takes up their runs in turn, until one of them
// dies again, and prints that one's report.
void report_death(std::span<Remains> laws, bool investigates);

// The program has died after this law passed. If the law damages the heap, this reports it.
void look_for_late_death(Remains law);

}  // namespace lawful::detail
