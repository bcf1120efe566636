// gen::any<T>() generates the whole of a type. Standard types, enums and plain aggregates need no
// code. For any other, say how:
//
//   template <>
//   struct lawful::Arbitrary<Name> {
//     static Gen<Name> generator() { return gen::build<Name>(gen::ascii(1, 20)); }
//   };
#pragma once

#include <cstddef>

#include "lawful/detail/aggregates.h"
#include "lawful/gen/containers.h"
#include "lawful/gen/enums.h"
#include "lawful/gen/function.h"
#include "lawful/gen/numbers.h"
#include "lawful/gen/selection.h"
#include "lawful/gen/structure.h"
#include "lawful/gen/text.h"

namespace lawful {

template <class T>
struct Arbitrary {};

namespace detail {

template <class T>
concept HasArbitrary = requires {
  { Arbitrary<T>::generator() } -> std::convertible_to<Gen<T>>;
};

template <class T>
concept Container = Range<T> && std::default_initializable<T> &&
                    requires(T& container) {
                      typename T::value_type;
                      container.clear();
                    } &&
                    (
                        Keyed<T> ||
                        requires(T& container, typename T::value_type&& value) {
                          container.push_back(static_cast<typename T::value_type&&>(value));
                        } || requires(T& container) { container.before_begin(); });

template <class T, class... Members>
Gen<T> any_built() {
  return gen::build<T>(gen::any<std::remove_cv_t<Members>>()...);
}

template <class T, std::size_t... I>
Gen<T> any_tuple(std::index_sequence<I...> /*members*/) {
  return any_built<T, std::tuple_element_t<I, T>...>();
}

template <class T, template <class...> class Variant, class... Ts, std::size_t... I>
Gen<T> any_variant(const Variant<Ts...>* /*type*/, std::index_sequence<I...> /*alternatives*/) {
  return gen::choice(mapped<T, Form::same, Ts>(gen::any<Ts>().handle(), [](Ts&& value) {
    return T(std::in_place_index<I>, static_cast<Ts&&>(value));
  })...);
}

template <template <class...> class Variant, class... Ts>
Gen<Variant<Ts...>> any_variant(const Variant<Ts...>* type) {
  return any_variant<Variant<Ts...>>(type, std::index_sequence_for<Ts...>{});
}

template <class T>
Gen<T> any_date() {
  using YearOf = decltype(std::declval<T>().year());
  using MonthOf = decltype(std::declval<T>().month());
  using DayOf = decltype(std::declval<T>().day());
  // Days past the end of a month stand for its last, which is where calendars go wrong.
  const auto date = [](YearOf year, MonthOf month, DayOf day) {
    while (!T(year, month, day).ok()) --day;
    return T(year, month, day);
  };
  return gen::build(date, gen::any<YearOf>(), gen::any<MonthOf>(), gen::any<DayOf>());
}

template <class Rep, class Period>
Gen<Rep> any_ticks() {
  if constexpr (Integer<Rep> && !HasArbitrary<Rep> && !Character<Rep>) {
    constexpr Int128 seconds_a_day = Int128{24} * 60 * 60;
    using Limits = std::numeric_limits<Rep>;
    return calendar_integers<Rep>(
        bounds_of<Rep>(Limits::min(), Limits::max()), Meaning::ticks,
        static_cast<std::uint64_t>(seconds_a_day * Period::den / Period::num));
  } else {
    return gen::any<Rep>();
  }
}

template <class T>
Gen<T> any_standard() {
  if constexpr (SmartPointer<T>) {
    using Pointee = std::remove_cv_t<typename T::element_type>;
    return maybe<T>(gen::any<Pointee>(),
                    [](Pointee&& value) { return T(new Pointee(static_cast<Pointee&&>(value))); });
  } else if constexpr (Path<T>) {
    return path_texts().map(
        [](const std::string& text) { return T(std::u8string(text.begin(), text.end())); });
  } else if constexpr (Complex<T>) {
    return any_built<T, typename T::value_type, typename T::value_type>();
  } else if constexpr (Bitset<T>) {
    return gen::string_of("01", T().size(), T().size()).map([](const std::string& bits) {
      return T(bits);
    });
  } else if constexpr (Duration<T>) {
    return any_ticks<typename T::rep, typename T::period>().map(Construct<T>{});
  } else if constexpr (TimePoint<T>) {
    return gen::any<typename T::duration>().map(Construct<T>{});
  } else if constexpr (Date<T>) {
    return any_date<T>();
  } else if constexpr (Year<T>) {
    const Int128 epoch = 1970;
    return calendar_integers<int>(bounds_of<int>(int{T::min()}, int{T::max()}, &epoch),
                                  Meaning::year)
        .map(Construct<T>{});
  } else if constexpr (Weekday<T>) {
    return gen::integer<unsigned>(0, 6).map(Construct<T>{});
  } else {
    const bool is_day = T(31).ok();
    return calendar_integers<unsigned>(bounds_of<unsigned>(1, is_day ? 31 : 12),
                                       is_day ? Meaning::day : Meaning::month)
        .map(Construct<T>{});
  }
}

template <class T, class... Fields>
Gen<T> any_aggregate(Types<Fields...> /*fields*/) {
  if constexpr (sizeof...(Fields) == 0) {
    return make_gen<T>([](Source& source) { return source.constant(), T{}; });
  } else if constexpr ((std::is_array_v<Fields> || ...)) {
    return any_with_arrays<T, Fields...>();
  } else {
    return any_built<T, Fields...>();
  }
}

template <class R, class... Args>
Gen<std::function<R(Args...)>> any_function(const std::function<R(Args...)>* /*type*/) {
  if constexpr (std::is_void_v<R>) {
    return functions<std::function<R(Args...)>>(gen::constant(false).handle(),
                                                static_cast<R (*)(Args...)>(nullptr));
  } else {
    return gen::function<R(Args...)>(gen::any<std::remove_cvref_t<R>>());
  }
}

template <class T>
Gen<T> any_own() {
  if constexpr (HasArbitrary<T>) {
    return Arbitrary<T>::generator();
  } else {
    return any_aggregate<T>(FieldsOf<T>{});
  }
}

// A type that holds itself asks for its own generator while that is being built.
template <class T>
Gen<T> any_own_or_lazy() {
  static thread_local bool building = false;
  if (building) {
    return make_gen<T>([](Source& source) -> T {
      static const Gen<T> built = gen::any<T>();
      const Source::Level level(source);
      const Source::Within lazy(source, Scope::lazy, &type_tag<T>);
      return built.generate(source);
    });
  }
  struct Building {
    Building() { building = true; }
    ~Building() { building = false; }
  } const scope;
  return any_own<T>();
}

// Whether gen::any<T>() compiles, as far as a few levels down can tell.
template <class T, int Depth = 4>
constexpr bool is_generated() {
  [[maybe_unused]] const auto all = []<class... Ts>(Types<Ts...>) {
    return (is_generated<ElementOf<Ts>, Depth - 1>() && ...);
  };
  if constexpr (Depth == 0 || HasArbitrary<T> || std::is_arithmetic_v<T> || Wide<T> ||
                std::is_enum_v<T>) {
    return true;
  } else if constexpr (StandardValue<T>) {
    if constexpr (SmartPointer<T>) return all(Types<typename T::element_type>{});
    return true;
  } else if constexpr (Container<T> || (TupleLike<T> && Range<T>) ||
                       (OptionalLike<T> && Standard<T>)) {
    return all(Types<typename T::value_type>{});
  } else if constexpr ((TupleLike<T> || VariantLike<T>) && Standard<T>) {
    return all(decltype(arguments_of(std::declval<const T*>())){});
  } else if constexpr (!TupleLike<T> && Aggregate<T>) {
    return all(FieldsOf<T>{});
  } else {
    return false;
  }
}

}  // namespace detail

template <class T>
Gen<T> gen::any() {
  using namespace detail;
  if constexpr (HasArbitrary<T>) {
    return any_own_or_lazy<T>();
  } else if constexpr (Integer<T> || OneOf<T, float, double>) {
    return any_number<T>();
  } else if constexpr (std::is_same_v<T, long double>) {
    return any_long_double();
  } else if constexpr (std::is_same_v<T, std::byte>) {
    return any<unsigned char>().map(Construct<T>{});
  } else if constexpr (std::is_enum_v<T>) {
    return any_enumerator<T>();
  } else if constexpr (Wide<T>) {
    // A signed low half lets small negative numbers be simple too.
    using Half = std::conditional_t<std::is_same_v<T, Int128>, std::int64_t, std::uint64_t>;
    const auto join = [](Half high, Half low) {
      return static_cast<T>((static_cast<Uint128>(high) << 64U) + static_cast<Uint128>(low));
    };
    return gen::build(join, any<Half>(), any<Half>());
  } else if constexpr (Text<T> && Container<T>) {
    return unicode<typename T::value_type>({});
  } else if constexpr (StandardValue<T>) {
    return any_standard<T>();
  } else if constexpr (Container<T> && requires { typename T::mapped_type; }) {
    return maps<T>(any<typename T::key_type>(), any<typename T::mapped_type>(), {}, {});
  } else if constexpr (Container<T> && Keyed<T>) {
    return sets<T>(any<typename T::value_type>(), {}, {});
  } else if constexpr (Container<T>) {
    return sequences<T>(any<typename T::value_type>(), {});
  } else if constexpr (TupleLike<T> && Range<T>) {
    return arrays<T>(any<typename T::value_type>(),
                     std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (TupleLike<T> && Standard<T>) {
    return any_tuple<T>(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (OptionalLike<T> && Standard<T>) {
    return gen::optional(any<typename T::value_type>());
  } else if constexpr (VariantLike<T> && Standard<T>) {
    return any_variant(static_cast<const T*>(nullptr));
  } else if constexpr (!TupleLike<T> && Aggregate<T>) {
    return any_own_or_lazy<T>();
  } else if constexpr (Derived<T>) {
    return any_derived<T>(std::make_index_sequence<count_values<T>()>{});
  } else if constexpr (requires { any_function(static_cast<const T*>(nullptr)); }) {
    return any_function(static_cast<const T*>(nullptr));
  } else {
    static_assert(never<T>,
                  "Lawful has no generator for this type: pass one to the law, or return it from "
                  "`static Gen<T> generator()` in a specialisation of lawful::Arbitrary<T>.");
    LAWFUL_DETAIL_UNREACHABLE;
  }
}

}  // namespace lawful
