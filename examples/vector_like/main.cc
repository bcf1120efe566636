// Three implementations of one interface. The compiler accepts them all, and the laws do not.
#include "vector_like.h"

#include <lawful/runner.h>

#include <map>

namespace {

// A plain std::vector.
class StdVector {
 public:
  explicit StdVector(Values values) : values_(std::move(values)) {}

  std::size_t length() const { return values_.size(); }
  Values values() const { return values_; }
  StdVector slice(const Indices& indices) const {
    Values chosen;
    for (const std::size_t index : indices) chosen.push_back(values_[index]);
    return StdVector(chosen);
  }

 private:
  Values values_;
};

// The depth of sequencing reads along a genome. It is flat for long stretches, so only the
// positions at which it changes are stored.
class ReadDepth {
 public:
  explicit ReadDepth(const Values& depths) {
    for (const int depth : depths) append(depth);
  }

  std::size_t length() const { return length_; }
  Values values() const {
    Values depths;
    for (std::size_t position = 0; position < length_; ++position) depths.push_back(at(position));
    return depths;
  }
  ReadDepth slice(const Indices& positions) const {
    ReadDepth chosen({});
    for (const std::size_t position : positions) chosen.append(at(position));
    return chosen;
  }

 private:
  int at(std::size_t position) const { return std::prev(changes_.upper_bound(position))->second; }
  void append(int depth) {
    if (changes_.empty() || changes_.rbegin()->second != depth) changes_[length_] = depth;
    ++length_;
  }

  std::map<std::size_t, int> changes_;
  std::size_t length_ = 0;
};

struct Reversing : StdVector {
  using StdVector::StdVector;
  Reversing slice(const Indices& indices) const {
    return Reversing(StdVector::slice({indices.rbegin(), indices.rend()}).values());
  }
};

static_assert(lawful::implements<Reversing, VectorLike>);

}  // namespace

int main(int argc, char** argv) {
  using lawful::conformance;
  return lawful::run(argc, argv,
                     {conformance<StdVector, VectorLike>(), conformance<ReadDepth, VectorLike>(),
                      conformance<Reversing, VectorLike>()});
}
