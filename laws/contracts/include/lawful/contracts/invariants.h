// Checks an object's invariants, and those of its bases, around a call.
#pragma once

#include <cstring>
#include <exception>
#include <memory>
#include <optional>

#include "lawful/contracts/core.h"
#include "lawful/contracts/lint.h"
#include "lawful/detail/lineage.h"
#include "lawful/detail/operation.h"

namespace lawful::detail {

LAWFUL_OPERATION(Invariants, invariants);
LAWFUL_OPERATION(Transitions, transitions);

// A class's `invariants` or `transitions`. It may be private, or hidden by a derived class's. So
// the macros in it, which have access, enlist it for others to call.
struct Keeper {
  const void* type;
  bool of_transitions;
  void (*check)(const void* object, const void* old);
  void (*thrower)();
};

bool enlist(const Keeper& keeper);

template <class Tag, class T, bool OfTransitions>
inline const bool keeper_enlisted =
    enlist(Keeper{&type_tag<T>, OfTransitions, &Tag::check, &throw_pointer<T>});

// An object, as the keepers need to know it.
struct Kept {
  const void* address = nullptr;
  const void* type = nullptr;
  const void* layout =
      nullptr;  // Its table of virtual functions or bases, which fixes where those are.
  void (*thrower)() = nullptr;
};

template <class T>
constexpr bool has_table() {
  if constexpr (std::is_polymorphic_v<T> || std::is_final_v<T> || std::is_union_v<T>) {
    return std::is_polymorphic_v<T>;
  } else {
    struct WithTable : T {
      virtual void lawful_any() {}
    };
    return sizeof(WithTable) == sizeof(T);
  }
}

template <class T>
Kept kept(const T& object) {
  Kept known{std::addressof(object), &type_tag<T>, nullptr, &throw_pointer<T>};
  if constexpr (has_table<T>())
    std::memcpy(static_cast<void*>(&known.layout), known.address, sizeof known.layout);
  return known;
}

// Calls the keepers of the object's class and of its bases, but for that of the class
// `done`. With `old`, they are those of transitions. Throws Misuse if there is none, and nothing is
// `done`.
void call_keepers(const Kept& object, const Kept* old, const void* done, const char* signature);

// Nothing can derive from a final class to see the names of its private members, so these two ask
// the keepers.
bool has_keeper_of_invariants(const Kept& object);
void refuse_unseen_transitions(const Kept& object, const char* signature);

template <class C, class R, class... Args>
const void* declarer_of(R (C::*)(Args...) const) {
  return &type_tag<C>;
}

// How some code reaches one of the two members, with whatever access that code has.
template <class Call, class Pointer>
struct Access {};

#define LAWFUL_DETAIL_ACCESS(member)                                                     \
  ::lawful::detail::access(                                                              \
      [](const auto& self, const auto&... old) -> decltype(self.member(old...)) {        \
        return self.member(old...);                                                      \
      },                                                                                 \
      [](const auto& self) -> decltype(&::std::remove_cvref_t<decltype(self)>::member) { \
        return {};                                                                       \
      })

template <class Call, class Pointer>
constexpr Access<Call, Pointer> access(Call /*call*/, Pointer /*pointer*/) {
  return {};
}

// Checks the invariants of an object, or, given an `old` one, its transitions.
template <class Call, class Pointer, class T, class... Old>
constexpr void check_kept(Access<Call, Pointer> /*access*/, const T& object, const Old&... old) {
  const void* done = nullptr;
  if constexpr (std::is_invocable_v<Call, const T&, const Old&...>) {
    static_assert(std::is_void_v<std::invoke_result_t<Call, const T&, const Old&...>>,
                  "`invariants` and `transitions` must return nothing, and state each condition "
                  "with LAWFUL_INVARIANT or LAWFUL_TRANSITION.");
    Call{}(object, old...);
    done = &type_tag<void>;
  }
  if (std::is_constant_evaluated()) return;
  // If the member is virtual, an override may have run in its place.
  if constexpr (!std::is_polymorphic_v<T> && requires { declarer_of(Pointer{}(object)); }) {
    if (done != nullptr) done = declarer_of(Pointer{}(object));
  }
  const Kept both[] = {kept(object), kept(old)...};
  call_keepers(both[0], sizeof...(Old) == 0 ? nullptr : both + 1, done, signature_with<T>());
}

template <class Op, class T, class Call, class Pointer, class... Old>
constexpr bool has_kept(Access<Call, Pointer> /*access*/, Types<Old...> /*old*/) {
  return has_name<Op, T>() || std::is_invocable_v<Call, const T&, const Old&...>;
}

// Checks any invariants that the object has. If it `must` have some, it is Misuse not to.
template <class ToInvariants, class ToTransitions, class T>
constexpr void check_invariants(const T& object, [[maybe_unused]] bool must) {
  if constexpr (std::is_final_v<T> && !has_kept<Transitions, T>(ToTransitions{}, Types<T>{})) {
    if (!std::is_constant_evaluated()) refuse_unseen_transitions(kept(object), signature_with<T>());
  }
  if constexpr (has_kept<Invariants, T>(ToInvariants{}, Types<>{})) {
    check_kept(ToInvariants{}, object);
  } else if constexpr (std::is_final_v<T>) {
    if (!std::is_constant_evaluated() && (must || has_keeper_of_invariants(kept(object))))
      check_kept(ToInvariants{}, object);
  }
}

// The objects that the calling thread is inside a public call of.
class Inside {
 public:
  constexpr Inside(const void* object, const void* type) : object_(object), type_(type) {
    if (!std::is_constant_evaluated()) enter();
  }
  Inside(const Inside&) = delete;
  constexpr ~Inside() {
    if (!std::is_constant_evaluated()) leave();
  }

