#include "random_generators.h"

#include <lawful/detail/random.h>

#include <algorithm>
#include <numeric>

namespace problems {
namespace {

namespace gen = lawful::gen;
using lawful::detail::Random;
using All = std::vector<Ranks>;

constexpr std::size_t most_values = 3000;

Ranks join(Ranks a, const Ranks& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

int sum(const Ranks& ranks) { return std::accumulate(ranks.begin(), ranks.end(), 0); }

All product(const All& a, const All& b) {
  All all;
  for (const Ranks& x : a) {
    for (const Ranks& y : b) {
      if (all.size() <= most_values) all.push_back(join(x, y));
    }
  }
  return all;
}

void append(All& all, const All& more) { all.insert(all.end(), more.begin(), more.end()); }

Composed integer(int least, int greatest) {
  std::vector<int> values(static_cast<std::size_t>(greatest - least + 1));
  std::iota(values.begin(), values.end(), least);
  const int origin = std::clamp(0, least, greatest);
  const auto rank = [origin](int x) {
    return Ranks{2 * std::abs(x - origin) - (x > origin ? 1 : 0)};
  };
  Composed result{gen::integer<int>(least, greatest).map(rank), {}};
  std::ranges::transform(values, std::back_inserter(result.all), rank);
  return result;
}

Composed sequence(const Composed& element, int least, int most) {
  const auto flatten = [least](const All& elements) {
    const int extra = static_cast<int>(elements.size()) - least;
    return std::accumulate(elements.begin(), elements.end(), Ranks{std::max(0, 2 * extra - 1)},
                           join);
  };
  Composed result{gen::vector(element.gen, least, most).map(flatten), {}};
  for (int length = least; length <= most; ++length) {
    All all{{std::max(0, 2 * (length - least) - 1)}};
    for (int i = 0; i < length; ++i) all = product(all, element.all);
    append(result.all, all);
  }
  return result;
}

Composed tagged(int rank, const Composed& inner) {
  return {inner.gen.map([rank](const Ranks& ranks) { return join({rank}, ranks); }),
          product({{rank}}, inner.all)};
}

// The left side is a length or an upper bound for the right.
Composed dependent(const Composed& element, bool length) {
  const auto right = [=](int n) {
    return tagged(std::max(0, 2 * n - 1), length ? sequence(element, n, n) : integer(0, 2 * n));
  };
  std::vector<lawful::Gen<Ranks>> gens;
  All all;
  for (int n = 0; n <= 3; ++n) {
    const Composed each = right(n);
    gens.push_back(each.gen);
    append(all, each.all);
  }
  return {gen::integer<std::size_t>(0, 3).bind([gens](std::size_t n) { return gens[n]; }), all};
}

Composed build(Random& random, int depth) {
  const auto number = [&](std::uint64_t count) { return static_cast<int>(random.below(count)); };
  const int kind = depth == 0 ? 0 : 1 + number(7);
  if (kind <= 1) {
    const int least = number(3) == 0 ? -number(4) : number(2);
    return number(8) == 0 ? Composed{gen::constant(Ranks{0}), {{0}}}
                          : integer(least, least + 1 + number(7));
  }
  const Composed a = build(random, depth - 1);
  if (kind == 2) {
    const int least = number(2);
    return sequence(a, least, least + 1 + number(3));
  }
  if (kind == 3) return dependent(a, number(2) == 0);
  if (kind == 4) {
    const auto keeps = [refused = number(3)](const Ranks& ranks) {
      return sum(ranks) % 3 != refused;
    };
    Composed kept{a.gen.filter(keeps), {}};
    std::ranges::copy_if(a.all, std::back_inserter(kept.all), keeps);
    return 2 * kept.all.size() > a.all.size() && a.all.size() <= most_values ? kept : a;
  }
  const Composed b = build(random, depth - 1);
  if (kind != 5) return {gen::build(join, a.gen, b.gen), product(a.all, b.all)};
  Composed either = tagged(0, a);
  const Composed second = tagged(1, b);
  append(either.all, second.all);
  return {gen::choice(either.gen, second.gen), either.all};
}

}  // namespace

Composed compose(std::uint64_t seed) {
  for (Random random(seed);;) {
    Composed composed = build(random, 1 + static_cast<int>(random.below(3)));
    if (composed.all.size() < 8 || composed.all.size() > most_values) continue;
    std::ranges::sort(composed.all, simpler);
    return composed;
  }
}

std::function<bool(const Ranks&)> failing_set(const Composed& composed, std::uint64_t seed,
                                              bool scattered) {
  Random random(~seed);
  const Ranks witness = composed.all[random.below(composed.all.size())];
  if (scattered) {
    return [witness, seed](const Ranks& ranks) {
      std::uint64_t hash = seed;
      for (const int rank : ranks) hash = Random(hash + static_cast<std::uint64_t>(rank)).next();
      return ranks == witness || hash % 4 == 0;
    };
  }
  const std::vector<int (*)(const Ranks&)> measures{
      sum, [](const Ranks& r) { return std::ranges::max(r); },
      [](const Ranks& r) { return static_cast<int>(r.size()); },
      [](const Ranks& r) { return r.back(); },
      [](const Ranks& r) {
        return static_cast<int>(std::ranges::count_if(r, [](int x) { return x > 0; }));
      }};
  const auto first = measures[random.below(measures.size())];
  const auto second = measures[random.below(measures.size())];
  return [=](const Ranks& ranks) {
    return first(ranks) >= first(witness) && second(ranks) >= second(witness);
  };
}

}  // namespace problems
