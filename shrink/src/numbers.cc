#include "numbers.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <tuple>

#include "bisect.h"
#include "decimal.h"

namespace lawful::shrink {

Number number_in(const Node& node, std::uint64_t bits) {
  if (node.kind == Kind::real) return real_of(bits);
  const bool is_signed = static_cast<std::int64_t>(node.min) <= static_cast<std::int64_t>(node.max);
  return is_signed ? static_cast<Number>(static_cast<std::int64_t>(bits)) : bits;
}

int places_of(const Node& node) { return node.kind == Kind::real ? decimal_of(node).places() : 0; }

std::uint64_t value_near(const Node& node, Number number, int places) {
  const Number scale = node.kind == Kind::real ? std::pow(10.0L, places) : 1;
  // Adding zero turns -0.0 into 0.0.
  number = std::clamp(std::round(number * scale) / scale + 0.0L,
                      number_in(node, bound_of(node, -1)), number_in(node, bound_of(node, 1)));
  if (node.role == Role::single) return bits_of(static_cast<float>(number));
  if (node.kind == Kind::real) return bits_of(static_cast<double>(number));
  return number < 0 ? 0 - static_cast<std::uint64_t>(-number) : static_cast<std::uint64_t>(number);
}

std::uint64_t bound_of(const Node& node, Number side) {
  const std::uint64_t bound = side < 0 ? node.min : node.max;
  if (node.kind != Kind::real || std::isfinite(real_of(bound))) return bound;
  const double greatest = node.role == Role::single ? std::numeric_limits<float>::max()
                                                    : std::numeric_limits<double>::max();
  return bits_of(side < 0 ? -greatest : greatest);
}

bool is_amount(const Node& node) {
  return node.min != node.max &&
         (node.kind == Kind::real ? std::isfinite(real_of(node.value))
                                  : node.kind == Kind::integer && node.role == Role::plain);
}

bool may_wrap(const Node& node) {
  const std::uint64_t width = node.max - node.min;
  return node.kind == Kind::integer && (width & (width + 1)) == 0 && std::popcount(width) % 8 == 0;
}

std::uint64_t sum_in(const Node& node, Number more, int places) {
  if (!may_wrap(node))
    return value_near(node, number_of(node) + more, std::max(places, places_of(node)));
  const auto magnitude = static_cast<std::uint64_t>(std::fmod(std::abs(more), 0x1p64L));
  const std::uint64_t sum = more < 0 ? node.value - magnitude : node.value + magnitude;
  return node.min + ((sum - node.min) & (node.max - node.min));
}

void for_each_number(Shrinker& s, FunctionRef<void(std::size_t)> visit) {
  for (std::size_t at = 0;; ++at) {
    const auto next = std::ranges::lower_bound(s.numbers(), at);
    if (next == s.numbers().end() || !s.has(at = *next)) return;
    if (!s.is_amid_copies(at)) visit(at);
  }
}

std::vector<Positions> families_of(const Shrinker& s) {
  std::vector<Positions> families;
  std::map<std::tuple<Kind, Role, std::uint64_t>, std::size_t> places;
  for (std::size_t at = 0; s.has(at); ++at) {
    if (s[at].kind > Kind::real || s[at].min == s[at].max) continue;
    const auto [entry, is_new] =
        places.try_emplace({s[at].kind, s[at].role, s[at].max}, families.size());
    (is_new ? families.emplace_back() : families[entry->second]).push_back(at);
  }
  return families;
}

bool slide(Shrinker& s, const std::vector<Motion>& motions, bool patient) {
  const std::size_t size = s.best().size();
  Record start;
  int places = 0;
  Number most = 0x1p63L;
  for (const auto [at, step] : motions) {
    if (!s.has(at) || s[at].kind > Kind::real || !std::isfinite(number_of(s[at]))) return false;
    const Node& node = start.emplace_back(s[at]);
    const std::uint64_t end = start.size() == 1 ? node.origin : bound_of(node, step);
    // A bound that an earlier number sets may move too.
    const bool is_loose = start.size() > 1 && node.min != start[0].min && node.max == start[0].max;
    if (!is_loose) most = std::min(most, (number_in(node, end) - number_of(node)) / step + 1e-6L);
    places = std::max(places, places_of(node));
  }
  if (most < 1) return false;
  const auto steps = static_cast<std::uint64_t>(most);
  const auto short_by = [&](std::uint64_t fewer) -> Reply {
    if (s.best().size() != size) return Reply::rejected;
    return s.offer([&](Draft& draft) {
      for (std::size_t i = 0; i < motions.size(); ++i) {
        Node unbounded = start[i];
        if (unbounded.max == start[0].max) unbounded.min = start[0].min;
        const Number number = number_of(start[i]) + motions[i].step * (steps - fewer);
        draft.set(motions[i].at, value_near(unbounded, number, places));
      }
    });
  };
  if (patient) return find_least(steps, short_by) < steps;
  return short_by(0) ||
         (steps > 1 && short_by(steps - 1) && (find_least(steps - 1, short_by), true));
}

}  // namespace lawful::shrink
