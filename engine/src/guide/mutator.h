// Random changes to a record, each of which is likely to keep most of what the case did.
#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "execute/trace.h"
#include "guide/edits.h"

namespace lawful::detail {

class Mutator {
 public:
  Mutator(Random& random, const Pool& pool);

  // Keeps the words and constants that the code compares with, to try them in other places.
  void learn(const Log& log);
  // Makes one change. It may take a part of `donor`.
  void mutate(Record& record, Nodes donor);

  // The simplest case to reach a place has nothing to spare for what comes after it. This adds to
  // the end of some sequences.
  void pad(Record& record);

  // Takes one of `parts` equal parts out of the longest sequence. False if that is too short.
  static bool cut(Record& record, std::uint64_t part, std::uint64_t parts);

 private:
  // A node, and the innermost sequence that holds it, or 0.
  struct Spot {
    std::size_t at = 0;
    std::size_t parent = 0;
    std::size_t sequence = 0;
    std::uint64_t number = 0;  // Of the element of that sequence.
  };

  Spot pick_spot(Nodes record);
  void change_integer(Record& record, std::size_t at);
  void change_real(Record& record, std::size_t at);
  void change_branch(Record& record, const Spot& spot);
  void change_sequence(Record& record, std::size_t at, std::uint64_t number, Nodes donor);
  void reorder(Record& record, std::size_t at, std::uint64_t number, std::uint64_t count);
  void graft(Record& record, const Spot& spot, Nodes donor);
  // A random node of `from` that could have come from the same generator as `like`.
  std::optional<std::size_t> find_like(const Node& like, Nodes from);
  // Up to `most`, and mostly small.
  std::uint64_t few(std::uint64_t most);
  void add_word(std::string_view word);

  Random& random_;
  std::vector<std::string> words_;
  std::vector<std::uint64_t> constants_;
  std::unordered_set<std::uint64_t> known_;
  Record scratch_;
};

}  // namespace lawful::detail
