// Values made of other values.
#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "lawful/generator.h"

namespace lawful {
namespace detail {

// How a value is shown, where it has no printer and an F has built it.
template <class F>
inline constexpr Form form_of = Form::mapped;

template <class T, class Making, std::size_t... I>
void name_fields(const Source::Group& group, Making& making, std::index_sequence<I...> /*parts*/) {
  if constexpr (!TupleLike<T> && Aggregate<T>) {
    if constexpr (((I < count_fields<T>()) && ...)) {
      if constexpr ((HasFieldName<T, I> && ...)) {
        const std::initializer_list<const char*> signatures{field_signature<T, I>()...};
        group.name_fields(signatures);
        making.name_fields(signatures);
      }
    }
  }
}

template <class R, class F, std::size_t... I, class... Ts>
Gen<R> build(F f, std::index_sequence<I...> /*members*/, const Gen<Ts>&... gens) {
  const std::array<Handle, sizeof...(Ts)> all{gens.handle()...};
  return make_gen<R>(
      form_of<F> == Form::mapped || form_of<F> == Form::constructor ? Layout::function
                                                                    : Layout::fields,
      all.data(), all.size(), [f = static_cast<F&&>(f), all](Source& source) -> R {
        const Source::Group group(source);
        MakingOf<R> making(source, form_of<F>, Types<R>{});
        if constexpr (form_of<F> == Form::aggregate) {
          if (source.narrator != nullptr) [[unlikely]]
            name_fields<R>(group, making, std::index_sequence<I...>{});
        }
        [[maybe_unused]] Slots<std::index_sequence<I...>, Ts...> values(all.data(), source, making);
        return call_exactly(f, static_cast<Ts&&>(static_cast<Slot<I, Ts>&>(values).value)...);
      });
}

template <class T>
inline constexpr Form form_of<Construct<T>> = TupleLike<T>             ? Form::list
                                              : std::is_aggregate_v<T> ? Form::aggregate
                                                                       : Form::constructor;

// `R{}`, or `wrap` of a value: an optional, or a pointer.
template <class R, class T, class Wrap>
Gen<R> maybe(const Gen<T>& gen, Wrap wrap) {
  return make_gen<R>(Layout::maybe, &gen.handle(), 1, [gen, wrap](Source& source) -> R {
    static constexpr std::array<std::uint64_t, 2> one_in_four{1, 4};
    const Source::Branch branch(source, {2, one_in_four.data()});
    if (branch.index == 1) {
      MakingOf<R> making(source, Form::same, Types<R>{});
      return wrap(making.noted(generate_part<T>(gen.handle(), source)));
    }
    source.constant();
    return R{};
  });
}

// What a recursive generator and the handle that it gives to its own parts have in common.
class Recursive {
 public:
  Recursive(const Handle& leaf, Int128 budget, Int128 depth);
  Recursive(const Recursive& other);
  ~Recursive();

  // The parts hold no owner, as that would be a cycle. The result does.
  Recursive owner(const Handle& node) const;

  template <class T>
  T operator()(Source& source) const {
    const Source::Recursion recursion(source, shared_, limits_);
    return (!recursion.expands  ? leaf_
            : *node_ != nullptr ? **node_
                                : refuse())
        .template generate<T>(source);
  }

 private:
  [[noreturn]] static const Handle& refuse();

  struct Link;
  Handle leaf_;
  Source::Recursion::Limits limits_;
  Link* shared_;
  Handle link_;
  const Handle* const* node_;  // Null unless the result is alive.
  std::optional<Handle> owned_;
};

template <class T>
Gen<T> gen_of(const Recursive& recursive) {
  return make_gen<T>([recursive](Source& source) -> T { return recursive.operator()<T>(source); });
}

unsigned checked_size(Int128 size);

}  // namespace detail

namespace gen {

// Calls `f` with a value of each generator, made from left to right.
template <class F, class... Ts>
  requires detail::Function<F, Ts...>
auto build(F f, const Gen<Ts>&... gens) {
  return detail::build<detail::ResultOf<F, Ts...>>(static_cast<F&&>(f),
                                                   std::index_sequence_for<Ts...>{}, gens...);
}

// build<Point>(x, y) calls a constructor, or fills an aggregate.
template <class T, class... Ts>
  requires std::is_aggregate_v<T> || std::constructible_from<T, Ts...>
Gen<T> build(const Gen<Ts>&... gens) {
  return detail::build<T>(detail::Construct<T>{}, std::index_sequence_for<Ts...>{}, gens...);
}

template <class... Ts>
Gen<std::tuple<Ts...>> tuple(const Gen<Ts>&... gens) {
  return build<std::tuple<Ts...>>(gens...);
}

template <class A, class B>
Gen<std::pair<A, B>> pair(const Gen<A>& first, const Gen<B>& second) {
  return build<std::pair<A, B>>(first, second);
}

// Builds a generator from a value of each of `gens`. They all shrink.
//
//   bind([](int rows, int columns) { return vector(cell, rows * columns, rows * columns); }, n, n)
template <class F, class... Ts>
  requires detail::Function<F, Ts...>
auto bind(F f, const Gen<Ts>&... gens) {
  return build<std::tuple<Ts...>>(gens...).bind(
      [f = static_cast<F&&>(f)](std::tuple<Ts...> values) {
        return std::apply([&](Ts&... each) { return detail::call_exactly(f, std::move(each)...); },
                          values);
      });
}

// What the function of `compose` draws its parts with.
class Draw {
 public:
  Draw(Source& source, detail::Making* making) : source_(source), making_(making) {}
  Draw(const Draw&) = delete;

