// Gives a call its operands with their true types, and takes down what it returns.
#pragma once

#include <initializer_list>
#include <iterator>

#include "lawful/catalogue/detail/container_type.h"
#include "lawful/detail/members.h"
#include "lawful/detail/operation.h"

namespace lawful::detail::catalogue {

template <class T>
concept Copied = is_copyable<T>() && std::is_copy_assignable_v<T>;
template <class T>
concept Compared = is_copyable<T>() && is_comparable<T>();

template <class C>
concept Map = requires { typename C::mapped_type; };

template <class C>
using Reference = decltype(*std::declval<const C&>().begin());

// An input iterator that notices a second pass. It can be subtracted, so that a container which
// counts on that still compiles.
template <class T>
struct Once {
  using iterator_category = std::input_iterator_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using pointer = const T*;
  using reference = typename std::vector<T>::const_reference;

  reference operator*() const { return *at; }
  pointer operator->() const { return std::addressof(*at); }
  Once& operator++() {
    if (at < *reached) fail_second_pass();
    *reached = ++at;
    return *this;
  }
  Once operator++(int) {
    const Once before = *this;
    ++*this;
    return before;
  }
  bool operator==(const Once& other) const { return at == other.at; }
  difference_type operator-(const Once& other) const { return at - other.at; }

  typename std::vector<T>::const_iterator at;
  typename std::vector<T>::const_iterator* reached;
};

template <class E>
std::vector<E> take_all(std::span<Element> elements) {
  std::vector<E> all;
  all.reserve(elements.size());
  for (Element& element : elements) all.push_back(std::move(*static_cast<E*>(element.value.get())));
  return all;
}

// An operand that the element type does not allow is not there, and nor then is a form that uses
// it. E is the element: for a map, a pair of K and V.
template <class C, class E, class K, class V>
class Scene {
 public:
  using Container = C;
  using Value = typename C::value_type;
  static constexpr bool has_places = std::is_lvalue_reference_v<Reference<C>>;
  // A constructor from two iterators would take a count and an element of one type for those.
  static constexpr bool has_counts = !std::is_same_v<E, std::size_t>;

  Scene(const Operands& operands, Reply& reply)
      : operands_(operands),
        reply_(reply),
        range_(take_all<E>(operands.elements)),
        reached_(range_.cbegin()) {}

  C& c() { return *static_cast<C*>(operands_.container); }
  const C& const_c() { return c(); }
  C& other() { return *static_cast<C*>(operands_.other); }
  const C& const_other()
    requires Copied<E>
  {
    return other();
  }
  const C& copyable_c()
    requires Copied<E>
  {
    return c();
  }
  const C& comparable_c()
    requires Compared<E>
  {
    return c();
  }
  const C& orderable_c()
    requires(Compared<E> && is_ordered<E>() && !requires { typename C::traits_type; })
  {
    return c();
  }
  C& sortable_c()
    requires(Compared<E> && is_ordered<E>())
  {
    return c();
  }
  C& searchable_c()
    requires Compared<E>
  {
    return c();
  }
  C& defaulting_c()
    requires std::default_initializable<E>
  {
    return c();
  }

  std::size_t index() { return operands_.position; }
  std::size_t count() { return operands_.count; }
  std::size_t copies()
    requires has_counts
  {
    return operands_.count;
  }
  auto position() { return advanced(c().begin(), operands_.position); }
  auto end() { return advanced(c().begin(), operands_.end); }
  auto const_position() { return advanced(const_c().begin(), operands_.position); }
  auto const_end() { return advanced(const_c().begin(), operands_.end); }
  auto before_position()
    requires requires(C& list) { list.before_begin(); }
  {
    return advanced(c().before_begin(), operands_.position);
  }

  const E& element()
    requires Copied<E>
  {
    return given();
  }
  const E& sought()
    requires Compared<E>
  {
    return given();
  }
  // These are not const, so a call could move from them, though it must not.
  E& lent_element()
    requires(Copied<E> && Compared<E>)
  {
    return lend(std::addressof(given()), 1)[0];
  }
  E* lent_first()
    requires(Copied<E> && Compared<E> && !std::is_same_v<E, bool>)
  {
    return lend(range_.data(), range_.size());
  }
  E* lent_last()
    requires(Copied<E> && Compared<E> && !std::is_same_v<E, bool>)
  {
    return range_.data() + range_.size();
  }
  E&& moved_element() { return std::move(given()); }
  decltype(auto) own_element()
    requires Copied<E>
  {
    return *advanced(const_c().begin(), operands_.own);
  }
  auto first()
    requires Copied<E>
  {
    return range_.cbegin();
  }
  auto last() { return range_.cend(); }
  const std::vector<E>& range()
    requires Copied<E>
  {
    return range_;
  }
  auto input_first()
    requires Copied<E>
  {
    return Once<E>{range_.cbegin(), &reached_};
  }
  auto input_last() { return Once<E>{range_.cend(), &reached_}; }
  auto moving_first()
    requires(!Copied<E>)
  {
    return std::make_move_iterator(range_.begin());
  }
  auto moving_last() { return std::make_move_iterator(range_.end()); }
  std::initializer_list<Value> empty_list()
    requires Copied<E>
  {
    return {};
  }
  std::size_t length() { return range_.size(); }
  Value nth(std::size_t at)
    requires Copied<E>
  {
    return Value(range_[at]);
  }

