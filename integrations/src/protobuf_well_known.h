#pragma once

#include "lawful/protobuf.h"

namespace lawful::detail {

// Fills a well-known type whose fields depend on each other. Empty for any other type.
MessageFiller well_known_filler(const google::protobuf::Descriptor& type);

// Narrows the fields of well-known types to their valid values.
std::vector<gen::Field> well_known_fields();

// Whether one of a oneof's fields must be set.
bool is_required(const google::protobuf::OneofDescriptor& oneof);

}  // namespace lawful::detail
