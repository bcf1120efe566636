// Claims that are false for one narrow kind of input. Lawful takes each as a law, and with FOR_PEER
// libFuzzer takes it as a function of bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#ifdef FOR_PEER
#include <fuzzer/FuzzedDataProvider.h>

#include "lawful/detail/fields.h"
#else
#include <lawful/lawful.h>
#endif

namespace puzzles {

#ifdef FOR_PEER

struct Set : std::vector<std::pair<std::string, std::function<bool(FuzzedDataProvider&)>>> {};

template <class T>
void fill(T& value, FuzzedDataProvider& bytes, bool is_last) {
  if constexpr (std::is_same_v<T, bool>) {
    value = bytes.ConsumeBool();
  } else if constexpr (std::is_arithmetic_v<T>) {
    // In the input's own order, where libFuzzer looks for the operands of a comparison.
    bytes.ConsumeData(&value, sizeof value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = is_last ? bytes.ConsumeRemainingBytesAsString() : bytes.ConsumeRandomLengthString();
  } else if constexpr (requires { value.clear(); }) {
    for (int left = is_last ? 1 << 20 : bytes.ConsumeIntegral<std::uint8_t>();
         left > 0 && bytes.remaining_bytes() > 0; --left) {
      typename T::value_type element{};
      fill(element, bytes, false);
      value.push_back(element);
    }
  } else {
    lawful::detail::with_fields(value, [&]<class... Fields>(const Fields&... fields) {
      std::size_t left = sizeof...(fields);
      (fill(const_cast<Fields&>(fields), bytes, --left == 0 && is_last), ...);
    });
  }
}

template <class... Args>
void add(Set& set, const char* name, bool (*holds)(Args...)) {
  set.emplace_back(name, [holds](FuzzedDataProvider& bytes) {
    std::tuple<std::decay_t<Args>...> all;
    std::size_t left = sizeof...(Args);
    std::apply([&](auto&... each) { (fill(each, bytes, --left == 0), ...); }, all);
    return std::apply(holds, all);
  });
}

#else

struct Set : std::vector<lawful::Law> {};

template <class T>
lawful::Gen<T> values_of() {
  if constexpr (std::is_same_v<T, std::string>) {
    return lawful::gen::bytes();
  } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    return lawful::gen::vector(lawful::gen::bytes());
  } else {
    return lawful::gen::any<T>();
  }
}

template <class... Args>
void add(Set& set, const char* name, bool (*holds)(Args...)) {
  set.push_back(lawful::law(name, values_of<std::decay_t<Args>>()..., holds));
}

#endif

// One or more of each kind in the examples of FuzzTest and Centipede.
void add_classics(Set& set);
// Modelled on how real parsers compare.
void add_parsers(Set& set);
// More of those, most of which need several things at once.
void add_protocols(Set& set);
// Some of each kind, which a model wrote with no sight of the strategy.
void add_aside(Set& set);

}  // namespace puzzles
