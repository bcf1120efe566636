#pragma once

#include <ctime>
#include <string_view>

#include "guided/puzzle.h"

inline puzzles::Set puzzle_set(std::string_view name) {
  puzzles::Set set;
  if (name == "aside") return puzzles::add_aside(set), set;
  puzzles::add_classics(set);
  puzzles::add_parsers(set);
  puzzles::add_protocols(set);
  return set;
}

inline double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }
