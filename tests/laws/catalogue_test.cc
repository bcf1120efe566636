// Each law of the catalogue catches a type with the fault that it is about.
#include <lawful/catalogue.h>

#include <lawful/detail/definition.h>

#include <bit>
#include <cstdlib>
#include <deque>
#include <map>
#include <memory>
#include <set>

#include "support/support.h"

namespace {

using testing::Contains;
using testing::IsEmpty;

// The types below have whichever fault is named here.
std::string fault;

// Every law of the suite, but those that do not apply, must fail under the fault of its own name.
// If `names` lists some, it is those alone.
void expect_each_law_catches_its_fault(const lawful::Suite& suite,
                                       const std::set<std::string>& names = {}) {
  fault = "";
  EXPECT_THAT(failures_of(suite, 300), IsEmpty());
  for (const lawful::Law& law : suite.laws()) {
    fault = law.definition().key();
    if (law.definition().not_applicable ||
        (!names.empty() && !names.contains(fault.substr(fault.find('.') + 1))))
      continue;
    const Result result = lawful::check(law, {.seed = 1, .shrink_budget = 0});
    EXPECT_EQ(result.status, Status::falsified) << lawful::report(result);
  }
}

struct Version {
  int n;

  std::int64_t gap(const Version& other) const { return std::int64_t{other.n} - n; }
  bool operator==(const Version& other) const {
    if (fault == "equality.is reflexive" && n == 0) return false;
    if (fault == "equality.is symmetric" || fault == "total order.exactly one of <, == and > holds")
      return gap(other) == 0 || gap(other) == 1;
    return std::abs(gap(other)) <=
           (fault == "equality.is transitive" || fault == "hash.agrees with equality" ? 1 : 0);
  }
  bool operator!=(const Version& other) const {
    return fault == "equality.!= is its opposite" ? n < other.n : !(*this == other);
  }
  bool operator<(const Version& other) const {
    if (fault == "strict weak order.is irreflexive") return n <= other.n;
    if (fault == "strict weak order.is asymmetric") return n != other.n;
    if (fault == "strict weak order.is transitive") return static_cast<short>(gap(other)) > 0;
    return gap(other) > (fault == "strict weak order.has transitive ties" ? 1 : 0);
  }
  bool operator>(const Version& other) const { return other < *this; }
  bool operator<=(const Version& other) const {
    return fault == "total order.>, <= and >= follow from <" ? *this < other : !(other < *this);
  }
  bool operator>=(const Version& other) const { return !(*this < other); }
  std::strong_ordering operator<=>(const Version& other) const {
    return fault == "total order.<=> agrees with < and ==" ? n / 2 <=> other.n / 2 : n <=> other.n;
  }
};

TEST(Catalogue, OfComparisonsCatchesEachFault) {
  expect_each_law_catches_its_fault(lawful::total_order_laws<Version>());
  int calls = 0;
  expect_each_law_catches_its_fault(lawful::hash_laws<Version>(
      [&](Version v) { return v.n ^ (fault == "hash.is the same each time" ? ++calls : 0); }));
}

TEST(Catalogue, FailsALawThatNeverMeetsRelatedValues) {
  const auto all_different = gen::any<int>().map([](int n) { return std::make_shared<int>(n); });
  EXPECT_THAT(failures_of(lawful::equality_laws(all_different)),
              Contains(HasSubstr("is symmetric has insufficient coverage")));
}

class Box {
 public:
  explicit Box(int value) : cell_(std::make_shared<int>(value)) {}
  Box(const Box& other)
      : cell_(fault == "value.a copy is independent"
                  ? other.cell_
                  : std::make_shared<int>(other.get() ^ bit("a copy is equal"))) {}
  Box(Box&& other) noexcept
      : cell_(std::make_shared<int>(other.get() ^ bit("a move keeps the value"))) {
    other.dead_ = bit("a moved-from value can be assigned") != 0;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): that is one of the faults.
  Box& operator=(const Box& other) {
    if (bit("self-assignment changes nothing") != 0) *cell_ = 0;
    *cell_ = other.get() ^ bit("assignment makes equal");
    return *this;
  }
  Box& operator=(Box&& other) noexcept {
    dead_ = dead_ || (this == &other && bit("a self-moved value can be assigned") != 0);
    if (!dead_) *cell_ = other.get() ^ bit("move assignment keeps the value");
    return *this;
  }
  friend void swap(Box& a, Box& b) noexcept {
    const int first = a.get();
    *a.cell_ = &a == &b && bit("self-swap changes nothing") != 0 ? 0 : b.get();
    if (&a != &b && bit("swap exchanges") == 0) *b.cell_ = first;
  }
  bool operator==(const Box& other) const { return get() == other.get(); }

