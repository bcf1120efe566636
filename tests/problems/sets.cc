#include <iterator>

#include "everyday/everyday.h"
#include "wild/wild.h"

namespace problems {
namespace {

std::vector<Problem> joined(std::initializer_list<std::vector<Problem> (*)()> sets) {
  std::vector<Problem> all;
  for (const auto set : sets) std::ranges::move(set(), std::back_inserter(all));
  return all;
}

}  // namespace

std::vector<Problem> tuning_problems() {
  return joined({basic_problems, assorted_problems, problems_by_kind, everyday::of_text,
                 everyday::of_containers, everyday::of_numbers, everyday::of_documents});
}

std::vector<Problem> wild_problems() {
  return joined({wild::of_text, wild::of_trees, wild::of_commands, wild::of_shapes_and_numbers});
}

}  // namespace problems
