// The iterators of a container, by the category that they claim.
#pragma once

#include <iterator>
#include <utility>
#include <vector>

#include "lawful/catalogue/related.h"

namespace lawful {
namespace detail {

template <class It>
bool same_element(const It& a, const It& b) {
  if constexpr (std::is_lvalue_reference_v<decltype(*a)>) {
    return std::addressof(*a) == std::addressof(*b);
  } else {
    using Value = std::iter_value_t<It>;
    if constexpr (is_comparable<Value>()) return is_same_value<Value>(*a, *b);
    return true;
  }
}

template <class It>
concept HasPlainArrow = std::is_pointer_v<decltype(std::declval<const It&>().operator->())>;

// Each position, the end included, as ++ reaches it.
template <class C>
auto positions_in(C& container) {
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
void for_two_positions(C& container, Claim claim) {
  const auto all = positions_in(container);
  const Gen<std::size_t> index = gen::integer<std::size_t>(0, all.size() - 1);
  const std::size_t from = draw("from", index);
  const std::size_t to = draw("to", index);
  claim(all[from], all[to],
        static_cast<std::iter_difference_t<decltype(container.begin())>>(to - from));
}

// Makes a claim of the container's const iterators, and then of its others.
template <class Claim>
auto const_and_not(Claim claim) {
  return [claim](auto& container) {
    claim(std::as_const(container));
    if constexpr (!std::is_same_v<decltype(container.begin()),
                                  decltype(std::as_const(container).begin())>)
      claim(container);
  };
}

// Whether [first, last) goes over the elements at `all`, forwards or backwards.
template <class It, class Positions>
bool visits(It first, It last, const Positions& all, bool backwards) {
  for (std::size_t i = 0; i + 1 < all.size(); ++i, ++first) {
    const auto& wanted = all[backwards ? all.size() - 2 - i : i];
    using Value = std::iter_value_t<typename Positions::value_type>;
    if (first == last) return false;
    if constexpr (std::is_lvalue_reference_v<decltype(*first)> &&
                  std::is_lvalue_reference_v<decltype(*wanted)>) {
      if (static_cast<const void*>(std::addressof(*first)) != std::addressof(*wanted)) return false;
    } else if constexpr (is_copyable<Value>() && is_comparable<Value>()) {
      if (!is_same_value<Value>(*first, *wanted)) return false;
    }
  }
  return first == last;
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
  const auto multipass = detail::const_and_not([](auto& c) {
    const auto first = positions_in(c);
    const auto second = positions_in(c);
    LAWFUL_ASSERT(first.size() == second.size());
    for (std::size_t i = 0; i + 1 < first.size(); ++i) {
      LAWFUL_ASSERT(first[i] == second[i] && first[i] != first[i + 1] &&
                    same_element(first[i], second[i]));
    }
  });
  const auto postfix = detail::const_and_not([](auto& c) {
    const auto all = positions_in(c);
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
      auto it = all[i];
      const auto before = it++;
      LAWFUL_ASSERT(before == all[i] && it == all[i + 1]);
    }
  });
  const auto backwards = detail::const_and_not([](auto& c) {
    const auto all = positions_in(c);
    for (std::size_t i = 1; i < all.size(); ++i) {
      auto prefix = all[i];
      auto suffix = all[i];
      const bool returns_right = --prefix == all[i - 1] && suffix-- == all[i];
      LAWFUL_ASSERT(returns_right && prefix == all[i - 1] && suffix == all[i - 1]);
    }
  });
  const auto jumps = detail::const_and_not([](auto& c) {
    detail::for_two_positions(c, [&](auto from, auto to, auto distance) {
      LAWFUL_ASSERT(from + distance == to && distance + from == to && to - distance == from);
      if constexpr (std::is_lvalue_reference_v<decltype(from[distance])>) {
        if (to != c.end()) LAWFUL_ASSERT(std::addressof(from[distance]) == std::addressof(*to));
      } else if constexpr (detail::is_comparable<std::iter_value_t<It>>()) {
        if (to != c.end())
          LAWFUL_ASSERT(detail::is_same_value<std::iter_value_t<It>>(from[distance], *to));
      }
      auto moved = from;
      LAWFUL_ASSERT((moved += distance) == to && (moved -= distance) == from);
    });
  });
  const auto measures = detail::const_and_not([](auto& c) {
    detail::for_two_positions(c, [](auto from, auto to, auto distance) {
      LAWFUL_ASSERT(to - from == distance);
      LAWFUL_ASSERT((from < to) == (distance > 0) && (from >= to) == (distance <= 0));
      LAWFUL_ASSERT((from > to) == (distance < 0) && (from <= to) == (distance >= 0));
      LAWFUL_ASSERT((from == to) == (distance == 0) && (from != to) == (distance != 0));
    });
  });
  const auto adjacent = detail::const_and_not([](auto& c) {
    const auto all = positions_in(c);
    for (std::size_t i = 0; i + 1 < all.size(); ++i)
      LAWFUL_ASSERT(std::addressof(*all[i]) == std::to_address(all[0]) + i);
  });

  // A container that shares its elements gets its own at the first call that could change them.
  const auto agree = [](auto& c) {
    static_cast<void>(c.begin());
    const auto& view = c;
    const auto all = positions_in(view);
    LAWFUL_ASSERT(detail::visits(c.begin(), c.end(), all, false));
    if constexpr (requires { view.cbegin(); })
      LAWFUL_ASSERT(detail::visits(view.cbegin(), view.cend(), all, false));
    if constexpr (std::is_convertible_v<decltype(c.begin()), It>) {
      std::size_t at = 0;
      for (auto it = c.begin(); it != c.end(); ++it) LAWFUL_ASSERT(It(it) == all[at++]);
    }
  };
  const auto reversed = [](auto& c) {
    static_cast<void>(c.begin());
    const auto& view = c;
    const auto all = positions_in(view);
    LAWFUL_ASSERT(detail::visits(c.rbegin(), c.rend(), all, true));
    if constexpr (requires { view.rbegin(); })
      LAWFUL_ASSERT(detail::visits(view.rbegin(), view.rend(), all, true));
    if constexpr (requires { view.crbegin(); })
      LAWFUL_ASSERT(detail::visits(view.crbegin(), view.crend(), all, true));
  };
  const auto points = detail::const_and_not([](auto& c) {
    const auto all = positions_in(c);
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
      if constexpr (detail::HasPlainArrow<decltype(c.begin())>)
        LAWFUL_ASSERT(all[i].operator->() == std::addressof(*all[i]));
    }
  });