 private:
  static int bit(const std::string& law) { return fault == "value." + law ? 1 : 0; }
  int get() const { return *cell_; }

  std::shared_ptr<int> cell_;
  bool dead_ = false;
};

TEST(Catalogue, OfValuesCatchesEachFault) {
  expect_each_law_catches_its_fault(lawful::value_laws(gen::build<Box>(gen::any<int>())));
  EXPECT_THAT(failures_of(lawful::value_laws<std::unique_ptr<int>>(), 100), IsEmpty());
}

bool faulty(const char* law) { return fault == std::string("iterators.") + law; }

struct Cursor {
  using iterator_category = std::random_access_iterator_tag;
  using iterator_concept = std::contiguous_iterator_tag;
  using value_type = int;
  using difference_type = std::ptrdiff_t;
  using pointer = const int*;
  using reference = const int&;

  const int& operator*() const {
    static std::array<int, 2> copies{};
    static std::size_t turn = 0;
    return faulty("can be gone over twice") || faulty("elements are adjacent in memory")
               ? copies[++turn % 2] = *at
               : *at;
  }
  const int* operator->() const { return faulty("-> points to the element") ? at + 1 : at; }
  const int& operator[](difference_type n) const {
    return at[faulty("a jump is many steps") ? 0 : n];
  }
  Cursor& operator+=(difference_type n) { return at += n, *this; }
  Cursor& operator-=(difference_type n) { return *this += -n; }
  Cursor& operator++() { return *this += 1; }
  Cursor& operator--() { return *this -= 1; }
  Cursor operator++(int) { return {faulty("postfix ++ returns the old position") ? ++at : at++}; }
  Cursor operator--(int) { return {faulty("-- undoes ++") ? --at : at--}; }
  friend Cursor operator+(Cursor c, difference_type n) { return c += n; }
  friend Cursor operator+(difference_type n, Cursor c) { return c += n; }
  friend Cursor operator-(Cursor c, difference_type n) { return c -= n; }
  friend difference_type operator-(Cursor a, Cursor b) {
    return faulty("distance and order count the steps") ? std::abs(a.at - b.at) : a.at - b.at;
  }
  auto operator<=>(const Cursor&) const = default;

  const int* at = nullptr;
};

struct Row {
  Cursor begin() const { return {values.data()}; }
  Cursor end() const { return {values.data() + values.size()}; }
  Cursor cbegin() const { return faulty("const ones visit the same elements") ? end() : begin(); }
  Cursor cend() const { return end(); }
  auto rbegin() const {
    return std::reverse_iterator(faulty("reverse ones visit them backwards") ? begin() : end());
  }
  auto rend() const { return std::reverse_iterator(begin()); }
  std::size_t size() const {
    return faulty("visit size() elements") ? values.size() % 16 : values.size();
  }

