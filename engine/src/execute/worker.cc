#include "execute/worker.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <utility>

#include "execute/wire.h"

namespace lawful::detail {
namespace {

using namespace std::chrono_literals;
using platform::Process;

// For whatever a worker does that is not a case.
constexpr auto longest_wait = 30s;

// A generator that crashes gives no value. Its numbers and lengths are the next best thing.
void show_choices(shrink::Nodes nodes, Case& shown) {
  std::string text;
  for (const shrink::Node& node : nodes) {
    if (node.kind == Kind::group || node.kind == Kind::draw) continue;
    const bool is_signed = static_cast<std::int64_t>(node.min) < 0;
    text += text.empty() ? "" : ", ";
    text += node.kind == Kind::real ? show(std::bit_cast<double>(node.value))
            : is_signed             ? std::to_string(static_cast<std::int64_t>(node.value))
                                    : std::to_string(node.value);
  }
  if (!text.empty())
    shown.values.push_back({"the choices of an unfinished value", "{" + text + "}"});
}

// One process, and the talk with it.
class Worker {
 public:
  Worker(Channel& channel, std::unique_ptr<Process> process)
      : channel_(channel), process_(std::move(process)) {}

  // Throws NoWorker unless it reaches the law in time.
  void await_hello(std::chrono::milliseconds patience) {
    const Clock::time_point deadline = Clock::now() + patience;
    const std::optional<std::string_view> hello = await([&] {
      return Clock::now() < deadline ? "" : "it had not after " + show(patience.count()) + " ms";
    });
    if (!hello) {
      const std::string words = channel_.last_words.explain({}, errors_).message;
      throw NoWorker("a fresh start of the program must reach the law, and " +
                     std::string(process_->ending() ? "it ended first, in " : "") + ending_ +
                     (words.empty() ? "" : ". " + words));
    }
    std::string complaint;
    decode(*hello, has_own_workers, complaint);
    if (!complaint.empty()) throw NoWorker(complaint);
  }

  void send(Channel::Message kind, const std::string& bytes) {
    const Clock::time_point deadline = Clock::now() + longest_wait;
    channel_.orders.send(kind, bytes, [&] {
      process_->wait(50us);
      return !process_->ending() && Clock::now() < deadline;
    });
  }

  // Gives an order, and returns the answer. If the process ends first, `remains` has the crash.
  std::optional<std::string_view> ask(Channel::Message kind, const std::string& order, bool quiet) {
    quiet_ = quiet;
    errors_.clear();
    remains = {};
    nodes_shown_ = 0;
    send(kind, order);
    const std::chrono::milliseconds limit = channel_.rules.case_time_limit;
    Watchdog watchdog;
    const std::optional<std::string_view> answer = await([&] {
      if (has_own_workers) return std::string();
      if (watchdog.finds_hang(channel_.position, limit)) return hang_text(limit);
      return watchdog.idle_time() > longest_wait ? hang_text(longest_wait) : "";
    });
    if (answer) return answer;
    shrink::close_all(remains.record, 0);
    if (nodes_shown_ < remains.record.size() && channel_.unsent_change == 0)
      show_choices(shrink::Nodes(remains.record).subspan(nodes_shown_), remains.shown);
    if (!remains.fault.message.empty())
      remains.shown.notes.push_back("Before that, it had failed: " + remains.fault.message);
    remains.verdict = Verdict::failed;
    remains.ending = ending_;
    remains.fault = ending_.starts_with(hang_label) ? Fault{Fault::Kind::crash, ending_} : cause();
    return std::nullopt;
  }

  // Lets it end by itself, so that it saves its coverage counts. Says what went wrong, if anything.
  std::optional<Fault> dismiss() {
    if (!ending_.empty()) return std::nullopt;
    channel_.dismissed = true;
    quiet_ = true;
    errors_.clear();
    const Clock::time_point deadline = Clock::now() + longest_wait;
    await([&]() -> std::string {
      if (channel_.shows_mocks && mocks_left()) return "its last words";
      return Clock::now() < deadline ? "" : hang_text(longest_wait);
    });
    if (!process_->ending() || channel_.is_done) return std::nullopt;
    return cause();
  }

