// ETNA's properties of the two trees, and the pairs of mutant and property that can fail.
#include <algorithm>
#include <optional>
#include <sstream>

#include "bugs.h"
#include "trees.h"

namespace bench {
namespace {

using Entries = std::vector<std::pair<int, bool>>;
using Model = std::map<int, bool>;
using T = const Tree&;

void collect(T t, Entries& entries) {
  if (!t) return;
  collect(t->left, entries);
  entries.emplace_back(t->entry.key, t->entry.value);
  collect(t->right, entries);
}

Entries items(T t) {
  Entries entries;
  collect(t, entries);
  return entries;
}

Model model(T t) {
  const Entries entries = items(t);
  return {entries.begin(), entries.end()};
}

bool same(T a, T b) { return items(a) == items(b); }
bool is(T t, const Model& expected) {
  return items(t) == Entries(expected.begin(), expected.end());
}
bool identical(T a, T b) {
  return a && b
             ? a->entry == b->entry && identical(a->left, b->left) && identical(a->right, b->right)
             : a == b;
}

std::optional<bool> find(int key, T t) {
  if (!t) return std::nullopt;
  return key == t->entry.key ? t->entry.value : find(key, key < t->entry.key ? t->left : t->right);
}

// Negative if the colours are wrong.
int black_height(T t, bool under_red) {
  if (!t) return 0;
  const int height = black_height(t->left, t->red);
  return (t->red && under_red) || height < 0 || height != black_height(t->right, t->red)
             ? -1
             : height + (t->red ? 0 : 1);
}

class Properties {
 public:
  Properties(Trees trees, std::string name) : s_(trees), name_(std::move(name)) {}

  Hunt named(const std::string& property) const {
    const Trees s = s_;
    const auto valid = [s](T t) {
      return is(t, model(t)) && (!s.red_black || black_height(t, true) >= 0);
    };
    if (property == "InsertValid")
      return of<Entries, int, bool>([=](T t, int k, bool v) { return valid(s.insert({k, v}, t)); });
    if (property == "DeleteValid")
      return of<Entries, int>([=](T t, int k) { return valid(s.erase(k, t)); });
    if (property == "UnionValid")
      return of<Entries, Entries>([=](T t, T u) { return valid(s.unite(t, u)); });
    if (property == "InsertPost") {
      return of<Entries, int, int, bool>([=](T t, int k, int j, bool v) {
        return find(j, s.insert({k, v}, t)) == (j == k ? v : find(j, t));
      });
    }
    if (property == "DeletePost") {
      return of<Entries, int, int>([=](T t, int k, int j) {
        return find(j, s.erase(k, t)) == (j == k ? std::nullopt : find(j, t));
      });
    }
    if (property == "UnionPost") {
      return of<Entries, Entries, int>([=](T t, T u, int k) {
        return find(k, s.unite(t, u)) == (find(k, t) ? find(k, t) : find(k, u));
      });
    }
    if (property == "InsertModel") {
      return of<Entries, int, bool>([=](T t, int k, bool v) {
        Model expected = model(t);
        expected[k] = v;
        return is(s.insert({k, v}, t), expected);
      });
    }
    if (property == "DeleteModel") {
      return of<Entries, int>([=](T t, int k) {
        Model expected = model(t);
        expected.erase(k);
        return is(s.erase(k, t), expected);
      });
    }
    if (property == "UnionModel") {
      return of<Entries, Entries>([=](T t, T u) {
        Model expected = model(t);
        expected.merge(model(u));
        return is(s.unite(t, u), expected);
      });
    }
    return metamorphic(property);
  }

 private:
  Hunt metamorphic(const std::string& property) const {
    const Trees s = s_;
    if (property == "InsertInsert") {
      return of<Entries, int, int, bool, bool>([=](T t, int k, int j, bool v, bool x) {
        return same(s.insert({k, v}, s.insert({j, x}, t)),
                    k == j ? s.insert({k, v}, t) : s.insert({j, x}, s.insert({k, v}, t)));
      });
    }
    if (property == "InsertDelete") {
      return of<Entries, int, int, bool>([=](T t, int k, int j, bool v) {
        return same(s.insert({k, v}, s.erase(j, t)),
                    k == j ? s.insert({k, v}, t) : s.erase(j, s.insert({k, v}, t)));
      });
    }
    if (property == "DeleteInsert") {
      return of<Entries, int, int, bool>([=](T t, int k, int j, bool v) {
        return same(s.erase(k, s.insert({j, v}, t)),
                    k == j ? s.erase(k, t) : s.insert({j, v}, s.erase(k, t)));
      });
    }
    if (property == "DeleteDelete") {
      return of<Entries, int, int>([=](T t, int k, int j) {
        return same(s.erase(k, s.erase(j, t)), s.erase(j, s.erase(k, t)));
      });
    }
    if (property == "InsertUnion") {
      return of<Entries, Entries, int, bool>([=](T t, T u, int k, bool v) {
        return same(s.insert({k, v}, s.unite(t, u)), s.unite(s.insert({k, v}, t), u));
      });
    }
    if (property == "DeleteUnion") {
      return of<Entries, Entries, int>([=](T t, T u, int k) {
        return same(s.erase(k, s.unite(t, u)), s.unite(s.erase(k, t), s.erase(k, u)));
      });
    }
    if (property == "UnionDeleteInsert") {
      return of<Entries, Entries, int, bool>([=](T t, T u, int k, bool v) {
        return same(s.unite(s.erase(k, t), s.insert({k, v}, u)), s.insert({k, v}, s.unite(t, u)));
      });
    }
    if (property == "UnionUnionIdem")
      return of<Entries>([=](T t) { return same(s.unite(t, t), t); });
    if (property != "UnionUnionAssoc") throw std::invalid_argument(property);
    return of<Entries, Entries, Entries>([=](T t, T u, T w) {
      return identical(s.unite(s.unite(t, u), w), s.unite(t, s.unite(u, w)));
    });
  }

