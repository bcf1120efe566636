// Edits of a record in place. None need keep it valid, as the generators take the nearest choices
// that fit.
#pragma once

#include <optional>
#include <string_view>

#include "lawful/detail/chooser.h"
#include "lawful/detail/random.h"

namespace lawful::detail {

using shrink::Node;
using shrink::Nodes;
using shrink::Record;

// Replaces the children of `parent` that lie in [from, to). `with` must lie outside the record.
void splice(Record& record, std::size_t parent, std::size_t from, std::size_t to, Nodes with);

// Where the child with this number starts, or for the number of children, where the last ends.
std::size_t place_of_child(Nodes record, std::size_t parent, std::uint64_t number);

// A sequence of integers, such as a string. An empty one counts.
inline bool is_flat(Nodes record, std::size_t at) {
  return record[at].kind == Kind::sequence && record[at].size == record[at].value + 1 &&
         (record[at].size == 1 || record[at + 1].kind == Kind::integer);
}

inline bool is_free_number(const Node& node) {
  return node.kind <= Kind::real && node.min != node.max;
}
inline bool admits(const Node& node, std::uint64_t value) {
  return value - node.min <= node.max - node.min;
}

// The value of `node` that a program would read as `bits`, in an integer of `width` bytes.
std::optional<std::uint64_t> value_read_as(const Node& node, std::uint64_t bits, unsigned width);

// The elements that put `bytes` in the flat sequence at `at`. Unicode text takes code points.
void spell(std::string_view bytes, Nodes record, std::size_t at, Record& elements);

inline Node fresh_part(Random& random) {
  return {.value = random.next(), .max = shrink::scattered, .kind = Kind::blank};
}

// Cuts the end off a sequence, or adds new elements there, which are unlike each other.
void set_length(Record& record, std::size_t at, std::uint64_t length, Random& random);

}  // namespace lawful::detail