  // Once it has been dismissed: the mocks that were alive as it ended, if gmock could count them.
  std::optional<std::size_t> mocks_left() const {
    return channel_.shows_mocks ? platform::count_mocks(errors_) : 0;
  }

  bool has_own_workers = false;  // Then it keeps the rules itself, and outlives a crash.
  bool has_run_body = false;
  Outcome remains;

 private:
  Fault cause() const { return channel_.last_words.explain(*process_->ending(), errors_); }

  // Waits for a hello or an answer, until the process ends or `overdue` gives a reason not to.
  std::optional<std::string_view> await(FunctionRef<std::string()> overdue) {
    for (std::uint64_t looks = 0;; ++looks) {
      // In this order, so that nothing which it sent or printed before its end is missed.
      const std::optional<platform::Ending> ended = process_->ending();
      std::optional<Inbox::Message> message;
      while ((message = inbox_.next(channel_.replies)) && take_progress(*message)) looks = 0;
      process_->wait(message || ended ? 0us : pause_after(looks));
      relay_output();
      if (message) return message->bytes;
      ending_ = ended ? ended->text() : overdue();
      if (!ending_.empty()) return std::nullopt;
    }
  }

  bool take_progress(const Inbox::Message& message) {
    if (message.kind == Channel::hello || message.kind == Channel::answer) return false;
    if (message.kind == Channel::text_so_far) {
      decode(message.bytes, remains.called_law, remains.shown, remains.interleaving, remains.fault);
      return true;
    }
    remains.record.resize(message.bytes.size() / sizeof(shrink::Node));
    Decoder{message.bytes}.raw(remains.record.data(), message.bytes.size());
    if (message.kind == Channel::record_so_far) nodes_shown_ = remains.record.size();
    return true;
  }

  void relay_output() {
    constexpr std::size_t longest_kept = std::size_t{1} << 16U;
    const std::string output = process_->take_printed(1);
    const std::string errors = process_->take_printed(2);
    errors_.erase(0, errors_.size() - std::min(errors_.size(), longest_kept)).append(errors);
    if (quiet_ || (output.empty() && errors.empty())) return;
    std::fwrite(output.data(), 1, output.size(), stdout);
    std::fwrite(errors.data(), 1, errors.size(), stderr);
    platform::flush_output();
  }

  Channel& channel_;
  std::unique_ptr<Process> process_;
  Inbox inbox_;
  bool quiet_ = true;
  std::size_t nodes_shown_ = 0;
  std::string errors_;
  std::string ending_;
};

class InWorkers final : public Executor {
 public:
  InWorkers(WorkerPlan plan, bool copies)
      : plan_(std::move(plan)), copies_(copies), memory_(sizeof(Channel), !copies) {
    worker();
  }
  ~InWorkers() override {
    if (worker_) dismiss();
  }

  void run(const Input& input, const Request& request, Outcome& outcome,
           const Gate* gate) override {
    if (gate != nullptr) {
      run_once(input, {request.text_limit, false, request.routine, true}, outcome);
      if (outcome.verdict != Verdict::not_run || outcome.misfit || !(*gate)(outcome)) return;
    }
    const bool is_used = worker().has_run_body && !worker().has_own_workers;
    run_once(input, request, outcome);
    // An earlier candidate may have done the damage.
    if (is_used && input.kind == Input::Kind::candidate && !outcome.ending.empty())
      run_once(input, request, outcome);
  }

  void run(const Input& input, const Stretch& stretch, Tally& tally) override {
    const std::uint64_t at_once = has_process_for_each_case() ? 1 : stretch.count;
    for (std::uint64_t done = 0; done < stretch.count && !tally.fault; done += at_once) {
      const Stretch part = stretch.part(done, done + at_once);
      Worker& serving = worker();
      channel().position.index = part.index(0);
      if (const auto answer =
              serving.ask(Channel::many_cases, encode(input, part), stretch.quiet)) {
        tally.add(Decoder{*answer}.take<Tally>());
      } else {
        tally.add(channel().position.index, believed(serving.remains));
      }
      if (!copies_ && !has_process_for_each_case() && !tally.fault) continue;
      const std::uint64_t last = channel().position.index;
      if (const auto leak = retire(); leak && !tally.fault)
        tally.add(last, {Verdict::failed, *leak});
    }
  }

