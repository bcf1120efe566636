// How many planted bugs the catalogue's suites catch, with their default settings.
#include <lawful/catalogue.h>

#include <cstdio>
#include <optional>

#include "planted/deque.h"
#include "planted/hash_map.h"
#include "planted/names.h"
#include "planted/vector.h"

namespace {

using lawful::Suite;
using lawful::Tracked;

struct Container {
  std::string_view name;
  Suite suite;
};

std::optional<lawful::Result> first_failure(const Suite& suite) {
  for (const lawful::Law& law : suite.laws()) {
    // With a time limit the cases run in a worker, so a crash or a hang is a failure too.
    lawful::Result result = lawful::check(
        law, {.seed = 1, .shrink_budget = 0, .case_time_limit = std::chrono::seconds(2)});
    if (!result.passed() && result.status != lawful::Status::skipped) return result;
  }
  return std::nullopt;
}

void hunt(const char* title, const std::vector<std::string_view>& bugs,
          const std::vector<Container>& containers) {
  std::size_t caught = 0;
  for (const std::string_view bug : bugs) {
    planted::active = bug;
    const auto is_its = [&](const Container& container) { return bug.starts_with(container.name); };
    const auto failure = first_failure(std::ranges::find_if(containers, is_its)->suite);
    caught += failure ? 1 : 0;
    std::printf("%-76s %s\n", std::string(bug).c_str(), failure ? failure->law.c_str() : "MISSED");
  }
  std::printf("\n%s: %zu of %zu caught\n\n", title, caught, bugs.size());
}

}  // namespace

int main() {
  using Vector = planted::Vector<Tracked>;
  using Deque = planted::Deque<Tracked>;
  using HashMap = planted::HashMap<Tracked, Tracked>;
  const std::vector<Container> containers{
      {"vector", lawful::sequence_laws<Vector>().include(lawful::iterator_laws<Vector>())},
      {"deque", lawful::sequence_laws<Deque>().include(lawful::iterator_laws<Deque>())},
      {"hash map", lawful::map_laws<HashMap>().include(lawful::iterator_laws<HashMap>())}};
  for (const Container& container : containers) {
    if (const auto alarm = first_failure(container.suite)) {
      std::printf("A false alarm, with no bug planted:\n%s\n", lawful::report(*alarm).c_str());
      return 1;
    }
  }
  hunt("Planted by the laws' author", planted::known_bugs, containers);
  hunt("Planted later, by a model that had not seen the laws", planted::later_bugs, containers);
  hunt("Planted last, by another such model", planted::last_bugs, containers);
}
