// Finds how a type is printed, and whether it can be.
#pragma once

#include <iosfwd>

#include "lawful/detail/fields.h"
#include "lawful/detail/printer.h"
#include "lawful/detail/shapes.h"

namespace lawful::detail {
namespace hooks {

// These tie with any overload that a value would reach only through a conversion.
struct Converted {
  template <class T>
  Converted(const T&);
};
void PrintTo(Converted, std::ostream*) = delete;
void operator<<(std::ostream&, Converted) = delete;

template <class T>
concept HasPrintTo = requires(const T& value, std::ostream* out) { PrintTo(value, out); };
template <class T>
concept HasStringify = requires(const T& value, Printer& sink) { AbslStringify(sink, value); };
template <class T>
concept HasInserter = requires(const T& value, std::ostream& out) { operator<<(out, value); };

template <class T>
void write(std::ostream& out, const void* value) {
  if constexpr (HasPrintTo<T>) {
    PrintTo(*static_cast<const T*>(value), &out);
  } else {
    operator<<(out, *static_cast<const T*>(value));
  }
}

// These beat any overload that takes a base of the value.
namespace exact {

template <class T>
void PrintTo(const T&, std::ostream*) = delete;
template <class T>
void operator<<(std::ostream&, const T&) = delete;
template <class T>
bool operator==(const T&, const T&) = delete;

template <class T>
concept HasPrinter = requires(const T& value, std::ostream* out) {
  PrintTo(value, out);
} || requires(const T& value, std::ostream& out) { operator<<(out, value); } || HasStringify<T>;
template <class T>
concept HasEquality = requires(const T& value) { value == value; };

}  // namespace exact
}  // namespace hooks

// Whether the outermost layer of a T is printed with none of the user's code.
template <class T>
constexpr bool is_plain() {
  if constexpr (std::is_class_v<T> || std::is_enum_v<T>) {
    if constexpr (hooks::HasPrintTo<T> || hooks::HasStringify<T>) return false;
    if constexpr (Standard<T>) return Text<T> || StandardValue<T> || !hooks::HasInserter<T>;
    return !hooks::HasInserter<T> && !Range<T> && (std::is_aggregate_v<T> || std::is_enum_v<T>);
  } else {
    return std::is_array_v<T>;
  }
}

template <class T>
constexpr bool has_own_printer() {
  if constexpr (std::is_class_v<T> || std::is_enum_v<T> || std::is_union_v<T>) {
    return hooks::HasPrintTo<T> || hooks::HasStringify<T> || ProtobufMessage<T> ||
           (!Text<T> && !StandardValue<T> && hooks::HasInserter<T>);
  } else {
    return false;
  }
}

// A base's printer does not show the fields that an aggregate adds.
template <class T>
constexpr bool has_inherited_printer() {
  if constexpr (std::is_class_v<T> && std::is_aggregate_v<T> && has_own_printer<T>())
    return !hooks::exact::HasPrinter<T> && takes_braces<T, 0, AnyBase<T>>();
  return false;
}

struct FieldTypes {
  template <class... Fields>
  Types<Fields...> operator()(const Fields&... /*fields*/) const {
    return {};
  }
};

template <class T>
using FieldsOf = decltype(with_fields(std::declval<const T&>(), FieldTypes{}));

template <template <class...> class Of, class... Ts>
Types<Ts...> arguments_of(const Of<Ts...>*);

template <class T, class... Outer>
constexpr bool may_have_gap();

template <class... Outer, class... Ts>
constexpr bool any_may_have_gap(Types<Ts...> /*parts*/) {
  return (may_have_gap<std::remove_cvref_t<Ts>, Outer...>() || ...);
}

// Whether some T may hold a value that cannot be printed. `Outer` are the types that hold this one.
template <class T, class... Outer>
constexpr bool may_have_gap() {
  if constexpr (!Complete<T>) {
    return true;
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || OneOf<T, Outer...> ||
                       OneOf<T, const char*, Int128, Uint128, std::nullptr_t> || Text<T>) {
    return false;
  } else if constexpr (std::is_array_v<T>) {
    return may_have_gap<std::remove_cv_t<std::remove_extent_t<T>>, Outer...>();
  } else if constexpr (has_own_printer<T>()) {
    return has_inherited_printer<T>();
  } else if constexpr (SmartPointer<T>) {
    return any_may_have_gap<T, Outer...>(Types<typename T::element_type>{});
  } else if constexpr (StandardValue<T>) {
    return false;
  } else if constexpr (Range<T>) {
    if constexpr (requires(const T& range) { range.flip(); }) return false;
    return any_may_have_gap<T, Outer...>(Types<decltype(*std::declval<const T&>().begin())>{});
  } else if constexpr (OptionalLike<T>) {
    return any_may_have_gap<T, Outer...>(Types<typename T::value_type>{});
  } else if constexpr (requires(const T* type) {
                         requires VariantLike<T> || (TupleLike<T> && Standard<T>);
                         arguments_of(type);
                       }) {
    return any_may_have_gap<T, Outer...>(decltype(arguments_of(std::declval<const T*>())){});
  } else if constexpr (!TupleLike<T> && Aggregate<T>) {
    return any_may_have_gap<T, Outer...>(FieldsOf<T>{});
  } else {
    return true;
  }
}

}  // namespace lawful::detail