  constexpr bool is_outermost() const { return outermost_; }
  // Whether a call further out than the innermost is of this object.
  static bool is_further_out(const void* object, const void* type);
  // Calls `check` as the call ends. If it is ending by an exception, a violation cannot be thrown.
  void check_exit(void (*check)(const void* guard, bool returns), const void* guard) const;

 private:
  void enter();
  void leave();

  const void* object_;
  const void* type_;
  const Inside* outer_ = nullptr;
  bool outermost_ = true;
  int exceptions_ = 0;
  std::uint64_t violations_ = 0;
};

[[noreturn]] void refuse_to_copy(const std::string& type);

enum class Member : unsigned char { ordinary, constructor, destructor };

template <class T>
constexpr Member member_named(std::string_view function) {
  if (function.starts_with('~')) return Member::destructor;
  // The name of T comes last in this signature, but for any template arguments.
  std::string_view name = signature_with<T>();
  name.remove_suffix(1);
  for (int depth = 0; depth > 0 || name.ends_with('>'); name.remove_suffix(1))
    depth += name.ends_with('>') ? 1 : name.ends_with('<') ? -1 : 0;
  if (!name.ends_with(function)) return Member::ordinary;
  name.remove_suffix(function.size());
  return name.ends_with(':') || name.ends_with(' ') ? Member::constructor : Member::ordinary;
}

template <class T, Member Kind, class ToInvariants, class ToTransitions>
class InvariantGuard {
 public:
  constexpr explicit InvariantGuard(const T& object)
      : object_(object),
        inside_(std::addressof(object), &type_tag<T>),
        checks_(inside_.is_outermost() && is_on(ContractKind::invariant)) {
    static_assert(has_invariants || has_transitions || std::is_final_v<T>,
                  "LAWFUL_KEEPS_INVARIANTS needs a member `void invariants() const` or `void "
                  "transitions(const T& old) const`.");
    if (!checks_ || Kind == Member::constructor) return;
    check_invariants<ToInvariants, ToTransitions>(object, !has_transitions);
    if constexpr (keeps_old) {
      const Suspension suspension;
      if constexpr (!std::is_abstract_v<T>) {
        static_assert(std::is_copy_constructible_v<T>,
                      "A class that has `transitions` must be copyable, to keep its old state.");
        old_.emplace(object);
      } else if constexpr (requires { old_.emplace(object.clone()); }) {
        old_.emplace(object.clone());
      } else {
        refuse_to_copy(type_name<T>());
      }
    }
  }
  InvariantGuard(const InvariantGuard&) = delete;

  constexpr ~InvariantGuard() noexcept(false) {
    if (!checks_ || Kind == Member::destructor) return;
    if (std::is_constant_evaluated()) {
      check_exit(true);
    } else {
      inside_.check_exit(
          [](const void* guard, bool returns) {
            static_cast<const InvariantGuard*>(guard)->check_exit(returns);
          },
          this);
    }
  }

 private:
  // After an exception the object need only be valid, and one that was never made need not be.
  constexpr void check_exit(bool returns) const {
    if (returns || Kind == Member::ordinary)
      check_invariants<ToInvariants, ToTransitions>(object_, !has_transitions);
    if constexpr (keeps_old && std::is_abstract_v<T>) {
      if (returns) check_kept(ToTransitions{}, object_, **old_);
    } else if constexpr (keeps_old) {
      if (returns) check_kept(ToTransitions{}, object_, *old_);
    }
  }

  static constexpr bool has_invariants = has_kept<Invariants, T>(ToInvariants{}, Types<>{});
  static constexpr bool has_transitions = has_kept<Transitions, T>(ToTransitions{}, Types<T>{});
  static constexpr bool keeps_old = has_transitions && Kind == Member::ordinary;

  const T& object_;
  Inside inside_;
  bool checks_;
  std::optional<std::conditional_t<
      !keeps_old, bool, std::conditional_t<std::is_abstract_v<T>, std::shared_ptr<const T>, T>>>
      old_;
};

template <Member Kind, class T, class ToInvariants, class ToTransitions>
constexpr auto guard(const T& object, ToInvariants /*access*/, ToTransitions /*access*/) {
  return InvariantGuard<T, Kind, ToInvariants, ToTransitions>(object);
}

}  // namespace lawful::detail
