#include "lawful/source.h"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "lawful/failure.h"

namespace lawful {

using detail::Kind;
using detail::Role;
using shrink::unclosed;

detail::Bounds detail::index_bounds(std::size_t count) {
  return {0, count - 1, 0, Role::index, static_cast<std::uint8_t>(std::bit_width(count - 1))};
}

Source::Source(shrink::Record* record) : record_(record) {
  if (record != nullptr) record->clear();
}

[[gnu::always_inline]] inline std::size_t Source::write(shrink::Node node) {
  if (record_->size() >= most_nodes_) overflow(false);
  if (frozen_ > 0) {
    // A choice whose bounds have closed on it gives the passes nothing to do.
    node.min = node.max = node.origin = node.value;
    node.frozen = 1;
  }
  record_->push_back(node);
  return record_->size() - 1;
}

std::uint64_t Source::record_integer(const detail::Bounds& bounds, std::uint64_t value) {
  write({value, bounds.min, bounds.max, bounds.origin, 1, Kind::integer, bounds.role});
  return value;
}

double Source::real(const detail::RealBounds& bounds) {
  const double value = choose_real(bounds);
  if (record_ != nullptr) {
    const auto bits = [](double real) { return std::bit_cast<std::uint64_t>(real); };
    write({bits(value), bits(bounds.min), bits(bounds.max), bits(bounds.origin), 1, Kind::real,
           bounds.single ? Role::single : Role::plain});
  }
  return value;
}

std::span<const std::uint64_t> Source::record_integers(const detail::Bounds& bounds,
                                                       detail::Lengths lengths) {
  const std::span<const std::uint64_t> values = choose_integers(bounds, lengths);
  write({values.size(), lengths.min, lengths.max, lengths.min,
         static_cast<std::uint32_t>(values.size() + 1), Kind::sequence});
  if (frozen_ > 0) {
    for (const std::uint64_t value : values) record_integer(bounds, value);
  } else {
    if (record_->size() + values.size() > most_nodes_) overflow(false);
    record_->resize(record_->size() + values.size());
    for (std::size_t i = 0; shrink::Node & node : std::span(*record_).last(values.size())) {
      node = {values[i++], bounds.min, bounds.max, bounds.origin, 1, Kind::integer, bounds.role};
    }
  }
  return values;
}

void Source::record_constant() { integer({}); }

unsigned Source::size() {
  const detail::Bounds bounds{resized_ ? size_ : 0, resized_ ? size_ : detail::full_size,
                              resized_ ? size_ : 0};
  const unsigned size = choose_size(bounds);
  if (record_ != nullptr) write({size, bounds.min, bounds.max, bounds.origin, 1, Kind::integer});
  return size;
}

unsigned Source::choose_size(const detail::Bounds& bounds) {
  return static_cast<unsigned>(choose_integer(bounds));
}

std::size_t Source::choose_expansions(std::size_t available, bool /*outermost*/) {
  return choose_branch({available > 0 ? 2U : 1U}) * available;
}

void Source::reject(detail::Rejection rejection) {
  rejection_ = rejection;
  throw detail::Discard{};
}

void Source::overflow(bool too_deep) {
  throw Misuse(too_deep ? "A generator nested more than " + std::to_string(detail::most_nesting) +
                              " levels deep; give its recursion an end, as gen::recursive does."
                        : "A case took more than " + std::to_string(detail::most_choices) +
                              " choices; give its containers a lower maximum length.");
}

std::size_t Source::open_group(Role role) {
  enter_group();
  return write({.size = unclosed, .kind = Kind::group, .role = role});
}

std::size_t Source::open_branch(detail::Alternatives alternatives, std::size_t& at) {
  const std::size_t index = choose_branch(alternatives);
  at = write({index, 0, alternatives.count - 1, 0, unclosed, Kind::branch});
  return index;
}

void Source::close(std::size_t at) {
  if (at == Node::unopened) return;
  leave();
  shrink::close(*record_, at);
}

Source::Sequence::Sequence(Source& source, detail::Lengths lengths, const detail::Bounds* keys)
    : Node(source), outer_room_(source.room_) {
  length =
      keys == nullptr ? source.choose_length(lengths) : source.choose_keys(*keys, lengths, plan_);
  if (source.record_ != nullptr) {
    at_ = source.write({length, lengths.min, lengths.max, lengths.min, unclosed, Kind::sequence});
  }
  ++source.containers_;
  // The more elements, the smaller each, so that nested containers do not multiply.
  const auto share = static_cast<unsigned>(std::size_t{4} * source.room_ / (length + 3));
  source.room_ = std::min(source.room_, std::max(share, 2U));
}

Source::Sequence::~Sequence() {
  source_.room_ = outer_room_;
  --source_.containers_;
}

Source::Attempts::Attempts(Source& source, detail::Lengths lengths, detail::Rejection shortfall,
                           const detail::Bounds* keys)
    : Sequence(source, lengths, keys), shortfall_(shortfall), min_(lengths.min), keys_(keys) {}

Source::Attempts::Attempts(Source& source, detail::Lengths lengths)
    : Sequence(source, lengths),
      shortfall_{"a program that cannot reach its least length", {}},
      min_(lengths.min),
      insistent_(true) {}

Source::Attempts::~Attempts() {
  if (retried_) source_.end_retries();
}

void Source::Attempts::settle(bool kept) {
  if (kept) {
    ++kept_;
    misses_ = 0;
    if (insistent_ && std::exchange(retried_, false)) source_.end_retries();
    return;
  }
  if (source_.record_ != nullptr) source_.record_->resize(nodes_);
  source_.take_back(position_);
  plan_.count = 0;  // The container's idea of equal keys is wider than ours.
  const std::size_t patience = insistent_ ? 100 : 8;
  ++misses_;
  if (source_.replaying_ && length > min_) {
    --length;
  } else if (kept_ >= min_) {
    if (misses_ == patience) length = kept_;
    if (insistent_ && !source_.replaying_) retried_ = source_.retry(position_, misses_ / 2);
  } else {
    // Enough tries to draw the last of `min_` equally likely values.
    if (misses_ > 100 + 20 * min_) source_.reject(shortfall_);
    retried_ = true;
    source_.retry(position_, source_.replaying_ ? kept_ + misses_ - 1 : misses_);
  }
}

void Source::Filter::refuse(const std::source_location& place) {
  constexpr std::size_t most_attempts = 100;
  if (source_.record_ != nullptr) source_.record_->resize(nodes_);
  source_.take_back(position_);
  if (++attempts_ == most_attempts || !source_.retry(position_, attempts_)) {
    source_.reject({"filter", place});
  }
}

Source::Recursion::Recursion(Source& source, const void* generator, std::size_t budget)
    : Node(source),
      level_(source, false),
      outer_room_(source.room_),
      generator_(generator),
      outermost_(source.recursion_) {
  while (outermost_ != nullptr && outermost_->generator_ != generator)
    outermost_ = outermost_->other_;
  const std::size_t available = outermost_ == nullptr ? budget : outermost_->expansions_;
  const std::size_t own = source.choose_expansions(available, outermost_ == nullptr);
  expands = own > 0;
  if (source.record_ != nullptr) {
    at_ = source.write({expands ? 1U : 0U, 0, 1, 0, unclosed, Kind::branch, Role::recursion});
  }
  if (outermost_ == nullptr) {
    outermost_ = this;
    other_ = std::exchange(source.recursion_, this);
  }
  held_back_ = available - own;
  outermost_->expansions_ = own - (expands ? 1 : 0);
  ++source.containers_;
  constexpr unsigned room_in_a_node = 10;
  if (source.room_ > room_in_a_node && expands) source.room_ = room_in_a_node;
}

Source::Recursion::~Recursion() {
  outermost_->expansions_ += held_back_;
  if (outermost_ == this) source_.recursion_ = other_;
  --source_.containers_;
  source_.room_ = outer_room_;
}

Source::Resize::Resize(Source& source, unsigned size)
    : source_(source),
      size_(std::exchange(source.size_, size)),
      room_(std::exchange(source.room_, size)),
      resized_(std::exchange(source.resized_, true)) {}

Source::Resize::~Resize() {
  source_.size_ = size_;
  source_.room_ = room_;
  source_.resized_ = resized_;
}

Source::Draw::Draw(Source& source, std::uint64_t key) : Node(source), nested_(source.drawing_) {
  source.enter_draw(key, nested_);
  if (source.record_ != nullptr)
    at_ = source.write({.value = key, .origin = key, .size = unclosed, .kind = Kind::draw});
  source.drawing_ = true;
}

Source::Draw::~Draw() {
  source_.drawing_ = nested_;
  if (!nested_) source_.leave_draw();
}

}  // namespace lawful
