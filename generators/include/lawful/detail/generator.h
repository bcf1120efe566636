// What a Gen<T> points to.
#pragma once

#include <string>
#include <string_view>

#include "lawful/detail/shapes.h"
#include "lawful/source.h"

namespace lawful::detail {

class Handle;

// How a generator puts together the values of others, where the way back can be found from that.
enum class Layout : std::uint8_t {
  opaque,
  function,   // Opaque too, as a function of the user's makes the value.
  same,       // Its one part makes the value, or something that the value only wraps.
  list,       // Its one part makes each element.
  entries,    // Its two parts make the keys and the values.
  fields,     // A part for each.
  maybe,      // Nothing, or a value of its one part.
  choice,     // A part for each alternative.
  recursion,  // A leaf, and what expands.
  letters,    // Text, whose one part picks each letter.
};

class Generator {
 public:
  Generator() = default;
  Generator(const Generator&) = delete;
  virtual ~Generator();

  // Set when the value is one integer choice and no more, so that a container can fill in bulk.
  const Bounds* bounds = nullptr;

  // Its function owns the parts. Most generators have few, and `bind` makes one for each case.
  std::span<const Generator* const> parts() const {
    return {many_parts_ != nullptr ? many_parts_ : few_parts_, part_count_};
  }
  const void* type = nullptr;
  mutable Layout layout = Layout::opaque;

 private:
  friend class Handle;
  virtual std::string_view name() const;
  mutable long owners_ = 1;
  mutable const Generator* few_parts_[2] = {};
  mutable const Generator** many_parts_ = nullptr;  // Owned.
  mutable std::size_t part_count_ = 0;
};

template <class T>
class GeneratorOf : public Generator {
 public:
  GeneratorOf() { type = &type_tag<T>; }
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
  const Generator& generator() const { return *generator_; }
  // For a generator that has just been made.
  const Handle& laid_out(Layout layout, const Handle* parts, std::size_t count = 1) const;
  Handle named(std::string_view name) const;

 private:
  class Named;
  const Generator* generator_;
  const Generator* owner_;  // The same, or a name that holds it.
};

}  // namespace lawful::detail
