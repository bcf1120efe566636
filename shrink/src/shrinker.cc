#include "shrinker.h"

#include <algorithm>

namespace lawful::shrink {

Draft::Draft(Shrinker& shrinker, Record& nodes) : shrinker_(shrinker), nodes_(nodes) {
  nodes_ = shrinker.best();
}

void Draft::splice(std::size_t parent, std::size_t from, std::size_t to, Nodes with) {
  if (nodes_[parent].kind == Kind::sequence) {
    nodes_[parent].value +=
        count_subtrees(with) - count_subtrees(Nodes(nodes_).subspan(from, to - from));
  }
  const auto position = [&](std::size_t at) {
    return nodes_.begin() + static_cast<std::ptrdiff_t>(at);
  };
  const std::size_t shared = std::min(with.size(), to - from);
  std::ranges::copy(with.first(shared), position(from));
  nodes_.erase(position(from + shared), position(to));
  const Nodes rest = with.subspan(shared);
  nodes_.insert(position(from + shared), rest.begin(), rest.end());

  const auto growth = static_cast<std::uint32_t>(with.size() - (to - from));
  for (std::size_t at = parent; at != 0; at = shrinker_.parent(at)) nodes_[at].size += growth;
  nodes_[0].size += growth;
}

void Draft::replace(std::size_t at, Nodes with) {
  splice(shrinker_.parent(at), at, end_of(nodes_, at), with);
}

void Draft::erase(std::size_t first, std::size_t last) {
  splice(shrinker_.parent(first), first, end_of(nodes_, last));
}

void Draft::blank(std::size_t at, std::uint64_t nth) {
  const Node node{.value = nth, .kind = Kind::blank};
  replace(at, {&node, 1});
}

std::size_t Shrinker::parent(std::size_t at) {
  if (parents_.empty()) {
    parents_.resize(best_.size());
    for (std::size_t node = 0; node < best_.size(); ++node) {
      const std::size_t end = end_of(best_, node);
      for (std::size_t child = node + 1; child < end; child = end_of(best_, child)) {
        parents_[child] = static_cast<std::uint32_t>(node);
      }
    }
  }
  return parents_[at];
}

const Positions& Shrinker::numbers() {
  if (!numbers_known_) {
    numbers_.clear();
    for (std::size_t at = 0; const Node& node : best_) {
      if (node.value != node.origin && node.kind <= Kind::real) numbers_.push_back(at);
      ++at;
    }
    numbers_known_ = true;
  }
  return numbers_;
}

void Shrinker::swap_best(Record& better) {
  best_.swap(better);
  parents_.clear();
  numbers_known_ = false;
}

}  // namespace lawful::shrink
