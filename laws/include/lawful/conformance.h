// Checks a type against an interface or a trait: its structure first, and then its behaviour.
//
//   LAW_SUITE(Column, lawful::conformance<Column, Indexed>());
#pragma once

#include <string>
#include <vector>

#include "lawful/interface.h"  // IWYU pragma: export
#include "lawful/lawful.h"     // IWYU pragma: export

namespace lawful {
namespace detail {

LAWFUL_OPERATION(Laws, laws);

std::string shortfall_text(const std::string& type, const std::string& interface, const char* kind,
                           const char* name, const std::string& shape);
Suite structure_suite(const std::string& interface, std::vector<std::string> missing);

}  // namespace detail

// One sentence for each thing that T lacks, naming the interface that asks for it.
template <class T, detail::IsInterface I>
std::vector<std::string> missing_from() {
  std::vector<std::string> missing;
  detail::for_each_shortfall<T, I>(
      [&]<class AskedFor, class D>(detail::Types<AskedFor>, detail::Types<D>) {
        const std::string type = detail::type_name<T>();
        const std::string interface = detail::type_name<AskedFor>();
        if constexpr (std::is_void_v<D>) {
          missing.push_back(type + " has no lawful::Impl of the trait " + interface + ".");
        } else {
          missing.push_back(detail::shortfall_text(type, interface, D::kind, D::Op::lawful_name,
                                                   detail::type_name<typename D::Shape>()));
        }
      });
  return missing;
}

// A law about T's structure, and then, if that is whole, the `laws<T>(args...)` of I and its
// parents.
template <class T, detail::IsInterface I, class... Args>
Suite conformance([[maybe_unused]] const Args&... args) {
  Suite suite = detail::structure_suite(detail::type_name<I>(), missing_from<T, I>());
  if constexpr (implements<T, I>) {
    detail::for_each_type(detail::Lineage<I>{}, [&]<class Each>(detail::Types<Each>) {
      if constexpr (requires { Each::template laws<T>(args...); }) {
        suite.include(Each::template laws<T>(args...));
      } else if constexpr (requires { Each::template laws<T>(); }) {
        suite.include(Each::template laws<T>());
      } else {
        static_assert(!detail::has_name<detail::Laws, Each>(),
                      "An interface's laws must be a public `template <class T> static Suite "
                      "laws(...)` that takes the arguments of conformance, or none.");
      }
    });
  }
  return suite.named_by_default(detail::type_name<T>());
}

// A law that is listed as not applicable unless `Applies`. Give its body auto parameters, so that
// it is compiled only if it applies.
template <bool Applies, class... Args>
Law law_if([[maybe_unused]] std::string_view reason_not, std::string_view name,
           [[maybe_unused]] Args&&... args) {
  if constexpr (Applies) {
    return law(name, static_cast<Args&&>(args)...);
  } else {
    return detail::not_applicable(name, std::string(reason_not));
  }
}

// law_if, for a law about an optional operation.
template <class T, class Op, class... Args>
Law law_if_provided(std::string_view name, Args&&... args) {
  return law_if<provides<T, Op>>(std::string("the type has no `") + Op::lawful_name + "`.", name,
                                 static_cast<Args&&>(args)...);
}

}  // namespace lawful
