// What all steps share, and the calls that any container has.
#include "step.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "lawful/body.h"
#include "lawful/tracked.h"

namespace lawful::detail::catalogue {

Step::Step(const Study& study, Specimen& specimen, const Named& form, std::size_t position,
           Element& element, unsigned copy_that_throws)
    : study_(study),
      type_(study.type),
      specimen_(specimen),
      form_(form),
      effect_(form.form->effect),
      position_(position),
      element_(element),
      copy_that_throws_(copy_that_throws),
      operands_{.container = specimen.object(), .element = element.value.get()},
      expected_(specimen.entries()) {}

// A check may fail before the container that the call made has an owner.
Step::~Step() {
  if (reply_.made != nullptr) type_.destroy(reply_.made);
}

bool Step::take() {
  return effect_.verb <= Effect::remove      ? take_common()
         : effect_.verb <= Effect::swap      ? take_on_two()
         : effect_.verb <= Effect::three_way ? take_comparison()
         : effect_.verb < Effect::add        ? take_on_sequence()
                                             : take_on_keyed();
}

bool Step::choose_added(std::size_t room) {
  const Effect::What what = effect_.what;
  if (what == Effect::nothing) return true;
  const bool is_own =
      what == Effect::own || what == Effect::own_copies || what == Effect::own_value;
  if (is_own && size() == 0) return false;
  if (is_own) operands_.own = draw("own", gen::integer<std::size_t>(0, size() - 1));

  if (what == Effect::several || what == Effect::listed) {
    range_ = draw("range", what == Effect::listed ? study_.listed_elements : study_.many_elements);
    if (what == Effect::listed && room < range_.size()) return false;
    if (range_.size() > room)
      range_.erase(range_.begin() + static_cast<std::ptrdiff_t>(room), range_.end());
    operands_.elements = range_;
    for (const Element& element : range_) added_.push_back(entry_of(type_, element.seen));
    return true;
  }
  std::size_t count = 1;
  if (what == Effect::copies || what == Effect::own_copies || what == Effect::blanks) {
    // A resize takes its size from the position.
    if (effect_.verb != Effect::resize)
      operands_.count = std::min(room, draw("count", gen::integer<std::size_t>(0, 100)));
    count = effect_.verb == Effect::resize ? room : operands_.count;
  }
  if (count > room) return false;
  Entry entry = what == Effect::blank || what == Effect::blanks
                    ? entry_of(type_, type_.blank().seen)
                : is_own && what != Effect::own_value ? expected_[operands_.own]
                                                      : entry_of(type_, element_.seen);
  if (what == Effect::own_value) entry.second = expected_[operands_.own].second;
  added_.assign(count, entry);
  return true;
}

void Step::pin(std::size_t first_moved, bool is_at_an_end) {
  if (may_share) return;
  const bool all = type_.stability == Stability::always ||
                   (type_.stability == Stability::at_ends && is_at_an_end);
  for (std::size_t at = 0; at < expected_.size(); ++at)
    expected_[at].stays_put =
        all || (type_.grows_in_place && type_.capacity != nullptr && at < first_moved);
}

void Step::call() {
  if (is_described()) {
    std::string operands = effect_.where >= Effect::at ? ", at " + show(operands_.position) : "";
    if (effect_.where == Effect::range) operands += " to " + show(operands_.end);
    if (!added_.empty()) operands += ", with " + text_of(type_, added_);
    note(form_.name, " on ", text_of(type_, specimen_.entries()), operands);
  }
  reply_.take_lent = [this, at = std::size_t{0}](Seen seen) mutable {
    const Entry& given = added_[at++];
    if (!type_.first.matches(given.first.get(), seen.first) ||
        (type_.second && !type_.second->matches(given.second.get(), seen.second)))
      fail("argument", form_.name + " changed an argument that it should only have copied.");
  };
  struct Disarm {
    ~Disarm() { throw_from_copy(0); }
  } const disarm;
  try {
    throw_from_copy(copy_that_throws_);
    form_.form->call(operands_, reply_);
  } catch (const Tracked::CopyFailed&) {
    throw Interrupted{};
  }
  // A damaged container is not worth looking at, and may not be safe to.
  if (!case_is_clean()) throw Discard{};
}

bool Step::is_refused() {
  try {
    call();
    return false;
  } catch (const std::out_of_range&) {
    return true;
  }
}

void Step::expect_position(std::optional<std::size_t> actual, std::size_t wanted) const {
  // In a circular list, the place before the first is the end.
  if (!actual || *actual == wanted || (wanted == Reply::outside && *actual == size())) return;
  fail("position", form_.name + " returned an iterator to " +
                       (*actual == Reply::outside ? "no element" : "place " + show(*actual)) +
                       ", and not to place " + show(wanted) + ".");
}

void Step::expect_number(std::size_t wanted) const {
  if (reply_.number && *reply_.number != wanted)
    fail("number",
         form_.name + " returned " + show(*reply_.number) + ", and not " + show(wanted) + ".");
  expect_flag(wanted > 0);
}

void Step::expect_flag(bool wanted) const {
  if (reply_.flag && *reply_.flag != wanted)
    fail("flag", form_.name + " gave " + show(*reply_.flag) + ".");
}

void Step::may_return(const std::shared_ptr<void>& wanted) {
  reply_.take_element = [this, wanted](Seen seen) {
    throw_from_copy(0);
    const PartType& part = type_.second ? *type_.second : type_.first;
    if (part.matches(wanted.get(), seen.first)) return;
    const std::shared_ptr<void> actual(part.keep(seen.first), part.drop);
    fail("element", form_.name + " returned " + part.text(actual.get()) + ", and not " +
                        part.text(wanted.get()) + ".");
  };
}

bool Step::take_common() {
  switch (effect_.verb) {
    case Effect::erase: return take_erase();
    case Effect::holds:
      operands_.count = position_;
      if (type_.is_keyed) pin(0, false);
      call();
      expect_flag(true);
      break;
    case Effect::clear:
      expected_.clear();
      call();
      break;
    case Effect::reserve: {
      operands_.count = std::min(position_ * 2, specimen_.limit());
      const bool has_room =
          type_.capacity != nullptr && operands_.count <= type_.capacity(specimen_.object());
      pin(has_room ? size() : 0, false);
      call();
      if (type_.capacity != nullptr && type_.capacity(specimen_.object()) < operands_.count)
        fail("capacity", "After reserve(" + show(operands_.count) + "), the capacity is " +
                             show(type_.capacity(specimen_.object())) + ".");
      if (type_.bucket_count != nullptr) fill_what_is_reserved();
      break;
    }
    case Effect::remove: {
      if (!choose_added(1)) return false;
      pin(0, false);
      const std::size_t removed = std::erase_if(expected_, [&](const Entry& entry) {
        return type_.first.equal(entry.key, added_[0].key);
      });
      call();
      expect_number(removed);
      break;
    }
    default: {  // It is `assign` or `build`.
      if (!choose_added(specimen_.limit())) return false;
      expected_.clear();
      type_.is_keyed ? specimen_.add_all_to(expected_, added_) : void(expected_ = added_);
      call();
      if (effect_.verb == Effect::build)
        specimen_ = Specimen(type_, std::exchange(reply_.made, nullptr));
      // A number alone may as well be a capacity.
      const bool may_be_empty = effect_.verb == Effect::build && effect_.what == Effect::blanks;
      if (may_be_empty && type_.size != nullptr && type_.size(specimen_.object()) == 0)
        expected_.clear();
    }
  }
  specimen_.expect(std::move(expected_), "The container",
                   effect_.verb == Effect::assign || effect_.verb == Effect::build);
  return true;
}

void Step::fill_what_is_reserved() {
  if (type_.append == nullptr || !type_.first.is_copied) return;
  const std::size_t buckets = type_.bucket_count(specimen_.object());
  for (const Element& element : draw("then put in", study_.many_elements)) {
    if (expected_.size() >= operands_.count) break;
    specimen_.add_to(expected_, entry_of(type_, element.seen));
    type_.append(specimen_.object(), element.value.get());
    if (type_.bucket_count(specimen_.object()) != buckets)
      fail("capacity", "After reserve(" + show(operands_.count) + "), it grew again at a size of " +
                           show(expected_.size()) + ".");
  }
}

bool Step::take_erase() {
  if (size() == 0 && effect_.where != Effect::range) return false;
  const std::size_t from = operands_.position = effect_.where == Effect::front  ? 0
                                                : effect_.where == Effect::back ? size() - 1
                                                : effect_.where == Effect::range
                                                    ? position_ % (size() + 1)
                                                    : position_ % size();
  operands_.end = from + (effect_.where == Effect::range
                              ? draw("count", gen::integer<std::size_t>(0, size() - from))
                              : 1);
  if (effect_.where <= Effect::back) may_return(expected_[from].first);
  pin(from, from == 0 || operands_.end == size());
  expected_.erase(place(from), place(operands_.end));
  const Entries in_old_order = type_.is_keyed && !type_.is_sorted ? expected_ : Entries();
  call();
  specimen_.expect(std::move(expected_));
  expect_flag(true);
  // A hash table may fill the gap from elsewhere, and then any place of its own will do.
  const bool is_reordered =
      !in_old_order.empty() &&
      !std::ranges::equal(in_old_order, specimen_.entries(), {}, &Entry::first, &Entry::first);
  if (!is_reordered || reply_.position == Reply::outside) expect_position(reply_.position, from);
  return true;
}

}  // namespace lawful::detail::catalogue
