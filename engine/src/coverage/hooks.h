// What the two files of hooks share. They call no inline function of the standard library's, as
// the linker could give them a copy that is instrumented.
#pragma once

#include "meter.h"

namespace lawful::detail {

// That of the calling thread. It is null but in a guided case.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local Meter* coverage_meter;

#define LAWFUL_CALLER reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))

[[gnu::always_inline]] inline CodeSite& hit(Meter& meter, std::uintptr_t from, std::uintptr_t to) {
  const std::uint64_t key = from * 0xD6E8FEB86659FD93 + to;
  CodeSite* site = slot_for(meter, key);
  if (site->key == 0) [[unlikely]]
    site = meter.add(meter, key, from, to);
  if (site->hits++ == 0) *meter.touched_end++ = site;
  return *site;
}

[[gnu::always_inline]] inline CodeSite& measure(Meter& meter, std::uintptr_t caller,
                                                std::uint64_t distance) {
  CodeSite& site = hit(meter, of_comparison, caller);
  site.matches += distance == 0 ? 1 : 0;
  // Both are one less than the true distance, so that a match is the farthest of all.
  site.distance = distance - 1 < site.distance ? distance - 1 : site.distance;
  return site;
}

// A long loop must leave room for what follows it.
[[gnu::always_inline]] inline bool has_room_for(const Meter& meter, const CodeSite& site) {
  constexpr std::uint32_t most_hits = 128;
  return meter.log != meter.log_end && site.hits <= most_hits;
}

}  // namespace lawful::detail
