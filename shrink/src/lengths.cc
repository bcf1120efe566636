// Passes for sequences whose lengths follow from other choices.
#include <algorithm>
#include <ranges>
#include <set>

#include "bisect.h"
#include "elements.h"
#include "lawful/shrink/order.h"
#include "numbers.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

std::size_t depth_of(Shrinker& s, std::size_t at) {
  std::size_t depth = 0;
  for (; at != 0; at = s.parent(at)) ++depth;
  return depth;
}

// Whether a later length may have been computed from the integer at `at`.
bool may_govern(Shrinker& s, std::size_t at) {
  const auto is_computed = [](const Node& node) {
    return node.kind == Kind::sequence && node.value > 0 && node.min == node.value;
  };
  for (std::size_t child = at; child != 0; child = s.parent(child)) {
    const std::size_t above = s.parent(child);
    const std::size_t from = end_of(s.best(), child);
    const Nodes later = Nodes(s.best()).subspan(from, end_of(s.best(), above) - from);
    const bool is_loop = above == 0 || s[above].kind == Kind::sequence;
    if (s[above].kind == Kind::sequence && s[above].role != Role::dependent) return false;
    if (above == 0 ? s[children_of(s.best(), 0).back()].kind != Kind::draw
                   : s[above].role != Role::dependent)
      continue;
    if (std::ranges::any_of(later, is_computed) || (is_loop && count_subtrees(later) > 1))
      return true;
  }
  return false;
}

// One or more sequences that lose as many elements each, when the integer `governor` is lowered.
class Shortening {
 public:
  Shortening(Shrinker& s, std::size_t governor, Cut cut) : lost(cut.lost) {
    std::size_t scope = cut.at;
    while (scope > governor) scope = s.parent(scope);
    const std::size_t depth = depth_of(s, cut.at);
    for (std::size_t at = cut.at; at < end_of(s.best(), scope); ++at) {
      const bool is_peer = s[at].kind == Kind::sequence && s[at].min == s[cut.at].value &&
                           s[at].value == s[at].min && depth_of(s, at) == depth;
      if (at != cut.at && !is_peer) continue;
      Positions& row = rows.emplace_back(elements_of(s, at));
      std::erase_if(row, [&](std::size_t element) { return element <= governor; });
      is_busy.resize(rows[0].size());
      for (std::size_t i = 0; i < std::min(row.size(), is_busy.size()); ++i) {
        is_busy[i] = is_busy[i] || !is_simplest(subtree(s.best(), row[i]));
      }
    }
    lost = std::min(lost, is_busy.size());
  }

  // Each of these says which elements go.
  using Mask = std::vector<bool>;

  Mask run_from(std::size_t first) const {
    Mask goes(is_busy.size());
    std::fill_n(goes.begin() + static_cast<std::ptrdiff_t>(std::min(first, goes.size() - lost)),
                lost, true);
    return goes;
  }

  // Where the elements are rows of `width`, the same columns of each.
  Mask columns_from(std::size_t first, std::size_t width) const {
    Mask goes(is_busy.size());
    if (goes.size() % width != 0 || goes.size() == width) return run_from(goes.size());
    const std::size_t count = lost / (goes.size() / width);
    for (std::size_t i = 0; i < goes.size(); ++i)
      goes[i] = i % width - std::min(first, width - count) < count;
    return goes;
  }

  // Only elements that are at their simplest. The others keep their share of the way to the end.
  Mask spread() const {
    const std::size_t length = is_busy.size() - lost;
    auto busy = static_cast<std::size_t>(std::ranges::count(is_busy, true));
    if (busy > length) return run_from(is_busy.size());
    Mask goes(is_busy.size());
    for (std::size_t i = goes.size(), left = length; i-- > 0;) {
      busy -= is_busy[i] ? 1U : 0U;
      const std::size_t place = (2 * i + 1) * length / (2 * goes.size());
      const bool shares_place = i > 0 && (2 * i - 1) * length / (2 * goes.size()) == place;
      goes[i] = !is_busy[i] && i >= left && (left <= busy || left <= place || shares_place);
      left -= goes[i] ? 0U : 1U;
    }
    return goes;
  }

  std::vector<Positions> rows;
  Mask is_busy;  // An element in this place is not at its simplest.
  std::size_t lost;
};

