// Prints values as C++ that can be pasted into a test.
//
//   lawful::show(std::map<std::string, double>{{"a", 0.1}})   // {{"a", 0.1}}
//
// A type's own PrintTo, AbslStringify or operator<< comes first, in that order. A plain aggregate
// needs none of them, and any other type prints as its name.
#pragma once

#include <string>

#include "lawful/detail/field_names.h"
#include "lawful/detail/printable.h"

namespace lawful {
namespace detail {

template <class T>
void print(Printer& out, const T& value);

template <class C>
inline constexpr const char* literal_prefix = std::is_same_v<C, char>       ? ""
                                              : std::is_same_v<C, wchar_t>  ? "L"
                                              : std::is_same_v<C, char8_t>  ? "u8"
                                              : std::is_same_v<C, char16_t> ? "u"
                                                                            : "U";

// For a place that does not tell the compiler which type is meant.
template <class T>
void print_typed(Printer& out, const T& value, bool numbers_too = false) {
  const std::size_t start = out.size();
  print(out, value);
  out.make_typed(start, signature_with<T>(), numbers_too);
}

template <class... Ts>
void print_members(Printer& out, const char* open, const char* close, const Ts&... members) {
  out.raw(open);
  [[maybe_unused]] const char* separator = "";
  ((out.raw(separator), print(out, members), separator = ", "), ...);
  out.raw(close);
}

template <class T, class... Ts>
void print_constructed(Printer& out, const Ts&... arguments) {
  out.type(signature_with<T>());
  print_members(out, "{", "}", arguments...);
}

template <class T, std::size_t... Place, class... Fields>
void print_fields(Printer& out, std::index_sequence<Place...> /*places*/, const Fields&... fields) {
  if constexpr ((HasFieldName<T, Place> && ...)) {
    out.type(signature_with<T>());
    out.raw("{");
    ((out.raw(Place == 0 ? "" : ", "), out.designator(field_signature<T, Place>()),
      print(out, fields)),
     ...);
    out.raw("}");
  } else {
    print_constructed<T>(out, fields...);
  }
}

template <class T>
void print_range(Printer& out, const T& range) {
  std::size_t count = 0;
  if constexpr (requires { range.size(); }) {
    count = static_cast<std::size_t>(range.size());
  } else {
    for (auto it = range.begin(); it != range.end(); ++it) ++count;
  }
  auto it = range.begin();
  for (Printer::List list(out, count, requires { typename T::hasher; }); !list.done(); ++it) {
    std::size_t skip = list.next();
    if constexpr (requires { it += 1; }) {
      it += static_cast<std::ptrdiff_t>(skip);
    } else {
      for (; skip > 0; --skip) ++it;
    }
    if constexpr (requires { range.flip(); }) {
      print(out, static_cast<bool>(*it));
    } else {
      print(out, *it);
    }
  }
}

// Text that ends within its array is printed as text.
template <class T, std::size_t Count>
void print_array(Printer& out, const T (&array)[Count]) {
  if constexpr (std::is_same_v<T, char>) {
    const std::string_view all(array, Count);
    const std::string_view text = all.substr(0, all.find_last_not_of('\0') + 1);
    if (text.size() < Count && text.find('\0') == std::string_view::npos) return print(out, text);
  }
  std::size_t place = 0;
  for (Printer::List list(out, Count, false); !list.done(); ++place)
    print(out, array[place += list.next()]);
}

template <class T, std::size_t... I>
void print_tuple(Printer& out, const T& tuple, std::index_sequence<I...> /*members*/) {
  if constexpr (sizeof...(I) == 1) {
    out.raw("{");
    print_typed(out, get<0>(tuple));
    out.raw("}");
  } else {
    print_members(out, "{", "}", get<I>(tuple)...);
  }
}

template <template <class...> class Variant, class... Ts>
void print_variant(Printer& out, const Variant<Ts...>& variant) {
  if (variant.valueless_by_exception()) return out.raw("/* valueless */");
  visit(
      [&]<class T>(const T& value) {
        if constexpr ((std::is_same_v<T, Ts> + ...) == 1) {
          print_typed(out, value, true);
        } else {
          out.type(signature_with<Variant<Ts...>>());
          print_members(out, "(std::in_place_index<", ">, ", variant.index());
          print_typed(out, value);
          out.raw(")");
        }
      },
      variant);
}

// The standard library's own operator<< for these does not print C++.
template <class T>
void print_standard(Printer& out, const T& value) {
  if constexpr (SmartPointer<T>) {
    if (!value) return out.raw("nullptr");
    out.raw(requires { value.use_count(); } ? "std::make_shared<" : "std::make_unique<");
    out.type(signature_with<typename T::element_type>());
    out.raw(">(");
    if constexpr (Complete<typename T::element_type>) {
      print_typed(out, *value);
    } else {
      out.gap(signature_with<typename T::element_type>());
    }
    out.raw(")");
  } else if constexpr (Path<T>) {
    print(out, value.native());
  } else if constexpr (Complex<T>) {
    print_members(out, "{", "}", value.real(), value.imag());
  } else if constexpr (Bitset<T>) {
    print_constructed<T>(out, value.to_string());
  } else if constexpr (Duration<T>) {
    print_constructed<T>(out, value.count());
  } else if constexpr (TimePoint<T>) {
    print_constructed<T>(out, value.time_since_epoch());
  } else if constexpr (Date<T>) {
    print(out, value.year());
    print_members(out, " / ", "", static_cast<unsigned>(value.month()));
    print_members(out, " / ", "", static_cast<unsigned>(value.day()));
  } else if constexpr (Year<T>) {
    print_constructed<T>(out, static_cast<int>(value));
  } else if constexpr (Weekday<T>) {
    print_constructed<T>(out, value.c_encoding());
  } else {
    print_constructed<T>(out, static_cast<unsigned>(value));
  }
}

template <class T>
void print_by_shape(Printer& out, const T& value) {
  if constexpr (std::is_same_v<T, std::byte>) {
    print_members(out, "static_cast<std::byte>(", ")", static_cast<int>(value));
  } else if constexpr (std::is_enum_v<T>) {
    out.enumerator(signature_with<T>(), static_cast<Int128>(value), enumerators_of<T>());
  } else if constexpr (Range<T>) {
    // An array is a struct around its elements, which shows when they have braces too.
    constexpr bool wrapped =
        TupleLike<T> && std::is_class_v<std::remove_cvref_t<decltype(*value.begin())>>;
    if constexpr (wrapped) out.raw("{");
    print_range(out, value);
    if constexpr (wrapped) out.raw("}");
  } else if constexpr (OptionalLike<T>) {
    value.has_value() ? print_typed(out, *value) : out.raw("std::nullopt");
  } else if constexpr (VariantLike<T> && requires { print_variant(out, value); }) {
    print_variant(out, value);
  } else if constexpr (TupleLike<T> && Standard<T>) {
    print_tuple(out, value, std::make_index_sequence<std::tuple_size<T>::value>{});
  } else if constexpr (!TupleLike<T> && Aggregate<T>) {
    with_fields(value, [&](const auto&... fields) {
      print_fields<T>(out, std::make_index_sequence<sizeof...(fields)>{}, fields...);
    });
#ifdef __cpp_rtti
  } else if constexpr (std::is_polymorphic_v<T>) {
    out.gap(signature_with<T>(), &typeid(value));
#endif
  } else {
    out.gap(signature_with<T>());
  }
}

// The chunks are shown, as a fault may lie between two of them.
template <class T>
void print_cord(Printer& out, const T& cord) {
  const bool is_flat = cord.TryFlat().has_value();
  out.raw(is_flat ? "absl::Cord(" : "absl::MakeFragmentedCord({");
  const char* separator = "";
  for (const auto chunk : cord.Chunks()) {
    out.raw(std::exchange(separator, ", "));
    out.text(chunk.data(), chunk.size(), 1, "");
  }
  out.raw(is_flat ? ")" : "})");
}

template <class T>
void print(Printer& out, const T& value) {
  if constexpr (!std::is_arithmetic_v<T>) {
    if (out.gives_up(is_plain<T>())) return;
  }
  if constexpr (std::is_same_v<T, bool>) {
    out.raw(value ? "true" : "false");
  } else if constexpr (Character<T>) {
    out.character(static_cast<std::make_unsigned_t<T>>(value), literal_prefix<T>);
  } else if constexpr (Integer<T> || std::is_same_v<T, Int128>) {
    out.integer(static_cast<Int128>(value));
  } else if constexpr (std::is_same_v<T, Uint128>) {
    out.integer(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    out.real(value);
  } else if constexpr (Text<T>) {
    out.text(value.data(), value.size(), sizeof(value[0]), literal_prefix<typename T::value_type>);
  } else if constexpr (std::is_null_pointer_v<T>) {
    out.raw("nullptr");
  } else if constexpr (std::is_bounded_array_v<T>) {
    print_array(out, value);
  } else if constexpr (std::is_same_v<T, Printed>) {
    out.again(value);
  } else if constexpr (std::is_same_v<T, const char*>) {
    value == nullptr ? out.raw("nullptr") : print(out, std::string_view(value));
  } else if constexpr (std::is_pointer_v<T>) {
    // An address would make every report of the same case differ.
    value == nullptr ? out.raw("nullptr") : out.gap(signature_with<T>());
  } else if constexpr (!std::is_class_v<T> && !std::is_enum_v<T> && !std::is_union_v<T>) {
    print_by_shape(out, value);
  } else if constexpr (has_inherited_printer<T>()) {
    out.stream(hooks::write<T>, __builtin_addressof(value));
    out.raw(" ");
    out.gap(signature_with<T>());
  } else if constexpr (hooks::HasPrintTo<T>) {
    out.stream(hooks::write<T>, __builtin_addressof(value));
  } else if constexpr (ProtobufMessage<T>) {
    out.type(signature_with<T>());
    out.again({"{" + value.ShortDebugString() + "}", true});
  } else if constexpr (Cord<T>) {
    print_cord(out, value);
  } else if constexpr (hooks::HasStringify<T>) {
    out.custom = true;
    AbslStringify(out, value);
  } else if constexpr (StandardValue<T>) {
    print_standard(out, value);
  } else if constexpr (hooks::HasInserter<T>) {
    out.stream(hooks::write<T>, __builtin_addressof(value));
  } else {
    print_by_shape(out, value);
  }
}

// A borrowed value, to be printed only if it is needed.
class Showable {
 public:
  template <class T>
  Showable(const T& value)
      : value_(__builtin_addressof(value)),
        print_([](Printer& out, const void* v) { print(out, *static_cast<const T*>(v)); }) {}

  // A printer that throws gives text that says so: it must not hide the failure being reported.
  Printed printed(std::size_t limit) const;
  std::string text(std::size_t limit = whole) const;
  // Adds the whole text of a small, plain value, and calls none of the user's code. False for any
  // other value.
  bool add_plain_text(std::string& text) const;

 private:
  const void* value_;
  void (*print_)(Printer&, const void*);
};

}  // namespace detail

template <class T>
std::string show(const T& value) {
  return detail::Showable(value).text();
}

}  // namespace lawful
