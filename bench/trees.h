// The two search trees of the ETNA benchmark, each with its mutants. The names are ETNA's.
#pragma once

#include <cstdint>
#include <memory>

namespace bench {

enum class Mutant : std::uint8_t {
  none,
  insert_1,
  insert_2,
  insert_3,
  delete_4,
  delete_5,
  union_6,
  union_7,
  union_8,
  miscolor_insert,
  miscolor_delete,
  miscolor_bal_left,
  miscolor_bal_right,
  miscolor_join_1,
  miscolor_join_2,
  no_balance_insert_1,
  no_balance_insert_2,
  swap_cd,
  swap_bc,
};

struct Entry {
  int key;
  bool value;
  bool operator==(const Entry&) const = default;
};

struct Node;
using Tree = std::shared_ptr<const Node>;
struct Node {
  bool red;
  Tree left;
  Entry entry;
  Tree right;
};

struct BrokenInvariant {};

struct Trees {
  bool red_black;
  Mutant mutant;

  Tree insert(Entry entry, const Tree& tree) const;
  Tree erase(int key, const Tree& tree) const;
  Tree unite(const Tree& a, const Tree& b) const;
};

}  // namespace bench
