// Helpers for the passes that remove elements.
#pragma once

#include "shrinker.h"

namespace lawful::shrink {

// What can be taken out of a node: a sequence's children, or the draws that a body makes in a
// loop, which stand at the root.
Positions elements_of(const Shrinker& s, std::size_t at);

// How many elements the node may lose, as far as its own bounds say.
std::size_t spare_in(const Shrinker& s, std::size_t at);

inline Positions slice(const Positions& all, std::size_t from, std::size_t to) {
  return {all.data() + from, all.data() + to};
}

// Offers runs of the elements of `at` for removal, by their numbers among `elements`.
using Removal = FunctionRef<Reply(const Positions& elements, std::size_t from, std::size_t to)>;
void remove_elements(Shrinker& s, std::size_t at, Removal remove);

// How many others each of `count` things is paired with: all, while that stays cheap.
inline std::size_t partners(std::size_t count) {
  constexpr std::size_t pairs = 150;
  return std::max<std::size_t>(2, pairs / std::max<std::size_t>(count, 1));
}

}  // namespace lawful::shrink
