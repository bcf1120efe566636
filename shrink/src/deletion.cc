// Passes that remove elements from one sequence.
#include <algorithm>

#include "bisect.h"
#include "elements.h"
#include "lawful/shrink/order.h"
#include "numbers.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

// Deletes elements, and lowers by their count each integer from `first` up that `is_index` picks.
Reply offer_renumbered(Shrinker& s, const Positions& doomed, std::uint64_t first,
                       FunctionRef<bool(std::size_t)> is_index) {
  Positions indices;
  for (const std::size_t at : s.numbers()) {
    const bool stays = at < doomed[0] || at >= end_of(s.best(), doomed.back());
    if (s[at].kind == Kind::integer && stays && s[at].value >= first && is_index(at))
      indices.push_back(at);
  }
  if (indices.empty()) return Reply::rejected;
  return s.offer([&](Draft& draft) {
    for (const std::size_t at : indices) draft.set(at, s[at].value - doomed.size());
    draft.erase(doomed);
  });
}

// Picks from a pool that grows along a sequence, as a state machine's handles do. A deleted step
// may have added any one of them.
void delete_and_repick(Shrinker& s, std::size_t at) {
  constexpr std::uint64_t most_picks = 8;
  const auto is_pick = [](const Node& node) { return node.role == Role::index; };
  const Nodes nodes = subtree(s.best(), at);
  const auto first_pick = std::ranges::find_if(nodes, is_pick);
  const bool grows = std::any_of(first_pick, nodes.end(), [&](const Node& node) {
    return is_pick(node) && (node.max != first_pick->max || node.max + 1 < nodes[0].value);
  });
  for (std::size_t i = 0; grows && spare_in(s, at) > 0 && i + 1 < s[at].value; ++i) {
    const std::size_t step = elements_of(s, at)[i];
    const auto is_later_pick = [&](std::size_t pick) {
      return is_pick(s[pick]) && pick > step && pick < end_of(s.best(), at);
    };
    for (std::uint64_t first = 1; first <= std::min(i + 1, most_picks); ++first) {
      if (offer_renumbered(s, {step}, first, is_later_pick)) break;
    }
  }
}

// The nearest numbers like the one at `at`, after and before the element that it is in. With none
// before, any amount will do: a starting value, say, to which the elements add.
Positions heirs_of(Shrinker& s, std::size_t at, std::size_t element) {
  const auto is_like = [&](std::size_t other) {
    return s[other].kind == s[at].kind && s[other].min == s[at].min && s[other].max == s[at].max;
  };
  // In an element of the same shape, that is the one in the same place.
  const std::size_t next = end_of(s.best(), element);
  std::size_t after = s.has(next) && s[next].size == s[element].size ? at + s[element].size : next;
  while (s.has(after) && !is_like(after)) ++after;
  std::size_t before = at > s[element].size ? std::min(element - 1, at - s[element].size) : 0;
  if (!is_like(before)) before = element - 1;
  while (before > 0 && !is_like(before)) --before;
  if (before == 0) {
    for (before = element - 1; before > 0 && !is_amount(s[before]);) --before;
  }
  Positions heirs{after, before};
  std::erase_if(heirs, [&](std::size_t heir) {
    return heir == 0 || !s.has(heir) || !std::isfinite(number_of(s[heir]));
  });
  return heirs;
}

// Puts fewer copies of the least simple element in place of all, for a total of any kind.
void copy_greatest(Shrinker& s, std::size_t at) {
  const auto is_simpler = [&](std::size_t a, std::size_t b) {
    return compare(subtree(s.best(), a), subtree(s.best(), b)) < 0;
  };
  const Nodes greatest = subtree(s.best(), std::ranges::max(elements_of(s, at), is_simpler));
  const Record element(greatest.begin(), greatest.end());
  Record lead;
  const auto offer = [&](std::uint64_t count) -> Reply {
    if (!s.has(at) || count < s[at].min) return Reply::rejected;
    Record copies = lead;
    for (count -= std::min<std::uint64_t>(count, !lead.empty()); count > 0; --count)
      copies.insert(copies.end(), element.begin(), element.end());
    return s.offer([&](Draft& draft) { draft.splice(at, at + 1, end_of(s.best(), at), copies); });
  };
  const std::uint64_t most =
      std::min<std::uint64_t>(s[at].value - 1, (s[at].size - 2) / element.size());
  // Copies alone may hit a boundary exactly, so one simple element is then tried in front of them.
  if (offer(most) || (lead = {{.kind = Kind::blank}}, offer(most))) find_least(most, offer);
}

}  // namespace

