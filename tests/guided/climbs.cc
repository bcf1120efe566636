#include "guided/climbs.h"

#include <algorithm>
#include <array>
#include <set>

namespace puzzles {
namespace {

namespace gen = lawful::gen;
using Numbers = std::vector<int>;

// How many steps each place is from `start`, or -1.
Numbers distances_from(std::size_t start, const std::vector<std::vector<std::size_t>>& neighbours) {
  Numbers distances(neighbours.size(), -1);
  distances[start] = 0;
  std::vector<std::size_t> queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t other : neighbours[queue[next]]) {
      if (distances[other] < 0)
        distances[other] = distances[queue[next]] + 1, queue.push_back(other);
    }
  }
  return distances;
}

constexpr std::string_view maze =
    "#############"
    "#S  #     # #"
    "### # ### # #"
    "#   # #   # #"
    "# ### # ### #"
    "#     #     #"
    "# ######### #"
    "#   # X     #"
    "#############";

// The fewest moves that are left after these. One into a wall loses the way.
double moves_to_exit(const Numbers& moves) {
  constexpr std::array<std::size_t, 4> steps{1, ~std::size_t{0}, 13, ~std::size_t{12}};
  static const Numbers distances = [&] {
    std::vector<std::vector<std::size_t>> neighbours(maze.size());
    for (std::size_t at = 0; at < maze.size(); ++at) {
      for (const std::size_t step : steps) {
        if (maze[at] != '#' && maze[at + step] != '#') neighbours[at].push_back(at + step);
      }
    }
    return distances_from(maze.find('X'), neighbours);
  }();
  std::size_t at = maze.find('S');
  for (const int move : moves) {
    const std::size_t next = at + steps[static_cast<std::size_t>(move)];
    if (maze[at] == 'X' || maze[next] == '#') break;
    at = next;
  }
  return distances[at];
}

double comparisons_to_sort(const Numbers& all) {
  if (all.size() < 2) return 0;
  Numbers lower;
  Numbers higher;
  std::partition_copy(all.begin() + 1, all.end(), std::back_inserter(lower),
                      std::back_inserter(higher), [&](int x) { return x < all[0]; });
  return static_cast<double>(all.size() - 1) + comparisons_to_sort(lower) +
         comparisons_to_sort(higher);
}

using Edges = std::vector<std::pair<std::size_t, std::size_t>>;

// The longest of the shortest paths.
double diameter(const Edges& edges) {
  std::vector<std::vector<std::size_t>> neighbours(20);
  for (const auto& [a, b] : edges) neighbours[a].push_back(b), neighbours[b].push_back(a);
  int longest = 0;
  for (std::size_t start = 0; start < neighbours.size(); ++start)
    longest = std::max(longest, std::ranges::max(distances_from(start, neighbours)));
  return longest;
}

}  // namespace

std::vector<lawful::Law> climbs(bool have_targets) {
  const auto stays_below = [have_targets](double score, double limit) {
    if (have_targets) lawful::target(score);
    return score < limit;
  };
  const auto vertex = gen::integer<std::size_t>(0, 19);
  return {lawful::law("maze", gen::vector(gen::integer<int>(0, 3)),
                      [=](const Numbers& moves) { return stays_below(-moves_to_exit(moves), 0); }),
          lawful::law("quicksort", gen::vector(gen::any<int>(), 50, 50),
                      [=](const Numbers& all) {
                        const bool has_duplicates =
                            std::set(all.begin(), all.end()).size() < all.size();
                        return stays_below(has_duplicates ? 0 : comparisons_to_sort(all), 1001);
                      }),
          lawful::law("diameter", gen::vector(gen::pair(vertex, vertex), 0, 190),
                      [=](const Edges& edges) { return stays_below(diameter(edges), 15); })};
}

}  // namespace puzzles
