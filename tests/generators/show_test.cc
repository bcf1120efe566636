#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>
#include <absl/strings/str_format.h>

#include <chrono>
#include <filesystem>
#include <memory>

#include "support/support.h"

namespace {

using lawful::show;

struct Streams {
  friend std::ostream& operator<<(std::ostream& out, Streams /*value*/) {
    return out << "streamed";
  }
};
struct Prints : Streams {
  friend void PrintTo(Prints /*value*/, std::ostream* out) { *out << "printed"; }
};
struct Stringifies {
  template <class Sink>
  friend void AbslStringify(Sink& sink, Stringifies /*value*/) {
    sink.Append("id");
    absl::Format(&sink, "%d", 7);
  }
};
struct Throws {
  friend std::ostream& operator<<(std::ostream& /*out*/, Throws /*value*/) {
    throw std::runtime_error("no");
  }
};
class Opaque {
  [[maybe_unused]] int hidden_ = 0;
};
struct WithArray {
  int id;
  char name[4];
};
struct Simple {
  int a;
};
struct WithBase : Simple {
  int b;
};
struct WithUnion {
  int tag;
  union {
    int whole;
    float real;
  };
};
struct Linked {
  int value;
  std::unique_ptr<Linked> next;
};

TEST(Show, UsesATypesOwnPrinter) {
  EXPECT_EQ(show(std::tuple(Streams(), Prints(), std::vector<Stringifies>(1))),
            "{streamed, printed, {id7}}");
  EXPECT_THAT(show(std::filesystem::path("a/b")), is_match(R"(L?"a/b")"));
}

TEST(Show, NamesATypeThatHasNone) {
  EXPECT_EQ(show(Opaque()), "/* Opaque */");
  EXPECT_EQ(show(WithArray()), R"(WithArray{.id = 0, .name = ""})");
  EXPECT_EQ(show(WithBase()), "/* WithBase */");
  EXPECT_EQ(show(WithUnion()), "/* WithUnion */");
  EXPECT_EQ(show(Simple{3}), "Simple{.a = 3}");
}

TEST(Show, SurvivesAPrinterThatThrows) {
  EXPECT_EQ(show(Throws()), "/* printing threw std::runtime_error: no */");
}

TEST(Show, PrintsTheShortestExactReal) {
  EXPECT_EQ(show(std::tuple(0.1, 0.1F, 1.0, 1e100, 0.1 + 0.2)),
            "{0.1, 0.1f, 1.0, 1e+100, 0.30000000000000004}");
}

TEST(Show, PutsHashedElementsInOrder) {
  EXPECT_EQ(show(absl::flat_hash_set<int>{10, 2, 1, 30}), "{1, 2, 10, 30}");
}

TEST(Any, CoversAbseilsContainersAndPointers) {
  const auto has_two = [](const auto& container) { return container.size() > 1; };
  EXPECT_EQ(smallest(gen::any<absl::btree_map<int, bool>>(), has_two), "{{0, false}, {1, false}}");
  EXPECT_EQ(smallest(gen::any<absl::flat_hash_set<std::string>>(), has_two), R"({"", "a"})");
  EXPECT_EQ(smallest(gen::any<absl::InlinedVector<int, 4>>(), has_two), "{0, 0}");
  EXPECT_EQ(smallest(gen::any<std::shared_ptr<int>>(), [](const auto& p) { return p && *p < 0; }),
            "std::make_shared<int>(-1)");
  EXPECT_EQ(
      smallest(gen::any<Linked>(),
               [](const Linked& list) { return list.next && list.next->value > 0; }),
      "Linked{.value = 0, .next = std::make_unique<Linked>(Linked{.value = 1, .next = nullptr})}");
}

TEST(Any, MakesOnlyValidDates) {
  using Date = std::chrono::year_month_day;
  EXPECT_FALSE(reaches(gen::any<Date>(), [](Date date) { return !date.ok(); }));
  EXPECT_EQ(smallest(gen::any<Date>(),
                     [](Date date) {
                       return !(date + std::chrono::years(1)).ok() &&
                              date.month() == std::chrono::February;
                     }),
            "std::chrono::year{1972} / 2 / 29");
}

std::string failure_of_equality(const auto& left, const auto& right) {
  return lawful::check(lawful::law("equal", [&] { LAWFUL_ASSERT(left == right); })).fault.message;
}

TEST(Difference, ShowsTheElementsAndLinesThatDiffer) {
  List left(60);
  for (int n = 0; int& x : left) x = n++;
  List right = left;
  right.erase(right.begin() + 7);
  right[40] = -1;
  EXPECT_THAT(
      failure_of_equality(left, right),
      testing::EndsWith("Difference (- left, + right):\n  - [7] 7\n  - [41] 41\n  + [40] -1"));
  const std::string long_line(90, 'x');
  EXPECT_THAT(failure_of_equality(long_line + "\nold\nend", long_line + "\nnew\nend"),
              testing::EndsWith("  - [1] old\\n\n  + [1] new\\n"));
  EXPECT_THAT(failure_of_equality(long_line + "a", long_line + "b"),
              contains_match("xa\"\n  \\+ \\.\\.\\.x+b\"\n +\\^$"));
}

}  // namespace
