// Feeds the operands of a comparison back into a case, in each form that they may have there.
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>

#include "guide/goal.h"

namespace lawful::detail {
namespace {

// Of the places where one form is found. The rest are left to later tries.
constexpr std::size_t most_places = 4;

std::string in_bytes(std::uint64_t value, unsigned count, bool is_big_endian) {
  std::string bytes;
  for (unsigned i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
  if (is_big_endian) std::ranges::reverse(bytes);
  return bytes;
}

std::string as_varint(std::uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes += static_cast<char>(value);
}

std::uint64_t folded(std::uint64_t c) { return c - 'A' < 26 ? c + ('a' - 'A') : c; }

class Substitution {
 public:
  Substitution(const Record& record, const Goal& goal, Random& random,
               FunctionRef<bool(const Record&)> offer)
      : record_(record), goal_(goal), random_(random), offer_(offer) {}

  bool of_bytes(std::string_view seen, std::string_view wanted) {
    // The empty text is most often a whole string, or the end of one.
    return seen.empty() ? append(wanted) : replace(seen, wanted);
  }

  bool of_search(std::string_view haystack, std::string_view needle) {
    // Either the input is searched for a marker, or a table for a piece of the input.
    places_.clear();
    find(haystack);
    if (!places_.empty() || haystack.empty()) {
      const std::size_t cut = random_.up_to(haystack.size());
      const std::string marked = std::string(haystack).insert(cut, needle);
      return haystack.empty() ? append(needle) : replace(haystack, marked);
    }
    return replace(needle, haystack.substr(random_.below(haystack.size()), needle.size()));
  }

  bool of_reals(std::uint64_t seen, std::uint64_t wanted) {
    const auto real = std::bit_cast<double>(wanted);
    const auto seen_real = std::bit_cast<double>(seen);
    const auto single = [](double value) {
      return in_bytes(std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4, false);
    };
    return set_each([&](const Node& node) {
             return node.kind == Kind::real && node.value == seen ? std::optional(wanted)
                                                                  : std::nullopt;
           }) ||
           replace(in_bytes(seen, 8, false), in_bytes(wanted, 8, false)) ||
           replace(single(seen_real), single(real)) || replace(absl::StrCat(seen_real), show(real));
  }

  bool of_integers(std::uint64_t seen, std::uint64_t wanted) {
    const unsigned width = goal_.width;
    const auto equal = [&](const Node& node) {
      const bool is_seen = node.kind == Kind::integer &&
                           (value_read_as(node, seen, width) == node.value ||
                            (node.role == Role::text && folded(node.value) == folded(seen)) ||
                            (node.value ^ seen) << (64 - 8 * width) == 0);
      return is_seen ? value_read_as(node, wanted, width) : std::nullopt;
    };
    if (set_each(equal) || (width >= 2 && resize(seen, wanted))) return true;
    const auto used = static_cast<unsigned>(std::bit_width(seen | wanted) + 7) / 8;
    for (const unsigned count : {8U, 4U, 3U, 2U}) {
      for (const bool is_big_endian : {false, true}) {
        // A short row of zeros and the like is everywhere by chance.
        if (count <= width && count >= used && (count <= 2 * used) &&
            replace(in_bytes(seen, count, is_big_endian), in_bytes(wanted, count, is_big_endian)))
          return true;
      }
    }
    if (width < 2) return false;
    const auto decimal = [&](std::uint64_t value) {
      return absl::StrCat(static_cast<std::int64_t>(value << (64 - 8 * width)) >> (64 - 8 * width));
    };
    return replace(decimal(seen), decimal(wanted)) ||
           (used > 1 && (replace(absl::StrCat(absl::Hex(seen)), absl::StrCat(absl::Hex(wanted))) ||
                         replace(as_varint(seen), as_varint(wanted))));
  }

 private:
  struct Place {
    std::size_t sequence;
    std::size_t at;
    std::size_t size;
  };

  // A loop over the input reaches its nth element at its nth hit, so that place goes first.
  void choose_places() {
    const auto is_own = [&](const Place& place) {
      return place.sequence != 0 && place.at - place.sequence == goal_.hit;
    };
    std::size_t kept = static_cast<std::size_t>(
        std::partition(places_.begin(), places_.end(), is_own) - places_.begin());
    for (kept = std::min(kept, most_places / 2); kept < std::min(places_.size(), most_places);
         ++kept)
      std::swap(places_[kept], places_[kept + random_.below(places_.size() - kept)]);
    places_.resize(kept);
  }

  bool set_each(FunctionRef<std::optional<std::uint64_t>(const Node&)> new_value) {
    places_.clear();
    for (std::size_t at = 1, sequence = 0; at < record_.size(); ++at) {
      if (record_[at].kind == Kind::sequence) sequence = at;
      if (is_free_number(record_[at]) && new_value(record_[at]))
        places_.push_back({sequence, at, 1});
    }
    choose_places();
    return std::ranges::any_of(places_, [&](const Place& place) {
      (changed_ = record_)[place.at].value = new_value(record_[place.at]).value_or(0);
      return offer_(changed_);
    });
  }

  // A side may be a length, or what is left of one.
  bool resize(std::uint64_t seen, std::uint64_t wanted) {
    constexpr std::uint64_t longest_change = 1 << 14;
    const std::uint64_t change = wanted - seen;
    places_.clear();
    for (std::size_t at = 1; at < record_.size() && std::min(change, 0 - change) <= longest_change;
         ++at) {
      const Node& node = record_[at];
      if (node.kind == Kind::sequence &&
          (seen == node.value || (goal_.width == 8 && seen <= 4 * node.value)) &&
          admits(node, node.value + change))
        places_.push_back({0, at, node.value});
    }
    if (std::ranges::count(places_, seen, &Place::size) > 0)
      std::erase_if(places_, [&](const Place& place) { return place.size != seen; });
    choose_places();
    return std::ranges::any_of(places_, [&](const Place& place) {
      set_length(changed_ = record_, place.at, place.size + change, random_);
      return offer_(changed_);
    });
  }

  // Letter case is ignored, as the code may have folded it.
  void find(std::string_view bytes) {
    const auto is_same = [](const Node& a, const Node& b) {
      return folded(a.value) == folded(b.value);
    };
    for (std::size_t at = 1; at < record_.size() && !bytes.empty(); ++at) {
      if (!is_flat(record_, at) || record_[at].size == 1) continue;
      spell(bytes, record_, at, elements_);
      const std::size_t end = shrink::end_of(record_, at);
      for (std::size_t from = at + 1; from + elements_.size() <= end; ++from) {
        if (std::equal(elements_.begin(), elements_.end(), &record_[from], is_same))
          places_.push_back({at, from, elements_.size()});
      }
      at = end - 1;
    }
  }

  bool replace(std::string_view seen, std::string_view wanted) {
    places_.clear();
    find(seen);
    return write(wanted);
  }

  bool append(std::string_view wanted) {
    places_.clear();
    for (std::size_t at = 1; at < record_.size() && !wanted.empty(); ++at) {
      if (is_flat(record_, at)) places_.push_back({at, shrink::end_of(record_, at), 0});
    }
    return write(wanted);
  }

  bool write(std::string_view wanted) {
    choose_places();
    return std::ranges::any_of(places_, [&](const Place& place) {
      spell(wanted, record_, place.sequence, elements_);
      splice(changed_ = record_, place.sequence, place.at, place.at + place.size, elements_);
      return offer_(changed_);
    });
  }

  const Record& record_;
  const Goal& goal_;
  Random& random_;
  FunctionRef<bool(const Record&)> offer_;
  std::vector<Place> places_;
  Record elements_;
  Record changed_;
};

}  // namespace

Goal::Goal(const Compared& comparison, const Log& log) : Compared(comparison) {
  if (is_of_bytes()) left_bytes = log.bytes_of(left), right_bytes = log.bytes_of(right);
}

const Compared* Goal::in(const Log& log) const {
  const auto found = std::ranges::find_if(
      log.comparisons, [&](const Compared& each) { return each.site == site && each.hit == hit; });
  return found == log.comparisons.end() ? nullptr : &*found;
}

bool substitute(const Record& record, const Goal& goal, Random& random,
                FunctionRef<bool(const Record&)> offer) {
  Substitution each(record, goal, random, offer);
  switch (goal.kind) {
    case Compared::Kind::constant: return each.of_integers(goal.left, goal.right);
    case Compared::Kind::integers:
      return each.of_integers(goal.left, goal.right) || each.of_integers(goal.right, goal.left);
    case Compared::Kind::reals:
      return each.of_reals(goal.left, goal.right) || each.of_reals(goal.right, goal.left);
    case Compared::Kind::bytes:
      return each.of_bytes(goal.left_bytes, goal.right_bytes) ||
             each.of_bytes(goal.right_bytes, goal.left_bytes);
    case Compared::Kind::search: break;
  }
  return each.of_search(goal.left_bytes, goal.right_bytes);
}

}  // namespace lawful::detail
