// The executor that runs cases on the calling thread. A worker uses it too.
#include <xxhash.h>

#include <algorithm>
#include <cstdio>
#include <set>
#include <utility>

#include "execute/case_threads.h"
#include "execute/executor.h"
#include "execute/tracer.h"
#include "execute/worker.h"
#include "lawful/detail/byte_chooser.h"
#include "lawful/detail/case_context.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/random_chooser.h"
#include "lawful/detail/record_chooser.h"
#include "lawful/detail/run.h"

namespace lawful::detail {
namespace {

using Audit = InProcessPlan::Audit;

// ---- A generated case has one of two choosers, by its index ----

template <class Use>
void with_chooser(const Input& input, std::uint64_t index, Use use) {
  if (is_enumerated(index)) {
    EnumeratingChooser chooser;
    use(chooser);
  } else {
    RandomChooser chooser(&input.pool);
    use(chooser);
  }
}

void start(RandomChooser& chooser, std::uint64_t seed, std::uint64_t index) {
  chooser.start(seed, index);
}
void start(EnumeratingChooser& chooser, std::uint64_t /*seed*/, std::uint64_t index) {
  chooser.start(index);
}

// False if the choices made no case.
bool end_case(RandomChooser& /*chooser*/, Findings& /*findings*/) { return true; }
bool end_case(EnumeratingChooser& chooser, Findings& findings) { return chooser.finish(findings); }

void keep_lengths(RandomChooser& chooser) { chooser.keep_lengths(); }
void keep_lengths(EnumeratingChooser& /*chooser*/) {}

LengthsByWidth lengths_tried(const RandomChooser& chooser) { return chooser.lengths_tried(); }
LengthsByWidth lengths_tried(const EnumeratingChooser& /*chooser*/) { return {}; }

// Such generators may well call the code under test. The others would only add edges of their own.
bool call_users_functions(const std::vector<Handle>& gens) {
  std::vector<const Generator*> all;
  all.reserve(gens.size());
  for (const Handle& gen : gens) all.push_back(&gen.generator());
  std::set<const Generator*> seen;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (all[at]->layout == Layout::function) return true;
    if (seen.insert(all[at]).second) std::ranges::copy(all[at]->parts(), std::back_inserter(all));
  }
  return false;
}

std::uint64_t fingerprint_of(const Interleaving& interleaving) {
  return XXH3_64bits(interleaving.switches.data(), interleaving.switches.size() * sizeof(Switch));
}

class InProcess final : public Executor {
 public:
  InProcess(const Definition& law, InProcessPlan plan)
      : law_(law),
        plan_(std::move(plan)),
        context_(law),
        taken_(plan_.take_position ? plan_.take_position() : nullptr),
        position_(taken_ ? *taken_ : own_position_),
        leaked_(plan_.audit == Audit::never ? 0 : platform::measure_leaks(true)) {}

  void run(const Input& input, const Request& request, Outcome& outcome,
           const Gate* gate) override {
    outcome = {.record = std::move(outcome.record)};
    using enum Input::Kind;
    if (input.kind == token && has_switches(input.record))
      return run(with_switches_apart(input), request, outcome, gate);
    if (input.kind == bytes) {
      ByteChooser chooser(input.bytes);
      Source source(chooser, &outcome.record);
      take_down(source, input, request, outcome, gate, [] { return true; });
    } else if (input.kind == candidate || (input.kind == guided && !input.record.empty())) {
      using enum RecordChooser::Purpose;
      RecordChooser chooser(input.record, input.kind == guided ? mutating : shrinking);
      Source source(chooser, &outcome.record);
      take_down(source, input, request, outcome, gate, [] { return true; });
    } else if (input.kind == retraced) {
      if (std::optional<shrink::Record> record = retrace(input))
        return run({.kind = token, .record = std::move(*record), .schedule = input.schedule},
                   request, outcome, gate);
      outcome = {.verdict = Verdict::not_run, .misfit = true};
    } else if (input.kind == token) {
      RecordChooser chooser(input.record, RecordChooser::Purpose::replaying);
      Source source(chooser, &outcome.record);
      take_down(source, input, request, outcome, gate,
                [&] { return !chooser.misfit() && !chooser.has_spare_arguments(); });
      // A failure may come before the last recorded draw, and a generator may throw half way.
      const bool thrown =
          outcome.verdict == Verdict::failed && outcome.fault.kind == Fault::Kind::generator;
      outcome.misfit = outcome.misfit || (chooser.misfit() && !thrown) ||
                       outcome.verdict == Verdict::discarded ||
                       (outcome.verdict == Verdict::passed && chooser.has_leftovers());
    } else {
      if (input.kind == generated) position_.index.store(input.index, std::memory_order_relaxed);
      with_chooser(input, input.index, [&](auto& chooser) {
        Source source(chooser, &outcome.record);
        start(chooser, input.seed, input.index);
        take_down(source, input, request, outcome, gate, [] { return true; });
        end_case(chooser, outcome.findings);
        outcome.findings.is_partial =
            outcome.findings.is_partial || outcome.interleaving.may_vary();
        if (outcome.verdict == Verdict::passed) keep_lengths(chooser);
        outcome.lengths = lengths_tried(chooser);
      });
    }
    const std::optional<Fault> late = find_late_fault(Audit::after_each_call);
    if (late && outcome.called_law && outcome.verdict != Verdict::failed) fail(outcome, *late);
  }

