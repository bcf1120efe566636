// Moves plain data to and from bytes. Both ends run the same program, so layouts agree.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "lawful/detail/fields.h"
#include "lawful/detail/shapes.h"

namespace lawful::detail {

struct Encoder {
  void raw(const void* data, std::size_t size) {
    bytes.append(static_cast<const char*>(data), size);
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      raw(&value, sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
      put(value.has_value());
      if (value) put(*value);
    } else if constexpr (!Range<T>) {
      with_fields(value, [&](const auto&... fields) { (put(fields), ...); });
    } else if constexpr (std::is_trivially_copyable_v<typename T::value_type> &&
                         requires { value.data(); }) {
      put(value.size());
      raw(value.data(), value.size() * sizeof value[0]);
    } else {
      put(value.size());
      for (const auto& element : value) {
        if constexpr (requires { typename T::mapped_type; })
          put(element.first), put(element.second);
        else
          put(element);
      }
    }
  }

  std::string bytes;
};

struct Decoder {
  // A process whose memory is damaged may have sent anything.
  void need(std::size_t size) const {
    if (size > bytes.size()) throw std::runtime_error("A message from another process is damaged.");
  }
  void raw(void* data, std::size_t size) {
    need(size);
    bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size));
  }

  template <class T>
  T take() {
    T value{};
    get(value);
    return value;
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      raw(&value, sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
      take<bool>() ? get(value.emplace()) : value.reset();
    } else if constexpr (!Range<T>) {
      with_fields(value, [&]<class... Fields>(const Fields&... fields) {
        (get(const_cast<Fields&>(fields)), ...);
      });
    } else {
      const auto size = take<std::size_t>();
      need(size);
      if constexpr (requires { typename T::mapped_type; }) {
        for (value.clear(); value.size() < size;) get(value[take<typename T::key_type>()]);
      } else if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        value.resize(size);
        raw(value.data(), size * sizeof value[0]);
      } else {
        value.resize(size);
        for (auto& element : value) get(element);
      }
    }
  }

  std::string_view bytes;
};

template <class... Ts>
std::string encode(const Ts&... values) {
  Encoder encoder;
  encoder.bytes.reserve(512);
  (encoder.put(values), ...);
  return std::move(encoder.bytes);
}

template <class... Ts>
void decode(std::string_view bytes, Ts&... values) {
  Decoder decoder{bytes};
  (decoder.get(values), ...);
}

}  // namespace lawful::detail
