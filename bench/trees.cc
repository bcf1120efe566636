#include "trees.h"

#include <utility>

namespace bench {
namespace {

using enum Mutant;
using T = const Tree&;

Tree make(bool red, T left, Entry entry, T right) {
  return std::make_shared<Node>(Node{red, left, entry, right});
}
Tree black(T left, Entry entry, T right) { return make(false, left, entry, right); }
Tree red(T left, Entry entry, T right) { return make(true, left, entry, right); }
bool is_red(T t) { return t && t->red; }
bool is_black(T t) { return t && !t->red; }
Tree blacken(T t) { return t ? black(t->left, t->entry, t->right) : t; }

Tree redden(T t) {
  if (!is_black(t)) throw BrokenInvariant{};
  return red(t->left, t->entry, t->right);
}

struct Plain {
  Mutant m;

  Tree insert(Entry e, T t) const {
    if (!t || m == insert_1) return black({}, e, {});
    if (e.key < t->entry.key) return black(insert(e, t->left), t->entry, t->right);
    if (e.key > t->entry.key && m != insert_2) return black(t->left, t->entry, insert(e, t->right));
    return m == insert_3 ? t : black(t->left, {t->entry.key, e.value}, t->right);
  }

  static Tree glue(T a, T b) {
    if (!a || !b) return a ? a : b;
    return black(a->left, a->entry, black(glue(a->right, b->left), b->entry, b->right));
  }

  Tree erase(int key, T t) const {
    if (!t) return t;
    if (key == t->entry.key) return glue(t->left, t->right);
    const bool left = (key < t->entry.key) != (m == delete_5);
    const Tree rest = erase(key, left ? t->left : t->right);
    return m == delete_4 ? rest
           : left        ? black(rest, t->entry, t->right)
                         : black(t->left, t->entry, rest);
  }

  static Tree below(int key, T t) {
    if (!t) return t;
    return t->entry.key >= key ? below(key, t->left)
                               : black(t->left, t->entry, below(key, t->right));
  }

  static Tree above(int key, T t) {
    if (!t) return t;
    return t->entry.key <= key ? above(key, t->right)
                               : black(above(key, t->left), t->entry, t->right);
  }

  Tree unite(T a, T b) const {
    if (!a || !b) return a ? a : b;
    const int key = a->entry.key;
    if (m == union_7 || m == union_8) {
      if (key == b->entry.key)
        return black(unite(a->left, b->left), a->entry, unite(a->right, b->right));
      if (key > b->entry.key) return unite(b, a);
    }
    if (m == union_6 || m == union_7)
      return black(a->left, a->entry, black(unite(a->right, b->left), b->entry, b->right));
    if (m == union_8) {
      return black(unite(a->left, below(key, b->left)), a->entry,
                   unite(a->right, black(above(key, b->left), b->entry, b->right)));
    }
    return black(unite(a->left, below(key, b)), a->entry, unite(a->right, above(key, b)));
  }
};

struct RedBlack {
  Mutant m;

  Tree balance(bool is_a_red, T l, Entry e, T r) const {
    const auto rotate = [](T a, Entry x, T b, Entry y, T c, Entry z, T d) {
      return red(black(a, x, b), y, black(c, z, d));
    };
    if (!is_a_red && is_red(l) && is_red(l->left)) {
      const bool swapped = m == swap_cd;
      return rotate(l->left->left, l->left->entry, l->left->right, l->entry, swapped ? r : l->right,
                    e, swapped ? l->right : r);
    }
    if (!is_a_red && is_red(l) && is_red(l->right))
      return rotate(l->left, l->entry, l->right->left, l->right->entry, l->right->right, e, r);
    if (!is_a_red && is_red(r) && is_red(r->left)) {
      const Node& n = *r->left;
      return rotate(l, e, m == swap_bc ? n.right : n.left, n.entry, m == swap_bc ? n.left : n.right,
                    r->entry, r->right);
    }
    if (!is_a_red && is_red(r) && is_red(r->right))
      return rotate(l, e, r->left, r->entry, r->right->left, r->right->entry, r->right->right);
    return make(is_a_red, l, e, r);
  }

  Tree descend(Entry e, T t) const {
    if (!t) return make(m != miscolor_insert, {}, e, {});
    if (m == insert_1) return red({}, e, {});
    if (e.key < t->entry.key) {
      const Tree left = descend(e, t->left);
      return m == no_balance_insert_1 ? make(t->red, left, t->entry, t->right)
                                      : balance(t->red, left, t->entry, t->right);
    }
    if (e.key > t->entry.key && m != insert_2) {
      const Tree right = descend(e, t->right);
      return m == no_balance_insert_2 ? make(t->red, t->left, t->entry, blacken(right))
                                      : balance(t->red, t->left, t->entry, right);
    }
    return m == insert_3 ? t : make(t->red, t->left, {t->entry.key, e.value}, t->right);
  }

  Tree fix_left(T l, Entry e, T r) const {
    if (is_red(l)) return red(blacken(l), e, r);
    if (is_black(r)) return balance(false, l, e, redden(r));
    if (!is_red(r) || !is_black(r->left)) throw BrokenInvariant{};
    return red(black(l, e, r->left->left), r->left->entry,
               balance(false, r->left->right, r->entry,
                       m == miscolor_bal_left ? r->right : redden(r->right)));
  }

  Tree fix_right(T l, Entry e, T r) const {
    if (is_red(r)) return red(l, e, blacken(r));
    if (is_black(l)) return balance(false, redden(l), e, r);
    if (!is_red(l) || !is_black(l->right)) throw BrokenInvariant{};
    return red(balance(false, m == miscolor_bal_right ? l->left : redden(l->left), l->entry,
                       l->right->left),
               l->right->entry, black(l->right->right, e, r));
  }

  Tree fuse(T a, T b) const {
    if (!a || !b) return a ? a : b;
    if (b->red && !a->red) return red(fuse(a, b->left), b->entry, b->right);
    if (a->red && !b->red) return red(a->left, a->entry, fuse(a->right, b));
    const Tree middle = fuse(a->right, b->left);
    if (is_red(middle)) {
      const bool colour = a->red ? m != miscolor_join_1 : m == miscolor_join_2;
      return red(make(colour, a->left, a->entry, middle->left), middle->entry,
                 make(colour, middle->right, b->entry, b->right));
    }
    return a->red ? red(a->left, a->entry, red(middle, b->entry, b->right))
                  : fix_left(a->left, a->entry, black(middle, b->entry, b->right));
  }

  Tree remove(int key, T t) const {
    if (!t) return t;
    if (key == t->entry.key) return fuse(t->left, t->right);
    const bool left = (key < t->entry.key) != (m == delete_5);
    Tree rest = remove(key, left ? t->left : t->right);
    if (m == delete_4) return rest;
    if (left)
      return is_black(t->left) ? fix_left(rest, t->entry, t->right) : red(rest, t->entry, t->right);
    return is_black(t->right) ? fix_right(t->left, t->entry, rest) : red(t->left, t->entry, rest);
  }
};

}  // namespace

Tree Trees::insert(Entry entry, T tree) const {
  return red_black ? blacken(RedBlack{mutant}.descend(entry, tree))
                   : Plain{mutant}.insert(entry, tree);
}

Tree Trees::erase(int key, T tree) const {
  if (!red_black) return Plain{mutant}.erase(key, tree);
  const Tree rest = RedBlack{mutant}.remove(key, tree);
  return mutant == miscolor_delete ? rest : blacken(rest);
}

Tree Trees::unite(T a, T b) const { return Plain{mutant}.unite(a, b); }

}  // namespace bench
