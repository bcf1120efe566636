// One law of the catalogue for each of five containers. Each comment shows the bug with no Lawful.
#include <lawful/catalogue.h>
#include <tsl/robin_map.h>

#include <boost/circular_buffer.hpp>
#include <boost/container/flat_map.hpp>
#include <boost/container/static_vector.hpp>
#include <deque>

namespace {

lawful::Suite only(std::string_view name, const std::string& container,
                   const lawful::Suite& suite) {
  lawful::Suite chosen("");
  for (const lawful::Law& law : suite.laws()) {
    if (law.name() == name) chosen.add(law);
  }
  return chosen.named(container);
}

}  // namespace

lawful::Suite container_laws() {
  using lawful::Tracked;
  using Ring = boost::circular_buffer<int>;
  return lawful::Suite("containers")
      // std::deque<std::vector<int>> d{{1}, {2}}; d.insert(d.begin() + 1, 0, {3}); empties d[1].
      .include(only("insert", "deque", lawful::sequence_laws<std::deque<Tracked>>()))
      // With the keys -1 and 3, m.erase(std::next(m.begin()), m.end()) leaves a 3 that is not
      // found.
      .include(only("erase", "robin_map", lawful::map_laws<tsl::robin_map<int, int>>()))
      // After a.merge(b), b still has its elements, moved from.
      .include(
          only("merge", "flat_map", lawful::map_laws<boost::container::flat_map<Tracked, int>>()))
      // With {0, 1}, r.insert(r.begin(), r[1]) puts in a 0.
      .include(only("insert", "circular_buffer",
                    lawful::sequence_laws<Ring>({.make = [] { return Ring(16); }, .capacity = 16})))
      // If a copy throws as it is built from input iterators, the earlier ones are never destroyed.
      .include(only("an exception leaves it valid", "static_vector",
                    lawful::sequence_laws<boost::container::static_vector<Tracked, 16>>(
                        {.without = {"own_element"}})));
}