  void run(const Input& input, const Stretch& stretch, Tally& tally) override {
    with_chooser(input, stretch.first, [&](auto& chooser) {
      Source source(chooser, nullptr);
      const Call call(*this, source, law_.gens.data(), nullptr);
      run_fast(chooser, input.seed, stretch, tally);
      tally.add(lengths_tried(chooser));
    });
    label_counts_.resize(context_.label_names().size());
    for (std::size_t label = 0; label < label_counts_.size(); ++label)
      tally.labels[context_.label_names()[label]] += label_counts_[label];
    for (const auto& [rejection, count] : discards_)
      tally.discard_sources[describe(rejection)] += count;
    label_counts_.clear();
    discards_.clear();
    const std::optional<Fault> late = find_late_fault(Audit::after_each_call);
    if (late && !tally.fault) tally.add(position_.index, {Verdict::failed, *late});
  }

  void trace(const Input& input, bool logs, Trace& trace) override {
    if (!tracer_) {
      tracer_.emplace();
      watches_generators_ = call_users_functions(law_.gens);
    }
    if (input.record.empty()) {
      RandomChooser chooser(&input.pool);
      Source source(chooser, &trace.record);
      chooser.start(input.seed, input.index);
      trace_from(source, input, logs, trace);
    } else {
      mutant_.restart(input.record);
      Source source(mutant_, &trace.record);
      trace_from(source, input, logs, trace);
    }
    // An audit takes as long as thousands of cases, and a new leak mostly comes with a new path.
    owes_audit_ = trace.features.empty();
    if (!trace.fault && (!owes_audit_ || side_by_side_))
      trace.fault = find_late_fault(Audit::after_each_call);
  }

  std::optional<Fault> finish() override {
    side_by_side_ = is_side_by_side;
    return find_late_fault(Audit::at_finish);
  }

  std::unique_ptr<Executor> another() const override {
    return in_process(law_, {.take_position = plan_.take_position});
  }

  std::unique_ptr<Executor> sheltered(std::chrono::milliseconds limit) const override {
    WorkerPlan plan{.law = &law_, .copies_anyway = true};
    if (!platform::has_fork && plan_.way_to_law) plan = plan_.way_to_law();
    plan.rules.case_time_limit = limit;
    return in_workers(std::move(plan));
  }

  std::unique_ptr<Executor> untouched() const override { return untouched_copies(law_, {}); }

  std::optional<Fault> run_unrecorded(Source& source, const Input& input) {
    const Call call(*this, source, law_.gens.data(), nullptr);
    Outcome outcome;
    if (!run_case(input, interleaving_) || has_new_report()) conclude(outcome);
    return outcome.verdict == Verdict::failed ? std::optional(outcome.fault) : std::nullopt;
  }

 private:
  // The time for which the user's code is running.
  class Call {
   public:
    Call(InProcess& executor, Source& source, const Handle* gens,
         CaseContext::Description* description)
        : position_(executor.begin_call()), scope_(executor.context_, source, gens, description) {}
    Call(const Call&) = delete;
    ~Call() { beat(position_); }

   private:
    Position& position_;
    CaseContext::Scope scope_;
  };

  static void beat(Position& position) {
    position.beats.store(position.beats.load(std::memory_order_relaxed) + 1,
                         std::memory_order_relaxed);
  }

  Position& begin_call() {
    side_by_side_ = is_side_by_side;
    if (!side_by_side_) platform::rearm_sanitizers();
    beat(position_);
    return position_;
  }

  bool run_case(const Input& input, Interleaving& interleaving) {
    return is_scheduled_ ? run_scheduled(context_, schedule_of(input), interleaving)
                         : context_.run();
  }

  LAWFUL_DETAIL_NEVER_INLINE bool run_fresh_schedule(std::uint64_t seed, std::uint64_t index,
                                                     Tally& tally) {
    const bool simply_passed = run_scheduled(context_, fresh_schedule(seed, index), interleaving_);
    tally.findings.is_partial = tally.findings.is_partial || interleaving_.may_vary();
    if (context_.is_clean()) tally.add(index, interleaving_);
    return simply_passed;
  }

