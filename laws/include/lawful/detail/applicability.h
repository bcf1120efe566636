// Laws that apply only to some types. <lawful/conformance.h> and the catalogue export these.
#pragma once

#include "lawful/lawful.h"

namespace lawful {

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

}  // namespace lawful
