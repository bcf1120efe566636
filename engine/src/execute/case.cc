#include "lawful/detail/case.h"

#include <xxhash.h>

#include <algorithm>

namespace lawful::detail {

void Tally::add(std::uint64_t index, const Outcome& outcome) {
  if (outcome.verdict == Verdict::failed) {
    fault = outcome.fault;
    failed_index = index;
  } else if (outcome.verdict == Verdict::discarded) {
    ++discards;
    ++discard_sources[outcome.fault.message];
  } else if (outcome.verdict == Verdict::passed) {
    ++passes;
    if (!outcome.record.empty()) add_distinct(shrink::fingerprint(outcome.record));
    for (const std::string& label : outcome.labels) ++labels[label];
  } else if (skips++ == 0) {
    skip_reason = outcome.fault.message;
  }
}

void Tally::add(const Tally& later) {
  if (fault) return;
  passes += later.passes;
  discards += later.discards;
  if (skips == 0) skip_reason = later.skip_reason;
  skips += later.skips;
  for (const auto& [label, count] : later.labels) labels[label] += count;
  for (const auto& [source, count] : later.discard_sources) discard_sources[source] += count;
  for (const std::uint64_t fingerprint : later.distinct) add_distinct(fingerprint);
  fault = later.fault;
  failed_index = later.failed_index;
}

void Tally::add_distinct(std::uint64_t fingerprint) {
  if (distinct.size() <= few_distinct && std::ranges::find(distinct, fingerprint) == distinct.end())
    distinct.push_back(fingerprint);
}

std::uint64_t signature_of(const Fault& fault) {
  const std::string text = fault.label + '\0' + fault.file;
  return XXH3_64bits_withSeed(
      text.data(), text.size(),
      std::uint64_t{fault.line} << 8U | static_cast<std::uint8_t>(fault.kind));
}

}  // namespace lawful::detail
