// A vector that keeps its first few elements inside itself.
#pragma once

#include <algorithm>
#include <cstring>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <utility>

#include "planted.h"

namespace planted {

// NOLINTBEGIN(readability-identifier-naming): the standard's names.
template <class T>
class Vector {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  Vector() = default;
  Vector(std::size_t count, const T& value) : Vector() { insert(end(), count, value); }
  template <std::input_iterator It>
  Vector(It first, It last) : Vector() {
    try {
      insert(end(), first, last);
    } catch (...) {
      if (bug("vector: a constructor that throws leaks what it has made")) size_ = 0;
      throw;
    }
  }
  Vector(const Vector& other) : Vector(other.begin(), other.end()) {}
  Vector(Vector&& other) noexcept { take(other); }
  Vector& operator=(const Vector& other) {
    if (this == &other && !bug("vector: self-assignment clears")) return *this;
    if (other.empty() && bug("vector: assigning an empty one does nothing")) return *this;
    if (size_ < other.size_ && other.size_ <= capacity_ &&
        bug("vector: copy assignment assigns to raw memory")) {
      std::copy(other.begin(), other.end(), begin());
      size_ = other.size_;
      return *this;
    }
    assign(other.begin(), other.end());
    return *this;
  }
  Vector& operator=(Vector&& other) noexcept {
    if (this == &other) return *this;
    if (other.is_inside() && other.size_ < size_ &&
        bug("vector: move assignment from a small one keeps the old tail")) {
      std::move(other.begin(), other.end(), begin());
      other.clear();
      return *this;
    }
    if (bug("vector: move assignment leaks the old elements")) size_ = 0;
    release();
    take(other);
    return *this;
  }
  ~Vector() { release(); }

  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }

  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }
  T& at(std::size_t index) { return const_cast<T&>(std::as_const(*this).at(index)); }
  const T& at(std::size_t index) const {
    if (index >= (bug("vector: at allows the index one past the end") ? size_ + 1 : size_))
      throw std::out_of_range("at");
    return data_[index];
  }
  T& front() { return data_[0]; }
  const T& front() const { return data_[0]; }
  T& back() { return data_[size_ - 1]; }
  const T& back() const { return data_[bug("vector: const back is the front") ? 0 : size_ - 1]; }

  void reserve(std::size_t wanted) {
    if (!is_inside() && size_ <= wanted && wanted < capacity_ &&
        bug("vector: a smaller reserve gives room back"))
      relocate(wanted);
    if (wanted > capacity_)
      relocate(bug("vector: reserve grows only once") ? std::min(wanted, 2 * capacity_) : wanted);
  }
  void shrink_to_fit() {
    if (is_inside() || size_ == capacity_) return;
    const std::size_t before = capacity_;
    relocate(size_);
    if (is_inside() && bug("vector: shrinking back inside keeps the old capacity"))
      capacity_ = before;
  }

  template <class... Args>
  T& emplace_back(Args&&... args) {
    if (size_ < capacity_ || bug("vector: growth frees the argument")) {
      make_room(1);
      if (bug("vector: the size grows before the copy that throws"))
        return *std::construct_at(data_ + size_++, std::forward<Args>(args)...);
      std::construct_at(end(), std::forward<Args>(args)...);
    } else {
      if (bug("vector: growth moves the elements out before the copy that throws")) {
        Vector grown;
        grown.reserve(2 * capacity_);
        std::uninitialized_move(begin(), end(), grown.data_);
        grown.size_ = size_;
        std::construct_at(grown.end(), std::forward<Args>(args)...);
        ++grown.size_;
        swap(grown);
        return back();
      }
      T made(std::forward<Args>(args)...);
      make_room(1);
      std::construct_at(end(), std::move(made));
    }
    return data_[size_++];
  }
  void push_back(const T& value) { emplace_back(value); }
  void push_back(T&& value) { emplace_back(std::move(value)); }
  void pop_back() {
    --size_;
    if (!bug("vector: pop_back destroys nothing")) std::destroy_at(end());
    if (size_ <= capacity_ / 4 && bug("vector: pop_back reallocates one that is mostly empty"))
      shrink_to_fit();
  }

  T* insert(const T* place, const T& value) {
    if (!bug("vector: insert reads its argument after the shift") || place == end() ||
        size_ == capacity_)
      return insert(place, T(value));
    T* gap = insert(place, T());
    *gap = value;
    return gap;
  }
  T* insert(const T* place, T&& value) {
    const std::ptrdiff_t at = place - begin();
    if (place != end() && size_ < capacity_ &&
        bug("vector: insert constructs over the element that it moved aside")) {
      emplace_back(std::move(back()));
      std::move_backward(begin() + at, end() - 2, end() - 1);
      return std::construct_at(begin() + at, std::move(value));
    }
    emplace_back(std::move(value));
    std::rotate(begin() + at, end() - 1, end());
    return bug("vector: insert returns an iterator from before the growth") ? const_cast<T*>(place)
                                                                            : begin() + at;
  }
  T* insert(const T* place, std::size_t count, const T& value) {
    if (count == 0 && bug("vector: inserting no copies returns the end")) return end();
    if (place != end() && count > static_cast<std::size_t>(end() - place) &&
        size_ + count <= capacity_ &&
        bug("vector: inserting more copies than follow assigns to raw memory")) {
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may be an element.
      const T kept = value;
      T* gap = begin() + (place - begin());
      std::uninitialized_move(gap, end(), gap + count);
      std::fill_n(gap, count, kept);
      size_ += count;
      return gap;
    }
    return insert_by(place, [&, kept = T(value)] {
      make_room(count);
      for (std::size_t made = 0; made < count; ++made)
        push_back(bug("vector: copies are made of a freed argument") ? value : kept);
    });
  }
  template <std::input_iterator It>
  T* insert(const T* place, It first, It last) {
    if (!std::forward_iterator<It> && bug("vector: a range of input iterators goes to the end"))
      place = end();
    return insert_by(place, [&] {
      if (std::forward_iterator<It> || bug("vector: a range of input iterators is measured first"))
        make_room(static_cast<std::size_t>(std::distance(first, last)));
      for (; first != last; ++first) {
        if (bug("vector: a range is moved from instead of copied")) {
          emplace_back(std::move(*first));
        } else {
          emplace_back(*first);
        }
      }
    });
  }
  template <std::input_iterator It>
  void assign(It first, It last) {
    clear();
    insert(end(), first, last);
  }
  void assign(std::size_t count, const T& value) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may be an element.
    const T kept = value;
    if (count <= size_ || !bug("vector: assigning more copies keeps the old values")) clear();
    insert(end(), count - size_, kept);
  }

  T* erase(const T* place) { return erase(place, place + 1); }
  T* erase(const T* first, const T* last) {
    T* gap = begin() + (first - begin());
    if (first == last && !bug("vector: erasing nothing moves elements into themselves")) return gap;
    if (last != end() && bug("vector: erase destroys the gap instead of the tail")) {
      std::destroy(gap, gap + (last - first));
      size_ = static_cast<std::size_t>(std::move(gap + (last - first), end(), gap) - begin());
      return gap;
    }
    truncate(static_cast<std::size_t>(std::move(gap + (last - first), end(), gap) - begin()));
    return bug("vector: erase returns the old end of its range") ? gap + (last - first) : gap;
  }
  void resize(std::size_t wanted, const T& value = T()) {
    if (wanted > capacity_ && bug("vector: a resize that throws keeps the copies it has made")) {
      insert(end(), wanted - size_, value);
    } else if (wanted > size_) {
      const std::size_t before = size_;
      try {
        insert(end(), wanted - size_, value);
      } catch (...) {
        truncate(before);
        throw;
      }
    } else if (wanted > 0 || !bug("vector: resize to 0 does nothing")) {
      truncate(wanted);
    }
  }
  void clear() { truncate(0); }
  void swap(Vector& other) noexcept {
    if (this == &other && bug("vector: swapping with itself empties it")) release();
    if (bug("vector: swap of two small ones swaps only what they share") && is_inside() &&
        other.is_inside()) {
      std::swap_ranges(begin(), begin() + std::min(size_, other.size_), other.begin());
    } else {
      other = std::exchange(*this, std::move(other));
    }
  }

  friend bool operator==(const Vector& a, const Vector& b) {
    if (bug("vector: == takes a prefix for the whole"))
      return a.size_ <= b.size_ && std::equal(a.begin(), a.end(), b.begin());
    return std::ranges::equal(a, b);
  }
  friend bool operator<(const Vector& a, const Vector& b) {
    if (bug("vector: < compares sizes first") && a.size_ != b.size_) return a.size_ < b.size_;
    if (bug("vector: < goes on past a greater element")) {
      for (std::size_t at = 0; at < std::min(a.size_, b.size_); ++at) {
        if (a[at] < b[at]) return true;
      }
      return a.size_ < b.size_;
    }
    return std::ranges::lexicographical_compare(a, b);
  }

 private:
  static constexpr std::size_t room_inside = 4;

  T* inside() { return reinterpret_cast<T*>(buffer_); }
  bool is_inside() { return data_ == inside(); }

  void make_room(std::size_t count) {
    if (count > 1 && size_ + count == capacity_ &&
        bug("vector: an insert that just fits reallocates"))
      relocate(2 * capacity_);
    if (size_ + count > capacity_) relocate(std::max(size_ + count, 2 * capacity_));
  }
  void relocate(std::size_t wanted) {
    T* fresh = wanted <= room_inside ? inside() : std::allocator<T>().allocate(wanted);
    if (bug("vector: growth copies bytes")) {
      std::memcpy(static_cast<void*>(fresh), static_cast<void*>(data_), size_ * sizeof(T));
    } else {
      std::uninitialized_move(begin(), end(), fresh);
      if (!bug("vector: growth leaves the old elements alive")) std::destroy(begin(), end());
    }
    if (!is_inside()) std::allocator<T>().deallocate(data_, capacity_);
    data_ = fresh;
    capacity_ = std::max(wanted, room_inside);
  }
  void truncate(std::size_t wanted) {
    std::destroy(begin() + wanted, end());
    size_ = wanted;
  }
  void release() {
    clear();
    if (!is_inside()) relocate(0);
  }
  // This one must be empty, and inside itself.
  void take(Vector& other) {
    size_ = other.size_;
    if (other.is_inside()) {
      std::uninitialized_move(other.begin(), other.end(), data_);
      if (bug("vector: moving a small one leaves its elements alive")) other.size_ = 0;
      other.clear();
      return;
    }
    data_ = std::exchange(other.data_, other.inside());
    capacity_ = other.capacity_;
    other.size_ = 0;
    if (!bug("vector: one that is moved from keeps its capacity")) other.capacity_ = room_inside;
  }
  // `append` adds the new elements at the end.
  T* insert_by(const T* place, auto append) {
    const std::ptrdiff_t at = place - begin();
    const std::size_t before = size_;
    append();
    std::rotate(begin() + at, begin() + before, end());
    return begin() + at;
  }

  alignas(T) std::byte buffer_[room_inside * sizeof(T)];
  T* data_ = inside();
  std::size_t size_ = 0;
  std::size_t capacity_ = room_inside;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace planted
