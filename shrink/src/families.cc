// Passes that change many numbers in one step, where what matters is how they compare.
#include <algorithm>
#include <limits>
#include <map>
#include <unordered_map>

#include "integers.h"
#include "lawful/shrink/order.h"
#include "numbers.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

using Labels = std::unordered_map<std::uint64_t, std::uint64_t>;

// The different values of a family, in the order that they first appear.
Record values_in(const Shrinker& s, const Positions& family) {
  Record values;
  Labels seen;
  for (const std::size_t at : family) {
    if (seen.try_emplace(s[at].value).second) values.push_back(s[at]);
  }
  return values;
}

bool offer_labels(Shrinker& s, const Positions& family, const Labels& labels) {
  return static_cast<bool>(s.offer([&](Draft& draft) {
    for (const std::size_t at : family) {
      if (const auto label = labels.find(s[at].value); label != labels.end())
        draft.set(at, label->second);
    }
  }));
}

std::uint64_t nth_above(const Node& node, std::uint64_t n) {
  if (node.kind == Kind::integer) return value_at(node, {n, false});
  return value_near(node, number_in(node, node.origin) + n, 0);
}

bool is_simpler(const Node& a, const Node& b) { return compare({&a, 1}, {&b, 1}) < 0; }

// Gives the values the first labels, as they come or else by size.
void relabel_family(Shrinker& s, const Positions& family) {
  Record values = values_in(s, family);
  const Node first = values[0];
  Labels labels;
  for (std::uint64_t n = 0; const Node& value : values) {
    labels[value.value] = first.kind == Kind::integer ? nth_value(first, n) : nth_above(first, n);
    ++n;
  }
  if (values.size() < 2 || offer_labels(s, family, labels)) return;
  if (first.role == Role::text ||
      std::ranges::any_of(values, [](const Node& value) { return std::isnan(number_of(value)); }))
    return;
  std::ranges::sort(values, {}, number_of);
  for (std::uint64_t n = 0; const Node& value : values) labels[value.value] = nth_above(first, n++);
  offer_labels(s, family, labels);
}

// Lowers numbers that are equal, or nearly so.
void lower_cluster(Shrinker& s, const Positions& cluster) {
  if (!s.has(cluster.back()) || (cluster.size() < 2 && !s.is_amid_copies(cluster[0]))) return;
  const Node lead = s[cluster[0]];
  if (std::ranges::all_of(cluster, [&](std::size_t at) {
        return s[at].value == lead.value && s[at].kind == lead.kind;
      }))
    return lead.kind == Kind::real ? lower_reals(s, cluster) : Integers(s, cluster).lower();
  const std::size_t size = s.best().size();
  std::vector<Motion> motions;
  for (const std::size_t at : cluster) motions.push_back({at, -side_of(s[at])});
  slide(s, motions, !s.history(lead).is_settled);
  if (s.best().size() == size && s.has(0)) s.history(s[cluster[0]]).is_settled = true;
}

// Keeps the differences within a family, or else turns it round.
void shift(Shrinker& s, const Positions& family) {
  const std::size_t lead =
      std::ranges::min(family, is_simpler, [&](std::size_t at) { return s[at]; });
  const Number step = -side_of(s[lead]);
  std::vector<Motion> motions{{lead, step}};
  for (const std::size_t at : family) {
    if (at != lead) motions.push_back({at, step});
  }
  const Node first = s[family[0]];
  if (slide(s, motions) || !is_amount(first) || is_label(first) || number_in(first, first.min) >= 0)
    return;
  s.offer([&](Draft& draft) {
    for (const std::size_t at : family) {
      // A positive first number is simpler across the origin only if it comes nearer too.
      const Number nearer = at == family[0] && number_of(first) > 0 ? 1 : 0;
      if (is_amount(s[at]))
        draft.set(at, value_near(s[at], nearer - number_of(s[at]), places_of(s[at])));
    }
  });
}

