#include "lawful/source.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <utility>

#include "lawful/detail/narrator.h"
#include "lawful/failure.h"

namespace lawful {

using detail::Kind;
using detail::Role;
using detail::Scope;
using shrink::unclosed;

detail::Bounds detail::index_bounds(std::size_t count) {
  return {0, count - 1, 0, Role::index, static_cast<std::uint8_t>(std::bit_width(count - 1))};
}

bool detail::RealBounds::contains(double value) const {
  return value >= min && value <= max && (!single || static_cast<float>(value) == value) &&
         (std::signbit(min) || !std::signbit(value));
}

Source::Source(detail::Chooser& chooser, shrink::Record* record)
    : chooser_(chooser), record_(record) {
  chooser.source_ = this;
  if (record != nullptr) record->clear();
}

LAWFUL_DETAIL_ALWAYS_INLINE inline std::size_t Source::write(shrink::Node node) {
  if (record_->size() >= chooser_.most_nodes_) overflow(false);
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
  const double value = chooser_.real(bounds);
  if (record_ != nullptr) {
    const auto bits = [](double real) { return std::bit_cast<std::uint64_t>(real); };
    write({bits(value), bits(bounds.min), bits(bounds.max), bits(bounds.origin), 1, Kind::real,
           bounds.single ? Role::single : Role::plain});
  }
  return value;
}

std::span<const std::uint64_t> Source::record_integers(const detail::Bounds& bounds,
                                                       detail::Lengths lengths,
                                                       std::span<const std::uint64_t> values) {
  write({values.size(), lengths.min, lengths.max, lengths.min,
         static_cast<std::uint32_t>(values.size() + 1), Kind::sequence});
  if (frozen_ > 0) {
    for (const std::uint64_t value : values) record_integer(bounds, value);
  } else {
    if (record_->size() + values.size() > chooser_.most_nodes_) overflow(false);
    record_->resize(record_->size() + values.size());
    for (std::size_t i = 0; shrink::Node& node : std::span(*record_).last(values.size())) {
      node = {values[i++], bounds.min, bounds.max, bounds.origin, 1, Kind::integer, bounds.role};
    }
  }
  return values;
}

void Source::record_constant() { integer({}); }

unsigned Source::size() {
  const unsigned least = fixed_size_.value_or(0);
  return static_cast<unsigned>(integer({.min = least,
                                        .max = fixed_size_.value_or(detail::full_size),
                                        .origin = least,
                                        .meaning = detail::Meaning::size}));
}

void Source::abandon() {
  drawing_ = false;
  if (record_ != nullptr) shrink::close_all(*record_, 1);
}

void Source::reject(detail::Rejection rejection) {
  rejection_ = rejection;
  throw detail::Discard{};
}

void Source::overflow(bool too_deep) {
  if (chooser_.drops_oversize_) reject({detail::too_large, {}});
  throw Misuse(too_deep ? "A generator nested more than " + std::to_string(detail::most_nesting) +
                              " levels deep; give its recursion an end, as gen::recursive does."
                        : "A case took more than " + std::to_string(detail::most_choices) +
                              " choices; give its containers a lower maximum length.");
}

void Source::Group::open(Role role, Scope scope) {
  source_.chooser_.enter(scope, 0);
  at_ = source_.write(scope == Scope::parts
                          ? shrink::Node{.max = detail::most_choices,
                                         .size = unclosed,
                                         .kind = Kind::sequence,
                                         .role = role}
                          : shrink::Node{.size = unclosed, .kind = Kind::group, .role = role});
}

void Source::Group::name_fields(std::initializer_list<const char*> signatures) const {
  auto& fields = source_.narrator->structs.emplace_back(detail::FieldNames{at_, {}});
  for (const char* signature : signatures) fields.names.push_back(detail::field_in(signature));
}

void Source::Branch::looks_like(shrink::Record nodes) const {
  source_.narrator->lookalikes.push_back({at_, std::move(nodes)});
}

void Source::Branch::open(std::size_t count) {
  at_ = source_.write({index, 0, count - 1, 0, unclosed, Kind::branch});
}

void Source::Sequence::open(detail::Lengths lengths) {
  at_ = source_.write({length, lengths.min, lengths.max, lengths.min, unclosed, Kind::sequence});
}

Source::Attempts::Attempts(Source& source, detail::Lengths lengths, detail::Rejection shortfall,
                           detail::Members members)
    : Sequence(source, lengths, members),
      shortfall_(shortfall),
      members_(members),
      min_(lengths.min) {}

Source::Attempts::Attempts(Source& source, detail::Lengths lengths)
    : Attempts(source, lengths, {"a program that cannot reach its least length", {}},
               {.are_steps = true}) {}

Source::Attempts::~Attempts() {
  if (retried_) source_.chooser_.leave(Scope::retries, 0, 0);
}

void Source::Attempts::settle(bool kept) {
  detail::Chooser& chooser = source_.chooser_;
  if (kept) {
    ++kept_;
    misses_ = 0;
    if (members_.are_steps && std::exchange(retried_, false)) chooser.leave(Scope::retries, 0, 0);
    return;
  }
  if (source_.record_ != nullptr) source_.record_->resize(nodes_);
  if (source_.narrator != nullptr) source_.narrator->take_back(nodes_);
  chooser.take_back(position_);
  key_count = 0;  // The container's idea of equal keys is wider than ours.
  constexpr std::size_t most_misses = 200000;
  const bool insists = members_.are_steps || (is_meant && ++all_misses_ < most_misses);
  const std::size_t patience = !insists ? 8 : members_.are_steps ? 100 : 100 + 20 * kept_;
  const bool replaces = chooser.replaces_refused_;
  ++misses_;
  if (!replaces && length > min_) {
    --length;
  } else if (kept_ >= min_) {
    if (misses_ >= patience) length = kept_;
    if (insists && replaces) retried_ = chooser.retry(position_, misses_ / 2);
  } else {
    // Enough tries to draw the last of `min_` equally likely values.
    if (misses_ > 100 + 20 * min_) source_.reject(shortfall_);
    retried_ = true;
    chooser.retry(position_, replaces ? misses_ : kept_ + misses_ - 1);
  }
}

void Source::Filter::refuse(const std::source_location& place) {
  constexpr std::size_t most_attempts = 100;
  if (source_.record_ != nullptr) source_.record_->resize(nodes_);
  if (source_.narrator != nullptr) source_.narrator->take_back(nodes_);
  source_.chooser_.take_back(position_);
  if (++attempts_ == most_attempts || !source_.chooser_.retry(position_, attempts_))
    source_.reject({"filter", place});
}

Source::Recursion::Recursion(Source& source, const void* generator, Limits limits)
    : Node(source), level_(source), generator_(generator), outermost_(source.recursion_) {
  while (outermost_ != nullptr && outermost_->generator_ != generator)
    outermost_ = outermost_->other_;
  const bool is_outermost = outermost_ == nullptr;
  const std::size_t available = is_outermost ? limits.budget : outermost_->expansions_;
  const bool may_deepen = (is_outermost ? 0 : outermost_->open_levels_) < limits.depth;
  const std::size_t own =
      source.chooser_.expansions(may_deepen ? available : 0, is_outermost, mark_);
  expands = own > 0;
  if (source.record_ != nullptr) {
    at_ = source.write({expands ? 1U : 0U, 0, 1, 0, unclosed, Kind::branch, Role::recursion});
  }
  if (is_outermost) {
    outermost_ = this;
    other_ = std::exchange(source.recursion_, this);
  }
  held_back_ = available - own;
  outermost_->expansions_ = own - (expands ? 1 : 0);
  ++outermost_->open_levels_;
}

Source::Recursion::~Recursion() {
  outermost_->expansions_ += held_back_;
  --outermost_->open_levels_;
  if (outermost_ == this) source_.recursion_ = other_;
  source_.chooser_.leave(Scope::recursion, 0, mark_);
}

Source::Resize::Resize(Source& source, unsigned size)
    : source_(source),
      within_(source, Scope::resize, size),
      outer_size_(std::exchange(source.fixed_size_, size)) {}

Source::Draw::Draw(Source& source, std::uint64_t key)
    : Node(source),
      nested_(source.drawing_),
      within_(source, nested_ ? Scope::inner_draw : Scope::draw, key) {
  if (source.record_ != nullptr)
    at_ = source.write({.value = key, .origin = key, .size = unclosed, .kind = Kind::draw});
  source.drawing_ = true;
}

Source::Draw::~Draw() { source_.drawing_ = nested_; }

}  // namespace lawful
