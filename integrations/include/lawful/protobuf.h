// gen::any for any protobuf message, by reflection.
//
//   LAW(Orders, Survive, const shop::Order& order) { ... }
//
//   Gen<shop::Order> orders = gen::message<shop::Order>(
//       gen::field("items.quantity", gen::integer<int>(1, 99)));
#pragma once

#include <google/protobuf/generated_enum_reflection.h>
#include <google/protobuf/message.h>

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "lawful/gen.h"  // IWYU pragma: export

namespace lawful {
namespace detail {

template <class T>
concept Message = std::derived_from<T, google::protobuf::Message>;

// One value of a field. An enum is its number.
using FieldValue =
    std::variant<Int128, double, std::string, std::shared_ptr<const google::protobuf::Message>>;

template <class T>
concept FitsField =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string> || Message<T>;

template <FitsField T>
FieldValue field_value(T value) {
  if constexpr (Message<T>) {
    return std::make_shared<const T>(std::move(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<double>(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return value;
  } else {
    return static_cast<Int128>(value);
  }
}

template <class T>
const google::protobuf::EnumDescriptor* enum_of() {
  if constexpr (google::protobuf::is_proto_enum<T>::value)
    return google::protobuf::GetEnumDescriptor<T>();
  return nullptr;
}

}  // namespace detail

namespace gen {

// The generator of one field, for `message`.
struct Field {
  std::string path;
  detail::FieldValue example;  // Of the generator's type.
  const google::protobuf::EnumDescriptor* enum_type;
  bool is_whole;  // It gives all the elements of a repeated field.
  std::function<std::vector<detail::FieldValue>(Source&)> generate;
};

// `path` is a field's name, names joined by dots for a field further in, or a full name such as
// "shop.Item.quantity" for that field wherever it is. In a repeated field, this gives each element.
template <detail::FitsField T>
Field field(std::string path, const Gen<T>& values) {
  return {std::move(path), detail::field_value(T{}), detail::enum_of<T>(), false,
          [values](Source& source) {
            return std::vector{detail::field_value(values.generate(source))};
          }};
}

// This gives the whole of a repeated field.
template <detail::FitsField T>
Field field(std::string path, const Gen<std::vector<T>>& lists) {
  return {std::move(path), detail::field_value(T{}), detail::enum_of<T>(), true,
          [lists](Source& source) {
            std::vector<detail::FieldValue> values;
            for (T value : lists.generate(source))
              values.push_back(detail::field_value(std::move(value)));
            return values;
          }};
}

}  // namespace gen

namespace detail {

using MessageFiller = std::function<void(google::protobuf::Message&, Source&)>;

// Throws Misuse if a field is not there, or does not take the values of its generator.
MessageFiller filler_of(const google::protobuf::Descriptor& type, std::vector<gen::Field> fields);

}  // namespace detail

namespace gen {

// Valid messages, which shrink by losing fields. Each of `fields` replaces the usual generator.
template <detail::Message M>
Gen<M> message(const std::same_as<Field> auto&... fields) {
  return detail::make_gen<M>(
      [fill = detail::filler_of(*M::descriptor(), {fields...})](Source& source) {
        M made;
        fill(made, source);
        return made;
      });
}

}  // namespace gen

template <detail::Message M>
struct Arbitrary<M> {
  static Gen<M> generator() { return gen::message<M>(); }
};

}  // namespace lawful
