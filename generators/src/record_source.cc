#include "lawful/detail/record_source.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

#include "lawful/shrink/order.h"

namespace lawful::detail {

RecordSource::RecordSource(shrink::Nodes guide, shrink::Record& record, Purpose purpose)
    : Source(&record), guide_(guide), purpose_(purpose), frames_{{0, guide.size()}} {
  replaying_ = true;
  record.reserve(guide.size());
  constexpr std::size_t spare_nodes = 1000;
  if (purpose == Purpose::shrinking) most_nodes_ = 2 * guide.size() + spare_nodes;
  for (const std::size_t at : shrink::children_of(guide, 0) | std::views::reverse) {
    if (guide[at].kind == Kind::draw) draws_[guide[at].value].push_back(at);
  }
}

bool RecordSource::has_spare_arguments() const {
  const Frame& frame = frames_.back();
  return frame.next < frame.end && guide_[frame.next].kind != Kind::draw;
}

// The next subtree in this place, or nothing.
const shrink::Node* RecordSource::take() {
  Frame& frame = frames_.back();
  fill_ = std::max(frame.fill, nudge_);
  if (frame.next == frame.end || guide_[frame.next].kind == Kind::draw) return nullptr;
  const shrink::Node& node = guide_[frame.next];
  frame.next += node.size;
  if (node.kind == Kind::blank) {
    fill_ = std::max(node.value, nudge_);
    return nullptr;
  }
  ++position_;
  return &node;
}

// Looks inside the next subtree if need be: a literal in an expression's place, say.
const shrink::Node* RecordSource::take_inner(Kind kind) {
  const shrink::Node* node = take();
  if (node != nullptr && node->kind == kind) return node;
  while (node != nullptr && node->kind != kind) node = node->size > 1 ? node + 1 : nullptr;
  check(node, false);
  return node;
}

// Goes into a node. One of another kind is handed on to the first child.
void RecordSource::enter(const shrink::Node* node, Kind kind) {
  Frame frame{.fill = node == nullptr ? fill_ : 0, .unrecorded = frames_.back().unrecorded};
  if (node != nullptr) {
    const auto at = static_cast<std::size_t>(node - guide_.data());
    frame.next = node->kind == kind ? at + 1 : at;
    frame.end = at + node->size;
  }
  frames_.push_back(frame);
}

void RecordSource::check(const shrink::Node* node, bool fits) {
  if (!fits && !frames_.back().unrecorded) misfit_ = true;
  if (frozen_ > 0 && purpose_ == Purpose::shrinking && (!fits || node->frozen == 0)) {
    reject({"no_shrink", {}});
  }
}

std::uint64_t RecordSource::choose_integer(const Bounds& bounds) {
  const shrink::Node* node = take_inner(Kind::integer);
  if (node == nullptr) {
    return shrink::nth_value(
        {0, bounds.min, bounds.max, bounds.origin, 1, Kind::integer, bounds.role}, fill_);
  }
  const std::uint64_t value = node->value;
  check(node, bounds.contains(value));
  if (bounds.contains(value)) return value;
  return bounds.min - value < value - bounds.max ? bounds.min : bounds.max;
}

double RecordSource::choose_real(const RealBounds& bounds) {
  const shrink::Node* node = take_inner(Kind::real);
  const double wanted = node == nullptr ? bounds.origin + static_cast<double>(fill_)
                                        : std::bit_cast<double>(node->value);
  if (std::isnan(wanted)) {
    check(node, std::isinf(bounds.max));
    return std::isinf(bounds.max) ? wanted : bounds.origin;
  }
  double value = std::clamp(wanted, bounds.min, bounds.max);
  if (bounds.single) value = static_cast<float>(value);
  if (node != nullptr) check(node, value == wanted);
  return value;
}

std::span<const std::uint64_t> RecordSource::choose_integers(const Bounds& bounds,
                                                             Lengths lengths) {
  values_.resize(choose_length(lengths));
  // Nearly always the record fits, and a large case is read many times.
  Frame& frame = frames_.back();
  const std::size_t most = frozen_ > 0 ? 0 : std::min(values_.size(), frame.end - frame.next);
  const shrink::Nodes nodes = guide_.subspan(frame.next, most);
  std::size_t fitting = 0;
  for (; fitting < most && nodes[fitting].kind == Kind::integer &&
         bounds.contains(nodes[fitting].value);
       ++fitting) {
    values_[fitting] = nodes[fitting].value;
  }
  frame.next += fitting;
  position_ += fitting;
  for (std::uint64_t& value : std::span(values_).subspan(fitting)) value = choose_integer(bounds);
  leave();
  return values_;
}

std::size_t RecordSource::choose_branch(Alternatives alternatives) {
  const shrink::Node* node = take();
  const bool is_branch = node != nullptr && node->kind == Kind::branch;
  check(node, is_branch && node->value < alternatives.count);
  // Only the outermost missing branch is nudged, so that a recursion ends.
  const std::uint64_t wanted = is_branch                                     ? node->value
                               : node == nullptr && frames_.back().fill == 0 ? fill_
                                                                             : 0;
  enter(node, Kind::branch);
  return std::min<std::uint64_t>(wanted, alternatives.count - 1);
}

std::size_t RecordSource::choose_length(Lengths lengths) {
  const shrink::Node* node = take_inner(Kind::sequence);
  const std::uint64_t wanted = node != nullptr ? node->value : lengths.min + (fill_ > 0 ? 1 : 0);
  const std::size_t length = std::clamp<std::uint64_t>(wanted, lengths.min, lengths.max);
  if (node != nullptr) check(node, length == wanted);
  if (length > most_nodes_) overflow(false);
  fill_ -= std::min<std::uint64_t>(fill_, 1);
  enter(node, Kind::sequence);
  return length;
}

void RecordSource::enter_group() {
  const shrink::Node* node = take();
  check(node, node != nullptr && node->kind == Kind::group);
  enter(node, Kind::group);
}

// A mended law may draw more than the recorded case reached, and takes the simplest values there.
void RecordSource::enter_draw(std::uint64_t key, bool nested) {
  const shrink::Node* node = nullptr;
  if (Frame& frame = frames_.back(); nested) {
    if (frame.next < frame.end && guide_[frame.next].kind == Kind::draw) {
      node = &guide_[std::exchange(frame.next, shrink::end_of(guide_, frame.next))];
    }
  } else if (std::vector<std::size_t>& left = draws_[key]; !left.empty()) {
    node = &guide_[left.back()];
    left.pop_back();
  }
  fill_ = 0;
  enter(node, Kind::draw);
  frames_.back().unrecorded = node == nullptr;
  if (node != nullptr) ++position_;
}

// A value that came from the record would only be refused again. One that was filled in can be
// the next simplest.
bool RecordSource::retry(std::size_t position, std::size_t attempt) {
  if (position != position_) return false;
  Frame& frame = frames_.back();
  if (frame.next > 0 && guide_[frame.next - 1].kind == Kind::blank) --frame.next;
  nudge_ = attempt;
  return true;
}

void RecordSource::overflow(bool too_deep) {
  if (purpose_ == Purpose::shrinking) reject({"too large", {}});
  Source::overflow(too_deep);
}

}  // namespace lawful::detail
