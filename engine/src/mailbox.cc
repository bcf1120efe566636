#include "mailbox.h"

#include <cstdlib>

namespace lawful::detail {
namespace {

// Moves a value to or from bytes. Both processes run the same program, so layouts and the
// addresses of string literals agree.
template <class T, class Bytes>
void transfer(T& value, Bytes& bytes) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    bytes(&value, sizeof value);
  } else if constexpr (Range<T>) {
    std::size_t size = value.size();
    transfer(size, bytes);
    value.resize(size);
    if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
      if (size > 0) bytes(value.data(), size * sizeof value[0]);
    } else {
      for (auto& element : value) transfer(element, bytes);
    }
  } else {
    with_fields(value, [&]<class... Fields>(const Fields&... fields) {
      (transfer(const_cast<Fields&>(fields), bytes), ...);
    });
  }
}

}  // namespace

void Mailbox::send(Snapshot snapshot) {
  std::string bytes;
  auto append = [&](const void* data, std::size_t size) {
    bytes.append(static_cast<const char*>(data), size);
  };
  transfer(snapshot, append);
  turn_ = turn_ == 1 ? 2 : 1;
  const int file = (turn_ == 1 ? first_ : second_).number();
  if (::lseek(file, 0, SEEK_SET) != 0 || !write_all(file, bytes)) std::abort();
  write_state({turn_, 0});
}

void Mailbox::fall_behind(std::uint64_t changes) { write_state({turn_, changes}); }

Snapshot Mailbox::receive() const {
  Snapshot snapshot;
  const State state = read_state();
  if (state.turn == 0) return snapshot;
  const std::string bytes = (state.turn == 1 ? first_ : second_).contents();
  auto read = [&, at = std::size_t{0}](void* data, std::size_t size) mutable {
    at += bytes.copy(static_cast<char*>(data), size, at);
  };
  transfer(snapshot, read);
  return snapshot;
}

Mailbox::State Mailbox::read_state() const {
  State state;
  return ::pread(state_.number(), &state, sizeof state, 0) == sizeof state ? state : State{};
}

void Mailbox::write_state(State state) {
  if (::pwrite(state_.number(), &state, sizeof state, 0) != sizeof state) std::abort();
}

}  // namespace lawful::detail
