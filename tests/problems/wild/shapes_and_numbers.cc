#include "wild.h"

namespace problems::wild {
namespace {

// An upper bound, and then a number that is at most that bound, are more than five apart.
// After dubzzz/fast-check#650.
Problem bounded_pair() {
  const auto pairs = gen::integer<int>(0, std::numeric_limits<int>::max()).bind([](int high) {
    return gen::integer<int>(0, high).map([=](int low) { return IntPair{high, low}; });
  });
  const auto fails = [](const IntPair& pair) { return pair.first - pair.second > 5; };
  return problem("bounded_pair", pairs, fails, is(IntPair{6, 0}));
}

// Merging closed intervals takes the end of the later one, even if it lies inside the earlier.
// After awakesecurity/proto3-suite#278.
Problem nested_interval() {
  const auto point = gen::integer<int>(0, 1000);
  const auto interval =
      gen::pair(point, point).filter([](const IntPair& ends) { return ends.first <= ends.second; });
  const auto fails = [](const IntPairs& intervals) {
    IntPairs sorted = intervals;
    std::ranges::sort(sorted);
    IntPairs merged;
    for (const IntPair& next : sorted) {
      if (!merged.empty() && next.first <= merged.back().second) {
        merged.back().second = next.second;
      } else {
        merged.push_back(next);
      }
    }
    return !std::ranges::all_of(intervals, [&](const IntPair& given) {
      return std::ranges::any_of(merged, [&](const IntPair& kept) {
        return kept.first <= given.first && given.second <= kept.second;
      });
    });
  };
  return problem("nested_interval", gen::vector(interval), fails,
                 is_in_any_order(IntPairs{{0, 2}, {1, 1}}));
}

// An interval index looks back from a point by its longest length, which merging leaves stale.
// The case is starts with lengths, and a point. After sstadick/rust-lapper#9.
Problem stale_longest_span() {
  using Case = std::pair<IntPairs, int>;
  const auto span = gen::pair(gen::integer<int>(0, 1000), gen::integer<int>(1, 100));
  const auto fails = [](const Case& input) {
    auto [spans, point] = input;
    std::ranges::sort(spans);
    int longest = 0;
    IntPairs merged;  // Starts with ends.
    for (const auto& [start, length] : spans) {
      longest = std::max(longest, length);
      if (merged.empty() || start > merged.back().second) merged.emplace_back(start, start);
      merged.back().second = std::max(merged.back().second, start + length);
    }
    for (const auto& [start, end] : merged) {
      if (start <= point && point < end) return point - start >= longest;
    }
    return false;
  };
  const auto is_smallest = [](const Case& input) {
    return input.second == 1 && std::ranges::is_permutation(input.first, IntPairs{{0, 1}, {1, 1}});
  };
  return problem("stale_longest_span", gen::pair(gen::vector(span), gen::integer<int>(0, 1100)),
                 fails, is_smallest);
}

struct Box {
  int x;
  int y;
  int width;
  int height;
  bool operator==(const Box&) const = default;
};

bool has_corner_in(const Box& a, const Box& b) {
  const auto in_x = [&](int x) { return b.x <= x && x <= b.x + b.width; };
  const auto in_y = [&](int y) { return b.y <= y && y <= b.y + b.height; };
  return (in_x(a.x) || in_x(a.x + a.width)) && (in_y(a.y) || in_y(a.y + a.height));
}

// Boxes are said to meet only if one has a corner in the other, which misses two that cross.
Problem crossing_boxes() {
  using Case = std::pair<Box, Box>;
  const auto place = gen::integer<int>(-100, 100);
  const auto side = gen::integer<int>(1, 100);
  const auto box = gen::build<Box>(place, place, side, side);
  const auto fails = [](const Case& boxes) {
    const auto& [a, b] = boxes;
    const bool meet = a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
                      b.y <= a.y + a.height;
    return meet != (has_corner_in(a, b) || has_corner_in(b, a));
  };
  const Box tall{0, 0, 1, 3};
  const Box wide{-1, 1, 3, 1};
  return problem("crossing_boxes", gen::pair(box, box), fails,
                 is_either(Case{tall, wide}, Case{wide, tall}));
}

// A cycle check on an acyclic graph takes any vertex that it reaches twice for a cycle. The bug is
// invented; a graph bound to its vertex count is the complaint in proptest-rs/proptest#269.
Problem false_cycle() {
  using Graph = std::pair<int, std::set<IntPair>>;
  const auto graphs = gen::integer<int>(2, 12).bind([](int count) {
    const auto vertex = gen::integer<int>(0, count - 1);
    const auto edge =
        gen::pair(vertex, vertex).filter([](const IntPair& e) { return e.first < e.second; });
    return gen::set_of(edge, 0, 20).map([=](std::set<IntPair> edges) {
      return Graph{count, std::move(edges)};
    });
  });
  const auto fails = [](const Graph& graph) {
    for (int start = 0; start < graph.first; ++start) {
      std::set<int> seen{start};
      for (const auto& [from, to] : graph.second) {  // The set's order is topological.
        if (seen.contains(from) && !seen.insert(to).second) return true;
      }
    }
    return false;
  };
  return problem("false_cycle", graphs, fails, is(Graph{3, {{0, 1}, {0, 2}, {1, 2}}}));
}

struct Matrix {
  std::size_t rows;
  std::size_t columns;
  Ints cells;  // Row by row.
  bool operator==(const Matrix&) const = default;
};

Gen<Matrix> matrices(std::size_t rows, std::size_t columns, int largest) {
  return gen::vector(gen::integer<int>(-largest, largest), rows * columns, rows * columns)
      .map([=](Ints cells) { return Matrix{rows, columns, std::move(cells)}; });
}

// Transposing a matrix that is not square swaps its dimensions but not its cells. The bug is
// invented; cells bound to dimensions are the complaint retold in proptest-rs/proptest#658.
Problem oblong_transpose() {
  const auto side = gen::integer<std::size_t>(1, 8);
  const auto cases = gen::pair(side, side).bind([](std::pair<std::size_t, std::size_t> shape) {
    return matrices(shape.first, shape.second, 100);
  });
  const auto fails = [](const Matrix& matrix) {
    Ints expected;
    for (std::size_t column = 0; column < matrix.columns; ++column) {
      for (std::size_t row = 0; row < matrix.rows; ++row) {
        expected.push_back(matrix.cells[row * matrix.columns + column]);
      }
    }
    return matrix.rows != matrix.columns && matrix.cells != expected;
  };
  const auto is_smallest = [](const Matrix& matrix) {
    return matrix.rows == 2 && std::ranges::is_permutation(matrix.cells, Ints{0, 0, 0, 0, 1, 0});
  };
  return problem("oblong_transpose", cases, fails, is_smallest);
}

// The determinant of the top left corner with this many rows and columns.
int leading_minor(const Matrix& matrix, std::size_t size) {
  std::vector<std::size_t> columns(size);
  std::iota(columns.begin(), columns.end(), std::size_t{0});
  int sum = 0;
  do {
    int term = 1;
    for (std::size_t row = 0; row < size; ++row) {
      term *= matrix.cells[row * matrix.columns + columns[row]];
      for (std::size_t above = 0; above < row; ++above) {
        if (columns[above] > columns[row]) term = -term;
      }
    }
    sum += term;
  } while (std::ranges::next_permutation(columns).found);
  return sum;
}

// Elimination without row swaps meets a zero pivot in a matrix that is assumed to be invertible.
// That happens just when a leading minor is zero.
Problem zero_pivot() {
  const auto cases = gen::integer<std::size_t>(1, 4).bind(
      [](std::size_t size) { return matrices(size, size, 9); });
  const auto fails = [](const Matrix& matrix) {
    lawful::assume(leading_minor(matrix, matrix.rows) != 0);
    for (std::size_t size = 1; size < matrix.rows; ++size) {
      if (leading_minor(matrix, size) == 0) return true;
    }
    return false;
  };
  return problem("zero_pivot", cases, fails, is(Matrix{2, 2, {0, 1, 1, 0}}));
}

// Two easing curves should agree within a tolerance, and do only at the ends and the middle.
// After hedgehogqa/haskell-hedgehog#385, where shrinking ends at the edge of the tolerance.
Problem easing_tolerance() {
  const auto fails = [](const double& t) { return std::abs(t * t * (3 - 2 * t) - t) >= 1e-12; };
  return problem("easing_tolerance", gen::real<double>(0, 1), fails, is(0.1));
}

// The shortest turn between two headings is brought into range by at most one full circle.
Problem shortest_turn() {
  using Case = std::pair<double, double>;
  const auto heading = gen::real<double>(-720, 720);
  const auto fails = [](const Case& headings) {
    double turn = headings.second - headings.first;
    if (std::abs(turn) > 180) turn -= std::copysign(360.0, turn);
    return std::abs(turn) > 180;
  };
  return problem("shortest_turn", gen::pair(heading, heading), fails,
                 is_either(Case{0, 541}, Case{541, 0}));
}

int days_in_month(int month, bool leap) {
  if (month == 2) return leap ? 29 : 28;
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

bool is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

// The day of the year is counted as if every fourth year were a leap year.
Problem century_leap_year() {
  using Date = std::tuple<int, int, int>;
  const auto months = gen::pair(gen::integer<int>(1600, 2400), gen::integer<int>(1, 12));
  const auto dates = months.bind([](IntPair start) {
    const int days = days_in_month(start.second, is_leap(start.first));
    return gen::integer<int>(1, days).map(
        [=](int day) { return Date{start.first, start.second, day}; });
  });
  const auto fails = [](const Date& date) {
    const auto day_of_year = [&](bool leap) {
      int day = std::get<2>(date);
      for (int month = 1; month < std::get<1>(date); ++month) day += days_in_month(month, leap);
      return day;
    };
    const int year = std::get<0>(date);
    return day_of_year(year % 4 == 0) != day_of_year(is_leap(year));
  };
  return problem("century_leap_year", dates, fails, is(Date{1700, 3, 1}));
}

struct RetryPolicy {
  std::uint32_t first_delay;
  std::optional<std::uint32_t> longest_delay;
  int attempts;
  bool operator==(const RetryPolicy&) const = default;
};

// A retry delay is doubled in 32 bits before it is capped, so in the end it gets shorter.
Problem backoff_wraps() {
  const auto policies = gen::build<RetryPolicy>(
      gen::integer<std::uint32_t>(1, 10'000),
      gen::optional(gen::integer<std::uint32_t>(1, 3'600'000)), gen::integer<int>(1, 50));
  const auto fails = [](const RetryPolicy& policy) {
    const std::uint32_t cap =
        policy.longest_delay.value_or(std::numeric_limits<std::uint32_t>::max());
    lawful::assume(cap >= policy.first_delay);
    std::uint32_t delay = policy.first_delay;
    for (int attempt = 1; attempt < policy.attempts; ++attempt) {
      const std::uint32_t next = delay * 2;
      if (std::min(next, cap) < std::min(delay, cap)) return true;
      delay = next;
    }
    return false;
  };
  return problem("backoff_wraps", policies, fails, is(RetryPolicy{1, std::nullopt, 33}));
}

// A bill in cents is split by weights. Each share is rounded and the last takes what is left,
// which can be less than nothing.
Problem negative_share() {
  using Case = std::pair<int, Ints>;
  const auto bills =
      gen::pair(gen::integer<int>(0, 100'000), gen::vector(gen::integer<int>(1, 100), 1, 12));
  const auto fails = [](const Case& bill) {
    const auto& [cents, weights] = bill;
    const int whole = std::accumulate(weights.begin(), weights.end(), 0);
    int left = cents;
    for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
      left -= (2 * cents * weights[i] + whole) / (2 * whole);
    }
    return left < 0;
  };
  return problem("negative_share", bills, fails, is(Case{2, {1, 1, 1, 1}}));
}

// The total of an invoice's quantities times prices in cents does not fit in 32 bits.
Problem invoice_overflow() {
  const auto line = gen::pair(gen::integer<int>(1, 1000), gen::integer<int>(0, 10'000'000));
  const auto fails = [](const IntPairs& lines) {
    std::int64_t total = 0;
    for (const auto& [quantity, price] : lines) total += std::int64_t{quantity} * price;
    return total > std::numeric_limits<std::int32_t>::max();
  };
  return problem("invoice_overflow", gen::vector(line, 0, 20), fails,
                 is(IntPairs{{215, 9'988'297}}));
}

}  // namespace

std::vector<Problem> of_shapes_and_numbers() {
  return {bounded_pair(),    nested_interval(),   stale_longest_span(), crossing_boxes(),
          false_cycle(),     oblong_transpose(),  zero_pivot(),         easing_tolerance(),
          shortest_turn(),   century_leap_year(), backoff_wraps(),      negative_share(),
          invoice_overflow()};
}

}  // namespace problems::wild
