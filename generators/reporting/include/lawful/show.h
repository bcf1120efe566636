// Prints values as C++ that can be pasted into a test.
//
//   lawful::show(std::map<std::string, double>{{"a", 0.1}})   // {{"a", 0.1}}
//
// A type's own PrintTo, AbslStringify or operator<< comes first, in that order. A plain aggregate
// needs none of them, and any other type prints as its name.
#pragma once

#include <iosfwd>
#include <string>

#include "lawful/detail/fields.h"
#include "lawful/detail/printer.h"
#include "lawful/detail/shapes.h"

namespace lawful {
namespace detail {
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

}  // namespace hooks

template <class T>
void print(Printer& out, const T& value);

// Whether the outermost layer of a T is printed with none of the user's code.
template <class T>
constexpr bool is_plain() {
  if constexpr (std::is_class_v<T> || std::is_enum_v<T>) {
    if constexpr (hooks::HasPrintTo<T> || hooks::HasStringify<T>) return false;
    if constexpr (Standard<T>) return Text<T> || StandardValue<T> || !hooks::HasInserter<T>;
    return !hooks::HasInserter<T> && !Range<T> && (std::is_aggregate_v<T> || std::is_enum_v<T>);
  } else {
    return false;
  }
}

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

template <class T>
void print_range(Printer& out, const T& range) {
  std::size_t count = 0;
  if constexpr (requires { range.size(); }) {
    count = static_cast<std::size_t>(range.size());
  } else {
    for (auto it = range.begin(); it != range.end(); ++it) ++count;
  }
  auto it = range.begin();
  for (Printer::List list(
           out, count, requires { typename T::hasher; });
       !list.done(); ++it) {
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
    print_typed(out, *value);
    out.raw(")");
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
  if constexpr (std::is_enum_v<T>) {
    out.raw("static_cast<");
    out.type(signature_with<T>());
    print_members(out, ">(", ")", +static_cast<std::underlying_type_t<T>>(value));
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
    with_fields(value, [&](const auto&... fields) { print_constructed<T>(out, fields...); });
  } else {
    out.raw("/* ");
    out.type(signature_with<T>());
    out.raw(" */");
  }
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
  } else if constexpr (std::is_array_v<T> && std::is_same_v<std::remove_extent_t<T>, char>) {
    const std::string_view text(value, sizeof(value));
    print(out, text.substr(0, text.find_last_not_of('\0') + 1));
  } else if constexpr (std::is_same_v<T, const char*>) {
    value == nullptr ? out.raw("nullptr") : print(out, std::string_view(value));
  } else if constexpr (std::is_pointer_v<T>) {
    // An address would make every report of the same case differ.
    out.raw(value == nullptr ? "nullptr" : "/* a pointer */");
  } else if constexpr (!std::is_class_v<T> && !std::is_enum_v<T> && !std::is_union_v<T>) {
    print_by_shape(out, value);
  } else if constexpr (hooks::HasPrintTo<T>) {
    out.stream(hooks::write<T>, __builtin_addressof(value));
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
  // `custom` is set if a printer of the user's wrote any of it.
  std::string text(std::size_t limit = whole, bool* custom = nullptr) const;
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
