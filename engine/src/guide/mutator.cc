#include "guide/mutator.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace lawful::detail {
namespace {

constexpr std::size_t most_remembered = 1024;

template <class T>
void remember(std::vector<T>& all, T value, Random& random) {
  if (all.size() < most_remembered) return all.push_back(std::move(value));
  all[random.below(all.size())] = std::move(value);
}

}  // namespace

Mutator::Mutator(Random& random, const Pool& pool)
    : random_(random), words_(pool.texts), constants_(pool.integers) {}

void Mutator::add_word(std::string_view word) {
  if (!word.empty() && known_.insert(XXH3_64bits(word.data(), word.size())).second)
    remember(words_, std::string(word), random_);
}

void Mutator::learn(const Log& log) {
  if (known_.size() > 64 * most_remembered) known_.clear();
  for (const Compared& comparison : log.comparisons) {
    if (comparison.kind >= Compared::Kind::bytes) {
      add_word(log.bytes_of(comparison.right));
      if (comparison.is_equal || random_.one_in(4)) add_word(log.bytes_of(comparison.left));
    } else if (comparison.kind == Compared::Kind::constant &&
               known_.insert(comparison.right).second) {
      remember(constants_, comparison.right, random_);
    }
  }
}

std::uint64_t Mutator::few(std::uint64_t most) {
  const std::uint64_t bits = random_.next();
  const auto scale = static_cast<unsigned>(std::countr_zero(bits | 1U << 12U));
  return std::min(most, 1 + scaled(bits, std::min(most, std::uint64_t{1} << (scale + scale / 2))));
}

// Half the time each part of a value is as likely as another, however small, and else each choice.
Mutator::Spot Mutator::pick_spot(Nodes record) {
  const bool goes_by_parts = random_.one_in(2);
  const std::size_t wanted = 1 + random_.below(record.size() - 1);
  Spot spot;
  do {
    const Node& parent = record[spot.parent = spot.at];
    std::uint64_t number = 0;
    if (goes_by_parts) {
      number = random_.below(
          parent.kind == Kind::sequence
              ? parent.value
              : shrink::count_subtrees(shrink::subtree(record, spot.parent).subspan(1)));
      spot.at = place_of_child(record, spot.parent, number);
    } else if (is_flat(record, spot.parent)) {
      number = (spot.at = wanted) - spot.parent - 1;
    } else {
      for (++spot.at; shrink::end_of(record, spot.at) <= wanted; ++number)
        spot.at = shrink::end_of(record, spot.at);
    }
    if (parent.kind == Kind::sequence) spot.sequence = spot.parent, spot.number = number;
  } while (record[spot.at].size > 1 &&
           (record[spot.at].kind == Kind::draw ? goes_by_parts || spot.at != wanted
            : goes_by_parts                    ? !random_.one_in(4)
                                               : spot.at != wanted));
  return spot;
}

void Mutator::mutate(Record& record, Nodes donor) {
  if (record.size() < 2) return;
  const Spot spot = pick_spot(record);
  const Node& node = record[spot.at];
  if (node.kind == Kind::sequence && !random_.one_in(8)) {
    // Both ends are likelier than a place between: a list of moves grows at its end.
    const std::uint64_t end = random_.below(4);
    change_sequence(record, spot.at,
                    end == 0   ? 0
                    : end == 1 ? random_.up_to(node.value)
                               : node.value,
                    donor);
  } else if (spot.sequence != 0 && record[spot.sequence].role != Role::dependent &&
             random_.one_in(record[spot.sequence].min == record[spot.sequence].max ? 4 : 2)) {
    change_sequence(record, spot.sequence, spot.number, donor);
  } else if (node.kind == Kind::integer) {
    change_integer(record, spot.at);
  } else if (node.kind == Kind::real) {
    change_real(record, spot.at);
  } else if (node.kind == Kind::branch && random_.one_in(2)) {
    change_branch(record, spot);
  } else if (node.kind != Kind::draw && node.kind != Kind::blank) {
    graft(record, spot, random_.one_in(2) ? donor : Nodes(record));
  }
}

void Mutator::pad(Record& record) {
  for (std::size_t at = 1, met = 0; at < record.size(); ++at) {
    const Node sequence = record[at];
    if (sequence.kind != Kind::sequence || sequence.value >= sequence.max) continue;
    // The outer sequences come first, and the further on, the less likely.
    if (!random_.one_in(++met)) continue;
    if (is_flat(record, at)) {
      set_length(record, at, std::min(sequence.max, sequence.value + 4 + few(28)), random_);
    } else {
      const Nodes last = shrink::subtree(record, place_of_child(record, at, sequence.value - 1));
      scratch_.assign(last.begin(), last.end());
      splice(record, at, shrink::end_of(record, at), shrink::end_of(record, at), scratch_);
    }
  }
}

