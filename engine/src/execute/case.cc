#include "lawful/detail/case.h"

#include <xxhash.h>

#include <algorithm>

namespace lawful::detail {

std::uint64_t Stretch::number_of(std::uint64_t index) const {
  return listed.empty()
             ? (index - first) / stride
             : static_cast<std::uint64_t>(std::ranges::find(listed, index) - listed.begin());
}

Stretch Stretch::part(std::uint64_t from, std::uint64_t to) const {
  if (listed.empty()) return {index(from), to - from, stride, quiet};
  const std::span<const std::uint64_t> some = std::span(listed).subspan(from, to - from);
  return {first, to - from, stride, quiet, {some.begin(), some.end()}};
}

void add_scores(const Scores& more, Scores& best) {
  for (const Score& score : more) {
    const auto known = std::ranges::find(best, score.name, &Score::name);
    if (known != best.end()) {
      known->value = std::max(known->value, score.value);
    } else if (best.size() < most_score_names) {
      best.push_back(score);
    }
  }
}

void Tally::add(const LengthsByWidth& more) {
  for (std::size_t width = 0; width < more.size(); ++width) {
    lengths[width] = {std::max(lengths[width].max, more[width].max),
                      std::max(lengths[width].longest, more[width].longest)};
  }
}

void Tally::add(std::uint64_t index, const Outcome& outcome) {
  findings.add(outcome.findings);
  add(outcome.lengths);
  if (outcome.findings.dead_ends > 0 && outcome.verdict == Verdict::discarded) return;
  if (outcome.verdict == Verdict::failed) {
    fault = outcome.fault;
    failed_index = index;
  } else if (outcome.verdict == Verdict::discarded) {
    ++discards;
    ++discard_sources[outcome.fault.message];
  } else if (outcome.verdict == Verdict::passed) {
    ++passes;
    add_scores(outcome.scores, scores);
    add(index, outcome.interleaving);
    if (!outcome.record.empty()) add_distinct(outcome.fingerprint);
    for (const std::string& label : outcome.unheld_labels) labels.try_emplace(label);
    for (const std::string& label : outcome.labels) ++labels[label];
  } else if (skips++ == 0) {
    skip_reason = outcome.fault.message;
  }
}

void Tally::add(const Tally& later) {
  if (fault) return;
  passes += later.passes;
  add_scores(later.scores, scores);
  discards += later.discards;
  if (skips == 0) skip_reason = later.skip_reason;
  skips += later.skips;
  for (const auto& [label, count] : later.labels) labels[label] += count;
  for (const auto& [source, count] : later.discard_sources) discard_sources[source] += count;
  for (const std::uint64_t fingerprint : later.distinct) add_distinct(fingerprint);
  scheduled += later.scheduled;
  loose += later.loose;
  for (const std::uint64_t index : later.with_new_code) add_new_code(index);
  for (const auto& [reason, count] : later.uncontrolled) uncontrolled[reason] += count;
  findings.add(later.findings);
  add(later.lengths);
  fault = later.fault;
  failed_index = later.failed_index;
}

void Tally::add_new_code(std::uint64_t index) {
  constexpr std::size_t most = 200;
  if (with_new_code.size() < most) with_new_code.push_back(index);
}

void Tally::add(std::uint64_t index, const Interleaving& interleaving) {
  if (interleaving.has_new_code) add_new_code(index);
  scheduled += interleaving.threads > 0 ? 1 : 0;
  loose += interleaving.was_loose ? 1 : 0;
  if (!interleaving.uncontrolled.empty()) ++uncontrolled[interleaving.uncontrolled];
}

void Tally::add_distinct(std::uint64_t fingerprint) {
  if (counts_distinct() && std::ranges::find(distinct, fingerprint) == distinct.end())
    distinct.push_back(fingerprint);
}

std::uint64_t signature_of(const Fault& fault) {
  const std::string text = fault.label + '\0' + fault.file;
  return XXH3_64bits_withSeed(
      text.data(), text.size(),
      std::uint64_t{fault.line} << 8U | static_cast<std::uint8_t>(fault.kind));
}

}  // namespace lawful::detail
