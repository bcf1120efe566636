// Other shapes of law. The target for each is 10 times RapidCheck.
#include <algorithm>
#include <set>

#include "timing.h"

namespace bench {
namespace {

namespace gen = lawful::gen;
using lawful::detail::Random;
using List = std::vector<int>;
using Row = std::tuple<int, double, bool>;

const auto read_size = [](const auto& values) { return see(values.size(), 0); };
const auto read_one = [](const auto& /*value*/) { return see(1, 0); };
const auto read_nested = [](const auto& outer) {
  for (const auto& inner : outer) see(inner.size() + 1, 0);
  return true;
};

double bare_real(Random& random) { return static_cast<double>(random.next()); }
int bare_int(Random& random) { return static_cast<int>(random.next()); }
char bare_char(Random& random) { return static_cast<char>(random.next()); }
Row bare_row(Random& random) { return {bare_int(random), bare_real(random), random.one_in(2)}; }

template <class C, auto Element, std::uint64_t Longest>
C bare_many(Random& random) {
  C all;
  const std::uint64_t length = random.up_to(Longest);
  if constexpr (requires { all.reserve(length); }) all.reserve(length);
  for (std::uint64_t i = 0; i < length; ++i) {
    if constexpr (requires { all.back(); }) {
      all.push_back(Element(random));
    } else {
      all.insert(Element(random));
    }
  }
  return all;
}

template <class T, class Read>
Workload any(const char* name, int size, Read read, T (*bare)(Random&)) {
  return {name, 10, in_lawful(gen::any<T>(), read),
          in_rapidcheck(size, rc::gen::arbitrary<T>(), read),
          in_a_loop([=](Random& random) { read(bare(random)); })};
}

template <class Ours, class Theirs>
Workload bodies(const char* name, Ours ours, Theirs theirs) {
  return {name,
          10,
          in_lawful(lawful::law(name, ours)),
          [theirs](int cases) { rapidcheck_passes(1, cases, theirs); },
          {}};
}

}  // namespace

std::vector<Workload> wide_workloads() {
  const auto ints = gen::any<int>();
  const auto rc_ints = rc::gen::arbitrary<int>();
  const auto even = [](int x) { return x % 2 == 0; };
  const List hundred(100, 1);
  return {
      any<double>("one double", 100, read_one, bare_real),
      any<std::string>("UTF-8 string", 110, read_size, bare_many<std::string, bare_char, 110>),
      any<std::vector<double>>("vector<double>", 80, read_size,
                               bare_many<std::vector<double>, bare_real, 80>),
      any<std::vector<Row>>("vector of structs", 80, read_size,
                            bare_many<std::vector<Row>, bare_row, 80>),
      any<std::vector<List>>("vector<vector<int>>", 26, read_nested,
                             bare_many<std::vector<List>, bare_many<List, bare_int, 7>, 80>),
      any<std::vector<std::string>>(
          "vector<string>", 26, read_nested,
          bare_many<std::vector<std::string>, bare_many<std::string, bare_char, 9>, 80>),
      any<std::set<int>>("set<int>", 68, read_size, bare_many<std::set<int>, bare_int, 68>),
      {"vector of 100,000 ints",
       10,
       in_lawful(gen::vector(ints, 100000, 100000), read_size),
       in_rapidcheck(100, rc::gen::container<List>(100000, rc_ints), read_size),
       {}},
      {"vector of mapped ints",
       10,
       in_lawful(gen::vector(ints.map(even)), read_size),
       in_rapidcheck(72, rc::gen::container<std::vector<bool>>(rc::gen::map(rc_ints, even)),
                     read_size),
       {}},
      {"vector of choices",
       10,
       in_lawful(gen::vector(gen::choice(gen::constant(0), ints, gen::element(hundred))),
                 read_size),
       in_rapidcheck(72,
                     rc::gen::container<List>(
                         rc::gen::oneOf(rc::gen::just(0), rc_ints, rc::gen::elementOf(hundred))),
                     read_size),
       {}},
      {"optional",
       10,
       in_lawful(gen::optional(ints), read_one),
       in_rapidcheck(100, rc::gen::maybe(rc_ints), read_one),
       {}},
      {"filter that keeps half",
       10,
       in_lawful(ints.filter(even), read_one),
       in_rapidcheck(100, rc::gen::suchThat(rc_ints, even), read_one),
       {}},
      bodies(
          "three draws",
          [=] {
            return see(1, std::max({lawful::draw("a", ints), lawful::draw("b", ints),
                                    lawful::draw("c", ints)}));
          },
          [=] { return see(1, std::max({*rc_ints, *rc_ints, *rc_ints})); }),
      bodies(
          "two labels",
          [=](int x) { return lawful::label("even", even(x)), lawful::label("any"), see(1, x); },
          [=](int x) {
            RC_CLASSIFY(even(x), "even");
            RC_TAG("any");
            return see(1, x);
          }),
      bodies(
          "half discarded, by discard",
          [=](int x) { even(x) ? static_cast<void>(see(1, x)) : lawful::discard(); },
          [=](int x) {
            RC_PRE(even(x));
            return see(1, x);
          }),
      bodies(
          "half discarded, by assume", [=](int x) { return lawful::assume(even(x)), see(1, x); },
          [=](int x) {
            RC_PRE(even(x));
            return see(1, x);
          }),
  };
}

}  // namespace bench
