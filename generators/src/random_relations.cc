// How a fresh value comes to resemble an earlier one of the same case.
#include <algorithm>
#include <cmath>

#include "integer_picker.h"
#include "lawful/detail/random_source.h"

namespace lawful::detail {

// A number that follows a container of its like is mostly a key into it. Two keys are most
// telling when they are close in order.
std::uint64_t RandomSource::pick_member(const Bounds& bounds) {
  IntegerPicker picker{random_, bounds, style_, history(position_), pool_, memory_.integer};
  const bool second = std::exchange(memory_.picked_member, true) && !picker.random.one_in(8);
  memory_.integer = second ? picker.close_in_order() : picker.pick(Mode::earlier);
  random_ = picker.random;
  return logged(memory_.integer);
}

// An earlier sequence again: whole, or a piece of it, or with one place changed, cut or added.
// For text, the earlier sequence may be one of the user's.
std::span<const std::uint64_t> RandomSource::copy_earlier(const Bounds& bounds, Lengths lengths) {
  std::vector<std::uint64_t>& copy = scratch_;
  copy.clear();
  if (style_.rare == Mode::pool && bounds.role != Role::plain && !pool_->texts.empty()) {
    for (std::string_view text = pool_->texts[random_.below(pool_->texts.size())]; !text.empty();) {
      const Decoded next = first_unit(text, bounds);
      copy.push_back(next.code_point);
      text.remove_prefix(next.length);
    }
  } else {
    copy.assign(log_.get() + memory_.sequence.begin, log_.get() + memory_.sequence.end);
  }
  if (copy.empty()) return {};
  const auto place = [&](std::size_t count) {
    return copy.begin() + static_cast<std::ptrdiff_t>(random_.below(count));
  };
  IntegerPicker picker{Random(random_.next()), bounds, style_, copy, pool_, memory_.integer};
  const std::uint64_t other = pick_integer(picker);
  switch (random_.below(10)) {
    case 0: copy.erase(copy.begin(), place(copy.size())); [[fallthrough]];
    case 1: copy.erase(place(copy.size()) + 1, copy.end()); break;
    case 2: copy.erase(copy.begin(), place(copy.size())); break;
    case 3: copy.erase(place(copy.size())); break;
    case 4: copy.insert(place(copy.size() + 1), other); break;
    case 5: *place(copy.size()) = other; break;
    case 6: std::ranges::reverse(copy); break;
    case 7: *place(copy.size()) ^= bounds.role == Role::plain ? 1 : 'a' ^ 'A'; break;
    default: break;
  }
  if (copy.size() < lengths.min || copy.size() > lengths.max ||
      !std::ranges::all_of(copy, [&](std::uint64_t value) { return bounds.contains(value); })) {
    return {};
  }
  logged(copy.size());
  std::uint64_t* const values = extend_log(copy.size());
  std::ranges::copy(copy, values);
  return {values, copy.size()};
}

// For laws about equality and order: the same real, the other zero, or the next of a row of reals
// that are one short step apart. The step is the same throughout a case, so that a tolerance of
// about that size ties each to the next, but not to the one after.
double RandomSource::nearly(double earlier, const RealBounds& bounds) {
  Random of_case(style_.bits);
  if (of_case.one_in(2))
    return earlier == 0 && bounds.min < 0 && random_.one_in(2) ? -earlier : earlier;
  const int digits = bounds.single ? 26 : 55;
  const double scale = of_case.one_in(2) ? 1 : std::abs(earlier);
  const double next =
      earlier +
      std::ldexp(scale, 2 - static_cast<int>(of_case.below(static_cast<std::uint64_t>(digits))));
  return bounds.single ? static_cast<float>(next) : next;
}

// For the same laws: now and then, text that has just been repeated differs in the case of its
// letters, so that a caseless comparison finds the two equal though they are not identical.
void RandomSource::recase(const Bounds& bounds, std::size_t length) {
  if (bounds.role == Role::index || !random_.one_in(4)) return;
  for (std::uint64_t& character : std::span(log_.get() + position_ - length, length)) {
    const std::uint64_t lower = character | ('a' ^ 'A');
    if (lower >= 'a' && lower <= 'z' && bounds.contains(character ^ ('a' ^ 'A')) &&
        !random_.one_in(4))
      character ^= 'a' ^ 'A';
  }
}

void RandomSource::leave_draw() {
  memory_ = after_arguments_;
  lazy_calls_ = lazy_calls_of_arguments_;
  echo_.end = 0;
}

std::size_t RandomSource::enter_part(const void* type) {
  const unsigned habit = style_.relate_habit();
  const std::uint64_t bits = random_.next();
  if (echoing() || (bits & 7U) >= (habit == 0 ? 2 : habit == 3 ? 7 : 4)) return position_;
  // The latest part of this type, or one before it.
  const std::size_t known = std::min(part_count_ - first_part_, parts_.size());
  const Span* found = nullptr;
  std::uint64_t skip = habit == 3 ? 0 : bits >> 3U & 3U;
  for (std::size_t age = 1; age <= known; ++age) {
    const Span& part = parts_[(part_count_ - age) % parts_.size()];
    if (part.type != type) continue;
    found = &part;
    if (skip-- == 0) break;
  }
  if (found != nullptr) {
    echo_ = *found;
    slip_ = (bits >> 5U & 1U) == 0 || habit == 3
                ? echo_.end
                : echo_.begin + scaled(bits, echo_.end - echo_.begin);
    echo_start_ = position_;
  }
  return position_;
}

void RandomSource::leave_part(const void* type, std::size_t start) {
  if (start == echo_start_ && type == echo_.type) echo_.end = 0;
  parts_[part_count_++ % parts_.size()] = {type, start, position_};
}

void RandomSource::take_back(std::size_t position) {
  position_ = position;
  echo_.end = 0;
  if (memory_.sequence.end > position) memory_.sequence = {};
  while (part_count_ > first_part_ && parts_[(part_count_ - 1) % parts_.size()].end > position) {
    parts_[--part_count_ % parts_.size()] = {};
  }
}

}  // namespace lawful::detail
