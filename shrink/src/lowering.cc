// Passes that bring one number at a time nearer to its origin.
#include <algorithm>
#include <numeric>

#include "bisect.h"
#include "elements.h"
#include "integers.h"
#include "lawful/shrink/order.h"
#include "numbers.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

// Moves an amount to the next, if that is large, before bisection spends its many probes on either.
// False if that does not fail.
bool hand_on(Shrinker& s, std::size_t at) {
  const auto next = std::ranges::upper_bound(s.numbers(), at);
  if (next == s.numbers().end() || !is_amount(s[at]) || !is_amount(s[*next]) ||
      distance_of(s[*next]) <= near * near || s.history(s[at]).is_settled)
    return true;
  const Number step = -side_of(s[at]);
  return slide(s, {{at, step}, {*next, -step}});
}

// For two numbers whose weighted sum must be exact.
bool try_exchanges(Shrinker& s, std::size_t first, std::size_t second) {
  const auto escapes_with = [&](std::uint64_t up, std::uint64_t other) {
    return s.escapes([&](Draft& draft) {
      draft.set(first, s[first].value + up);
      draft.set(second, s[second].value + other);
    });
  };
  if (!escapes_with(1, 0) || !escapes_with(0, 1) || !escapes_with(1, ~0ULL)) return false;
  for (int longer = 2; longer <= static_cast<int>(near); ++longer) {
    for (int shorter = 1; shorter < longer && s.has(second); ++shorter) {
      const Number side = side_of(s[first]);
      if (std::gcd(longer, shorter) == 1 &&
          (slide(s, {{first, -side * longer}, {second, side * shorter}}) ||
           slide(s, {{first, -side * shorter}, {second, side * longer}})))
        return true;
    }
  }
  return false;
}

// For a long sequence of structures, which cannot lose them.
void reset_elements(Shrinker& s, std::size_t at) {
  const auto busy_elements = [&] {
    Positions elements = elements_of(s, at);
    std::erase_if(elements,
                  [&](std::size_t element) { return is_simplest(subtree(s.best(), element)); });
    return elements;
  };
  Positions busy = busy_elements();
  remove_runs(
      [&] { return s.has(at) ? busy.size() : 0; }, 0, true,
      [&](std::size_t from, std::size_t to) {
        const std::size_t end = end_of(s.best(), busy[to - 1]);
        const Record blanks(count_subtrees(Nodes(s.best()).subspan(busy[from], end - busy[from])),
                            {.kind = Kind::blank});
        Reply reply = s.offer([&](Draft& draft) { draft.splice(at, busy[from], end, blanks); });
        if (reply) busy = busy_elements();
        return reply;
      });
}

}  // namespace

// Add(Mul(2, 3), x) -> Add(0, x), and {3, 8, 5, 1} -> {0, 8, 0, 0}
void reset_values(Shrinker& s) {
  for (std::size_t at = 1; s.has(at); ++at) {
    const bool is_long =
        s[at].kind == Kind::sequence && s[at].min > near && s[at].size > s[at].value + 1;
    if (is_long) reset_elements(s, at);
    if (s.has(at) && s[at].kind == Kind::branch && s[at].value != s[at].origin &&
        !s.is_amid_copies(at))
      s.offer([&](Draft& draft) { draft.blank(at); });
  }
  // Once a case of this size has been seen, a few different numbers are best tried one by one.
  const auto stands_out = [&](std::size_t at) { return !s.is_amid_copies(at); };
  const bool has_variety = !std::exchange(s.history(s[0]).is_settled, true) ||
                           std::ranges::count_if(s.numbers(), stands_out) > 5;
  remove_runs([&] { return s.has(0) ? s.numbers().size() : 0; }, 0, has_variety,
              [&](std::size_t from, std::size_t to) -> Reply {
                const Positions& numbers = s.numbers();
                // The middle of a run of copies is tried as one.
                if (to == from + 1 && s.is_amid_copies(numbers[from])) {
                  if (s.is_amid_copies(numbers[from - 1])) return Reply::rejected;
                  while (s.is_amid_copies(numbers[to])) ++to;
                }
                return s.offer([&](Draft& draft) {
                  for (std::size_t i = from; i < to; ++i)
                    draft.set(numbers[i], s[numbers[i]].origin);
                });
              });
}

// 953 -> 900, and 1234.5678 -> 101.0
void lower_numbers(Shrinker& s) {
  bool may_be_sum = true;
  for_each_number(s, [&](std::size_t at) {
    may_be_sum = may_be_sum && hand_on(s, at);
    if (s.has(at)) s[at].kind == Kind::real ? lower_reals(s, {at}) : Integers(s, {at}).lower();
  });
}

// Where a law fails at scattered values: 7000013 -> 13, 588.8 -> 2.3, and {25, 5} -> {0, 20}
void probe_numbers(Shrinker& s) {
  const auto is_far = [&](std::size_t at) {
    return s[at].kind == Kind::integer && distance_of(s[at]) > near;
  };
  const auto far = static_cast<std::uint64_t>(std::ranges::count_if(s.numbers(), is_far));
  // The larger the case, the more each guess costs.
  const std::uint64_t longest =
      std::max(near, 128 / std::max<std::uint64_t>(far, 1) / (1 + s.best().size() / 256));
  for_each_number(s, [&](std::size_t at) {
    if (s[at].kind == Kind::real) return scan_reals(s, at);
    Positions equal = s.numbers();
    std::erase_if(equal, [&](std::size_t other) { return s[other] != s[at]; });
    if (equal.size() > 1 && equal[0] == at && distance_of(s[at]) > 2)
      Integers(s, equal).probe(longest);
    if (s.has(at) && Integers(s, {at}).probe(longest) && s.numbers().size() <= 3) {
      for (const std::size_t first : {at - 1, at}) {
        if (s.has(first + 1) && is_amount(s[first]) && is_amount(s[first + 1]) &&
            (is_far(first) || is_far(first + 1)))
          try_exchanges(s, first, first + 1);
      }
    }
  });
}

}  // namespace lawful::shrink