bool Mutator::cut(Record& record, std::uint64_t part, std::uint64_t parts) {
  const auto spare = [](const Node& node) {
    return node.kind == Kind::sequence && node.value > node.min ? node.size : 0;
  };
  const auto at =
      static_cast<std::size_t>(std::ranges::max_element(record, {}, spare) - record.begin());
  const std::uint64_t length = record[at].value;
  if (spare(record[at]) < 2 * parts || length < parts) return false;
  splice(record, at, place_of_child(record, at, length * part / parts),
         place_of_child(record, at, length * (part + 1) / parts), {});
  return true;
}

std::optional<std::size_t> Mutator::find_like(const Node& like, Nodes from) {
  constexpr std::size_t most_looks = 256;
  std::size_t at = random_.below(from.size());
  // Where most nodes are characters, their sequence is found by going back.
  for (std::size_t looks = std::min(from.size(), most_looks); looks > 0;
       --looks, at = (at == 0 ? from.size() : at) - 1) {
    if (at > 0 && from[at].kind == like.kind && from[at].max == like.max &&
        from[at].role == like.role)
      return at;
  }
  return std::nullopt;
}

void Mutator::change_integer(Record& record, std::size_t at) {
  Node& node = record[at];
  const std::uint64_t width = node.max - node.min;
  const auto bit = [&] {
    return std::uint64_t{1} << random_.below(static_cast<unsigned>(std::bit_width(width | 1U)));
  };
  const auto either_way = [&](std::uint64_t step) { return random_.one_in(2) ? step : 0 - step; };
  const bool is_text = node.role == Role::text;
  std::uint64_t value = node.value;
  switch (node.role == Role::index ? random_.below(3) : random_.below(10)) {
    case 0: value += either_way(few(35)); break;
    case 1:
      value = record[find_like(node, record).value_or(at)].value +
              (random_.one_in(2) ? 0 : either_way(1));
      break;
    case 2: break;
    case 3: value = is_text ? '0' + random_.below(10) : value + either_way(bit()); break;
    case 4: value ^= is_text ? 1U << random_.below(8) : bit(); break;
    case 5:
      value = is_text ? ' ' + random_.below(95)
                      : value * (1 + random_.below(std::uint64_t{2} << random_.below(10)));
      break;
    case 6:
      value = is_text ? ' ' + random_.below(95) : node.origin + either_way(random_.below(bit()));
      break;
    case 7:
      value = is_text ? random_.below(bit())
                      : std::array{node.min, node.max, node.origin, bit() - 1}[random_.below(4)];
      break;
    default:
      if (!constants_.empty()) value = constants_[random_.below(constants_.size())];
  }
  if (value == node.value || !admits(node, value))
    value = node.min +
            random_.up_to(is_text ? std::min<std::uint64_t>(width, random_.one_in(4) ? 255 : 127)
                                  : width);
  node.value = value == node.value && width == 1 ? node.min + node.max - value : value;
}

void Mutator::change_real(Record& record, std::size_t at) {
  Node& node = record[at];
  const auto value = std::bit_cast<double>(node.value);
  const double width = std::bit_cast<double>(node.max) - std::bit_cast<double>(node.min);
  const double step = std::ldexp(static_cast<double>(static_cast<std::int64_t>(random_.next())),
                                 -63 - static_cast<int>(few(50)) + 1);
  const auto set = [&](double changed) { node.value = std::bit_cast<std::uint64_t>(changed); };
  switch (random_.below(8)) {
    case 0: node = fresh_part(random_); break;
    case 1: node.value = record[find_like(node, record).value_or(at)].value; break;
    case 2: set(random_.one_in(2) ? -value : std::round(value)); break;
    case 3: set(std::ldexp(value, static_cast<int>(random_.below(17)) - 8)); break;
    case 4:
    case 5: set(value + step * value); break;
    default: set(value + step * (std::isfinite(width) ? width : 16));
  }
}

void Mutator::change_branch(Record& record, const Spot& spot) {
  Node& node = record[spot.at];
  const std::size_t end = shrink::end_of(record, spot.at);
  if (node.max > 0) node.value = (node.value + 1 + random_.below(node.max)) % (node.max + 1);
  if (random_.one_in(2)) return;  // The new alternative makes what it can of the old one's choices.
  const Node fresh = fresh_part(random_);
  splice(record, spot.at, spot.at + 1, end, {&fresh, 1});
}

