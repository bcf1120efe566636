#include "lawful/detail/record_chooser.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "lawful/shrink/order.h"

namespace lawful::detail {

RecordChooser::RecordChooser(shrink::Nodes guide, Purpose purpose) : purpose_(purpose) {
  replaces_refused_ = false;
  hears_branches_ = true;
  drops_oversize_ = purpose != Purpose::replaying;
  restart(guide);
}

void RecordChooser::restart(shrink::Nodes guide) {
  guide_ = guide;
  frames_.assign(1, {0, guide.size()});
  position_ = fill_ = nudge_ = 0;
  scatters_ = misfit_ = false;
  const std::size_t spare_nodes = purpose_ == Purpose::shrinking ? 1000 : 100000;
  if (drops_oversize_) most_nodes_ = 2 * guide.size() + spare_nodes;
  if (!draws_.empty()) draws_.clear();
  for (std::size_t at = 1; at < guide.size(); at = shrink::end_of(guide, at)) {
    if (guide[at].kind == Kind::draw) draws_[guide[at].value].push_back(at);
  }
  for (auto& [key, places] : draws_) std::ranges::reverse(places);
}

bool RecordChooser::has_spare_arguments() const {
  const Frame& frame = frames_.back();
  return frame.next < frame.end && guide_[frame.next].kind != Kind::draw;
}

// The next subtree in this place, or nothing.
const shrink::Node* RecordChooser::take() {
  Frame& frame = frames_.back();
  fill_ = std::max(frame.fill, nudge_);
  scatters_ = frame.scatters;
  if (frame.next == frame.end || guide_[frame.next].kind == Kind::draw) return nullptr;
  const shrink::Node& node = guide_[frame.next];
  frame.next += node.size;
  if (node.kind == Kind::blank) {
    fill_ = std::max(node.value, nudge_);
    scatters_ = node.max == shrink::scattered;
    if (scatters_) random_ = Random((seed_ = node.value) + (nudge_ << 32U));
    return nullptr;
  }
  ++position_;
  return &node;
}

// Looks inside the next subtree if need be: a literal in an expression's place, say.
const shrink::Node* RecordChooser::take_inner(Kind kind) {
  const shrink::Node* node = take();
  if (node != nullptr && node->kind == kind) return node;
  while (node != nullptr && node->kind != kind) node = node->size > 1 ? node + 1 : nullptr;
  check(node, false);
  return node;
}

// Goes into a node. One of another kind is handed on to the first child.
void RecordChooser::go_into(const shrink::Node* node, Kind kind) {
  Frame frame{.fill = node == nullptr ? fill_ : 0,
              .scatters = scatters_,
              .unrecorded = frames_.back().unrecorded};
  if (node != nullptr) {
    const auto at = static_cast<std::size_t>(node - guide_.data());
    frame.next = node->kind == kind ? at + 1 : at;
    frame.end = at + node->size;
  }
  frames_.push_back(frame);
}

void RecordChooser::check(const shrink::Node* node, bool fits) {
  if (!fits && !frames_.back().unrecorded) misfit_ = true;
  if (source_->is_frozen() && purpose_ == Purpose::shrinking && (!fits || node->frozen == 0)) {
    source_->reject({"no_shrink", {}});
  }
}

std::uint64_t RecordChooser::scattered(const Bounds& bounds) {
  const shrink::Node node{0, bounds.min, bounds.max, bounds.origin, 1, Kind::integer, bounds.role};
  if (seed_ < 4 && nudge_ == 0)
    return seed_ < 2 ? shrink::nth_value(node, seed_ + 1) : seed_ == 2 ? bounds.max : bounds.min;
  // Each number of digits is as likely as another.
  const std::uint64_t width = bounds.max - bounds.min;
  const std::uint64_t dropped =
      random_.below(static_cast<unsigned>(std::bit_width(width | 2U)) - 1);
  return shrink::nth_value(node, random_.up_to(width) >> dropped);
}

double RecordChooser::scattered(const RealBounds& bounds) {
  if (seed_ < 4 && nudge_ == 0)
    return std::array{bounds.origin + 1, bounds.origin - 1, bounds.max, bounds.min}[seed_];
  if (seed_ == 4 && std::isinf(bounds.max)) return std::nan("");
  const double share = std::ldexp(static_cast<double>(random_.next()), -64);
  if (const double width = bounds.max - bounds.min; std::isfinite(width))
    return bounds.min + share * width;
  return bounds.origin + std::ldexp(share - 0.5, static_cast<int>(random_.below(40)));
}

std::uint64_t RecordChooser::scattered_length() {
  if (purpose_ == Purpose::mutating)
    return random_.up_to(std::uint64_t{1} << random_.below(frames_.back().scatters ? 4 : 6));
  return 1 + (frames_.back().scatters ? random_.below(3) : seed_ * seed_ / 4);
}

std::uint64_t RecordChooser::integer(const Bounds& bounds) {
  const shrink::Node* node = take_inner(Kind::integer);
  if (node == nullptr && scatters_) return scattered(bounds);
  if (node == nullptr) {
    return shrink::nth_value(
        {0, bounds.min, bounds.max, bounds.origin, 1, Kind::integer, bounds.role}, fill_);
  }
  const std::uint64_t value = node->value;
  check(node, bounds.contains(value));
  if (bounds.contains(value)) return value;
  return bounds.min - value < value - bounds.max ? bounds.min : bounds.max;
}

double RecordChooser::real(const RealBounds& bounds) {
  const shrink::Node* node = take_inner(Kind::real);
  const double wanted = node != nullptr ? std::bit_cast<double>(node->value)
                        : scatters_     ? scattered(bounds)
                                        : bounds.origin + static_cast<double>(fill_);
  if (std::isnan(wanted)) {
    check(node, std::isinf(bounds.max));
    return std::isinf(bounds.max) ? wanted : bounds.origin;
  }
  double value = std::clamp(wanted, bounds.min, bounds.max);
  if (bounds.single) value = static_cast<float>(value);
  // A token may hold a value that 0.1.0 made in error: -0.0, or a float rounded out of its bounds.
  const auto single = static_cast<float>(wanted);
  if (purpose_ == Purpose::replaying && node != nullptr && bounds.single && single == wanted &&
      std::nextafter(single, static_cast<float>(value)) == value)
    return wanted;
  if (purpose_ != Purpose::replaying && !bounds.contains(value)) value = bounds.min;
  if (node != nullptr) check(node, value == wanted);
  return value;
}

std::span<const std::uint64_t> RecordChooser::fill(const Bounds& bounds, Lengths lengths,
                                                   Arrangement /*arrangement*/) {
  values_.resize(length(lengths, {}).length);
  // Nearly always the record fits, and a large case is read many times.
  Frame& frame = frames_.back();
  const std::size_t most =
      source_->is_frozen() ? 0 : std::min(values_.size(), frame.end - frame.next);
  const shrink::Nodes nodes = guide_.subspan(frame.next, most);
  std::size_t fitting = 0;
  for (; fitting < most && nodes[fitting].kind == Kind::integer &&
         bounds.contains(nodes[fitting].value);
       ++fitting) {
    values_[fitting] = nodes[fitting].value;
  }
  frame.next += fitting;
  position_ += fitting;
  for (std::uint64_t& value : std::span(values_).subspan(fitting)) value = integer(bounds);
  frames_.pop_back();
  return values_;
}

std::size_t RecordChooser::branch(Alternatives alternatives) {
  const shrink::Node* node = take();
  const bool is_branch = node != nullptr && node->kind == Kind::branch;
  check(node, is_branch && node->value < alternatives.count);
  // Only the outermost missing branch is nudged, so that a recursion ends.
  const std::uint64_t wanted =
      is_branch       ? node->value
      : may_scatter() ? (frames_.back().scatters ? random_.next() : seed_ + 1) % alternatives.count
      : node == nullptr && frames_.back().fill == 0 && !scatters_ ? fill_
                                                                  : 0;
  go_into(node, Kind::branch);
  return std::min<std::uint64_t>(wanted, alternatives.count - 1);
}

ChosenLength RecordChooser::length(Lengths lengths, Members /*members*/) {
  const shrink::Node* node = take_inner(Kind::sequence);
  const std::uint64_t wanted = node != nullptr ? node->value
                               : may_scatter() ? lengths.min + scattered_length()
                                               : lengths.min + (fill_ > 0 && !scatters_ ? 1 : 0);
  const std::size_t count = std::clamp<std::uint64_t>(wanted, lengths.min, lengths.max);
  if (node != nullptr) check(node, count == wanted);
  if (count > most_nodes_) source_->overflow(false);
  fill_ -= std::min<std::uint64_t>(fill_, 1);
  go_into(node, Kind::sequence);
  return {count};
}

std::uint64_t RecordChooser::enter(Scope scope, std::uint64_t detail) {
  if (scope == Scope::draw || scope == Scope::inner_draw) {
    enter_draw(detail, scope == Scope::inner_draw);
  } else if (scope == Scope::parts) {
    const shrink::Node* node = take();
    check(node, node != nullptr && node->kind == Kind::sequence);
    go_into(node, Kind::sequence);
  } else if (scope == Scope::group || scope == Scope::extension) {
    const shrink::Node* node = take();
    const bool is_group = node != nullptr && node->kind == Kind::group;
    const bool is_older = scope == Scope::extension && node != nullptr && !is_group;
    check(node, is_group || is_older);
    go_into(node, Kind::group);
    frames_.back().unrecorded = frames_.back().unrecorded || is_older;
  }
  return 0;
}

void RecordChooser::leave(Scope scope, std::uint64_t /*detail*/, std::uint64_t /*mark*/) {
  if (scope == Scope::retries) {
    nudge_ = 0;
  } else if (scope != Scope::lazy && scope != Scope::resize) {
    frames_.pop_back();
  }
}

// A mended law may draw more than the recorded case reached, and takes the simplest values there.
void RecordChooser::enter_draw(std::uint64_t key, bool nested) {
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
  scatters_ = false;
  go_into(node, Kind::draw);
  frames_.back().unrecorded = node == nullptr;
  if (node != nullptr) ++position_;
}

// A value that came from the record would only be refused again. One that was filled in can be
// the next simplest.
bool RecordChooser::retry(std::size_t position, std::size_t attempt) {
  if (position != position_) return false;
  Frame& frame = frames_.back();
  if (frame.next > 0 && guide_[frame.next - 1].kind == Kind::blank) --frame.next;
  nudge_ = attempt;
  return true;
}

}  // namespace lawful::detail
