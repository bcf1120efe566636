// State machines, the catalogue and contracts.
#undef NDEBUG
#include <lawful/catalogue.h>
#include <lawful/contract_laws.h>
#include <rapidcheck/state.h>

#include <cassert>
#include <cstdio>
#include <deque>

#include "timing.h"

namespace bench {
namespace {

namespace gen = lawful::gen;
using lawful::detail::Random;
using Queue = std::deque<int>;

struct Push : rc::state::Command<Queue, Queue> {
  void apply(Queue& model) const override { model.push_back(value); }
  void run(const Queue& /*model*/, Queue& queue) const override {
    queue.push_back(value), see(1, 0);
  }
  int value = *rc::gen::arbitrary<int>();
};

struct Pop : rc::state::Command<Queue, Queue> {
  void checkPreconditions(const Queue& model) const override { RC_PRE(!model.empty()); }
  void apply(Queue& model) const override { model.pop_front(); }
  void run(const Queue& model, Queue& queue) const override {
    RC_ASSERT(queue.front() == model.front());
    queue.pop_front(), see(1, 0);
  }
};

Workload commands() {
  const auto push = lawful::command("push")
                        .given(gen::any<int>())
                        .run([](Queue& queue, int x) { queue.push_back(x), see(1, 0); })
                        .update([](Queue& model, int x) { model.push_back(x); });
  const auto pop = lawful::command("pop")
                       .when([](const Queue& model) { return !model.empty(); })
                       .run([](Queue& queue) {
                         const int front = queue.front();
                         return queue.pop_front(), see(1, 0), front;
                       })
                       .check([](const Queue& model, int x) { return x == model.front(); })
                       .update([](Queue& model) { model.pop_front(); });
  const auto theirs = [] {
    Queue queue;
    rc::state::check(Queue(), queue, rc::state::gen::execOneOfWithArgs<Push, Pop>());
  };
  return {"commands on a queue", 20,
          in_lawful(lawful::state_machine(
              "queue", Queue(), [] { return Queue(); }, push, pop)),
          [theirs](int cases) { rapidcheck_passes(1, cases, theirs, true, 160); },
          in_a_loop([](Random& random) {
            Queue model;
            Queue queue;
            for (std::uint64_t left = random.below(81); left > 0; --left) {
              if (model.empty() || random.one_in(2)) {
                queue.push_back(model.emplace_back(static_cast<int>(random.next())));
              } else {
                assert(queue.front() == model.front());
                queue.pop_front(), model.pop_front();
              }
              see(1, 0);
            }
          })};
}

int successor(int n) {
  LAWFUL_PRE("has one", n < 2147483647);
  return lawful::ensure([&] { return see(1, 0), n + 1; },
                        [&](int next) { LAWFUL_POST("grows", next > n); });
}

// A case of a suite is a case of each of its laws.
Runs in_lawful(const lawful::Suite& suite) {
  return [suite](int cases) {
    for (const lawful::Result& result :
         lawful::check(suite, {.cases = static_cast<std::uint64_t>(cases), .seed = 1})) {
      see(result.passed() ? result.cases : 0, 0);
    }
  };
}

[[gnu::noinline]] int unchecked(int n) { return n / 3; }

[[gnu::noinline]] int asserted(int n) {
  assert(n >= 0);
  return n / 3;
}

[[gnu::noinline]] int contracted(int n) {
  LAWFUL_PRE("not negative", n >= 0);
  return n / 3;
}

double nanoseconds_of(int (*given)(int)) {
  int (*const volatile function)(int) = given;
  constexpr int calls = 100'000'000;
  double best = 1e9;
  for (int run = 0; run < 3; ++run) {
    const double start = cpu_seconds();
    for (int n = 0; n < calls; ++n) function(n);
    best = std::min(best, (cpu_seconds() - start) * 1e9 / calls);
  }
  return best;
}

}  // namespace

std::vector<Workload> law_workloads() {
  using List = std::vector<int>;
  const auto transitive = [](const std::string& a, const std::string& b, const std::string& c) {
    return see(1, 0) && (!(a < b && b < c) || a < c);
  };
  const auto probed = [](int n) {
    RC_PRE(n < 2147483647);
    return successor(n) > n;
  };
  return {
      commands(),
      {"probe of a function",
       10,
       bench::in_lawful(lawful::probe<&successor>()),
       [=](int cases) { rapidcheck_passes(1, cases, probed); },
       {}},
      {"total_order_laws<string>",
       10,
       in_lawful(lawful::total_order_laws<std::string>()),
       [=](int cases) { rapidcheck_passes(1, cases, transitive, true, 140); },
       {}},
      {"value_laws<vector<int>>", 0, in_lawful(lawful::value_laws<List>()), {}, {}},
      {"iterator_laws<vector<int>>", 0, in_lawful(lawful::iterator_laws<List>()), {}, {}},
      {"sequence_laws<vector<int>>", 0, in_lawful(lawful::sequence_laws<List>()), {}, {}},
      {"ring_laws<unsigned>",
       0,
       in_lawful(lawful::ring_laws<unsigned>(std::plus(), 0, std::negate(), std::multiplies(), 1)),
       {},
       {}}};
}

void print_contract_costs() {
  lawful::count_contracts(false);
  const double bare = nanoseconds_of(unchecked);
  std::printf("\nA passing check adds to a call of %.2f ns: assert %.2f ns, LAWFUL_PRE %.2f ns\n",
              bare, nanoseconds_of(asserted) - bare, nanoseconds_of(contracted) - bare);
}

}  // namespace bench
