// Runs a property in RapidCheck, quietly.
#pragma once

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdint>

namespace bench {

template <class Property>
bool rapidcheck_passes(std::uint64_t seed, int cases, const Property& property, bool shrinks = true,
                       int size = 100) {
  rc::detail::TestParams params;
  params.seed = seed;
  params.maxSuccess = cases;
  params.maxSize = size;
  params.disableShrinking = !shrinks;
  rc::detail::TestListenerAdapter quiet;
  return rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params, quiet)
      .template is<rc::detail::SuccessResult>();
}

// RapidCheck's own ranges leave out their upper end.
inline rc::Gen<int> rapidcheck_int(int min, int max) {
  return rc::gen::cast<int>(rc::gen::inRange<std::int64_t>(min, std::int64_t{max} + 1));
}

}  // namespace bench
