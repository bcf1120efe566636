// Pure functions, for callbacks and the keys of comparators.
//
//   Gen<std::function<bool(int)>> tests = gen::function<bool(int)>(gen::any<bool>());
//
// A report lists the calls that were made, as `test(3) = true`, and their results shrink.
#pragma once

#include <memory>
// The whole of libstdc++'s <functional> would make every file of laws compile a seventh slower.
#ifdef __GLIBCXX__
#include <bits/std_function.h>
#else
#include <functional>
#endif

#include "lawful/detail/identity.h"
#include "lawful/gen/containers.h"

namespace lawful {
namespace detail {

// Numbers the different arguments of one function, in the order that it first meets them.
class CallLog {
 public:
  CallLog(Source& source, const void* type);
  CallLog(const CallLog&) = delete;
  ~CallLog();

  // `identify` adds to a text that is the same for the same arguments. It runs under a lock.
  // `result` gives the text of what the call with a number returns.
  std::size_t number(FunctionRef<void(std::string&)> identify,
                     std::initializer_list<Showable> arguments,
                     FunctionRef<Showable(std::size_t)> result);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// A pointer to characters need not point to text that ends.
template <class T>
decltype(auto) safe_to_show(const T& argument) {
  if constexpr (std::is_same_v<T, const char*>) {
    return static_cast<const void*>(argument);
  } else {
    return argument;
  }
}

template <class R, class... Args>
class Table {
  using Result = std::conditional_t<std::is_void_v<R>, bool, std::remove_cvref_t<R>>;
  struct Held {
    Result value;
    Printed text{};  // Only while the case is being described.
  };

 public:
  // The nth different call gets the nth result, and they start again when they run out.
  static std::vector<Held> results(const Handle& gen, Source& source) {
    std::vector<Held> all;
    const Source::Sequence sequence(source, {1, std::is_void_v<R> ? 1 : any_length});
    for (std::size_t i = 0; i < sequence.length; ++i) {
      all.push_back({generate_part<Result>(gen, source)});
      if (!std::is_void_v<R>)
        all.back().text = text_of_generated(source, all.back().value, &type_tag<Result>);
    }
    return all;
  }

  Table(const Handle& gen, Source& source, const void* type)
      : results_(results(gen, source)), calls_(source, type) {}

  R operator()(const std::remove_cvref_t<Args>&... arguments) {
    const auto tell_apart = [&](std::string& key) {
      if constexpr (std::is_void_v<R>) {
        key = std::to_string(count_++);  // With no result to repeat, each call is shown.
      } else {
        (identify(arguments, seen_, key), ...);
      }
    };
    const auto held = [&](std::size_t number) -> const Held& {
      return results_[number % results_.size()];
    };
    const auto text = [&](std::size_t number) { return Showable(held(number).text); };
    return static_cast<R>(
        held(calls_.number(tell_apart, {safe_to_show(arguments)...}, text)).value);
  }

 private:
  std::vector<Held> results_;
  CallLog calls_;
  Seen seen_;
  std::size_t count_ = 0;
};

template <class F, class R, class... Args>
Gen<F> functions(const Handle& results, R (* /*signature*/)(Args...)) {
  return make_gen<F>([results](Source& source) {
    return F([table = std::make_shared<Table<R, Args...>>(results, source, &type_tag<F>)](
                 Args... arguments) -> R { return (*table)(arguments...); });
  });
}

}  // namespace detail

namespace gen {

// Functions that return values of `results`, and the same value whenever the arguments are the
// same.
template <class Signature, class T,
          class R = std::remove_cvref_t<typename std::function<Signature>::result_type>>
  requires std::constructible_from<R, T> && std::copy_constructible<R>
Gen<std::function<Signature>> function(const Gen<T>& results) {
  return detail::functions<std::function<Signature>>(detail::converted<R>(results).handle(),
                                                     static_cast<Signature*>(nullptr));
}

}  // namespace gen
}  // namespace lawful
