#include "everyday.h"

namespace problems::everyday {
namespace {

enum class Verb { put, get, erase };

struct Command {
  Verb verb;
  int key;
  bool operator==(const Command&) const = default;
};

Ints cache_hits(const std::vector<Command>& commands, bool reads_refresh) {
  Ints keys;
  Ints hits;
  for (const auto& [verb, key] : commands) {
    const bool held = std::ranges::count(keys, key) != 0;
    if (verb == Verb::get) hits.push_back(held);
    if (verb == Verb::put || (held && reads_refresh)) {
      std::erase(keys, key);
      keys.push_back(key);
      if (keys.size() > 2) keys.erase(keys.begin());
    }
  }
  return hits;
}

// Reading from a cache of two entries does not mark the entry as recently used.
Problem lru() {
  using enum Verb;
  return known("lru read not refreshed",
               gen::vector(gen::build<Command>(gen::element({put, get}), number(0, 9))),
               [](const auto& c) { return cache_hits(c, false) != cache_hits(c, true); },
               {{put, 0}, {put, 1}, {get, 0}, {put, 2}, {get, 0}});
}

// Erasing from a linear probing table leaves a hole that hides later keys.
Problem tombstones() {
  using enum Verb;
  const auto fails = [](const std::vector<Command>& commands) {
    std::vector<std::optional<int>> slots(16);
    std::set<int> model;
    for (const auto& [verb, key] : commands) {
      auto at = static_cast<std::size_t>(key % 16);
      while (slots[at] && slots[at] != key) at = (at + 1) % 16;
      if (verb == get && slots[at].has_value() != model.contains(key)) return true;
      if (verb == put && std::ranges::count(slots, std::optional<int>()) > 1) {
        slots[at] = key;
        model.insert(key);
      } else if (verb == erase) {
        slots[at].reset();
        model.erase(key);
      }
    }
    return false;
  };
  return known("missing tombstone",
               gen::vector(gen::build<Command>(gen::element({put, get, erase}), number(0, 40))),
               fails, {{put, 0}, {put, 16}, {erase, 0}, {get, 16}});
}

// A ring buffer grows without unwrapping its contents.
Problem ring() {
  using Step = std::variant<int, std::monostate>;  // Push a value, or pop.
  const Step pop = std::monostate();
  const auto fails = [](const std::vector<Step>& steps) {
    Ints slots(2);
    std::size_t head = 0;
    std::deque<int> model;
    for (const auto& step : steps) {
      if (const int* value = std::get_if<int>(&step)) {
        if (model.size() == slots.size()) {
          slots.resize(2 * slots.size());
          head = 0;
        }
        slots[(head + model.size()) % slots.size()] = *value;
        model.push_back(*value);
      } else if (!model.empty()) {
        if (slots[head] != model.front()) return true;
        model.pop_front();
        head = (head + 1) % slots.size();
      }
    }
    return false;
  };
  const auto push = number(0, 1000).map([](int n) { return Step(n); });
  return known("ring grows while wrapped", gen::vector(gen::choice(push, gen::constant(pop))),
               fails, {0, 0, pop, 1, 0, pop});
}

std::string edited(const std::string& keys, bool typing_clears_redo) {
  std::string text;
  Strings undone;
  for (const char key : keys) {
    if (key == '<') {
      if (text.empty()) continue;
      undone.push_back(text);
      text.pop_back();
    } else if (key == '>') {
      if (undone.empty()) continue;
      text = undone.back();
      undone.pop_back();
    } else {
      text += key;
      if (typing_clears_redo) undone.clear();
    }
  }
  return text;
}

// Typing after an undo ('<') leaves the old text available to redo ('>').
Problem redo() {
  return known(
      "stale redo", gen::string_of("abc<>"),
      [](const auto& keys) { return edited(keys, false) != edited(keys, true); }, "a<b>");
}

// A large transfer reads both balances before writing, so sending to oneself makes money.
Problem transfers() {
  using Step = std::variant<Pair, Triple>;  // Deposit (to, amount) or transfer (from, to, amount).
  const auto fails = [](const std::vector<Step>& steps) {
    std::map<int, int> balances;
    for (const auto& step : steps) {
      if (const auto* deposit = std::get_if<Pair>(&step)) {
        balances[deposit->first] += deposit->second;
        continue;
      }
      const auto [from, to, amount] = std::get<Triple>(step);
      if (balances[from] < amount) continue;
      if (from == to && amount >= 150) return true;
      balances[from] -= amount;
      balances[to] += amount;
    }
    return false;
  };
  const auto account = number(0, 3);
  const auto deposit = gen::pair(account, number(1, 100)).map([](Pair p) { return Step(p); });
  const auto transfer =
      gen::tuple(account, account, number(1, 300)).map([](Triple t) { return Step(t); });
  return known("transfer to oneself", gen::vector(gen::choice(deposit, transfer)), fails,
               {Pair(0, 50), Pair(0, 100), Triple(0, 0, 150)});
}

// A limit of two requests in each clock minute lets three through within sixty seconds.
Problem rate_limit() {
  const auto fails = [](const Ints& waits) {
    int now = 0;
    std::map<int, int> used;
    Ints admitted;
    for (const int wait : waits) {
      now += wait;
      if (++used[now / 60] > 2) continue;
      if (admitted.size() >= 2 && now - admitted[admitted.size() - 2] < 60) return true;
      admitted.push_back(now);
    }
    return false;
  };
  return known("burst across windows", gen::vector(number(0, 200)), fails, {1, 0, 59});
}

// Removing from the middle of a heap never moves the replacement up.
Problem heap_removal() {
  const auto cases = gen::vector(number(0, 100), 1, 20).bind([](const Ints& values) {
    return below(values.size()).map([=](std::size_t at) { return std::pair(values, at); });
  });
  const auto fails = [](const std::pair<Ints, std::size_t>& c) {
    auto [heap, at] = c;
    for (std::size_t n = 1; n < heap.size(); ++n) {
      for (auto i = n; i > 0 && heap[i] < heap[(i - 1) / 2]; i = (i - 1) / 2) {
        std::swap(heap[i], heap[(i - 1) / 2]);
      }
    }
    return at > 0 && heap.back() < heap[(at - 1) / 2];
  };
  return known("heap removal", cases, fails, {{0, 1, 0, 1, 1, 0}, 3});
}

// Merging takes the end of the later interval, even when it lies inside the earlier one.
Problem intervals() {
  const auto fails = [](std::vector<Pair> spans) {
    std::ranges::sort(spans);
    std::vector<Pair> merged;
    for (const auto& span : spans) {
      if (merged.empty() || merged.back().second < span.first) merged.push_back(span);
      merged.back().second = span.second;
    }
    return std::ranges::any_of(spans, [&](Pair span) {
      return std::ranges::none_of(
          merged, [&](Pair m) { return m.first <= span.first && span.second <= m.second; });
    });
  };
  const auto span =
      gen::pair(number(0, 1000), number(0, 1000)).filter([](Pair p) { return p.first < p.second; });
  return known("nested interval", gen::vector(span), fails, {{0, 3}, {1, 2}});
}

// A cycle check takes any node that it reaches twice for a cycle.
Problem false_cycle() {
  const auto graphs = number(3, 10).bind([](int n) {
    const auto edge = gen::pair(number(0, n - 1), number(0, n - 1)).filter([](Pair e) {
      return e.first < e.second;
    });
    return gen::pair(gen::constant(n), gen::set_of(edge, 0, static_cast<std::size_t>(n)));
  });
  const auto fails = [](const std::pair<int, std::set<Pair>>& graph) {
    std::set<int> seen{0};
    for (const auto& [from, to] : graph.second) {
      if (seen.contains(from) && !seen.insert(to).second) return true;
    }
    return false;
  };
  return known("false cycle", graphs, fails, {3, {{0, 1}, {0, 2}, {1, 2}}});
}

// A shortest path search passes over the edges once, which is too few for some orders.
Problem one_pass() {
  const auto graphs = number(1, 8).bind([](int n) {
    const auto node = number(0, n - 1);
    return gen::pair(gen::constant(n), gen::vector(gen::tuple(node, node, number(1, 50)), 0, 20));
  });
  const auto fails = [](const std::pair<int, std::vector<Triple>>& graph) {
    const auto distance_to_last = [&](int passes) {
      std::map<int, int> best{{0, 0}};
      for (int pass = 0; pass < passes; ++pass) {
        for (const auto& [from, to, cost] : graph.second) {
          if (!best.contains(from)) continue;
          const int total = best[from] + cost;
          if (!best.contains(to) || total < best[to]) best[to] = total;
        }
      }
      return best.contains(graph.first - 1) ? best[graph.first - 1] : -1;
    };
    const int found = distance_to_last(1);
    return found != -1 && found != distance_to_last(graph.first);
  };
  return known("path not shortest", graphs, fails, {3, {{0, 1, 2}, {1, 2, 1}, {0, 1, 1}}});
}

// A union links the given node rather than its root, which undoes an earlier union.
Problem union_find() {
  const auto graphs = gen::integer<std::size_t>(1, 12).bind([](std::size_t n) {
    return gen::pair(gen::constant(n), gen::vector(gen::pair(below(n), below(n)), 0, 20));
  });
  const auto fails = [](const auto& graph) {
    std::vector<std::size_t> parent(graph.first);
    std::iota(parent.begin(), parent.end(), std::size_t{0});
    const auto root = [&](std::size_t node) {
      while (parent[node] != node) node = parent[node];
      return node;
    };
    for (const auto& [a, b] : graph.second) {
      if (root(a) != root(b)) parent[a] = root(b);
    }
    return std::ranges::any_of(graph.second,
                               [&](auto edge) { return root(edge.first) != root(edge.second); });
  };
  return known("union skips the root", graphs, fails, {3, {{0, 1}, {0, 2}}});
}

}  // namespace

std::vector<Problem> of_containers() {
  return {lru(),          tombstones(), ring(),        redo(),     transfers(), rate_limit(),
          heap_removal(), intervals(),  false_cycle(), one_pass(), union_find()};
}

}  // namespace problems::everyday
