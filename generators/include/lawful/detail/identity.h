// Tells the arguments of a generated function apart. Their parts are looked at one by one, as a
// printer or an inherited `==` may leave some out.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lawful/show.h"

namespace lawful::detail {

// Numbers the different values of the types that only `==` can tell apart.
class Seen {
 public:
  template <class T>
  std::size_t number_of(const T& value) {
    std::shared_ptr<void>& erased = by_type_[&type_tag<T>];
    if (!erased) erased = std::make_shared<std::vector<T>>();
    std::vector<T>& values = *static_cast<std::vector<T>*>(erased.get());
    std::size_t place = 0;
    while (place < values.size() && !(values[place] == value)) ++place;
    if (place == values.size()) values.push_back(value);
    return place;
  }

 private:
  std::map<const void*, std::shared_ptr<void>> by_type_;
};

// Adds text to `key` that differs for different values.
template <class T>
void identify(const T& value, Seen& seen, std::string& key) {
  const auto add = [&](const auto&... parts) { (identify(parts, seen, key), ...); };
  constexpr bool is_derived = std::is_aggregate_v<T> && !Aggregate<T>;
  key += '(';
  if constexpr (std::is_pointer_v<T>) {
    using Pointee = std::remove_cv_t<std::remove_pointer_t<T>>;
    static_assert(
        !std::is_object_v<Pointee> || !Complete<Pointee>,
        "A generated function cannot know how much a pointer points to; generate one that "
        "takes a value, a string_view or a span, and call it from a lambda.");
    key += std::to_string(seen.number_of(value));
  } else if constexpr (std::is_scalar_v<T> || Wide<T> || Text<T>) {
    if constexpr (std::is_enum_v<T>) {
      add(static_cast<std::underlying_type_t<T>>(value));
    } else {
      key += show(value);
    }
  } else if constexpr (SmartPointer<T> || (OptionalLike<T> && Standard<T>)) {
    if (value) add(*value);
  } else if constexpr (std::is_array_v<T> || (Range<T> && (Standard<T> || !has_own_printer<T>()))) {
    // Equal hash tables may be walked in different orders.
    std::conditional_t<requires {
      typename T::hasher;
    }, std::multiset<std::string>, std::vector<std::string>> all;
    for (const auto& element : value) {
      std::string own;
      identify(element, seen, own);
      all.insert(all.end(), std::move(own));
    }
    for (const std::string& own : all) key += own;
  } else if constexpr (VariantLike<T> && Standard<T>) {
    add(value.index());
    visit(add, value);
  } else if constexpr (TupleLike<T> && Standard<T>) {
    apply(add, value);
  } else if constexpr (!TupleLike<T> && Aggregate<T> && !may_have_gap<T>() &&
                       !has_own_printer<T>()) {
    with_fields(value, add);
  } else if constexpr (is_derived && std::has_unique_object_representations_v<T>) {
    key.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (std::copy_constructible<T> &&
                       (is_derived ? hooks::exact::HasEquality<T> : std::equality_comparable<T>)) {
    key += std::to_string(seen.number_of(value));
  } else if constexpr (!TupleLike<T> && Aggregate<T>) {
    with_fields(value, add);
  } else {
    static_assert(ProtobufMessage<T>,
                  "A generated function must tell its arguments apart; give their type "
                  "an operator== of its own and a copy constructor.");
    key += show(value);
  }
  key += ')';
}

}  // namespace lawful::detail
