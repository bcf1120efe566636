#include "protobuf_fields.h"

#include <cmath>
#include <limits>
#include <utility>

#include "lawful/failure.h"

namespace lawful::detail {
namespace {

namespace pb = google::protobuf;
using Type = pb::FieldDescriptor;
using MessagePointer = std::shared_ptr<const pb::Message>;

[[noreturn]] void refuse(const pb::FieldDescriptor& field, const std::string& fault) {
  throw Misuse("The field " + std::string(field.full_name()) + " " + fault + ".");
}

template <class T>
T narrowed(const pb::FieldDescriptor& field, const FieldValue& value) {
  const Int128 number = std::get<Int128>(value);
  if (number != Int128{static_cast<T>(number)}) refuse(field, "cannot hold " + show(number));
  return static_cast<T>(number);
}

float single(const pb::FieldDescriptor& field, double real) {
  if (std::isfinite(real) && std::abs(real) > std::numeric_limits<float>::max())
    refuse(field, "cannot hold " + show(real));
  return static_cast<float>(real);
}

}  // namespace

void check_type(const pb::FieldDescriptor& field, const gen::Field& given) {
  if (given.is_whole && !field.is_repeated())
    refuse(field, "is not repeated, but its generator gives vectors");
  const FieldValue& value = given.example;
  bool fits = std::holds_alternative<Int128>(value) &&
              (given.enum_type == nullptr || given.enum_type == field.enum_type());
  std::string type(field.type_name());
  switch (field.cpp_type()) {
    case Type::CPPTYPE_FLOAT:
    case Type::CPPTYPE_DOUBLE: fits = std::holds_alternative<double>(value); break;
    case Type::CPPTYPE_STRING: fits = std::holds_alternative<std::string>(value); break;
    case Type::CPPTYPE_MESSAGE:
      type = field.message_type()->full_name();
      fits = std::holds_alternative<MessagePointer>(value) &&
             std::get<MessagePointer>(value)->GetDescriptor() == field.message_type();
      break;
    default: break;
  }
  if (!fits) refuse(field, "is of type " + type + ", which its generator does not give");
}

pb::Message& child_of(pb::Message& message, const pb::FieldDescriptor& field) {
  const pb::Reflection& reflection = *message.GetReflection();
  return field.is_repeated() ? *reflection.AddMessage(&message, &field)
                             : *reflection.MutableMessage(&message, &field);
}

void put(pb::Message& message, const pb::FieldDescriptor& field, FieldValue value) {
  using R = pb::Reflection;
  const auto call = [&]<class T>(void (R::*set)(pb::Message*, const Type*, T) const,
                                 decltype(set) add, std::type_identity_t<T> own) {
    (message.GetReflection()->*(field.is_repeated() ? add : set))(&message, &field, std::move(own));
  };
  switch (field.cpp_type()) {
    case Type::CPPTYPE_INT32:
      return call(&R::SetInt32, &R::AddInt32, narrowed<std::int32_t>(field, value));
    case Type::CPPTYPE_INT64:
      return call(&R::SetInt64, &R::AddInt64, narrowed<std::int64_t>(field, value));
    case Type::CPPTYPE_UINT32:
      return call(&R::SetUInt32, &R::AddUInt32, narrowed<std::uint32_t>(field, value));
    case Type::CPPTYPE_UINT64:
      return call(&R::SetUInt64, &R::AddUInt64, narrowed<std::uint64_t>(field, value));
    case Type::CPPTYPE_BOOL: return call(&R::SetBool, &R::AddBool, narrowed<bool>(field, value));
    case Type::CPPTYPE_ENUM:
      return call(&R::SetEnumValue, &R::AddEnumValue, narrowed<int>(field, value));
    case Type::CPPTYPE_FLOAT:
      return call(&R::SetFloat, &R::AddFloat, single(field, std::get<double>(value)));
    case Type::CPPTYPE_DOUBLE: return call(&R::SetDouble, &R::AddDouble, std::get<double>(value));
    case Type::CPPTYPE_STRING:
      return call.operator()<std::string>(&R::SetString, &R::AddString,
                                          std::get<std::string>(std::move(value)));
    case Type::CPPTYPE_MESSAGE:
      return child_of(message, field).CopyFrom(*std::get<MessagePointer>(value));
  }
}

}  // namespace lawful::detail
