// Shrinking problems modelled on everyday properties and the bugs that they find. A model wrote
// them.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <deque>
#include <map>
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

namespace problems::everyday {

using Ints = std::vector<int>;
using Pair = std::pair<int, int>;
using Triple = std::tuple<int, int, int>;
using Strings = std::vector<std::string>;

inline Gen<int> number(int min, int max) { return gen::integer<int>(min, max); }

inline Gen<std::size_t> below(std::size_t end) { return gen::integer<std::size_t>(0, end - 1); }

template <class T>
Problem known(std::string name, Gen<T> values, Test<T> fails, std::type_identity_t<T> smallest) {
  return problem(name, values, fails, [=](const T& value) { return value == smallest; });
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<Problem> of_text();
std::vector<Problem> of_containers();
std::vector<Problem> of_numbers();
std::vector<Problem> of_documents();

}  // namespace problems::everyday
