// Containers, against the standard ones. Each operation has a law of its own, and a last one mixes
// them in random sequences.
#pragma once

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <set>

#include "lawful/catalogue/related.h"
#include "lawful/machine.h"

namespace lawful {
namespace detail {

// `apply(container, position, element)` returns something to compare, and compiles only for
// containers that have the operation.
template <class Apply>
struct ContainerOperation {
  const char* name;
  Apply apply;
};
template <class Apply>
ContainerOperation(const char*, Apply) -> ContainerOperation<Apply>;

template <class C>
auto iterator_at(C& container, std::size_t position) {
  return std::next(container.begin(), static_cast<std::ptrdiff_t>(position));
}

template <class C, class It>
std::ptrdiff_t index_in(C& container, const It& it) {
  return std::distance(container.begin(), it);
}

template <class C>
std::size_t length_of(const C& container) {
  return static_cast<std::size_t>(std::distance(container.begin(), container.end()));
}

// A container and its model, in step.
template <class C, class Model, class Element>
struct Twins {
  template <class Apply>
  void step(const Apply& apply, std::size_t position, const Element& element) {
    const auto expected = apply(model, position, element);
    expect_equal("returned", apply(container, position, element), "the standard one", expected,
                 place);
    compare();
  }

  void compare() const {
    if constexpr (requires { container.size(); }) LAWFUL_ASSERT(container.size() == model.size());
    if constexpr (requires { container.empty(); })
      LAWFUL_ASSERT(container.empty() == model.empty());
    const bool same =
        requires { typename C::hasher; }
            ? std::is_permutation(container.begin(), container.end(), model.begin(), model.end())
            : std::equal(container.begin(), container.end(), model.begin(), model.end());
    if (!same)
      fail_unequal("container", std::vector<Element>(container.begin(), container.end()),
                   "the standard one", model, place);
  }