// {3, 8, 5, 1} -> {8}
void delete_elements(Shrinker& s) {
  for (std::size_t at = 0; s.has(at); ++at) {
    if (spare_in(s, at) == 0 || s.is_amid_copies(at)) continue;
    remove_elements(s, at, [&](const Positions& elements, std::size_t from, std::size_t to) {
      return s.offer([&](Draft& draft) { draft.erase(slice(elements, from, to)); });
    });
    if (s.has(at)) s.history(s[at]).is_settled = true;
  }
}

// {4, 7, 7} with index 2 -> {7, 7} with index 1
void delete_and_renumber(Shrinker& s) {
  for (std::size_t at = 1; s.has(at); ++at) {
    if (spare_in(s, at) == 0 || s.is_amid_copies(at)) continue;
    const auto is_index = [&](std::size_t number) {
      return s[number].value <= s[at].value && s[number].role != Role::text;
    };
    const auto is_outside = [&](std::size_t number) {
      return number < at || number >= end_of(s.best(), at);
    };
    const auto renumber = [&](FunctionRef<bool(std::size_t)> counts) {
      if (!s.has(at) || std::ranges::none_of(s.numbers(), counts)) return;
      remove_elements(s, at, [&](const Positions& elements, std::size_t from, std::size_t to) {
        return offer_renumbered(s, slice(elements, from, to), to, counts);
      });
    };
    renumber(
        [&](std::size_t number) { return is_index(number) && s[number].min == s[number].origin; });
    const auto is_outer_index = [&](std::size_t number) {
      return is_index(number) && is_outside(number);
    };
    renumber(is_outer_index);
    // One of a few may be the only index.
    const auto count = s.has(at) ? std::ranges::count_if(s.numbers(), is_outer_index) : 0;
    for (std::ptrdiff_t nth = 0; count > 1 && count <= 3 && nth < count; ++nth) {
      renumber([&](std::size_t number) {
        return is_outer_index(number) &&
               nth == std::count_if(s.numbers().begin(),
                                    std::ranges::lower_bound(s.numbers(), number), is_outer_index);
      });
    }
    if (s.has(at)) delete_and_repick(s, at);
  }
}

// {30, 50, 20} -> {80, 20}, {1, 1, 1, 4} -> {4, 4}, and move(0, 1), move(1, 2) -> move(0, 2)
void merge_elements(Shrinker& s) {
  for (std::size_t at = 1; s.has(at); ++at) {
    if (spare_in(s, at) > 0 && s[at].value > 3 && !s.is_amid_copies(at)) copy_greatest(s, at);
  }
  for (std::size_t at = 1; s.has(at); ++at) {
    const bool is_pick = s[at].role == Role::index && s[at].min != s[at].max;
    if (!(is_pick || (is_amount(s[at]) && s[at].value != 0)) || s.is_amid_copies(at)) continue;
    std::size_t element = at;
    while (element != 0 && spare_in(s, s.parent(element)) == 0) element = s.parent(element);
    if (element == 0) continue;
    const auto inherits = [&](std::size_t heir) {
      const auto leave = [&](std::uint64_t value) {
        return s.offer([&](Draft& draft) {
          draft.set(heir, value);
          draft.erase({element});
        });
      };
      if (is_label(s[at]) && is_label(s[heir]) && element == at && heir < at) return false;
      if (is_pick)
        return s[heir].role == Role::index && heir > at &&
               (leave(s[heir].max) || leave(s[heir].value + 1));
      // Failing a sum, the bound makes up for any product.
      return leave(sum_in(s[heir], number_of(s[at]), places_of(s[at]))) ||
             (element != at && leave(s[at].value)) ||
             (!is_wide(s[heir]) && leave(bound_of(s[heir], side_of(s[heir]))));
    };
    if (std::ranges::any_of(heirs_of(s, at, element), inherits)) at = element - 1;
  }
}

}  // namespace lawful::shrink
