// A call that returns its violation, for a caller that can do better and try again.
//
//   if (auto saved = lawful::attempt(save, draft); !saved) return saved.message();
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>

#include "lawful/contracts/violation.h"

namespace lawful {
namespace detail {

// Runs `call(data)`, and returns its first violation.
std::optional<Violation> recover(void (*call)(void*), void* data);

}  // namespace detail

template <class T>
class [[nodiscard]] Attempt {
 public:
  template <class Call>
  explicit Attempt(const Call& call) {
    auto run = [&] {
      if constexpr (std::is_void_v<T>) {
        call();
      } else {
        value_.emplace(call());
      }
    };
    violation_ = detail::recover([](void* data) { (*static_cast<decltype(run)*>(data))(); }, &run);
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
  requires std::invocable<F&, Args...>
auto attempt(F&& function, Args&&... args) {
  using Returned = std::invoke_result_t<F&, Args...>;
  return Attempt<std::remove_cvref_t<Returned>>(
      [&]() -> Returned { return std::invoke(function, static_cast<Args&&>(args)...); });
}

}  // namespace lawful
