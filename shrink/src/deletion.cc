// Passes that remove elements.
#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>

#include "arithmetic.h"
#include "bisect.h"
#include "lawful/shrink/order.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

// What can be taken out of a node: a sequence's children, or the draws that a body makes in a
// loop, which stand at the root.
Positions elements_of(const Shrinker& s, std::size_t at) {
  if (!s.has(at) || s[at].frozen != 0) return {};
  if (s[at].kind == Kind::sequence) return children_of(s.best(), at);
  if (at != 0) return {};
  Positions draws = children_of(s.best(), 0);
  std::erase_if(draws, [&](std::size_t child) { return s[child].kind != Kind::draw; });
  std::unordered_map<std::uint64_t, int> uses;
  for (const std::size_t draw : draws) ++uses[s[draw].value];
  const auto repeats = [&](std::size_t draw) { return uses[s[draw].value] > 1; };
  draws.erase(draws.begin(), std::ranges::find_if(draws, repeats));
  return draws;
}

bool can_lose(const Shrinker& s, std::size_t at, std::size_t count) {
  return at == 0 || (s.has(at) && s[at].kind == Kind::sequence && s[at].value - s[at].min >= count);
}

// The elements of one node, kept current while runs of them are deleted.
class Runs {
 public:
  Runs(Shrinker& s, std::size_t at) : s_(s), at_(at), elements_(elements_of(s, at)) {}

  std::size_t size() const { return elements_.size(); }
  std::size_t operator[](std::size_t index) const { return elements_[index]; }

  void erase(Draft& draft, std::size_t from, std::size_t to) const {
    draft.erase(elements_[from], elements_[to - 1]);
  }

  void remove(std::size_t keep, FunctionRef<Reply(std::size_t, std::size_t)> offer) {
    remove_runs([&] { return size(); }, keep,
                [&](std::size_t from, std::size_t to) {
                  const Reply reply = s_.has(at_) ? offer(from, to) : Reply::rejected;
                  if (reply) elements_ = elements_of(s_, at_);
                  return reply;
                });
  }

 private:
  Shrinker& s_;
  std::size_t at_;
  Positions elements_;
};

// Deletes the same run from each of `sequences`, which all have it.
void erase_from_all(Shrinker& s, Draft& draft, const Positions& sequences, std::size_t from,
                    std::size_t to) {
  Positions doomed;
  for (const std::size_t sequence : sequences) {
    const Positions elements = elements_of(s, sequence);
    for (std::size_t i = from; i < std::min(to, elements.size()); ++i)
      doomed.push_back(elements[i]);
  }
  std::ranges::sort(doomed, std::greater{});
  // Neighbours go in one splice, which keeps a long run linear.
  for (std::size_t first = 0, last = 0; first < doomed.size(); first = ++last) {
    const auto adjoins = [&](std::size_t i) {
      return end_of(s.best(), doomed[i + 1]) == doomed[i] &&
             s.parent(doomed[i + 1]) == s.parent(doomed[i]);
    };
    while (last + 1 < doomed.size() && adjoins(last)) ++last;
    draft.erase(doomed[last], doomed[first]);
  }
}

std::size_t depth_of(Shrinker& s, std::size_t at) {
  std::size_t depth = 0;
  for (; at != 0; at = s.parent(at)) ++depth;
  return depth;
}

struct Governor {
  std::size_t at;
  std::size_t scope;  // The node within which lengths may depend on it.
};

// The integers that the length of `at` may have been computed from, likeliest first.
std::vector<Governor> governors_of(Shrinker& s, std::size_t at, const Runs& runs) {
  constexpr std::size_t most = 4;
  std::vector<Governor> found;
  const auto add = [&](std::size_t scope, std::size_t end) {
    const Positions& numbers = s.numbers();
    for (auto it = std::ranges::lower_bound(numbers, end);
         it != numbers.begin() && *--it > scope && found.size() < 4 * most;) {
      if (s[*it].kind == Kind::integer) found.push_back({*it, scope});
    }
  };
  if (at == 0) add(0, runs[0]);
  for (std::size_t child = at; child != 0; child = s.parent(child)) {
    if (s[child].kind == Kind::draw || s[s.parent(child)].role == Role::dependent) {
      add(s.parent(child), child);
    }
  }
  std::ranges::stable_partition(found, [&](Governor g) { return s[g.at].value == runs.size(); });
  found.resize(std::min(found.size(), most));
  return found;
}

// The sequences that seem to get their length where `at` does: a matrix's rows, say.
Positions peers_of(Shrinker& s, std::size_t at, Governor governor, bool any_depth) {
  if (at == 0) return {at};
  Positions peers;
  const std::size_t depth = depth_of(s, at);
  for (std::size_t other = governor.at; other < end_of(s.best(), governor.scope); ++other) {
    if (s[other].kind == Kind::sequence && s[other].value == s[at].value &&
        s[other].min == s[at].min && (any_depth || depth_of(s, other) == depth)) {
      peers.push_back(other);
    }
  }
  return peers;
}

