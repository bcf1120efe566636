// Intercepts the assertions of Catch2 3. Its later releases let nothing stand in for the object
// that runs a test, so this takes the place of that object's reporter, and puts its counts back.
#pragma once

#ifndef CATCH_AMALGAMATED_HPP_INCLUDED
#include <catch2/catch_test_macros.hpp>
#include <catch2/catch_version_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/interfaces/catch_interfaces_config.hpp>
#include <catch2/internal/catch_context.hpp>
#include <catch2/internal/catch_run_context.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#endif

#include "lawful/detail/catch2_host.h"

namespace lawful::detail {
namespace {

// An explicit instantiation may name a private member, which this hands on to a variable.
template <class Member>
constinit Member Catch::RunContext::* catch_member = nullptr;

template <class Member, Member Catch::RunContext::* Pointer>
struct CatchMember {
  static inline const bool is_known = (catch_member<Member> = Pointer) != nullptr;
};

template struct CatchMember<Catch::IEventListenerPtr, &Catch::RunContext::m_reporter>;
template struct CatchMember<Catch::Totals, &Catch::RunContext::m_totals>;
#if CATCH_VERSION_MINOR >= 9
template struct CatchMember<Catch::Detail::AtomicCounts,
                            &Catch::RunContext::m_atomicAssertionCount>;
#endif

class CatchInterception {
 public:
  CatchInterception() : real_(new Reporter(*this)) {
    std::swap(real_, run_.*catch_member<Catch::IEventListenerPtr>);
  }
  CatchInterception(const CatchInterception&) = delete;
  ~CatchInterception() { give_back(); }

 private:
  class Reporter final : public Catch::EventListenerBase {
   public:
    explicit Reporter(CatchInterception& owner)
        : EventListenerBase(Catch::getCurrentContext().getConfig()), owner_(owner) {}

    void assertionEnded(const Catch::AssertionStats& stats) override {
      const Catch::AssertionResult& result = stats.assertionResult;
#if CATCH_VERSION_MINOR >= 3
      if (result.getResultType() == Catch::ResultWas::ExplicitSkip)
        return adapter::skip(std::string(result.getMessage()));
#endif
      if (result.isOk() || result.getResultType() == Catch::ResultWas::FatalErrorCondition) return;
      std::string messages;
      for (const Catch::MessageInfo& message : stats.infoMessages)
        messages += (messages.empty() ? "" : "\n") + message.message;
      const std::string own(result.getMessage());
      if (messages.find(own) == std::string::npos) messages += (messages.empty() ? "" : "\n") + own;
      fail_by_catch({result.hasExpression() ? result.getExpressionInMacro()
                                            : std::string(result.getTestMacroName()),
                     result.hasExpandedExpression() ? result.getExpandedExpression() : "", messages,
                     result.getSourceInfo().file, result.getSourceInfo().line});
    }

    void sectionStarting(const Catch::SectionInfo& /*section*/) override { refuse_catch_section(); }

    void fatalErrorEncountered(Catch::StringRef message) override {
      if (!adapter::is_worker()) owner_.give_back().fatalErrorEncountered(message);
    }

   private:
    CatchInterception& owner_;
  };

  Catch::IEventListener& give_back() {
    Catch::IEventListenerPtr& reporter = run_.*catch_member<Catch::IEventListenerPtr>;
    if (!std::exchange(given_back_, true)) std::swap(real_, reporter);
    run_.*catch_member<Catch::Totals> = totals_;
#if CATCH_VERSION_MINOR >= 9
    Catch::Detail::AtomicCounts& counts = run_.*catch_member<Catch::Detail::AtomicCounts>;
    counts.passed = counts_.passed;
    counts.failed = counts_.failed;
    counts.failedButOk = counts_.failedButOk;
    counts.skipped = counts_.skipped;
#endif
    return *reporter;
  }

  Catch::RunContext& run_ = static_cast<Catch::RunContext&>(Catch::getResultCapture());
  Catch::IEventListenerPtr real_;
  bool given_back_ = false;
  Catch::Totals totals_ = run_.*catch_member<Catch::Totals>;
#if CATCH_VERSION_MINOR >= 9
  static Catch::Counts copy_of(const Catch::Detail::AtomicCounts& counts) {
    return {counts.passed, counts.failed, counts.failedButOk, counts.skipped};
  }
  Catch::Counts counts_ = copy_of(run_.*catch_member<Catch::Detail::AtomicCounts>);
#endif
};

}  // namespace
}  // namespace lawful::detail

// No reporter hears of a section that is passed over, or of a generator.
#define LAWFUL_DETAIL_TEXT_NOW(name) #name
#define LAWFUL_DETAIL_TEXT(name) LAWFUL_DETAIL_TEXT_NOW(name)
#define LAWFUL_DETAIL_GENERATE(capture, ...)                                              \
  (::lawful::detail::refuse_catch_branch(),                                               \
   Catch::Generators::generate(LAWFUL_DETAIL_TEXT(INTERNAL_CATCH_UNIQUE_NAME(generator)), \
                               CATCH_INTERNAL_LINEINFO, [capture] {                       \
                                 using namespace Catch::Generators;                       \
                                 return makeGenerators(__VA_ARGS__);                      \
                               }))
#undef GENERATE
#undef GENERATE_COPY
#undef GENERATE_REF
#define GENERATE(...) LAWFUL_DETAIL_GENERATE(, __VA_ARGS__)
#define GENERATE_COPY(...) LAWFUL_DETAIL_GENERATE(=, __VA_ARGS__)
#define GENERATE_REF(...) LAWFUL_DETAIL_GENERATE(&, __VA_ARGS__)

#define LAWFUL_DETAIL_OUTSIDE_A_LAW                     \
  if (::lawful::detail::refuse_catch_branch(), false) { \
  } else
#ifdef CATCH_CONFIG_PREFIX_ALL
#undef CATCH_SECTION
#undef CATCH_DYNAMIC_SECTION
#define CATCH_SECTION(...) LAWFUL_DETAIL_OUTSIDE_A_LAW INTERNAL_CATCH_SECTION(__VA_ARGS__)
#define CATCH_DYNAMIC_SECTION(...) \
  LAWFUL_DETAIL_OUTSIDE_A_LAW INTERNAL_CATCH_DYNAMIC_SECTION(__VA_ARGS__)
#else
#undef SECTION
#undef DYNAMIC_SECTION
#define SECTION(...) LAWFUL_DETAIL_OUTSIDE_A_LAW INTERNAL_CATCH_SECTION(__VA_ARGS__)
#define DYNAMIC_SECTION(...) LAWFUL_DETAIL_OUTSIDE_A_LAW INTERNAL_CATCH_DYNAMIC_SECTION(__VA_ARGS__)
#endif
