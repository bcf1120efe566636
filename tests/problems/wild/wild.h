// Thirty shrinking problems from public trackers and from everyday bugs. A model wrote them with no
// sight of the shrinker, so score them but do not tune on them. bench/wild_hypothesis.py has the
// same problems for Hypothesis.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "problems/problem.h"

namespace problems::wild {

using Ints = std::vector<int>;
using IntPair = std::pair<int, int>;
using IntPairs = std::vector<IntPair>;
using Strings = std::vector<std::string>;

template <class T>
Test<T> is(T smallest) {
  return [=](const T& value) { return value == smallest; };
}

template <class T>
Test<T> is_either(T one, T other) {
  return [=](const T& value) { return value == one || value == other; };
}

template <class T>
Test<T> is_in_any_order(T smallest) {
  return [=](const T& value) { return std::ranges::is_permutation(value, smallest); };
}

std::vector<Problem> of_text();
std::vector<Problem> of_trees();
std::vector<Problem> of_commands();
std::vector<Problem> of_shapes_and_numbers();

}  // namespace problems::wild
