// A record is the tree of choices that made one case, stored flat in preorder. The pair
// ({7, 9}, true) is:
//
//   group  sequence(2)  integer(7)  integer(9)  integer(1)
//
// Every generator adds exactly one subtree, so an edit inside one never shifts its siblings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lawful::shrink {

// Tokens store these numbers.
enum class Kind : std::uint8_t {
  integer = 0,   // A leaf. The value is in two's complement, whatever its C++ type.
  real = 1,      // A leaf. The value and the bounds are the bits of doubles.
  branch = 2,    // The value picks an alternative, which is the only child.
  sequence = 3,  // The value is the number of children.
  group = 4,     // Members side by side. Not a choice.
  draw = 5,      // One child, drawn inside a body. The value is the hash of its name. Not a choice.
  blank = 6,     // Only in candidates: fill this place with the simplest choices, or, for a value
                 // of n, with the nth simplest.
};

// What a node stands for, where that changes how it is best generated or simplified.
enum class Role : std::uint8_t {
  plain,
  character,  // An integer that is a character, ordered as a number.
  text,       // An integer that is a character, ordered a-z, A-Z, 0-9, punctuation, the rest.
  index,      // An integer that picks one of several things.
  single,     // A real of single precision.
  recursion,  // A branch between a leaf and a deeper value.
  dependent,  // A group whose second member was built from its first.
};

struct Node {
  std::uint64_t value = 0;
  std::uint64_t min = 0;
  std::uint64_t max = 0;
  std::uint64_t origin = 0;
  std::uint32_t size = 1;  // The nodes in this subtree, this one included.
  Kind kind = Kind::group;
  Role role = Role::plain;
  std::uint16_t frozen = 0;  // Under no_shrink. Two bytes, as records are hashed with no padding.

  friend bool operator==(const Node&, const Node&) = default;
};

// As the `max` of a blank node: fill it with scattered choices, for which its value is the seed.
// The seeds 0 to 3 give the second and third simplest values, and the two bounds.
inline constexpr std::uint64_t scattered = 1;

// The first node is a group that holds a law's arguments and then its draws.
using Record = std::vector<Node>;
using Nodes = std::span<const Node>;
using Positions = std::vector<std::size_t>;

inline std::size_t end_of(Nodes nodes, std::size_t at) { return at + nodes[at].size; }
inline Nodes subtree(Nodes nodes, std::size_t at) { return nodes.subspan(at, nodes[at].size); }

Positions children_of(Nodes nodes, std::size_t at);

// The number of subtrees that stand side by side in `nodes`.
std::size_t count_subtrees(Nodes nodes);

// The size of a node whose children are still being written.
inline constexpr std::uint32_t unclosed = 0;

// Ends the node at `at` with the last node of the record.
void close(Record& record, std::size_t at);
// The same for each node from `first` on that is still open.
void close_all(Record& record, std::size_t first);

std::uint64_t fingerprint(Nodes nodes);

}  // namespace lawful::shrink
