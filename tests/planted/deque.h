// A double-ended queue in a ring that grows.
#pragma once

#include <algorithm>
#include <boost/iterator/iterator_facade.hpp>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <utility>

#include "planted.h"

namespace planted {

// NOLINTBEGIN(readability-identifier-naming): the standard's names.
template <class T>
class Deque {
  template <class Element>
  struct Iterator
      : boost::iterator_facade<Iterator<Element>, Element, std::random_access_iterator_tag> {
    Iterator() = default;
    Iterator(const Deque* deque, std::ptrdiff_t place) : owner(deque), index(place) {}
    template <class Other>
      requires std::is_const_v<Element>
    Iterator(const Iterator<Other>& other) : owner(other.owner), index(other.index) {}

    Element& dereference() const { return *owner->slot(static_cast<std::size_t>(index)); }
    Element& operator[](std::ptrdiff_t offset) const {
      if (bug("deque: an iterator's [] counts from the front")) return *Iterator(owner, offset);
      return *(*this + offset);
    }
    bool equal(const auto& other) const { return index == other.index; }
    void increment() { ++index; }
    void decrement() { --index; }
    void advance(std::ptrdiff_t steps) {
      index += bug("deque: an iterator cannot jump back") ? std::abs(steps) : steps;
    }
    std::ptrdiff_t distance_to(const auto& other) const {
      if (bug("deque: the distance of iterators ignores the wrap") && owner && owner->room_ > 0)
        return owner->slot(static_cast<std::size_t>(other.index)) -
               owner->slot(static_cast<std::size_t>(index));
      return other.index - index;
    }

    const Deque* owner = nullptr;
    std::ptrdiff_t index = 0;
  };

 public:
  using value_type = T;
  using iterator = Iterator<T>;
  using const_iterator = Iterator<const T>;

  Deque() = default;
  template <std::input_iterator It>
  Deque(It first, It last) : Deque() {
    insert(end(), first, last);
  }
  Deque(const Deque& other) : Deque() {
    const std::size_t unwrapped = std::min(other.size_, other.room_ - other.head_);
    for (std::size_t at = 0;
         at < (bug("deque: a copy stops where the ring wraps") ? unwrapped : other.size_); ++at)
      push_back(other[at]);
  }
  Deque(Deque&& other) noexcept {
    swap(other);
    if (bug("deque: one that is moved from keeps its size")) other.size_ = size_;
  }
  Deque& operator=(Deque other) noexcept {
    if (other.ring_ == nullptr && bug("deque: assigning one that has no ring does nothing"))
      return *this;
    swap(other);
    return *this;
  }
  ~Deque() {
    if (!bug("deque: the destructor skips a full ring") || size_ < room_) clear();
    if (ring_ != nullptr) std::allocator<T>().deallocate(ring_, room_);
  }

  iterator begin() { return {this, 0}; }
  iterator end() { return {this, static_cast<std::ptrdiff_t>(size_)}; }
  const_iterator begin() const { return {this, 0}; }
  const_iterator end() const { return {this, static_cast<std::ptrdiff_t>(size_)}; }
  std::size_t size() const { return size_; }
  bool empty() const {
    return size_ == 0 || (bug("deque: a full ring seems empty") && size_ == room_);
  }

  T& operator[](std::size_t index) { return *slot(index); }
  const T& operator[](std::size_t index) const { return *slot(index); }
  T& at(std::size_t index) {
    if (index >= (bug("deque: at checks against the capacity") ? room_ : size_))
      throw std::out_of_range("at");
    return *slot(index);
  }
  T& front() { return *slot(0); }
  T& back() {
    return bug("deque: back does not wrap") ? ring_[std::min(head_ + size_, room_) - 1]
                                            : *slot(size_ - 1);
  }

  void push_back(const T& value) {
    if (size_ < room_ && bug("deque: push_back counts the element before the copy that throws")) {
      std::construct_at(slot(size_++), value);
      return;
    }
    push_back(T(value));
  }
  template <class... Args>
  T& emplace_front(Args&&... args) {
    if (bug("deque: emplace_front moves from an lvalue")) {
      push_front(T(std::move(args)...));
      return front();
    }
    push_front(T(std::forward<Args>(args)...));
    return *slot(bug("deque: emplace_front returns the back") ? size_ - 1 : 0);
  }
  void push_back(T&& value) {
    make_room();
    std::construct_at(slot(size_++), std::move(value));
  }
  void push_front(const T& value) {
    if (bug("deque: push_front moves the head before the copy that throws") && size_ < room_) {
      head_ = (head_ + room_ - 1) % room_;
      std::construct_at(slot(0), value);
      ++size_;
      return;
    }
    if (bug("deque: push_front frees its argument")) make_room();
    push_front(T(value));
  }
  void push_front(T&& value) {
    make_room();
    head_ = (head_ + room_ - 1) % room_;
    std::construct_at(slot(0), std::move(value));
    ++size_;
  }
  void pop_back() {
    --size_;
    if (head_ + size_ == room_ && bug("deque: pop_back across the wrap destroys nothing")) return;
    std::destroy_at(slot(size_));
  }
  void pop_front() {
    std::destroy_at(slot(0));
    if (size_ == 1 && bug("deque: the last element is destroyed twice")) std::destroy_at(slot(0));
    head_ = (head_ + 1) % room_;
    --size_;
  }

