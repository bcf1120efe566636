#include "execute/tracer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "lawful/detail/platform.h"
#include "lawful/detail/random.h"

namespace lawful::detail {
namespace {

constexpr std::size_t longest_log = 4096;
constexpr std::uint64_t names_word = 1;  // A bit of a name.
constexpr std::uint64_t far = ~std::uint64_t{0};

// Counts of 1, 2, 3, 4 to 7, 8 to 15 and so on, up to 128 or more, are told apart.
unsigned range_of(std::uint32_t hits) {
  return hits < 4 ? hits - 1 : std::min(static_cast<unsigned>(std::bit_width(hits)), 8U);
}

// More matches are better, and then a nearer miss. Distances keep their five leading bits, so that
// no comparison can improve very often.
std::uint32_t merit_of(const CodeSite& site) {
  constexpr std::uint32_t most_matches = 64;
  const auto dropped = std::max(static_cast<unsigned>(std::bit_width(site.distance)), 5U) - 5;
  const auto distance = static_cast<std::uint32_t>(16 * dropped + (site.distance >> dropped));
  return (std::min(site.matches, most_matches) + 1) * merit_of_a_match - 1 - distance;
}

Meter** own_meter() {
  static thread_local Meter* unused = nullptr;
  return platform::is_instrumented() ? platform::coverage_meter() : &unused;
}

}  // namespace

std::uint32_t bulk_of(shrink::Nodes record) {
  // Among a few numbers, small ones leave the most room to build on.
  constexpr std::size_t few = 8;
  std::size_t bulk = 64 * std::min<std::size_t>(record.size(), 1U << 24U);
  for (const shrink::Node& node : record.first(record.size() <= few ? record.size() : 0)) {
    const std::uint64_t offset = node.value - node.origin;
    if (node.kind == Kind::integer && node.role == Role::plain)
      bulk += static_cast<std::size_t>(std::bit_width(std::min(offset, 0 - offset))) * 4;
  }
  return static_cast<std::uint32_t>(bulk) + 1;
}

Tracer::Tracer()
    : log_(std::make_unique_for_overwrite<Compared[]>(longest_log)),
      text_(std::make_unique_for_overwrite<char[]>(2 * longest_operand * longest_log)) {
  add = add_site;
  text = text_.get();
  resize(256);
}

void Tracer::resize(std::size_t size) {
  const std::vector<CodeSite> old = std::exchange(sites_, std::vector<CodeSite>(size));
  sites = sites_.data();
  mask = size - 1;
  for (const CodeSite& site : old) {
    if (site.key != 0) *slot_for(*this, site.key) = site;
  }
  auto moved = std::make_unique_for_overwrite<CodeSite*[]>(size);
  touched_end = std::ranges::transform(touched(), moved.get(), [&](const CodeSite* site) {
                  return slot_for(*this, site->key);
                }).out;
  touched_ = std::move(moved);
}

CodeSite* Tracer::add_site(Meter& meter, std::uint64_t key, std::uintptr_t from,
                           std::uintptr_t to) {
  // Any function of the standard library's that this calls may be an instrumented copy.
  Meter** const own = own_meter();
  *own = nullptr;
  auto& self = static_cast<Tracer&>(meter);
  if (4 * ++self.site_count_ > self.sites_.size()) self.resize(4 * self.sites_.size());
  const bool is_edge = from != of_comparison;
  const bool is_word = from - first_word < word_count;
  const std::uint64_t start = is_edge && from != 0 ? platform::name_of_code(from) : from;
  CodeSite* const site = slot_for(self, key);
  *site = {.key = key,
           .distance = far,
           .name = Random(Random(start).next() + platform::name_of_code(to)).next() << 1U |
                   (is_word ? names_word : 0),
           .least_bulk = is_edge ? ~0U : 0};
  *own = &meter;
  return site;
}

Tracer::Running::Running(Tracer& tracer, bool logs) : tracer_(tracer), meter_(own_meter()) {
  for (CodeSite* site : tracer.touched()) site->hits = site->matches = 0, site->distance = far;
  tracer.touched_end = tracer.touched_.get();
  tracer.last_block = tracer.text_size = 0;
  tracer.log = tracer.log_.get();
  tracer.log_end = tracer.log + (logs ? longest_log : 0);
}

Tracer::Running::~Running() { *meter_ = nullptr; }

void Tracer::read(Trace& trace, bool counts) {
  const std::uint32_t bulk = bulk_of(trace.record);
  constexpr std::uint64_t work_of_any_case = 60;
  trace.work = work_of_any_case + 3 * trace.record.size() + touched().size();
  bool has_news = false;
  for (CodeSite* site : touched()) {
    trace.work += site->hits;
    if (!counts) continue;
    const std::uint32_t best = site->best;
    if (site->least_bulk == 0) {
      site->best = std::max(best, merit_of(*site));
    } else {
      site->best |= 1U << range_of(site->hits);
      if (bulk + bulk / 16 < site->least_bulk) site->least_bulk = bulk, has_news = true;
    }
    has_news = has_news || site->best != best;
  }
  trace.features.clear();
  for (const CodeSite* site : touched().first(has_news ? touched().size() : 0)) {
    using enum Feature::Kind;
    trace.features.push_back(
        site->least_bulk == 0
            ? Feature{site->name, merit_of(*site), comparison}
            : Feature{site->name, 0, (site->name & names_word) != 0 ? word : edge});
    if (site->least_bulk != 0 && site->hits > 1)
      trace.features.push_back({site->name + range_of(site->hits), 0, repeats});
  }
  trace.log.comparisons.assign(log_.get(), log);
  trace.log.text.assign(text, text_size);
}

}  // namespace lawful::detail
