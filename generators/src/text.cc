#include "lawful/gen/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "integer_types.h"
#include "lawful/detail/utf8.h"
#include "lawful/failure.h"
#include "lawful/gen/regex.h"

namespace lawful {
namespace detail {
namespace {

using Units = std::span<const std::uint64_t>;

constexpr Bounds characters_up_to(std::uint64_t greatest) {
  return {0, greatest, 'a', Role::text, static_cast<std::uint8_t>(std::bit_width(greatest))};
}

// Surrogates are not characters, so they stand for the last one before them.
char32_t code_point(std::uint64_t choice) {
  const auto c = static_cast<char32_t>(choice);
  return is_scalar_value(c) ? c : 0xD7FF;
}

template <class C>
std::basic_string<C> narrowed(Units values) {
  std::basic_string<C> text(values.size(), C{});
  std::ranges::transform(values, text.begin(),
                         [](std::uint64_t value) { return static_cast<C>(value); });
  return text;
}

template <class C>
std::basic_string<C> encoded(Units values) {
  std::uint64_t all = 0;
  for (const std::uint64_t value : values) all |= value;
  if (all < 0x80) return narrowed<C>(values);
  // Room for the worst case would push most short strings onto the heap.
  std::array<C, 512> nearby;
  const std::size_t room = values.size() * 4 / sizeof(C);
  std::vector<C> large(room > nearby.size() ? room : 0);
  C* const start = large.empty() ? nearby.data() : large.data();
  C* out = start;
  for (const std::uint64_t value : values) {
    const char32_t c = code_point(value);
    if constexpr (sizeof(C) == 1) {
      out = reinterpret_cast<C*>(encode_utf8(c, reinterpret_cast<char*>(out)));
    } else if (sizeof(C) == 2 && c > 0xFFFF) {
      *out++ = static_cast<C>(0xD800 + ((c - 0x10000) >> 10U));
      *out++ = static_cast<C>(0xDC00 + (c & 0x3FFU));
    } else {
      *out++ = static_cast<C>(c);
    }
  }
  return {start, out};
}

Gen<std::string> strings(const Bounds& bounds, Lengths lengths) {
  return make_gen<std::string>([=](Source& source) LAWFUL_DETAIL_FLATTEN {
    return narrowed<char>(source.integers(bounds, lengths));
  });
}

}  // namespace

template <Character C>
Gen<std::basic_string<C>> unicode(Lengths lengths) {
  return make_gen<std::basic_string<C>>([lengths](Source& source) LAWFUL_DETAIL_FLATTEN {
    return encoded<C>(source.integers(characters_up_to(0x10FFFF), lengths));
  });
}

#define LAWFUL_INSTANTIATE(C) template Gen<std::basic_string<C>> unicode<C>(Lengths);
LAWFUL_FOR_EACH_CHARACTER(LAWFUL_INSTANTIATE)
#undef LAWFUL_INSTANTIATE

Gen<std::string> path_texts() {
  const Gen<std::string> name = gen::choice(
      gen::element({"a", "b", "", ".", ".."}), gen::regex(R"([ab]{1,3}(\.[ab]{0,3}){0,2})"),
      gen::regex(R"([a-z. ~*?:\\%-]+)"), gen::regex(R"([^/\x00]+)"));
  // An empty name makes a root, or a doubled or trailing slash.
  return gen::vector(name).map([](const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& each : names) text += (&each == names.data() ? "" : "/") + each;
    return text;
  });
}

}  // namespace detail

namespace gen {

using detail::Length;

Gen<std::string> utf8(Length min, Length max) {
  return detail::unicode<char>(lengths_of(min, max));
}

Gen<std::string> string() { return utf8(); }

Gen<std::string> string(const Gen<char>& character, Length min, Length max) {
  const detail::Bounds* bounds = character.handle().bounds();
  return bounds != nullptr ? detail::strings(*bounds, lengths_of(min, max))
                           : detail::sequences<std::string>(character, lengths_of(min, max));
}

Gen<std::string> ascii(Length min, Length max) {
  return detail::strings(detail::characters_up_to(0x7F), lengths_of(min, max));
}

Gen<std::string> bytes(Length min, Length max) {
  return detail::strings(detail::characters_up_to(0xFF), lengths_of(min, max));
}

Gen<std::string> string_of(std::string_view alphabet, Length min, Length max) {
  if (alphabet.empty())
    throw Misuse("gen::string_of needs at least one character in its alphabet.");
  std::vector<std::string> letters;
  for (std::size_t at = 0; at < alphabet.size(); at += letters.back().size()) {
    letters.emplace_back(alphabet.substr(
        at, std::max<std::size_t>(detail::decode_utf8(alphabet.substr(at)).length, 1)));
  }
  const detail::Bounds bounds = detail::index_bounds(letters.size());
  const Gen<std::string> letter = element(letters);
  return detail::make_gen<std::string>(
      detail::Layout::letters, &letter.handle(), 1,
      [letter, letters, bounds, lengths = lengths_of(min, max)](Source& source) {
        const detail::Units indices = source.integers(bounds, lengths);
        std::string text;
        text.reserve(indices.size());
        for (const std::uint64_t index : indices) {
          for (const char byte : letters[index]) text.push_back(byte);
        }
        return text;
      });
}

}  // namespace gen
}  // namespace lawful
