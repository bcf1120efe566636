#include "everyday.h"

namespace problems::everyday {
namespace {

std::chrono::year_month_day calendar(const Triple& date) {
  return std::chrono::year(std::get<0>(date)) / std::get<1>(date) / std::get<2>(date);
}

Gen<Triple> dates() {
  return gen::tuple(number(1970, 2200), number(1, 12), number(1, 31)).filter([](const Triple& d) {
    return calendar(d).ok();
  });
}

// The day of the year is worked out as if every fourth year were a leap year.
Problem century() {
  const auto fails = [](const Triple& date) {
    const auto [year, month, day] = date;
    return month > 2 && (year % 4 == 0) != calendar(date).year().is_leap();
  };
  return known("century leap year", dates(), fails, {2100, 3, 1});
}

// Adding months in two steps differs from adding them at once, as short months clamp the day.
Problem months() {
  const auto add = [](std::chrono::year_month_day date, int count) {
    date += std::chrono::months(count);
    return date.ok() ? date
                     : std::chrono::year_month_day(date.year() / date.month() / std::chrono::last);
  };
  const auto fails = [=](const std::tuple<Triple, int, int>& c) {
    const auto& [date, first, second] = c;
    return add(add(calendar(date), first), second) != add(calendar(date), first + second);
  };
  return known("months in two steps", gen::tuple(dates(), number(0, 36), number(0, 36)), fails,
               {{1970, 1, 29}, 1, 1});
}

// A date is printed with the year that its week belongs to.
Problem week_year() {
  const auto fails = [](const Triple& date) {
    const std::chrono::sys_days day = calendar(date);
    const int weekday = static_cast<int>(std::chrono::weekday(day).iso_encoding());
    const std::chrono::year_month_day thursday = day + std::chrono::days(4 - weekday);
    return thursday.year() != calendar(date).year();
  };
  return known("week based year", dates(), fails, {1971, 1, 1});
}

// Tax rounded on each line is more than a cent away from tax on the total.
Problem tax() {
  const auto fails = [](const Ints& prices) {
    const auto tax_on = [](int cents) { return (8 * cents + 50) / 100; };
    int by_line = 0;
    for (const int price : prices) by_line += tax_on(price);
    return std::abs(by_line - tax_on(std::accumulate(prices.begin(), prices.end(), 0))) > 1;
  };
  return known("tax by line", gen::vector(number(1, 10000), 0, 40), fails, {1, 6, 6, 6});
}

// Shares are rounded and the last person gets what is left, which can be negative.
Problem shares() {
  const auto fails = [](const std::pair<int, Ints>& bill) {
    const auto& [total, weights] = bill;
    const int sum = std::accumulate(weights.begin(), weights.end(), 0);
    int left = total;
    for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
      left -= (2 * total * weights[i] + sum) / (2 * sum);
    }
    return left < 0;
  };
  return known("negative last share",
               gen::pair(number(1, 1000), gen::vector(number(1, 100), 1, 12)), fails,
               {2, {1, 1, 1, 1}});
}

// A price is turned into cents by cutting off the fraction instead of rounding.
Problem cents() {
  return known(
      "truncated cents", gen::real<double>(0, 1000),
      [](double price) { return std::floor(price * 100) != std::round(price * 100); }, 2.3);
}

// The sum of three reals depends on how they are grouped.
Problem grouping() {
  const auto real = gen::real<double>(0, 100);
  const auto fails = [](const std::tuple<double, double, double>& terms) {
    const auto [a, b, c] = terms;
    return (a + b) + c != a + (b + c);
  };
  return known("sum regrouped", gen::tuple(real, real, real), fails, {1, 1, 0.03});
}

// A clock that adds its step on every tick drifts away from the product.
Problem drift() {
  const auto fails = [](const std::pair<int, double>& clock) {
    double time = 0;
    for (int tick = 0; tick < clock.first; ++tick) time += clock.second;
    return time != clock.first * clock.second;
  };
  return known("drifting clock", gen::pair(number(1, 100), gen::real<double>(0, 10)), fails,
               {6, 0.1});
}

using Matrix = std::vector<Ints>;

// The determinant of the top left corner of the given size.
int determinant(const Matrix& matrix, std::size_t size) {
  if (size == 0) return 1;
  int sum = 0;
  for (std::size_t row = 0; row < size; ++row) {
    Matrix rest = matrix;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(row));
    sum = matrix[row][size - 1] * determinant(rest, size - 1) - sum;
  }
  return sum;
}

// Elimination looks for zeros on the diagonal only at the start, and meets a zero pivot later.
Problem pivot() {
  const auto matrices = gen::integer<std::size_t>(1, 4).bind(
      [](std::size_t n) { return gen::vector(gen::vector(number(-9, 9), n, n), n, n); });
  const auto fails = [](const Matrix& matrix) {
    bool zero_pivot = false;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      if (matrix[i][i] == 0) return false;
      zero_pivot = zero_pivot || determinant(matrix, i + 1) == 0;
    }
    return zero_pivot && determinant(matrix, matrix.size()) != 0;
  };
  return known("zero pivot", matrices, fails, {{1, 1, 0}, {1, 1, 1}, {0, 1, 1}});
}

// Binary search in a rotated sorted list picks the wrong half when values repeat.
Problem rotated_search() {
  const auto lists = gen::pair(gen::vector(number(0, 20), 1, 12), number(0, 11)).map([](auto c) {
    std::ranges::sort(c.first);
    std::ranges::rotate(c.first, c.first.begin() + c.second % std::ssize(c.first));
    return c.first;
  });
  const auto fails = [](const std::pair<Ints, int>& c) {
    const auto& [list, key] = c;
    for (std::size_t low = 0, end = list.size(); low < end;) {
      const auto mid = (low + end - 1) / 2;
      if (list[mid] == key) return false;
      const bool left = list[low] <= list[mid] ? list[low] <= key && key < list[mid]
                                               : key < list[mid] || list[end - 1] < key;
      if (left) {
        end = mid;
      } else {
        low = mid + 1;
      }
    }
    return std::ranges::count(list, key) != 0;
  };
  return known("rotated search", gen::pair(lists, number(0, 20)), fails, {{0, 1, 0, 0, 0}, 1});
}

}  // namespace

std::vector<Problem> of_numbers() {
  return {century(), months(),   week_year(), tax(),   shares(),
          cents(),   grouping(), drift(),     pivot(), rotated_search()};
}

}  // namespace problems::everyday
