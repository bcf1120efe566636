// Intercepts the assertions of Catch2 2, by standing in for the object that they report to.
#pragma once

#ifndef TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED
#include <catch2/catch.hpp>
#endif
#include <sstream>

#include "lawful/body.h"
#include "lawful/detail/catch2_host.h"

namespace lawful::detail {

class CatchInterception final : public Catch::IResultCapture {
  using Info = Catch::AssertionInfo;
  using Reaction = Catch::AssertionReaction;
  using Kind = Catch::ResultWas::OfType;

 public:
  CatchInterception() { Catch::getCurrentMutableContext().setResultCapture(this); }
  CatchInterception(const CatchInterception&) = delete;
  ~CatchInterception() override { Catch::getCurrentMutableContext().setResultCapture(&real_); }

  // NOLINTBEGIN(readability-identifier-naming)
  void handleExpr(const Info& info, const Catch::ITransientExpression& expression,
                  Reaction& reaction) override {
    const bool negated = Catch::isFalseTest(info.resultDisposition);
    if ((last_passed = expression.getResult() != negated)) return;
    std::ostringstream expansion;
    expression.streamReconstructedExpression(expansion);
    fail(info, negated ? "!(" + expansion.str() + ")" : expansion.str(), "", reaction);
  }
  void handleMessage(const Info& info, Kind kind, const Catch::StringRef& message,
                     Reaction& reaction) override {
    if (!(last_passed = Catch::isOk(kind))) fail(info, "", std::string(message), reaction);
  }
  void handleNonExpr(const Info& info, Kind kind, Reaction& reaction) override {
    handleMessage(info, kind, "", reaction);
  }
  void handleUnexpectedExceptionNotThrown(const Info& info, Reaction& reaction) override {
    fail(info, "", "because no exception was thrown where one was expected", reaction);
  }
  void handleUnexpectedInflightException(const Info& info, const std::string& message,
                                         Reaction& reaction) override {
    fail(info, "", "due to unexpected exception with message: " + message, reaction);
  }
  void handleIncomplete(const Info& /*info*/) override {}  // The exception goes on to the case.
  bool lastAssertionPassed() override { return last_passed; }
  void assertionPassed() override { last_passed = true; }

  void pushScopedMessage(const Catch::MessageInfo& message) override {
    scoped_messages.push_back(message);
  }
  void popScopedMessage(const Catch::MessageInfo& message) override {
    std::erase(scoped_messages, message);
  }
  void emplaceUnscopedMessage(const Catch::MessageBuilder& builder) override {
    note(builder.m_stream.str());
  }

  bool sectionStarted(const Catch::SectionInfo& /*section*/, Catch::Counts& /*counts*/) override {
    return refuse_catch_section(), false;
  }
  void sectionEnded(const Catch::SectionEndInfo& /*end*/) override {}
  void sectionEndedEarly(const Catch::SectionEndInfo& /*end*/) override {}
  Catch::IGeneratorTracker& acquireGeneratorTracker(
      Catch::StringRef /*name*/, const Catch::SourceLineInfo& /*line*/) override {
    refuse_catch_section();
    throw Catch::TestFailureException();
  }

  void handleFatalErrorCondition(Catch::StringRef message) override {
    if (!adapter::is_worker()) real_.handleFatalErrorCondition(message);
  }
  std::string getCurrentTestName() const override { return real_.getCurrentTestName(); }
  const Catch::AssertionResult* getLastResult() const override { return real_.getLastResult(); }
  void exceptionEarlyReported() override {}

#ifdef CATCH_CONFIG_ENABLE_BENCHMARKING
  void benchmarkPreparing(const std::string& /*name*/) override {}
  void benchmarkStarting(const Catch::BenchmarkInfo& /*info*/) override {}
  void benchmarkEnded(const Catch::BenchmarkStats<>& /*stats*/) override {}
  void benchmarkFailed(const std::string& /*error*/) override {}
#endif
  // NOLINTEND(readability-identifier-naming)

 private:
  static void fail(const Info& info, const std::string& expansion, std::string messages,
                   Reaction& reaction) {
    last_passed = false;
    if (Catch::shouldSuppressFailure(info.resultDisposition)) return;
    for (const Catch::MessageInfo& message : scoped_messages)
      messages += (messages.empty() ? "" : "\n") + message.message;
    const std::string text(info.capturedExpression);
    fail_by_catch({std::string(info.macroName) + (text.empty() ? "" : "( " + text + " )"),
                   expansion, messages, info.lineInfo.file, info.lineInfo.line});
    reaction.shouldThrow = !Catch::shouldContinueOnFailure(info.resultDisposition);
  }

  Catch::IResultCapture& real_ = Catch::getResultCapture();
  static inline thread_local bool last_passed = true;
  static inline thread_local std::vector<Catch::MessageInfo> scoped_messages;
};

}  // namespace lawful::detail
