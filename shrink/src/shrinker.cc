#include "shrinker.h"

#include <algorithm>
#include <numeric>

namespace lawful::shrink {

Draft::Draft(Shrinker& shrinker, Record& nodes) : shrinker_(shrinker), nodes_(nodes) {
  nodes_ = shrinker.best();
}

void Draft::splice(std::size_t parent, std::size_t from, std::size_t to, Nodes with) {
  if (nodes_[parent].kind == Kind::sequence) {
    nodes_[parent].value +=
        count_subtrees(with) - count_subtrees(Nodes(nodes_).subspan(from, to - from));
  }
  const auto start = nodes_.begin() + static_cast<std::ptrdiff_t>(from);
  nodes_.insert(nodes_.erase(start, start + static_cast<std::ptrdiff_t>(to - from)), with.begin(),
                with.end());
  const auto growth = static_cast<std::uint32_t>(with.size() - (to - from));
  for (std::size_t at = parent; at != 0; at = shrinker_.parent(at)) nodes_[at].size += growth;
  nodes_[0].size += growth;
}

void Draft::replace(std::size_t at, Nodes with) {
  splice(shrinker_.parent(at), at, end_of(nodes_, at), with);
}

void Draft::blank(std::size_t at, std::uint64_t nth) {
  const Node node{.value = nth, .kind = Kind::blank};
  replace(at, {&node, 1});
}

void Draft::erase(Positions doomed) {
  if (!std::ranges::is_sorted(doomed)) std::ranges::sort(doomed);
  std::vector<std::pair<std::size_t, std::size_t>> gaps;
  for (const std::size_t at : doomed) {
    if (!gaps.empty() && at < gaps.back().second) continue;
    const std::uint32_t size = nodes_[at].size;
    if (gaps.empty() || gaps.back().second < at) gaps.emplace_back(at, at);
    gaps.back().second += size;
    std::size_t above = shrinker_.parent(at);
    if (nodes_[above].kind == Kind::sequence) --nodes_[above].value;
    for (; above != 0; above = shrinker_.parent(above)) nodes_[above].size -= size;
    nodes_[0].size -= size;
  }
  gaps.emplace_back(nodes_.size(), nodes_.size());
  Node* out = nodes_.data() + gaps[0].first;
  for (std::size_t i = 0; i + 1 < gaps.size(); ++i)
    out = std::copy(nodes_.data() + gaps[i].second, nodes_.data() + gaps[i + 1].first, out);
  nodes_.resize(nodes_[0].size);
}

std::size_t Shrinker::parent(std::size_t at) {
  if (parents_.empty()) {
    parents_.resize(best_.size());
    for (std::size_t node = 0; node < best_.size(); ++node) {
      for (std::size_t child = node + 1; child < end_of(best_, node); child = end_of(best_, child))
        parents_[child] = static_cast<std::uint32_t>(node);
    }
  }
  return parents_[at];
}

const Positions& Shrinker::numbers() {
  if (!std::exchange(knows_numbers_, true)) {
    numbers_.clear();
    for (std::size_t at = 0; at < best_.size(); ++at) {
      if (best_[at].value != best_[at].origin && best_[at].kind <= Kind::real)
        numbers_.push_back(at);
    }
  }
  return numbers_;
}

bool Shrinker::is_amid_copies(std::size_t at) {
  if (amid_copies_.empty()) {
    amid_copies_.resize(best_.size());
    for (std::size_t node = 1; node < best_.size(); ++node) {
      const std::size_t size = best_[node].size;
      const std::size_t above = parent(node);
      const auto is_copy = [&](std::size_t other) {
        return parent(other) == above &&
               std::ranges::equal(subtree(best_, other), subtree(best_, node));
      };
      amid_copies_[node] =
          amid_copies_[above] || (node > above + size && node + size < end_of(best_, above) &&
                                  is_copy(node + size) && is_copy(node - size));
    }
  }
  return amid_copies_[at];
}

Shrinker::History& Shrinker::history(const Node& node) {
  return histories_.try_emplace(fingerprint({&node, 1}), History{0, takes_all_as_settled})
      .first->second;
}

void Shrinker::swap_best(Record& better) {
  constexpr std::size_t most_remembered = 100;
  if (better.size() == best_.size() && numbers().size() <= most_remembered) {
    for (const std::size_t at : numbers()) {
      if (better[at].kind != Kind::integer || better[at].value == best_[at].value) continue;
      const std::uint64_t step = better[at].value - best_[at].value;
      const std::uint64_t stride = std::gcd(history(best_[at]).stride, std::min(step, 0 - step));
      history(better[at]).stride = stride;
    }
  }
  best_.swap(better);
  parents_.clear();
  amid_copies_.clear();
  knows_numbers_ = false;
}

}  // namespace lawful::shrink
