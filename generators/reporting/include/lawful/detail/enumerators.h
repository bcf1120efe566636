// Finds the enumerators of an enum. C++20 cannot list them, but a compiler names a value that is a
// template's argument. So every value from -128 to 1023, and each higher single bit, is named once.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "lawful/detail/shapes.h"

namespace lawful::detail {

struct Enumerator {
  Int128 value;
  std::string name;
};

// The values to scan, from the simplest: 0 to 1023, the higher bits, and then -1 to -128. A narrow
// type has fewer.
struct Scan {
  constexpr std::size_t low_count() const { return std::size_t{1} << (digits < 10 ? digits : 10); }
  constexpr std::size_t bit_count() const { return digits < 10 ? 0 : digits - 10; }
  constexpr std::size_t negative_count() const {
    return !is_signed ? 0 : digits < 7 ? low_count() : 128;
  }
  constexpr std::size_t count() const { return low_count() + bit_count() + negative_count(); }
  constexpr Int128 at(std::size_t place) const {
    if (place < low_count()) return place;
    const std::size_t past = place - low_count();
    return past < bit_count() ? Int128{1024} << past : -Int128{past - bit_count() + 1};
  }

  unsigned digits;
  bool is_signed;
};

// Those that have a name in the text of `signature_of_values`.
std::vector<Enumerator> enumerators_in(const char* signature, Scan scan);

template <auto... Values>
constexpr const char* signature_of_values() {
  return LAWFUL_DETAIL_SIGNATURE;
}

// An enum with no stated base has only as many bits as its enumerators need, and clang refuses a
// value outside those.
LAWFUL_DETAIL_BEGIN_NO_WARNINGS
template <class E, std::underlying_type_t<E> Number>
concept CanName = requires { signature_of_values<__builtin_bit_cast(E, Number)>(); };

template <class E>
const std::vector<Enumerator>& enumerators_of() {
  using Number = std::underlying_type_t<E>;
  static constexpr Scan scan =
      []<std::size_t... Bit>(std::index_sequence<Bit...>) {
        return Scan{(0U + ... + (CanName<E, static_cast<Number>(Uint128{1} << Bit)> ? 1U : 0U)),
                    std::is_signed_v<Number> && CanName<E, static_cast<Number>(-1)>};
      }(std::make_index_sequence<
          std::is_same_v<Number, bool> ? 1 : 8 * sizeof(E) - std::is_signed_v<Number>>{});
  constexpr const char* signature = []<std::size_t... Place>(std::index_sequence<Place...>) {
    return signature_of_values<__builtin_bit_cast(E, static_cast<Number>(scan.at(Place)))...>();
  }(std::make_index_sequence<scan.count()>{});
  // Never destroyed, as a contract may print one while the program exits.
  static const auto* const all = new std::vector<Enumerator>(enumerators_in(signature, scan));
  return *all;
}
LAWFUL_DETAIL_END_NO_WARNINGS

}  // namespace lawful::detail
