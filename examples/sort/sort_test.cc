#include <lawful/gtest.h>

#include <algorithm>
#include <set>

std::vector<int> my_sort(const std::vector<int>& xs) {
  if (xs.size() < 4) {
    std::vector<int> sorted = xs;
    std::ranges::sort(sorted);
    return sorted;
  }
  const std::set<int> ordered(xs.begin(), xs.end());
  return {ordered.begin(), ordered.end()};
}

LAW(Sort, KeepsLength, const std::vector<int>& xs) { EXPECT_EQ(my_sort(xs).size(), xs.size()); }
