// The container suites, on containers with one planted bug each.
#include <lawful/catalogue.h>
#include <lawful/detail/definition.h>

#include "planted/hash_map.h"
#include "planted/vector.h"
#include "support/support.h"

namespace {

using lawful::Tracked;
using testing::IsEmpty;
using Vector = planted::Vector<Tracked>;

struct Planted {
  const char* bug;
  const char* law;
  const char* complaint;
};

Result check_one(const lawful::Suite& suite, const Planted& planted) {
  planted::active = planted.bug;
  const auto is_it = [&](const lawful::Law& law) { return law.name() == planted.law; };
  Result result = lawful::check(*std::ranges::find_if(suite.laws(), is_it), {.seed = 1});
  planted::active = "";
  return result;
}

void expect_caught(const lawful::Suite& suite, const std::vector<Planted>& bugs) {
  EXPECT_THAT(failures_of(suite, 100), IsEmpty());
  for (const Planted& planted : bugs)
    EXPECT_THAT(lawful::report(check_one(suite, planted)), HasSubstr(planted.complaint))
        << planted.bug;
}

TEST(SequenceLaws, SayWhatIsWrong) {
  expect_caught(
      lawful::sequence_laws<Vector>(),
      {{"vector: self-assignment clears", "copying", "after it had been destroyed"},
       {"vector: const back is the front", "front and back", "const_c.back() returned"},
       {"vector: reserve grows only once", "reserve", "the capacity is"},
       {"vector: pop_back destroys nothing", "pop_back", "never destroyed"},
       {"vector: growth copies bytes", "push_back", "its bytes had been copied"},
       {"vector: insert reads its argument after the shift", "insert", "own_element"},
       {"vector: inserting no copies returns the end", "insert", "returned an iterator to"},
       {"vector: a range of input iterators is measured first", "insert", "twice"},
       {"vector: erasing nothing moves elements into themselves", "erase", "had been moved from"},
       {"vector: a range is moved from instead of copied", "construction", "lent_first"},
       {"vector: a resize that throws keeps the copies it has made",
        "an exception undoes a single insertion", "c.resize("},
       {"vector: == takes a prefix for the whole", "comparison", "const_other gave"},
       {"vector: the size grows before the copy that throws",
        "an exception undoes a single insertion", "the copy that throws = 1\n"}});
}

TEST(MapLaws, SayWhatIsWrong) {
  expect_caught(lawful::map_laws<planted::HashMap<int, Tracked>>(),
                {{"hash map: erase leaves no mark", "erase", "does not find it"},
                 {"hash map: try_emplace uses up its argument", "try_emplace", "moved"},
                 {"hash map: at inserts a missing key", "at", "did not throw"},
                 {"hash map: reserve forgets the load factor", "reserve", "grew again"},
                 {"hash map: insert_or_assign erases before the copy that throws",
                  "an exception undoes a single insertion", "After the exception"},
                 {"hash map: == ignores the values", "comparison", "const_other gave"},
                 {"hash map: rehash loses the last slot", "rehash", "holds the wrong elements"}});
}

TEST(SequenceLaws, LeaveOutOnlyTheCallsThatAreNamed) {
  const lawful::Suite suite = lawful::sequence_laws<Vector>({.without = {"own_element"}});
  EXPECT_TRUE(check_one(suite, {"vector: insert reads its argument after the shift", "insert", ""})
                  .passed());
  EXPECT_FALSE(
      check_one(suite, {"vector: inserting no copies returns the end", "insert", ""}).passed());
  EXPECT_MISUSE(lawful::sequence_laws<Vector>({.without = {"own element"}}), "picks out no call");
}

// It swaps by copying, and keeps only the first few of a braced list.
struct Careless : List {
  Careless() = default;
  Careless(std::initializer_list<int> list)
      : List(list.begin(), list.begin() + std::min<std::size_t>(list.size(), 4)) {}
  void swap(Careless& other) {
    const List kept = other;
    other.List::operator=(List(*this));
    List::operator=(List(kept));
  }
};

TEST(SequenceLaws, GiveLongListsAndExpectASwapToMoveNoElement) {
  const std::vector<std::string> failures = failures_of(lawful::sequence_laws<Careless>(), 200);
  EXPECT_THAT(failures, testing::IsSupersetOf({"sequence.construction", "sequence.swap"}));
  EXPECT_THAT(failures, Not(testing::Contains("sequence.push_back")));
}

struct Odd {
  using value_type = int;  // NOLINT(readability-identifier-naming)
  auto begin() const { return values.begin(); }
  auto end() const { return values.end(); }
  void push_back(int x) { values.push_back(x); }
  void erase(const char* /*name*/) { values.clear(); }
  List values;
};

TEST(SequenceLaws, ReportAnOperationOfAnUnknownSignature) {
  EXPECT_THAT(failures_of(lawful::sequence_laws<Odd>(), 100),
              testing::ElementsAre("sequence.erase"));
}

}  // namespace
