#include <lawful/gtest.h>

#include <set>

std::vector<int> my_sort(const std::vector<int>& xs) {
  const std::set<int> ordered(xs.begin(), xs.end());
  return {ordered.begin(), ordered.end()};
}

LAW(Sort, KeepsLength, const std::vector<int>& xs) { EXPECT_EQ(my_sort(xs).size(), xs.size()); }
