// Finds the names of a plain aggregate's fields. A compiler names a field whose address is a
// template's argument.
#pragma once

#include "lawful/detail/fields.h"

namespace lawful::detail {

// Room for a T that is never made, so that its fields have addresses.
template <class T>
union Unmade {
  constexpr Unmade() : nothing() {}
  ~Unmade() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
  char nothing;
  T value;
};

template <class T>
inline const Unmade<T> unmade;

// Clang takes the address of a field as an argument only inside a struct.
template <class Field>
struct Address {
  const Field* pointer;
};

template <std::size_t Place>
struct AddressAt {
  template <class First, class... Rest>
  constexpr auto operator()(const First& first, const Rest&... rest) const {
    if constexpr (Place == 0) {
      return Address<First>{__builtin_addressof(first)};
    } else {
      return AddressAt<Place - 1>{}(rest...);
    }
  }
};

template <auto Field>
constexpr const char* signature_of_field() {
  return LAWFUL_DETAIL_SIGNATURE;
}

// A bit-field or a reference has no such address.
template <class T, std::size_t Place>
concept HasFieldName =
    requires { signature_of_field<with_fields(unmade<T>.value, AddressAt<Place>{})>(); };

template <class T, std::size_t Place>
constexpr const char* field_signature() {
  return signature_of_field<with_fields(unmade<T>.value, AddressAt<Place>{})>();
}

}  // namespace lawful::detail
