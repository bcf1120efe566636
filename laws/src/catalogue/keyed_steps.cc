// The calls of a set or a map.
#include <algorithm>
#include <ranges>

#include "lawful/body.h"
#include "step.h"

namespace lawful::detail::catalogue {

bool Step::take_on_keyed() {
  // Left to chance, a key would seldom be one that the container has.
  const bool has_key = effect_.what == Effect::one || effect_.what == Effect::own_value;
  if (has_key && size() > 0 && type_.set_key != nullptr &&
      draw("its key is one that is there", gen::any<bool>()))
    type_.set_key(element_.value.get(),
                  expected_[draw("that of", gen::integer<std::size_t>(0, size() - 1))].key);
  pin(0, false);
  if (effect_.verb <= Effect::index) return take_add();
  if (effect_.verb == Effect::at_key || effect_.verb >= Effect::count) return take_lookup();

  if (effect_.verb == Effect::erase_key || effect_.verb == Effect::extract_key) {
    if (!choose_added(1)) return false;
    const std::vector<std::size_t> places = specimen_.matches_in(expected_, added_[0].key).places;
    // Which of several `extract` takes is not specified for a hash table.
    if (effect_.verb == Effect::extract_key && places.size() > 1) return false;
    for (const std::size_t at : places | std::views::reverse) expected_.erase(place(at));
    call();
    specimen_.expect(std::move(expected_));
    expect_number(places.size());
    return true;
  }

  Specimen other = draw_other();
  operands_.other = other.object();
  Entries rest;
  if (effect_.verb == Effect::transfer) {
    if (size() == 0 || other.size() == other.limit()) return false;
    operands_.position = position_ % size();
    rest = other.entries();
    other.add_to(rest, expected_[operands_.position]);
    expected_.erase(place(operands_.position));
  } else {
    if (other.size() > room()) return false;
    for (const Entry& entry : other.entries()) {
      if (!specimen_.add_to(expected_, entry).second) rest.push_back(entry);
    }
  }
  call();
  specimen_.expect(std::move(expected_), "The container", true);
  other.expect(std::move(rest), "The other container", true);
  return true;
}

bool Step::take_add() {
  if (!choose_added(room())) return false;
  for (Entry& entry : added_) entry.stays_put = false;
  if (effect_.what == Effect::several || effect_.what == Effect::listed) {
    specimen_.add_all_to(expected_, added_);
    call();
    specimen_.expect(std::move(expected_), "The container", true);
    return true;
  }

  Entry entry = added_[0];
  if (effect_.verb == Effect::index) {
    const Element blank = type_.blank();
    entry.second = {type_.second->keep(blank.seen.first), type_.second->drop};
  }
  // A hint is most telling when it is right, or nearly.
  std::optional<std::size_t> hint;
  if (effect_.where == Effect::at) {
    const std::size_t near = specimen_.matches_in(expected_, entry.key).lower + position_ % 4;
    hint = operands_.position = position_ % 8 < 4 ? std::clamp<std::size_t>(near, 1, size() + 1) - 1
                                                  : position_ % (size() + 1);
  }
  const auto [at, is_new] = specimen_.add_to(expected_, entry, hint);
  if (effect_.verb == Effect::put) expected_[at].second = entry.second;
  const Entry wanted = expected_[at];
  if (effect_.verb == Effect::index) may_return(wanted.second);
  call();

  // Some containers give up on a hint that is wrong, and put a duplicate after its equals.
  const bool is_loose = type_.keeps_duplicates && hint && *hint != at;
  specimen_.expect(std::move(expected_), "The container", is_loose);
  expect_flag(is_new);
  if (effect_.verb == Effect::try_add && !is_new &&
      !type_.second->matches(entry.second.get(), element_.seen.second))
    fail("argument", form_.name + " used up its argument, though the key was there already.");
  const auto is_wanted = [&](const Entry& each) {
    return same_part(type_.first, each.first.get(), wanted.first.get()) &&
           (!type_.second || same_part(*type_.second, each.second.get(), wanted.second.get()));
  };
  const Entries& entries = specimen_.entries();
  if (type_.is_sorted && !is_loose) {
    expect_position(reply_.position, at);
  } else if (reply_.position &&
             (*reply_.position >= size() || !is_wanted(entries[*reply_.position]))) {
    expect_position(
        reply_.position,
        static_cast<std::size_t>(std::ranges::find_if(entries, is_wanted) - entries.begin()));
  }
  return true;
}

bool Step::take_lookup() {
  choose_added(1);
  const auto [places, lower] = specimen_.matches_in(expected_, added_[0].key);
  const std::size_t first = places.empty() ? lower : places[0];
  if (effect_.verb == Effect::at_key && !places.empty()) may_return(expected_[first].second);
  if (effect_.verb == Effect::at_key && places.empty()) {
    if (!is_refused())
      fail("bounds", form_.name + " did not throw std::out_of_range for a key that is not there.");
  } else {
    call();
  }
  if (effect_.verb == Effect::count) {
    expect_number(places.size());
  } else if (effect_.verb == Effect::find) {
    const bool is_one_of_them = reply_.position && std::ranges::count(places, *reply_.position) > 0;
    if (!is_one_of_them) expect_position(reply_.position, places.empty() ? size() : first);
    expect_flag(!places.empty());
  } else if (effect_.verb != Effect::at_key) {
    expect_position(reply_.position,
                    effect_.verb == Effect::upper_bound ? first + places.size() : first);
    expect_position(reply_.end, first + places.size());
    if (!places.empty() && places.back() + 1 != first + places.size())
      fail("adjacent",
           "Elements with the same key are not next to each other: " + text_of(type_, expected_));
  }
  specimen_.expect(std::move(expected_));
  return true;
}

}  // namespace lawful::detail::catalogue
