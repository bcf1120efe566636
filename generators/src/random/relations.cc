// How a fresh value comes to resemble an earlier one of the same case.
#include <algorithm>
#include <cmath>

#include "integer_picker.h"
#include "lawful/detail/random_chooser.h"
#include "words.h"

namespace lawful::detail {
namespace {

// A long value is not repeated where many members could each repeat it, past this many choices.
constexpr std::size_t most_repeated = 80000;

}  // namespace

// A number that follows a container of its like is mostly a key into it. Two keys are most
// telling when they are close in order.
std::uint64_t RandomChooser::pick_member(const Bounds& bounds) {
  IntegerPicker picker{random_, bounds, style_, history(position_), pool_, memory_.integer};
  const bool second =
      std::exchange(memory_.picked_member, true) && !picker.random.one_in(is_past_start_ ? 5 : 8);
  memory_.integer =
      second ? picker.close_in_order(is_past_start_ ? 6 : 3) : picker.pick(Mode::earlier);
  random_ = picker.random;
  if (second && is_past_start_ && random_.one_in(6))
    memory_.integer = picker.fit(memory_.integer + 2 * random_.below(2) - 1);
  // Or it is an index, or a count.
  const std::uint64_t length = memory_.sequence.end - memory_.sequence.begin + random_.below(3) - 1;
  if (memory_.sequence.end > 0 && bounds.contains(length) && random_.one_in(32))
    memory_.integer = length;
  return logged(memory_.integer);
}

// The same the other way round: a container that follows a number of its like mostly holds it, and
// often at an end.
void RandomChooser::plant_key(const Bounds& bounds, std::span<std::uint64_t> values) {
  if (!bounds.contains(memory_.key) || !random_.one_in(std::max(room_.siblings, 2U))) return;
  const std::uint64_t place =
      random_.one_in(4) ? random_.below(2) * (values.size() - 1) : random_.below(values.size());
  values[place] = memory_.key;
}

// An earlier sequence again: whole, or a piece of it, or inside a longer one, or with one place
// changed, cut or added. For text, the earlier sequence may be one of the user's.
std::span<const std::uint64_t> RandomChooser::copy_earlier(const Bounds& bounds, Lengths lengths) {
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
  if (copy.empty() || copy.size() * room_.siblings > most_repeated) return {};
  const auto place = [&](std::size_t count) {
    return copy.begin() + static_cast<std::ptrdiff_t>(random_.below(count));
  };
  IntegerPicker picker{Random(random_.next()), bounds, style_, copy, pool_, memory_.integer};
  const std::uint64_t other = pick_integer(picker);
  picker.history = {};
  // It may have come first, and be what is looked for in this one.
  const auto add_some = [&](bool in_front) {
    std::vector<std::uint64_t> more(1 + random_.below(8));
    fill_integers(picker, more);
    copy.insert(in_front ? copy.begin() : copy.end(), more.begin(), more.end());
  };
  switch (random_.below(15)) {
    case 8: add_some(true); [[fallthrough]];
    case 9: add_some(false); break;
    case 10: add_some(true); break;
    case 0: copy.erase(copy.begin(), place(copy.size())); [[fallthrough]];
    case 1: copy.erase(place(copy.size()) + 1, copy.end()); break;
    case 2: copy.erase(copy.begin(), place(copy.size())); break;
    case 3: copy.erase(place(copy.size())); break;
    case 4: copy.insert(place(copy.size() + 1), other); break;
    case 5: *place(copy.size()) = other; break;
    case 6: std::ranges::reverse(copy); break;
    case 7:
    case 12: *place(copy.size()) ^= bounds.role == Role::plain ? 1 : 'a' ^ 'A'; break;
    case 11: *place(copy.size()) += 1; break;
    default: break;
  }
  if (copy.size() < lengths.min || copy.size() > lengths.max ||
      !std::ranges::all_of(copy, [&](std::uint64_t value) { return bounds.contains(value); })) {
    return {};
  }
  return logged(copy);
}

// For laws about equality and order: the same real, the other zero, or the next of a row of reals
// that are one short step apart. The step is the same throughout a case, so that a tolerance of
// about that size ties each to the next, but not to the one after.
double RandomChooser::nearly(double earlier, const RealBounds& bounds) {
  Random of_case(style_.seed());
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
void RandomChooser::recase(const Bounds& bounds, std::size_t length) {
  if (bounds.role == Role::index || !random_.one_in(4)) return;
  for (std::uint64_t& character : std::span(log_.get() + position_ - length, length)) {
    const std::uint64_t lower = character | ('a' ^ 'A');
    if (lower >= 'a' && lower <= 'z' && bounds.contains(character ^ ('a' ^ 'A')) &&
        !random_.one_in(4))
      character ^= 'a' ^ 'A';
  }
}

void RandomChooser::enter_part(std::uint64_t type) {
  const unsigned habit = style_.dice.echo;
  const std::uint64_t bits = random_.next();
  if (echoing() || is_winding_down() || (bits & 7U) >= (habit == 0 ? 2 : habit == 3 ? 7 : 4))
    return;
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
  if (found != nullptr && (found->end - found->begin) * room_.siblings <= most_repeated) {
    echo_ = *found;
    echo_differs_at_ = (bits >> 5U & 1U) == 0 || habit == 3
                           ? echo_.end
                           : echo_.begin + scaled(bits, echo_.end - echo_.begin);
    echo_start_ = position_;
  }
}

void RandomChooser::leave_part(std::uint64_t type, std::size_t start) {
  if (start == echo_start_ && type == echo_.type) echo_.end = 0;
  parts_[part_count_++ % parts_.size()] = {type, start, position_};
}

void RandomChooser::take_back(std::size_t position) {
  position_ = position;
  memory_.streak_count = 0;
  while (!new_lengths_.empty() && new_lengths_.back().position > position) new_lengths_.pop_back();
  echo_.end = 0;
  if (memory_.sequence.end > position) memory_.sequence = {};
  while (part_count_ > first_part_ && parts_[(part_count_ - 1) % parts_.size()].end > position) {
    parts_[--part_count_ % parts_.size()] = {};
  }
}

}  // namespace lawful::detail