  template <class AnyChooser>
  void run_fast(AnyChooser& chooser, std::uint64_t seed, const Stretch& stretch, Tally& tally) {
    std::vector<std::size_t>& labels = context_.labels();
    Outcome outcome;
    context_.take_fingerprints(tally.counts_distinct());
    for (std::uint64_t number = 0; number < stretch.count; ++number) {
      const std::uint64_t index = stretch.index(number);
      position_.index.store(index, std::memory_order_relaxed);
      start(chooser, seed, index);
      const bool simply_passed =
          is_scheduled_ ? run_fresh_schedule(seed, index, tally) : context_.run();
      const bool is_case = end_case(chooser, tally.findings);
      if (!simply_passed || has_new_report()) [[unlikely]] {
        const Rejection rejection = conclude(outcome);
        add_scores(outcome.scores, tally.scores);
        if (outcome.verdict != Verdict::passed) {
          labels.clear();
          if (outcome.verdict != Verdict::discarded) {
            tally.add(index, outcome);
          } else if (is_case) {
            count_discard(rejection, tally);
          }
          if (tally.fault) return;
          continue;
        }
      }
      ++tally.passes;
      keep_lengths(chooser);
      if (tally.counts_distinct()) [[unlikely]] {
        tally.add_distinct(fingerprint_of(interleaving_) +
                           context_.fingerprint().value_or(
                               XXH3_64bits(chooser.log().data(), chooser.log().size_bytes())));
        context_.take_fingerprints(tally.counts_distinct());
      }
      if (labels.empty()) continue;
      label_counts_.resize(context_.label_names().size());
      for (const std::size_t label : labels) ++label_counts_[label];
      labels.clear();
    }
  }

  void trace_from(Source& source, const Input& input, bool logs, Trace& trace) {
    source.thaw();
    const Call call(*this, source, law_.gens.data(), nullptr);
    bool simply_passed = false;
    {
      const Source::Group root(source);
      const Tracer::Running running(*tracer_, logs);
      const auto watch = [&] { running.watch(); };
      const FunctionRef<void()> before_body = watch;
      watches_generators_ ? watch() : context_.call_before_body(before_body);
      simply_passed = run_case(input, interleaving_);
    }
    // A record lacks any value that a generator has refused, so it would not do the same again.
    tracer_->read(trace, source.rejection().reason == nullptr);
    trace.verdict = Verdict::passed;
    trace.fault.reset();
    trace.scores.clear();
    if (!simply_passed || has_new_report()) {
      conclude(of_trace_);
      trace.verdict = of_trace_.verdict;
      if (trace.verdict == Verdict::failed) trace.fault = of_trace_.fault;
      trace.scores.swap(of_trace_.scores);
    }
    context_.labels().clear();
  }

  // Nothing, if some generator has no way back from its value.
  std::optional<shrink::Record> retrace(const Input& input) {
    shrink::Record record{{}};
    beat(position_);
    const bool is_whole = law_.examples[input.index].retrace(law_.gens.data(), record);
    beat(position_);
    for (const std::size_t at :
         input.record.empty() ? shrink::Positions{} : shrink::children_of(input.record, 0)) {
      if (input.record[at].kind == Kind::draw)
        std::ranges::copy(shrink::subtree(input.record, at), std::back_inserter(record));
    }
    shrink::close(record, 0);
    return is_whole ? std::optional(std::move(record)) : std::nullopt;
  }

  void count_discard(const Rejection& rejection, Tally& tally) {
    ++tally.discards;
    for (auto& [known, count] : discards_) {
      if (known.reason == rejection.reason && known.place.line() == rejection.place.line() &&
          known.place.file_name() == rejection.place.file_name()) {
        ++count;
        return;
      }
    }
    discards_.emplace_back(rejection, 1);
  }

  // `fits` says, once the arguments have been generated, whether the source had the right ones.
  void take_down(Source& source, const Input& input, const Request& request, Outcome& outcome,
                 const Gate* gate, FunctionRef<bool()> fits) {
    const auto admits = [&] {
      outcome.misfit = !fits();
      if (outcome.misfit || !request.runs_body) return false;
      if (gate == nullptr) return true;
      shrink::close(outcome.record, 0);
      const bool admitted = (*gate)(outcome);
      outcome.record[0].size = shrink::unclosed;
      return admitted;
    };
    CaseContext::Description description{request, input.kind == Input::Kind::trial, outcome, admits,
                                         plan_.on_change};
    const auto& gens =
        input.kind == Input::Kind::example ? law_.examples[input.index].values : law_.gens;
    const Call call(*this, source, gens.data(), &description);
    {
      context_.take_fingerprints(request.routine);
      const Source::Group root(source);
      run_case(input, outcome.interleaving);
    }
    if (request.routine) {
      outcome.fingerprint = fingerprint_of(outcome.interleaving) +
                            context_.fingerprint().value_or(shrink::fingerprint(outcome.record));
      outcome.unheld_labels = context_.label_names();
    }
    context_.order_draws_of_threads();
    const Rejection rejection = conclude(outcome);
    if (outcome.verdict == Verdict::discarded) outcome.fault.message = describe(rejection);
    for (const std::size_t label : context_.labels())
      outcome.labels.push_back(context_.label_names()[label]);
    context_.labels().clear();
  }

