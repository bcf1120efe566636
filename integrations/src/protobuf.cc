// Plans how to fill each type of message once, and follows that plan for each case.
#include "lawful/protobuf.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/text_format.h>

#include <algorithm>
#include <map>
#include <set>

#include "lawful/failure.h"
#include "protobuf_fields.h"
#include "protobuf_well_known.h"

namespace lawful::detail {
namespace {

namespace pb = google::protobuf;

// Protobuf's parsers stop at 100 levels, and those for JSON count more than one for some messages.
constexpr std::size_t deepest = 24;

struct Plan;

struct FieldPlan {
  const pb::FieldDescriptor* field;
  std::optional<Gen<FieldValue>> values{};  // One of these three is set.
  const gen::Field* given = nullptr;
  const Plan* child = nullptr;
  bool is_always_set = false;
};

// A oneof, or a field that is in none.
struct Member {
  std::vector<FieldPlan> fields;
  bool is_required;
};

struct Plan {
  MessageFiller whole;
  std::vector<Member> members;
};

template <class T>
Gen<FieldValue> values_of(const Gen<T>& gen = gen::any<T>()) {
  return make_gen<FieldValue>(
      [gen](Source& source) { return field_value(generate_part<T>(gen.handle(), source)); });
}

Gen<FieldValue> usual_values(const pb::FieldDescriptor& field) {
  using Type = pb::FieldDescriptor;
  switch (field.cpp_type()) {
    case Type::CPPTYPE_INT32: return values_of<std::int32_t>();
    case Type::CPPTYPE_INT64: return values_of<std::int64_t>();
    case Type::CPPTYPE_UINT32: return values_of<std::uint32_t>();
    case Type::CPPTYPE_UINT64: return values_of<std::uint64_t>();
    case Type::CPPTYPE_FLOAT: return values_of<float>();
    case Type::CPPTYPE_DOUBLE: return values_of<double>();
    case Type::CPPTYPE_BOOL: return values_of<bool>();
    case Type::CPPTYPE_STRING:
      return values_of(field.type() == Type::TYPE_BYTES ? gen::bytes() : gen::utf8());
    default: break;
  }
  std::vector<int> numbers(static_cast<std::size_t>(field.enum_type()->value_count()));
  for (int place = 0; int& number : numbers) number = field.enum_type()->value(place++)->number();
  return values_of(gen::element(numbers));
}

class Plans {
 public:
  Plans(const pb::Descriptor& type, std::vector<gen::Field> fields) : fields_(std::move(fields)) {
    const std::size_t own = fields_.size();
    for (gen::Field& field : well_known_fields()) fields_.push_back(std::move(field));
    root = plan(type, "");
    for (const gen::Field& field : std::span(fields_).first(own)) {
      if (std::ranges::count(fields_.data(), &field, field.path, &gen::Field::path) > 0)
        throw Misuse("The field " + show(field.path) + " has two generators.");
      if (!used_.contains(&field)) {
        throw Misuse("gen::message finds no field " + show(field.path) + " to generate in " +
                     std::string(type.full_name()) +
                     ", other than inside one that has a generator.");
      }
    }
  }

  const Plan* root = nullptr;

 private:
  bool leads_to_given(const std::string& prefix) const {
    return std::ranges::any_of(
        fields_, [&](const gen::Field& field) { return field.path.starts_with(prefix); });
  }

  // `prefix` is the path to the message, with a dot at its end, if that still matters.
  const Plan* plan(const pb::Descriptor& type, const std::optional<std::string>& prefix) {
    const auto [entry, is_new] = plans_.try_emplace({&type, prefix});
    Plan& made = entry->second;
    if (!is_new) return &made;
    const bool is_narrowed = leads_to_given(std::string(type.full_name()) + ".") ||
                             (prefix && std::ranges::any_of(fields_, [&](const gen::Field& field) {
                                return field.path.starts_with(*prefix) &&
                                       type.FindFieldByName(field.path.substr(prefix->size()));
                              }));
    if (!is_narrowed && (made.whole = well_known_filler(type))) return &made;
    std::map<const pb::OneofDescriptor*, std::size_t> places;
    for (int number = 0; number < type.field_count(); ++number) {
      FieldPlan field = plan(*type.field(number), prefix);
      const pb::OneofDescriptor* oneof = field.field->real_containing_oneof();
      if (oneof == nullptr || places.try_emplace(oneof, made.members.size()).second)
        made.members.push_back({{}, oneof == nullptr ? field.is_always_set : is_required(*oneof)});
      (oneof == nullptr ? made.members.back() : made.members[places[oneof]])
          .fields.push_back(std::move(field));
    }
    return &made;
  }

