// The iterators of a container, by the category that they claim.
#pragma once

#include <iterator>
#include <vector>

#include "lawful/catalogue/related.h"

namespace lawful {
namespace detail {

template <class It>
bool same_element(const It& a, const It& b) {
  if constexpr (std::is_lvalue_reference_v<decltype(*a)>) {
    return std::addressof(*a) == std::addressof(*b);
  } else {
    return *a == *b;
  }
}

// Each position, the end included, as ++ reaches it.
template <class C>
auto positions_in(const C& container) {
  std::vector<decltype(container.begin())> all{container.begin()};
  while (all.back() != container.end()) {
    LAWFUL_ASSERT(all.size() <= most_choices);
    auto next = all.back();
    all.push_back(++next);
  }
  label("several elements", all.size() > 2);
  return all;
}

// Calls `claim` with two positions and the distance from the first to the second.
template <class C, class Claim>
void for_two_positions(const C& container, Claim claim) {
  const auto all = positions_in(container);
  const Gen<std::size_t> index = gen::integer<std::size_t>(0, all.size() - 1);
  const std::size_t from = draw("from", index);
  const std::size_t to = draw("to", index);
  claim(all[from], all[to],
        static_cast<std::iter_difference_t<decltype(container.begin())>>(to - from));
}

}  // namespace detail

template <detail::Range C>
Suite iterator_laws(const Gen<C>& containers = gen::any<C>()) {
  using detail::positions_in, detail::same_element;
  using It = decltype(std::declval<const C&>().begin());
  const auto claims = []<class Tag>(Tag) {
    return std::derived_from<typename std::iterator_traits<It>::iterator_category, Tag>;
  };
  constexpr bool forward = std::forward_iterator<It> || claims(std::forward_iterator_tag{});
  constexpr bool bidirectional =
      std::bidirectional_iterator<It> || claims(std::bidirectional_iterator_tag{});
  constexpr bool random_access =
      std::random_access_iterator<It> || claims(std::random_access_iterator_tag{});

  const auto counts = [](const auto& c) {
    std::size_t count = 0;
    for (auto it = c.begin(); it != c.end() && count <= c.size(); ++it) ++count;
    label("several elements", count > 1);
    LAWFUL_ASSERT(count == c.size());
  };
  const auto multipass = [](const auto& c) {
    const auto first = positions_in(c);
    const auto second = positions_in(c);
    LAWFUL_ASSERT(first.size() == second.size());
    for (std::size_t i = 0; i + 1 < first.size(); ++i) {
      LAWFUL_ASSERT(first[i] == second[i] && first[i] != first[i + 1] &&
                    same_element(first[i], second[i]));
    }
  };
  const auto postfix = [](const auto& c) {
    const auto all = positions_in(c);
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
      auto it = all[i];
      const auto before = it++;
      LAWFUL_ASSERT(before == all[i] && it == all[i + 1]);
    }
  };
  const auto backwards = [](const auto& c) {
    const auto all = positions_in(c);
    for (std::size_t i = 1; i < all.size(); ++i) {
      auto prefix = all[i];
      auto suffix = all[i];
      const bool returns_right = --prefix == all[i - 1] && suffix-- == all[i];
      LAWFUL_ASSERT(returns_right && prefix == all[i - 1] && suffix == all[i - 1]);
    }
  };
  const auto jumps = [](const auto& c) {
    detail::for_two_positions(c, [&](auto from, auto to, auto distance) {
      LAWFUL_ASSERT(from + distance == to && distance + from == to && to - distance == from);
      if (to != c.end()) LAWFUL_ASSERT(from[distance] == *to);
      auto moved = from;
      LAWFUL_ASSERT((moved += distance) == to && (moved -= distance) == from);
    });
  };
  const auto measures = [](const auto& c) {
    detail::for_two_positions(c, [](auto from, auto to, auto distance) {
      LAWFUL_ASSERT(to - from == distance);
      LAWFUL_ASSERT((from < to) == (distance > 0) && (from >= to) == (distance <= 0));
    });
  };
  const auto adjacent = [](const auto& c) {
    const auto all = positions_in(c);
    for (std::size_t i = 0; i + 1 < all.size(); ++i)
      LAWFUL_ASSERT(std::addressof(*all[i]) == std::to_address(all[0]) + i);
  };

  const Gen<C> named = containers.named("container");
  constexpr std::string_view lesser = "its iterators are of a lesser category.";
  return Suite("iterators", {law_if<requires(const C& c) { c.size();
}
> ("it has no size.", "visit size() elements", named, counts),
    law_if<forward>(lesser, "can be gone over twice", named, multipass),
    law_if<forward>(lesser, "postfix ++ returns the old position", named, postfix),
    law_if<bidirectional>(lesser, "-- undoes ++", named, backwards),
    law_if<random_access>(lesser, "a jump is many steps", named, jumps),
    law_if<random_access>(lesser, "distance and order count the steps", named, measures),
    law_if<std::contiguous_iterator<It>>(lesser, "elements are adjacent in memory", named, adjacent)
}  // namespace lawful
)
      .with(cover("several elements"));
}

}  // namespace lawful
