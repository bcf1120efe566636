// A hash map with linear probing, which marks the slots of erased entries.
#pragma once

#include <algorithm>
#include <bit>
#include <boost/iterator/iterator_facade.hpp>
#include <functional>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "planted.h"

namespace planted {

// NOLINTBEGIN(readability-identifier-naming): the standard's names.
template <class K, class V>
class HashMap {
 public:
  using key_type = K;
  using mapped_type = V;
  using value_type = std::pair<K, V>;

 private:
  struct Slot {
    std::optional<value_type> entry;
    bool was_used = false;
  };

  template <class Element>
  struct Iterator : boost::iterator_facade<Iterator<Element>, Element, std::forward_iterator_tag> {
    Iterator() = default;
    // It goes on to the first slot that holds an entry.
    Iterator(const HashMap* map, std::size_t place)
        : owner(const_cast<HashMap*>(map)), index(place) {
      while (index < owner->slots_.size() && !owner->slots_[index].entry) ++index;
    }
    template <class Other>
      requires std::is_const_v<Element>
    Iterator(const Iterator<Other>& other) : owner(other.owner), index(other.index) {}

    Element& dereference() const { return owner->slots_.at(index).entry.value(); }
    bool equal(const auto& other) const { return index == other.index; }
    void increment() { *this = {owner, index + 1}; }

    HashMap* owner = nullptr;
    std::size_t index = 0;
  };

 public:
  using iterator = Iterator<value_type>;
  using const_iterator = Iterator<const value_type>;

  HashMap() = default;
  template <std::input_iterator It>
  HashMap(It first, It last) {
    insert(first, last);
  }
  HashMap(const HashMap& other) : slots_(other.slots_), size_(other.size_), used_(other.used_) {
    if (bug("hash map: a copy does not count the marks that it copies")) used_ = size_;
    if (!bug("hash map: a copy drops the marks of erased entries")) return;
    for (Slot& slot : slots_) slot.was_used = slot.entry.has_value();
  }
  HashMap(HashMap&& other) noexcept { swap(other); }
  HashMap& operator=(HashMap other) noexcept {
    if (bug("hash map: assignment keeps the old entries")) {
      for (value_type& entry : *this) other.insert(std::move(entry));
    }
    swap(other);
    return *this;
  }
  ~HashMap() = default;

  iterator begin() { return {this, 0}; }
  iterator end() { return {this, slots_.size()}; }
  const_iterator begin() const { return {this, 0}; }
  const_iterator end() const { return {this, slots_.size()}; }
  std::size_t size() const { return size_; }
  bool empty() const { return (bug("hash map: empty counts erased entries") ? used_ : size_) == 0; }
  std::size_t bucket_count() const { return slots_.size(); }

  iterator find(const K& key) { return {this, index_of(key)}; }
  const_iterator find(const K& key) const { return {this, index_of(key)}; }
  std::size_t count(const K& key) const { return find(key) == end() ? 0 : 1; }
  std::pair<iterator, iterator> equal_range(const K& key) {
    const iterator found = find(key);
    return {found, found == end() || bug("hash map: equal_range is always empty")
                       ? found
                       : std::next(found)};
  }
  V& at(const K& key) {
    if (count(key) == 0 && !bug("hash map: at inserts a missing key"))
      throw std::out_of_range("at");
    return (*this)[key];
  }
  V& operator[](const K& key) { return try_emplace(key, V()).first->second; }

  template <class Value>
    requires std::constructible_from<V, Value>
  std::pair<iterator, bool> try_emplace(const K& key, Value&& value) {
    const iterator found = find(key);
    if (found != end() && !bug("hash map: try_emplace uses up its argument")) return {found, false};
    if (is_crowded() && bug("hash map: try_emplace reads its arguments after the rehash"))
      rehash(2 * size_ + 2);
    return insert(value_type(key, std::forward<Value>(value)));
  }
  std::pair<iterator, bool> insert_or_assign(const K& key, const V& value) {
    if (count(key) == 1 && bug("hash map: insert_or_assign erases before the copy that throws")) {
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may be an element.
      const K kept = key;
      erase(kept);
      return {try_emplace(kept, value).first, false};
    }
    const auto [place, is_new] = try_emplace(key, value);
    if (!is_new) place->second = value;
    return {place, is_new || bug("hash map: insert_or_assign always says that it inserted")};
  }
  std::pair<iterator, bool> insert_or_assign(const K& key, V&& value) {
    const auto [place, is_new] = try_emplace(key, std::move(value));
    if (!is_new || bug("hash map: insert_or_assign moves from its argument twice"))
      place->second = std::move(value);
    return {place, is_new || bug("hash map: insert_or_assign always says that it inserted")};
  }
  std::pair<iterator, bool> insert(value_type entry) {
    if (const iterator found = find(entry.first); found != end()) {
      if (bug("hash map: insert overwrites")) found->second = std::move(entry.second);
      const bool is_hidden =
          bug("hash map: insert reuses an erased slot before it has found the key") &&
          !slots_[home_of(entry.first)].entry;
      if (!is_hidden) return {found, false};
    }
    if (is_crowded() && size_ > 0 &&
        bug("hash map: insert returns a place from before the rehash")) {
      const std::size_t at = place(std::move(entry));
      rehash(2 * size_ + 2);
      return {{this, at}, true};
    }
    if (is_crowded()) rehash(2 * size_ + 2);
    return {{this, place(std::move(entry))}, true};
  }
  iterator insert(const_iterator hint, value_type entry) {
    const auto [place, is_new] = insert(std::move(entry));
    if (!is_new && bug("hash map: insert with a hint returns the hint for a duplicate"))
      return {this, hint.index};
    return place;
  }
  template <std::input_iterator It>
  void insert(It first, It last) {
    for (; first != last; ++first) {
      if (!insert(*first).second && bug("hash map: a range stops at its first duplicate")) return;
    }
  }

