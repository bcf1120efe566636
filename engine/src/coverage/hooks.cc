// The functions that -fsanitize-coverage=trace-pc,trace-cmp makes a compiler call.
#include "hooks.h"

namespace lawful::detail {

constinit thread_local Meter* coverage_meter = nullptr;

namespace {

using Kind = Compared::Kind;

// Addresses differ from run to run, and would keep a seed from repeating its run.
bool may_be_address(std::uint64_t value) { return (value >> 40U) - 0x50 < 0xB0; }

template <class T>
[[gnu::always_inline]] inline void compare(std::uintptr_t caller, T left, T right, Kind kind) {
  Meter* const meter = coverage_meter;
  if (meter == nullptr || may_be_address(left) || (kind != Kind::constant && may_be_address(right)))
    return;
  const auto up = static_cast<T>(right - left);
  const auto down = static_cast<T>(left - right);
  const CodeSite& site = measure(*meter, caller, up < down ? up : down);
  if (has_room_for(*meter, site))
    *meter->log++ = {site.name, left, right, site.hits, kind, sizeof(T), left == right};
}

void compare_reals(std::uintptr_t caller, double left, double right) {
  Meter* const meter = coverage_meter;
  if (meter == nullptr) return;
  const auto bits = [](double real) { return __builtin_bit_cast(std::uint64_t, real); };
  // The top bits of a positive double rise with it, over all its magnitudes.
  const std::uint64_t top = bits(__builtin_fabs(left - right)) >> 52U;
  const CodeSite& site = measure(*meter, caller, left == right ? 0 : 1 + top * top * top * top);
  if (has_room_for(*meter, site))
    *meter->log++ = {site.name,   bits(left),  bits(right),  site.hits,
                     Kind::reals, sizeof left, left == right};
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

Meter** lawful_coverage_meter() { return &coverage_meter; }

void __sanitizer_cov_trace_pc() {
  Meter* const meter = coverage_meter;
  if (meter == nullptr) return;
  const std::uintptr_t from = meter->last_block;
  hit(*meter, from, meter->last_block = LAWFUL_CALLER);
}

#define LAWFUL_COMPARISONS(width, T)                                 \
  void __sanitizer_cov_trace_cmp##width(T left, T right) {           \
    compare(LAWFUL_CALLER, left, right, Kind::integers);             \
  }                                                                  \
  void __sanitizer_cov_trace_const_cmp##width(T constant, T other) { \
    compare(LAWFUL_CALLER, other, constant, Kind::constant);         \
  }
LAWFUL_COMPARISONS(1, std::uint8_t)
LAWFUL_COMPARISONS(2, std::uint16_t)
LAWFUL_COMPARISONS(4, std::uint32_t)
LAWFUL_COMPARISONS(8, std::uint64_t)

void __sanitizer_cov_trace_cmpf(float left, float right) {
  compare_reals(LAWFUL_CALLER, left, right);
}
void __sanitizer_cov_trace_cmpd(double left, double right) {
  compare_reals(LAWFUL_CALLER, left, right);
}

// `table` holds the number of cases, their width in bits, and then their values in order.
void __sanitizer_cov_trace_switch(std::uint64_t value, const std::uint64_t* table) {
  Meter* const meter = coverage_meter;
  if (meter == nullptr || table[0] == 0 || may_be_address(value)) return;
  // Several cases may lead to one block, so each counts as an edge.
  const std::uint64_t* nearest = table + 2;
  for (std::uint64_t left = table[0]; left > 1; left -= left / 2)
    nearest += nearest[left / 2] <= value ? left / 2 : 0;
  if (*nearest == value) hit(*meter, reinterpret_cast<std::uintptr_t>(nearest), LAWFUL_CALLER);
  // The log gets all the cases at first, and later a few at a time.
  if (meter->log == meter->log_end) return;
  const CodeSite& site = hit(*meter, of_comparison, LAWFUL_CALLER);
  const std::uint64_t count = table[0];
  const std::uint64_t shown = site.hits == 1 ? 256 : 4;
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - table[1]);
  for (std::uint64_t i = 0; i < count && i < shown && has_room_for(*meter, site); ++i) {
    const std::uint64_t wanted = table[2 + (i + shown * site.hits + value) % count] & mask;
    *meter->log++ = {site.name + wanted,
                     value & mask,
                     wanted,
                     site.hits,
                     Kind::constant,
                     static_cast<std::uint8_t>((table[1] + 7) / 8),
                     (value & mask) == wanted};
  }
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace lawful::detail
