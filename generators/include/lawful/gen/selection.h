// Picking among values and generators. Earlier entries are simpler.
#pragma once

#include <initializer_list>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "lawful/detail/lookalike.h"
#include "lawful/generator.h"

namespace lawful {
namespace detail {

// A string literal stands for a std::string.
template <class T>
using Owned =
    std::conditional_t<std::is_same_v<std::decay_t<T>, const char*>, std::string, std::decay_t<T>>;

Bounds element_bounds(std::size_t count);

[[noreturn]] void refuse_element(Int128 value, Int128 least, Int128 greatest);

// The same integers, but one that would wrap as an E is misuse. A character may have either sign.
template <class E, class T>
Gen<T> fitting(const Gen<T>& element) {
  if constexpr (Integer<E> && Integer<T> && !std::is_same_v<E, T> && !std::is_same_v<E, bool> &&
                !Character<T>) {
    const auto fit = [](T value) {
      using Signed = std::conditional_t<Character<E>, std::make_signed_t<E>, E>;
      using Unsigned = std::conditional_t<Character<E>, std::make_unsigned_t<E>, E>;
      constexpr Int128 least{std::numeric_limits<Signed>::min()};
      constexpr Int128 greatest{std::numeric_limits<Unsigned>::max()};
      if (Int128{value} < least || Int128{value} > greatest)
        refuse_element(Int128{value}, least, greatest);
      return value;
    };
    const Bounds* bounds = element.handle().bounds();
    if (bounds == nullptr) return element.map(fit);
    fit(static_cast<T>(bounds->min));
    fit(static_cast<T>(bounds->max));
  }
  return element;
}

template <class To, class From>
Gen<To> converted(const Gen<From>& gen) {
  if constexpr (std::is_same_v<To, From>) {
    return gen;
  } else {
    return mapped<To, Form::same, From>(fitting<To>(gen).handle(), Construct<To>{});
  }
}

// The type that was named, or else the one that all the others convert to. Numbers of different
// types have none, as a conversion might change them.
template <class Named, class... Ts>
auto type_of_choice() {
  if constexpr (!std::is_void_v<Named>) {
    return std::type_identity<Named>{};
  } else if constexpr (requires {
                         requires !std::is_arithmetic_v<std::common_type_t<Ts...>> ||
                                      (std::is_same_v<Ts, std::common_type_t<Ts...>> && ...);
                       }) {
    return std::common_type<Ts...>{};
  } else {
    static_assert(never<Ts...>,
                  "These alternatives have different types; name the one that they all convert to, "
                  "as in gen::choice<T>(a, b).");
  }
}

template <class T>
Gen<T> one_of(std::vector<T> values) {
  const Bounds bounds = element_bounds(values.size());
  return make_gen<T>([bounds, held = static_cast<std::vector<T>&&>(values)](Source& source) -> T {
    MakingOf<T> making(source, Form::picked, Types<T>{});
    return held[making.noted(source.integer(bounds))];
  });
}

// The generators of a choice. Those of weight zero are left out.
class Selection {
 public:
  Selection();
  Selection(Selection&& other) noexcept;
  ~Selection();

  void add(const Handle& gen);
  void add(const Handle& gen, Int128 weight);
  void finish();

  template <class T>
  Gen<T> gen() && {
    finish();
    return make_gen<T>(Layout::choice, first_, alternatives_.count,
                       [all = static_cast<Selection&&>(*this)](Source& source) -> T {
                         const Source::Branch branch(source, all.alternatives_);
                         if constexpr (has_lookalike<T>()) {
                           if (source.narrator != nullptr && branch.index > 0) [[unlikely]]
                             return noted<T>(all.first_[branch.index], branch, source);
                         }
                         return all.first_[branch.index].template generate<T>(source);
                       });
  }

 private:
  template <class T>
  static T noted(const Handle& gen, const Source::Branch& branch, Source& source) {
    T value = gen.generate<T>(source);
    shrink::Record nodes;
    write_lookalike(value, nodes);
    branch.looks_like(static_cast<shrink::Record&&>(nodes));
    return value;
  }

  std::vector<Handle> gens_;
  std::vector<std::uint64_t> totals_;
  const Handle* first_ = nullptr;
  Alternatives alternatives_;
};

}  // namespace detail

namespace gen {

template <class T>
  requires std::copy_constructible<detail::Owned<T>>
Gen<detail::Owned<T>> constant(T value) {
  using U = detail::Owned<T>;
  return detail::make_gen<U>([held = static_cast<U>(static_cast<T&&>(value))](Source& source) -> U {
    source.constant();
    return held;
  });
}

// One of the values of a container.
template <detail::Range Values>
auto element(const Values& values) {
  using T = detail::Owned<typename Values::value_type>;
  return detail::one_of(std::vector<T>(values.begin(), values.end()));
}

// element({"GET", "PUT"}): "PUT", "GET", "GET". They shrink to "GET".
template <class T>
auto element(std::initializer_list<T> values) {
  return element<std::initializer_list<T>>(values);
}

// One of the generators, each as often as the others over a run. Within a case it may favour some.
// choice<std::unique_ptr<Shape>>(circles, squares) converts their values.
template <class T = void, class... Ts>
  requires(sizeof...(Ts) > 0 && (std::is_void_v<T> || (std::constructible_from<T, Ts> && ...)))
auto choice(const Gen<Ts>&... gens) {
  using U = typename decltype(detail::type_of_choice<T, Ts...>())::type;
  detail::Selection all;
  (all.add(detail::converted<U>(gens).handle()), ...);
  return static_cast<detail::Selection&&>(all).gen<U>();
}

template <class T>
Gen<T> choice(const std::vector<Gen<T>>& gens) {
  detail::Selection all;
  for (const Gen<T>& gen : gens) all.add(gen.handle());
  return static_cast<detail::Selection&&>(all).gen<T>();
}

// frequency<int>({{1, rare}, {9, common}}): each generator as often as its weight says.
template <class T>
Gen<T> frequency(const std::vector<std::pair<long long, Gen<T>>>& weighted) {
  detail::Selection all;
  for (const auto& [weight, gen] : weighted) all.add(gen.handle(), weight);
  return static_cast<detail::Selection&&>(all).gen<T>();
}

// frequency(std::pair{1, rare}, std::pair{9, common})
template <class T, detail::Integer Weight, detail::Integer... Weights>
Gen<T> frequency(const std::pair<Weight, Gen<T>>& first,
                 const std::pair<Weights, Gen<T>>&... rest) {
  detail::Selection all;
  (all.add(first.second.handle(), first.first), ..., all.add(rest.second.handle(), rest.first));
  return static_cast<detail::Selection&&>(all).gen<T>();
}

}  // namespace gen
}  // namespace lawful