// Lowers each cluster of numbers whose distances from the origin differ by at most `share`. Those
// of unlike bounds may be in it by chance, so each kind is then tried by itself.
void lower_clusters(Shrinker& s, Number share) {
  const auto distance = [&](std::size_t at) -> Number {
    return s[at].role == Role::text ? s[at].value : std::min(0x1p2000L, distance_of(s[at]));
  };
  Positions sorted = s.numbers();
  std::erase_if(
      sorted, [&](std::size_t at) { return share > 0 && (!is_amount(s[at]) || distance(at) < 8); });
  std::ranges::stable_sort(sorted, {}, distance);
  std::vector<Positions> clusters;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || distance(sorted[i]) > distance(sorted[i - 1]) * (1 + share))
      clusters.emplace_back();
    clusters.back().push_back(sorted[i]);
  }
  const std::size_t size = s.best().size();
  for (Positions& cluster : clusters) {
    if (s.best().size() != size) return;
    std::ranges::sort(cluster);
    std::map<std::uint64_t, Positions> kinds;
    for (const std::size_t at : cluster) kinds[s[at].max].push_back(at);
    if (kinds.size() > 1 &&
        std::ranges::none_of(cluster, [&](std::size_t at) { return s[at].role == Role::text; }))
      lower_cluster(s, cluster);
    for (const auto& [max, alike] : kinds) {
      if (s.best().size() == size) lower_cluster(s, alike);
      Positions inner = alike;
      std::erase_if(inner, [&](std::size_t at) {
        return s.best().size() != size || !s.is_amid_copies(at) || s[at].value == s[at].origin;
      });
      if (share == 0 && !inner.empty()) lower_cluster(s, inner);
    }
  }
}

// After {100, 300} -> {99, 297}: -> {1, 3}. Without this, numbers that hold each other back would
// come down by a small step in each round.
void extrapolate(Shrinker& s) {
  const Record earlier = std::exchange(s.earlier, s.best());
  if (earlier.size() != s.best().size()) return;
  std::vector<Motion> motions;
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    if (earlier[at].value == s[at].value) continue;
    if (!is_amount(earlier[at]) || !is_amount(s[at])) return;
    motions.push_back({at, number_of(s[at]) - number_of(earlier[at])});
  }
  if (motions.size() > 1 && slide(s, motions)) s.earlier = s.best();
}

// Keeps the ratios between a few large numbers.
void scale_down(Shrinker& s) {
  std::vector<Motion> motions;
  Number least = std::numeric_limits<Number>::max();
  for (const std::size_t at : s.numbers()) {
    if (!is_amount(s[at]) || distance_of(s[at]) <= near * near) continue;
    motions.push_back({at, -side_of(s[at]) * distance_of(s[at])});
    least = std::min(least, distance_of(s[at]));
  }
  if (motions.size() < 2 || motions.size() > 4 || s.history(s[motions[0].at]).is_settled) return;
  for (Motion& motion : motions) motion.step /= least;
  slide(s, motions, true);
}

// Gives all the simplest value that any of them has.
void level(Shrinker& s, const Positions& family) {
  const Record values = values_in(s, family);
  const Node least = std::ranges::min(values, is_simpler);
  if (values.size() < 3 || distance_of(least) <= 2) return;
  s.offer([&](Draft& draft) {
    for (const std::size_t at : family) draft.set(at, least.value);
  });
}

// Visits those of each family that are not at their origin, if they differ.
void for_each_family(Shrinker& s, void (*visit)(Shrinker&, const Positions&)) {
  const std::size_t size = s.best().size();
  for (Positions family : families_of(s)) {
    if (s.best().size() != size) return;
    std::erase_if(family, [&](std::size_t at) { return s[at].value == s[at].origin; });
    if (values_in(s, family).size() > 1) visit(s, family);
  }
}

}  // namespace

// {3, 8, 5} -> {0, 0, 0}, "xxq" -> "aab", and {70, -4, 9} -> {2, 0, 1}
void relabel(Shrinker& s) {
  // Where only the shape matters, this also makes many deletions alike.
  if (s.numbers().size() > 1 && s.offer([&](Draft& draft) {
        for (const std::size_t at : s.numbers()) draft.set(at, s[at].origin);
      }))
    return;
  const std::size_t size = s.best().size();
  for (const Positions& family : families_of(s)) {
    if (s.best().size() == size && s.has(0)) relabel_family(s, family);
  }
}

// {41, 41, -41} -> {1, 1, -1}, {9000, 9002} -> {10, 12}, and {850, 990, 920} -> {801, 801, 801}
void lower_together(Shrinker& s) {
  extrapolate(s);
  for_each_family(s, level);
  lower_clusters(s, 0);
  lower_clusters(s, 0.125);
  for_each_family(s, shift);
  scale_down(s);
}

}  // namespace lawful::shrink
