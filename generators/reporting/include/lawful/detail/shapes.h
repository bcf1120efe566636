// Recognises the shapes of types by what they can do, so that no header of theirs is needed here.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "lawful/detail/compiler.h"

namespace lawful::detail {

template <class...>
inline constexpr bool never = false;

// Its address stands for T, with no need for RTTI.
template <class T>
inline constexpr char type_tag = 0;

template <class T>
constexpr const char* signature_with() {
  return LAWFUL_DETAIL_SIGNATURE;
}

// The arguments of one of Lawful's templates, from its signature. g++ writes "f() [with T = int]",
// clang "f() [T = int]", and MSVC "f<int>(void)", with a keyword before a class or an enum.
constexpr std::string_view argument_in(std::string_view signature) {
  const bool is_msvcs = signature.ends_with(">(void)");
  signature.remove_suffix(is_msvcs ? 7 : 1);
  signature.remove_prefix(is_msvcs ? signature.find('<') + 1 : signature.find(" = ") + 3);
  for (const std::string_view keyword : {"class ", "struct "}) {
    if (is_msvcs && signature.starts_with(keyword)) signature.remove_prefix(keyword.size());
  }
  return signature;
}

// The name of a type as one would write it, from the text of `signature_with`.
std::string type_in(std::string_view signature);

template <class T>
std::string type_name() {
  return type_in(signature_with<T>());
}

template <class T>
concept Standard = argument_in(signature_with<T>()).starts_with("std::");

// The cast keeps this one constraint. In C++26, clang 22 cannot split a fold that is empty.
template <class T, class... Ts>
concept OneOf = static_cast<bool>((std::is_same_v<T, Ts> || ...));

template <class T>
concept Character = OneOf<T, char, wchar_t, char8_t, char16_t, char32_t>;

template <class T>
concept Wide = OneOf<T, Int128, Uint128>;

// Fits one choice.
template <class T>
concept Integer = std::is_integral_v<T> && !Wide<T>;

template <class T>
concept Text =
    Character<typename T::value_type> && OneOf<T, std::basic_string<typename T::value_type>,
                                               std::basic_string_view<typename T::value_type>>;

template <class T>
concept Range = requires(const T& range) {
  { range.begin() != range.end() } -> std::convertible_to<bool>;
  *range.begin();
} && !std::is_same_v<std::remove_cvref_t<decltype(*std::declval<const T&>().begin())>, T>;

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <class T>
concept OptionalLike = requires(T& optional) {
  typename T::value_type;
  optional.has_value();
  optional.reset();
  *optional;
};

template <class T>
concept VariantLike = requires(const T& variant) {
  variant.index();
  variant.valueless_by_exception();
};

template <class T>
concept SmartPointer = requires(T& pointer) {
  typename T::element_type;
  pointer.reset();
  { *pointer } -> std::same_as<typename T::element_type&>;
} && Standard<T>;

template <class T>
concept Complex = requires(const T& number) { T(number.real(), number.imag()); } && Standard<T>;

template <class T>
concept Bitset = requires(T& bits) { bits.flip().to_ullong(); } && Standard<T>;

template <class T>
concept Duration = requires(const T& duration) {
  typename T::period;
  T(duration.count());
};

template <class T>
concept TimePoint = requires(const T& point) { T(point.time_since_epoch()); };

template <class T>
concept Date =
    requires(const T& date) { T(date.year(), date.month(), date.day()).ok(); } && Standard<T>;

template <class T>
concept Year = requires(const T& year) { year.is_leap(); } && Standard<T>;

template <class T>
concept Weekday = requires(const T& weekday) { weekday.c_encoding(); } && Standard<T>;

template <class T>
concept MonthOrDay =
    requires(const T& part) { T(static_cast<unsigned>(part)).ok(); } && Standard<T>;

template <class T>
concept Path = requires(const T& path) { path.lexically_normal(); } && Standard<T>;

template <class T>
concept Cord = requires(const T& cord) { cord.Chunks().begin()->data(), cord.TryFlat(); };

template <class T>
concept ProtobufMessage =
    requires(const T& message) { message.GetReflection(), message.ShortDebugString(); };

template <class T>
concept Complete = requires { sizeof(T); };

template <class T>
concept StandardValue =
    SmartPointer<T> || Path<T> || Complex<T> || Bitset<T> || Date<T> || Year<T> || Weekday<T> ||
    MonthOrDay<T> || ((Duration<T> || TimePoint<T>) && Standard<T>);

}  // namespace lawful::detail
