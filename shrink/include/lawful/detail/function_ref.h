#pragma once

#include <concepts>
#include <type_traits>

namespace lawful::detail {

template <class Signature>
class FunctionRef;

// A borrowed callable, for parameters only: it must not outlive the call that receives it.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
 public:
  template <std::invocable<Args...> F>
  FunctionRef(const F& f)
      : object_(&f), call_([](const void* object, Args... args) -> R {
          return (*static_cast<const F*>(object))(static_cast<Args&&>(args)...);
        }) {}

  R operator()(Args... args) const { return call_(object_, static_cast<Args&&>(args)...); }

 private:
  const void* object_;
  R (*call_)(const void*, Args...);
};

}  // namespace lawful::detail
