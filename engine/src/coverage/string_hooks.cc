// The linker's --wrap sends calls of the C library's comparisons here. Each goes on to the real
// function first, so that a sanitizer still checks it.
#include "hooks.h"

namespace lawful::detail {
namespace {

using Kind = Compared::Kind;

struct Operand {
  Operand(const void* start, std::size_t most)
      : bytes(static_cast<const char*>(start)),
        size(most < longest_operand ? most : longest_operand) {}
  const char* bytes;
  std::size_t size;
};

Operand up_to_nul(const char* text, std::size_t most = longest_operand) {
  Operand operand(text, most);
  std::size_t size = 0;
  while (size < operand.size && text[size] != '\0') ++size;
  return {text, size};
}

// The text of `strncmp` may end with no NUL, anywhere after it differs from `other`. What follows
// is safe to read only within the page.
Operand as_far_as_safe(const char* text, const char* other, std::size_t most) {
  constexpr std::size_t page = 4096;
  std::size_t at = 0;
  while (at + 1 < most && at < longest_operand && text[at] == other[at] && text[at] != '\0') ++at;
  const std::size_t safe = at + page - (reinterpret_cast<std::uintptr_t>(text) + at) % page;
  return up_to_nul(text, most < safe ? most : safe);
}

std::uint64_t write_down(Meter& meter, Operand operand) {
  __builtin_memcpy(meter.text + meter.text_size, operand.bytes, operand.size);
  meter.text_size += operand.size;
  return (meter.text_size - operand.size) << operand_length_bits | operand.size;
}

// The later the first difference, and the smaller it is, the nearer.
std::uint64_t distance_between(Operand left, Operand right) {
  std::size_t at = 0;
  while (at < left.size && at < right.size && left.bytes[at] == right.bytes[at]) ++at;
  const int first = at < left.size ? static_cast<unsigned char>(left.bytes[at]) : 0;
  const int second = at < right.size ? static_cast<unsigned char>(right.bytes[at]) : 0;
  const std::uint64_t gap =
      256U + static_cast<unsigned>(first > second ? first - second : second - first);
  constexpr std::size_t most_told_apart = 54;
  return gap << (most_told_apart - (at < most_told_apart ? at : most_told_apart));
}

void note(std::uintptr_t caller, Kind kind, Operand left, Operand right, bool is_equal) {
  Meter& meter = *coverage_meter;
  if (right.size == 0 && left.size == 0) return;
  const CodeSite& site = measure(meter, caller,
                                 is_equal               ? 0
                                 : kind == Kind::search ? 1
                                                        : distance_between(left, right));
  if (has_room_for(meter, site))
    *meter.log++ = {
        site.name, write_down(meter, left), write_down(meter, right), site.hits, kind, 1, is_equal};
  if (!is_equal || kind == Kind::search) return;
  std::uintptr_t word = 0;
  for (std::size_t at = 0; at < right.size; ++at)
    word = 33 * word + static_cast<unsigned char>(right.bytes[at]);
  hit(meter, first_word + word % word_count, caller);
}

// What memcmp mostly returns. Near the end of a page glibc's gives another number of the same sign,
// and the caller's test of that would differ from run to run.
int first_difference(const void* left, const void* right, std::size_t size) {
  const auto* a = static_cast<const unsigned char*>(left);
  const auto* b = static_cast<const unsigned char*>(right);
  std::size_t at = 0;
  while (at + 1 < size && a[at] == b[at]) ++at;
  return a[at] - b[at];
}

Operand contents(const void* string) {
  struct Layout {  // That of libstdc++'s std::string.
    const char* bytes;
    std::size_t size;
  };
  return {static_cast<const Layout*>(string)->bytes, static_cast<const Layout*>(string)->size};
}

}  // namespace

// The last arguments are what `note` takes after the caller, and may use the real function's
// `result`.
#define LAWFUL_WRAP(Result, name, parameters, arguments, ...)        \
  extern "C" Result __real_##name parameters;                        \
  extern "C" Result __wrap_##name parameters {                       \
    Result const result = __real_##name arguments;                   \
    if (coverage_meter != nullptr) note(LAWFUL_CALLER, __VA_ARGS__); \
    return result;                                                   \
  }

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
using Bytes = const void*;
using Text = const char*;
using std::size_t;

#define LAWFUL_WRAP_MEMCMP(name)                                   \
  extern "C" int __real_##name(Bytes a, Bytes b, size_t n);        \
  extern "C" int __wrap_##name(Bytes a, Bytes b, size_t n) {       \
    const int result = __real_##name(a, b, n);                     \
    if (coverage_meter == nullptr) return result;                  \
    note(LAWFUL_CALLER, Kind::bytes, {a, n}, {b, n}, result == 0); \
    return result == 0 ? 0 : first_difference(a, b, n);            \
  }
LAWFUL_WRAP_MEMCMP(memcmp)
LAWFUL_WRAP_MEMCMP(bcmp)
LAWFUL_WRAP(int, strcmp, (Text a, Text b), (a, b), Kind::bytes, up_to_nul(a), up_to_nul(b),
            result == 0)
LAWFUL_WRAP(int, strcasecmp, (Text a, Text b), (a, b), Kind::bytes, up_to_nul(a), up_to_nul(b),
            result == 0)
LAWFUL_WRAP(int, strncmp, (Text a, Text b, size_t n), (a, b, n), Kind::bytes,
            as_far_as_safe(a, b, n), as_far_as_safe(b, a, n), result == 0)
LAWFUL_WRAP(int, strncasecmp, (Text a, Text b, size_t n), (a, b, n), Kind::bytes,
            as_far_as_safe(a, b, n), as_far_as_safe(b, a, n), result == 0)
LAWFUL_WRAP(Text, strstr, (Text a, Text b), (a, b), Kind::search, up_to_nul(a), up_to_nul(b),
            result != nullptr)
LAWFUL_WRAP(Text, strchr, (Text a, int c), (a, c), Kind::search, up_to_nul(a), {&c, 1},
            result != nullptr)
LAWFUL_WRAP(Bytes, memmem, (Bytes a, size_t n, Bytes b, size_t m), (a, n, b, m), Kind::search,
            {a, n}, {b, m}, result != nullptr)
// Nothing past a match need be readable.
LAWFUL_WRAP(Bytes, memchr, (Bytes a, int c, size_t n), (a, c, n), Kind::search,
            {a, result == nullptr ? n : 0}, {&c, 1}, result != nullptr)

// Before C++20, std::string's own comparisons are compiled into libstdc++, which a program may
// lack.
#pragma weak __real__ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc
#pragma weak __real__ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareERKS4_
LAWFUL_WRAP(int, _ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc,
            (Bytes a, Text b), (a, b), Kind::bytes, contents(a), up_to_nul(b), result == 0)
LAWFUL_WRAP(int, _ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareERKS4_,
            (Bytes a, Bytes b), (a, b), Kind::bytes, contents(a), contents(b), result == 0)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace lawful::detail
