// Ready-made laws of the two commonest kinds.
#pragma once

#include <utility>

#include "lawful/body.h"
#include "lawful/law.h"

namespace lawful {
namespace detail {

void fail_unequal(const char* left_name, Showable left, const char* right_name, Showable right,
                  const std::source_location& place);

// As ==, but NaN is NaN, -1 is not 4294967295u, and an integer is not the real that it rounds to.
template <class L, class R>
bool same_value(const L& left, const R& right) {
  if constexpr (Integer<L> && Integer<R>) {
    return std::cmp_equal(+left, +right);
  } else if constexpr (std::is_arithmetic_v<L> && std::is_arithmetic_v<R>) {
    const auto a = static_cast<long double>(left);
    const auto b = static_cast<long double>(right);
    return a == b || (LAWFUL_DETAIL_IS_NAN(a) && LAWFUL_DETAIL_IS_NAN(b));
  } else {
    static_assert(
        requires { left == right; }, "These values are compared with ==, so their type needs one.");
    return left == right;
  }
}

template <class L, class R>
void expect_equal(const char* left_name, const L& left, const char* right_name, const R& right,
                  const std::source_location& place) {
  if (!same_value(left, right)) fail_unequal(left_name, left, right_name, right, place);
}

// A name that remembers where it was written, for a function that ends in a pack.
struct NameAt {
  template <std::convertible_to<std::string_view> Name>
  NameAt(const Name& name, std::source_location where = std::source_location::current())
      : text(name), place(where) {}
  std::string_view text;
  std::source_location place;
};

}  // namespace detail

// decode(encode(x)) == x. A failure shows the encoded form.
template <class T, detail::Function<const T&> Encode, class Decode>
Law round_trip(detail::NameAt name, const Gen<T>& values, Encode encode, Decode decode) {
  const Gen<T> named = values.handle().name().empty() ? values.named("value") : values;
  return law(name.text, named, [=, place = name.place](const T& value) {
    const auto encoded = encode(value);
    if (detail::is_described()) note("encoded = " + show(encoded));
    detail::expect_equal("decoded", decode(encoded), "original", value, place);
  });
}

template <class T, detail::Function<const T&> Encode, class Decode>
Law round_trip(detail::NameAt name, Encode encode, Decode decode) {
  return round_trip(name, gen::any<T>(), encode, decode);
}

// subject(args...) == reference(args...). A failure shows how they differ. Each gets arguments of
// its own. With no generators, they come from the parameter types of `reference`.
template <class Subject, class Reference, class... Ts>
Law agrees(detail::NameAt name, Subject subject, Reference reference, const Gen<Ts>&... gens) {
  if constexpr (sizeof...(Ts) == 0) {
    return [&]<class... Params>(detail::Types<Params...>) {
      static_assert(sizeof...(Params) > 0, "lawful::agrees needs functions that take arguments.");
      return agrees(name, subject, reference, gen::any<detail::Generated<Params>>()...);
    }(detail::Parameters<Reference>{});
  } else {
    return law(name.text, gens..., [=, place = name.place](const Ts&... args) {
      const auto call = [](const auto& function, Ts... copies) {
        return detail::call_exactly(function, copies...);
      };
      const auto expected = call(reference, args...);
      if (detail::is_described())
        note("the reference gives " + detail::Showable(expected).text(200));
      detail::expect_equal("subject", call(subject, args...), "reference", expected, place);
    });
  }
}

}  // namespace lawful
