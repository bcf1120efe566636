#include "lawful/detail/enumerating_chooser.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "lawful/shrink/order.h"
#include "lawful/source.h"

namespace lawful::detail {
namespace {

constexpr const char* dead_end = "choices that make no value";
constexpr unsigned index_bits = 63;

// Numbers are packed in Elias's gamma code: as many zeros as there are digits after the leading
// one, then that one, and then those digits. False if there is no room.
bool pack(std::uint64_t number, std::uint64_t& packed, std::uint64_t& bits) {
  const auto digits = static_cast<unsigned>(std::bit_width(number)) - 1;
  if (bits + 2 * std::uint64_t{digits} + 1 > index_bits) return false;
  packed |= ((number - std::bit_floor(number)) << 1U | 1U) << (bits + digits);
  bits += 2 * digits + 1;
  return true;
}

// Returns 0 if there is none left.
std::uint64_t unpack(std::uint64_t packed, unsigned& bits) {
  const auto digits = static_cast<unsigned>(std::countr_zero(packed >> bits));
  if (bits + 2 * digits + 1 > index_bits) return 0;
  const std::uint64_t lead = std::uint64_t{1} << digits;
  const std::uint64_t number = lead | (packed >> (bits + digits + 1) & (lead - 1));
  bits += 2 * digits + 1;
  return number;
}

std::uint64_t value_of_rank(const Bounds& bounds, std::uint64_t rank) {
  if (rank == 0) return bounds.origin;
  return shrink::nth_value(
      {0, bounds.min, bounds.max, bounds.origin, 1, Kind::integer, bounds.role}, rank);
}

}  // namespace

std::optional<std::uint64_t> Fork::index() const {
  std::uint64_t packed = prefix;
  std::uint64_t bits = prefix_bits;
  return pack(rank, packed, bits) ? std::optional(simplest_case | packed) : std::nullopt;
}

void Findings::add(const Findings& later) {
  forks.insert(forks.end(), later.forks.begin(), later.forks.end());
  dead_ends += later.dead_ends;
  oversize += later.oversize;
  is_partial = is_partial || later.is_partial;
}

// A generator whose first alternative is itself has no simplest value, and must be stopped soon.
EnumeratingChooser::EnumeratingChooser() {
  most_depth_ = 200;
  drops_oversize_ = true;
}

void EnumeratingChooser::start(std::uint64_t index) {
  source_->restart();
  packed_ = index - simplest_case;
  position_ = next_place_ = weight_ = unpacked_bits_ = 0;
  is_partial_ = false;
  thread_ = std::this_thread::get_id();
  forks_.clear();
  log_.clear();
  unpack_next();
}

void EnumeratingChooser::unpack_next() {
  const std::uint64_t distance = unpack(packed_, unpacked_bits_);
  next_rank_ = distance == 0 ? 0 : unpack(packed_, unpacked_bits_);
  next_place_ = position_ + (distance == 0 ? 0 : distance - 1);
}

bool EnumeratingChooser::finish(Findings& findings) {
  const char* reason = source_->rejection().reason;
  findings.forks.insert(findings.forks.end(), forks_.begin(), forks_.end());
  findings.dead_ends += reason != nullptr ? 1 : 0;
  findings.oversize += reason == too_large ? 1 : 0;
  // A choice that is left over shows that the law depends on more than its choices.
  findings.is_partial =
      findings.is_partial || is_partial_ || reason == too_large || next_rank_ != 0;
  return reason == nullptr;
}

std::uint64_t EnumeratingChooser::rank(std::uint64_t last) {
  if (last == 0) return 0;
  // Threads draw in any order, so their choices have no fixed place.
  if (is_on_other_thread_) return is_partial_ = true, 0;
  const std::size_t place = position_++;
  if (place == most_choices) source_->overflow(false);
  if (next_rank_ == 0) {
    constexpr std::size_t most_forks = 256;
    Fork fork{packed_, unpacked_bits_, 1, last, weight_ + 1};
    if (forks_.size() < most_forks &&
        pack(place - next_place_ + 1, fork.prefix, fork.prefix_bits)) {
      forks_.push_back(fork);
    } else {
      is_partial_ = true;
    }
    return 0;
  }
  if (place != next_place_) return 0;
  is_partial_ = is_partial_ || next_rank_ > last;
  const std::uint64_t taken = std::min(next_rank_, last);
  weight_ += taken;
  unpack_next();
  return taken;
}

std::uint64_t EnumeratingChooser::integer(const Bounds& bounds) {
  is_partial_ = is_partial_ || bounds.meaning == Meaning::enumerator;
  if (bounds.min == bounds.max) return bounds.min;
  return logged(value_of_rank(bounds, rank(bounds.max - bounds.min)));
}

// Only a few of the reals nearest the origin are tried.
double EnumeratingChooser::real(const RealBounds& bounds) {
  is_partial_ = is_partial_ || bounds.min != bounds.max || !bounds.contains(bounds.origin) ||
                (bounds.min == 0 && bounds.contains(-0.0));
  std::array<double, 7> near{bounds.origin};
  std::size_t count = 1;
  for (const double step : {1.0, -1.0, 2.0, -2.0, 0.5, -0.5}) {
    const double value = bounds.origin + step;
    if (value != bounds.origin && bounds.contains(value)) near[count++] = value;
  }
  return std::bit_cast<double>(logged(std::bit_cast<std::uint64_t>(near[rank(count - 1)])));
}

std::size_t EnumeratingChooser::choose_length(Lengths lengths) {
  is_partial_ = is_partial_ || lengths.max - lengths.min > fixed_size_;
  return logged(lengths.min + rank(std::min(lengths.max - lengths.min, fixed_size_)));
}

std::span<const std::uint64_t> EnumeratingChooser::fill(const Bounds& bounds, Lengths lengths,
                                                        Arrangement arrangement) {
  const std::uint64_t last = bounds.max - bounds.min;
  if (arrangement != Arrangement::any && last < lengths.max) lengths.max = last + 1;
  if (lengths.min > lengths.max) take_back(0);
  const std::size_t count = choose_length(lengths);
  std::vector<std::uint64_t> taken;  // The ranks so far, in order.
  for (std::uint64_t done = 0, least = 0; done < count; ++done) {
    std::uint64_t chosen = 0;
    if (arrangement == Arrangement::any) {
      chosen = rank(last);
    } else if (arrangement == Arrangement::ascending) {
      chosen = least + rank(last - least - (count - done - 1));
      least = chosen + 1;
    } else {
      // The nth of those that are still free.
      chosen = rank(last - done);
      std::size_t below = 0;
      for (std::size_t above = taken.size(); below < above;) {
        const std::size_t middle = (below + above) / 2;
        taken[middle] - middle <= chosen ? below = middle + 1 : above = middle;
      }
      taken.insert(taken.begin() + static_cast<std::ptrdiff_t>(below), chosen += below);
    }
    logged(value_of_rank(bounds, chosen));
  }
  return log().last(count);
}

ChosenLength EnumeratingChooser::length(Lengths lengths, Members members) {
  if (members.keys == nullptr || members.arrangement == Arrangement::any)
    return {choose_length(lengths)};
  const std::size_t count = fill(*members.keys, lengths, members.arrangement).size();
  return {.length = count, .first_key = log_.size() - count, .key_count = count};
}

std::uint64_t EnumeratingChooser::enter(Scope scope, std::uint64_t detail) {
  if (scope == Scope::resize) return std::exchange(fixed_size_, detail);
  if (scope == Scope::draw || scope == Scope::inner_draw)
    return std::exchange(is_on_other_thread_, std::this_thread::get_id() != thread_) ? 1 : 0;
  return 0;
}

void EnumeratingChooser::leave(Scope scope, std::uint64_t /*detail*/, std::uint64_t mark) {
  if (scope == Scope::draw || scope == Scope::inner_draw) is_on_other_thread_ = mark != 0;
  if (scope == Scope::resize) fixed_size_ = mark;
}

// Whatever a second try could give, some other case gives at the first.
void EnumeratingChooser::take_back(std::size_t /*position*/) { source_->reject({dead_end, {}}); }

}  // namespace lawful::detail
