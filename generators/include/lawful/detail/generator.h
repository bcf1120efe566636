// What a Gen<T> points to.
#pragma once

#include <string>
#include <string_view>

#include "lawful/source.h"

namespace lawful::detail {

class Generator {
 public:
  Generator() = default;
  Generator(const Generator&) = delete;
  virtual ~Generator();

  // Set when the value is one integer choice and no more, so that a container can fill in bulk.
  const Bounds* bounds = nullptr;

 private:
  friend class Handle;
  virtual std::string_view name() const;
  mutable long owners_ = 1;
};

template <class T>
class GeneratorOf : public Generator {
 public:
  virtual T generate(Source& source) const = 0;
};

template <class T, class F>
class FunctionGenerator final : public GeneratorOf<T> {
 public:
  explicit FunctionGenerator(F&& function) : function_(static_cast<F&&>(function)) {}
  T generate(Source& source) const override { return function_(source); }

 private:
  F function_;
};

// Shares a generator of any type. It is compiled once, where a shared_ptr would be for each type.
class Handle {
 public:
  explicit Handle(const Generator* adopted) : generator_(adopted), owner_(adopted) {}
  Handle(const Handle& other);
  Handle& operator=(const Handle& other);
  ~Handle();

  template <class T>
  T generate(Source& source) const {
    return static_cast<const GeneratorOf<T>*>(generator_)->generate(source);
  }
  const Bounds* bounds() const { return generator_->bounds; }
  std::string_view name() const { return owner_->name(); }
  Handle named(std::string_view name) const;

 private:
  class Named;
  const Generator* generator_;
  const Generator* owner_;  // The same, or a name that holds it.
};

}  // namespace lawful::detail
