// Passes that make up for a lower number with later ones: in a sum, a difference or a product.
#include <algorithm>
#include <numeric>

#include "bisect.h"
#include "elements.h"
#include "lawful/shrink/order.h"
#include "numbers.h"
#include "passes.h"

namespace lawful::shrink {
namespace {

Positions amounts_in(const Shrinker& s, std::size_t from, std::size_t to) {
  Positions amounts;
  for (std::size_t at = from; at < to; ++at) {
    if (is_amount(s[at])) amounts.push_back(at);
  }
  return amounts;
}

// The elements of one sequence, of which only the last few are to keep anything.
class Gathering {
 public:
  Gathering(Shrinker& s, std::size_t at) : s_(s), at_(at) { look(); }

  // Keeps the sum, in as few amounts as can hold it.
  bool pack() {
    Number rest = total_;
    int places = 0;
    for (const std::size_t at : amounts_) places = std::max(places, places_of(s_[at]));
    const Node& last = s_[amounts_.back()];
    if (may_wrap(last) && keep({sum_in(last, total_ - number_of(last), 0)})) return true;
    std::vector<std::uint64_t> values;
    for (auto at = amounts_.rbegin(); at != amounts_.rend() && rest * total_ > 0; ++at)
      rest -= number_in(s_[*at], values.emplace_back(value_near(s_[*at], rest, places)));
    return keep(values);
  }

  // Sets amounts to their bounds, which is enough for any threshold, and keeps the fewest.
  bool saturate() {
    if (std::ranges::any_of(amounts_, [&](std::size_t at) {
          return is_wide(s_[at]) || (may_wrap(s_[at]) && s_[at].min != 0);
        }))
      return false;
    const auto keep_last = [&](std::size_t count) -> Reply {
      if (count == 0 || count >= amounts_.size()) return Reply::rejected;
      std::vector<std::uint64_t> values;
      for (auto at = amounts_.rbegin(); values.size() < count; ++at)
        values.push_back(bound_of(s_[*at], total_));
      return keep(values) ? Reply::accepted : Reply::rejected;
    };
    const std::size_t fewer = busy_ - 1;
    // Of a large case, that first probe would put a copy of the whole record in the path.
    constexpr std::size_t many = 1000;
    if (fewer > many) return find_least(busy_, keep_last) <= fewer;
    return keep_last(fewer) && (find_least(fewer, keep_last), true);
  }

  bool is_worth_trying() const { return busy_ >= 2 && std::abs(total_) > near; }

 private:
  void look() {
    amounts_ = s_.has(at_) ? amounts_in(s_, at_, end_of(s_.best(), at_)) : Positions{};
    total_ = 0;
    busy_ = 0;
    for (const std::size_t at : amounts_) {
      total_ += number_of(s_[at]);
      busy_ += s_[at].value != 0 ? 1U : 0U;
    }
  }

  // `values` are those of the last amounts, from right to left.
  bool keep(const std::vector<std::uint64_t>& values) {
    const Reply reply = s_.offer([&](Draft& draft) {
      for (std::size_t i = 0; i < amounts_.size(); ++i) {
        const std::size_t at = amounts_[amounts_.size() - 1 - i];
        draft.set(at, i < values.size() ? values[i] : s_[at].origin);
      }
      Positions doomed = elements_of(s_, at_);
      std::erase_if(doomed, [&](std::size_t element) {
        return end_of(s_.best(), element) > amounts_[amounts_.size() - values.size()];
      });
      doomed.resize(std::min(doomed.size(), spare_in(s_, at_)));
      draft.erase(std::move(doomed));
    });
    if (reply) look();
    return static_cast<bool>(reply);
  }