  bool has_new_report() const {
    return platform::sanitizer_reports.load(std::memory_order_relaxed) != reports_;
  }

  // A sanitizer's report outweighs whatever else came of the case.
  Rejection conclude(Outcome& outcome) {
    try {
      const Rejection rejection = context_.conclude(outcome);
      if (has_new_report()) [[unlikely]] {
        reports_ = platform::sanitizer_reports;
        const Fault unnamed{Fault::Kind::crash, "a sanitizer's report"};
        fail(outcome, unless_in_doubt(platform::sanitizer_report().fault().value_or(unnamed)));
      }
      if (outcome.verdict == Verdict::failed) end_if_forked(outcome.fault);
      return rejection;
    } catch (Doubt& doubt) {
      doubt.index = position_.index;
      reports_ = platform::sanitizer_reports;
      context_.labels().clear();
      label_counts_.clear();
      discards_.clear();
      throw;
    }
  }

  // A child that the body has forked may throw its way out, and must not go on with the run.
  void end_if_forked(const Fault& fault) const {
    if (platform::process_id() == process_) return;
    std::fprintf(stderr, "A child process has left the body of a law. %s\n", fault.message.c_str());
    platform::exit_at_once(1);
  }

  // Looks for what has come in since the last case ended, and for harm that a case does without
  // failing.
  std::optional<Fault> find_late_fault(Audit now) {
    if (side_by_side_ || now == Audit::at_finish) {
      Outcome late;
      conclude(late);
      if (late.verdict == Verdict::failed) return late.fault;
    }
    if (plan_.audit == Audit::never ||
        (plan_.audit != now && !(now == Audit::at_finish && owes_audit_)))
      return std::nullopt;
    platform::check_heap();
    // Each check lists every leak so far.
    const std::uint64_t before = std::exchange(leaked_, platform::measure_leaks(leaked_ > 0));
    if (leaked_ <= before) return std::nullopt;
    return unless_in_doubt({Fault::Kind::crash, std::string(leak_label)});
  }

  Fault unless_in_doubt(Fault fault) const {
    if (side_by_side_) throw Doubt{std::move(fault)};
    return fault;
  }

  static void fail(Outcome& outcome, Fault fault) {
    outcome.verdict = Verdict::failed;
    outcome.fault = std::move(fault);
  }

  Position own_position_;
  const Definition& law_;
  InProcessPlan plan_;
  CaseContext context_;
  std::shared_ptr<Position> taken_;
  Position& position_;
  std::uint64_t leaked_;
  std::uint64_t reports_ = platform::sanitizer_reports;
  int process_ = platform::process_id();
  bool side_by_side_ = false;
  const bool is_scheduled_ = thread_control() != nullptr;
  Interleaving interleaving_;  // Of the latest case that is not taken down.
  std::optional<Tracer> tracer_;
  RecordChooser mutant_{{}, RecordChooser::Purpose::mutating};
  Outcome of_trace_;
  bool watches_generators_ = false;
  bool owes_audit_ = false;
  std::vector<std::uint64_t> label_counts_;
  std::vector<std::pair<Rejection, std::uint64_t>> discards_;
};

}  // namespace

std::unique_ptr<Executor> in_process(const Definition& law, InProcessPlan plan) {
  return std::make_unique<InProcess>(law, std::move(plan));
}

std::optional<Fault> try_bytes(const Law& law, std::string_view bytes) {
  ByteChooser chooser(bytes);
  Source source(chooser, nullptr);
  return InProcess(law.definition(), {})
      .run_unrecorded(source, {.kind = Input::Kind::bytes,
                               .bytes = thread_control() != nullptr ? std::string(bytes) : ""});
}

bool Watchdog::finds_hang(const Position& position, std::chrono::milliseconds limit) {
  const std::uint64_t index = position.index;
  const std::uint64_t beats = position.beats;
  const Clock::time_point now = Clock::now();
  if (index != index_ || beats != beats_) since_ = now;
  index_ = index;
  beats_ = beats;
  return limit.count() > 0 && beats % 2 == 1 && now - since_ > limit && position.index == index &&
         position.beats == beats;
}

std::string hang_text(std::chrono::milliseconds limit) {
  return std::string(hang_label) + " (no end within " + std::to_string(limit.count()) + " ms)";
}

}  // namespace lawful::detail
