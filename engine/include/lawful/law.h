// A law is a named claim about generated values.
//
//   lawful::Law law = lawful::law("reversing twice changes nothing",
//                                 [](const std::string& text) { return reversed(reversed(text)) ==
//                                 text; });
//   lawful::Result result = lawful::check(law, {.cases = 500});
//   std::cout << lawful::report(result);
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lawful/detail/callable.h"
#include "lawful/detail/sample.h"
#include "lawful/detail/style.h"
#include "lawful/options.h"
#include "lawful/result.h"

namespace lawful {
namespace detail {

struct Definition;

struct Pin {
  std::string token;
};
struct Cover {
  std::string label;
  double share;
};
struct KnownFailure {
  std::string reason;
};
struct Folder {
  std::string path;
};
template <class... Ts>
struct Example {
  std::tuple<Ts...> values;
};

template <class T>
inline constexpr bool is_example = false;
template <class... Ts>
inline constexpr bool is_example<Example<Ts...>> = true;
template <>
inline constexpr bool is_example<Folder> = true;

template <class T>
concept Modifier = OneOf<T, Options, Pin, Cover, KnownFailure, Pool> || is_gen<T>;

}  // namespace detail

// A case that runs first under any seed, and fails if it no longer fits the law.
inline detail::Pin pin(std::string_view token) { return {std::string(token)}; }

// Requires that `label` be given to at least this share of the cases.
inline detail::Cover cover(std::string_view label, double share = 0.01) {
  return {std::string(label), share};
}

// The law is expected to fail, and it is a failure when it passes.
inline detail::KnownFailure known_failure(std::string_view reason) { return {std::string(reason)}; }

// Arguments that run first under any seed. For `law` and LAW_WITH. Where Lawful can find the
// choices that would make them, they are shrunk if they fail, and guidance builds on them.
template <class... Ts>
detail::Example<detail::Owned<Ts>...> example(Ts... values) {
  return {{static_cast<Ts&&>(values)...}};
}

// An example for each file in a folder and below it, for a law of one string or vector of bytes.
inline detail::Folder examples_in(std::string_view folder) { return {std::string(folder)}; }

// Numbers and strings that matter to your code. Generators try them, and values near them.
template <class... Ts>
  requires((std::is_arithmetic_v<Ts> || std::is_convertible_v<const Ts&, std::string_view>) && ...)
detail::Pool pool(const Ts&... values) {
  detail::Pool pool;
  const auto add = [&]<class T>(const T& value) {
    if constexpr (std::is_integral_v<T>) pool.integers.push_back(static_cast<std::uint64_t>(value));
    if constexpr (std::is_arithmetic_v<T>) {
      pool.reals.push_back(static_cast<double>(value));
    } else {
      pool.texts.emplace_back(value);
    }
  };
  (add(values), ...);
  return pool;
}

// An immutable value, cheap to copy.
class [[nodiscard]] Law {
 public:
  explicit Law(detail::Definition definition);
  Law(const Law& other);
  Law& operator=(const Law& other);
  ~Law();

  const std::string& name() const;

  // A copy with other options, or with a pin, cover, known_failure or pool added. A generator
  // replaces those of its type, or, if it has a name, the one of that name.
  template <detail::Modifier... Modifiers>
  Law with(const Modifiers&... modifiers) const;
  Law with(const Options& options) const;

  const detail::Definition& definition() const { return *definition_; }

 private:
  std::shared_ptr<const detail::Definition> definition_;
};

namespace detail {

class LawBuilder {
 public:
  explicit LawBuilder(std::string_view name);
  explicit LawBuilder(const Law& law);
  ~LawBuilder();

  void add_argument(const Handle& gen, const void* type);
  void add_example(std::initializer_list<Handle> values,
                   std::initializer_list<TakeApart> take_apart);
  void add_files(const Folder& folder, Handle (*constant_of)(const std::string& bytes),
                 TakeApart take_apart);
  void set_body(Body* body);

  void modify(const Options& options);
  void modify(const Pin& pin);
  void modify(const Cover& cover);
  void modify(const KnownFailure& known);
  void modify(const Pool& pool);
  template <class T>
  void modify(const Gen<T>& gen) {
    if (!replace(gen.handle(), &type_tag<T>))
      refuse_replacement(gen.handle(), type_name<T>(), "The law");
  }
  bool replace(const Handle& gen, const void* type);
  [[noreturn]] static void refuse_replacement(const Handle& gen, const std::string& type,
                                              const char* owner);

  Law finish();