  const K& key() { return key_of(given()); }
  const K& copied_key()
    requires Copied<K>
  {
    return key();
  }
  K&& moved_key() { return std::move(key_of(given())); }
  const K& own_key()
    requires has_places
  {
    return key_of(*advanced(const_c().begin(), operands_.own));
  }
  const V& mapped()
    requires(Map<C> && Copied<V>)
  {
    return given().second;
  }
  auto& lent_key()
    requires(Map<C> && Copied<E> && Compared<E>)
  {
    return lent_element().first;
  }
  auto& lent_mapped()
    requires(Map<C> && Copied<E> && Compared<E>)
  {
    return lent_element().second;
  }
  V&& moved_mapped()
    requires Map<C>
  {
    return std::move(given().second);
  }
  const V& own_mapped()
    requires(Map<C> && Copied<V> && has_places)
  {
    return (*advanced(const_c().begin(), operands_.own)).second;
  }
  C& defaulting_map()
    requires(Map<C> && std::default_initializable<V>)
  {
    return c();
  }
  // A map's own type of element, whose key may be const.
  Value&& moved_value()
    requires Map<C>
  {
    return std::move(value_.emplace(std::move(given())));
  }
  const Value& value()
    requires(Map<C> && Copied<E>)
  {
    return value_.emplace(std::move(given()));
  }
  auto has_key()
    requires Compared<K>
  {
    return [&](const auto& each) -> bool { return key_of(each) == key(); };
  }

  template <class... Args>
    requires(std::is_constructible_v<C, Args...> &&
             (!std::is_aggregate_v<C> || (std::is_same_v<std::remove_cvref_t<Args>, C> && ...)))
  void construct(Args&&... args) {
    reply_.made = new C(static_cast<Args&&>(args)...);
  }

  template <class Result>
  void take(Result&& result) {
    using R = std::remove_cvref_t<Result>;
    using Expected = std::conditional_t<Map<C>, V, E>;
    constexpr bool is_proxy =
        !Map<C> && std::is_same_v<R, std::remove_cvref_t<decltype(*c().begin())>>;
    if constexpr (std::is_same_v<R, Expected> || is_proxy) {
      if (reply_.take_element) {
        const Expected& returned = result;
        return reply_.take_element({std::addressof(returned)});
      }
    }
    if constexpr (std::is_same_v<R, bool>) {
      reply_.flag = result;
    } else if constexpr (std::is_integral_v<R>) {
      reply_.number = static_cast<std::size_t>(result);
    } else if constexpr (is_iterator<R>) {
      reply_.position = place_of(result);
    } else if constexpr (requires { requires is_iterator<decltype(R::first)>; }) {
      reply_.position = place_of(result.first);
      if constexpr (is_iterator<decltype(R::second)>) {
        reply_.end = place_of(result.second);
      } else {
        reply_.flag = static_cast<bool>(result.second);
      }
    }
  }

  void show_lent() {
    for (const E& each : lent_) {
      if constexpr (Map<C>) {
        reply_.take_lent({std::addressof(each.first), std::addressof(each.second)});
      } else {
        reply_.take_lent({std::addressof(each)});
      }
    }
  }

  template <class Entry>
  static auto& key_of(Entry& entry) {
    if constexpr (Map<C>) {
      return entry.first;
    } else {
      return entry;
    }
  }

 private:
  template <class R>
  static constexpr bool is_iterator =
      OneOf<R, decltype(std::declval<C&>().begin()), decltype(std::declval<const C&>().begin())>;

  E* lend(E* first, std::size_t count) {
    lent_ = {first, count};
    return first;
  }

  E& given() { return *static_cast<E*>(operands_.element); }

  template <class It>
  static It advanced(It it, std::size_t steps) {
    for (; steps > 0; --steps) ++it;
    return it;
  }

  template <class It>
  std::size_t place_of(const It& sought) {
    auto& whole = [&]() -> auto& {
      if constexpr (std::is_same_v<It, decltype(c().begin())>) {
        return c();
      } else {
        return const_c();
      }
    }();
    constexpr std::size_t endless = 100000;
    auto it = whole.begin();
    for (std::size_t place = 0; place < endless; ++place, ++it) {
      if (it == sought) return place;
      if (it == whole.end()) break;
    }
    return Reply::outside;
  }

  const Operands& operands_;
  Reply& reply_;
  std::vector<E> range_;
  std::span<E> lent_;
  typename std::vector<E>::const_iterator reached_;
  std::optional<std::conditional_t<Map<C>, Value, bool>> value_;
};

// Lists the forms that compile for the container of the Scene S.
template <class S>
struct Forms {
  template <class Op = void>
  void family(const char* name) {
    Family::Member member = Family::none;
    if constexpr (!std::is_void_v<Op>) {
      using C = typename S::Container;
      member = Op::template is_function<C> ? Family::public_function
               : has_name<Op, C>()         ? Family::unknown
                                           : Family::none;
    }
    families.push_back({name, member});
  }

  template <class F>
  void add([[maybe_unused]] const char* source, [[maybe_unused]] Effect effect, F /*form*/) {
    if constexpr (std::is_invocable_v<F, S&>)
      families.back().forms.push_back({source, effect, &call<F>});
  }

  template <class F>
  static void call(const Operands& operands, Reply& reply) {
    S scene(operands, reply);
    if constexpr (std::is_void_v<std::invoke_result_t<F, S&>>) {
      F{}(scene);
    } else {
      scene.take(F{}(scene));
    }
    scene.show_lent();
  }

  std::vector<Family>& families;
};

}  // namespace lawful::detail::catalogue
