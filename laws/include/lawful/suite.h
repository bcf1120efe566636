// A suite is a named list of laws. A shared suite is a function that returns one for a given
// implementation.
//
//   template <class Stack>
//   lawful::Suite stack_laws() {
//     return {"stack", {lawful::law("pop undoes push", [](int x) { ... })}};
//   }
//
//   stack_laws<Ring>().named("Ring").with("pop undoes push", lawful::known_failure("when full"))
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lawful/law.h"

namespace lawful {

class [[nodiscard]] Suite {
 public:
  Suite(std::string name, const std::vector<Law>& laws = {});
  // A law by itself, wherever a suite is wanted.
  Suite(const Law& law);
  Suite(const Suite& other);
  Suite& operator=(const Suite& other);
  ~Suite();

  Suite& add(const Law& law);
  // Its laws stay its own, and so keep their cases and tokens. Name it to include it twice.
  Suite& include(const Suite& other);

  // A copy that says which implementation it is for. That changes no case and no token.
  Suite named(std::string_view implementation) const;

  // A copy with what `Law::with` takes, applied to every law that it fits...
  template <detail::Modifier... Modifiers>
  Suite with(const Modifiers&... modifiers) const {
    Suite result = *this;
    (result.modify({}, modifiers), ...);
    return result;
  }
  Suite with(const Options& options) const { return with<Options>(options); }

  // ...or to one law, given as "name" or "suite.name".
  template <detail::Modifier... Modifiers>
  Suite with(std::string_view law, const Modifiers&... modifiers) const {
    Suite result = *this;
    (result.modify(law, modifiers), ...);
    return result;
  }

  // As `named`, but a later `named` replaces this name, where it would go in front of any other.
  Suite named_by_default(std::string_view implementation) const;

  const std::string& name() const { return name_; }
  const std::vector<Law>& laws() const { return laws_; }

 private:
  template <class Modifier>
  void modify(std::string_view law, const Modifier& modifier) {
    const bool fitted = change(law, [&](detail::LawBuilder& builder) {
      if constexpr (detail::is_gen<Modifier>) {
        return builder.replace(modifier.handle(), &detail::type_tag<typename Modifier::value_type>);
      } else {
        builder.modify(modifier);
        return true;
      }
    });
    if constexpr (detail::is_gen<Modifier>) {
      if (!fitted)
        detail::LawBuilder::refuse_replacement(
            modifier.handle(), detail::type_name<typename Modifier::value_type>(), "The suite");
    }
  }
  bool change(std::string_view law, detail::FunctionRef<bool(detail::LawBuilder&)> apply);

  std::string name_;
  std::string default_implementation_;
  std::vector<Law> laws_;
};

// One result for each law, in order.
[[nodiscard]] std::vector<Result> check(const Suite& suite, const Options& options = {});

namespace detail {

// One sentence if there is no law, or two have the same name; else nothing.
std::string fault_in(const std::vector<Law>& laws);

// A law that is listed, and skipped.
Law not_applicable(std::string_view name, std::string reason);

}  // namespace detail
}  // namespace lawful
