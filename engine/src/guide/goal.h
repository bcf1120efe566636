// A comparison whose two sides are to be made equal.
#pragma once

#include <string>

#include "execute/trace.h"
#include "guide/edits.h"
#include "lawful/detail/function_ref.h"

namespace lawful::detail {

// Runs a case with a log of its comparisons. The trace is valid until the next call.
using Observe = FunctionRef<const Trace&(Nodes)>;

struct Goal : Compared {
  Goal(const Compared& comparison, const Log& log);

  // The same comparison in another case, if that has reached it.
  const Compared* in(const Log& log) const;
  bool is_of_bytes() const { return kind >= Kind::bytes; }

  std::string left_bytes;
  std::string right_bytes;
};

// Finds one side of the comparison in `record`, as a number, a length, a row of bytes or text, and
// offers records with the other side in its place, until `offer` returns true. Says whether it has.
bool substitute(const Record& record, const Goal& goal, Random& random,
                FunctionRef<bool(const Record&)> offer);

// A number of a record, and how far a side of a comparison moves for each step of it.
struct Lever {
  std::size_t at;
  long double slope;
};

// How far the left side is above the right.
long double gap_of(const Compared& comparison, const Log& log);

// For a comparison of values that the code has computed. Moves the levers until the gap is closed,
// or about `most_cases` have run. True if it is closed, and `record` then closes it.
bool close_gap(Record& record, const Goal& goal, std::vector<Lever> levers,
               std::uint64_t most_cases, Observe observe);

}  // namespace lawful::detail
