// Laws as GoogleTest tests. The stock gtest_main runs them.
//
//   LAW(Sort, KeepsLength, std::vector<int> xs) { EXPECT_EQ(my_sort(xs).size(), xs.size()); }
//
//   LAW_WITH(Sort, OnDigits, (gen::vector(digit), lawful::Options{.cases = 50}), std::vector<int>
//   xs) {
//     EXPECT_TRUE(is_sorted(my_sort(xs)));
//   }
//
// EXPECT_*, ASSERT_* and gmock failures in a body shrink, and give one failure, for the final case.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <source_location>

#include "lawful/lawful.h"  // IWYU pragma: export

namespace lawful::detail {

void expect_law(const std::source_location& place, const Law& law, const Options& options = {});

struct TestInfo {
  const char* suite;
  const char* name;
  const char* parameters;
  Law (*make)();  // Called in the test, where misuse is a failure like any other.
  testing::internal::TypeId fixture;
  void (*set_up_suite)();
  void (*tear_down_suite)();
  const char* type = nullptr;  // Of a typed law.
};

bool register_law(const TestInfo& info,
                  const std::source_location& place = std::source_location::current());
// Runs one instance of a typed or a parameterised law, under the name of the current test.
void run_instance(const TestInfo& info, const std::source_location& place);
bool register_instance(const TestInfo& info, const std::string& type_name,
                       const std::source_location& place);
bool register_pin(const char* suite, const char* name, const char* token);
bool register_suite(const char* implementation, Suite (*make)(),
                    const std::source_location& place = std::source_location::current());

// These are right even when several cases run at once, as GoogleTest's own are not.
#define LAWFUL_DETAIL_CASE_STATE                                               \
  static bool HasFailure() { return !::lawful::detail::case_is_clean(); }      \
  static bool HasFatalFailure() { return ::lawful::detail::has_failed(true); } \
  static bool HasNonfatalFailure() { return ::lawful::detail::has_failed(false); }

bool has_failed(bool fatally);

struct PlainLaw {
  LAWFUL_DETAIL_CASE_STATE
};

// A fixture saves all of GoogleTest's flags as it is made, and writes them back as it goes.
void with_flags_locked(FunctionRef<void()> act);

template <class Test, class... Params>
auto with_fresh_fixture(void (Test::*body)(Params...)) {
  return [body](Params... arguments) {
    std::optional<Test> test;
    with_flags_locked([&] { test.emplace(); });
    if (run_part([&] { test->lawful_set_up(); }))
      run_part([&] { (*test.*body)(static_cast<Params&&>(arguments)...); });
    run_part([&] { test->lawful_tear_down(); });
    with_flags_locked([&] { test.reset(); });
  };
}

template <class Test>
TestInfo info_of(const char* suite, const char* name, const char* parameters,
                 const std::source_location& place) {
  using Statics = testing::internal::SuiteApiResolver<typename Test::TestFixture>;
  const auto line = static_cast<int>(place.line());
  return {suite,
          name,
          parameters,
          &Test::lawful_make,
          testing::internal::GetTypeId<typename Test::TestFixture>(),
          Statics::GetSetUpCaseOrSuite(place.file_name(), line),
          Statics::GetTearDownCaseOrSuite(place.file_name(), line)};
}

template <template <class> class Test, class Names, class... Ts>
bool register_typed(testing::internal::Types<Ts...>* /*types*/, const char* suite, const char* name,
                    const char* parameters,
                    const std::source_location& place = std::source_location::current()) {
  int index = 0;
  const auto add = [&]<class T>(Types<T>) {
    const std::string type = testing::internal::GetTypeName<T>();
    TestInfo info = info_of<Test<T>>(suite, name, parameters, place);
    info.type = type.c_str();
    return register_instance(info, Names::template GetName<T>(index++), place);
  };
  return (add(Types<Ts>{}) && ...);
}

// GoogleTest makes this for the test as a whole, so that the user's fixture is made only for cases.
template <class Test>
struct WithParameter : testing::TestWithParam<typename Test::ParamType> {
  void TestBody() override { run_instance(info, place); }
  static inline TestInfo info{};
  static inline std::source_location place{};
};

template <class Test>
bool register_parameterised(const char* suite, const char* name, const char* parameters,
                            const std::source_location& place = std::source_location::current()) {
  using Whole = WithParameter<Test>;
  Whole::info = {suite, name, parameters, &Test::lawful_make, nullptr, nullptr, nullptr};
  Whole::place = place;
  const testing::internal::CodeLocation location(place.file_name(), static_cast<int>(place.line()));
  testing::UnitTest::GetInstance()
      ->parameterized_test_registry()
      .GetTestSuitePatternHolder<typename Test::TestFixture>(suite, location)
      ->AddTestPattern(suite, name, new testing::internal::TestMetaFactory<Whole>(), location);
  return true;
}

}  // namespace lawful::detail

