// Picking among values and generators. Earlier entries are simpler.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "lawful/generator.h"

namespace lawful {
namespace detail {

// A string literal stands for a std::string.
template <class T>
using Owned =
    std::conditional_t<std::is_same_v<std::decay_t<T>, const char*>, std::string, std::decay_t<T>>;

Bounds element_bounds(std::size_t count);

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
    return make_gen<T>([all = static_cast<Selection&&>(*this)](Source& source) -> T {
      const Source::Branch branch(source, all.alternatives_);
      return all.first_[branch.index].template generate<T>(source);
    });
  }

 private:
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
  std::vector<T> held(values.begin(), values.end());
  const detail::Bounds bounds = detail::element_bounds(held.size());
  return detail::make_gen<T>([bounds, held = static_cast<std::vector<T>&&>(held)](
                                 Source& source) -> T { return held[source.integer(bounds)]; });
}

// element({"GET", "PUT"}): "PUT", "GET", "GET". They shrink to "GET".
template <class T>
auto element(std::initializer_list<T> values) {
  return element<std::initializer_list<T>>(values);
}

// One of the generators, each as often as the others over a run. Within a case it may favour some.
template <class T, std::same_as<Gen<T>>... Rest>
Gen<T> choice(const Gen<T>& first, const Rest&... rest) {
  detail::Selection all;
  (all.add(first.handle()), ..., all.add(rest.handle()));
  return static_cast<detail::Selection&&>(all).gen<T>();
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