  Shrinker& s_;
  std::size_t at_;
  Positions amounts_;
  Number total_ = 0;
  std::size_t busy_ = 0;  // The amounts that are not zero.
};

// Lowers a number as far as it will go while `later` ones are at their bounds.
bool lower_and_raise(Shrinker& s, std::size_t first, const Positions& later,
                     bool even_if_there = false) {
  const Node start = s[first];
  const std::size_t size = s.best().size();
  const auto bound = [&](std::size_t at) { return bound_of(s[at], side_of(s[at])); };
  if (!even_if_there &&
      std::ranges::all_of(later, [&](std::size_t at) { return s[at].value == bound(at); }))
    return false;
  const auto offer = [&](std::uint64_t distance) -> Reply {
    if (s.best().size() != size) return Reply::rejected;
    return s.offer([&](Draft& draft) {
      draft.set(
          first,
          start.kind == Kind::integer
              ? value_at(start, {distance, offset_of(start).below})
              : value_near(start, number_in(start, start.origin) + side_of(start) * distance, 0));
      for (const std::size_t at : later) draft.set(at, bound(at));
    });
  };
  const auto less =
      start.kind == Kind::integer
          ? offset_of(start).distance - 1
          : static_cast<std::uint64_t>(std::min(0x1p63L, std::ceil(distance_of(start)) - 1));
  const bool lowered = offer(less) && (find_least(less, offer), true);
  if (lowered && s.has(first)) s.history(s[first]).is_settled = true;
  return lowered;
}

// Each of these keeps the sum, the difference, the ratio or the product of two amounts.
bool trade(Shrinker& s, std::size_t first, std::size_t second) {
  const Node a = s[first];
  const Node b = s[second];
  const Number x = number_of(a);
  const Number y = number_of(b);
  const int places = std::max(places_of(a), places_of(b));
  const Number step = -side_of(a) * (a.kind == b.kind ? std::pow(10.0L, -places) : 1);
  const auto offer = [&](Number new_x, Number new_y) {
    return s.has(second) && s.offer([&](Draft& draft) {
      draft.set(first, value_near(a, new_x, places));
      draft.set(second, value_near(b, new_y, 2 * places));
    });
  };
  if (slide(s, {{first, step}, {second, -step}})) return true;
  if (is_label(a) && is_label(b) && first != s.numbers()[0]) return false;
  if (slide(s, {{first, step}, {second, step}})) return true;
  if (x < 0 && (offer(-x, -y) || offer(-x, y - 2 * x))) return true;
  if (y == 0 || std::abs(x) < 2 || std::max(std::abs(x), std::abs(y)) > 0x1p31L) return false;
  const auto whole = [](Number number) { return static_cast<std::int64_t>(number); };
  const std::int64_t factor = places == 0 ? std::gcd(whole(x), whole(y)) : 1;
  if (factor > 1 && slide(s, {{first, -x / factor}, {second, -y / factor}})) return true;
  constexpr Number most_divisor = 1000;
  for (Number divisor = 1; divisor < std::min(most_divisor, std::abs(x)); ++divisor) {
    const Number quotient = x * y / divisor;
    if (number_in(a, value_near(a, divisor, 0)) == divisor &&
        number_in(b, value_near(b, quotient, 2 * places)) == quotient)
      return offer(divisor, quotient);
  }
  return false;
}

}  // namespace

// For a sum of at least 250: {70, 20, 90, 85} -> {65, 100, 100}
void gather_amounts(Shrinker& s) {
  for (std::size_t at = 0; s.has(at); ++at) {
    if (s[at].kind != Kind::sequence || s[at].value < 2 || s.is_amid_copies(at)) continue;
    Gathering gathering(s, at);
    if (!gathering.is_worth_trying()) continue;
    if ((!gathering.saturate() && !gathering.pack()) || !s.has(at)) continue;
    Positions amounts = amounts_in(s, at, end_of(s.best(), at));
    amounts.erase(amounts.begin(), std::ranges::find_if(amounts, [&](std::size_t each) {
                    return s[each].value != s[each].origin;
                  }));
    if (amounts.size() > 1 && !is_wide(s[amounts[0]]))
      lower_and_raise(s, amounts[0], slice(amounts, 1, amounts.size()), true);
  }
}

// {30, 50} -> {0, 80}, {500, 800} -> {0, 300}, {14, 42} -> {1, 3}, and {25, 40} -> {1, 1000}
void trade_amounts(Shrinker& s) {
  const std::size_t most = std::min<std::size_t>(6, partners(s.numbers().size()));
  for_each_number(s, [&](std::size_t first) {
    if (s[first].kind == Kind::real && !is_amount(s[first])) return;
    const bool is_small = is_label(s[first]);
    const Positions amounts = amounts_in(s, first + 1, s.best().size());
    for (std::size_t left = is_small ? 1 : most; const std::size_t second : amounts) {
      if (left == 0 || !is_amount(s[first]) || s.is_amid_copies(second)) continue;
      if (!s.has(0) || trade(s, first, second)) return;
      --left;
    }
    if (!s.has(0) || (amounts.size() > 1 && !is_small && lower_and_raise(s, first, amounts)))
      return;
    for (std::size_t second = first + 1, left = is_small ? 0 : 2; s.has(second) && left > 0;
         ++second) {
      if (s[second].kind > Kind::real || s[second].min == s[second].max) continue;
      const bool are_picks = !is_amount(s[first]) && s[first].kind == Kind::integer &&
                             s[second].value != s[second].origin;
      if (lower_and_raise(s, first, {second}) ||
          (are_picks && slide(s, {{first, -1}, {second, -1}})))
        return;
      --left;
    }
  });
}

}  // namespace lawful::shrink
