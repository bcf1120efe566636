// The rules that protobuf's well-known types state in their comments, and that JSON insists on.
#include "protobuf_well_known.h"

#include <google/protobuf/duration.pb.h>
#include <google/protobuf/empty.pb.h>
#include <google/protobuf/wrappers.pb.h>

#include "protobuf_fields.h"

namespace lawful::detail {
namespace {

namespace pb = google::protobuf;

Gen<std::int64_t> seconds(std::int64_t min, std::int64_t max) {
  constexpr std::uint64_t a_day = std::uint64_t{24} * 60 * 60;
  return calendar_integers<std::int64_t>(bounds_of<std::int64_t>(min, max), Meaning::ticks, a_day);
}

Gen<int> nanoseconds() { return gen::integer<int>(0, 999'999'999); }

// Fills a message's first two fields.
template <class A, class B>
MessageFiller from_pairs(const Gen<std::pair<A, B>>& pairs) {
  return [pairs](pb::Message& message, Source& source) {
    const auto [first, second] = pairs.generate(source);
    put(message, *message.GetDescriptor()->field(0), field_value(first));
    put(message, *message.GetDescriptor()->field(1), field_value(second));
  };
}

template <class M>
auto packed() {
  return gen::any<M>().map([](const M& message) {
    return std::pair("type.googleapis.com/" + std::string(M::descriptor()->full_name()),
                     message.SerializeAsString());
  });
}

}  // namespace

MessageFiller well_known_filler(const pb::Descriptor& type) {
  if (type.full_name() == "google.protobuf.Duration") {
    constexpr std::int64_t longest = 315'576'000'000;
    const auto agreeing = [](std::int64_t whole, int part, bool is_negative) {
      return std::pair(whole, whole < 0 || (whole == 0 && is_negative) ? -part : part);
    };
    return from_pairs(
        gen::build(agreeing, seconds(-longest, longest), nanoseconds(), gen::any<bool>()));
  }
  if (type.full_name() == "google.protobuf.Any") {
    return from_pairs(gen::choice(packed<pb::Empty>(), packed<pb::Int64Value>(),
                                  packed<pb::StringValue>(), packed<pb::Duration>()));
  }
  return {};
}

std::vector<gen::Field> well_known_fields() {
  constexpr std::int64_t start_of_year_1 = -62'135'596'800;
  constexpr std::int64_t end_of_year_9999 = 253'402'300'799;
  static const std::vector fields{
      gen::field("google.protobuf.Timestamp.seconds", seconds(start_of_year_1, end_of_year_9999)),
      gen::field("google.protobuf.Timestamp.nanos", nanoseconds()),
      gen::field("google.protobuf.Value.number_value", gen::finite()),
      gen::field("google.protobuf.FieldMask.paths", gen::regex("[a-z]+([._][a-z]+){0,3}"))};
  return fields;
}

bool is_required(const pb::OneofDescriptor& oneof) {
  return oneof.full_name() == "google.protobuf.Value.kind";
}

}  // namespace lawful::detail