  List values;
};

TEST(Catalogue, OfIteratorsCatchesEachFault) {
  expect_each_law_catches_its_fault(lawful::iterator_laws(gen::build<Row>(gen::any<List>())));
}

// An operation of the name `fault` does nothing, or gives a wrong answer.
bool skips(const std::string& operation) { return fault.ends_with("." + operation); }

template <class Base>
struct Faulty : Base {
  Faulty() = default;
  template <class It>
  Faulty(It first, It last) : Base(skips("holds what it was built from") ? last : first, last) {}
  void clear() {
    if (!skips("clear") && !skips("any sequence of operations")) Base::clear();
  }
};

struct Sequence : Faulty<std::deque<int>> {
  using Faulty::Faulty;
  void push_back(int x) { deque::push_back(skips("push_back") ? 0 : x); }
  void push_front(int x) { deque::push_front(skips("push_front") ? 0 : x); }
  void pop_back() { skips("pop_back") ? deque::pop_front() : deque::pop_back(); }
  void pop_front() { skips("pop_front") ? deque::pop_back() : deque::pop_front(); }
  iterator insert(const const_iterator& at, int x) {
    return deque::insert(at, x) + (skips("insert") ? 1 : 0);
  }
  iterator erase(const const_iterator& at) { return deque::erase(skips("erase") ? cbegin() : at); }
  int operator[](std::size_t index) const { return at(skips("index") ? index / 2 : index); }
  int back() const { return skips("front and back") ? front() : deque::back(); }
  void resize(std::size_t size, int x) { deque::resize(size, skips("resize") ? 0 : x); }
};

template <class Base>
struct Keyed : Faulty<Base> {
  using Faulty<Base>::Faulty;
  auto insert(const typename Base::value_type& x) {
    const auto [place, is_new] = Base::insert(x);
    return std::pair(place, is_new || skips("insert"));
  }
  std::size_t erase(int key) { return skips("erase") ? Base::count(key) : Base::erase(key); }
  std::size_t count(int key) const { return skips("count") ? 0 : Base::count(key); }
  bool contains(int key) const { return !skips("contains") && Base::contains(key); }
  auto find(int key) { return skips("find") ? Base::lower_bound(key) : Base::find(key); }
  auto lower_bound(int key) {
    return skips("lower_bound") ? Base::upper_bound(key) : Base::lower_bound(key);
  }
  auto upper_bound(int key) {
    return skips("upper_bound") ? Base::lower_bound(key) : Base::upper_bound(key);
  }
};

struct Map : Keyed<std::map<int, int>> {
  using Keyed::Keyed;
  int& operator[](int key) { return map::operator[](skips("index") ? key / 2 : key); }
  int at(int key) const { return skips("at") ? 0 : map::at(key); }
  auto insert_or_assign(int key, int value) {
    return skips("insert_or_assign") ? emplace(key, value) : map::insert_or_assign(key, value);
  }
};

TEST(Catalogue, OfContainersCatchesEachFault) {
  std::set<std::string> names{"holds what it was built from",
                              "any sequence of operations",
                              "clear",
                              "insert",
                              "erase",
                              "index",
                              "push_back",
                              "push_front",
                              "pop_back",
                              "pop_front",
                              "front and back",
                              "resize",
                              "count",
                              "contains",
                              "find",
                              "lower_bound",
                              "upper_bound",
                              "insert_or_assign"};
  expect_each_law_catches_its_fault(lawful::sequence_laws<Sequence>(), names);
  names.insert("at");
  expect_each_law_catches_its_fault(lawful::set_laws<Keyed<std::set<int>>>(), names);
  expect_each_law_catches_its_fault(lawful::map_laws<Map>(), names);
}

TEST(Catalogue, TriesNearlyEqualRealsAndBothZeros) {
  const auto with_tolerance = [](double a, double b) { return a < b - 1e-9; };
  EXPECT_THAT(
      failures_of(lawful::strict_weak_order_laws<double>(with_tolerance, gen::finite<double>()),
                  10000),
      Not(IsEmpty()));
  const auto of_bits = [](double x) { return std::bit_cast<std::size_t>(x); };
  EXPECT_THAT(failures_of(lawful::hash_laws<double>(of_bits, {}, gen::finite<double>())),
              Not(IsEmpty()));
}

TEST(Catalogue, OfAlgebraCatchesEachFault) {
  using Byte = std::uint8_t;
  const auto add = [](Byte a, Byte b) {
    if (fault == "operation.is commutative" || fault == "semigroup.is associative") return a - b;
    return a + b + (fault == "monoid.has an identity" ? 1 : 0);
  };
  const auto negate = [](Byte a) { return fault == "group.has inverses" ? ~a : -a; };
  const auto times = [](Byte a, Byte b) {
    if (fault == "ring.multiplication distributes") return std::min(a * b, 255);
    return a * b + (fault.starts_with("monoid") || fault.starts_with("semigroup") ? 1 : 0);
  };
  expect_each_law_catches_its_fault(lawful::ring_laws<Byte>(add, 0, negate, times, 1));

  const auto either = [](auto operation) {
    return [=](Byte a, Byte b) {
      if (fault == "operation.is commutative") return int{a};
      if (fault == "semigroup.is associative" || fault == "lattice.absorbs") return (a + b) / 2;
      return fault == "operation.is idempotent" ? a ^ b : operation(a, b);
    };
  };
  expect_each_law_catches_its_fault(
      lawful::lattice_laws<Byte>(either(std::bit_and<int>()), either(std::bit_or<int>())));
}

}  // namespace
