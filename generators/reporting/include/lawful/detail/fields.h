// Reaches the fields of a plain aggregate: one with at most 24 fields, and no base class or
// union among them.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "lawful/detail/compiler.h"

namespace lawful::detail {

inline constexpr std::size_t most_fields = 26;

template <std::size_t>
struct AnyField {
  template <class U>
  operator U() const&&;
};

struct AnyReference {
  template <class U>
  operator U&() const&&;
};

struct AnyUnion {
  template <class U>
    requires std::is_union_v<U>
  operator U() const&&;
};

template <class T>
struct AnyBase {
  template <class U>
    requires(std::is_base_of_v<U, T> && !std::is_same_v<U, T>)
  operator U() const&&;
};

LAWFUL_DETAIL_BEGIN_NO_WARNINGS

template <class T, std::size_t... I>
constexpr bool takes(std::index_sequence<I...> /*fields*/) {
  return requires { T{AnyField<I>{}...}; };
}

// Whether the field at position sizeof...(I) is an array. Without braces, an array
// passes for several fields; with a pair of its own, it leaves no room for the others after it.
template <class T, std::size_t... I, std::size_t... After>
constexpr bool spreads(std::index_sequence<I...> /*before*/,
                       std::index_sequence<After...> /*after*/) {
  return requires { T{AnyField<I>{}..., {}}; } &&
         !requires { T{AnyField<I>{}..., {}, AnyField<After>{}...}; };
}

template <class T, std::size_t At, std::size_t... I>
constexpr bool has_union_at(std::index_sequence<I...> /*fields*/) {
  return requires { T{std::conditional_t<I == At, AnyUnion, AnyField<I>>{}...}; };
}

template <class T, std::size_t... I>
constexpr bool takes_exactly(std::index_sequence<I...> /*fields*/) {
  if constexpr (requires { T{AnyField<I>{}..., {}}; } ||
                (has_union_at<T, I>(std::index_sequence<I...>{}) || ...)) {
    return false;
  } else if constexpr (std::is_default_constructible_v<T>) {
    return !(spreads<T>(std::make_index_sequence<I>{},
                        std::make_index_sequence<sizeof...(I) - I - 1>{}) ||
             ...);
  } else {
    return requires { T{{AnyField<I>{}}...}; };
  }
}

template <class T, std::size_t... I>
constexpr bool starts_with_base(std::index_sequence<I...> /*others*/) {
  return requires { T{AnyBase<T>{}, AnyField<I>{}...}; };
}

// Whether T takes Count pairs of braces, and then a Last. One pair fills a whole array.
template <class T, std::size_t Count, class... Last>
constexpr bool takes_braces() {
#define LAWFUL_DETAIL_FOUR {}, {}, {}, {},
#define LAWFUL_DETAIL_TAKES(n, ...)                                                     \
  if constexpr (Count == (n)) return requires { T{__VA_ARGS__ Last{}...}; };            \
  if constexpr (Count == (n) + 1) return requires { T{__VA_ARGS__{}, Last{}...}; };     \
  if constexpr (Count == (n) + 2) return requires { T{__VA_ARGS__{}, {}, Last{}...}; }; \
  if constexpr (Count == (n) + 3) return requires { T{__VA_ARGS__{}, {}, {}, Last{}...}; };
#define LAWFUL_DETAIL_TAKES_MORE(n, ...) \
  LAWFUL_DETAIL_TAKES(n, __VA_ARGS__) LAWFUL_DETAIL_TAKES((n) + 4, LAWFUL_DETAIL_FOUR __VA_ARGS__)
  LAWFUL_DETAIL_TAKES_MORE(0, )
  LAWFUL_DETAIL_TAKES_MORE(8, LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR)
  LAWFUL_DETAIL_TAKES_MORE(
      16, LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR)
  LAWFUL_DETAIL_TAKES(24, LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR
                              LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR LAWFUL_DETAIL_FOUR)
#undef LAWFUL_DETAIL_TAKES_MORE
#undef LAWFUL_DETAIL_TAKES
#undef LAWFUL_DETAIL_FOUR
  return false;
}

LAWFUL_DETAIL_END_NO_WARNINGS

inline constexpr std::size_t not_plain = most_fields + 1;

template <class T, std::size_t Count = 0>
constexpr std::size_t count_by_values() {
  constexpr std::make_index_sequence<Count> fields;
  if constexpr (Count > most_fields) {
    return not_plain;
  } else if constexpr (!takes<T>(fields) || takes<T>(std::make_index_sequence<Count + 1>{})) {
    return count_by_values<T, Count + 1>();
  } else if constexpr (Count == 0) {
    return std::is_empty_v<T> ? 0 : not_plain;
  } else {
    const bool plain =
        takes_exactly<T>(fields) && !starts_with_base<T>(std::make_index_sequence<Count - 1>{});
    return plain ? Count : not_plain;
  }
}

// This counts an array as one field, but needs each field to have a default value.
template <class T, std::size_t Count = 0>
constexpr std::size_t count_by_braces() {
  if constexpr (Count > most_fields || takes_braces<T, Count, AnyUnion>()) {
    return not_plain;
  } else if constexpr (takes_braces<T, Count + 1>()) {
    return count_by_braces<T, Count + 1>();
  } else {
    const bool has_more =
        takes_braces<T, Count, AnyField<0>>() || takes_braces<T, Count, AnyReference>();
    return Count == 0 || has_more || takes_braces<T, 0, AnyBase<T>>() ? not_plain : Count;
  }
}

template <class T>
constexpr std::size_t count_fields() {
  if constexpr (count_by_values<T>() != not_plain) {
    return count_by_values<T>();
  } else {
    return count_by_braces<T>();
  }
}

template <class T>
concept Aggregate = std::is_class_v<T> && std::is_aggregate_v<T> && count_fields<T>() != not_plain;

// Returns visit(fields...).
template <Aggregate T, class Visit>
constexpr auto with_fields([[maybe_unused]] const T& value, Visit visit) {
  constexpr std::size_t count = count_fields<T>();
#define LAWFUL_DETAIL_FIELDS(n, ...)   \
  if constexpr (count == (n)) {        \
    const auto& [__VA_ARGS__] = value; \
    return visit(__VA_ARGS__);         \
  }
  LAWFUL_DETAIL_FIELDS(1, a)
  LAWFUL_DETAIL_FIELDS(2, a, b)
  LAWFUL_DETAIL_FIELDS(3, a, b, c)
  LAWFUL_DETAIL_FIELDS(4, a, b, c, d)
  LAWFUL_DETAIL_FIELDS(5, a, b, c, d, e)
  LAWFUL_DETAIL_FIELDS(6, a, b, c, d, e, f)
  LAWFUL_DETAIL_FIELDS(7, a, b, c, d, e, f, g)
  LAWFUL_DETAIL_FIELDS(8, a, b, c, d, e, f, g, h)
  LAWFUL_DETAIL_FIELDS(9, a, b, c, d, e, f, g, h, i)
  LAWFUL_DETAIL_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  LAWFUL_DETAIL_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  LAWFUL_DETAIL_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  LAWFUL_DETAIL_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  LAWFUL_DETAIL_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  LAWFUL_DETAIL_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  LAWFUL_DETAIL_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  LAWFUL_DETAIL_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  LAWFUL_DETAIL_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  LAWFUL_DETAIL_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  LAWFUL_DETAIL_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  LAWFUL_DETAIL_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  LAWFUL_DETAIL_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  LAWFUL_DETAIL_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  LAWFUL_DETAIL_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  LAWFUL_DETAIL_FIELDS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x,
                       y)
  LAWFUL_DETAIL_FIELDS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x,
                       y, z)
#undef LAWFUL_DETAIL_FIELDS
  if constexpr (count == 0) return visit();
}

}  // namespace lawful::detail