  template <class... Ts, class Holds>
  Hunt of(Holds holds) const {
    // Inputs are built with the correct insert.
    const auto input = [correct = Trees{s_.red_black, Mutant::none}]<class V>(const V& value) {
      if constexpr (std::is_same_v<V, Entries>) {
        Tree tree;
        for (const auto& [key, flag] : value) tree = correct.insert({key, flag}, tree);
        return tree;
      } else {
        return value;
      }
    };
    return hunt<Ts...>(name_, [=](const Ts&... values) {
      try {
        return !holds(input(values)...);
      } catch (const BrokenInvariant&) {
        return true;
      }
    });
  }

  Trees s_;
  std::string name_;
};

struct Tasks {
  Mutant mutant;
  const char* name;
  const char* properties;
};

#define TASKS(mutant, properties) {Mutant::mutant, #mutant, properties}

const std::vector<Tasks> plain_tasks{
    TASKS(delete_4,
          "DeleteDelete DeleteInsert DeleteModel DeletePost DeleteUnion InsertDelete "
          "UnionDeleteInsert"),
    TASKS(delete_5,
          "DeleteDelete DeleteInsert DeleteModel DeletePost DeleteUnion UnionDeleteInsert"),
    TASKS(insert_1,
          "DeleteInsert InsertInsert InsertModel InsertPost InsertUnion UnionDeleteInsert"),
    TASKS(insert_2,
          "DeleteInsert InsertDelete InsertInsert InsertModel InsertPost InsertUnion "
          "UnionDeleteInsert"),
    TASKS(insert_3,
          "InsertDelete InsertInsert InsertModel InsertPost InsertUnion UnionDeleteInsert"),
    TASKS(union_6,
          "DeleteUnion InsertUnion UnionDeleteInsert UnionModel UnionPost UnionUnionAssoc "
          "UnionUnionIdem UnionValid"),
    TASKS(union_7,
          "DeleteUnion InsertUnion UnionDeleteInsert UnionModel UnionPost UnionUnionAssoc "
          "UnionValid"),
    TASKS(union_8,
          "DeleteUnion InsertUnion UnionDeleteInsert UnionModel UnionPost UnionUnionAssoc"),
};

constexpr const char* all_ten =
    "DeleteDelete DeleteInsert DeleteModel DeletePost DeleteValid InsertDelete InsertInsert "
    "InsertModel InsertPost InsertValid";

const std::vector<Tasks> red_black_tasks{
    TASKS(delete_4, "DeleteDelete DeleteInsert DeleteModel DeletePost InsertDelete"),
    TASKS(delete_5, "DeleteDelete DeleteInsert DeleteModel DeletePost"),
    TASKS(insert_1, "DeleteInsert InsertInsert InsertModel InsertPost"),
    TASKS(insert_2, "DeleteInsert InsertDelete InsertInsert InsertModel InsertPost"),
    TASKS(insert_3, "InsertDelete InsertInsert InsertModel InsertPost"),
    TASKS(miscolor_bal_left, "DeleteDelete DeleteValid"),
    TASKS(miscolor_bal_right, "DeleteDelete DeleteValid"),
    TASKS(miscolor_delete, "DeleteValid"),
    TASKS(miscolor_insert, "DeleteInsert InsertValid"),
    TASKS(miscolor_join_1, "DeleteValid"),
    TASKS(miscolor_join_2, "DeleteDelete DeleteValid"),
    TASKS(no_balance_insert_1, "DeleteInsert InsertDelete InsertValid"),
    TASKS(no_balance_insert_2, "DeleteInsert InsertDelete InsertValid"),
    TASKS(swap_bc, all_ten),
    TASKS(swap_cd, all_ten),
};

}  // namespace

std::vector<Hunt> tree_mutants(bool red_black) {
  std::vector<Hunt> hunts;
  for (const Tasks& tasks : red_black ? red_black_tasks : plain_tasks) {
    std::istringstream properties(tasks.properties);
    for (std::string property; properties >> property;) {
      const std::string name = std::string(tasks.name) + " " + property;
      if (Properties({red_black, Mutant::none}, name).named(property).lawful({.seed = 0}) != 0) {
        throw std::logic_error("The correct tree fails " + property);
      }
      hunts.push_back(Properties({red_black, tasks.mutant}, name).named(property));
    }
  }
  return hunts;
}

}  // namespace bench
