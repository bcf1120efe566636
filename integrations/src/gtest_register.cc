#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <functional>

#include <map>
#include <set>

#include "gtest_run.h"
#include "lawful/detail/definition.h"
#include "lawful/detail/token.h"
#include "lawful/gtest.h"

namespace lawful::detail {
namespace {

class Factory final : public testing::internal::TestFactoryBase {
 public:
  explicit Factory(std::function<void()> body) : body_(std::move(body)) {}

  testing::Test* CreateTest() override {
    struct Test final : testing::Test {
      explicit Test(const std::function<void()>& body) : body(body) {}
      void TestBody() override { body(); }
      const std::function<void()>& body;
    };
    return new Test(body_);
  }

 private:
  std::function<void()> body_;
};

std::set<std::string>& registered() {
  static std::set<std::string> names;
  return names;
}

// testing::RegisterTest would build a fixture for the test as a whole, beside each case's own.
void add_test(const TestInfo& info, const std::source_location& place, std::function<void()> body) {
  registered().insert(std::string(info.suite) + "." + info.name);
  testing::internal::MakeAndRegisterTestInfo(
      info.suite, info.name, info.type, nullptr,
      testing::internal::CodeLocation(place.file_name(), static_cast<int>(place.line())),
      info.fixture, info.set_up_suite, info.tear_down_suite, new Factory(std::move(body)));
}

std::multimap<std::string, std::string>& pins() {
  static std::multimap<std::string, std::string> by_law;
  return by_law;
}

bool is_word(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

// "std::map<int, int> m, const T& x" has the names m and x. An unnamed parameter has none.
std::vector<std::string> names_in(std::string_view parameters) {
  std::vector<std::string> names;
  int depth = 0;
  for (std::size_t start = 0, at = 0; at <= parameters.size(); ++at) {
    const char c = at < parameters.size() ? parameters[at] : ',';
    depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
    if (c != ',' || depth != 0) continue;
    std::size_t word = at;
    while (word > start && is_word(parameters[word - 1])) --word;
    const bool named = word > start + 1 && parameters[word - 1] != ':';
    names.emplace_back(named ? parameters.substr(word, at - word) : "");
    start = at + 1;
  }
  return names;
}

// "All/Fixture.Name/3" and "Fixture/0.Name" are instances of the law Fixture.Name.
std::vector<const testing::TestInfo*> instances_of(const TestInfo& law) {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  std::vector<const testing::TestInfo*> found;
  for (int number = 0; number < all.total_test_suite_count(); ++number) {
    const testing::TestSuite& suite = *all.GetTestSuite(number);
    if (!absl::StrContains(absl::StrCat("/", suite.name(), "/"), absl::StrCat("/", law.suite, "/")))
      continue;
    for (int i = 0; i < suite.total_test_count(); ++i) {
      if (absl::StrCat(suite.GetTestInfo(i)->name(), "/").starts_with(absl::StrCat(law.name, "/")))
        found.push_back(suite.GetTestInfo(i));
    }
  }
  return found;
}

// Each instance is known by its type or its value, so that its pins and saved cases follow it when
// the list changes. Its name has to do where that text is not its own, or may hold an address.
// Those whose name is only a position cannot be followed, so they all share one key.
std::map<const testing::TestInfo*, std::string> keys_of_instances(const TestInfo& law) {
  std::map<const testing::TestInfo*, std::string> keys;
  std::map<std::string, int> uses;
  for (const testing::TestInfo* test : instances_of(law)) {
    const char* text = test->type_param() != nullptr ? test->type_param() : test->value_param();
    ++uses[keys[test] =
               text == nullptr ? "" : absl::StrCat(law.suite, ".", law.name, "<", text, ">")];
  }
  for (auto& [test, key] : keys) {
    if (!key.empty() && uses[key] == 1 && !absl::StrContains(key, "0x") &&
        !absl::StrContains(key, "-byte object"))
      continue;
    const std::string_view name =
        test->type_param() != nullptr ? test->test_suite_name() : test->name();
    key = name.find_last_not_of("0123456789") == name.rfind('/')
              ? absl::StrCat(law.suite, ".", law.name, "<>")
              : absl::StrCat(test->test_suite_name(), ".", test->name());
  }
  return keys;
}

void run_declared(const TestInfo& info, const std::source_location& place) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  Definition definition = info.make().definition();
  definition.suite = test.test_suite_name();
  definition.name = test.name();
  const bool is_instance = test.type_param() != nullptr || test.value_param() != nullptr;
  std::map<const testing::TestInfo*, std::string> keys;
  if (is_instance) {
    keys = keys_of_instances(info);
    definition.instance = keys[&test];
    definition.sharers = 0;
    for (const auto& [other, key] : keys)
      definition.sharers += key == definition.instance ? 1U : 0U;
  }
  const std::vector<std::string> names = names_in(info.parameters);
  for (std::size_t i = 0; i < std::min(names.size(), definition.names.size()); ++i) {
    if (!names[i].empty() && definition.gens[i].name().empty()) definition.names[i] = names[i];
  }
  for (auto [pin, end] = pins().equal_range(std::string(info.suite) + "." + info.name); pin != end;
       ++pin) {
    // A pin that is of no instance at all is kept, so that it fails.
    const auto is_of_other = [&](const auto& each) {
      return each.second != definition.instance &&
             mark_of(each.second) == mark_in(packed_in(pin->second));
    };
    if (std::ranges::none_of(keys, is_of_other)) definition.pins.push_back(pin->second);
  }
  const Law law(std::move(definition));
  run_in_test(law, {std::string("LAW_PIN(") + info.suite + ", " + info.name + ", ", ");"}, false,
              place);
}

// Filters and gtest_discover_tests give other characters a meaning, and then silently run nothing.
std::string test_name(const std::string& suite, const std::string& text) {
  std::string name;
  for (const char c : text) {
    if (is_word(c) || (!name.empty() && name.back() != '_')) name += is_word(c) ? c : '_';
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty() || name.starts_with("DISABLED_")) name.insert(0, "law_");
  std::string unique = name;
  for (int n = 2; registered().contains(suite + "." + unique); ++n)
    unique = name + "_" + std::to_string(n);
  return unique;
}

}  // namespace

void run_instance(const TestInfo& info, const std::source_location& place) {
  try {
    run_declared(info, place);
  } catch (const Misuse& misuse) {
    add_failure(misuse.what(), place);
  }
}

bool register_instance(const TestInfo& info, const std::string& type_name,
                       const std::source_location& place) {
  const std::string suite = info.suite + (type_name.empty() ? "" : "/" + type_name);
  const std::string name = suite + "." + info.name;
  TestInfo instance = info;
  instance.suite = suite.c_str();
  add_test(instance, place, [info, place, name, twice = registered().contains(name)] {
    twice ? add_failure("Two laws are named " + show(name) + "; rename one.", place)
          : run_instance(info, place);
  });
  return true;
}

bool register_law(const TestInfo& info, const std::source_location& place) {
  return register_instance(info, "", place);
}

bool register_pin(const char* suite, const char* name, const char* token) {
  pins().emplace(std::string(suite) + "." + name, token);
  return true;
}

bool register_suite(const char* implementation, Suite (*make)(),
                    const std::source_location& place) {
  const auto add = [&](const std::string& text, std::function<void()> body) {
    const std::string name = test_name(implementation, text);
    add_test({implementation, name.c_str(), "", nullptr, testing::internal::GetTestTypeId(),
              nullptr, nullptr},
             place, std::move(body));
  };
  try {
    static std::set<std::string> ids;
    const Suite given = make();
    const Suite suite = given.named(implementation);
    if (const std::string fault = fault_in(suite.laws()); !fault.empty()) throw Misuse(fault);
    for (const Law& law : suite.laws()) {
      const Definition& definition = law.definition();
      if (!ids.insert(definition.id()).second) throw Misuse(fault_in({law, law}));
      const std::string inner =
          definition.implementation.substr(std::string_view(implementation).size());
      add(inner + " " + (definition.suite == suite.name() ? definition.name : definition.key()),
          [law, place] { run_in_test(law, pin_in_suite(law), false, place); });
    }
  } catch (...) {
    const Thrown thrown = current_thrown();
    add("CannotBeBuilt", [thrown, place] {
      add_failure(thrown.message.empty() ? thrown.type : thrown.message, place);
    });
  }
  return true;
}

}  // namespace lawful::detail
