#include "challenges.h"

#include <climits>

#include "problem.h"

namespace problems {
namespace {

using namespace challenges;

Gen<Expr> expressions(int depth) {
  Gen<Expr> literals = gen::any<int>().map(literal);
  if (depth == 0) return literals;
  const Gen<Expr> sub = expressions(depth - 1);
  return gen::choice(literals, gen::build(add, sub, sub), gen::build(divide, sub, sub));
}

Gen<Heap> heaps(int least, int size) {
  Gen<Heap> empty = gen::constant(Heap());
  if (size == 0) return empty;
  const Gen<Heap> nodes = gen::integer<int>(least, INT_MAX).bind([=](int key) {
    const Gen<Heap> sub = heaps(key, size / 2);
    return gen::build(
        [=](Heap left, Heap right) { return node(key, std::move(left), std::move(right)); }, sub,
        sub);
  });
  return gen::frequency<Heap>({{1, empty}, {3, nodes}});
}

template <class T>
Test<T> given(bool (*admits)(const T&), bool (*fails)(const T&)) {
  return [=](const T& value) {
    lawful::assume(admits(value));
    return fails(value);
  };
}

}  // namespace

std::vector<Problem> public_challenges() {
  const Gen<List> list = gen::vector(gen::any<int>(), 0, 100);
  const Gen<Lists> lists = gen::vector(list, 0, 100);
  const Gen<List> bounded =
      gen::vector(gen::integer<int>(-32768, 32767), 0, 10).filter(bound5_keeps);
  const Gen<Pair> pair = gen::pair(gen::integer<int>(1, INT_MAX), gen::integer<int>(1, INT_MAX));
  const Gen<int> index = gen::integer<int>(0, 10);
  const auto exactly = [](int n) { return gen::vector(gen::integer<int>(0, 1000), n, n); };
  return {
      problem("bound5", gen::tuple(bounded, bounded, bounded, bounded, bounded), bound5_fails,
              bound5_smallest),
      problem("large_union", lists, large_union_fails, large_union_smallest),
      problem("reverse", list, reverse_fails, reverse_smallest),
      problem("calculator", expressions(5), given(calculator_admits, calculator_fails),
              calculator_smallest),
      problem("length_list", gen::integer<int>(1, 100).bind(exactly), length_list_fails,
              length_list_smallest),
      problem("diff_zero", pair, difference_fails<0, 0>, difference_smallest<10>),
      problem("diff_small", pair, difference_fails<1, 4>, difference_smallest<6>),
      problem("diff_one", pair, difference_fails<1, 1>, difference_smallest<9>),
      problem("binheap", gen::integer<int>(0, 20).bind([](int n) { return heaps(0, n); }),
              binheap_fails, binheap_smallest),
      problem("coupling", gen::vector(index, 0, 100), given(coupling_admits, coupling_fails),
              coupling_smallest),
      problem("deletion", gen::pair(list, index), given(deletion_admits, deletion_fails),
              deletion_smallest),
      problem("distinct", list, distinct_fails, distinct_smallest),
      problem("nested_lists", lists, nested_lists_fails, nested_lists_smallest),
  };
}

}  // namespace problems
