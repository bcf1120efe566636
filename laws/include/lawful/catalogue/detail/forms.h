// The calls that a container may have, from the standard's requirement tables, each with what it
// means. A form is there only for a type for which it compiles.
//
// A token numbers the families, and the forms in each. So a new one goes last.
#pragma once

#include <compare>
#include <initializer_list>
#include <utility>

#include "lawful/catalogue/detail/scene.h"

namespace lawful::detail::catalogue {

// clang-format off
#define LAWFUL_DETAIL_NAME(member)                                                          \
  struct Named_##member {                                                                   \
    struct Decoy { int member; };                                                           \
    template <class C> static constexpr bool is_unambiguous = requires { &C::member; };     \
    template <class C> static constexpr bool is_function =                                  \
        requires { requires std::is_member_function_pointer_v<decltype(&C::member)>; };     \
  };
#define LAWFUL_DETAIL_NAMES(each)                                                           \
  each(push_back) each(push_front) each(pop_back) each(pop_front) each(insert) each(erase)  \
  each(resize) each(clear) each(emplace_back) each(emplace_front) each(emplace) each(at)    \
  each(front) each(assign) each(reserve) each(shrink_to_fit) each(swap) each(count)         \
  each(contains) each(find) each(lower_bound) each(upper_bound) each(equal_range)           \
  each(insert_or_assign) each(try_emplace) each(emplace_hint) each(rehash) each(extract)    \
  each(merge) each(splice) each(fill)
// NOLINTNEXTLINE(readability-identifier-naming)
LAWFUL_DETAIL_NAMES(LAWFUL_DETAIL_NAME)

#define LAWFUL_FAMILY(member) forms.template family<Named_##member>(#member)
#define LAWFUL_FORM(verb, where, what, ...)                                                        \
  forms.add(#__VA_ARGS__, {Effect::verb, Effect::where, Effect::what},                      \
            [](auto& s) -> decltype(__VA_ARGS__) { return __VA_ARGS__; })
#define LAWFUL_LIST_OF(...) std::initializer_list<typename std::remove_cvref_t<decltype(s)>::Value>{__VA_ARGS__}
#define LAWFUL_LIST                                                \
  (s.length() == 1 ? LAWFUL_LIST_OF(s.nth(0))                      \
   : s.length() == 2 ? LAWFUL_LIST_OF(s.nth(0), s.nth(1))          \
   : LAWFUL_LIST_OF(s.nth(0), s.nth(1), s.nth(2), s.nth(3), s.nth(4), s.nth(5), s.nth(6), s.nth(7), s.nth(8)))

// A result that is a copy is not the element, so there is nothing to write to.
template <class Place, class E>
  requires(std::is_assignable_v<Place, E> && (std::is_lvalue_reference_v<Place> || !std::is_same_v<std::remove_cv_t<Place>, E>))
void write_to(Place&& place, E&& element) { static_cast<Place&&>(place) = static_cast<E&&>(element); }

template <class C>
  requires std::contiguous_iterator<decltype(std::declval<C&>().begin())>
auto data_of(C& c) -> decltype(c.data()) { return c.data(); }

template <class C>
  requires std::swappable<C>
void swap_freely(C& a, C& b) { std::ranges::swap(a, b); }

template <class C>
auto sign_of_comparing(const C& a, const C& b) -> decltype((a <=> b) < 0, 0) {
  const auto order = a <=> b;
  return order < 0 ? 0 : order == 0 ? 1 : 2;
}

// Whether each key is in the bucket that it is said to be in, and the buckets hold all of them.
template <class S, class C>
auto buckets_agree(S& /*scene*/, const C& c) -> decltype(c.begin(c.bucket(S::key_of(*c.begin()))), c.bucket_size(0), true) {
  std::size_t total = 0;
  for (std::size_t bucket = 0; bucket < c.bucket_count(); ++bucket) {
    std::size_t held = 0;
    for (auto it = c.begin(bucket); it != c.end(bucket); ++it, ++held) {
      if (c.bucket(S::key_of(*it)) != bucket) return false;
    }
    if (held != c.bucket_size(bucket)) return false;
    total += held;
  }
  return total == c.size();
}

