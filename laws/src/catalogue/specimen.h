// A container, and the model of what it should hold.
#pragma once

#include <memory>
#include <vector>

#include "lawful/catalogue/detail/container_type.h"

namespace lawful::detail::catalogue {

// The model of one element.
struct Entry {
  std::shared_ptr<void> first{};
  std::shared_ptr<void> second{};
  const void* key = nullptr;  // The model's copy, or else the one in the container or the operand.
  const void* address = nullptr;  // Where the container last had it.
  bool stays_put = false;         // Set for one call, after which it must still be there.
  // Others that were inserted at once with the same key, as any one of them may be kept.
  std::shared_ptr<std::vector<Entry>> rivals{};
};

using Entries = std::vector<Entry>;

Entry entry_of(const ContainerType& type, Seen seen);
std::string text_of(const ContainerType& type, const Entries& entries);
bool same_part(const PartType& type, const void* a, const void* b);

// Falsifies the law. Failures with one label count as one bug.
[[noreturn]] void fail(const char* label, const std::string& message);

class Specimen {
 public:
  // Takes over `object`, whose model is empty until `expect` is called.
  Specimen(const ContainerType& type, void* object) : type_(&type), object_(object, type.destroy) {}

  // One that holds as many of `contents` as fit. A fixed size may take more from `spare`.
  static Specimen holding(const ContainerType& type, std::vector<Element>& contents,
                          bool one_by_one, FunctionRef<Element()> spare);

  void* object() const { return object_.get(); }
  const Entries& entries() const { return entries_; }
  std::size_t size() const { return entries_.size(); }
  // The most that it may be made to hold.
  std::size_t limit() const;
  // Whether it had elements when it was last checked, and had them outside its own bytes.
  bool has_storage_apart() const;

  // Checks that the container holds `expected`, which then becomes its model. `loosely` lets
  // elements with the same key come in any order, as those of a hash table always may.
  void expect(Entries expected, const char* role = "The container", bool loosely = false);
  // For one whose elements are unspecified, as after a move: checks only that it adds up. Its model
  // is then empty, so it must be emptied before any other use.
  void expect_valid(const char* role);

  // The places of the entries whose key is the same as `key`, and for a sorted container, where
  // those begin even if there are none.
  struct Matches {
    std::vector<std::size_t> places;
    std::size_t lower = 0;
  };
  Matches matches_in(const Entries& entries, const void* key) const;

  // Inserts as a set or a map would. Returns the place of the entry with that key, and whether it
  // is new.
  std::pair<std::size_t, bool> add_to(Entries& entries, Entry entry,
                                      std::optional<std::size_t> hint = {}) const;
  void add_all_to(Entries& entries, const Entries& added) const;

 private:
  void expect_size(std::size_t visited, const char* role) const;
  const Entry* match(const Entry& entry, Seen seen) const;

  const ContainerType* type_;
  std::shared_ptr<void> object_;
  Entries entries_;
};

}  // namespace lawful::detail::catalogue