  FieldPlan plan(const pb::FieldDescriptor& field, const std::optional<std::string>& prefix) {
    const std::optional<std::string> path =
        prefix ? std::optional(*prefix + std::string(field.name())) : std::nullopt;
    auto given = std::ranges::find(fields_, path, &gen::Field::path);
    if (given == fields_.end())
      given = std::ranges::find(fields_, field.full_name(), &gen::Field::path);
    FieldPlan made{&field};
    made.is_always_set = field.is_required() || field.is_repeated() || !field.has_presence() ||
                         field.containing_type()->options().map_entry();
    if (given != fields_.end()) {
      check_type(field, *given);
      used_.insert(made.given = &*given);
      made.is_always_set = true;
    } else if (field.message_type() != nullptr) {
      const bool goes_on = path && leads_to_given(*path + ".");
      made.child = plan(*field.message_type(), goes_on ? std::optional(*path + ".") : std::nullopt);
      made.is_always_set = made.is_always_set || goes_on;
    } else {
      made.values = usual_values(field);
    }
    return made;
  }

  std::vector<gen::Field> fields_;
  std::set<const gen::Field*> used_;
  std::map<std::pair<const pb::Descriptor*, std::optional<std::string>>, Plan> plans_;
};

class Filling {
 public:
  explicit Filling(Source& source) : source_(source) {}

  void fill(pb::Message& message, const Plan& plan) {
    if (plan.whole) return plan.whole(message, source_);
    const Source::Level level(source_);
    std::optional<Source::Within> recursion;
    if (std::ranges::find(open_, &plan) != open_.end())
      recursion.emplace(source_, Scope::lazy, &plan);
    open_.push_back(&plan);
    const Source::Group group(source_);
    if (plan.members.empty()) source_.constant();
    for (const Member& member : plan.members) fill(message, member);
    open_.pop_back();
  }

 private:
  bool is_too_deep(const FieldPlan& field) const {
    return field.child != nullptr && open_.size() >= deepest;
  }

  void fill(pb::Message& message, const Member& member) {
    const std::vector<FieldPlan>& fields = member.fields;
    if (member.is_required && fields.size() == 1) return fill(message, fields[0]);
    const std::size_t unset = member.is_required ? 0 : 1;
    const Source::Branch branch(source_, {fields.size() + unset});
    if (branch.index < unset) return source_.constant();
    const FieldPlan& field = fields[branch.index - unset];
    if (!is_too_deep(field)) return fill(message, field);
    member.is_required ? fill(message, fields[0]) : source_.constant();
  }

  void fill(pb::Message& message, const FieldPlan& field) {
    if (!field.field->is_repeated() || (field.given != nullptr && field.given->is_whole))
      return put_one(message, field);
    const Lengths lengths = is_too_deep(field) ? Lengths{0, 0} : Lengths{};
    if (field.field->is_map()) return fill_map(message, field, lengths);
    const Source::Sequence sequence(source_, lengths);
    for (std::size_t i = 0; i < sequence.length; ++i) put_one(message, field);
  }

  void fill_map(pb::Message& message, const FieldPlan& field, Lengths lengths) {
    const pb::Reflection& reflection = *message.GetReflection();
    std::set<std::string> keys;
    for (Source::Attempts entries(source_, lengths, too_few({})); entries.more();) {
      put_one(message, field);
      const pb::Message& entry =
          reflection.GetRepeatedMessage(message, field.field, static_cast<int>(keys.size()));
      std::string key;
      pb::TextFormat::PrintFieldValueToString(entry, entry.GetDescriptor()->map_key(), -1, &key);
      const bool is_new = keys.insert(std::move(key)).second;
      if (!is_new) reflection.RemoveLast(&message, field.field);
      entries.keep(is_new);
    }
  }

  void put_one(pb::Message& message, const FieldPlan& field) {
    if (field.child != nullptr) {
      const Source::Within part(source_, Scope::part, field.field->message_type());
      fill(child_of(message, *field.field), *field.child);
    } else if (field.given != nullptr) {
      for (FieldValue& value : field.given->generate(source_))
        put(message, *field.field, std::move(value));
    } else if (field.values) {
      put(message, *field.field, field.values->generate(source_));
    }
  }

  Source& source_;
  std::vector<const Plan*> open_;
};

}  // namespace

MessageFiller filler_of(const pb::Descriptor& type, std::vector<gen::Field> fields) {
  return [plans = std::make_shared<const Plans>(type, std::move(fields))](
             pb::Message& message, Source& source) { Filling(source).fill(message, *plans->root); };
}

}  // namespace lawful::detail