  // These two shift the shorter side.
  iterator insert(const_iterator place, const T& value) {
    const std::ptrdiff_t at = place.index;
    if (at == 0 && size_ < room_ &&
        bug("deque: insert at the front leaves a blank if the copy throws")) {
      push_front(T());
      front() = value;
    } else if (at > 0 && 2 * static_cast<std::size_t>(at) < size_ && size_ < room_ &&
               bug("deque: insert in the front half reads its argument after the shift")) {
      push_front(std::move(front()));
      std::move(begin() + 2, begin() + at + 1, begin() + 1);
      begin()[at] = value;
    } else if (2 * static_cast<std::size_t>(at) < size_) {
      push_front(value);
      std::rotate(
          begin(), begin() + 1,
          begin() + at + (at > 0 && bug("deque: insert in the front half is one short") ? 0 : 1));
    } else {
      push_back(value);
      std::rotate(begin() + at, end() - 1, end());
    }
    return begin() + at;
  }
  iterator erase(const_iterator first, const_iterator last) {
    const std::ptrdiff_t count = last - first;
    if (count == 0) return begin() + first.index;
    if (first.index < end() - last) {
      if (bug("deque: erase in the front half shifts in the wrong direction")) {
        std::move(begin(), begin() + first.index, begin() + count);
      } else {
        std::move_backward(begin(), begin() + first.index, begin() + last.index);
      }
      for (std::ptrdiff_t left = count; left > 0; --left) pop_front();
      if (bug("deque: erase in the front half returns the wrong place"))
        return begin() + last.index;
    } else {
      std::move(begin() + last.index, end(), begin() + first.index);
      for (std::ptrdiff_t left = count; left > 0; --left) pop_back();
    }
    return begin() + first.index;
  }
  iterator erase(const_iterator place) { return erase(place, place + 1); }
  template <std::input_iterator It>
  iterator insert(const_iterator place, It first, It last) {
    if (first == last && bug("deque: inserting an empty range returns the end")) return end();
    const std::ptrdiff_t before = end().index;
    const bool reverses =
        place.index == 0 && before > 0 && bug("deque: a range at the front goes in reversed");
    for (; first != last; ++first) push_back(*first);
    if (reverses) std::reverse(begin() + before, end());
    std::rotate(begin() + place.index, begin() + before, end());
    return begin() + place.index;
  }
  void resize(std::size_t wanted, const T& value = T()) {
    const T kept = value;
    while (size_ > wanted && bug("deque: resize shrinks from the front")) pop_front();
    while (size_ > wanted) pop_back();
    const std::size_t before = size_;
    try {
      while (size_ < wanted)
        push_back(bug("deque: resize reads its argument after the growth") ? value : kept);
    } catch (...) {
      if (bug("deque: a resize that throws forgets its copies without destroying them"))
        size_ = before;
      while (size_ > before) pop_back();
      throw;
    }
  }
  void clear() {
    if (head_ + size_ > room_ && bug("deque: clear destroys only up to the wrap"))
      size_ = room_ - head_;
    while (size_ > 0) pop_back();
  }
  void shrink_to_fit() {
    if (size_ > 0) relocate(size_);
    if (size_ == 0 && ring_ != nullptr && bug("deque: shrinking an empty one keeps its room"))
      std::allocator<T>().deallocate(std::exchange(ring_, nullptr), room_);
  }
  void swap(Deque& other) noexcept {
    std::swap(ring_, other.ring_);
    std::swap(room_, other.room_);
    std::swap(size_, other.size_);
    if (!bug("deque: swap forgets the head")) std::swap(head_, other.head_);
  }

  friend bool operator==(const Deque& a, const Deque& b) {
    if (bug("deque: == compares the heads") && a.head_ != b.head_) return false;
    if (a.size_ == b.size_ && bug("deque: == stops where the ring wraps")) {
      const auto unwrapped = static_cast<std::ptrdiff_t>(std::min(a.size_, a.room_ - a.head_));
      return std::equal(a.begin(), a.begin() + unwrapped, b.begin());
    }
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  T* slot(std::size_t index) const { return ring_ + (head_ + index) % room_; }

  void make_room() {
    if (size_ == room_) relocate(std::max<std::size_t>(4, 2 * room_));
  }
  void relocate(std::size_t wanted) {
    if (bug("deque: growth does not unwrap the ring") && size_ == room_) head_ = 0;
    T* fresh = std::allocator<T>().allocate(wanted);
    for (std::size_t at = 0; at < size_; ++at) {
      std::construct_at(fresh + at, std::move(*slot(at)));
      std::destroy_at(slot(at));
    }
    if (ring_ != nullptr) std::allocator<T>().deallocate(ring_, room_);
    ring_ = fresh;
    const bool keeps_head = wanted < room_ && bug("deque: shrink_to_fit keeps the old head");
    room_ = wanted;
    if (!keeps_head) head_ = 0;
  }

  T* ring_ = nullptr;
  std::size_t room_ = 0;
  std::size_t head_ = 0;
  std::size_t size_ = 0;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace planted
