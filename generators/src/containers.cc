#include "lawful/gen/containers.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "integer_types.h"
#include "lawful/failure.h"
#include "lawful/show.h"

namespace lawful::detail {
namespace {

// Moves each index that is taken on to the next free one, going round at the end.
std::vector<std::size_t> make_distinct(std::span<const std::uint64_t> wanted, std::size_t count) {
  std::vector<std::size_t> next_free(count);
  std::iota(next_free.begin(), next_free.end(), std::size_t{0});
  std::vector<std::size_t> indices;
  indices.reserve(wanted.size());
  for (std::size_t index : wanted) {
    while (next_free[index] != index) index = next_free[index] = next_free[next_free[index]];
    next_free[index] = (index + 1) % count;
    indices.push_back(index);
  }
  return indices;
}

}  // namespace

Lengths checked_lengths(Int128 min, Int128 max) {
  const auto refuse = [&](const std::string& fault) {
    throw Misuse("A length from " + show(min) + " to " + show(max) + " " + fault + ".");
  };
  constexpr auto longest = static_cast<Int128>(most_choices);
  if (min < 0) refuse("cannot be negative");
  if (min >= longest) refuse("is past the limit of " + show(most_choices) + " choices in a case");
  if (min > max) refuse("has its minimum above its maximum");
  // The greatest value of a type is a way to say that there is no maximum.
  const bool is_none = max >= std::numeric_limits<int>::max();
  return {static_cast<std::size_t>(min), static_cast<std::size_t>(is_none ? longest : max)};
}

template <Integer T>
Gen<std::vector<T>> integer_vectors(const Bounds& bounds, Lengths lengths) {
  // Flattened, or the linker could pick the vector's code from a user's unoptimised object file.
  return make_gen<std::vector<T>>([bounds, lengths](Source& source) LAWFUL_DETAIL_FLATTEN {
    const std::span<const std::uint64_t> values = source.integers(bounds, lengths);
    return std::vector<T>(values.data(), values.data() + values.size());
  });
}

#define LAWFUL_INSTANTIATE(T) \
  template Gen<std::vector<T>> integer_vectors<T>(const Bounds&, Lengths);
LAWFUL_FOR_EACH_INTEGER(LAWFUL_INSTANTIATE)
#undef LAWFUL_INSTANTIATE

Gen<std::vector<std::size_t>> distinct_indices(std::size_t count, Lengths lengths, bool sorted) {
  if (lengths.min > count) {
    throw Misuse("There is no way to pick " + show(lengths.min) + " of " + show(count) +
                 " values.");
  }
  lengths.max = std::min(lengths.max, count);
  const Bounds bounds = index_bounds(std::max<std::size_t>(count, 1));
  return make_gen<std::vector<std::size_t>>([=](Source& source) {
    std::vector<std::size_t> indices = make_distinct(
        source.integers(bounds, lengths, sorted ? Arrangement::ascending : Arrangement::distinct),
        count);
    if (sorted) std::ranges::sort(indices);
    return indices;
  });
}

}  // namespace lawful::detail