template <class S>
void add_whole_forms(Forms<S>& forms) {
  forms.family("construction");
  LAWFUL_FORM(build, nowhere, several, s.construct(s.first(), s.last()));
  LAWFUL_FORM(build, nowhere, several, s.construct(s.input_first(), s.input_last()));
  LAWFUL_FORM(build, nowhere, several, s.construct(s.moving_first(), s.moving_last()));
  LAWFUL_FORM(build, nowhere, listed, s.construct(LAWFUL_LIST));
  LAWFUL_FORM(build, nowhere, several, s.construct(s.lent_first(), s.lent_last()));
  if constexpr (!requires { typename S::Container::key_type; }) {
    LAWFUL_FORM(build, nowhere, copies, s.construct(s.copies(), s.element()));
    LAWFUL_FORM(build, nowhere, blanks, s.construct((s.defaulting_c(), s.count())));
  }
  forms.family("copying");
  LAWFUL_FORM(copy, nowhere, nothing, s.construct(s.copyable_c()));
  LAWFUL_FORM(copy_assign, nowhere, nothing, void(s.c() = s.const_other()));
  LAWFUL_FORM(holds, nowhere, nothing, void(s.c() = s.copyable_c()));
  forms.family("moving");
  LAWFUL_FORM(move, nowhere, nothing, s.construct(std::move(s.c())));
  LAWFUL_FORM(move_assign, nowhere, nothing, void(s.c() = std::move(s.other())));
  LAWFUL_FAMILY(swap);
  LAWFUL_FORM(swap_freely, nowhere, nothing, swap_freely(s.c(), s.other()));
  LAWFUL_FORM(swap, nowhere, nothing, void(s.c().swap(s.other())));
  LAWFUL_FORM(holds, nowhere, nothing, void(s.c().swap(s.c())));
  forms.family("comparison");
  LAWFUL_FORM(equal, nowhere, nothing, bool(s.comparable_c() == s.const_other()));
  LAWFUL_FORM(not_equal, nowhere, nothing, bool(s.comparable_c() != s.const_other()));
  LAWFUL_FORM(less, nowhere, nothing, bool(s.orderable_c() < s.const_other()));
  LAWFUL_FORM(less_or_equal, nowhere, nothing, bool(s.orderable_c() <= s.const_other()));
  LAWFUL_FORM(greater, nowhere, nothing, bool(s.orderable_c() > s.const_other()));
  LAWFUL_FORM(greater_or_equal, nowhere, nothing, bool(s.orderable_c() >= s.const_other()));
  LAWFUL_FORM(three_way, nowhere, nothing, sign_of_comparing(s.orderable_c(), s.const_other()));
  LAWFUL_FAMILY(reserve);
  LAWFUL_FORM(reserve, nowhere, nothing, void(s.c().reserve(s.count())));
  LAWFUL_FORM(holds, nowhere, nothing, s.const_c().reserve() == s.c().capacity() - s.c().size());
  LAWFUL_FAMILY(shrink_to_fit);
  LAWFUL_FORM(holds, nowhere, nothing, void(s.c().shrink_to_fit()));
}

