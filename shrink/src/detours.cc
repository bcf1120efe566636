// Passes for elements that can go only together, as one undoes what another does.
#include <algorithm>
#include <unordered_set>

#include "elements.h"
#include "lawful/shrink/order.h"
#include "numbers.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

// Two numbers from a wide range are taken to need each other only if they are equal or opposite.
bool could_cancel(const Node& a, const Node& b) {
  return !is_wide(a) || !is_wide(b) || std::abs(number_of(a)) == std::abs(number_of(b));
}

Positions all_elements(Shrinker& s) {
  Positions elements;
  for (std::size_t at = 0; s.has(at); ++at) {
    if (spare_in(s, at) > 0 && !s.is_amid_copies(at))
      std::ranges::copy(elements_of(s, at), std::back_inserter(elements));
  }
  return elements;
}

bool cut_both(Shrinker& s, std::size_t first, std::size_t second) {
  return could_cancel(s[first], s[second]) &&
         (s.parent(first) != s.parent(second) || spare_in(s, s.parent(first)) > 1) &&
         s.offer([&](Draft& draft) { draft.erase({first, second}); });
}

// Cuts neighbours, and then ever longer stretches in their place. Or one simple element takes it.
bool cut_stretch(Shrinker& s, Positions stretch) {
  const std::size_t parent = s.parent(stretch[0]);
  bool has_cut = false;
  while (stretch.size() <= spare_in(s, parent) &&
         s.offer([&](Draft& draft) { draft.erase(stretch); })) {
    has_cut = true;
    Positions rest = elements_of(s, parent);
    std::erase_if(rest, [&](std::size_t at) { return at < stretch[0]; });
    if (rest.size() < 2 * stretch.size()) return true;
    stretch = slice(rest, 0, 2 * stretch.size());
  }
  constexpr std::size_t longest_replaced = 4;
  return has_cut || (stretch.size() <= std::min(longest_replaced, spare_in(s, parent) + 1) &&
                     !is_wide(s[stretch[0]]) && s.offer([&](Draft& draft) {
                       draft.erase(slice(stretch, 1, stretch.size()));
                       draft.blank(stretch[0]);
                     }));
}

// The different steps of a program, and each command with its simplest arguments.
std::vector<Record> steps_like(const Shrinker& s, const Positions& program) {
  std::vector<Record> steps;
  for (const std::size_t at : program) {
    const Nodes step = subtree(s.best(), at);
    steps.emplace_back(step.begin(), step.end());
  }
  for (Node command = {.max = s[program[0]].max, .size = 2, .kind = Kind::branch};
       command.value <= command.max; ++command.value) {
    if (std::ranges::none_of(program, [&](std::size_t at) { return s[at].value == command.value; }))
      steps.push_back({command, {.kind = Kind::blank}});
  }
  std::ranges::sort(steps, [](const Record& a, const Record& b) { return compare(a, b) < 0; });
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return steps;
}

}  // namespace

// "a(b)c" -> "abc", up, left, down, right, up -> up, and {2, 2, 2, 2, 2} -> {0, 2}
void cut_detours(Shrinker& s) {
  Positions elements = all_elements(s);
  // If one more copy fails too, it is only their number that matters, and no few of them cancel.
  const auto copy =
      std::ranges::find_if(elements, [&](std::size_t at) { return s.is_amid_copies(at); });
  const bool skips_copies = copy != elements.end() && !s.escapes([&](Draft& draft) {
    draft.splice(s.parent(*copy), *copy, *copy, subtree(s.best(), *copy));
  });
  const auto cut = [&](std::size_t i, std::size_t j) {
    const std::size_t parent = s.parent(elements[i]);
    const std::size_t next = end_of(s.best(), elements[j]);
    const bool is_inside = s.is_amid_copies(elements[j]);
    if (parent != s.parent(elements[j]))
      return elements[j] >= end_of(s.best(), elements[i]) && !is_inside &&
             cut_both(s, elements[i], elements[j]);
    if (is_inside && skips_copies) return false;
    // A stretch of wide numbers cancels if it comes back to where it began.
    const bool may_cancel =
        could_cancel(s[elements[i]], s[elements[j]]) || (s.has(next) && s[next] == s[elements[i]]);
    return (may_cancel && cut_stretch(s, slice(elements, i, j + 1))) ||
           (!is_inside && cut_both(s, elements[i], elements[j]));
  };
  constexpr std::size_t longest_period = 16;
  const std::size_t widest = std::max(partners(elements.size()),
                                      copy == elements.end() || skips_copies ? 3 : longest_period);
  for (std::size_t gap = 1; gap <= widest; ++gap) {
    for (std::size_t i = 0; i + gap < elements.size() && s.has(0);) {
      const std::size_t mirror = elements.size() - 1 - i;
      const bool may_start =
          !s.is_amid_copies(elements[i]) || (!skips_copies && elements.size() <= longest_period);
      if (may_start && (cut(i, i + gap) || (gap == 1 && i + widest < mirror && cut(i, mirror)))) {
        elements = all_elements(s);
        i -= std::min(i, gap);
      } else {
        ++i;
      }
    }
  }
}

// Fill, pour, fill, pour, empty, pour, fill, pour -> six other steps that end in the same way. It
// tries a state machine's programs in order of length, and goes on from each state only once.
void find_shorter_route(Shrinker& s) {
  constexpr std::size_t fewest_steps = 5;
  constexpr std::size_t most_routes = 32;
  std::size_t at = 1;
  while (s.has(at) && (s[at - 1].kind != Kind::draw || spare_in(s, at) < fewest_steps)) ++at;
  if (!s.has(at) || s[at + 1].kind != Kind::branch) return;
  const Positions program = elements_of(s, at);
  const std::vector<Record> steps = steps_like(s, program);
  std::unordered_set<std::uint64_t> states;
  std::vector<Record> routes{{}};
  for (std::size_t length = 0; length <= program.size() && !routes.empty(); ++length) {
    std::vector<Record> longer;
    for (const Record& route : routes) {
      const Reply reply =
          s.offer([&](Draft& draft) { draft.splice(at, at + 1, end_of(s.best(), at), route); });
      if (reply || !s.has(at) || (length == 0 && reply.state == 0)) return;
      if (reply.state == 0 || !states.insert(reply.state).second) continue;
      for (const Record& step : steps)
        std::ranges::copy(step, std::back_inserter(longer.emplace_back(route)));
      if (longer.size() > most_routes * steps.size()) return;
    }
    routes = std::move(longer);
  }
}

}  // namespace lawful::shrink
