// Laws in Boost.Test. Include Boost.Test's own header first, and link `lawful::adapter`.
//
//   BOOST_AUTO_TEST_CASE(sorting) {
//     CHECK_LAW(lawful::law("keeps the length", [](const std::vector<int>& xs) {
//       BOOST_TEST(my_sort(xs).size() == xs.size());
//     }));
//   }
//
// BOOST_TEST, BOOST_REQUIRE and their kin shrink in a body, and give one failure, for the final
// case.
#pragma once

#include <algorithm>
#include <boost/test/results_collector.hpp>
#include <boost/test/unit_test.hpp>
#include <boost/test/unit_test_log_formatter.hpp>

#include "lawful/adapter.h"
#include "lawful/lawful.h"  // IWYU pragma: export

namespace lawful::detail {

namespace boost_test = boost::unit_test;

// A log that keeps only its latest error, as that is where the words of an assertion go.
class BoostLog final : public boost_test::unit_test_log_formatter {
 public:
  explicit BoostLog(Fault& latest) : latest_(latest) {}

 private:
  using Stream = std::ostream;
  using Text = boost_test::const_string;
  using Level = boost_test::log_level;

  void log_entry_start(Stream& /*out*/, const boost_test::log_entry_data& entry,
                       log_entry_types /*type*/) override {
    latest_ = {.file = entry.m_file_name, .line = static_cast<std::uint32_t>(entry.m_line_num)};
  }
  using unit_test_log_formatter::log_entry_value;
  void log_entry_value(Stream& /*out*/, Text text) override {
    latest_.message.append(text.begin(), text.end());
  }
  void log_entry_context(Stream& /*out*/, Level /*level*/, Text text) override {
    latest_.message.append("\n  in the context: ").append(text.begin(), text.end());
  }

  void log_start(Stream& /*out*/, boost_test::counter_t /*count*/) override {}
  void log_finish(Stream& /*out*/) override {}
  void log_build_info(Stream& /*out*/, bool /*wanted*/) override {}
  void test_unit_start(Stream& /*out*/, const boost_test::test_unit& /*test*/) override {}
  void test_unit_finish(Stream& /*out*/, const boost_test::test_unit& /*test*/,
                        unsigned long /*time*/) override {}
  void log_exception_start(Stream& /*out*/, const boost_test::log_checkpoint_data& /*checkpoint*/,
                           const boost::execution_exception& /*exception*/) override {}
  void log_exception_finish(Stream& /*out*/) override {}
  void log_entry_finish(Stream& /*out*/) override {}
  void entry_context_start(Stream& /*out*/, Level /*level*/) override {}
  void entry_context_finish(Stream& /*out*/, Level /*level*/) override {}

  Fault& latest_;
};

// Takes the place of the observers that count and log results.
class BoostInterception final : public boost_test::test_observer {
 public:
  BoostInterception() {
    for (const auto format : {boost_test::OF_CLF, boost_test::OF_XML, boost_test::OF_JUNIT,
                              boost_test::OF_CUSTOM_LOGGER}) {
      auto* const formatter = log_.get_formatter(format);
      if (formatter == nullptr) continue;
      levels_.emplace_back(formatter, formatter->get_log_level());
      set_level(*formatter, boost_test::log_nothing);
    }
    // There is room for only one custom log, which the program may have taken.
    if (has_own_log_) {
      log_.add_formatter(new BoostLog(latest_));
      log_.set_threshold_level(boost_test::OF_CUSTOM_LOGGER, boost_test::log_all_errors);
      log_.configure();
    }
    boost_test::framework::deregister_observer(boost_test::results_collector_t::instance());
    boost_test::framework::deregister_observer(log_);
    boost_test::framework::register_observer(*this);
  }
  BoostInterception(const BoostInterception&) = delete;

  ~BoostInterception() override {
    boost_test::framework::deregister_observer(*this);
    boost_test::framework::register_observer(log_);
    boost_test::framework::register_observer(boost_test::results_collector_t::instance());
    if (has_own_log_) log_.add_formatter(nullptr);
    for (const auto& [formatter, level] : levels_) set_level(*formatter, level);
    log_.configure();
  }

  void assertion_result(boost_test::assertion_result result) override {
    if (result == boost_test::AR_FAILED) adapter::fail(latest_);
  }

 private:
  // The JUnit log would refuse to be silent.
  static void set_level(boost_test::unit_test_log_formatter& formatter,
                        boost_test::log_level level) {
    formatter.unit_test_log_formatter::set_log_level(level);
  }

  boost_test::unit_test_log_t& log_ = boost_test::unit_test_log_t::instance();
  bool has_own_log_ = log_.get_formatter(boost_test::OF_CUSTOM_LOGGER) == nullptr;
  std::vector<std::pair<boost_test::unit_test_log_formatter*, boost_test::log_level>> levels_;
  Fault latest_{.message = "An assertion of Boost.Test failed."};
};

inline std::optional<adapter::Test> current_boost_test() {
  if (!boost_test::framework::test_in_progress()) return std::nullopt;
  const std::string name = boost_test::framework::current_test_unit().full_name();
  adapter::Test test{name, {"--run_test=" + name}};
  const std::vector<std::string>& all = adapter::command_line();
  test.arguments.insert(test.arguments.end(), std::ranges::find(all, "--"), all.end());
  return test;
}

// A worker that is a copy of a process has the interception of that process already.
inline std::shared_ptr<void> intercept_boost_test(bool /*is_replay*/) {
  static std::weak_ptr<void> only;
  std::shared_ptr<void> interception = only.lock();
  if (!interception) only = interception = std::make_shared<BoostInterception>();
  return interception;
}

inline constexpr adapter::Framework boost_framework{.name = "Boost.Test",
                                                    .current_test = current_boost_test,
                                                    .intercept = intercept_boost_test,
                                                    .catches_crashes = true,
                                                    .has_thread_safe_assertions = false};

inline const bool is_attached_to_boost = adapter::attach(boost_framework);

}  // namespace lawful::detail

// CHECK_LAW(law) or CHECK_LAW(law, options). A skipped law is a warning and no assertion.
#define CHECK_LAW(...)                                                          \
  do {                                                                          \
    const auto lawful_verdict =                                                 \
        ::lawful::adapter::run(::lawful::detail::boost_framework, __VA_ARGS__); \
    if (lawful_verdict.skipped) {                                               \
      BOOST_WARN_MESSAGE(false, lawful_verdict.summary());                      \
    } else {                                                                    \
      BOOST_CHECK_MESSAGE(!lawful_verdict.failed, lawful_verdict.summary());    \
    }                                                                           \
  } while (false)
