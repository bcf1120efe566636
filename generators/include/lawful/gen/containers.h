// Containers. Lengths are inclusive. Most are up to 100, and some cases reach any part of a stated
// range, or thousands of elements if none is stated.
// They shrink by losing elements, and then element by element.
#pragma once

#include <map>
#include <set>
#include <source_location>
#include <vector>

#include "lawful/gen/selection.h"
#include "lawful/generator.h"

namespace lawful {
namespace detail {

Lengths checked_lengths(Int128 min, Int128 max);

// A bound on a length, of any integer type.
class Length {
 public:
  template <Integer N>
  Length(N length) : value(length) {}
  Int128 value;
};

inline Lengths lengths_of(Length min, Length max) { return checked_lengths(min.value, max.value); }

inline constexpr std::size_t any_length = most_choices;

// Compiled into the library, for each integer type.
template <Integer T>
Gen<std::vector<T>> integer_vectors(const Bounds& bounds, Lengths lengths);

// Positions in [0, count), all different.
Gen<std::vector<std::size_t>> distinct_indices(std::size_t count, Lengths lengths, bool sorted);

template <class C>
concept Keyed = requires { typename C::key_type; };

inline Rejection too_few(std::source_location place) {
  return {"a container that found too few distinct keys for its minimum size", place};
}

template <class C, class T>
void add(C& container, T&& element) {
  if constexpr (requires { container.push_back(static_cast<T&&>(element)); }) {
    container.push_back(static_cast<T&&>(element));
  } else {
    container.push_front(static_cast<T&&>(element));
  }
}

template <class C, class T>
Gen<C> sequences(const Gen<T>& element, Lengths lengths) {
  if constexpr (Integer<T> && std::is_same_v<C, std::vector<T>>) {
    if (const Bounds* bounds = element.handle().bounds())
      return integer_vectors<T>(*bounds, lengths);
  }
  return make_gen<C>(
      Layout::list, &element.handle(), 1, [gen = element.handle(), lengths](Source& source) {
        C container;
        MakingOf<C> making(source, Form::list, Types<C>{});
        const Source::Sequence sequence(source, lengths);
        if constexpr (requires { container.reserve(sequence.length); })
          container.reserve(sequence.length);
        for (std::size_t i = 0; i < sequence.length; ++i) {
          if constexpr (Converts<typename C::value_type, T>) {
            // `fitting` has checked an integer.
            detail::add(container,
                        static_cast<typename C::value_type>(generate_part<T>(gen, source)));
          } else {
            detail::add(container, making.noted(generate_part<T>(gen, source)));
          }
        }
        if constexpr (requires { container.before_begin(); }) container.reverse();
        return container;
      });
}

template <class A, class T, std::size_t... I>
Gen<A> arrays(const Gen<T>& element, std::index_sequence<I...> /*elements*/) {
  return mapped<A, Form::same, std::vector<T>>(
      sequences<std::vector<T>>(element, {sizeof...(I), sizeof...(I)}).handle(),
      []([[maybe_unused]] std::vector<T> all) {
        return A{{static_cast<typename A::value_type>(std::move(all[I]))...}};
      });
}

// NaN is unordered and equals nothing, so no container can hold it as a key.
template <class K>
bool is_usable_key(const K& key) {
  if constexpr (std::is_floating_point_v<K>) return !LAWFUL_DETAIL_IS_NAN(key);
  return true;
}

// A standard set or map takes no key twice. An ordered one is the same in whatever order they went
// in, but a hashed one may be walked in another order.
template <class C>
Members keys_of(const Handle& keys) {
  constexpr bool is_set = Standard<C> && requires { typename C::insert_return_type; };
  constexpr bool is_ordered = requires { typename C::key_compare; };
  return {keys.bounds(), !is_set      ? Arrangement::any
                         : is_ordered ? Arrangement::ascending
                                      : Arrangement::distinct};
}

template <class K>
K next_key(Source::Attempts& attempts, const Gen<K>& keys, Source& source) {
  if constexpr (Integer<K>) {
    if (attempts.has_key()) return static_cast<K>(attempts.key());
  }
  return generate_part<K>(keys.handle(), source);
}

template <class C, class K>
Gen<C> sets(const Gen<K>& keys, Lengths lengths, std::source_location place) {
  return make_gen<C>(Layout::list, &keys.handle(), 1, [keys, lengths, place](Source& source) {
    C set;
    MakingOf<C> making(source, Form::list, Types<C>{});
    for (Source::Attempts attempts(source, lengths, too_few(place), keys_of<C>(keys.handle()));
         attempts.more();) {
      const std::size_t size = set.size();
      K key = next_key(attempts, keys, source);
      making.noted(key);
      if (is_usable_key(key)) set.insert(set.end(), static_cast<K&&>(key));
      making.keep(set.size() > size, 1);
      attempts.keep(set.size() > size);
    }
    return set;
  });
}

template <class C, class K, class V>
Gen<C> maps(const Gen<K>& keys, const Gen<V>& values, Lengths lengths, std::source_location place) {
  const Handle parts[] = {keys.handle(), values.handle()};
  return make_gen<C>(Layout::entries, parts, 2, [keys, values, lengths, place](Source& source) {
    C map;
    MakingOf<C> making(source, Form::entries, Types<C>{});
    for (Source::Attempts attempts(source, lengths, too_few(place), keys_of<C>(keys.handle()));
         attempts.more();) {
      const std::size_t size = map.size();
      {
        const Source::Group entry(source);
        K key = next_key(attempts, keys, source);
        making.noted(key);
        V value = generate_part<V>(values.handle(), source);
        making.noted(value);
        if constexpr (requires {
                        map.emplace_hint(map.end(), static_cast<K&&>(key), static_cast<V&&>(value));
                      }) {
          if (is_usable_key(key))
            map.emplace_hint(map.end(), static_cast<K&&>(key), static_cast<V&&>(value));
        } else if (is_usable_key(key)) {
          map.insert(typename C::value_type(static_cast<K&&>(key), static_cast<V&&>(value)));
        }
      }
      making.keep(map.size() > size, 2);
      attempts.keep(map.size() > size);
    }
    return map;
  });
}

template <Range Values>
auto picks(const Values& values, Lengths lengths, bool sorted) {
  using T = Owned<typename Values::value_type>;
  const std::vector<T> held(values.begin(), values.end());
  return distinct_indices(held.size(), lengths, sorted)
      .map([held](const std::vector<std::size_t>& indices) {
        std::vector<T> picked;
        picked.reserve(indices.size());
        for (const std::size_t index : indices) picked.push_back(held[index]);
        return picked;
      });
}

}  // namespace detail

namespace gen {

// vector(digit, 0, 5): {3, 3, 9}, {}, {0, 1, 2, 3, 4}
template <class T>
Gen<std::vector<T>> vector(const Gen<T>& element, detail::Length min = 0,
                           detail::Length max = detail::any_length) {
  return detail::sequences<std::vector<T>>(element, detail::lengths_of(min, max));
}

// container<std::deque<int>>(digit): any sequence or set.
template <class C, class T>
  requires(std::constructible_from<typename C::value_type, T> && !detail::TupleLike<C>)
Gen<C> container(const Gen<T>& element, detail::Length min = 0,
                 detail::Length max = detail::any_length,
                 std::source_location place = std::source_location::current()) {
  const Gen<T> elements = detail::fitting<typename C::value_type>(element);
  if constexpr (detail::Keyed<C>) {
    return detail::sets<C>(elements, detail::lengths_of(min, max), place);
  } else {
    return detail::sequences<C>(elements, detail::lengths_of(min, max));
  }
}

// container<std::array<int, 4>>(digit)
template <detail::TupleLike A, class T>
  requires std::constructible_from<typename A::value_type, T>
Gen<A> container(const Gen<T>& element) {
  return detail::arrays<A>(detail::fitting<typename A::value_type>(element),
                           std::make_index_sequence<std::tuple_size_v<A>>{});
}

template <class K>
Gen<std::set<K>> set_of(const Gen<K>& key, detail::Length min = 0,
                        detail::Length max = detail::any_length,
                        std::source_location place = std::source_location::current()) {
  return container<std::set<K>>(key, min, max, place);
}

template <class K, class V>
Gen<std::map<K, V>> map_of(const Gen<K>& key, const Gen<V>& value, detail::Length min = 0,
                           detail::Length max = detail::any_length,
                           std::source_location place = std::source_location::current()) {
  return detail::maps<std::map<K, V>>(key, value, detail::lengths_of(min, max), place);
}

// A vector in which no two elements have the same `key(element)`. Keys need operator<.
template <class T, detail::Function<const T&> Key>
Gen<std::vector<T>> unique_vector(const Gen<T>& element, Key key, detail::Length min = 0,
                                  detail::Length max = detail::any_length,
                                  std::source_location place = std::source_location::current()) {
  const detail::Lengths lengths = detail::lengths_of(min, max);
  return detail::make_gen<std::vector<T>>(
      detail::Layout::list, &element.handle(), 1, [element, key, lengths, place](Source& source) {
        std::vector<T> values;
        detail::MakingOf<T> making(source, detail::Form::list, detail::Types<std::vector<T>>{});
        std::set<detail::ResultOf<Key, const T&>> seen;
        for (Source::Attempts attempts(source, lengths, detail::too_few(place)); attempts.more();) {
          T value = element.generate(source);
          const auto& its_key = key(making.noted(static_cast<const T&>(value)));
          const bool is_new = detail::is_usable_key(its_key) && seen.insert(its_key).second;
          if (is_new) values.push_back(static_cast<T&&>(value));
          making.keep(is_new, 1);
          attempts.keep(is_new);
        }
        return values;
      });
}

// All of `values`, in any order. It shrinks to the order given.
template <detail::Range Values>
auto permutation(const Values& values) {
  return detail::picks(values, {values.size(), values.size()}, false);
}

// Some of `values`, in the order given.
template <detail::Range Values>
auto subsequence(const Values& values, detail::Length min = 0,
                 detail::Length max = detail::any_length) {
  return detail::picks(values, detail::lengths_of(min, max), true);
}

// Some of `values`, in any order, and none twice.
template <detail::Range Values>
auto sample(const Values& values, detail::Length min = 0, detail::Length max = detail::any_length) {
  return detail::picks(values, detail::lengths_of(min, max), false);
}

}  // namespace gen
}  // namespace lawful
