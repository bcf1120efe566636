#include "calendar.h"

#include <array>
#include <chrono>

namespace lawful::detail {
namespace {

template <std::size_t Size>
int one_of(Random& random, const std::array<int, Size>& values) {
  return values[random.below(Size)];
}

// The centuries that are leap years and that are not, epochs, and the ends of formats and clocks.
int pick_year(Random& random) {
  if (random.one_in(3)) return 1900 + static_cast<int>(random.up_to(200));
  if (random.one_in(2)) return 1900 + 4 * static_cast<int>(random.up_to(50));
  return one_of(
      random, std::array{-1,   0,    1,    99,   100,  1582, 1600, 1677, 1752, 1899, 1900, 1901,
                         1969, 1970, 1999, 2000, 2000, 2038, 2100, 2106, 2262, 2400, 9999, 10000});
}

int pick_month(Random& random) {
  return one_of(random, std::array{1, 1, 2, 2, 2, 2, 3, 3, 12, 12});
}

int pick_day(Random& random) {
  return one_of(random, std::array{1, 1, 1, 3, 28, 28, 29, 30, 31, 31});
}

// At or next to a whole second, minute, hour or day, which may be a day at an edge of the calendar.
Int128 pick_ticks(Random& random, std::uint64_t ticks_a_day) {
  using namespace std::chrono;
  const auto unit = [&] {
    return Int128{ticks_a_day} / one_of(random, std::array{1, 1, 24, 24 * 60, 24 * 60 * 60});
  };
  Int128 ticks = 0;
  if (random.one_in(2)) {
    const year_month first{year(pick_year(random)),
                           month(static_cast<unsigned>(pick_month(random)))};
    const sys_days date = sys_days(first / 1) + days(pick_day(random) - 1);
    ticks = Int128{ticks_a_day} * date.time_since_epoch().count();
    if (random.one_in(2)) return ticks + random.below(ticks_a_day);
  } else {
    const Int128 count = random.one_in(2) ? 1 : Int128{random.up_to(100)};
    ticks = unit() * (random.one_in(4) ? -count : count);
  }
  const Int128 step = random.one_in(2) ? 1 : unit() / (random.one_in(2) ? 1 : 2);
  return ticks + step * one_of(random, std::array{0, 0, -1, 1});
}

}  // namespace

std::optional<std::uint64_t> calendar_edge(Random& random, const Bounds& bounds,
                                           const Style& style) {
  // Half the cases keep to the calendar, so that the parts of a date are at their edges together.
  if (Random(style.seed()).one_in(2) || random.one_in(8)) return std::nullopt;
  if (bounds.meaning == Meaning::ticks && bounds.ticks_a_day == 0) return std::nullopt;
  const Int128 edge = bounds.meaning == Meaning::year    ? pick_year(random)
                      : bounds.meaning == Meaning::month ? pick_month(random)
                      : bounds.meaning == Meaning::day   ? pick_day(random)
                                                         : pick_ticks(random, bounds.ticks_a_day);
  const auto value = static_cast<std::uint64_t>(edge);
  if (static_cast<std::int64_t>(value) != edge || !bounds.contains(value)) return std::nullopt;
  return value;
}

}  // namespace lawful::detail