  template <class T>
  T operator()(const Gen<T>& gen) {
    T part = detail::generate_part<T>(gen.handle(), source_);
    if (making_ != nullptr) making_->noted(part);
    return part;
  }

 private:
  Source& source_;
  detail::Making* making_;
};

// A generator as a plain function, in which each part may depend on those before. Draw each in a
// statement of its own, as compilers differ in the order of a call's arguments.
//
//   compose([](Draw& draw) {
//     const int low = draw(digit);
//     return Range{low, draw(integer<int>(low, 99))};
//   })
template <detail::Function<Draw&> F, class T = detail::ResultOf<F, Draw&>>
Gen<T> compose(F f) {
  return detail::make_gen<T>(
      detail::Layout::function, nullptr, 0, [f = static_cast<F&&>(f)](Source& source) -> T {
        const Source::Level level(source);
        const Source::Group parts(source, detail::Role::dependent, detail::Scope::parts);
        std::optional<detail::Making> making;
        if constexpr (detail::may_have_gap<T>())
          making.emplace(source, detail::Form::mapped, detail::Types<T>{});
        Draw draw(source, making ? &*making : nullptr);
        return f(draw);
      });
}

// Empty one time in four. It shrinks to empty.
template <class T>
Gen<std::optional<T>> optional(const Gen<T>& gen) {
  return detail::maybe<std::optional<T>>(
      gen, [](T&& value) { return std::optional<T>(std::in_place, static_cast<T&&>(value)); });
}

// A leaf, or `expand(self)`, where `self` is the result itself. A value has at most `budget` nodes
// that are not leaves, and at most `depth` of them on the way to any leaf. For mutual recursion,
// call `recursive` again inside `expand`.
//
//   recursive(literal, [](Gen<Expr> sub) { return build(add, sub, sub); })
template <class T, detail::Function<Gen<T>> Expand, detail::Integer Budget = int,
          detail::Integer Depth = std::size_t>
  requires std::same_as<detail::ResultOf<Expand, Gen<T>>, Gen<T>>
Gen<T> recursive(const Gen<T>& leaf, const Expand& expand, Budget budget = 100,
                 Depth depth = detail::most_choices) {
  const detail::Recursive self(leaf.handle(), budget, depth);
  const Gen<T> inner = detail::gen_of<T>(self);
  const detail::Handle parts[] = {leaf.handle(), expand(inner).handle()};
  inner.handle().laid_out(detail::Layout::recursion, parts, 2);
  return Gen<T>(detail::gen_of<T>(self.owner(parts[1]))
                    .handle()
                    .laid_out(detail::Layout::recursion, parts, 2));
}

// Calls `make` each time a value is needed, so that functions that return generators can refer to
// each other. Once a value has grown, choices lean to the alternatives that end it.
template <detail::GenFunction F>
auto lazy(F make) {
  using T = typename detail::ResultOf<F>::value_type;
  return detail::make_gen<T>([make = static_cast<F&&>(make)](Source& source) -> T {
    const Source::Level level(source);
    const Source::Within lazy(source, detail::Scope::lazy, &detail::type_tag<F>);
    return make().generate(source);
  });
}

// Builds a generator from the size of the case, 0 to 100. The size shrinks too.
template <detail::GenFunction<int> F>
auto sized(F f) {
  return detail::make_gen<int>([](Source& source) { return static_cast<int>(source.size()); })
      .bind(static_cast<F&&>(f));
}

// Runs `gen` at a fixed size: the usual length of its containers, and what `sized` sees.
template <class T, detail::Integer Size>
Gen<T> resize(Size size, const Gen<T>& gen) {
  return detail::make_gen<T>(detail::Layout::same, &gen.handle(), 1,
                             [size = detail::checked_size(size), gen](Source& source) -> T {
                               const Source::Resize resize(source, size);
                               return gen.generate(source);
                             })
      .named(gen.handle().name());
}

template <class T>
Gen<T> no_shrink(const Gen<T>& gen) {
  return gen.no_shrink();
}

}  // namespace gen
}  // namespace lawful
