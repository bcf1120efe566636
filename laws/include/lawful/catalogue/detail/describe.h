// Works out the ContainerType of a container.
#pragma once

#include <limits>

#include "lawful/catalogue/detail/forms.h"
#include "lawful/catalogue/related.h"
#include "lawful/tracked.h"

namespace lawful::detail::catalogue {

template <class T>
const T& as(const void* erased) {
  return *static_cast<const T*>(erased);
}

template <class T>
PartType part_type() {
  if constexpr (Compared<T>) {
    PartType type{
        true,
        [](const void* part) -> void* { return new T(as<T>(part)); },
        [](void* kept) { delete static_cast<T*>(kept); },
        [](const void* kept, const void* part) { return is_same_value(as<T>(kept), as<T>(part)); },
        [](const void* kept) { return show(as<T>(kept)); },
        [](const void* a, const void* b) -> bool { return as<T>(a) == as<T>(b); }};
    if constexpr (is_ordered<T>())
      type.less = [](const void* a, const void* b) -> bool { return as<T>(a) < as<T>(b); };
    return type;
  } else {
    return {false,
            [](const void* part) -> void* {
              std::string text = show(as<T>(part));
              if (text.starts_with("/*")) refuse_unprintable(type_name<T>());
              return new std::string(std::move(text));
            },
            [](void* kept) { delete static_cast<std::string*>(kept); },
            [](const void* kept, const void* part) {
              return as<std::string>(kept) == show(as<T>(part));
            },
            [](const void* kept) { return as<std::string>(kept); }};
  }
}

template <bool IsMap, class E>
Element element_of(E value) {
  const std::shared_ptr<E> held(new E(std::move(value)));
  if constexpr (IsMap) {
    return {held, {std::addressof(held->first), std::addressof(held->second)}, *held};
  } else {
    return {held, {held.get()}, *held};
  }
}

// NaN is no key, as it is neither equal to itself nor in any order.
template <class K>
Gen<K> as_keys(const Gen<K>& keys) {
  if constexpr (std::is_floating_point_v<K>)
    return keys.filter([](K key) { return !LAWFUL_DETAIL_IS_NAN(key); });
  return keys;
}

template <class T>
using IsNotTracked = std::bool_constant<!std::is_same_v<T, Tracked>>;

template <class C, class K, class V>
void describe_reading(ContainerType& type) {
  type.visit = [](const void* container, FunctionRef<bool(Seen)> go_on) {
    const C& c = as<C>(container);
    for (auto it = c.begin(); it != c.end(); ++it) {
      if constexpr (Map<C>) {
        const auto& entry = *it;
        const K& key = entry.first;
        const V& value = entry.second;
        if (!go_on({std::addressof(key), std::addressof(value),
                    std::is_lvalue_reference_v<Reference<C>> ? std::addressof(key) : nullptr}))
          return;
      } else {
        const K& element = *it;
        if (!go_on({std::addressof(element), nullptr,
                    std::is_lvalue_reference_v<Reference<C>> ? std::addressof(element) : nullptr}))
          return;
      }
    }
  };
  if constexpr (requires(const C& c) { std::size_t(c.size()); })
    type.size = [](const void* c) { return std::size_t(as<C>(c).size()); };
  if constexpr (requires(const C& c) { bool(c.empty()); })
    type.empty = [](const void* c) { return bool(as<C>(c).empty()); };
  if constexpr (requires(const C& c) { std::size_t(c.capacity()); })
    type.capacity = [](const void* c) { return std::size_t(as<C>(c).capacity()); };
  if constexpr (requires(const C& c) { std::size_t(c.max_size()); })
    type.max_size = [](const void* c) { return std::size_t(as<C>(c).max_size()); };
}

template <class C, class E, bool Keyed>
void describe_making(ContainerType& type, const std::function<C()>& make) {
  using Moving = std::conditional_t<Copied<E>, typename std::vector<E>::const_iterator,
                                    std::move_iterator<typename std::vector<E>::iterator>>;
  constexpr bool has_range_constructor =
      std::is_constructible_v<C, Moving, Moving> && !std::is_aggregate_v<C>;
  type.destroy = [](void* c) { delete static_cast<C*>(c); };
  if constexpr (has_range_constructor) {
    type.make_from = [](std::span<Element> elements) -> void* {
      std::vector<E> all = take_all<E>(elements);
      return new C(Moving(all.begin()), Moving(all.end()));
    };
  }
  if constexpr (std::is_default_constructible_v<C>)
    type.make_empty = []() -> void* { return new C(); };
  if (make) type.make_empty = [make]() -> void* { return new C(make()); };
  if (make) type.make_from = nullptr;
  type.is_made_by_user = static_cast<bool>(make);

  constexpr auto taken = [](void* element) -> E&& { return std::move(*static_cast<E*>(element)); };
  if constexpr (Keyed && requires(C& c, E element) { c.insert(std::move(element)); }) {
    type.append = [](void* c, void* element) {
      static_cast<C*>(c)->insert(decltype(taken){}(element));
    };
  } else if constexpr (requires(C& c, E element) { c.push_back(std::move(element)); }) {
    type.append = [](void* c, void* element) {
      static_cast<C*>(c)->push_back(decltype(taken){}(element));
    };
  } else if constexpr (requires(C& c, E element) { c.insert(c.end(), std::move(element)); }) {
    type.append = [](void* c, void* element) {
      static_cast<C*>(c)->insert(static_cast<C*>(c)->end(), decltype(taken){}(element));
    };
  } else if constexpr (requires(C& c, E element) { *c.begin() = std::move(element); }) {
    type.overwrite = [](void* c, std::span<Element> elements) {
      auto it = static_cast<C*>(c)->begin();
      for (Element& element : elements) *it = decltype(taken){}(element.value.get()), ++it;
    };
  }
}

template <class C, class E, class K>
void describe_keys(ContainerType& type) {
  constexpr bool is_hashed =
      requires { typename C::hasher; } || requires(const C& c) { c.bucket_count(); };
  type.is_keyed = true;
  type.is_sorted = !is_hashed && (requires { typename C::key_compare; } || is_ordered<K>());
  type.relates = []([[maybe_unused]] const void* c, const void* first, const void* second) -> bool {
    const K& a = as<K>(first);
    const K& b = as<K>(second);
    if constexpr (is_hashed && requires(const C& own) { own.key_eq(); }) {
      return as<C>(c).key_eq()(a, b);
    } else if constexpr (is_hashed && requires { typename C::key_equal; }) {
      return typename C::key_equal()(a, b);
    } else if constexpr (!is_hashed && requires(const C& own) { own.key_comp(); }) {
      return as<C>(c).key_comp()(a, b);
    } else if constexpr (!is_hashed && requires { typename C::key_compare; }) {
      return typename C::key_compare()(a, b);
    } else if constexpr (!is_hashed && is_ordered<K>()) {
      return a < b;
    } else {
      return a == b;
    }
  };
  if constexpr (requires(const C& c, const K& key) { c.find(key) != c.end(); })
    type.finds = [](const void* c, const void* key) -> bool {
      return as<C>(c).find(as<K>(key)) != as<C>(c).end();
    };
  if constexpr (requires(const C& c) { c.bucket_count(); })
    type.bucket_count = [](const void* c) -> std::size_t { return as<C>(c).bucket_count(); };
  if constexpr (Copied<K>)
    type.set_key = [](void* element, const void* key) {
      Scene<C, E, K, K>::key_of(*static_cast<E*>(element)) = as<K>(key);
    };
  // Where an insertion always succeeds, it has only a place to return.
  type.keeps_duplicates =
      requires(C& c, typename C::value_type value) { *c.insert(std::move(value)); };
}

template <class C>
constexpr Stability known_stability() {
  if (
      requires(C& c) { c.splice(c.end(), c); } ||
      requires(C& c) { c.splice_after(c.before_begin(), c); })
    return Stability::always;
  return Standard<C> && requires { typename C::node_type; } ? Stability::always : Stability::none;
}

template <class C, class K, class V, bool Keyed, class Options, class E>
Suite suite_for(const char* kind, const Options& options, const Gen<E>& elements) {
  constexpr bool is_map = Keyed && Map<C>;
  ContainerType type{kind, part_type<K>()};
  if constexpr (is_map) type.second = part_type<V>();
  type.holds_tracked = !holds_throughout<IsNotTracked, E>();
  type.is_regular = Copied<E> && Compared<E> && is_ordered<E>() && std::default_initializable<E>;
  type.fills_up = requires(const C& c) { c.full(), c.capacity(); };
  type.grows_in_place = !Keyed &&
                        std::contiguous_iterator<decltype(std::declval<const C&>().begin())> &&
                        !requires(C& c) { c.pop_front(); };
  type.stability = options.stability.value_or(known_stability<C>());
  type.bytes = sizeof(C);
  type.without = options.without;
  type.is_exception_safe = options.is_exception_safe;
  type.most = options.capacity.value_or(std::numeric_limits<std::size_t>::max());
  describe_reading<C, K, V>(type);
  describe_making<C, E, Keyed>(type, options.make);
  if constexpr (std::default_initializable<V>) type.blank = [] { return element_of<false>(V()); };
  if constexpr (Compared<E> && is_map) {
    type.clone = [](const void* key, const void* value) {
      return element_of<true>(E(as<K>(key), as<V>(value)));
    };
  } else if constexpr (Compared<E>) {
    type.clone = [](const void* element, const void*) { return element_of<false>(as<E>(element)); };
  }

  Forms<Scene<C, E, K, V>> forms{type.families};
  if constexpr (Keyed) {
    describe_keys<C, E, K>(type);
    type.keeps_duplicates = options.keeps_duplicates.value_or(type.keeps_duplicates);
    add_keyed_forms(forms);
  } else {
    add_sequence_forms(forms);
  }

  using Contents = std::vector<E>;
  const Gen<Contents> contents = gen::vector(elements, 0, 100).named("contents");
  const auto erased = [](Contents& all) {
    std::vector<Element> each;
    each.reserve(all.size());
    for (auto&& element : all) each.push_back(element_of<is_map, E>(std::move(element)));
    return each;
  };
  const auto make_law = [&](std::string_view name, bool has_element, const Claim& claim) {
    if (!has_element) {
      return law(name, contents, [=](Contents& all) {
        std::vector<Element> each = erased(all);
        claim(each, 0, nullptr);
      });
    }
    return law(name, contents, gen::integer<std::size_t>(0, 100).named("position"),
               elements.named("element"), Pool{.relates = true},
               [=](Contents& all, std::size_t position, E& element) {
                 std::vector<Element> each = erased(all);
                 Element one = element_of<is_map>(std::move(element));
                 claim(each, position, &one);
               });
  };
  return container_suite(
      std::move(type),
      elements.map([](E element) { return element_of<is_map>(std::move(element)); }), make_law);
}

}  // namespace lawful::detail::catalogue