template <class S>
void add_sequence_forms(Forms<S>& forms) {
  LAWFUL_FAMILY(push_back);
  LAWFUL_FORM(insert, back, one, s.c().push_back(s.element()));
  LAWFUL_FORM(insert, back, one, s.c().push_back(s.moved_element()));
  LAWFUL_FORM(insert, back, own, s.c().push_back(s.own_element()));
  LAWFUL_FAMILY(push_front);
  LAWFUL_FORM(insert, front, one, s.c().push_front(s.element()));
  LAWFUL_FORM(insert, front, one, s.c().push_front(s.moved_element()));
  LAWFUL_FORM(insert, front, own, s.c().push_front(s.own_element()));
  LAWFUL_FAMILY(pop_back);
  LAWFUL_FORM(erase, back, nothing, s.c().pop_back());
  LAWFUL_FAMILY(pop_front);
  LAWFUL_FORM(erase, front, nothing, s.c().pop_front());
  LAWFUL_FAMILY(insert);
  LAWFUL_FORM(insert, at, one, s.c().insert(s.position(), s.element()));
  LAWFUL_FORM(insert, at, one, s.c().insert(s.const_position(), s.element()));
  LAWFUL_FORM(insert, at, one, s.c().insert(s.position(), s.moved_element()));
  LAWFUL_FORM(insert, at, own, s.c().insert(s.position(), s.own_element()));
  LAWFUL_FORM(insert, at, copies, s.c().insert(s.position(), s.copies(), s.element()));
  LAWFUL_FORM(insert, at, own_copies, s.c().insert(s.position(), s.copies(), s.own_element()));
  LAWFUL_FORM(insert, at, several, s.c().insert(s.position(), s.first(), s.last()));
  LAWFUL_FORM(insert, at, several, s.c().insert(s.position(), s.input_first(), s.input_last()));
  LAWFUL_FORM(insert, at, several, s.c().insert(s.position(), s.moving_first(), s.moving_last()));
  LAWFUL_FORM(insert, at, listed, s.c().insert(s.position(), LAWFUL_LIST));
  LAWFUL_FORM(insert, at, several, s.c().insert(s.position(), s.lent_first(), s.lent_last()));
  LAWFUL_FAMILY(erase);
  LAWFUL_FORM(erase, at, nothing, s.c().erase(s.position()));
  LAWFUL_FORM(erase, at, nothing, s.c().erase(s.const_position()));
  LAWFUL_FORM(erase, range, nothing, s.c().erase(s.position(), s.end()));
  LAWFUL_FORM(erase, range, nothing, s.c().erase(s.const_position(), s.const_end()));
  forms.family("index");
  LAWFUL_FORM(read, at, nothing, s.c()[s.index()]);
  LAWFUL_FORM(read, at, nothing, s.const_c()[s.index()]);
  LAWFUL_FORM(write, at, one, write_to(s.c()[s.index()], s.moved_element()));
  LAWFUL_FORM(read, at, nothing, data_of(s.const_c())[s.index()]);
  LAWFUL_FORM(read, at, nothing, data_of(s.c())[s.index()]);
  forms.template family<Named_front>("front and back");
  LAWFUL_FORM(read, back, nothing, s.c().back());
  LAWFUL_FORM(read, front, nothing, s.c().front());
  LAWFUL_FORM(read, back, nothing, s.const_c().back());
  LAWFUL_FORM(read, front, nothing, s.const_c().front());
  LAWFUL_FORM(write, back, one, write_to(s.c().back(), s.moved_element()));
  LAWFUL_FORM(write, front, one, write_to(s.c().front(), s.moved_element()));
  LAWFUL_FAMILY(resize);
  LAWFUL_FORM(resize, nowhere, copies, s.c().resize(s.count(), s.element()));
  LAWFUL_FORM(resize, nowhere, blanks, s.defaulting_c().resize(s.count()));
  LAWFUL_FORM(resize, nowhere, own_copies, s.c().resize(s.count(), s.own_element()));
  LAWFUL_FAMILY(clear);
  LAWFUL_FORM(clear, nowhere, nothing, void(s.c().clear()));
  LAWFUL_FAMILY(at);
  LAWFUL_FORM(read, at, nothing, s.c().at(s.index()));
  LAWFUL_FORM(read, at, nothing, s.const_c().at(s.index()));
  LAWFUL_FORM(write, at, one, write_to(s.c().at(s.index()), s.moved_element()));
  LAWFUL_FORM(read_past_end, nowhere, nothing, void(s.c().at(s.index())));
  LAWFUL_FORM(read_past_end, nowhere, nothing, void(s.const_c().at(s.index())));
  LAWFUL_FAMILY(emplace_back);
  LAWFUL_FORM(insert, back, one, s.c().emplace_back(s.moved_element()));
  LAWFUL_FORM(insert, back, one, s.c().emplace_back(s.element()));
  LAWFUL_FORM(insert, back, own, s.c().emplace_back(s.own_element()));
  LAWFUL_FORM(insert, back, blank, s.defaulting_c().emplace_back());
  LAWFUL_FORM(insert, back, one, s.c().emplace_back(s.lent_element()));
  LAWFUL_FAMILY(emplace_front);
  LAWFUL_FORM(insert, front, one, s.c().emplace_front(s.moved_element()));
  LAWFUL_FORM(insert, front, one, s.c().emplace_front(s.element()));
  LAWFUL_FORM(insert, front, own, s.c().emplace_front(s.own_element()));
  LAWFUL_FORM(insert, front, blank, s.defaulting_c().emplace_front());
  LAWFUL_FORM(insert, front, one, s.c().emplace_front(s.lent_element()));
  LAWFUL_FAMILY(emplace);
  LAWFUL_FORM(insert, at, one, s.c().emplace(s.position(), s.moved_element()));
  LAWFUL_FORM(insert, at, one, s.c().emplace(s.position(), s.element()));
  LAWFUL_FORM(insert, at, own, s.c().emplace(s.position(), s.own_element()));
  LAWFUL_FORM(insert, at, blank, s.defaulting_c().emplace(s.position()));
  LAWFUL_FORM(insert, at, one, s.c().emplace(s.position(), s.lent_element()));
  LAWFUL_FAMILY(assign);
  LAWFUL_FORM(assign, nowhere, copies, void(s.c().assign(s.copies(), s.element())));
  LAWFUL_FORM(assign, nowhere, several, void(s.c().assign(s.first(), s.last())));
  LAWFUL_FORM(assign, nowhere, several, void(s.c().assign(s.input_first(), s.input_last())));
  LAWFUL_FORM(assign, nowhere, several, void(s.c().assign(s.moving_first(), s.moving_last())));
  LAWFUL_FORM(assign, nowhere, listed, void(s.c().assign(LAWFUL_LIST)));
  LAWFUL_FORM(assign, nowhere, several, void(s.c().assign(s.lent_first(), s.lent_last())));
  LAWFUL_FORM(assign, nowhere, listed, void(s.c() = LAWFUL_LIST));
  LAWFUL_FORM(assign, nowhere, nothing, void(s.c() = s.empty_list()));
  forms.family("ranges");
  LAWFUL_FORM(insert, at, several, s.c().insert_range(s.position(), s.range()));
  LAWFUL_FORM(insert, back, several, s.c().append_range(s.range()));
  LAWFUL_FORM(insert, front, several, s.c().prepend_range(s.range()));
  LAWFUL_FORM(assign, nowhere, several, s.c().assign_range(s.range()));
  LAWFUL_FAMILY(fill);
  LAWFUL_FORM(fill, nowhere, one, void(s.c().fill(s.element())));
  forms.family("insert_after and erase_after");
  LAWFUL_FORM(insert, after, one, s.c().insert_after(s.before_position(), s.moved_element()));
  LAWFUL_FORM(insert, after, one, s.c().insert_after(s.before_position(), s.element()));
  LAWFUL_FORM(insert, after, one, s.c().emplace_after(s.before_position(), s.moved_element()));
  LAWFUL_FORM(insert, after, own_copies, s.c().insert_after(s.before_position(), s.copies(), s.own_element()));
  LAWFUL_FORM(insert, after, several, s.c().insert_after(s.before_position(), s.first(), s.last()));
  LAWFUL_FORM(insert, after, listed, s.c().insert_after(s.before_position(), LAWFUL_LIST));
  LAWFUL_FORM(erase, at, nothing, s.c().erase_after(s.before_position()));
  LAWFUL_FORM(erase, range, nothing, s.c().erase_after(s.before_position(), s.end()));
  LAWFUL_FAMILY(splice);
  LAWFUL_FORM(splice, at, several, s.c().splice(s.position(), s.other()));
  LAWFUL_FORM(splice, at, one, s.c().splice(s.position(), s.other(), s.other().begin()));
  LAWFUL_FORM(splice, at, several, s.c().splice(s.position(), s.other(), s.other().begin(), s.other().end()));
  LAWFUL_FORM(splice, at, several, s.c().splice_after(s.before_position(), s.other()));
  LAWFUL_FORM(splice, at, one, s.c().splice_after(s.before_position(), s.other(), s.other().before_begin()));
  forms.family("removing by value");
  LAWFUL_FORM(remove, nowhere, one, erase(s.c(), s.sought()));
  LAWFUL_FORM(remove, nowhere, one, erase_if(s.c(), s.has_key()));
  // Where it is not a list's, a member of these names may mean something else.
  if constexpr (requires(typename S::Container& c) { c.unique(); }) {
    LAWFUL_FORM(remove, nowhere, one, s.c().remove(s.sought()));
    LAWFUL_FORM(remove, nowhere, own, s.searchable_c().remove(s.own_element()));
    LAWFUL_FORM(remove, nowhere, one, s.c().remove_if(s.has_key()));
    LAWFUL_FORM(unique, nowhere, nothing, s.searchable_c().unique());
  }
  forms.family("reordering");
  LAWFUL_FORM(reverse, nowhere, nothing, s.c().reverse());
  LAWFUL_FORM(sort, nowhere, nothing, s.sortable_c().sort());
  LAWFUL_FORM(merge_sorted, nowhere, nothing, s.sortable_c().sort(), s.other().sort(), s.c().merge(s.other()));
  add_whole_forms(forms);
}

