#include "lawful/gen/structure.h"

#include <string>

#include "lawful/failure.h"

namespace lawful::detail {
namespace {

std::size_t checked_count(Int128 count, const char* what) {
  if (count < 0 || count > static_cast<Int128>(most_choices)) {
    throw Misuse(std::string(what) + " must be from 0 to " + std::to_string(most_choices) + ".");
  }
  return static_cast<std::size_t>(count);
}

}  // namespace

struct Recursive::Link final : Generator {
  // Holds the expanded generator, and tells the link when it goes.
  struct Owner final : Generator {
    Owner(const Handle& node, const Handle& link, Link& shared)
        : node(node), link(link), shared(shared) {
      shared.node = &this->node;
    }
    ~Owner() override { shared.node = nullptr; }

    Handle node;
    Handle link;
    Link& shared;
  };

  const Handle* node = nullptr;
};

Recursive::Recursive(const Handle& leaf, Int128 budget, Int128 depth)
    : leaf_(leaf),
      limits_{checked_count(budget, "The budget of gen::recursive"),
              checked_count(depth, "The depth of gen::recursive")},
      shared_(new Link),
      link_(shared_),
      node_(&shared_->node) {}

Recursive::Recursive(const Recursive& other) = default;
Recursive::~Recursive() = default;

Recursive Recursive::owner(const Handle& node) const {
  Recursive result(*this);
  result.owned_.emplace(new Link::Owner(node, link_, *shared_));
  return result;
}

const Handle& Recursive::refuse() {
  throw Misuse(
      "The generator that gen::recursive gives to its function works only as a part of the "
      "result.");
}

unsigned checked_size(Int128 size) {
  return static_cast<unsigned>(checked_count(size, "The size of gen::resize"));
}

}  // namespace lawful::detail
