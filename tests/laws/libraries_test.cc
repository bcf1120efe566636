// The catalogue on real libraries.
#include <absl/container/btree_set.h>
#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <lawful/catalogue.h>

#include <tsl/robin_map.h>

#include <array>
#include <boost/circular_buffer.hpp>
#include <boost/container/flat_map.hpp>
#include <forward_list>
#include <list>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "support/support.h"

namespace {

template <class C>
void expect_lawful(lawful::Suite suite) {
  EXPECT_THAT(failures_of(suite.include(lawful::iterator_laws<C>()), 100), testing::IsEmpty())
      << lawful::detail::type_name<C>();
}

TEST(Libstdcxx, ContainersKeepTheLaws) {
  using Text = std::string;
  expect_lawful<List>(lawful::sequence_laws<List>()
                          .include(lawful::total_order_laws<List>())
                          .include(lawful::value_laws<List>()));
  expect_lawful<std::list<int>>(lawful::sequence_laws<std::list<int>>());
  expect_lawful<std::forward_list<int>>(lawful::sequence_laws<std::forward_list<int>>());
  expect_lawful<Text>(lawful::hash_laws<Text>());
  expect_lawful<std::unordered_multiset<int>>(lawful::set_laws<std::unordered_multiset<int>>());
}

TEST(Abseil, ContainersKeepTheLaws) {
  expect_lawful<absl::InlinedVector<int, 4>>(lawful::sequence_laws<absl::InlinedVector<int, 4>>());
  expect_lawful<absl::btree_set<int>>(lawful::set_laws<absl::btree_set<int>>());
  using Map = absl::flat_hash_map<int, lawful::Tracked>;
  expect_lawful<Map>(lawful::map_laws<Map>({.is_exception_safe = false}));
}

TEST(Libstdcxx, ContainersOfAFixedSizeOrOfMoveOnlyElementsKeepTheLaws) {
  EXPECT_THAT(failures_of(lawful::sequence_laws<std::array<double, 3>>(), 100), testing::IsEmpty());
  EXPECT_THAT(failures_of(lawful::sequence_laws<std::vector<std::unique_ptr<int>>>(), 100),
              testing::IsEmpty());
}

// Each call that is left out goes wrong in the version that Debian 12 has, with no Lawful about.
TEST(OtherLibraries, ContainersKeepTheLawsButForTheirOwnBugs) {
  using lawful::Tracked;
  using Ring = boost::circular_buffer<Tracked>;
  const lawful::Suite ring = lawful::sequence_laws<Ring>(
      {.make = [] { return Ring(16); }, .capacity = 16, .without = {"own_element"}});
  EXPECT_THAT(failures_of(ring, 100), testing::IsEmpty());
  using Flat = boost::container::flat_map<Tracked, int>;
  EXPECT_THAT(failures_of(lawful::map_laws<Flat>({.without = {"merge"}}), 100), testing::IsEmpty());
  using Robin = tsl::robin_map<int, int>;
  EXPECT_THAT(failures_of(lawful::map_laws<Robin>({.without = {"position)", "end)"}}), 100),
              testing::IsEmpty());
}

TEST(Json, IsOrderedUntilItHoldsIntegersOfBothSigns) {
  using Json = nlohmann::json;
  const auto of = []<class T>(const Gen<T>& values) {
    return values.map([](const T& value) { return Json(value); });
  };
  const Gen<Json> plain =
      gen::choice(of(gen::any<bool>()), of(gen::any<std::int64_t>()), of(gen::string()));
  EXPECT_THAT(failures_of(lawful::total_order_laws(plain)), testing::IsEmpty());
#if NLOHMANN_JSON_VERSION_MINOR == 11 && NLOHMANN_JSON_VERSION_PATCH == 2
  const Gen<Json> integers =
      gen::choice(of(gen::any<std::int64_t>()), of(gen::any<std::uint64_t>()));
  EXPECT_THAT(failures_of(lawful::total_order_laws(integers)),
              testing::Contains("strict weak order.is transitive"));
#endif
}

}  // namespace
