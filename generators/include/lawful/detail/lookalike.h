// Writes a value as the choices that would make it, so that the shrinker can carry it from one
// alternative of a choice to an earlier one. It is only a guess at how that alternative works.
#pragma once

#include <bit>
#include <tuple>

#include "lawful/detail/shapes.h"
#include "lawful/shrink/record.h"

namespace lawful::detail {

template <class T>
constexpr bool has_lookalike() {
  if constexpr (Range<T> && Standard<T> && requires { typename T::value_type; }) {
    return has_lookalike<typename T::value_type>();
  } else if constexpr (TupleLike<T> && Standard<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (has_lookalike<std::remove_cv_t<std::tuple_element_t<I, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return Integer<T> || OneOf<T, float, double>;
  }
}

template <class T>
void write_lookalike(const T& value, shrink::Record& nodes) {
  using shrink::Kind;
  const std::size_t at = nodes.size();
  if constexpr (Character<T>) {
    nodes.push_back({.value = static_cast<std::make_unsigned_t<T>>(value), .kind = Kind::integer});
  } else if constexpr (Integer<T>) {
    nodes.push_back({.value = static_cast<std::uint64_t>(value), .kind = Kind::integer});
  } else if constexpr (std::is_floating_point_v<T>) {
    nodes.push_back({.value = std::bit_cast<std::uint64_t>(double{value}), .kind = Kind::real});
  } else if constexpr (Range<T>) {
    nodes.push_back({.kind = Kind::sequence});
    for (const auto& element : value) write_lookalike<typename T::value_type>(element, nodes);
    shrink::close(nodes, at);
  } else {
    nodes.push_back({.kind = Kind::group});
    std::apply([&](const auto&... members) { (write_lookalike(members, nodes), ...); }, value);
    shrink::close(nodes, at);
  }
}

}  // namespace lawful::detail