// Lowers each index at or past `from` by `count`, for the integers that `counts` picks.
Reply offer_renumbered(Shrinker& s, const Runs& runs, std::size_t from, std::size_t to,
                       std::uint64_t first, FunctionRef<bool(std::size_t)> counts) {
  const std::size_t end = end_of(s.best(), runs[to - 1]);
  Positions indices;
  for (const std::size_t at : s.numbers()) {
    if (s[at].kind == Kind::integer && (at < runs[from] || at >= end) && s[at].value >= first &&
        counts(at)) {
      indices.push_back(at);
    }
  }
  if (indices.empty()) return Reply::rejected;
  return s.offer([&](Draft& draft) {
    for (const std::size_t at : indices) draft.set(at, s[at].value - (to - from));
    runs.erase(draft, from, to);
  });
}

// Picks from a pool that grows along a sequence, as a state machine's handles do. A deleted step
// may have added any one of them.
void delete_and_repick(Shrinker& s, std::size_t at) {
  constexpr std::uint64_t most_picks = 8;
  for (std::size_t i = 0; can_lose(s, at, 1); ++i) {
    const Runs runs(s, at);
    if (i + 1 >= runs.size()) return;
    const auto later_pick = [&](std::size_t pick) {
      return s[pick].role == Role::index && pick > runs[i] && pick < end_of(s.best(), at);
    };
    for (std::uint64_t first = 1; first <= std::min(i + 1, most_picks); ++first) {
      if (offer_renumbered(s, runs, i, i + 1, first, later_pick)) break;
    }
  }
}

bool has_changing_picks(Nodes nodes) {
  const auto is_pick = [](const Node& node) { return node.role == Role::index; };
  const auto first = std::ranges::find_if(nodes, is_pick);
  return std::any_of(first, nodes.end(), [&](const Node& node) {
    return is_pick(node) && (node.max != first->max || node.max + 1 < nodes[0].value);
  });
}

// Two numbers from a wide range are taken to need each other only if they are equal or opposite.
bool could_cancel(const Node& a, const Node& b) {
  return !is_wide(a) || !is_wide(b) || a.value == b.value || a.value + b.value == 0;
}

// Deletes an element, and adds its number to a neighbour. A hasty pass ends at the first refusal.
void merge_elements(Shrinker& s, std::uint64_t least, bool hasty) {
  for (std::size_t at = 1; s.has(at); ++at) {
    if (!is_amount(s[at]) || s[at].value == 0 || offset_of(s[at]).distance + 1 < least) continue;
    std::size_t element = at;
    while (element != 0 && (s.parent(element) == 0 || !can_lose(s, s.parent(element), 1)))
      element = s.parent(element);
    if (element == 0) continue;
    bool offered = false;
    const bool merged = std::ranges::any_of(neighbours_like(s, at, element), [&](std::size_t heir) {
      if (hasty && wrapping_sum(s[heir], s[at].value) - s[heir].min > s[heir].max - s[heir].min)
        return false;
      offered = true;
      const auto leave = [&](std::uint64_t value) {
        return s.offer([&](Draft& draft) {
          draft.set(heir, value);
          draft.erase(element);
        });
      };
      // Failing a sum, the bound makes up for any product.
      return leave(wrapping_sum(s[heir], s[at].value)) ||
             (!hasty && !is_wide(s[heir]) && leave(farthest(s[heir])));
    });
    if (merged) at = element - 1;
    if (hasty && offered && !merged) return;
  }
}

}  // namespace

// {3, 8, 5, 1} -> {8}
void delete_elements(Shrinker& s) {
  for (std::size_t at = 0; s.has(at); ++at) {
    if (at != 0 && (s[at].kind != Kind::sequence || !can_lose(s, at, 1))) continue;
    Runs runs(s, at);
    runs.remove(s[at].min, [&](std::size_t from, std::size_t to) -> Reply {
      const bool as_previous =
          to == from + 1 && from > 0 && to < runs.size() &&
          std::ranges::equal(subtree(s.best(), runs[from]), subtree(s.best(), runs[from - 1]));
      if (as_previous) return Reply::rejected;
      return s.offer([&](Draft& draft) { runs.erase(draft, from, to); });
    });
  }
}

