// Gen<T> makes values of T, and carries their shrinking with it.
//
//   Gen<int> even = gen::integer<int>(0, 50).map([](int n) { return 2 * n; });
//   Gen<std::vector<int>> row = gen::integer<int>(1, 9).bind([=](int n) {
//     return gen::vector(even, n, n);
//   });
//   row.sample(7);   // One value, the same for the same seed.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

#include "lawful/detail/conversion.h"
#include "lawful/detail/function_ref.h"
#include "lawful/detail/generator.h"
#include "lawful/detail/making.h"

namespace lawful {

template <class T>
class Gen;
template <class T>
class Tree;

namespace detail {

template <class T>
inline constexpr bool is_gen = false;
template <class T>
inline constexpr bool is_gen<Gen<T>> = true;

template <class F, class... Args>
using ResultOf = std::remove_cvref_t<decltype(std::declval<const F&>()(std::declval<Args>()...))>;

template <class F, class... Args>
concept Function = requires(const F& f, Args&&... args) { f(static_cast<Args&&>(args)...); };

template <class F, class... Args>
concept GenFunction = Function<F, Args...> && is_gen<ResultOf<F, Args...>>;

template <class T, class F>
Gen<T> make_gen(F function) {
  return Gen<T>(Handle(new FunctionGenerator<T, F>(static_cast<F&&>(function))));
}

// The same, for one whose function owns `parts`.
template <class T, class F>
Gen<T> make_gen(Layout layout, const Handle* parts, std::size_t count, F function) {
  return Gen<T>(Handle(new FunctionGenerator<T, F>(static_cast<F&&>(function)))
                    .laid_out(layout, parts, count));
}

void sample(std::uint64_t seed, shrink::Record* record, FunctionRef<void(Source&)> generate);

// Generates an argument, a member or an element.
template <class T>
T generate_part(const Handle& gen, Source& source) {
  if constexpr (std::is_arithmetic_v<T>) {
    return gen.generate<T>(source);
  } else {
    const Source::Within part(source, Scope::part, &type_tag<T>);
    return gen.generate<T>(source);
  }
}

// Values side by side, made from left to right with no move. Far cheaper to compile than a tuple.
template <std::size_t I, class T>
struct Slot {
  T value;
};
template <class Indices, class... Ts>
struct Slots;
template <std::size_t... I, class... Ts>
struct Slots<std::index_sequence<I...>, Ts...> : Slot<I, Ts>... {
  Slots([[maybe_unused]] const Handle* gens, [[maybe_unused]] Source& source)
      : Slot<I, Ts>{generate_part<Ts>(gens[I], source)}... {}
  Slots(const Handle* gens, Source& source, PlainMaking& /*making*/) : Slots(gens, source) {}
  Slots([[maybe_unused]] const Handle* gens, [[maybe_unused]] Source& source,
        [[maybe_unused]] Making& making)
      : Slot<I, Ts>{(making.set_aside(), generate_part<Ts>(gens[I], source))}... {
    (making.noted(static_cast<Slot<I, Ts>&>(*this).value), ...);
  }
};

template <class U, Form Shown, class T, class F>
Gen<U> mapped(const Handle& gen, F f) {
  return make_gen<U>(Shown == Form::same ? Layout::same : Layout::function, &gen, 1,
                     [gen, f = static_cast<F&&>(f)](Source& source) -> U {
                       if constexpr (may_have_gap<U>()) {
                         Making making(source, Shown, Types<U>{});
                         return call_exactly(f, making.noted(gen.generate<T>(source)));
                       } else if constexpr (std::is_arithmetic_v<T>) {
                         return call_exactly(f, gen.generate<T>(source));
                       } else {
                         return f(gen.generate<T>(source));
                       }
                     });
}

template <class U, class T, class F>
Gen<U> bound(const Handle& gen, F f) {
  return make_gen<U>(
      Layout::function, nullptr, 0, [gen, f = static_cast<F&&>(f)](Source& source) -> U {
        const Source::Level level(source);
        const Source::Group group(source, Role::dependent);
        MakingOf<U> making(source, Form::bound, Types<U>{});
        return call_exactly(f, making.noted(gen.generate<T>(source))).generate(source);
      });
}

}  // namespace detail

// An immutable handle: cheap to copy, and safe to use on many threads at once. The functions given
// to it are called again while shrinking, so they must give the same result for the same value.
template <class T>
class [[nodiscard]] Gen {
 public:
  using value_type = T;

  explicit Gen(const detail::Handle& handle) : handle_(handle) {}

  template <detail::Function<T> F>
  auto map(F f) const {
    return detail::mapped<detail::ResultOf<F, T>, detail::Form::mapped, T>(handle_,
                                                                           static_cast<F&&>(f));
  }

  // Builds a second generator from the value of this one. Both shrink.
  template <detail::GenFunction<T> F>
  auto bind(F f) const {
    using U = typename detail::ResultOf<F, T>::value_type;
    return detail::bound<U, T>(handle_, static_cast<F&&>(f));
  }

  template <detail::Function<T> F>
  Gen bind(F /*f*/) const
    requires(!detail::GenFunction<F, T>)
  {
    static_assert(
        detail::never<F>,
        "The function given to bind must return a generator; for a plain value, use map.");
    return *this;
  }

  // Tries up to 100 values, and then discards the case.
  template <detail::Function<const T&> P>
  Gen filter(P keep, std::source_location place = std::source_location::current()) const {
    return detail::make_gen<T>(
               detail::Layout::same, &handle_, 1,
               [gen = handle_, keep = static_cast<P&&>(keep), place](Source& source) -> T {
                 for (Source::Filter filter(source);; filter.refuse(place)) {
                   T value = gen.template generate<T>(source);
                   if (keep(static_cast<const T&>(value))) return value;
                 }
               })
        .named(handle_.name());
  }

  // The value stays as it was generated, though it can still be deleted from a container.
  Gen no_shrink() const {
    return detail::make_gen<T>(detail::Layout::same, &handle_, 1,
                               [gen = handle_](Source& source) -> T {
                                 const Source::Freeze freeze(source);
                                 return gen.template generate<T>(source);
                               })
        .named(handle_.name());
  }

  // The name that a report shows for the value.
  Gen named(std::string_view name) const { return Gen(handle_.named(name)); }

  T sample(std::uint64_t seed) const {
    std::optional<T> value;
    detail::sample(seed, nullptr, [&](Source& source) { value.emplace(generate(source)); });
    return static_cast<T&&>(*value);  // Or it threw.
  }

  // The value of `sample(seed)`, with its simpler values. Defined in <lawful/tree.h>.
  Tree<T> tree(std::uint64_t seed) const { return Tree<T>(*this, seed); }

  T generate(Source& source) const { return handle_.generate<T>(source); }
  const detail::Handle& handle() const { return handle_; }

 private:
  detail::Handle handle_;
};

}  // namespace lawful
