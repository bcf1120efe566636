// Puts values into a message's fields, by reflection.
#pragma once

#include "lawful/protobuf.h"

namespace lawful::detail {

// Throws Misuse unless the field can hold values of the generator's type.
void check_type(const google::protobuf::FieldDescriptor& field, const gen::Field& given);

// Sets a field, or adds to a repeated one. Throws Misuse if the value is out of the field's range.
void put(google::protobuf::Message& message, const google::protobuf::FieldDescriptor& field,
         FieldValue value);

google::protobuf::Message& child_of(google::protobuf::Message& message,
                                    const google::protobuf::FieldDescriptor& field);

}  // namespace lawful::detail
