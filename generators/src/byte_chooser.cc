#include "lawful/detail/byte_chooser.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "lawful/detail/utf8.h"

namespace lawful::detail {

std::uint64_t ByteChooser::read(std::size_t count) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < count && !bytes_.empty(); ++i) {
    value |= std::uint64_t{static_cast<unsigned char>(bytes_[0])} << (8 * i);
    bytes_.remove_prefix(1);
  }
  return value;
}

std::uint64_t ByteChooser::integer(const Bounds& bounds) {
  if (bounds.min == bounds.max || bytes_.empty()) return bounds.origin;
  if (bounds.role == Role::text && bounds.max > 0xFF) {
    const Decoded next = decode_utf8(bytes_);
    if (next.length == 0 || !bounds.contains(next.code_point)) return read(1);
    bytes_.remove_prefix(next.length);
    return next.code_point;
  }
  const std::uint64_t width = bounds.max - bounds.min;
  const unsigned bits =
      std::max<unsigned>(bounds.bits, static_cast<unsigned>(std::bit_width(width)));
  const std::size_t size = std::bit_ceil((bits + 7) / 8);
  const std::uint64_t value = read(size);
  if (bounds.contains(value)) return value;
  const std::size_t unused = 64 - 8 * size;
  const auto negative =
      static_cast<std::uint64_t>(static_cast<std::int64_t>(value << unused) >> unused);
  return bounds.contains(negative) ? negative : bounds.min + value % (width + 1);
}

double ByteChooser::real(const RealBounds& bounds) {
  const std::uint64_t bits = read(bounds.single ? sizeof(float) : sizeof(double));
  const double value = bounds.single ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                     : std::bit_cast<double>(bits);
  if (std::isinf(bounds.max) || bounds.contains(value)) return value;
  constexpr double steps = 0xFFFF;
  const double within =
      std::lerp(bounds.min, bounds.max, static_cast<double>(bits & 0xFFFFU) / steps);
  return bounds.single ? static_cast<float>(within) : within;
}

std::span<const std::uint64_t> ByteChooser::fill(const Bounds& bounds, Lengths lengths,
                                                 Arrangement /*arrangement*/) {
  const std::size_t count = length(lengths, {}).length;
  values_.clear();
  while (values_.size() < count && (values_.size() < lengths.min || !bytes_.empty())) {
    values_.push_back(integer(bounds));
  }
  return values_;
}

std::size_t ByteChooser::branch(Alternatives alternatives) {
  return integer(index_bounds(alternatives.count));
}

// One byte, or three for a long sequence. The input's own length bounds the case's.
ChosenLength ByteChooser::length(Lengths lengths, Members /*members*/) {
  if (lengths.min == lengths.max) return {lengths.min};
  std::uint64_t extra = read(1);
  if (extra == 0xFF) extra += read(2);
  return {lengths.min + std::min(extra % (lengths.max - lengths.min + 1), bytes_.size())};
}

}  // namespace lawful::detail
