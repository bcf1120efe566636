#include "guide/corpus.h"

#include <algorithm>
#include <bit>

namespace lawful::detail {

bool Corpus::offer(const Trace& trace) {
  constexpr std::size_t most_nodes = std::size_t{1} << 23U;
  if (trace.features.empty()) return false;
  const bool is_crowded = 2 * entries_.size() > most_kept_cases || 2 * nodes_ > most_nodes;
  const bool is_full = entries_.size() >= most_kept_cases || nodes_ > most_nodes;
  auto entry = std::make_shared<Entry>(
      Entry{.bulk = bulk_of(trace.record), .spent = ~std::uint64_t{0}, .turns = ~std::uint64_t{0}});
  bool has_emptied = false;
  for (const Feature& feature : trace.features) {
    const bool is_edge = feature.kind <= Feature::Kind::word;
    const auto [place, is_new] = holders_.try_emplace(feature.name);
    Holder& holder = place->second;
    edges_ += is_new && feature.kind == Feature::Kind::edge ? 1 : 0;
    Entry* const old = holder.entry;
    const bool is_better = old == nullptr || feature.merit > holder.merit;
    if (!is_better && (feature.merit < holder.merit || entry->bulk >= old->bulk)) continue;
    // The room that is left is for new edges.
    const bool takes_room = entry->features == 0 && (old == nullptr || old->features > 1);
    if (takes_room && (is_full || (is_crowded && !(is_edge && is_better)))) continue;
    const auto is_miss = [&](std::uint32_t merit) {
      return feature.kind == Feature::Kind::comparison && merit < merit_of_a_match;
    };
    if (old != nullptr && is_miss(holder.merit)) --old->misses;
    entry->misses += is_miss(feature.merit) ? 1 : 0;
    holder = {entry.get(), feature.merit};
    ++entry->features;
    entry->edges += is_edge ? 1 : 0;
    // Only what is new deserves a fresh start.
    entry->spent = std::min(entry->spent, old == nullptr ? 0
                                          : is_better    ? old->spent / 2
                                                         : old->spent);
    entry->turns = std::min(entry->turns, is_better ? 0 : old->turns);
    if (old == nullptr) continue;
    old->edges -= is_edge ? 1 : 0;
    has_emptied = --old->features == 0 || has_emptied;
  }
  if (entry->features == 0) return false;
  entry->record = trace.record;
  nodes_ += entry->record.size();
  entries_.push_back(std::move(entry));
  if (has_emptied) {
    std::erase_if(entries_, [&](const std::shared_ptr<Entry>& each) {
      return each->features == 0 && (nodes_ -= each->record.size(), true);
    });
  }
  return true;
}

std::shared_ptr<Corpus::Entry> Corpus::next() const {
  return std::ranges::min(entries_, {}, [](const std::shared_ptr<Entry>& entry) {
    return entry->spent * (entry->edges + entry->misses > 0 ? 1 : 8) +
           std::uint64_t{entry->bulk} * 16;
  });
}

void Ladder::offer(double score, const shrink::Record& record, Random& random) {
  constexpr std::size_t most_rungs = 64;
  const auto place = std::ranges::lower_bound(rungs_, score, std::greater{}, &Rung::score);
  if (place != rungs_.end() && place->score == score) {
    // Without this, cases would only ever grow on a plateau.
    if (record.size() <= place->record.size() || random.one_in(16)) place->record = record;
  } else if (place != rungs_.end() || rungs_.size() < most_rungs) {
    if (place == rungs_.begin()) picks_since_rise_ = 0;
    rungs_.insert(place, {score, record});
    if (rungs_.size() > most_rungs) rungs_.pop_back();
  }
}

const shrink::Record& Ladder::pick(Random& random) {
  constexpr std::uint64_t picks_a_rung = 64;
  const std::uint64_t reach =
      std::min<std::uint64_t>(rungs_.size(), 1 + ++picks_since_rise_ / picks_a_rung);
  return rungs_[random.one_in(4) ? random.below(reach) : 0].record;
}

std::vector<const shrink::Record*> Ladder::records() const {
  std::vector<const shrink::Record*> all;
  all.reserve(rungs_.size());
  for (const Rung& rung : rungs_) all.push_back(&rung.record);
  return all;
}

}  // namespace lawful::detail
