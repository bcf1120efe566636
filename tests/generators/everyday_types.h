// One of each kind of type that gen::any and show cover.
#pragma once

#include <lawful/gen.h>

#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <deque>
#include <filesystem>
#include <forward_list>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <variant>

enum class Colour : std::uint8_t { red, green, blue };

template <>
struct lawful::Arbitrary<Colour> {
  static Gen<Colour> generator() {
    return gen::element({Colour::red, Colour::green, Colour::blue});
  }
};

struct Point {
  int x;
  std::optional<std::vector<int>> tail;
  bool operator==(const Point&) const = default;
};

struct Shape {
  std::string name;
  Point corner;
  Colour colour;
  std::vector<Shape> parts;
  bool operator==(const Shape&) const = default;
};

struct Packet {
  char name[2];
  Point corners[1][2];
  bool operator==(const Packet&) const = default;
};

using Everyday = lawful::detail::Types<
    bool, char, signed char, wchar_t, char8_t, char16_t, char32_t, std::int64_t, std::uint64_t,
    lawful::detail::Int128, lawful::detail::Uint128, std::byte, float, double, std::string,
    std::wstring, std::u8string, std::u16string, std::u32string, std::vector<bool>,
    std::vector<std::vector<std::string>>, std::deque<short>, std::list<char>,
    std::forward_list<int>, std::multiset<int>, std::map<std::string, std::vector<int>>,
    std::unordered_set<int>, std::unordered_multimap<int, int>, std::array<std::pair<int, bool>, 2>,
    std::bitset<70>, std::optional<std::vector<int>>, std::optional<std::optional<int>>,
    std::tuple<std::vector<int>>, std::tuple<int, std::string, bool>,
    std::variant<std::monostate, int, long, std::string, std::vector<int>>, std::variant<int, int>,
    std::complex<float>, std::chrono::milliseconds, std::chrono::system_clock::time_point,
    std::chrono::year_month_day, std::chrono::weekday, Shape, Packet, std::filesystem::path>;

inline constexpr std::uint64_t samples_of_each = 12;

template <class T>
T everyday_sample(std::uint64_t seed) {
  return lawful::gen::resize(5, lawful::gen::any<T>()).sample(seed);
}

// Values that no sample is sure to hold.
using Awkward = std::tuple<std::int64_t, lawful::detail::Int128, double, double, float, std::string,
                           std::optional<std::vector<int>>, std::u16string>;
inline Awkward awkward() {
  return {INT64_MIN,
          lawful::detail::Int128{INT64_MIN} * 2,
          -0.0,
          5e-324,
          0.1F,
          std::string("\0"
                      "7?"
                      "?/\xff\"\\\xc2\x80",
                      10),
          std::vector<int>{},
          std::u16string{0xD800, u'a'}};
}
