// The calls that take two containers: copies, moves, swaps and comparisons.
#include <algorithm>

#include "lawful/body.h"
#include "step.h"

namespace lawful::detail::catalogue {

bool empty_out(const Study& study, Specimen& specimen) {
  if (study.clearing == nullptr) return false;
  Reply reply;
  study.clearing->form->call({.container = specimen.object()}, reply);
  specimen.expect({}, "Once it has been cleared, the container");
  return true;
}

Specimen Step::draw_other() {
  std::vector<Element> contents = draw("other", study_.many_elements);
  return Specimen::holding(type_, contents, false, [&] { return draw("spare", study_.elements); });
}

// Makes a few changes to one container, which must leave any bystander as it was.
void Step::use_afterwards(Specimen& changed, Specimen* bystander, const char* role) {
  for (int left = study_.changes ? draw("changes afterwards", gen::integer<int>(0, 3)) : 0;
       left > 0; --left) {
    const Named& form = *draw("then", *study_.changes);
    const std::size_t position = draw("at", gen::integer<std::size_t>(0, 100));
    Element element = draw("with", study_.elements);
    Step step(study_, changed, form, position, element);
    step.may_share = bystander != nullptr;
    step.take();
    if (bystander != nullptr) bystander->expect(bystander->entries(), role);
  }
}

void Step::reuse(Specimen& moved_from) {
  moved_from.expect_valid("After it has been moved from, the container");
  // Its comparator may have gone with its elements.
  const bool is_usable = !(type_.is_keyed && type_.is_made_by_user);
  if (is_usable && empty_out(study_, moved_from))
    use_afterwards(moved_from, &specimen_,
                   "After a change to the one that it was moved from, the container");
}

bool Step::take_on_two() {
  const bool constructs = effect_.verb == Effect::copy || effect_.verb == Effect::move;
  std::optional<Specimen> other;
  if (!constructs) operands_.other = other.emplace(draw_other()).object();
  call();
  // The run goes on with the new container, so that later steps try it.
  if (constructs)
    other = std::exchange(specimen_, Specimen(type_, std::exchange(reply_.made, nullptr)));
  Entries taken = other->entries();
  const bool is_copy = effect_.verb == Effect::copy || effect_.verb == Effect::copy_assign;
  const bool swaps = effect_.verb == Effect::swap || effect_.verb == Effect::swap_freely;
  // A vector's own `swap` moves no element, unless one of the two keeps some inside itself.
  const bool swaps_storage = effect_.verb == Effect::swap && type_.grows_in_place &&
                             type_.capacity != nullptr && specimen_.has_storage_apart() &&
                             other->has_storage_apart();
  for (Entry& entry : taken)
    entry.stays_put = swaps_storage || (swaps && type_.stability != Stability::none);
  specimen_.expect(std::move(taken), is_copy ? "The copy" : "The container");

  if (swaps) {
    other->expect(std::move(expected_), "The other container");
    use_afterwards(*other, &specimen_,
                   "After a change to the one that it was swapped with, the container");
  } else if (is_copy) {
    other->expect(other->entries(), "The original");
    draw("the original changes", gen::any<bool>())
        ? use_afterwards(*other, &specimen_, "After a change to its original, the copy")
        : use_afterwards(specimen_, &*other, "After a change to its copy, the original");
  } else {
    reuse(*other);
  }
  return true;
}

bool Step::take_comparison() {
  // The other is mostly much the same: a stretch of it is left out, or gives way to new elements.
  std::vector<Element> contents;
  for (const Entry& entry : expected_)
    contents.push_back(type_.clone(entry.first.get(), entry.second.get()));
  const std::size_t at = position_ % (size() + 1);
  const auto gap = static_cast<std::ptrdiff_t>(
      std::min(size() - at, draw("left out", gen::element<std::size_t>({0, 1, 2, 1000}))));
  const auto from = contents.erase(contents.begin() + static_cast<std::ptrdiff_t>(at),
                                   contents.begin() + static_cast<std::ptrdiff_t>(at) + gap);
  if (draw("the element is put in", gen::any<bool>())) {
    // A map may differ in one value alone.
    if (gap > 0 && type_.second && type_.set_key != nullptr &&
        draw("under the old key", gen::any<bool>()))
      type_.set_key(element_.value.get(), expected_[at].key);
    contents.insert(from, type_.clone(element_.seen.first, element_.seen.second));
  }
  if (type_.is_keyed && draw("in reverse", gen::any<bool>())) std::ranges::reverse(contents);
  Specimen other =
      Specimen::holding(type_, contents, false, [&] { return draw("spare", study_.elements); });
  operands_.other = other.object();

  const auto equal = [&](const Entry& a, const Entry& b) {
    return type_.first.equal(a.key, b.key) &&
           (!type_.second || type_.second->equal(a.second.get(), b.second.get()));
  };
  const auto less = [&](const Entry& a, const Entry& b) {
    return type_.first.less(a.key, b.key) || (type_.second && !type_.first.less(b.key, a.key) &&
                                              type_.second->less(a.second.get(), b.second.get()));
  };
  const Entries& left = expected_;
  const Entries& right = other.entries();
  // NaN has no order, and a container may take an element to be equal to itself.
  const auto is_odd = [&](const Entry& entry) { return !equal(entry, entry); };
  if (std::ranges::any_of(left, is_odd) || std::ranges::any_of(right, is_odd)) return false;
  const bool is_hashed = type_.is_keyed && !type_.is_sorted;
  if (is_hashed && effect_.verb > Effect::not_equal) return false;
  if (is_described()) note("other = ", text_of(type_, right));
  call();

  if (effect_.verb <= Effect::not_equal) {
    const bool same = is_hashed ? std::ranges::is_permutation(left, right, equal)
                                : std::ranges::equal(left, right, equal);
    expect_flag(same == (effect_.verb == Effect::equal));
    return true;
  }
  const bool before = std::ranges::lexicographical_compare(left, right, less);
  const bool after = std::ranges::lexicographical_compare(right, left, less);
  const Verb verb = effect_.verb;
  if (verb == Effect::three_way) expect_number(before ? 0 : after ? 2 : 1);
  expect_flag(verb == Effect::less            ? before
              : verb == Effect::greater       ? after
              : verb == Effect::less_or_equal ? !after
                                              : !before);
  return true;
}

}  // namespace lawful::detail::catalogue