 private:
  Definition* definition_;  // Owned. A unique_ptr would be instantiated in every user's file.
};

template <class... Ts, class T>
Types<Ts..., T> operator+(Types<Ts...>, Types<Gen<T>>);
template <class... Ts, class Other>
Types<Ts...> operator+(Types<Ts...>, Types<Other>);

template <class... Ts, class... Values, std::size_t... I>
void add_example(LawBuilder& builder, const Example<Values...>& example,
                 std::index_sequence<I...> /*values*/) {
  if constexpr (requires { requires(std::is_convertible_v<const Values&, Ts> && ...); }) {
    builder.add_example({gen::constant<Ts>(passed<Ts>(std::get<I>(example.values))).handle()...},
                        {&take_constant_apart<Ts>...});
  } else {
    static_assert(never<Ts...>,
                  "An example must have one value for each of the law's arguments, in order.");
  }
}

template <class... Ts>
void add_files(LawBuilder& builder, const Folder& folder) {
  if constexpr (sizeof...(Ts) == 1 && (HoldsBytes<Ts> && ...)) {
    builder.add_files(folder, &constant_of_bytes<Ts...>, &take_constant_apart<Ts...>);
  } else {
    static_assert(never<Ts...>,
                  "examples_in is for a law whose one argument is a string or a vector of bytes.");
  }
}

template <class... Ts, class Item>
void add_item(LawBuilder& builder, const Item& item) {
  if constexpr (is_gen<Item>) {
    builder.add_argument(item.handle(), &type_tag<typename Item::value_type>);
  } else if constexpr (Modifier<Item>) {
    builder.modify(item);
  } else if constexpr (std::is_same_v<Item, Folder>) {
    add_files<Ts...>(builder, item);
  } else if constexpr (is_example<Item>) {
    add_example<Ts...>(builder, item,
                       std::make_index_sequence<std::tuple_size_v<decltype(item.values)>>{});
  } else {
    static_assert(
        never<Item>,
        "Between a law's name and its body come only generators, lawful::Options, example, pin, "
        "cover, pool and known_failure.");
  }
}

template <class F, class... Ts, class... Items>
Law law_over(std::string_view name, F&& body, Types<Ts...> /*arguments*/, const Items&... items) {
  LawBuilder builder(name);
  if constexpr (!(is_gen<Items> || ...))
    (builder.add_argument(gen::any<Ts>().handle(), &type_tag<Ts>), ...);
  (add_item<Ts...>(builder, items), ...);
  using Function = std::decay_t<F>;
  builder.set_body(new_body<Ts...>(Function(static_cast<F&&>(body)),
                                   decltype(passing_for<Function, Ts...>()){}));
  return builder.finish();
}

template <class... Params>
Types<Generated<Params>...> generated(Types<Params...>);

// For each parameter, the number of the generator that it takes, or -1. Each generator goes to the
// next parameter of its own type, or failing that to the next that it converts to.
template <class... Params, class... Ts>
constexpr auto match(Types<Params...> /*parameters*/, Types<Ts...> /*generated*/) {
  constexpr std::size_t count = sizeof...(Params);
  std::array<int, count> taken{(void(sizeof(Params)), -1)...};
  std::size_t from = 0;
  int number = 0;
  bool is_clear = true;
  const auto place = [&]<class T>(Types<T>) {
    const std::array<bool, count> is_same{std::is_same_v<Params, T>...};
    const std::array<bool, count> converts{std::is_convertible_v<T, Params>...};
    std::size_t at = from;
    while (at < count && !is_same[at]) ++at;
    if (at == count) {
      for (at = from; at < count && !converts[at];) ++at;
    }
    // An integer that passes over another integer's place may well have been meant for it.
    const std::array<bool, count> is_like{
        (Integer<Params> && Integer<T> && !OneOf<bool, Params, T>)...};
    for (std::size_t skipped = from; skipped < at && at < count; ++skipped)
      is_clear = is_clear && !is_like[skipped];
    if (at < count) taken[at] = number;
    from = at + 1 < count ? at + 1 : count;
    ++number;
    return at < count;
  };
  const bool fits = (place(Types<Ts>{}) && ...);
  return std::tuple(taken, fits, is_clear);
}

template <class F, class... Params, class... Ts, std::size_t... I, class... Items>
Law law_over_some(std::string_view name, F&& body, Types<Params...>, Types<Ts...>,
                  std::index_sequence<I...> /*parameters*/, const Items&... items) {
  constexpr auto matched = match(Types<Params...>{}, Types<Ts...>{});
  static_assert(
      std::get<2>(matched),
      "A generator of integers could be meant for two parameters; give each of them one.");
  static_assert(std::get<1>(matched),
                "One of a law's generators fits no parameter that is left; give them in the order "
                "of the parameters.");
  const auto split = []<class Item>(const Item& item) {
    if constexpr (is_gen<Item>) {
      return std::pair(std::tuple(item), Options{});
    } else {
      return std::pair(std::tuple(), item);
    }
  };
  const auto given = std::tuple_cat(split(items).first...);
  const auto generator = [&]<class Param, int Number>(Types<Param>,
                                                      std::integral_constant<int, Number>) {
    if constexpr (Number < 0) {
      return gen::any<Param>();
    } else {
      return std::get<std::size_t{Number}>(given);
    }
  };
  return [&]<class... All>(const Gen<All>&... gens) {
    return law_over(name, static_cast<F&&>(body), Types<All...>{}, gens..., split(items).second...);
  }(generator(Types<Params>{}, std::integral_constant<int, std::get<0>(matched)[I]>{})...);
}

// Whether F has parameters that none of Ts is for, and no defaults for them.
template <class F, class... Ts>
constexpr bool lacks_generators(Types<Ts...> /*generated*/) {
  return []<class... Params>(Types<Params...>) {
    if constexpr (sizeof...(Params) > sizeof...(Ts)) {
      return !std::is_invocable_v<F&, Ts&&...> && !std::is_invocable_v<F&, Ts&...>;
    } else {
      return false;
    }
  }(parameters_or<F, Types<>>());
}

template <class F, class... Items>
Law make_law(std::string_view name, F&& body, const Items&... items) {
  using Function = std::decay_t<F>;
  using Given = decltype((Types<>{} + ... + Types<Items>{}));
  if constexpr (Modifier<Function> || is_example<Function>) {
    static_assert(never<F>, "A law's body must come last, after its generators and options.");
    LAWFUL_DETAIL_UNREACHABLE;
  } else if constexpr (!(is_gen<Items> || ...) && !HasParameters<Function>) {
    static_assert(never<F>, "A body whose parameters are auto needs generators before it.");
    LAWFUL_DETAIL_UNREACHABLE;
  } else if constexpr (!(is_gen<Items> || ...)) {
    return law_over(name, static_cast<F&&>(body), decltype(generated(Parameters<Function>{})){},
                    items...);
  } else if constexpr (lacks_generators<Function>(Given{})) {
    return [&]<class... Params>(Types<Params...>) {
      return law_over_some(name, static_cast<F&&>(body), Types<Generated<Params>...>{}, Given{},
                           std::index_sequence_for<Params...>{}, items...);
    }(Parameters<Function>{});
  } else {
    return law_over(name, static_cast<F&&>(body), Given{}, items...);
  }
}

template <std::size_t I, class T>
T&& pick(const Slot<I, T&&>& slot) {
  return static_cast<T&&>(slot.value);
}
template <std::size_t I, class T>
T& pick(const Slot<I, T&>& slot) {
  return slot.value;
}

template <std::size_t... Item, std::size_t... All, class... Args>
Law make_law_body_last(std::string_view name, std::index_sequence<Item...> /*items*/,
                       std::index_sequence<All...> /*all*/, Args&&... args) {
  struct : Slot<All, Args&&>... {
  } const all{{static_cast<Args&&>(args)}...};
  return make_law(name, pick<sizeof...(Item)>(all), pick<Item>(all)...);
}

}  // namespace detail

template <detail::Modifier... Modifiers>
Law Law::with(const Modifiers&... modifiers) const {
  detail::LawBuilder builder(*this);
  (builder.modify(modifiers), ...);
  return builder.finish();
}

// law(name, generators..., body). The body returns bool or nothing. A parameter with no generator
// gets that of its type. Examples, and anything that `Law::with` takes, can go before the body.
template <class... Args>
  requires(sizeof...(Args) > 0)
Law law(std::string_view name, Args&&... args) {
  return detail::make_law_body_last(name, std::make_index_sequence<sizeof...(Args) - 1>{},
                                    std::index_sequence_for<Args...>{},
                                    static_cast<Args&&>(args)...);
}

// These read no environment, write no file, install no handler and print nothing. Each option
// that is given replaces the law's own.
Result check(const Law& law, const Options& options = {});

// Runs the body exactly once, on the case of `token`.
Result replay(const Law& law, std::string_view token);

// Goes on shrinking from the case of `token`.
Result resume(const Law& law, std::string_view token, const Options& options = {});

}  // namespace lawful
