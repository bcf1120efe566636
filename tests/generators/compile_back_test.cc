#include <gtest/gtest.h>

#include "everyday_types.h"

namespace {

template <class T>
void compare(const T& value, std::uint64_t seed) {
  const T sampled = everyday_sample<T>(seed);
  const T& same = sampled;
  // Where there is a NaN, the text has to do.
  EXPECT_TRUE(value == sampled || sampled != same) << lawful::show(sampled);
  EXPECT_EQ(lawful::show(value), lawful::show(sampled));
}

TEST(Show, PrintsCppThatCompilesBackToTheSameValue) {
#include "printed_samples.inc"
}

}  // namespace
