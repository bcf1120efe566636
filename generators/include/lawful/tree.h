// A value with the simpler values that shrinking would try, as in Hedgehog.
//
//   lawful::Tree<int> tree = gen::integer<int>(0, 9).tree(seed);
//   for (const lawful::Tree<int>& child : tree.children()) use(child.value());
//   std::cout << tree;
#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>

#include "lawful/generator.h"
#include "lawful/show.h"

namespace lawful {
namespace detail {

// Walks the distinct, strictly simpler records that the passes lead to.
class ChildRecords {
 public:
  explicit ChildRecords(const shrink::Record& parent);
  ~ChildRecords();

  // Runs `generate` on candidates until one is a child. Returns false if none is left.
  bool next(FunctionRef<void(Source&)> generate, shrink::Record& child);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

void regenerate(const shrink::Record& guide, shrink::Record& record,
                FunctionRef<void(Source&)> generate);
void write_text(std::ostream* out, const std::string& text);

}  // namespace detail

template <class T>
class Tree {
 public:
  class Children;

  // The tree of the value that a record leads to.
  Tree(const Gen<T>& gen, const shrink::Record& record) : Tree(gen) {
    detail::regenerate(record, node_->record, node_->generator());
  }

  const T& value() const { return *node_->value; }

  // Boldest first. A child is generated only when the loop reaches it.
  Children children() const { return Children(*this); }

  // One value a line, down to `depth` levels, with at most `width` children of each.
  std::string text(std::size_t depth = 2, std::size_t width = 5) const {
    return lines("", depth, width);
  }

  friend std::ostream& operator<<(std::ostream& out, const Tree& tree) {
    detail::write_text(&out, tree.text());
    return out;
  }

 private:
  friend class Gen<T>;

  struct Node {
    Gen<T> gen;
    shrink::Record record{};
    std::optional<T> value{};

    auto generator() {
      return [this](Source& source) { value.emplace(gen.generate(source)); };
    }
  };

  explicit Tree(const Gen<T>& gen) : node_(std::make_shared<Node>(Node{gen})) {}
  Tree(const Gen<T>& gen, std::uint64_t seed) : Tree(gen) {
    detail::sample(seed, &node_->record, node_->generator());
  }

  std::string lines(const std::string& indent, std::size_t depth, std::size_t width) const {
    constexpr std::size_t line_width = 100;
    std::string out = indent + detail::Showable(value()).text(line_width) + "\n";
    if (depth == 0) return out;
    std::size_t shown = 0;
    for (const Tree& child : children()) {
      if (shown++ == width) return out + indent + "  ...\n";
      out += child.lines(indent + "  ", depth - 1, width);
    }
    return out;
  }

  std::shared_ptr<Node> node_;
};

template <class T>
class Tree<T>::Children {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Tree;
    using difference_type = std::ptrdiff_t;
    using pointer = const Tree*;
    using reference = const Tree&;

    Iterator() = default;
    explicit Iterator(const Tree& parent)
        : records_(std::make_shared<detail::ChildRecords>(parent.node_->record)),
          child_(parent),
          behind_(true) {}

    // As for any iterator.
    const Tree& operator*() const { return *current(); }
    const Tree* operator->() const { return &**this; }
    Iterator& operator++() {
      behind_ = current().has_value();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(const Iterator& other) const { return !current() && !other.current(); }

   private:
    const std::optional<Tree>& current() const {
      if (std::exchange(behind_, false) && child_) {
        const Tree next(child_->node_->gen);
        child_ = next;
        if (!records_->next(next.node_->generator(), next.node_->record)) child_.reset();
      }
      return child_;
    }

    std::shared_ptr<detail::ChildRecords> records_;
    mutable std::optional<Tree> child_;
    mutable bool behind_ = false;  // Moved on, but not looked at yet.
  };

  explicit Children(const Tree& parent) : parent_(parent) {}
  Iterator begin() const { return Iterator(parent_); }
  Iterator end() const { return {}; }
  bool empty() const { return begin() == end(); }

 private:
  Tree parent_;
};

// Prints `count` values of `gen`, each with its first shrinks, to `out` or standard output.
template <class T>
void print_samples(const Gen<T>& gen, std::uint64_t count = 10, std::ostream* out = nullptr) {
  for (std::uint64_t seed = 0; seed < count; ++seed)
    detail::write_text(out, gen.tree(seed).text(1, 3));
}

}  // namespace lawful