template <class S>
void add_keyed_forms(Forms<S>& forms) {
  constexpr bool is_map = Map<typename S::Container>;
  LAWFUL_FAMILY(insert);
  LAWFUL_FORM(add, nowhere, one, s.c().insert(s.element()));
  LAWFUL_FORM(add, nowhere, one, s.c().insert(s.moved_element()));
  LAWFUL_FORM(add, nowhere, one, s.c().insert(s.value()));
  LAWFUL_FORM(add, nowhere, one, s.c().insert(s.moved_value()));
  LAWFUL_FORM(add, nowhere, own, s.c().insert(s.own_element()));
  LAWFUL_FORM(add, at, one, s.c().insert(s.position(), s.element()));
  LAWFUL_FORM(add, at, one, s.c().insert(s.const_position(), s.moved_element()));
  LAWFUL_FORM(add, at, one, s.c().insert(s.const_position(), s.value()));
  LAWFUL_FORM(add, nowhere, several, s.c().insert(s.first(), s.last()));
  LAWFUL_FORM(add, nowhere, several, s.c().insert(s.input_first(), s.input_last()));
  LAWFUL_FORM(add, nowhere, several, s.c().insert(s.moving_first(), s.moving_last()));
  LAWFUL_FORM(add, nowhere, listed, s.c().insert(LAWFUL_LIST));
  LAWFUL_FORM(add, nowhere, several, s.c().insert_range(s.range()));
  LAWFUL_FORM(add, nowhere, one, s.c().insert(s.lent_element()));
  LAWFUL_FORM(add, nowhere, several, s.c().insert(s.lent_first(), s.lent_last()));
  LAWFUL_FAMILY(erase);
  LAWFUL_FORM(erase_key, nowhere, one, s.c().erase(s.key()));
  LAWFUL_FORM(erase_key, nowhere, own, s.c().erase(s.own_key()));
  LAWFUL_FORM(erase, at, nothing, s.c().erase(s.position()));
  LAWFUL_FORM(erase, at, nothing, s.c().erase(s.const_position()));
  LAWFUL_FORM(erase, range, nothing, s.c().erase(s.const_position(), s.const_end()));
  LAWFUL_FORM(erase, range, nothing, s.c().erase(s.position(), s.end()));
  LAWFUL_FORM(remove, nowhere, one, erase_if(s.c(), s.has_key()));
  LAWFUL_FAMILY(count);
  LAWFUL_FORM(count, nowhere, one, s.c().count(s.key()));
  LAWFUL_FORM(count, nowhere, one, s.const_c().count(s.key()));
  LAWFUL_FAMILY(contains);
  LAWFUL_FORM(count, nowhere, one, s.c().contains(s.key()));
  LAWFUL_FORM(count, nowhere, one, s.const_c().contains(s.key()));
  LAWFUL_FAMILY(find);
  LAWFUL_FORM(find, nowhere, one, s.c().find(s.key()));
  LAWFUL_FORM(find, nowhere, one, s.const_c().find(s.key()));
  LAWFUL_FAMILY(lower_bound);
  LAWFUL_FORM(lower_bound, nowhere, one, s.c().lower_bound(s.key()));
  LAWFUL_FORM(lower_bound, nowhere, one, s.const_c().lower_bound(s.key()));
  LAWFUL_FAMILY(upper_bound);
  LAWFUL_FORM(upper_bound, nowhere, one, s.c().upper_bound(s.key()));
  LAWFUL_FORM(upper_bound, nowhere, one, s.const_c().upper_bound(s.key()));
  LAWFUL_FAMILY(clear);
  LAWFUL_FORM(clear, nowhere, nothing, void(s.c().clear()));
  if constexpr (is_map) {
    forms.family("index");
    LAWFUL_FORM(put, nowhere, one, void(s.defaulting_map()[s.copied_key()] = s.moved_mapped()));
    LAWFUL_FORM(index, nowhere, one, s.defaulting_map()[s.copied_key()]);
    LAWFUL_FORM(index, nowhere, one, s.defaulting_map()[s.moved_key()]);
    LAWFUL_FAMILY(at);
    LAWFUL_FORM(at_key, nowhere, one, s.c().at(s.key()));
    LAWFUL_FORM(at_key, nowhere, one, s.const_c().at(s.key()));
    LAWFUL_FAMILY(insert_or_assign);
    LAWFUL_FORM(put, nowhere, one, s.c().insert_or_assign(s.copied_key(), s.mapped()));
    LAWFUL_FORM(put, nowhere, one, s.c().insert_or_assign(s.moved_key(), s.moved_mapped()));
    LAWFUL_FORM(put, at, one, s.c().insert_or_assign(s.const_position(), s.copied_key(), s.mapped()));
    LAWFUL_FORM(put, at, one, s.c().insert_or_assign(s.const_position(), s.moved_key(), s.moved_mapped()));
    LAWFUL_FORM(put, nowhere, own_value, s.c().insert_or_assign(s.copied_key(), s.own_mapped()));
    LAWFUL_FORM(put, nowhere, one, s.c().insert_or_assign(s.lent_key(), s.lent_mapped()));
    LAWFUL_FAMILY(try_emplace);
    LAWFUL_FORM(try_add, nowhere, one, s.c().try_emplace(s.copied_key(), s.mapped()));
    LAWFUL_FORM(try_add, nowhere, one, s.c().try_emplace(s.moved_key(), s.moved_mapped()));
    LAWFUL_FORM(try_add, at, one, s.c().try_emplace(s.const_position(), s.copied_key(), s.mapped()));
    LAWFUL_FORM(try_add, at, one, s.c().try_emplace(s.const_position(), s.moved_key(), s.moved_mapped()));
    LAWFUL_FORM(add, nowhere, own_value, s.c().try_emplace(s.copied_key(), s.own_mapped()));
    LAWFUL_FORM(try_add, nowhere, one, s.c().try_emplace(s.lent_key(), s.lent_mapped()));
  }
  LAWFUL_FAMILY(emplace);
  LAWFUL_FORM(add, nowhere, one, s.c().emplace(s.moved_key(), s.moved_mapped()));
  LAWFUL_FORM(add, nowhere, one, s.c().emplace(s.copied_key(), s.mapped()));
  LAWFUL_FORM(add, nowhere, one, s.c().emplace(s.lent_element()));
  LAWFUL_FORM(add, nowhere, one, s.c().emplace(s.lent_key(), s.lent_mapped()));
  if constexpr (!is_map) {
    LAWFUL_FORM(add, nowhere, one, s.c().emplace(s.moved_element()));
    LAWFUL_FORM(add, nowhere, one, s.c().emplace(s.element()));
    LAWFUL_FORM(add, nowhere, own, s.c().emplace(s.own_element()));
  }
  LAWFUL_FAMILY(emplace_hint);
  LAWFUL_FORM(add, at, one, s.c().emplace_hint(s.const_position(), s.moved_key(), s.moved_mapped()));
  if constexpr (!is_map) LAWFUL_FORM(add, at, one, s.c().emplace_hint(s.const_position(), s.moved_element()));
  LAWFUL_FAMILY(equal_range);
  LAWFUL_FORM(equal_range, nowhere, one, s.c().equal_range(s.key()));
  LAWFUL_FORM(equal_range, nowhere, one, s.const_c().equal_range(s.key()));
  LAWFUL_FAMILY(rehash);
  LAWFUL_FORM(holds, nowhere, nothing, s.c().rehash(s.count()), s.c().bucket_count() >= s.count());
  LAWFUL_FORM(holds, nowhere, nothing, void(s.c().rehash(s.count())));
  LAWFUL_FORM(holds, nowhere, nothing, s.c().max_load_factor(0.5F), s.c().rehash(0), s.c().load_factor() <= s.c().max_load_factor());
  LAWFUL_FORM(holds, nowhere, nothing, buckets_agree(s, s.const_c()));
  LAWFUL_FAMILY(extract);
  LAWFUL_FORM(extract_key, nowhere, one, !s.c().extract(s.key()).empty());
  LAWFUL_FORM(transfer, at, nothing, void(s.other().insert(s.c().extract(s.const_position()))));
  LAWFUL_FORM(transfer, at, nothing, void(s.other().insert(s.c().extract(s.key_of(*s.const_position()))).inserted));
  LAWFUL_FAMILY(merge);
  LAWFUL_FORM(merge, nowhere, nothing, s.c().merge(s.other()));
  LAWFUL_FORM(merge, nowhere, nothing, s.c().merge(std::move(s.other())));
  forms.family("assignment of a list");
  LAWFUL_FORM(assign, nowhere, listed, void(s.c() = LAWFUL_LIST));
  LAWFUL_FORM(assign, nowhere, nothing, void(s.c() = s.empty_list()));
  add_whole_forms(forms);
}
// clang-format on

#undef LAWFUL_LIST
#undef LAWFUL_LIST_OF
#undef LAWFUL_FORM
#undef LAWFUL_FAMILY
#undef LAWFUL_DETAIL_NAMES
#undef LAWFUL_DETAIL_NAME

}  // namespace lawful::detail::catalogue
