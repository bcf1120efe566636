// The workloads that have targets of their own.
#include <map>
#include <memory>

#include "timing.h"

namespace bench {
namespace {

namespace gen = lawful::gen;
using lawful::detail::Random;
using List = std::vector<int>;

struct Record {
  int id;
  double weight;
  std::string name;
  List values;
};

struct Expr {
  int value = 0;
  std::shared_ptr<const Expr> left{};
  std::shared_ptr<const Expr> right{};
};
using Tree = std::shared_ptr<const Expr>;

Tree leaf(int value) { return std::make_shared<Expr>(Expr{value}); }
Tree add(Tree left, Tree right) {
  return std::make_shared<Expr>(Expr{0, std::move(left), std::move(right)});
}
std::size_t nodes(const Tree& tree) {
  return tree ? 1 + nodes(tree->left) + nodes(tree->right) : 0;
}

// RapidCheck's way to write a generator that refers to itself.
rc::Gen<Tree> rapidcheck_lazy_trees() {
  return rc::gen::withSize([](int size) {
    rc::Gen<Tree> leaves = rc::gen::map(rc::gen::resize(100, rc::gen::arbitrary<int>()), &leaf);
    if (size == 0) return leaves;
    const rc::Gen<Tree> sub = rc::gen::scale(0.5, rc::gen::lazy(&rapidcheck_lazy_trees));
    return rc::gen::weightedOneOf<Tree>({{1, leaves}, {4, rc::gen::apply(&add, sub, sub)}});
  });
}

// Its quickest way to the same trees: every level built ahead.
rc::Gen<Tree> rapidcheck_trees(int depth) {
  rc::Gen<Tree> leaves = rc::gen::map(rc::gen::arbitrary<int>(), &leaf);
  if (depth == 0) return leaves;
  const rc::Gen<Tree> sub = rapidcheck_trees(depth - 1);
  return rc::gen::weightedOneOf<Tree>({{1, leaves}, {4, rc::gen::apply(&add, sub, sub)}});
}

Tree bare_tree(Random& random, int depth) {
  if (depth == 0 || random.one_in(5)) return leaf(static_cast<int>(random.next()));
  return add(bare_tree(random, depth - 1), bare_tree(random, depth - 1));
}

std::string bare_text(Random& random, std::uint64_t length) {
  std::string text(length, ' ');
  for (char& c : text) c = static_cast<char>(random.below(128));
  return text;
}

const auto read_int = [](int value) { return see(1, value); };
const auto read_all = [](const auto& values) {
  return see(values.size(), values.empty() ? 0 : values.back());
};
const auto read_record = [](const Record& r) {
  return see(2 + r.name.size() + r.values.size(), r.id);
};
const auto read_tree = [](const Tree& tree) { return see(nodes(tree), tree->value); };
const auto read_map = [](const std::map<int, int>& map) {
  return see(map.size(), map.empty() ? 0 : map.begin()->second);
};

}  // namespace

std::vector<Workload> generation_workloads() {
  const lawful::Gen<int> ints = gen::any<int>();
  const auto rc_ints = rc::gen::arbitrary<int>();
  const auto rc_ascii =
      rc::gen::container<std::string>(rc::gen::resize(100, rc::gen::inRange<char>(0, 127)));
  const auto rc_record = rc::gen::construct<std::tuple<int, double, std::string, List>>(
      rc_ints, rc::gen::arbitrary<double>(), rc::gen::resize(16, rc_ascii),
      rc::gen::resize(16, rc::gen::container<List>(rc::gen::resize(100, rc_ints))));
  const auto sums = [](const lawful::Gen<Tree>& sub) { return gen::build(add, sub, sub); };
  const Runs trees = in_lawful(gen::recursive(ints.map(leaf), sums, 56), read_tree);
  const Runs bare_trees = in_a_loop([](Random& r) { read_tree(bare_tree(r, 5)); });
  return {
      {"one int", 20, in_lawful(ints, read_int), in_rapidcheck(100, rc_ints, read_int),
       in_a_loop([](Random& r) { read_int(static_cast<int>(r.next())); })},
      {"vector<int>", 20, in_lawful(gen::vector(ints, 15, 100), read_all),
       in_rapidcheck(100, rc::gen::arbitrary<List>(), read_all),
       in_a_loop([](Random& r) { read_all(bare_ints(r, r.below(101))); })},
      {"ASCII string", 25, in_lawful(gen::ascii(15, 100), read_all),
       in_rapidcheck(100, rc_ascii, read_all),
       in_a_loop([](Random& r) { read_all(bare_text(r, r.below(101))); })},
      {"struct", 12,
       in_lawful(gen::build<Record>(ints, gen::any<double>(), gen::ascii(0, 20),
                                    gen::vector(ints, 0, 20)),
                 read_record),
       in_rapidcheck(100,
                     rc::gen::map(rc_record,
                                  [](auto&& t) {
                                    return std::make_from_tuple<Record>(
                                        std::forward<decltype(t)>(t));
                                  }),
                     read_record),
       in_a_loop([](Random& r) {
         read_record({static_cast<int>(r.next()), static_cast<double>(r.next()),
                      bare_text(r, r.below(17)), bare_ints(r, r.below(17))});
       })},
      {"bind: n, then n ints", 20,
       in_lawful(gen::integer<int>(1, 100).bind([=](int n) { return gen::vector(ints, n, n); }),
                 read_all),
       in_rapidcheck(100,
                     rc::gen::mapcat(rapidcheck_int(1, 100),
                                     [=](int n) {
                                       return rc::gen::container<List>(static_cast<std::size_t>(n),
                                                                       rc_ints);
                                     }),
                     read_all),
       in_a_loop([](Random& r) { read_all(bare_ints(r, 1 + r.below(100))); })},
      {"recursive expression", 6, trees, in_rapidcheck(31, rapidcheck_lazy_trees(), read_tree),
       bare_trees},
      {"the same, RapidCheck's unrolled", 6, trees,
       in_rapidcheck(100, rapidcheck_trees(5), read_tree), bare_trees},
      {"map<int, int>", 6, in_lawful(gen::map_of(ints, ints, 0, 90), read_map),
       in_rapidcheck(50,
                     rc::gen::container<std::map<int, int>>(rc::gen::resize(100, rc_ints),
                                                            rc::gen::resize(100, rc_ints)),
                     read_map),
       in_a_loop([](Random& r) {
         std::map<int, int> map;
         for (std::uint64_t n = r.below(51); n > 0; --n)
           map.emplace(static_cast<int>(r.next()), static_cast<int>(r.next()));
         read_map(map);
       })},
      unoptimised_workload(),
  };
}

}  // namespace bench