  const Gen<C> named = containers.named("container");
  constexpr std::string_view lesser = "its iterators are of a lesser category.";
  constexpr bool has_size = requires(const C& c) { c.size(); };
  constexpr bool has_reverse = requires(C& c) { c.rbegin() != c.rend(); };
  constexpr bool has_arrow = std::is_lvalue_reference_v<decltype(*std::declval<It>())> &&
                             requires(It it) { it.operator->(); };
  const Suite suite(
      "iterators",
      {law_if<has_size>("it has no size.", "visit size() elements", named, counts),
       law_if<forward>(lesser, "can be gone over twice", named, multipass),
       law_if<forward>(lesser, "postfix ++ returns the old position", named, postfix),
       law_if<bidirectional>(lesser, "-- undoes ++", named, backwards),
       law_if<random_access>(lesser, "a jump is many steps", named, jumps),
       law_if<random_access>(lesser, "distance and order count the steps", named, measures),
       law_if<std::contiguous_iterator<It>>(lesser, "elements are adjacent in memory", named,
                                            adjacent),
       law_if<forward>(lesser, "const ones visit the same elements", named, agree),
       law_if < forward && has_reverse > ("it has no rbegin.", "reverse ones visit them backwards",
                                          named, reversed),
       law_if < forward && has_arrow > ("its iterators have no -> of their own.",
                                        "-> points to the element", named, points)});
  return suite.with(cover("several elements"));
}

}  // namespace lawful