  C container;
  Model model;
  std::source_location place = std::source_location::current();
};

template <class C, class Model, class Element, class... Applies>
Suite container_suite(const char* name, const Gen<Element>& elements,
                      const ContainerOperation<Applies>&... operations) {
  using Pair = Twins<C, Model, Element>;
  using Elements = std::vector<Element>;
  const Gen<Elements> contents = gen::vector(elements, 0, 100).named("contents");
  const Gen<std::size_t> positions = gen::integer<std::size_t>(0, 100);
  const auto filled = [](const Elements& all) {
    return Pair{C(all.begin(), all.end()), Model(all.begin(), all.end())};
  };
  const auto has = []<class Apply>(const ContainerOperation<Apply>&) {
    return std::bool_constant<Function<Apply, C&, std::size_t, const Element&>>{};
  };

  Suite suite(name, {law("holds what it was built from", contents,
                         [=](const Elements& all) { filled(all).compare(); })});
  const auto add_law = [&](const auto& operation) {
    const auto body = [=, apply = operation.apply](const auto& all, std::size_t position,
                                                   const auto& element) {
      label("an element that is there", std::ranges::count(all, element) > 0);
      [&](auto twins) { twins.step(apply, position, element); }(filled(all));
    };
    suite.add(law_if<decltype(has(operation))::value>(
        "the container has no such operation.", operation.name, contents,
        positions.named("position"), elements.named("element"), Pool{.relates = true},
        cover("an element that is there"), body));
  };
  (add_law(operations), ...);

  const auto command_for = [&](const auto& operation) {
    if constexpr (decltype(has(operation))::value) {
      return command(operation.name)
          .given(positions, elements)
          .run(
              [apply = operation.apply](Pair& twins, std::size_t position, const Element& element) {
                twins.step(apply, position, element);
              });
    } else {
      return Absent{};
    }
  };
  return suite.add(state_machine(
      "any sequence of operations", Absent{}, [] { return Pair{}; }, command_for(operations)...));
}

// Its call operator is there only if the expression compiles. `c` is the container, `at` any number
// and `x` an element.
#define LAWFUL_DETAIL_OPERATION(name, ...)                                          \
  ::lawful::detail::ContainerOperation {                                            \
    name,                                                                           \
        []([[maybe_unused]] auto& c, [[maybe_unused]] std::size_t at,               \
           [[maybe_unused]] const auto& x) -> std::decay_t<decltype(__VA_ARGS__)> { \
          return __VA_ARGS__;                                                       \
        }                                                                           \
  }

template <class C>
concept KeepsDuplicates = !requires(C& c, const typename C::value_type& x) { c.insert(x).second; };

template <class C>
struct OrderOf {
  using Type = std::less<typename C::key_type>;
};
template <class C>
  requires requires { typename C::key_compare; }
struct OrderOf<C> {
  using Type = typename C::key_compare;
};

template <class Result>
bool was_inserted([[maybe_unused]] const Result& result) {
  if constexpr (requires { result.second; }) return result.second;
  return true;
}

template <class C, class Model, class Element, class Key, class... More>
Suite keyed_suite(const char* name, const Gen<Element>& elements, Key /*key*/,
                  const More&... more) {
  return container_suite<C, Model>(
      name, elements, LAWFUL_DETAIL_OPERATION("insert", was_inserted(c.insert(x))),
      LAWFUL_DETAIL_OPERATION("erase", static_cast<std::size_t>(c.erase(Key{}(x)))),
      LAWFUL_DETAIL_OPERATION("count", static_cast<std::size_t>(c.count(Key{}(x)))),
      LAWFUL_DETAIL_OPERATION("contains", c.contains(Key{}(x))),
      LAWFUL_DETAIL_OPERATION("find", c.find(Key{}(x)) == c.end()
                                          ? std::nullopt
                                          : std::optional(Key{}(*c.find(Key{}(x))))),
      LAWFUL_DETAIL_OPERATION("lower_bound", index_in(c, c.lower_bound(Key{}(x)))),
      LAWFUL_DETAIL_OPERATION("upper_bound", index_in(c, c.upper_bound(Key{}(x)))),
      LAWFUL_DETAIL_OPERATION("clear", (c.clear(), true)), more...);
}

}  // namespace detail

template <class C, class T = typename C::value_type>
Suite sequence_laws(const Gen<T>& elements = gen::any<T>()) {
  using detail::index_in, detail::iterator_at, detail::length_of;
  return detail::container_suite<C, std::deque<T>>(
      "sequence", elements, LAWFUL_DETAIL_OPERATION("push_back", (c.push_back(x), true)),
      LAWFUL_DETAIL_OPERATION("push_front", (c.push_front(x), true)),
      LAWFUL_DETAIL_OPERATION("pop_back", length_of(c) > 0 && (c.pop_back(), true)),
      LAWFUL_DETAIL_OPERATION("pop_front", length_of(c) > 0 && (c.pop_front(), true)),
      LAWFUL_DETAIL_OPERATION("insert",
                              index_in(c, c.insert(iterator_at(c, at % (length_of(c) + 1)), x))),
      LAWFUL_DETAIL_OPERATION(
          "erase", length_of(c) == 0 ? 0 : index_in(c, c.erase(iterator_at(c, at % length_of(c))))),
      LAWFUL_DETAIL_OPERATION("index",
                              length_of(c) == 0 ? x : static_cast<T>(c[at % length_of(c)])),
      LAWFUL_DETAIL_OPERATION("front and back", length_of(c) == 0
                                                    ? std::pair<T, T>(x, x)
                                                    : std::pair<T, T>(c.front(), c.back())),
      LAWFUL_DETAIL_OPERATION("resize", (c.resize(at, x), true)),
      LAWFUL_DETAIL_OPERATION("clear", (c.clear(), true)));
}

// Ordered or hashed, with duplicates or without. The keys of a hashed one need operator<.
template <class C, class K = typename C::key_type>
Suite set_laws(const Gen<K>& keys = gen::any<K>()) {
  using Order = typename detail::OrderOf<C>::Type;
  using Model =
      std::conditional_t<detail::KeepsDuplicates<C>, std::multiset<K, Order>, std::set<K, Order>>;
  return detail::keyed_suite<C, Model>("set", keys, [](const K& key) -> const K& { return key; });
}

template <class C, class K = typename C::key_type, class V = typename C::mapped_type>
Suite map_laws(const Gen<K>& keys = gen::any<K>(), const Gen<V>& values = gen::any<V>()) {
  using Order = typename detail::OrderOf<C>::Type;
  using Model = std::conditional_t<detail::KeepsDuplicates<C>, std::multimap<K, V, Order>,
                                   std::map<K, V, Order>>;
  return detail::keyed_suite<C, Model>(
      "map", gen::pair(keys, values), [](const auto& entry) -> const K& { return entry.first; },
      LAWFUL_DETAIL_OPERATION("index", std::exchange(c[x.first], x.second)),
      LAWFUL_DETAIL_OPERATION("at", c.count(x.first) == 0 ? x.second : c.at(x.first)),
      LAWFUL_DETAIL_OPERATION("insert_or_assign", c.insert_or_assign(x.first, x.second).second));
}

#undef LAWFUL_DETAIL_OPERATION

}  // namespace lawful
