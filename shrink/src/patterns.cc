// A pass for long sequences in which every element matters. The other passes would take a few
// steps for each, and leave the same thing behind them again and again.
#include <algorithm>

#include "elements.h"
#include "lawful/shrink/order.h"
#include "numbers.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

constexpr std::size_t fewest_elements = 32;
constexpr std::size_t longest_period = 4;

// Appends what comes after `first` and `second`, if each number goes on by the same difference.
// False if their shapes differ.
bool append_third(Record& out, Nodes first, Nodes second) {
  const auto is_like = [](const Node& a, const Node& b) {
    return a.kind == b.kind && a.size == b.size && (a.kind <= Kind::real || a.value == b.value);
  };
  if (!std::ranges::equal(first, second, is_like)) return false;
  for (std::size_t i = 0; i < second.size(); ++i) {
    Node& third = out.emplace_back(second[i]);
    if (third.value == first[i].value) continue;
    if (third.role == Role::text) {
      const std::uint64_t rank = 2 * offset_of(third).distance - offset_of(first[i]).distance;
      third.value = value_at(third, {rank, false});
    } else if (const Number next = 2 * number_of(third) - number_of(first[i]); !std::isnan(next)) {
      third.value = value_near(third, next, std::max(places_of(third), places_of(first[i])));
    }
  }
  return true;
}

// The elements before `end`, as a rule for those that follow.
struct Pattern {
  std::size_t end;
  std::size_t period;
  bool only_repeats = false;  // If not, it is read from two periods, and its numbers may rise.
};

// The next `count` elements. Empty if the periods differ in shape.
Record sequel(const Shrinker& s, const Positions& elements, Pattern pattern, std::size_t count) {
  std::vector<Record> all;
  for (std::size_t back = 2 * pattern.period; back > 0; --back) {
    const bool is_copy = pattern.only_repeats && back > pattern.period;
    const Nodes element =
        subtree(s.best(), elements[pattern.end - (is_copy ? back - pattern.period : back)]);
    all.emplace_back(element.begin(), element.end());
  }
  Record nodes;
  for (std::size_t i = 0; i < count; ++i) {
    Record third;
    if (!append_third(third, all[i], all[i + pattern.period])) return {};
    nodes.insert(nodes.end(), third.begin(), third.end());
    all.push_back(std::move(third));
  }
  return nodes;
}

// Carries a pattern on to the end, or else as far as the case still fails.
bool carry_on(Shrinker& s, std::size_t at, Pattern pattern) {
  const std::size_t length = s[at].value;
  const auto offer = [&](std::size_t replaced, std::size_t count) {
    const Positions elements = elements_of(s, at);
    if (elements.size() != length || pattern.end + replaced > length) return false;
    const Record nodes = sequel(s, elements, pattern, count);
    return !nodes.empty() && s.offer([&](Draft& draft) {
      draft.splice(at, elements[pattern.end],
                   end_of(s.best(), elements[pattern.end + replaced - 1]), nodes);
    });
  };
  const std::size_t rest = length - pattern.end;
  // With one element fewer, the case is simpler even if its next number is greater.
  if ((spare_in(s, at) > 0 && offer(rest, rest - 1)) || offer(rest, rest)) return true;
  std::size_t count = 4 * pattern.period;
  while (!pattern.only_repeats && offer(count, count)) count *= 2;
  return count > 4 * pattern.period;
}

// Goes on from the start, and from each place where a pattern has held for a period and breaks off.
void continue_patterns_in(Shrinker& s, std::size_t at, std::size_t period) {
  constexpr std::size_t most_misses = 2;
  carry_on(s, at, {period, period, true});
  Positions elements = elements_of(s, at);
  for (std::size_t i = 2 * period, held = 0, misses = 0;
       i < elements.size() && misses < most_misses; ++i) {
    if (std::ranges::equal(sequel(s, elements, {i, period}, 1), subtree(s.best(), elements[i]))) {
      ++held;
    } else if (std::exchange(held, 0) >= period || i == 2 * period) {
      misses = carry_on(s, at, {i, period}) ? 0 : misses + 1;
      elements = elements_of(s, at);
    }
  }
}

}  // namespace

// {0, 10, 20, 30, 977, 4105, ...} -> {0, 10, 20, 30, 40, 50, ...}
void continue_patterns(Shrinker& s) {
  const auto is_long = [&](std::size_t at) {
    return s.has(at) && s[at].kind == Kind::sequence && s[at].value >= fewest_elements &&
           !s.is_amid_copies(at);
  };
  for (std::size_t at = 1; s.has(at); ++at) {
    for (std::size_t period = 1; period <= longest_period && is_long(at); ++period)
      continue_patterns_in(s, at, period);
  }
}

}  // namespace lawful::shrink
