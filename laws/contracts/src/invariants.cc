#include "lawful/contracts/invariants.h"

#include <atomic>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "bases.h"
#include "raise.h"

namespace lawful::detail {
namespace {

thread_local const Inside* innermost = nullptr;

struct Keepers {
  std::mutex mutex;
  std::vector<Keeper> all;
  std::atomic<std::size_t> count = 0;
};

Keepers& keepers() {
  static Keepers& instance = *new Keepers;  // Contracts run in static destructors too.
  return instance;
}

// The keepers that apply to one layout of one class, each with the place of its base.
struct Bases {
  std::vector<std::pair<Keeper, std::ptrdiff_t>> found;
};

// Finding them takes an exception for each keeper in the program, so it is done once.
const Bases& bases_of(const Kept& object, bool of_transitions) {
  using Key = std::tuple<const void*, const void*, bool, std::size_t>;
  static auto& known = *new std::map<Key, Bases>;
  // Most calls are of the class of the last, and need no lock.
  static thread_local std::pair<Key, const Bases*> latest[2];
  auto& [latest_key, bases] = latest[of_transitions ? 1 : 0];
  const Key key{object.type, object.layout, of_transitions, keepers().count};
  if (bases != nullptr && latest_key == key) return *bases;

  const std::lock_guard lock(keepers().mutex);
  const auto [entry, is_new] = known.try_emplace(key);
  const char* address = static_cast<const char*>(object.address);
  const std::vector<Subobject> parts =
      is_new ? subobjects_of({&class_thrown_by(object.thrower), address})
             : std::vector<Subobject>();
  for (std::size_t i = 0; is_new && i < keepers().all.size(); ++i) {
    const Keeper& keeper = keepers().all[i];
    if (keeper.of_transitions != of_transitions) continue;
    const std::type_info& type = class_thrown_by(keeper.thrower);
    for (const Subobject& part : parts) {
      if (*part.type == type) entry->second.found.emplace_back(keeper, part.address - address);
    }
  }
  latest_key = key;
  return *(bases = &entry->second);
}

}  // namespace

bool enlist(const Keeper& keeper) {
  Keepers& own = keepers();
  const std::lock_guard lock(own.mutex);
  for (const Keeper& other : own.all) {
    if (other.type == keeper.type && other.of_transitions == keeper.of_transitions) return true;
  }
  own.all.push_back(keeper);
  own.count = own.all.size();
  return true;
}

void call_keepers(const Kept& object, const Kept* old, const void* done, const char* signature) {
  const Bases& bases = bases_of(object, old != nullptr);
  if (bases.found.empty() && done == nullptr) {
    throw Misuse(type_in(signature) + " has no member `" +
                 (old != nullptr ? "transitions" : "invariants") +
                 "` that Lawful can call; make it const and public.");
  }
  for (std::size_t i = 0; i < bases.found.size(); ++i) {
    const auto& [keeper, offset] = bases.found[i];
    const char* base = static_cast<const char*>(object.address) + offset;
    if (keeper.type == done || Inside::is_further_out(base, keeper.type)) continue;
    keeper.check(base, old == nullptr ? nullptr
                                      : static_cast<const char*>(old->address) +
                                            bases_of(*old, true).found[i].second);
  }
}

bool has_keeper_of_invariants(const Kept& object) { return !bases_of(object, false).found.empty(); }

void refuse_unseen_transitions(const Kept& object, const char* signature) {
  if (!bases_of(object, true).found.empty())
    throw Misuse(
        type_in(signature) +
        " is final, so its `transitions` can be checked from here only if they are public.");
}

void refuse_to_copy(const std::string& type) {
  throw Misuse("The transitions of " + type +
               " need a copy of its old state, and it is abstract; give it a member `clone() "
               "const` that returns a pointer.");
}

void Inside::enter() {
  outer_ = std::exchange(innermost, this);
  outermost_ = !is_further_out(object_, type_);
  exceptions_ = std::uncaught_exceptions();
  violations_ = violations_thrown;
}

void Inside::leave() { innermost = outer_; }

bool Inside::is_further_out(const void* object, const void* type) {
  const Inside* call = innermost == nullptr ? nullptr : innermost->outer_;
  while (call != nullptr && (call->object_ != object || call->type_ != type)) call = call->outer_;
  return call != nullptr;
}

void Inside::check_exit(void (*check)(const void* guard, bool returns), const void* guard) const {
  if (std::uncaught_exceptions() == exceptions_) return check(guard, true);
  // A violation has said enough, and may well have stopped the call half way.
  if (violations_thrown != violations_) return;
  const bool was_unwinding = std::exchange(is_unwinding, true);
  try {
    check(guard, false);
  } catch (...) {  // A handler's exception cannot take the place of the one in flight.
  }
  is_unwinding = was_unwinding;
}

}  // namespace lawful::detail
