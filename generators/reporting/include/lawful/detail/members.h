// A container claims to be copyable and comparable whatever its elements are. These look inside.
#pragma once

#include <utility>

#include "lawful/detail/shapes.h"

namespace lawful::detail {

// Whether `Test` holds of T, and of its elements or members a few levels down.
template <template <class> class Test, class T, int Depth = 4>
constexpr bool holds_throughout() {
  if constexpr (!Test<T>::value || Depth == 0) {
    return Test<T>::value;
  } else if constexpr (requires { typename T::value_type; } && (Range<T> || OptionalLike<T>)) {
    return holds_throughout<Test, std::remove_cv_t<typename T::value_type>, Depth - 1>();
  } else if constexpr (TupleLike<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (
          holds_throughout<Test, std::remove_cvref_t<std::tuple_element_t<I, T>>, Depth - 1>() &&
          ...);
    }(std::make_index_sequence<std::tuple_size<T>::value>{});
  } else {
    return true;
  }
}

template <class T>
using HasEquality = std::bool_constant<requires(const T& a) { static_cast<bool>(a == a); }>;
template <class T>
using HasOrder = std::bool_constant<requires(const T& a) { static_cast<bool>(a < a); }>;

template <class T>
constexpr bool is_copyable() {
  return holds_throughout<std::is_copy_constructible, T>();
}
template <class T>
constexpr bool is_comparable() {
  return holds_throughout<HasEquality, T>();
}
template <class T>
constexpr bool is_ordered() {
  return holds_throughout<HasOrder, T>();
}

}  // namespace lawful::detail
