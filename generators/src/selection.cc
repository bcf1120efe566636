#include "lawful/gen/selection.h"

#include <limits>

#include "lawful/failure.h"
#include "lawful/gen/enums.h"
#include "lawful/show.h"

namespace lawful::detail {

Bounds element_bounds(std::size_t count) {
  if (count == 0) throw Misuse("gen::element needs at least one value to pick from.");
  return index_bounds(count);
}

Bounds enumerator_bounds(const std::vector<Enumerator>& all, const char* type_signature) {
  if (all.empty()) {
    throw Misuse("The enum " + type_in(type_signature) +
                 " has no enumerator from -128 to 1023 or at a single bit, which is where Lawful "
                 "looks; give it a generator, such as gen::element({A, B}).");
  }
  Bounds bounds = index_bounds(all.size());
  bounds.meaning = Meaning::enumerator;
  return bounds;
}

void refuse_element(Int128 value, Int128 least, Int128 greatest) {
  throw Misuse("The value " + show(value) +
               " does not fit the type that it is put in, which holds " + show(least) + " to " +
               show(greatest) + "; generate that type.");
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