// n = 3, then {3, 8, 5} -> n = 1, then {8}
void delete_with_length(Shrinker& s) {
  for (std::size_t at = 0; s.has(at); ++at) {
    if (at != 0 && (s[at].kind != Kind::sequence || s[at].value == 0 || can_lose(s, at, 1)))
      continue;
    Runs runs(s, at);
    if (runs.size() == 0) continue;
    for (const Governor governor : governors_of(s, at, runs)) {
      for (const bool any_depth : {false, true}) {
        // A step that removes peers before this sequence moves it, and ends the work here.
        const auto leads = [&] {
          const Positions peers = s.has(at) ? peers_of(s, at, governor, any_depth) : Positions{};
          return !peers.empty() && peers[0] == at;
        };
        if (runs.size() == 0 || !leads()) break;
        const std::uint64_t room = offset_of(s[governor.at]).distance;
        runs.remove(runs.size() - std::min(runs.size(), room),
                    [&](std::size_t from, std::size_t to) -> Reply {
                      if (!leads()) return Reply::rejected;
                      return s.offer([&](Draft& draft) {
                        draft.set(governor.at, lowered(s[governor.at], to - from));
                        erase_from_all(s, draft, peers_of(s, at, governor, any_depth), from, to);
                      });
                    });
      }
    }
  }
}

// {4, 7, 7} with index 2 -> {7, 7} with index 1
void delete_and_renumber(Shrinker& s) {
  // Where some values are negative, those of their kind are not indices.
  const auto negative = std::ranges::find_if(
      s.best(), [](const Node& node) { return is_amount(node) && offset_of(node).below; });
  const std::uint64_t signed_min = negative == s.best().end() ? 1 : negative->min;
  for (std::size_t at = 1; s.has(at); ++at) {
    if (!can_lose(s, at, 1)) continue;
    Runs runs(s, at);
    for (const bool inside_too : {true, false}) {
      const auto is_index = [&](std::size_t number) {
        return s[number].value <= runs.size() && s[number].role != Role::text &&
               (s[number].min != signed_min || s[number].origin == signed_min) &&
               (inside_too || number < at || number >= end_of(s.best(), at));
      };
      if (runs.size() == 0 || std::ranges::none_of(s.numbers(), is_index)) break;
      runs.remove(s[at].min, [&](std::size_t from, std::size_t to) {
        return offer_renumbered(s, runs, from, to, to, is_index);
      });
    }
    if (s.has(at) && has_changing_picks(subtree(s.best(), at))) delete_and_repick(s, at);
  }
}

// {1, 2, 3} and {4, 5, 6} -> {2} and {5}
void delete_in_step(Shrinker& s) {
  const auto alike = [&](std::size_t at) {
    Positions sequences;
    for (std::size_t other = at; s.has(other); ++other) {
      if (can_lose(s, other, 1) && s[other].value == s[at].value) sequences.push_back(other);
    }
    return sequences;
  };
  std::map<std::uint64_t, int> seen;
  for (std::size_t at = 1; s.has(at); ++at) {
    if (!can_lose(s, at, 1) || seen[s[at].value]++ > 0 || alike(at).size() < 2) continue;
    Runs(s, at).remove(s[at].min, [&](std::size_t from, std::size_t to) {
      return s.offer([&](Draft& draft) { erase_from_all(s, draft, alike(at), from, to); });
    });
  }
}

// "a(b)c" -> "abc"
void delete_pairs(Shrinker& s) {
  Positions elements;
  for (std::size_t at = 0; s.has(at); ++at) {
    if (can_lose(s, at, 1)) std::ranges::copy(elements_of(s, at), std::back_inserter(elements));
  }
  const std::size_t count = elements.size();
  const auto erase_both = [&](std::size_t i, std::size_t j) {
    const auto [a, b] = std::minmax(elements[i], elements[j]);
    if (b < end_of(s.best(), a) || (s.parent(a) == s.parent(b) && !can_lose(s, s.parent(a), 2))) {
      return false;
    }
    return static_cast<bool>(s.offer([&, a = a, b = b](Draft& draft) {
      draft.erase(b);
      draft.erase(a);
    }));
  };
  const auto repeats = [&](std::size_t i) {
    return i > 0 && s.parent(elements[i]) == s.parent(elements[i - 1]) &&
           std::ranges::equal(subtree(s.best(), elements[i]), subtree(s.best(), elements[i - 1]));
  };
  for (std::size_t i = 0; i < count && s.has(0); ++i) {
    if (repeats(i)) continue;
    std::size_t tries = partners(count);
    for (std::size_t j = i + 1; j < count && tries > 0; ++j) {
      if (j > i + 1 && (repeats(j) || !could_cancel(s[elements[i]], s[elements[j]]))) continue;
      if (erase_both(i, j)) return;
      --tries;
    }
    const std::size_t mirror = count - 1 - i;
    if (i < mirror && could_cancel(s[elements[i]], s[elements[mirror]]) && erase_both(i, mirror))
      return;
  }
}

// {30, 50, 20} -> {80, 20}
void delete_and_merge(Shrinker& s) { merge_elements(s, 1, false); }

// The same, before bisection spends its many probes on numbers whose sum is all that matters.
void merge_large_elements(Shrinker& s) { merge_elements(s, near, true); }

}  // namespace lawful::shrink
