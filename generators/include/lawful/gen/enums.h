// Enums, and combinations of bit flags.
#pragma once

#include <initializer_list>

#include "lawful/detail/enumerators.h"
#include "lawful/gen/containers.h"

namespace lawful {
namespace detail {

// Throws Misuse if there is none.
Bounds enumerator_bounds(const std::vector<Enumerator>& all, const char* type_signature);

template <class E>
Gen<E> any_enumerator() {
  const std::vector<Enumerator>& all = enumerators_of<E>();
  return make_gen<E>([&all, bounds = enumerator_bounds(all, signature_with<E>())](Source& source) {
    return static_cast<E>(all[source.integer(bounds)].value);
  });
}

}  // namespace detail

namespace gen {

// flags({read, write, append}): any of them, or none, joined by `|`. It shrinks by dropping flags.
template <class Flag>
  requires std::is_enum_v<Flag> || detail::Integer<Flag>
Gen<Flag> flags(std::initializer_list<Flag> all) {
  return subsequence(std::vector<Flag>(all)).map([](const std::vector<Flag>& some) {
    detail::Int128 joined = 0;
    for (const Flag flag : some) joined |= static_cast<detail::Int128>(flag);
    return static_cast<Flag>(joined);
  });
}

}  // namespace gen
}  // namespace lawful