  void trace(const Input& input, bool logs, Trace& trace) override {
    if (const auto answer = worker().ask(Channel::guided_case, encode(input, logs), false)) {
      decode(*answer, trace);
      worker_->has_run_body = true;
    } else {
      trace = {.verdict = Verdict::failed, .fault = believed(worker_->remains).fault};
    }
    if (!trace.fault && !has_process_for_each_case()) return;
    if (const auto leak = retire(); !trace.fault) trace.fault = leak;
  }

  std::optional<Fault> finish() override {
    if (worker_) worker_->has_own_workers = false;
    if (const auto leak = retire(); !late_fault_) late_fault_ = leak;
    return late_fault_;
  }

  std::unique_ptr<Executor> another() const override {
    return std::make_unique<InWorkers>(plan_, copies_);
  }

  // A copy of a process lacks its other threads, and LeakSanitizer takes what they held for leaks.
  bool allows_threads() const override {
    return !copies_ || !plan_.rules.audits ||
           std::ranges::count(platform::sanitizers(), "leak") == 0;
  }

  std::unique_ptr<Executor> sheltered(std::chrono::milliseconds limit) const override {
    WorkerPlan plan = plan_;
    plan.rules.case_time_limit = limit;
    return std::make_unique<InWorkers>(std::move(plan), copies_);
  }

  std::unique_ptr<Executor> untouched() const override {
    return plan_.law == nullptr || plan_.rules.isolates ? nullptr
                                                        : untouched_copies(*plan_.law, plan_.rules);
  }

 private:
  Channel& channel() const { return *static_cast<Channel*>(memory_.data()); }

  // Fresh starts are dear, so they serve many cases, unless those must find nothing set up, or one
  // of
  // them is to be blamed for a mock.
  bool has_process_for_each_case() const {
    return (plan_.rules.isolates && (copies_ || plan_.stays_untouched)) ||
           (has_leaked_mock_ && !copies_);
  }

  Worker& worker() {
    if (worker_) return *worker_;
    (new (memory_.data()) Channel)->rules = plan_.rules;
    const auto be_worker = [&] { serve(channel(), *plan_.law, plan_.stays_untouched); };
    auto started = std::make_unique<Worker>(
        channel(), copies_ ? std::make_unique<Process>(be_worker)
                           : std::make_unique<Process>(Process::Launch{
                                 "worker", memory_, plan_.arguments, false, plan_.variables}));
    if (!copies_) started->send(Channel::earlier_checks, remembered_checks());
    started->await_hello(copies_ ? longest_wait : plan_.patience);
    return *(worker_ = std::move(started));
  }

  // Returns the number of mocks that the worker left.
  std::optional<std::size_t> dismiss() {
    const std::optional<Fault> fault = worker().dismiss();
    if (!late_fault_) late_fault_ = fault;
    return std::exchange(worker_, nullptr)->mocks_left();
  }

  // Gives a fault if its cases have leaked a mock, or if that cannot be known.
  std::optional<Fault> retire() {
    if (!worker_ || (worker_->has_own_workers && worker_->remains.ending.empty())) return {};
    const std::optional<std::size_t> mocks = dismiss();
    if (!mocks) {
      return Fault{.kind = Fault::Kind::misuse,
                   .message =
                       "gmock cannot look for leaked mocks in a worker here; to do without that, "
                       "set GMOCK_CATCH_LEAKED_MOCKS=0."};
    }
    // The test around the law may have mocks too, which a worker that runs no case will show.
    if (*mocks > 0 && !mocks_of_test_) mocks_of_test_ = dismiss();
    if (*mocks <= mocks_of_test_.value_or(0)) return {};
    has_leaked_mock_ = true;
    return Fault{Fault::Kind::crash, "a leaked mock object"};
  }

