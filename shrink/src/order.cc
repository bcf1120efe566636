#include "lawful/shrink/order.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <tuple>

#include "decimal.h"

namespace lawful::shrink {
namespace {

constexpr std::size_t ascii_size = 128;

struct TextOrder {
  std::array<std::uint8_t, ascii_size> character{};
  std::array<std::uint8_t, ascii_size> rank{};
};

constexpr TextOrder text_order = [] {
  TextOrder order;
  std::array<bool, ascii_size> placed{};
  std::uint8_t next = 0;
  const auto place = [&](std::uint8_t first, std::uint8_t last) {
    for (std::uint8_t c = first; c <= last; ++c) {
      if (placed[c]) continue;
      placed[c] = true;
      order.character[next] = c;
      order.rank[c] = next++;
    }
  };
  place('a', 'z');
  place('A', 'Z');
  place('0', '9');
  place(' ', '~');
  place(0, ascii_size - 1);
  return order;
}();

bool is_choice(const Node& node) { return node.kind != Kind::group && node.kind != Kind::draw; }

// A real is simpler with fewer decimal places, and only then nearer its origin: a reader learns
// more from 2.0 than from 1.5000000000000002. Infinities come after all of those, and NaN last.
using Rank = std::tuple<int, std::uint64_t, std::uint64_t, bool>;

Rank rank_of(const Node& node) {
  if (node.kind != Kind::real) {
    const Offset offset = offset_of(node);
    return {0, offset.distance, 0, offset.below};
  }
  if (node.value == node.origin) return {};
  constexpr int infinite = 1000;
  const double real = real_of(node.value);
  if (!std::isfinite(real))
    return {infinite + (std::isnan(real) ? 1 : 0), 0, 0, std::signbit(real)};
  const double away = real - real_of(node.origin);
  return {decimal_of(node).places(), bits_of(std::abs(away)), bits_of(std::abs(real)),
          away < 0 || (away == 0 && std::signbit(real))};
}

}  // namespace

bool is_simplest(Nodes nodes) {
  return std::ranges::all_of(nodes, [](const Node& node) { return node.value == node.origin; });
}

Offset offset_of(const Node& node) {
  if (node.value == node.origin) return {};
  if (node.role == Role::text) {
    return {node.value < ascii_size ? text_order.rank[node.value] : node.value, false};
  }
  const bool below = node.value - node.min < node.origin - node.min;
  return {below ? node.origin - node.value : node.value - node.origin, below};
}

std::uint64_t reach(const Node& node, bool below) {
  if (node.role == Role::text) return below ? 0 : node.max;
  return below ? node.origin - node.min : node.max - node.origin;
}

std::uint64_t value_at(const Node& node, Offset offset) {
  const std::uint64_t distance = std::min(offset.distance, reach(node, offset.below));
  if (node.role == Role::text) {
    return distance < ascii_size ? text_order.character[distance] : distance;
  }
  return offset.below ? node.origin - distance : node.origin + distance;
}

std::uint64_t nth_value(const Node& node, std::uint64_t n) {
  const std::uint64_t above = reach(node, false);
  const std::uint64_t below = reach(node, true);
  const std::uint64_t both = std::min(above, below);
  if (n <= 2 * both) return value_at(node, {(n + 1) / 2, n % 2 == 0});
  return value_at(node, {n - both, below > above});
}

std::strong_ordering compare(Nodes a, Nodes b) {
  // Most candidates share a long prefix with the best case.
  constexpr std::size_t block = 64;
  while (std::min(a.size(), b.size()) > block &&
         std::memcmp(a.data(), b.data(), block * sizeof(Node)) == 0) {
    a = a.subspan(block);
    b = b.subspan(block);
  }
  const auto [a_rest, b_rest] = std::ranges::mismatch(a, b);
  const auto count = std::count_if(a_rest, a.end(), is_choice);
  if (const auto by_count = count <=> std::count_if(b_rest, b.end(), is_choice); by_count != 0) {
    return by_count;
  }
  for (auto x = a_rest, y = b_rest;; ++x, ++y) {
    x = std::find_if(x, a.end(), is_choice);
    y = std::find_if(y, b.end(), is_choice);
    if (x == a.end()) return std::strong_ordering::equal;
    if (*x == *y) continue;
    if (const auto by_rank = rank_of(*x) <=> rank_of(*y); by_rank != 0) return by_rank;
  }
}

}  // namespace lawful::shrink
