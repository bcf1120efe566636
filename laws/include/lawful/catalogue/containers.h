// Sequences, sets and maps, against a model of what the standard requires. Each operation has a law
// for all its overloads, and a last law mixes them in random programs.
//
//   lawful::sequence_laws<SmallVector<lawful::Tracked>>()
//   lawful::sequence_laws<Ring<int>>({.make = [] { return Ring<int>(16); }, .capacity = 16})
#pragma once

#include <functional>
#include <optional>

#include "lawful/catalogue/detail/describe.h"

namespace lawful {

// Which references to elements outlive an insertion, or the erasure of others.
using Stability = detail::catalogue::Stability;

// What the catalogue cannot tell from the type.
template <class C>
struct ContainerOptions {
  // Makes an empty one: with its capacity, say, or its comparator. No other constructor is tried.
  std::function<C()> make{};
  // The most elements that it can hold, if `max_size` does not say.
  std::optional<std::size_t> capacity{};
  // `always` as in a list or a node-based map, or `at_ends` as in a deque.
  std::optional<Stability> stability{};
  // Of a set or a map whose `insert` does not say by its result.
  std::optional<bool> keeps_duplicates{};
  // False if it promises nothing after a copy has thrown.
  bool is_exception_safe = true;
  // Leaves out each call whose name, as a report shows it, has one of these in it: "own_element",
  // say.
  std::vector<std::string> without{};
};

template <class C, class T = typename C::value_type>
Suite sequence_laws(const ContainerOptions<C>& options, const Gen<T>& elements = gen::any<T>()) {
  return detail::catalogue::suite_for<C, T, T, false>("sequence", options, elements);
}

// Ordered or hashed, with duplicates or without.
template <class C, class K = typename C::key_type>
Suite set_laws(const ContainerOptions<C>& options, const Gen<K>& keys = gen::any<K>()) {
  return detail::catalogue::suite_for<C, K, K, true>("set", options,
                                                     detail::catalogue::as_keys(keys));
}

template <class C, class K = typename C::key_type, class V = typename C::mapped_type>
Suite map_laws(const ContainerOptions<C>& options, const Gen<K>& keys = gen::any<K>(),
               const Gen<V>& values = gen::any<V>()) {
  return detail::catalogue::suite_for<C, K, V, true>(
      "map", options, gen::pair(detail::catalogue::as_keys(keys), values));
}

template <class C, class T = typename C::value_type>
Suite sequence_laws(const Gen<T>& elements = gen::any<T>()) {
  return sequence_laws<C, T>(ContainerOptions<C>{}, elements);
}

template <class C, class K = typename C::key_type>
Suite set_laws(const Gen<K>& keys = gen::any<K>()) {
  return set_laws<C, K>(ContainerOptions<C>{}, keys);
}

template <class C, class K = typename C::key_type, class V = typename C::mapped_type>
Suite map_laws(const Gen<K>& keys = gen::any<K>(), const Gen<V>& values = gen::any<V>()) {
  return map_laws<C, K, V>(ContainerOptions<C>{}, keys, values);
}

}  // namespace lawful