// Offers a lower value for an integer. If that cuts sequences short, it offers other elements in
// place of their last: a few likely ones, or with `tries_all`, each in turn.
Reply offer_shorter(Shrinker& s, std::size_t at, std::uint64_t distance, bool tries_all) {
  if (!s.has(at)) return Reply::rejected;
  const std::uint64_t value = value_at(s[at], {distance, offset_of(s[at]).below});
  Reply reply = s.offer([&](Draft& draft) { draft.set(at, value); });
  if (reply || reply.cuts.empty()) return reply;
  std::vector<Shortening> all;
  all.reserve(reply.cuts.size());
  for (const Cut cut : reply.cuts) all.emplace_back(s, at, cut);
  // A body may have drawn less for other reasons than a shorter loop.
  std::erase_if(all, [](const Shortening& each) { return each.lost == 0; });
  if (all.empty()) return reply;
  const auto offer = [&](FunctionRef<Shortening::Mask(const Shortening&)> choose) {
    return s.offer([&](Draft& draft) {
      Positions doomed;
      for (const Shortening& each : all) {
        const Shortening::Mask goes = choose(each);
        for (const Positions& row : each.rows) {
          for (std::size_t i = 0; i < std::min(row.size(), goes.size()); ++i) {
            if (goes[i]) doomed.push_back(row[i]);
          }
        }
      }
      draft.set(at, value);
      draft.erase(std::move(doomed));
    });
  };
  const std::uint64_t width = s[at].value;
  const auto offer_place = [&](std::size_t run, std::size_t column) {
    return offer([&](const Shortening& each) { return each.run_from(run * each.lost); }) ||
           (width > 1 &&
            offer([&](const Shortening& each) { return each.columns_from(column, width); }));
  };
  if (offer([](const Shortening& each) { return each.spread(); }) || offer_place(0, width))
    return Reply::accepted;
  const Shortening& first = all[0];
  for (std::size_t k = 0; tries_all && s.has(0) && (k + 1) * first.lost < first.is_busy.size();
       ++k) {
    if (!s.is_amid_copies(first.rows[0][k * first.lost]) && offer_place(k, k))
      return Reply::accepted;
  }
  return reply;
}

void find_cuts(Nodes candidate, std::size_t at, Nodes used, std::size_t depth,
               std::set<std::pair<std::size_t, std::uint64_t>>& seen, std::vector<Cut>& cuts) {
  if (candidate[at].kind != used[0].kind || candidate[at].size == used[0].size ||
      (used[0].kind == Kind::branch && candidate[at].value != used[0].value))
    return;
  const Positions before = children_of(candidate, at);
  const Positions after = children_of(used, 0);
  if ((at == 0 || used[0].kind == Kind::sequence) && after.size() < before.size() &&
      seen.emplace(depth, before.size()).second)
    cuts.push_back({at, before.size() - after.size()});
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i)
    find_cuts(candidate, before[i], subtree(used, after[i]), depth + 1, seen, cuts);
}

}  // namespace

// Of several sequences that are alike, as a matrix's rows are, it gives only the first.
std::vector<Cut> cuts_between(Nodes candidate, Nodes used) {
  std::set<std::pair<std::size_t, std::uint64_t>> seen;
  std::vector<Cut> cuts;
  if (!used.empty() && used[0].size == used.size()) find_cuts(candidate, 0, used, 0, seen, cuts);
  return cuts;
}

// 2 by 3, then {0, 0, 0, 0, 8, 0} -> 1 by 1, then {8}
void lower_lengths(Shrinker& s) {
  for_each_number(s, [&](std::size_t at) {
    if (s[at].kind != Kind::integer || s[at].role == Role::text || !may_govern(s, at)) return;
    const auto distance = [&] { return s.has(at) ? offset_of(s[at]).distance : 0; };
    const bool is_first_turn = !s.history(s[at]).is_settled;
    if (!is_first_turn && !offer_shorter(s, at, distance() - 1, true)) return;
    find_least(distance(), [&](std::uint64_t less) { return offer_shorter(s, at, less, false); });
    if (!s.has(at)) return;
    s.history(s[at]).is_settled = true;
    while (distance() > 0 && offer_shorter(s, at, distance() - 1, true)) continue;
  });
}

// "hello" and "hello" -> "e" and "e"
void delete_in_step(Shrinker& s) {
  const auto alike = [&](std::size_t at) {
    Positions sequences;
    for (std::size_t other = at; s.has(other); ++other) {
      if (s[other].kind == Kind::sequence && s[other].value == s[at].value &&
          (other == at || other >= end_of(s.best(), at)))
        sequences.push_back(other);
    }
    return sequences;
  };
  std::set<std::uint64_t> seen;
  for (std::size_t at = 1; s.has(at); ++at) {
    if (spare_in(s, at) == 0 || !seen.insert(s[at].value).second || alike(at).size() < 2) continue;
    const auto in_all = [&](std::size_t from, std::size_t to) {
      Positions found;
      for (const std::size_t sequence : alike(at)) {
        const Positions elements = elements_of(s, sequence);
        for (std::size_t i = from; i < std::min(to, elements.size()); ++i)
          found.push_back(elements[i]);
      }
      return found;
    };
    remove_elements(s, at, [&](const Positions& /*elements*/, std::size_t from, std::size_t to) {
      return s.offer([&](Draft& draft) { draft.erase(in_all(from, to)); });
    });
    // In copies of one sequence, the same places are reset too.
    if (!s.has(at) || alike(at).size() < 2 ||
        !std::ranges::equal(subtree(s.best(), at), subtree(s.best(), alike(at)[1]), {},
                            &Node::value, &Node::value))
      continue;
    for (std::size_t i = 0; s.has(at) && i < s[at].value; ++i) {
      const Positions column = in_all(i, i + 1);
      s.offer([&](Draft& draft) {
        for (const std::size_t element : std::views::reverse(column)) draft.blank(element);
      });
    }
  }
}

}  // namespace lawful::shrink
