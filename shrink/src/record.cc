#include "lawful/shrink/record.h"

#include <xxhash.h>

#include <algorithm>
#include <type_traits>

namespace lawful::shrink {

Positions children_of(Nodes nodes, std::size_t at) {
  Positions children;
  if (nodes[at].kind == Kind::sequence) children.reserve(nodes[at].value);
  const std::size_t end = end_of(nodes, at);
  for (std::size_t child = at + 1; child < end; child = end_of(nodes, child)) {
    children.push_back(child);
  }
  return children;
}

std::size_t count_subtrees(Nodes nodes) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < nodes.size(); at = end_of(nodes, at)) ++count;
  return count;
}

void close(Record& record, std::size_t at) {
  Node& node = record[at];
  node.size = static_cast<std::uint32_t>(record.size() - at);
  if (node.kind != Kind::sequence) return;
  node.value = count_subtrees(Nodes(record).subspan(at + 1));
  // A case that stops early leaves a sequence short.
  node.min = node.origin = node.frozen != 0 ? node.value : std::min(node.min, node.value);
  if (node.frozen != 0) node.max = node.value;
}

void close_all(Record& record, std::size_t first) {
  for (std::size_t at = record.size(); at-- > first;) {
    if (record[at].size == unclosed) close(record, at);
  }
}

std::uint64_t fingerprint(Nodes nodes) {
  static_assert(std::has_unique_object_representations_v<Node>);
  return XXH3_64bits(nodes.data(), nodes.size_bytes());
}

}  // namespace lawful::shrink
