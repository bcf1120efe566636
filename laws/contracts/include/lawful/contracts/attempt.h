// A call that returns its violation, for a caller that can do better and try again.
//
//   if (auto saved = lawful::attempt(save, draft); !saved) return saved.message();
#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include "lawful/contracts/violation.h"

namespace lawful {
namespace detail {

class Watch;

// While one lives, its thread's violations are thrown, whatever handler is installed.
class Recovery {
 public:
  Recovery();
  Recovery(const Recovery&) = delete;
  ~Recovery();

 private:
  Watch* watch_ = nullptr;  // Owned, and there only in tests.
};

}  // namespace detail

template <class T>
class [[nodiscard]] Attempt {
 public:
  template <class Call>
  explicit Attempt(const Call& call) {
    try {
      const detail::Recovery recovery;
      if constexpr (std::is_void_v<T>) {
        call();
      } else {
        value_.emplace(call());
      }
    } catch (const Violation& violation) {
      violation_.emplace(violation);
    }
  }

  explicit operator bool() const { return !violation_; }

  // Throws the violation if there was one.
  std::add_lvalue_reference_t<T> value() {
    if (violation_) throw *violation_;
    if constexpr (!std::is_void_v<T>) return *value_;
  }

  const std::optional<Violation>& violation() const { return violation_; }
  std::string message() const { return violation_ ? violation_->what() : ""; }

 private:
  std::optional<std::conditional_t<std::is_void_v<T>, bool, T>> value_;
  std::optional<Violation> violation_;
};

// A function whose own precondition failed has not run its body. Other exceptions pass through.
template <class F, class... Args>
  requires requires(F&& f, Args&&... args) { f(static_cast<Args&&>(args)...); }
auto attempt(F&& function, Args&&... args) {
  using Returned = decltype(function(static_cast<Args&&>(args)...));
  return Attempt<std::remove_cvref_t<Returned>>(
      [&]() -> Returned { return function(static_cast<Args&&>(args)...); });
}

}  // namespace lawful
