// Generates the aggregates that take more than one value for each field: those with C arrays, and
// those with base classes.
#pragma once

#include "lawful/gen/containers.h"
#include "lawful/gen/structure.h"

namespace lawful {
namespace gen {

template <class T>
Gen<T> any();

}  // namespace gen

namespace detail {

LAWFUL_DETAIL_BEGIN_NO_WARNINGS

// ---- With C arrays. Each is generated as a vector, and its elements are passed one by one ----

template <class Field>
using ElementOf = std::remove_cv_t<std::remove_all_extents_t<Field>>;

template <class Field>
inline constexpr std::size_t elements_in = sizeof(Field) / sizeof(ElementOf<Field>);

inline constexpr std::size_t most_elements = 4096;

template <class Field>
auto any_field() {
  if constexpr (std::is_array_v<Field>) {
    return gen::vector(gen::any<ElementOf<Field>>(), elements_in<Field>, elements_in<Field>);
  } else {
    return gen::any<ElementOf<Field>>();
  }
}

template <class T, class... Fields>
struct Spread {
  template <class... Parts>
  T operator()(Parts&&... parts) const {
    return from<0>(std::tie(parts...));
  }

  template <std::size_t Place, class Parts, class... Values>
  static T from(const Parts& parts, Values&&... values) {
    // The list has one more type, for the place past the last field.
    using Field = std::remove_reference_t<std::tuple_element_t<Place, std::tuple<Fields&..., T&>>>;
    if constexpr (Place == sizeof...(Fields)) {
      return T{static_cast<Values&&>(values)...};
    } else if constexpr (std::is_array_v<Field>) {
      auto& elements = std::get<Place>(parts);
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return from<Place + 1>(parts, static_cast<Values&&>(values)...,
                               ElementOf<Field>(std::move(elements[I]))...);
      }(std::make_index_sequence<elements_in<Field>>{});
    } else {
      return from<Place + 1>(parts, static_cast<Values&&>(values)...,
                             std::move(std::get<Place>(parts)));
    }
  }
};

template <class T, class... Fields>
inline constexpr Form form_of<Spread<T, Fields...>> = Form::aggregate;

template <class T, class... Fields>
Gen<T> any_with_arrays() {
  static_assert((elements_in<Fields> + ...) <= most_elements,
                "The C arrays of this struct have more than 4,096 elements; fill it in a "
                "specialisation of lawful::Arbitrary<T>.");
  return gen::build(Spread<T, Fields...>{}, any_field<Fields>()...);
}

// ---- With bases. No structured binding reaches their fields, so each value is generated at the
// moment that it is converted to the type of its field ----

// Converts to any type, but is ambiguous for one whose constructor takes anything, as an
// optional's.
struct ExactField {
  template <class U>
  operator U() &&;
};

template <bool IsExact>
struct NextField {
  template <class U>
    requires(IsExact || !std::is_convertible_v<ExactField, U>)
  operator U() && {
    static const Gen<U> values = gen::any<U>();
    return making.noted(generate_part<U>(values.handle(), source));
  }

  Source& source;
  Making& making;
};

template <class T, std::size_t At, std::size_t... I>
constexpr bool is_exact_at(std::index_sequence<I...> /*values*/) {
  return requires { T{std::conditional_t<I == At, ExactField, AnyField<0>>{}...}; };
}

inline constexpr std::size_t most_values = 256;

// How many bases, fields and elements of arrays an aggregate with a base has. Zero for any other.
template <class T, std::size_t Count = 1>
constexpr std::size_t count_values() {
  if constexpr (Count > most_values) {
    return 0;
  } else if constexpr (!takes<T>(std::make_index_sequence<Count>{}) ||
                       takes<T>(std::make_index_sequence<Count + 1>{})) {
    return count_values<T, Count + 1>();
  } else {
    return starts_with_base<T>(std::make_index_sequence<Count - 1>{}) ? Count : 0;
  }
}

template <class T>
concept Derived = std::is_class_v<T> && std::is_aggregate_v<T> && count_values<T>() > 0;

template <class T, std::size_t... I>
Gen<T> any_derived(std::index_sequence<I...> /*values*/) {
  return make_gen<T>([](Source& source) -> T {
    const Source::Level level(source);
    const Source::Group group(source);
    // A type that holds itself is met again only here, as its fields' generators are built late.
    static thread_local bool is_open = false;
    std::optional<Source::Within> lazy;
    if (is_open) lazy.emplace(source, Scope::lazy, &type_tag<T>);
    struct Open {
      bool was_open = std::exchange(is_open, true);
      ~Open() { is_open = was_open; }
    } const open;
    Making making(source, Form::aggregate, Types<T>{});
    return T{NextField<is_exact_at<T, I>(std::index_sequence<I...>{})>{source, making}...};
  });
}

LAWFUL_DETAIL_END_NO_WARNINGS

}  // namespace detail
}  // namespace lawful
