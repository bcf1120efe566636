// Other shapes of law. The target for each is 10 times RapidCheck.
#include <set>

#include "timing.h"

namespace bench {
namespace {

namespace gen = lawful::gen;
using List = std::vector<int>;
using Row = std::tuple<int, double, bool>;

const auto read_size = [](const auto& values) { return see(values.size(), 0); };
const auto read_one = [](const auto& /*value*/) { return see(1, 0); };
const auto read_nested = [](const auto& outer) {
  for (const auto& inner : outer) see(inner.size() + 1, 0);
  return true;
};

template <class T, class Read>
Workload any(const char* name, int size, Read read) {
  return {name,
          10,
          in_lawful(gen::any<T>(), read),
          in_rapidcheck(size, rc::gen::arbitrary<T>(), read),
          {}};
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
      any<double>("one double", 100, read_one),
      any<std::string>("UTF-8 string", 72, read_size),
      any<std::vector<double>>("vector<double>", 72, read_size),
      any<std::vector<Row>>("vector of structs", 72, read_size),
      any<std::vector<List>>("vector<vector<int>>", 26, read_nested),
      any<std::vector<std::string>>("vector<string>", 26, read_nested),
      any<std::set<int>>("set<int>", 64, read_size),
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
            return see(1,
                       lawful::draw("a", ints) ^ lawful::draw("b", ints) ^ lawful::draw("c", ints));
          },
          [=] { return see(1, *rc_ints ^ *rc_ints ^ *rc_ints); }),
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
          [=](int x) { return even(x) ? see(1, x) : lawful::discard(); },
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
