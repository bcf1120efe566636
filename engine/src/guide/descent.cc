// Closes the gap of a comparison whose sides are nowhere in the case, by moving one number at a
// time: for values that are scaled, summed, mixed or decoded before they are compared.
#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

#include "guide/goal.h"

namespace lawful::detail {
namespace {

using Real = long double;

Real number_of(const Node& node, std::uint64_t value) {
  return node.kind == Kind::real ? std::bit_cast<double>(value)
                                 : static_cast<Real>(value - node.min);
}

std::uint64_t value_near(const Node& node, Real number) {
  number = std::clamp(number, number_of(node, node.min), number_of(node, node.max));
  if (node.kind == Kind::real) return std::bit_cast<std::uint64_t>(static_cast<double>(number));
  return node.min + static_cast<std::uint64_t>(std::round(number));
}

// The number by which an odd one must be multiplied to give 1, by Newton's method.
std::uint64_t inverse_of(std::uint64_t odd) {
  std::uint64_t inverse = odd;
  for (int round = 0; round < 5; ++round) inverse *= 2 - odd * inverse;
  return inverse;
}

class Descent {
 public:
  Descent(Record& record, const Goal& goal, std::uint64_t most_cases, Observe observe)
      : record_(record), goal_(goal), cases_left_(most_cases), observe_(observe) {}

  bool run(const std::vector<Lever>& levers) {
    if (!(best_ = look())) return false;
    if (!goal_.is_of_bytes()) approach(levers);
    scans_ = true;
    if (!goal_.is_of_bytes()) approach(levers);
    if (is_over() || goal_.kind == Compared::Kind::reals) return best_->gap == 0;
    side_ = 0;
    counts_bits_ = !goal_.is_of_bytes();
    if (!(best_ = look())) return false;
    while (pull_each(levers)) {
    }
    return best_->gap == 0;
  }

 private:
  struct Point {
    Real gap;
    std::uint64_t left;
    std::uint64_t right;
  };

  bool is_over() const { return best_->gap == 0 || cases_left_ == 0; }

  void approach(const std::vector<Lever>& levers) {
    side_ = 0;
    while (pull_each(levers)) {
    }
    // Digits get stuck as 0x4FFF does below 0x5012. So the least lever that can takes the gap
    // past zero, and the others then come back from that side.
    for (std::size_t carries = 0; carries < levers.size() && !is_over(); ++carries) {
      const Real stuck = std::abs(best_->gap);
      side_ = best_->gap > 0 ? -1 : 1;
      for (const Lever& lever : levers | std::views::reverse) {
        if (best_->gap * side_ < 0) pull(lever.at);
      }
      pull_each(levers);
      if (std::abs(best_->gap) >= stuck) break;
    }
  }

  std::optional<Point> look() {
    --cases_left_;
    const Log& log = observe_(record_).log;
    const Compared* seen = goal_.in(log);
    if (seen == nullptr || std::isnan(gap_of(*seen, log))) return std::nullopt;
    return Point{counts_bits_ ? std::popcount(seen->left ^ seen->right) : gap_of(*seen, log),
                 seen->left, seen->right};
  }

  bool is_better(const Point& point) const {
    const auto rank = [&](Real gap) { return std::pair(gap * side_ < 0, std::abs(gap)); };
    return rank(point.gap) < rank(best_->gap);
  }

  // Keeps the value if it is better. Gives nothing if the comparison is not reached.
  std::optional<Point> try_value(std::size_t at, std::uint64_t value) {
    const std::uint64_t old = record_[at].value;
    if (value == old) return best_;
    if (is_over() || (record_[at].kind == Kind::integer && !admits(record_[at], value)))
      return std::nullopt;
    record_[at].value = value;
    const std::optional<Point> point = look();
    if (point && is_better(*point)) {
      best_ = point;
    } else {
      record_[at].value = old;
    }
    return point;
  }

  bool pull_each(const std::vector<Lever>& levers) {
    const Real before = std::abs(best_->gap);
    for (const Lever& lever : levers) pull(lever.at);
    return !is_over() && std::abs(best_->gap) < before * 0.75L;
  }

  void pull(std::size_t at) {
    const Node& node = record_[at];
    const std::uint64_t last =
        node.role == Role::text && node.max > 255 ? 127 : node.max - node.min;
    if (is_over()) return;
    if (!scans_ || node.kind == Kind::real || last > 255) return follow_slope(at);
    for (std::uint64_t offset = 0; offset <= last && !is_over(); ++offset)
      try_value(at, node.min + offset);
  }