// It is named for the error that shows it.
#define LAWFUL_GENERATORS_GO_IN_PARENTHESES(...) __VA_OPT__(, ) __VA_ARGS__
#define LAWFUL_DETAIL_CLASS(suite, name) suite##_##name##_Test
#define LAWFUL_DETAIL_JOIN_NOW(a, b) a##b
#define LAWFUL_DETAIL_JOIN(a, b) LAWFUL_DETAIL_JOIN_NOW(a, b)
#define LAWFUL_DETAIL_NEW_FLAG \
  [[maybe_unused]] static const bool LAWFUL_DETAIL_JOIN(lawful_registered_, __COUNTER__)
#if defined(__clang__) && __clang_major__ >= 22  // It calls `__COUNTER__` an extension.
#define LAWFUL_DETAIL_AT_START                                                              \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"") \
      LAWFUL_DETAIL_NEW_FLAG _Pragma("clang diagnostic pop")
#else
#define LAWFUL_DETAIL_AT_START LAWFUL_DETAIL_NEW_FLAG
#endif

// `items`, in parentheses, are what `lawful::law` takes between the name and the body.
#define LAW_WITH(suite, name, items, ...)                                                        \
  namespace {                                                                                    \
  struct LAWFUL_DETAIL_CLASS(suite, name) : ::lawful::detail::PlainLaw {                         \
    static void body(__VA_ARGS__);                                                               \
    static ::lawful::Law make() {                                                                \
      return ::lawful::detail::make_law(#name, &body LAWFUL_GENERATORS_GO_IN_PARENTHESES items); \
    }                                                                                            \
  };                                                                                             \
  }                                                                                              \
  LAWFUL_DETAIL_AT_START = ::lawful::detail::register_law(                                       \
      {#suite, #name, #__VA_ARGS__, &LAWFUL_DETAIL_CLASS(suite, name)::make,                     \
       ::testing::internal::GetTestTypeId(), nullptr, nullptr});                                 \
  void LAWFUL_DETAIL_CLASS(suite, name)::body(__VA_ARGS__)

#define LAW(suite, name, ...) LAW_WITH(suite, name, (), __VA_ARGS__)

// What a class that derives from a fixture needs, to be a law.
#define LAWFUL_DETAIL_ON_FIXTURE(Self, name, items, ...)                                       \
  LAWFUL_DETAIL_CASE_STATE                                                                     \
  void TestBody() override {}                                                                  \
  void lawful_set_up() { this->SetUp(); }                                                      \
  void lawful_tear_down() { this->TearDown(); }                                                \
  void lawful_body(__VA_ARGS__);                                                               \
  static ::lawful::Law lawful_make() {                                                         \
    return ::lawful::detail::make_law(#name,                                                   \
                                      ::lawful::detail::with_fresh_fixture(&Self::lawful_body) \
                                          LAWFUL_GENERATORS_GO_IN_PARENTHESES items);          \
  }

#define LAWFUL_DETAIL_FIXTURE_CLASS(fixture, name, items, ...)                             \
  namespace {                                                                              \
  struct LAWFUL_DETAIL_CLASS(fixture, name) : fixture {                                    \
    using TestFixture = fixture;                                                           \
    LAWFUL_DETAIL_ON_FIXTURE(LAWFUL_DETAIL_CLASS(fixture, name), name, items, __VA_ARGS__) \
  };                                                                                       \
  }

// Each case gets a fresh fixture, with its SetUp and TearDown. SetUpTestSuite runs once.
#define LAW_F_WITH(fixture, name, items, ...)                                 \
  LAWFUL_DETAIL_FIXTURE_CLASS(fixture, name, items, __VA_ARGS__)              \
  LAWFUL_DETAIL_AT_START = ::lawful::detail::register_law(                    \
      ::lawful::detail::info_of<LAWFUL_DETAIL_CLASS(fixture, name)>(          \
          #fixture, #name, #__VA_ARGS__, ::std::source_location::current())); \
  void LAWFUL_DETAIL_CLASS(fixture, name)::lawful_body(__VA_ARGS__)

#define LAW_F(fixture, name, ...) LAW_F_WITH(fixture, name, (), __VA_ARGS__)

// The same, for each value of INSTANTIATE_TEST_SUITE_P. The body and `items` can use GetParam().
#define LAW_P_WITH(fixture, name, items, ...)                                       \
  LAWFUL_DETAIL_FIXTURE_CLASS(fixture, name, items, __VA_ARGS__)                    \
  LAWFUL_DETAIL_AT_START =                                                          \
      ::lawful::detail::register_parameterised<LAWFUL_DETAIL_CLASS(fixture, name)>( \
          #fixture, #name, #__VA_ARGS__);                                           \
  void LAWFUL_DETAIL_CLASS(fixture, name)::lawful_body(__VA_ARGS__)

#define LAW_P(fixture, name, ...) LAW_P_WITH(fixture, name, (), __VA_ARGS__)

// The same, for each type of TYPED_TEST_SUITE. The parameters, body and `items` can use TypeParam.
#define TYPED_LAW_WITH(fixture, name, items, ...)                                             \
  namespace {                                                                                 \
  struct LAWFUL_DETAIL_CLASS(fixture, name) {                                                 \
    template <class LawfulType>                                                               \
    struct Of : fixture<LawfulType> {                                                         \
      using TestFixture = fixture<LawfulType>;                                                \
      using TypeParam = LawfulType;                                                           \
      LAWFUL_DETAIL_ON_FIXTURE(Of, name, items, __VA_ARGS__)                                  \
    };                                                                                        \
  };                                                                                          \
  }                                                                                           \
  LAWFUL_DETAIL_AT_START =                                                                    \
      ::lawful::detail::register_typed<LAWFUL_DETAIL_CLASS(fixture, name)::Of,                \
                                       GTEST_NAME_GENERATOR_(fixture)>(                       \
          static_cast<GTEST_TYPE_PARAMS_(fixture)*>(nullptr), #fixture, #name, #__VA_ARGS__); \
  template <class LawfulType>                                                                 \
  void LAWFUL_DETAIL_CLASS(fixture, name)::Of<LawfulType>::lawful_body(__VA_ARGS__)

#define TYPED_LAW(fixture, name, ...) TYPED_LAW_WITH(fixture, name, (), __VA_ARGS__)

// Goes after its law. The case then runs first, under any seed. Of a typed or a parameterised law,
// only the instance that gave the token runs it.
#define LAW_PIN(suite, name, token)                                               \
  LAWFUL_DETAIL_AT_START = ::std::is_class_v<LAWFUL_DETAIL_CLASS(suite, name)> && \
                           ::lawful::detail::register_pin(#suite, #name, token)

// EXPECT_LAW(law) or EXPECT_LAW(law, options), inside any test.
#define EXPECT_LAW(...) ::lawful::detail::expect_law(::std::source_location::current(), __VA_ARGS__)

// One test for each law of a suite, in the test suite `implementation`.
#define LAW_SUITE(implementation, ...)                       \
  LAWFUL_DETAIL_AT_START = ::lawful::detail::register_suite( \
      #implementation, []() -> ::lawful::Suite { return __VA_ARGS__; })
