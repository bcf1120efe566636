// The calls of a sequence.
#include <algorithm>

#include "lawful/body.h"
#include "step.h"

namespace lawful::detail::catalogue {

bool Step::take_on_sequence() {
  const bool is_between = effect_.verb == Effect::insert || effect_.verb == Effect::splice;
  const std::size_t places = is_between ? size() + 1 : size();
  if (effect_.where != Effect::nowhere && places == 0) return false;
  const std::size_t at = operands_.position = effect_.where <= Effect::front  ? 0
                                              : effect_.where == Effect::back ? places - 1
                                                                              : position_ % places;
  const auto has_capacity_for = [&](std::size_t count) {
    return type_.capacity != nullptr && count <= type_.capacity(specimen_.object());
  };
  const auto less = [&](const Entry& a, const Entry& b) { return type_.first.less(a.key, b.key); };
  const auto equal = [&](const Entry& a, const Entry& b) {
    return type_.first.equal(a.key, b.key);
  };
  const auto has_nan = [&](const Entries& entries) {
    return std::ranges::any_of(entries, [&](const Entry& entry) { return !equal(entry, entry); });
  };

  switch (effect_.verb) {
    case Effect::insert:
      if (!choose_added(room())) return false;
      pin(has_capacity_for(size() + added_.size()) ? at : 0, at == 0 || at == size());
      expected_.insert(place(at), added_.begin(), added_.end());
      if (effect_.where <= Effect::back && added_.size() == 1) may_return(added_[0].first);
      call();
      specimen_.expect(std::move(expected_));
      expect_flag(true);
      // `insert_after` returns the last that it put in, or the one before them.
      expect_position(reply_.position,
                      effect_.where == Effect::after ? at + added_.size() - 1 : at);
      return true;
    case Effect::read:
      may_return(expected_[at].first);
      call();
      break;
    case Effect::read_past_end:
      operands_.position =
          position_ % 3 == 2 ? ~std::size_t{0} - position_ : size() + position_ % 3;
      if (!is_refused())
        fail("bounds", form_.name + " did not throw std::out_of_range for " +
                           show(operands_.position) + ", with a size of " + show(size()) + ".");
      break;
    case Effect::write:
      choose_added(1);
      expected_[at] = added_[0];
      call();
      break;
    case Effect::fill:
      choose_added(1);
      expected_.assign(size(), added_[0]);
      call();
      break;
    case Effect::resize:
      operands_.count = std::min(position_, specimen_.limit());
      if (!choose_added(operands_.count - std::min(operands_.count, size()))) return false;
      pin(has_capacity_for(operands_.count) ? size() : 0, true);
      expected_.resize(std::min(operands_.count, size()));
      expected_.insert(expected_.end(), added_.begin(), added_.end());
      call();
      break;
    case Effect::unique: {
      const auto repeated = std::ranges::unique(expected_, equal);
      const std::size_t removed = repeated.size();
      expected_.erase(repeated.begin(), repeated.end());
      call();
      expect_number(removed);
      break;
    }
    case Effect::reverse:
    case Effect::sort:
      if (effect_.verb == Effect::sort && has_nan(expected_)) return false;
      pin(0, false);
      effect_.verb == Effect::sort ? void(std::ranges::stable_sort(expected_, less))
                                   : void(std::ranges::reverse(expected_));
      call();
      break;
    default: {  // It is `splice` or `merge_sorted`.
      Specimen other = draw_other();
      operands_.other = other.object();
      Entries rest = other.entries();
      const std::size_t count = effect_.what == Effect::one ? 1 : rest.size();
      const bool merges = effect_.verb == Effect::merge_sorted;
      if (count > rest.size() || count > room() ||
          (merges && (has_nan(rest) || has_nan(expected_))))
        return false;
      const auto taken = rest.begin() + static_cast<std::ptrdiff_t>(count);
      expected_.insert(merges ? expected_.end() : place(at), rest.begin(), taken);
      rest.erase(rest.begin(), taken);
      if (merges) std::ranges::stable_sort(expected_, less);
      pin(0, false);
      call();
      other.expect(std::move(rest), "The other container");
    }
  }
  specimen_.expect(std::move(expected_));
  return true;
}

}  // namespace lawful::detail::catalogue
