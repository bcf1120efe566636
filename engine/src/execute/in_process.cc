// The executor that runs cases on the calling thread. A worker uses it too.
#include <xxhash.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "execute/executor.h"
#include "lawful/detail/byte_source.h"
#include "lawful/detail/case_context.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/random_source.h"
#include "lawful/detail/record_source.h"
#include "lawful/detail/run.h"

namespace lawful::detail {
namespace {

using Audit = InProcessPlan::Audit;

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
    if (input.kind == bytes) {
      ByteSource source(input.bytes, &outcome.record);
      take_down(source, input, request, outcome, gate, [] { return true; });
    } else if (input.kind == candidate) {
      RecordSource source(input.record, outcome.record, RecordSource::Purpose::shrinking);
      take_down(source, input, request, outcome, gate, [] { return true; });
    } else if (input.kind == token) {
      RecordSource source(input.record, outcome.record, RecordSource::Purpose::replaying);
      take_down(source, input, request, outcome, gate,
                [&] { return !source.misfit() && !source.has_spare_arguments(); });
      // A failure may come before the last recorded draw, and a generator may throw half way.
      const bool thrown =
          outcome.verdict == Verdict::failed && outcome.fault.kind == Fault::Kind::generator;
      outcome.misfit = outcome.misfit || (source.misfit() && !thrown) ||
                       outcome.verdict == Verdict::discarded ||
                       (outcome.verdict == Verdict::passed && source.has_leftovers());
    } else {
      if (input.kind == generated) position_.index.store(input.index, std::memory_order_relaxed);
      RandomSource source(&outcome.record, &input.pool);
      source.start(input.seed, input.index);
      take_down(source, input, request, outcome, gate, [] { return true; });
    }
    const std::optional<Fault> late = find_late_fault(Audit::after_each_call);
    if (late && outcome.called_law && outcome.verdict != Verdict::failed) fail(outcome, *late);
  }

  void run(const Input& input, const Stretch& stretch, Tally& tally) override {
    RandomSource source(nullptr, &input.pool);
    {
      const Call call(*this, source, law_.gens.data(), nullptr);
      run_fast(source, input.seed, stretch, tally);
    }
    for (std::size_t label = 0; label < label_counts_.size(); ++label) {
      if (label_counts_[label] > 0)
        tally.labels[context_.label_names()[label]] += label_counts_[label];
    }
    for (const auto& [rejection, count] : discards_)
      tally.discard_sources[describe(rejection)] += count;
    label_counts_.clear();
    discards_.clear();
    const std::optional<Fault> late = find_late_fault(Audit::after_each_call);
    if (late && !tally.fault) tally.add(position_.index, {Verdict::failed, *late});
  }

  std::optional<Fault> finish() override {
    side_by_side_ = is_side_by_side;
    return find_late_fault(Audit::at_finish);
  }

  std::unique_ptr<Executor> another() const override {
    return in_process(law_, {.take_position = plan_.take_position});
  }

  std::optional<Fault> run_unrecorded(Source& source) {
    const Call call(*this, source, law_.gens.data(), nullptr);
    Outcome outcome;
    if (!context_.run() || has_new_report()) conclude(outcome);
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

  void run_fast(RandomSource& source, std::uint64_t seed, Stretch stretch, Tally& tally) {
    std::vector<std::size_t>& labels = context_.labels();
    Outcome outcome;
    for (std::uint64_t index = stretch.first; stretch.count-- > 0; index += stretch.stride) {
      position_.index.store(index, std::memory_order_relaxed);
      source.start(seed, index);
      if (!context_.run() || has_new_report()) [[unlikely]] {
        const Rejection rejection = conclude(outcome);
        if (outcome.verdict != Verdict::passed) {
          labels.clear();
          outcome.verdict == Verdict::discarded ? count_discard(rejection, tally)
                                                : tally.add(index, outcome);
          if (tally.fault) return;
          continue;
        }
      }
      ++tally.passes;
      if (tally.distinct.size() <= Tally::few_distinct) [[unlikely]]
        tally.add_distinct(XXH3_64bits(source.log().data(), source.log().size_bytes()));
      if (labels.empty()) continue;
      label_counts_.resize(context_.label_names().size());
      for (const std::size_t label : labels) ++label_counts_[label];
      labels.clear();
    }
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
    const auto& gens = input.kind == Input::Kind::example ? law_.examples[input.index] : law_.gens;
    const Call call(*this, source, gens.data(), &description);
    {
      const Source::Group root(source);
      context_.run();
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
    if (plan_.audit != now) return std::nullopt;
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
  std::vector<std::uint64_t> label_counts_;
  std::vector<std::pair<Rejection, std::uint64_t>> discards_;
};

}  // namespace

std::unique_ptr<Executor> in_process(const Definition& law, InProcessPlan plan) {
  return std::make_unique<InProcess>(law, std::move(plan));
}

std::optional<Fault> try_bytes(const Law& law, std::string_view bytes) {
  ByteSource source(bytes, nullptr);
  return InProcess(law.definition(), {}).run_unrecorded(source);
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
