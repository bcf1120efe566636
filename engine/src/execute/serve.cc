// What a worker does once it has reached its law.
#include <cstdio>

#include "execute/wire.h"
#include "execute/worker.h"
#include "lawful/detail/crew.h"
#include "lawful/detail/run.h"

namespace lawful::detail {
namespace {

// A process serves one law, and a dying one has nothing else by which to find this.
struct Service {
  Channel* channel = nullptr;
  std::atomic<const shrink::Record*> record = nullptr;
  std::atomic<bool> sending = false;
} service;

void reply(Channel::Message kind, std::string_view bytes) {
  if (service.sending.exchange(true)) return;
  service.channel->replies.send(kind, bytes, wait_a_moment);
  service.sending = false;
}

void send_record(Channel::Message kind, const shrink::Record& record) {
  reply(kind, {reinterpret_cast<const char*>(record.data()), record.size() * sizeof record[0]});
}

// Only this gives a token for a crash in the middle of a generator.
void last_act(int cause) {
  if (cause > 0) service.channel->last_words.signal = cause;
  if (const shrink::Record* record = service.record;
      record != nullptr && cause != platform::by_exit)
    send_record(Channel::last_record, *record);
}

// Sends a case after each draw, so that a crash keeps its input.
struct Progress {
  void operator()(const Outcome& outcome, bool with_record) {
    // Sending a large case each time would take quadratic time.
    constexpr std::size_t allowance = std::size_t{1} << 22U;
    const bool sends = ++change == last_change || sent < allowance;
    service.channel->unsent_change = sends ? 0 : change;
    if (!sends) return;
    const std::string text =
        encode(outcome.called_law, outcome.shown, outcome.interleaving, outcome.fault);
    reply(Channel::text_so_far, text);
    if (with_record || change == last_change) send_record(Channel::record_so_far, outcome.record);
    sent += text.size() + (with_record ? outcome.record.size() * sizeof(shrink::Node) : 0);
    if (change == last_change) platform::exit_at_once(0);
  }

  std::uint64_t last_change = 0;
  std::uint64_t change = 0;
  std::size_t sent = 0;
};

}  // namespace

void serve(Channel& channel, const Definition& law, bool may_copy) {
  service.channel = &channel;
  service.record = nullptr;
  service.sending = is_side_by_side = false;
  platform::keep_sanitizer_reports_in(channel.last_words.report);
  std::vector<std::shared_ptr<void>> interceptions;
  for (const Framework& framework : frameworks()) interceptions.push_back(framework.intercept());
  const platform::DeathWatch watch(last_act);
  const bool gtest_had_failed = platform::gtest_has_failed();
  const auto has_stray_failure = [&] { return !gtest_had_failed && platform::gtest_has_failed(); };

  // Copies of a fresh start are far cheaper than more fresh starts.
  const bool holds_back = platform::sanitizers_hold_back();
  const bool copies = may_copy && !holds_back && platform::can_be_copied();
  Progress progress;
  using Audit = InProcessPlan::Audit;
  const std::unique_ptr<Executor> executor =
      copies ? in_workers({&law, channel.rules})
             : in_process(
                   law, {channel.rules.audits ? Audit::after_each_call : Audit::never,
                         [&] { return std::shared_ptr<Position>(&channel.position, [](auto*) {}); },
                         std::ref(progress)});
  platform::flush_output();
  const std::string complaint =
      holds_back && may_copy
          ? "a fresh start of the program has a sanitizer's report before the law too"
          : "";
  reply(Channel::hello, encode(copies, complaint));

  Inbox inbox;
  Input input;
  Outcome outcome;
  Trace trace;
  for (std::uint64_t looks = 0; !channel.dismissed; pause(looks++)) {
    const std::optional<Inbox::Message> order = inbox.next(channel.orders);
    if (!order) continue;
    std::string answer;
    if (order->kind == Channel::one_case) {
      Request request;
      decode(order->bytes, input, request, (progress = {}).last_change);
      if (request.quiet && request.runs_body && !copies)
        platform::keep_sanitizers_out_of_their_log();
      outcome.record.clear();
      if (!copies) service.record = &outcome.record;
      executor->run(input, request, outcome);
      service.record = nullptr;
      if (has_stray_failure())
        outcome.verdict = Verdict::failed, outcome.fault = stray_gtest_fault();
      answer = encode(outcome);
    } else if (order->kind == Channel::guided_case) {
      bool logs = false;
      decode(order->bytes, input, logs);
      executor->trace(input, logs, trace);
      if (has_stray_failure()) trace.fault = stray_gtest_fault();
      answer = encode(trace);
    } else {
      Stretch stretch;
      Tally tally;
      decode(order->bytes, input, stretch);
      if (stretch.quiet && !copies) platform::keep_sanitizers_out_of_their_log();
      executor->run(input, stretch, tally);
      if (has_stray_failure())
        tally.add(stretch.index(stretch.count - 1), {Verdict::failed, stray_gtest_fault()});
      answer = encode(tally);
    }
    platform::flush_output();
    while (service.sending) wait_a_moment();
    reply(Channel::answer, answer);
    looks = 0;
  }
  const std::optional<Fault> late = executor->finish();
  if (!late) {
    channel.shows_mocks = !copies && platform::has_mocks();
    channel.is_done = true;
    channel.shows_mocks ? platform::exit_showing_mocks() : platform::exit_at_once(0);
  }
  std::fprintf(stderr, "%s\n", (late->message.empty() ? late->label : late->message).c_str());
  platform::exit_at_once(1);
}

}  // namespace lawful::detail
