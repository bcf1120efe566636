#include "specimen.h"

#include <algorithm>
#include <ostream>

#include "lawful/failure.h"

namespace lawful::detail::catalogue {
namespace {

// Each step looks at every element, so this bounds the time for a case.
constexpr std::size_t largest_sequence = 400;
constexpr std::size_t largest_keyed = 150;
constexpr std::size_t endless = 100000;

std::shared_ptr<void> keep(const PartType& type, const void* part) {
  return {type.keep(part), type.drop};
}

}  // namespace

void PrintTo(const Element& element, std::ostream* out) { *out << element.shown.text(); }

void fail(const char* label, const std::string& message) {
  // A container that catches it must not hide it.
  const Failure failure(label, message, std::source_location{});
  announce(failure);
  throw failure;
}

void refuse_unprintable(const std::string& type) {
  throw Misuse(
      "A container's laws need an element that can be printed, or else copied and compared, and " +
      type + " is neither.");
}

void fail_second_pass() {
  fail("second pass", "The call went over a range of input iterators twice.");
}

Entry entry_of(const ContainerType& type, Seen seen) {
  Entry entry{keep(type.first, seen.first),
              type.second ? keep(*type.second, seen.second) : nullptr};
  entry.key = type.first.is_copied ? entry.first.get() : seen.first;
  return entry;
}

std::string text_of(const ContainerType& type, const Entries& entries) {
  std::string text;
  for (const Entry& entry : entries) {
    const std::string first = type.first.text(entry.first.get());
    text +=
        (text.empty() ? "" : ", ") +
        (type.second ? "{" + first + ", " + type.second->text(entry.second.get()) + "}" : first);
  }
  return shortened("{" + text + "}", 1000);
}

bool same_part(const PartType& type, const void* a, const void* b) {
  return type.is_copied ? type.matches(a, b) : type.text(a) == type.text(b);
}

Specimen Specimen::holding(const ContainerType& type, std::vector<Element>& contents,
                           bool one_by_one, FunctionRef<Element()> spare) {
  if (!type.make_empty && type.make_from == nullptr)
    throw Misuse("The container has no constructor that the laws know; give them {.make = ...}.");
  Specimen specimen(type, type.make_empty ? type.make_empty() : type.make_from({}));
  std::size_t fixed = 0;
  type.visit(specimen.object(), [&](Seen) { return ++fixed < endless; });
  const bool is_fixed = fixed > 0 && type.overwrite != nullptr;
  const bool from_range =
      !is_fixed && type.make_from != nullptr &&
      (!one_by_one || type.append == nullptr || (type.fills_up && specimen.limit() == 0));

  std::size_t most = specimen.limit();
  if (from_range && type.fills_up && most == 0) most = type.most;
  if (!from_range && type.append == nullptr) most = fixed;
  while (is_fixed && contents.size() < fixed) contents.push_back(spare());
  if (contents.size() > most)
    contents.erase(contents.begin() + static_cast<std::ptrdiff_t>(most), contents.end());

  Entries given;
  for (const Element& element : contents) given.push_back(entry_of(type, element.seen));
  Entries expected;
  type.is_keyed ? specimen.add_all_to(expected, given) : expected.swap(given);
  if (is_fixed) {
    type.overwrite(specimen.object(), contents);
  } else if (from_range) {
    specimen = Specimen(type, type.make_from(contents));
  } else {
    for (const Element& element : contents) type.append(specimen.object(), element.value.get());
  }
  specimen.expect(std::move(expected), "A new container", type.is_keyed);
  return specimen;
}

std::size_t Specimen::limit() const {
  std::size_t most = std::min(type_->most, type_->is_keyed ? largest_keyed : largest_sequence);
  if (type_->max_size != nullptr) most = std::min(most, type_->max_size(object()));
  if (type_->fills_up) most = std::min(most, type_->capacity(object()));
  return std::max(most, size());
}

bool Specimen::has_storage_apart() const {
  const auto place = [](const void* address) { return reinterpret_cast<std::uintptr_t>(address); };
  return size() > 0 && place(entries_[0].address) - place(object()) >= type_->bytes;
}

const Entry* Specimen::match(const Entry& entry, Seen seen) const {
  if (type_->first.matches(entry.first.get(), seen.first) &&
      (!type_->second || type_->second->matches(entry.second.get(), seen.second)))
    return &entry;
  for (std::size_t i = 0; entry.rivals && i < entry.rivals->size(); ++i) {
    if (const Entry* rival = match((*entry.rivals)[i], seen)) return rival;
  }
  return nullptr;
}

void Specimen::expect(Entries expected, const char* role, bool loosely) {
  const bool in_any_order = type_->is_keyed && (loosely || !type_->is_sorted);
  // The entries that have been found are moved to the front, in the container's order.
  std::size_t found = 0;
  bool agrees = true;
  bool has_moved = false;
  type_->visit(object(), [&](Seen seen) {
    const Entry* matching = nullptr;
    std::size_t at = found;
    for (;
         at < expected.size() && (matching = match(expected[at], seen)) == nullptr && in_any_order;)
      ++at;
    // Of several that are alike, the one that was at this address is meant.
    for (std::size_t other = at + 1;
         in_any_order && matching != nullptr && expected[at].address != seen.address &&
         other < expected.size();
         ++other) {
      const bool fits = expected[other].address == seen.address ||
                        (expected[at].stays_put && !expected[other].stays_put);
      if (const Entry* better = fits ? match(expected[other], seen) : nullptr)
        at = other, matching = better;
    }
    if (!(agrees = matching != nullptr)) return false;
    if (matching != &expected[at]) expected[at] = Entry(*matching);
    if (at != found) std::swap(expected[at], expected[found]);
    Entry& entry = expected[found++];
    has_moved = has_moved || (entry.stays_put && entry.address != seen.address);
    entry.address = seen.address;
    entry.stays_put = false;
    entry.rivals.reset();
    if (!type_->first.is_copied) entry.key = seen.first;
    return true;
  });
  if (!agrees || found != expected.size()) {
    Entries actual;
    type_->visit(object(), [&](Seen seen) {
      return actual.push_back(entry_of(*type_, seen)), actual.size() < 1000;
    });
    fail("contents", std::string(role) + " holds the wrong elements.\n  it has:         " +
                         text_of(*type_, actual) +
                         "\n  it should have: " + text_of(*type_, expected));
  }
  entries_ = std::move(expected);
  expect_size(found, role);
  if (has_moved)
    fail("stability",
         std::string(role) + " has moved an element to which a reference should still be valid.");
  for (std::size_t i = 0; type_->is_keyed && i < size(); ++i) {
    if (type_->is_sorted && i > 0 && type_->relates(object(), entries_[i].key, entries_[i - 1].key))
      fail("order", std::string(role) + " is out of order: " + text_of(*type_, entries_));
    if (type_->finds != nullptr && !type_->finds(object(), entries_[i].key))
      fail("lookup", std::string(role) + " holds the key " +
                         type_->first.text(entries_[i].first.get()) + ", but does not find it.");
  }
}

void Specimen::expect_valid(const char* role) {
  std::size_t visited = 0;
  type_->visit(object(), [&](Seen) { return ++visited < endless; });
  entries_.clear();
  expect_size(visited, role);
}

void Specimen::expect_size(std::size_t visited, const char* role) const {
  const auto complain = [&](const std::string& what) {
    fail("size", std::string(role) + " has " + show(visited) + " elements, but " + what + ".");
  };
  if (type_->size != nullptr && type_->size(object()) != visited)
    complain("a size() of " + show(type_->size(object())));
  if (type_->empty != nullptr && type_->empty(object()) != (visited == 0))
    complain("empty() is " + show(visited != 0));
  if (type_->capacity != nullptr && type_->capacity(object()) < visited)
    complain("a capacity() of " + show(type_->capacity(object())));
}

Specimen::Matches Specimen::matches_in(const Entries& entries, const void* key) const {
  const auto relates = [&](const void* a, const void* b) { return type_->relates(object(), a, b); };
  Matches matches;
  if (type_->is_sorted) {
    matches.lower = static_cast<std::size_t>(
        std::ranges::partition_point(entries,
                                     [&](const Entry& entry) { return relates(entry.key, key); }) -
        entries.begin());
    for (std::size_t at = matches.lower; at < entries.size() && !relates(key, entries[at].key);
         ++at)
      matches.places.push_back(at);
  } else {
    matches.lower = entries.size();
    for (std::size_t at = 0; at < entries.size(); ++at) {
      if (relates(entries[at].key, key)) matches.places.push_back(at);
    }
  }
  return matches;
}

std::pair<std::size_t, bool> Specimen::add_to(Entries& entries, Entry entry,
                                              std::optional<std::size_t> hint) const {
  const Matches matches = matches_in(entries, entry.key);
  if (!matches.places.empty() && !type_->keeps_duplicates) return {matches.places[0], false};
  const std::size_t upper =
      type_->is_sorted ? matches.lower + matches.places.size() : entries.size();
  const std::size_t place = std::clamp(hint.value_or(upper), matches.lower, upper);
  entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(place), std::move(entry));
  return {place, true};
}

void Specimen::add_all_to(Entries& entries, const Entries& added) const {
  for (Entry entry : added) {
    // Only a new entry has a list of rivals.
    entry.rivals = type_->keeps_duplicates ? nullptr : std::make_shared<Entries>();
    const auto [place, is_new] = add_to(entries, entry);
    entry.rivals.reset();
    if (!is_new && entries[place].rivals) entries[place].rivals->push_back(entry);
  }
}

}  // namespace lawful::detail::catalogue
