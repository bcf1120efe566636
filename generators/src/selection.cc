#include "lawful/gen/selection.h"

#include <limits>

#include "lawful/failure.h"

namespace lawful::detail {

Bounds element_bounds(std::size_t count) {
  if (count == 0) throw Misuse("gen::element needs at least one value to pick from.");
  return index_bounds(count);
}

Selection::Selection() = default;
Selection::Selection(Selection&& other) noexcept = default;
Selection::~Selection() = default;

void Selection::add(const Handle& gen) { gens_.push_back(gen); }

void Selection::add(const Handle& gen, Int128 weight) {
  const Int128 total = weight + (totals_.empty() ? 0 : totals_.back());
  if (weight < 0 || total > std::numeric_limits<std::uint64_t>::max()) {
    throw Misuse("gen::frequency needs weights that are not negative, and whose sum fits 64 bits.");
  }
  if (weight == 0) return;
  add(gen);
  totals_.push_back(static_cast<std::uint64_t>(total));
}

void Selection::finish() {
  if (gens_.empty())
    throw Misuse(
        "A choice needs at least one generator, with a weight above zero if it has weights.");
  first_ = gens_.data();
  alternatives_ = {gens_.size(), totals_.empty() ? nullptr : totals_.data()};
}

}  // namespace lawful::detail