  void run_once(const Input& input, const Request& request, Outcome& outcome) {
    const auto order = [&](std::uint64_t last_change) {
      return encode(input, request, last_change);
    };
    if (const auto answer = worker().ask(Channel::one_case, order(0), request.quiet)) {
      decode(*answer, outcome);
      worker_->has_run_body = worker_->has_run_body || outcome.called_law;
    } else {
      outcome = believed(worker_->remains);
      // A large case is sent only in part. It is run again as far as its last change.
      if (const std::uint64_t last_change = channel().unsent_change; last_change > 0) {
        retire();
        if (!worker().ask(Channel::one_case, order(last_change), true)) {
          outcome.shown = std::move(worker_->remains.shown);
          if (outcome.record.size() < worker_->remains.record.size())
            outcome.record = std::move(worker_->remains.record);
        }
      }
    }
    if (outcome.verdict == Verdict::failed) {
      retire();
    } else if (outcome.called_law &&
               (has_process_for_each_case() || (copies_ && !request.routine))) {
      if (const auto leak = retire()) outcome.verdict = Verdict::failed, outcome.fault = *leak;
    }
  }

  Outcome believed(const Outcome& crash) const {
    if (plan_.copies_anyway && crash.ending.starts_with(hang_label))
      throw NoWorker("a case ended in " + crash.ending +
                     ", but in a copy of the process that lacks its other threads");
    return crash;
  }

  WorkerPlan plan_;
  bool copies_;
  platform::SharedMemory memory_;
  std::unique_ptr<Worker> worker_;
  std::optional<Fault> late_fault_;
  std::optional<std::size_t> mocks_of_test_;
  bool has_leaked_mock_ = false;
};

}  // namespace

std::vector<std::string> arguments_for(const Place& place) {
  std::vector<std::string> arguments{platform::startup().arguments[0]};
  arguments.insert(arguments.end(), place.own_arguments.begin(), place.own_arguments.end());
  arguments.insert(arguments.end(), place.selection.begin(), place.selection.end());
  return arguments;
}

std::chrono::milliseconds patience_for_now(std::chrono::milliseconds most) {
  const auto age =
      std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - platform::startup().time);
  return std::min<std::chrono::milliseconds>(
      5s + 3 * age, std::max<std::chrono::milliseconds>(most, longest_wait));
}

std::unique_ptr<Executor> in_workers(WorkerPlan plan) {
  const bool copies =
      plan.law != nullptr &&
      (plan.copies_anyway || (!platform::sanitizers_hold_back() && platform::can_be_copied()));
  if (!copies && platform::has_used_up_input())
    throw NoWorker("a fresh start of the program would lack what it has read from standard input");
  try {
    return std::make_unique<InWorkers>(std::move(plan), copies);
  } catch (const std::system_error& error) {
    throw NoWorker(std::string("no process can be started (") + error.what() + ")");
  }
}

std::unique_ptr<Executor> untouched_copies(const Definition& law, WorkerRules rules) {
  if (!platform::can_be_copied() || platform::sanitizers_hold_back()) return nullptr;
  rules.isolates = true;
  try {
    return in_workers({.law = &law, .rules = rules, .stays_untouched = true});
  } catch (const NoWorker&) {
    return nullptr;
  }
}

std::unique_ptr<Executor> untouched_starts(WorkerPlan plan) {
  plan.law = nullptr;
  plan.rules.isolates = plan.stays_untouched = true;
  return in_workers(std::move(plan));
}

Outcome run_in_existing(Channel& channel, int process, const Input& input) {
  channel.rules.case_time_limit = 2s;
  channel.is_called = true;
  Worker worker(channel, std::make_unique<Process>(process));
  worker.await_hello(2s);
  const auto answer =
      worker.ask(Channel::one_case, encode(input, Request{}, std::uint64_t{0}), true);
  return answer ? Decoder{*answer}.take<Outcome>() : worker.remains;
}

}  // namespace lawful::detail
