#include "wild.h"

namespace problems::wild {
namespace {

// The claim that no moves solve the towers of Hanoi with three discs. Illegal moves are skipped.
// After HypothesisWorks/hypothesis#1857.
Problem hanoi() {
  const IntPairs all_moves{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}};
  const auto fails = [](const IntPairs& moves) {
    std::array<int, 3> pegs{};  // The peg of each disc, smallest first.
    for (const auto& [from, to] : moves) {
      const auto disc = std::ranges::find(pegs, from);
      if (disc < std::ranges::find(pegs, to)) *disc = to;
      if (std::ranges::count(pegs, 2) == 3) return true;
    }
    return false;
  };
  return problem("hanoi", gen::vector(gen::element(all_moves), 0, 100), fails,
                 is(IntPairs{{0, 2}, {0, 1}, {2, 1}, {0, 2}, {1, 0}, {1, 2}, {0, 2}}));
}

struct Add {
  std::int64_t key;
  bool operator==(const Add&) const = default;
};

struct Remove {
  std::int64_t key;
  bool operator==(const Remove&) const = default;
};

struct CheckSize {
  bool operator==(const CheckSize&) const = default;
};

// A set of 64-bit keys does not lower its cached size when a key is removed.
// After ocaml-multicore/multicoretests#217.
Problem stale_set_size() {
  using Command = std::variant<Add, Remove, CheckSize>;
  using Commands = std::vector<Command>;
  const auto key = gen::any<std::int64_t>();
  const auto command = gen::choice(key.map([](std::int64_t k) { return Command{Add{k}}; }),
                                   key.map([](std::int64_t k) { return Command{Remove{k}}; }),
                                   gen::constant(Command{CheckSize{}}));
  const auto fails = [](const Commands& commands) {
    std::set<std::int64_t> keys;
    std::size_t cached = 0;
    for (const Command& step : commands) {
      if (const auto* add = std::get_if<Add>(&step)) {
        if (keys.insert(add->key).second) ++cached;
      } else if (const auto* remove = std::get_if<Remove>(&step)) {
        keys.erase(remove->key);
      } else if (cached != keys.size()) {
        return true;
      }
    }
    return false;
  };
  return problem("stale_set_size", gen::vector(command), fails,
                 is(Commands{Add{0}, Remove{0}, CheckSize{}}));
}

enum class Verb { create, insert, drop };
using Statement = std::pair<Verb, int>;  // The number is that of a table.
using Script = std::vector<Statement>;

// Scripts in which each statement is picked from those that are legal at that point.
Gen<Script> legal_scripts(int length, const std::set<int>& tables) {
  if (length == 0) return gen::constant(Script{});
  Script legal;
  for (int table = 0; table < 3; ++table) {
    if (tables.contains(table)) {
      legal.emplace_back(Verb::insert, table);
      legal.emplace_back(Verb::drop, table);
    } else {
      legal.emplace_back(Verb::create, table);
    }
  }
  return gen::element(legal).bind([=](Statement first) {
    std::set<int> after = tables;
    if (first.first == Verb::create) after.insert(first.second);
    if (first.first == Verb::drop) after.erase(first.second);
    return legal_scripts(length - 1, after).map([=](Script script) {
      script.insert(script.begin(), first);
      return script;
    });
  });
}

// A table that is dropped and created again still has its rows. The bug is invented; statements
// tied together by preconditions are the complaint in readysettech/proptest-stateful#6.
Problem recreated_table() {
  const auto scripts =
      gen::integer<int>(0, 30).bind([](int length) { return legal_scripts(length, {}); });
  const auto fails = [](const Script& script) {
    std::set<int> with_rows;
    for (const auto& [verb, table] : script) {
      if (verb == Verb::insert) with_rows.insert(table);
      if (verb == Verb::create && with_rows.contains(table)) return true;
    }
    return false;
  };
  return problem(
      "recreated_table", scripts, fails,
      is(Script{{Verb::create, 0}, {Verb::insert, 0}, {Verb::drop, 0}, {Verb::create, 0}}));
}

struct FolderCommand {
  enum Kind { make, remove, move };
  Kind kind = make;
  std::size_t folder = 0;  // Both are indices among the live folders, modulo their count.
  std::size_t target = 0;
  bool operator==(const FolderCommand&) const = default;
};

bool makes_folder_cycle(const std::vector<FolderCommand>& commands) {
  std::vector<std::size_t> live{0};  // Folder 0 is the root.
  std::vector<std::size_t> parent{0};
  for (const FolderCommand& command : commands) {
    const std::size_t folder = live[command.folder % live.size()];
    const std::size_t target = live[command.target % live.size()];
    if (command.kind == FolderCommand::make) {
      live.push_back(parent.size());
      parent.push_back(folder);
    } else if (command.kind == FolderCommand::remove) {
      const auto is_child = [&](std::size_t other) { return parent[other] == folder; };
      if (folder != 0 && std::ranges::none_of(live, is_child)) std::erase(live, folder);
    } else if (folder != 0 && target != folder && parent[target] != folder) {
      for (std::size_t above = target; above != 0; above = parent[above]) {
        if (above == folder) return true;
      }
      parent[folder] = target;
    }
  }
  return false;
}

// A folder cannot be moved into its child, but can into its grandchild. The bug is invented;
// commands that pick by index modulo size are the complaint in jqwik-team/jqwik#428.
Problem folder_cycle() {
  using Command = FolderCommand;
  const auto index = gen::integer<std::size_t>(0, 1000);
  const auto command = gen::choice(
      index.map([](std::size_t i) { return Command{Command::make, i}; }),
      index.map([](std::size_t i) { return Command{Command::remove, i}; }),
      gen::build([](std::size_t i, std::size_t j) { return Command{Command::move, i, j}; }, index,
                 index));
  const std::vector<Command> smallest{
      {Command::make, 0}, {Command::make, 1}, {Command::make, 2}, {Command::move, 1, 3}};
  return problem("folder_cycle", gen::vector(command), makes_folder_cycle, is(smallest));
}

enum class Access { put, get };
using Accesses = std::vector<std::pair<Access, int>>;

std::vector<bool> cache_hits(std::size_t capacity, const Accesses& accesses, bool get_refreshes) {
  Ints keys;  // Oldest first.
  std::vector<bool> hits;
  for (const auto& [access, key] : accesses) {
    const bool hit = std::ranges::find(keys, key) != keys.end();
    if (access == Access::get) hits.push_back(hit);
    if (access == Access::put || (hit && get_refreshes)) {
      std::erase(keys, key);
      keys.push_back(key);
      if (keys.size() > capacity) keys.erase(keys.begin());
    }
  }
  return hits;
}

// An LRU cache does not count a read as a use, and so evicts the wrong key.
Problem lru_read() {
  using Case = std::pair<std::size_t, Accesses>;
  constexpr Access put = Access::put;
  constexpr Access get = Access::get;
  const auto access = gen::pair(gen::element({put, get}), gen::integer<int>(0, 9));
  const auto fails = [](const Case& input) {
    const auto& [capacity, accesses] = input;
    return cache_hits(capacity, accesses, false) != cache_hits(capacity, accesses, true);
  };
  return problem("lru_read", gen::pair(gen::integer<std::size_t>(1, 8), gen::vector(access)), fails,
                 is(Case{2, {{put, 0}, {put, 1}, {get, 0}, {put, 2}, {get, 0}}}));
}

// A limit of three requests a second is kept for each clock second, so a burst can straddle two.
// The case is the milliseconds before each request.
Problem rate_limit_burst() {
  const auto fails = [](const Ints& gaps) {
    std::map<std::int64_t, int> in_second;
    std::vector<std::int64_t> allowed;
    std::int64_t now = 0;
    for (const int gap : gaps) {
      now += gap;
      if (++in_second[now / 1000] > 3) continue;
      if (allowed.size() >= 3 && now - allowed[allowed.size() - 3] < 1000) return true;
      allowed.push_back(now);
    }
    return false;
  };
  return problem("rate_limit_burst", gen::vector(gen::integer<int>(0, 2000)), fails,
                 is_in_any_order(Ints{1, 0, 0, 999}));
}

}  // namespace

std::vector<Problem> of_commands() {
  return {hanoi(),        stale_set_size(), recreated_table(),
          folder_cycle(), lru_read(),       rate_limit_burst()};
}

}  // namespace problems::wild