  iterator erase(const_iterator at) {
    Slot& slot = slots_[at.index];
    slot.entry.reset();
    --size_;
    if (bug("hash map: erase leaves no mark")) slot.was_used = false;
    if (at.index + 1 == slots_.size() && slot.was_used &&
        bug("hash map: erase takes the last slot for the end of a chain")) {
      slot.was_used = false;
      --used_;
    }
    if (8 * size_ < slots_.size() && bug("hash map: erase shrinks the table under its iterator")) {
      rehash(0);
      return {this, std::min(at.index, slots_.size())};
    }
    const iterator next(this, at.index);
    return bug("hash map: erase skips the next entry") && next != end() ? std::next(next) : next;
  }
  iterator erase(const_iterator first, const_iterator last) {
    if (first == begin() && bug("hash map: erasing a range from the beginning clears"))
      last = end();
    if (first == last && first != end() && bug("hash map: erasing an empty range erases one"))
      return erase(first);
    while (first != last) first = erase(first);
    return {this, last.index};
  }
  std::size_t erase(const K& key) {
    const iterator found = find(key);
    if (found == end()) return bug("hash map: erase counts a missing key") ? 1 : 0;
    erase(found);
    if (bug("hash map: erase reads its key after it has destroyed the entry"))
      return 1 + erase(key);
    return 1;
  }
  void clear() {
    const bool keeps_marks = bug("hash map: clear leaves marks that it no longer counts");
    for (Slot& slot : slots_) slot = {std::nullopt, keeps_marks && slot.was_used};
    used_ = 0;
    if (!bug("hash map: clear keeps the size")) size_ = 0;
  }
  void rehash(std::size_t wanted) {
    if (wanted == 0 && bug("hash map: rehash to 0 drops the entries")) clear();
    std::vector<Slot> old =
        std::exchange(slots_, std::vector<Slot>(std::bit_ceil(std::max(wanted, 2 * size_ + 2))));
    if (bug("hash map: rehash loses the last slot") && !old.empty()) old.pop_back();
    size_ = used_ = 0;
    for (Slot& slot : old) {
      if (slot.entry) place(std::move(*slot.entry));
    }
  }
  void reserve(std::size_t wanted) {
    rehash(bug("hash map: reserve forgets the load factor") ? wanted : 2 * wanted);
  }
  void swap(HashMap& other) noexcept {
    slots_.swap(other.slots_);
    std::swap(size_, other.size_);
    if (!bug("hash map: swap forgets the count of used slots")) std::swap(used_, other.used_);
  }

  friend bool operator==(const HashMap& a, const HashMap& b) {
    if (bug("hash map: == depends on the order"))
      return std::equal(a.begin(), a.end(), b.begin(), b.end());
    const bool fits =
        bug("hash map: == takes a subset for the whole") ? a.size_ <= b.size_ : a.size_ == b.size_;
    return fits && std::all_of(a.begin(), a.end(), [&](const value_type& entry) {
             const const_iterator found = b.find(entry.first);
             return found != b.end() &&
                    (bug("hash map: == ignores the values") || found->second == entry.second);
           });
  }

 private:
  bool is_crowded() const { return 4 * (used_ + 1) > 3 * slots_.size(); }
  std::size_t home_of(const K& key) const { return std::hash<K>()(key) % slots_.size(); }

  // The number of slots, if the key is not there.
  std::size_t index_of(const K& key) const {
    if (slots_.empty()) return 0;
    for (std::size_t at = home_of(key); slots_[at].was_used; at = (at + 1) % slots_.size()) {
      if (slots_[at].entry && slots_[at].entry->first == key) return at;
      if (slots_[at].entry && bug("hash map: keys with equal hashes count as equal") &&
          std::hash<K>()(slots_[at].entry->first) == std::hash<K>()(key))
        return at;
      if (at + 1 == slots_.size() && bug("hash map: a search does not wrap")) break;
    }
    return slots_.size();
  }
  std::size_t place(value_type&& entry) {
    std::size_t at = home_of(entry.first);
    while (slots_[at].entry) at = (at + 1) % slots_.size();
    slots_[at].entry.emplace(std::move(entry));
    if (!std::exchange(slots_[at].was_used, true)) ++used_;
    ++size_;
    return at;
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
  std::size_t used_ = 0;  // The slots that hold an entry, or once did.
};
// NOLINTEND(readability-identifier-naming)

}  // namespace planted