void Mutator::graft(Record& record, const Spot& spot, Nodes donor) {
  const std::optional<std::size_t> found =
      random_.one_in(4) ? std::nullopt : find_like(record[spot.at], donor);
  scratch_.assign(1, fresh_part(random_));
  if (found)
    scratch_.assign(donor.begin() + static_cast<std::ptrdiff_t>(*found),
                    donor.begin() + static_cast<std::ptrdiff_t>(shrink::end_of(donor, *found)));
  splice(record, spot.parent, spot.at, shrink::end_of(record, spot.at), scratch_);
}

// Moves `count` elements elsewhere, or, if they are numbers, swaps, reverses or sorts some.
void Mutator::reorder(Record& record, std::size_t at, std::uint64_t number, std::uint64_t count) {
  const auto child = [&](std::uint64_t n) {
    return record.begin() + static_cast<std::ptrdiff_t>(place_of_child(record, at, n));
  };
  const std::uint64_t length = record[at].value;
  const std::uint64_t other = random_.up_to(length);
  const auto [low, high] = std::minmax(number, other);
  switch (is_flat(record, at) && low < high ? random_.below(4) : 3) {
    case 0: std::iter_swap(child(low), child(high - 1)); break;
    case 1: std::reverse(child(low), child(high)); break;
    case 2:
      std::ranges::sort(child(low), child(high), {},
                        [](const Node& node) { return node.value - node.min; });
      break;
    default:
      other < number ? std::rotate(child(other), child(number), child(number + count))
                     : std::rotate(child(number), child(number + count),
                                   child(std::max(other, number + count)));
  }
}

void Mutator::change_sequence(Record& record, std::size_t at, std::uint64_t number, Nodes donor) {
  const Node sequence = record[at];
  const std::uint64_t count = few(sequence.value - number);
  const std::uint64_t way = random_.below(12);
  if (way == 0) return reorder(record, at, number, count);
  scratch_.clear();
  const auto take_from = [&](Nodes from, std::size_t source, std::uint64_t first,
                             std::uint64_t many) {
    const std::size_t start = place_of_child(from, source, first);
    const Nodes taken = from.subspan(start, place_of_child(from, source, first + many) - start);
    scratch_.insert(scratch_.end(), taken.begin(), taken.end());
  };
  const auto take_some = [&](Nodes from, std::size_t source) {
    const std::uint64_t length = from[source].value;
    const std::uint64_t first = random_.one_in(4) ? 0 : random_.below(length);
    take_from(from, source, first, random_.one_in(3) ? length - first : few(length - first));
  };
  std::uint64_t replaced = 0;
  if (way <= 2 && sequence.value > 0) {
    replaced = std::max<std::uint64_t>(count, 1);
    number = std::min(number, sequence.value - 1);
    if (random_.one_in(8)) replaced = sequence.value - number;
  } else if (way == 3) {
    take_some(record, at);
  } else if (way == 4 && count > 0) {
    // Many copies of a piece make deep nesting and long runs.
    for (std::uint64_t copies = few(300 / count + 1); copies > 0; --copies)
      take_from(record, at, number, count);
  } else if (const auto source = way == 5 || way == 6 ? find_like(sequence, donor) : std::nullopt) {
    take_some(donor, *source);
    if (random_.one_in(4)) replaced = sequence.value - number;
  } else if ((way == 7 || way == 8) && !words_.empty() && is_flat(record, at)) {
    spell(words_[random_.below(words_.size())], record, at, scratch_);
  } else if (is_flat(record, at) && sequence.value > 0) {
    // An earlier change may have put numbers among elements of another kind.
    const Node& model = record[at + 1 + random_.below(sequence.value)];
    scratch_.assign(few(4), model.kind == Kind::integer ? model : record[at + 1]);
    for (std::size_t i = 0; i < scratch_.size(); ++i) change_integer(scratch_, i);
  } else {
    for (std::uint64_t left = few(4); left > 0; --left) scratch_.push_back(fresh_part(random_));
  }
  // What comes in may take the place of as much, and must if the sequence cannot grow.
  if (replaced == 0 && (sequence.value == sequence.max || random_.one_in(3)))
    replaced = std::min<std::uint64_t>(shrink::count_subtrees(scratch_), sequence.value - number);
  splice(record, at, place_of_child(record, at, number),
         place_of_child(record, at, number + replaced), scratch_);
}

}  // namespace lawful::detail
