// The way back from a value to the choices that would make it. The value is taken apart by its
// type, and its generator by how that was put together. Only a law with examples compiles this.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "lawful/gen/selection.h"
#include "lawful/show.h"

namespace lawful::detail {

// A value, or a part of one.
struct Sample {
  enum class Kind : std::uint8_t {
    undivided,
    integer,  // In `number`.
    real,     // The same, as the bits of a double.
    text,     // In `parts`, one for each code unit of `number` bytes.
    list,
    fields,
    maybe,    // It has one part, or none.
    variant,  // It has one part.
  };

  const void* type;
  const void* value;  // Null for an integer, which may not have an address.
  // Whether `gen`, which must be of the same type, makes this value of the choices in `source`.
  bool (*is_made)(const Sample& sample, const Generator& gen, Source& source);
  std::uint64_t number = 0;
  Kind kind = Kind::undivided;
  std::vector<Sample> parts{};
};

template <Integer T>
std::uint64_t bits_of_integer(T value) {
  if constexpr (Character<T>) return static_cast<std::make_unsigned_t<T>>(value);
  return static_cast<std::uint64_t>(value);
}

template <class T>
bool is_made(const Sample& sample, const Generator& gen, Source& source) {
  const T made = static_cast<const GeneratorOf<T>&>(gen).generate(source);
  if constexpr (Integer<T>) {
    return bits_of_integer(made) == sample.number;
  } else {
    const Printed text = Showable(made).printed(whole);
    return text.gap.empty() &&
           text.text == Showable(*static_cast<const T*>(sample.value)).printed(whole).text;
  }
}

template <class T>
Sample sample_of(const T& value) {
  using enum Sample::Kind;
  Sample sample{&type_tag<T>, Integer<T> ? nullptr : &value, &is_made<T>};
  [[maybe_unused]] const auto add = [&]<class... Parts>(const Parts&... parts) {
    if constexpr ((std::copy_constructible<Parts> && ...))
      (sample.parts.push_back(sample_of<Parts>(parts)), ...);
  };
  if constexpr (Integer<T>) {
    sample.kind = integer, sample.number = bits_of_integer(value);
  } else if constexpr (std::is_same_v<T, std::byte>) {
    sample.kind = integer, sample.number = static_cast<std::uint64_t>(value);
  } else if constexpr (OneOf<T, float, double>) {
    sample.kind = real, sample.number = std::bit_cast<std::uint64_t>(double{value});
  } else if constexpr (Duration<T> && Standard<T>) {
    sample.kind = Integer<typename T::rep> ? integer : Sample::Kind::undivided,
    sample.number = static_cast<std::uint64_t>(value.count());
  } else if constexpr (Range<T> && Standard<T> && !Path<T>) {
    sample.kind = Text<T> ? text : list, sample.number = sizeof(typename T::value_type);
    for (const typename T::value_type& element : value) add(element);
  } else if constexpr (SmartPointer<T> || (OptionalLike<T> && Standard<T>)) {
    sample.kind = maybe;
    if (value) add(*value);
  } else if constexpr (VariantLike<T> && Standard<T>) {
    sample.kind = variant, visit(add, value);
  } else if constexpr (TupleLike<T> && Standard<T>) {
    sample.kind = fields, apply(add, value);
  } else if constexpr (!TupleLike<T> && Aggregate<T>) {
    sample.kind = fields, with_fields(value, add);
  }
  return sample;
}

// Gives `use` the value of a constant generator.
using TakeApart = void (*)(const Handle& constant, Source& source,
                           FunctionRef<void(const Sample&)> use);

template <class T>
void take_constant_apart(const Handle& constant, Source& source,
                         FunctionRef<void(const Sample&)> use) {
  const T value = constant.generate<T>(source);
  use(sample_of(value));
}

// Adds the choices with which `gen` makes the value of `constant`. False if it cannot find them.
bool retrace(const Handle& constant, TakeApart take_apart, const Handle& gen,
             shrink::Record& record);

template <class T>
concept HoldsBytes = Range<T> && requires(T& all) {
  all.data(), all.resize(0);
} && OneOf<typename T::value_type, char, signed char, unsigned char, char8_t, std::byte>;

template <HoldsBytes T>
Handle constant_of_bytes(const std::string& bytes) {
  T value;
  value.resize(bytes.size());
  bytes.copy(reinterpret_cast<char*>(value.data()), bytes.size());
  return gen::constant<T>(static_cast<T&&>(value)).handle();
}

}  // namespace lawful::detail
