// Copying, moving and swapping.
#pragma once

#include <utility>

#include "lawful/catalogue/related.h"
#include "lawful/tracked.h"

namespace lawful {
namespace detail {

// What a value was: a copy where that can be compared, and else its text.
template <class T>
class Was {
 public:
  explicit Was(const T& value) : held_(of(value)) {}

  void expect(const char* name, const T& value,
              std::source_location place = std::source_location::current()) const {
    const auto& now = of(value);
    if (!is_same_value(now, held_)) fail_unequal(name, now, "expected", held_, place);
  }

 private:
  static auto of(const T& value) {
    if constexpr (is_copyable<T>() && is_comparable<T>()) {
      return value;
    } else {
      std::string text = show(value);
      if (text.starts_with("/*"))
        throw Misuse("value_laws needs a type that can be printed, or else copied and compared.");
      return text;
    }
  }
  decltype(of(std::declval<const T&>())) held_;
};

}  // namespace detail

// A type that cannot be both copied and compared is judged by how it prints.
template <std::move_constructible T>
Suite value_laws(const Gen<T>& values = gen::any<T>()) {
  using detail::related_law;
  using Was = detail::Was<T>;
  constexpr bool copies = detail::is_copyable<T>() && detail::is_comparable<T>();
  constexpr bool assigns = copies && std::is_copy_assignable_v<T>;
  constexpr bool moves = std::is_move_assignable_v<T>;
  constexpr std::string_view no_copy = "the type cannot be copied and compared.";
  constexpr std::string_view no_move = "the type cannot be assigned.";

  const auto copy = [](const auto& a) {
    const auto made = a;  // NOLINT(performance-unnecessary-copy-initialization)
    LAWFUL_ASSERT(made == a);
  };
  const auto independent = [](const auto& a, const auto& b) {
    const std::string before = show(a);
    const std::string other_before = show(b);
    const bool were_equal = a == b;
    auto made = a;
    made = b;
    // Assignment alone would not show two that share their elements.
    if constexpr (requires { made.clear(); }) {
      auto cleared = a;
      cleared.clear();
      made.clear();
    }
    LAWFUL_ASSERT(show(a) == before && show(b) == other_before && (a == b) == were_equal);
  };
  const auto copy_assign = [](auto& a, const auto& b) {
    a = b;
    LAWFUL_ASSERT(a == b);
  };
  const auto self_assign = [](auto& a) {
    const Was was(a);
    const auto& same = a;
    a = same;
    was.expect("after a = a", a);
  };
  const auto move = [](T& a) {
    const Was was(a);
    const T moved(std::move(a));
    was.expect("moved to", moved);
  };
  const auto move_assign = [](auto& a, auto& b) {
    const Was was(b);
    a = std::move(b);
    was.expect("moved to", a);
  };
  const auto reuse = [](auto& a, auto& b) {
    const Was was(b);
    [[maybe_unused]] const T moved(std::move(a));
    a = std::move(b);
    was.expect("assigned after a move", a);
  };
  const auto self_move = [](auto& a, auto& b) {
    const Was was(b);
    auto& same = a;
    a = std::move(same);
    a = std::move(b);
    was.expect("assigned after a self-move", a);
  };
  const auto exchange = [](auto& a, auto& b) {
    const Was first(a);
    const Was second(b);
    std::ranges::swap(a, b);
    second.expect("a", a);
    first.expect("b", b);
  };
  const auto self_swap = [](auto& a) {
    const Was was(a);
    std::ranges::swap(a, a);
    was.expect("after swap(a, a)", a);
  };
  Suite suite("value");
  for (const Law& law :
       {related_law<1, copies>("a copy is equal", values, copy, no_copy),
        related_law<2, assigns>("a copy is independent", values, independent, no_copy),
        related_law<2, assigns>("assignment makes equal", values, copy_assign, no_copy),
        related_law<1, assigns>("self-assignment changes nothing", values, self_assign, no_copy),
        related_law<1>("a move keeps the value", values, move),
        related_law<2, moves>("move assignment keeps the value", values, move_assign, no_move),
        related_law<2, moves>("a moved-from value can be assigned", values, reuse, no_move),
        related_law<2, moves>("a self-moved value can be assigned", values, self_move, no_move),
        related_law<2, std::swappable<T>>("swap exchanges", values, exchange, no_move),
        related_law<1, std::swappable<T>>("self-swap changes nothing", values, self_swap, no_move)})
    suite.add(detail::without_leaks(law));
  return suite;
}

}  // namespace lawful