  // The secant method, from the nearest value that makes a difference.
  void follow_slope(std::size_t at) {
    const Node node = record_[at];
    const Point start = *best_;
    const Real here = number_of(node, node.value);
    std::uint64_t other = node.value;
    std::optional<Point> there;
    Real step = node.kind == Kind::real ? std::max(std::abs(here), 1.0L) / 1024 : 1;
    for (int tries = 0; tries < 12 && (!there || there->gap == start.gap); ++tries) {
      there = try_value(at, other = value_near(node, here + step));
      step *= tries % 2 == 0 ? -1 : -16 * (tries + 1);
    }
    if (!there || there->gap == start.gap) return;
    if (node.kind == Kind::integer && goal_.kind <= Compared::Kind::constant)
      try_exact(at, node.value, start, other, *there);

    std::pair<Real, Real> older{here, start.gap};
    std::pair<Real, Real> newer{number_of(node, other), there->gap};
    for (int misses = 0; misses < 4 && !is_over() && older.second != newer.second;) {
      const Real before = best_->gap;
      Real guess =
          newer.first - newer.second * (newer.first - older.first) / (newer.second - older.second);
      if (!std::isfinite(guess)) break;
      // An earlier test may stand in the way, so this goes as far as it can.
      std::optional<Point> point = try_value(at, value_near(node, guess));
      for (int halvings = 0; !point && halvings < 6; ++halvings)
        point = try_value(
            at, value_near(node, guess = (guess + number_of(node, record_[at].value)) / 2));
      if (!point) break;
      older = std::exchange(newer, {number_of(node, value_near(node, guess)), point->gap});
      misses += best_->gap == before ? 1 : 0;
    }
    if (side_ != 0 || node.kind == Kind::real) {
      for (const std::uint64_t value : {record_[at].value + 1, record_[at].value - 1})
        try_value(at, value);
    }
  }

  // Two points are enough where the code has used exclusive or, or a product that wraps.
  void try_exact(std::size_t at, std::uint64_t x, const Point& at_x, std::uint64_t y,
                 const Point& at_y) {
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - 8 * goal_.width);
    const std::uint64_t flipped = at_x.left ^ at_x.right ^ at_y.left ^ at_y.right;
    const int shift = std::countr_zero(flipped | 1ULL << 63U) - std::countr_zero(x ^ y);
    if (shift >= 0 && flipped == ((x ^ y) << shift & mask)) {
      const std::uint64_t own_bits =
          std::bit_ceil(std::min(record_[at].max - record_[at].min, mask >> 1U)) * 2 - 1;
      const std::uint64_t value = x ^ ((at_x.left ^ at_x.right) >> shift & own_bits);
      try_value(at, value_read_as(record_[at], value, goal_.width)
                        .value_or(x ^ ((x ^ value) & own_bits >> 1U)));
    }
    const std::uint64_t slope =
        ((at_y.left - at_y.right) - (at_x.left - at_x.right)) * (y - x) & mask;
    if ((y - x != 1 && x - y != 1) || slope == 0) return;
    const int twos = std::countr_zero(slope);
    const std::uint64_t steps =
        (((at_x.right - at_x.left) & mask) >> twos) * inverse_of(slope >> twos);
    try_value(at, value_read_as(record_[at], x + (steps & mask >> twos), goal_.width).value_or(x));
  }

  Record& record_;
  const Goal& goal_;
  std::uint64_t cases_left_;
  Observe observe_;
  std::optional<Point> best_;
  Real side_ = 0;  // Unless this is 0, a gap of its sign is better than any of the other.
  bool counts_bits_ = false;  // The gap is the number of bits that differ.
  bool scans_ = false;  // Each value of a narrow lever is tried, for tables and classes of letters.
};

}  // namespace

long double gap_of(const Compared& comparison, const Log& log) {
  if (comparison.is_equal) return 0;
  if (comparison.kind == Compared::Kind::reals)
    return Real{std::bit_cast<double>(comparison.left)} - std::bit_cast<double>(comparison.right);
  if (comparison.kind <= Compared::Kind::constant) {
    const unsigned unused = 64 - 8 * comparison.width;
    return static_cast<std::int64_t>((comparison.left - comparison.right) << unused) >> unused;
  }
  // Bits that differ count most, as one letter of an encoding may give parts of two bytes.
  const std::string_view left = log.bytes_of(comparison.left);
  const std::string_view right = log.bytes_of(comparison.right);
  Real gap = 0x1p-20L;
  for (std::size_t at = 0; at < std::max(left.size(), right.size()); ++at) {
    if (at >= std::min(left.size(), right.size())) {
      gap += 9;
    } else {
      gap += std::popcount(static_cast<unsigned char>(left[at] ^ right[at])) +
             std::abs(left[at] - right[at]) / 1024.0L;
    }
  }
  return gap;
}

bool close_gap(Record& record, const Goal& goal, std::vector<Lever> levers,
               std::uint64_t most_cases, Observe observe) {
  std::ranges::stable_sort(levers, std::greater{},
                           [](const Lever& lever) { return std::abs(lever.slope); });
  return Descent(record, goal, most_cases, observe).run(levers);
}

}  // namespace lawful::detail
