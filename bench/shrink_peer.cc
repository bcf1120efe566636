// The public challenges in RapidCheck.
#include <climits>

#include "peer.h"
#include "problems/challenges.h"
#include "problems/problem.h"

namespace bench {
namespace {

using namespace challenges;
using problems::Problem;

template <class T>
Problem peer(rc::Gen<T> values, bool (*fails)(const T&), bool (*is_smallest)(const T&),
             bool (*admits)(const T&) = nullptr) {
  return {"", [=](std::uint64_t seed) {
            problems::Attempt attempt;
            rapidcheck_passes(seed, 10000, [&] {
              const T value = *values;
              attempt.evaluations += attempt.found ? 1 : 0;
              if (admits != nullptr) RC_PRE(admits(value));
              if (!fails(value)) return true;
              // RapidCheck accepts every candidate that fails, so the last is its result.
              attempt.found = true;
              attempt.smallest = is_smallest(value);
              return false;
            });
            return attempt;
          }};
}

rc::Gen<Expr> expressions(int depth) {
  rc::Gen<Expr> literals = rc::gen::map(rc::gen::arbitrary<int>(), &literal);
  if (depth == 0) return literals;
  const rc::Gen<Expr> sub = expressions(depth - 1);
  return rc::gen::oneOf(literals, rc::gen::apply(&add, sub, sub),
                        rc::gen::apply(&divide, sub, sub));
}

rc::Gen<Heap> heaps(int least, int size) {
  rc::Gen<Heap> empty = rc::gen::just(Heap());
  if (size == 0) return empty;
  const rc::Gen<Heap> nodes = rc::gen::mapcat(rapidcheck_int(least, INT_MAX), [=](int key) {
    return rc::gen::apply(&node, rc::gen::just(key), heaps(key, size / 2), heaps(key, size / 2));
  });
  return rc::gen::weightedOneOf<Heap>({{1, empty}, {3, nodes}});
}

}  // namespace

std::vector<Problem> rapidcheck_challenges() {
  namespace gen = rc::gen;
  const auto list = gen::arbitrary<List>();
  const auto lists = gen::arbitrary<Lists>();
  const auto short_list = gen::withSize([](int size) {
    return gen::resize(size / 10, gen::container<List>(gen::resize(
                                      size, gen::cast<int>(gen::arbitrary<std::int16_t>()))));
  });
  const auto bounded = gen::suchThat(short_list, &bound5_keeps);
  const auto pair = gen::pair(gen::positive<int>(), gen::positive<int>());
  const auto exactly = [](int n) {
    return gen::container<List>(static_cast<std::size_t>(n), rapidcheck_int(0, 1000));
  };
  return {
      peer(gen::tuple(bounded, bounded, bounded, bounded, bounded), bound5_fails, bound5_smallest),
      peer(lists, large_union_fails, large_union_smallest),
      peer(list, reverse_fails, reverse_smallest),
      peer(expressions(5), calculator_fails, calculator_smallest, calculator_admits),
      peer(gen::mapcat(rapidcheck_int(1, 100), exactly), length_list_fails, length_list_smallest),
      peer(pair, difference_fails<0, 0>, difference_smallest<10>),
      peer(pair, difference_fails<1, 4>, difference_smallest<6>),
      peer(pair, difference_fails<1, 1>, difference_smallest<9>),
      peer(gen::mapcat(rapidcheck_int(0, 20), [](int n) { return heaps(0, n); }), binheap_fails,
           binheap_smallest),
      peer(gen::container<List>(rapidcheck_int(0, 10)), coupling_fails, coupling_smallest,
           coupling_admits),
      peer(gen::pair(list, rapidcheck_int(0, 10)), deletion_fails, deletion_smallest,
           deletion_admits),
      peer(list, distinct_fails, distinct_smallest),
      peer(lists, nested_lists_fails, nested_lists_smallest),
  };
}

}  // namespace bench
