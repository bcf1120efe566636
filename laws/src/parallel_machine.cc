#include <algorithm>
#include <array>
#include <atomic>

#include "lawful/detail/case_context.h"
#include "lawful/detail/machine.h"
#include "race.h"

namespace lawful::detail {
namespace {

// A step, and when it began and ended by a counter that all the threads share. 0 is not yet.
struct TimedStep {
  std::unique_ptr<PlannedStep> plan;
  std::uint64_t began = 0;
  std::uint64_t ended = 0;
};

using Steps = std::vector<TimedStep>;
using Model = std::shared_ptr<void>;

constexpr std::size_t longest_prefix = 10;
constexpr std::size_t most_branches = 4;
// By the number of branches. These have 252, 1,680 and 2,520 interleavings.
constexpr std::array<std::size_t, most_branches + 1> longest_branch{0, 0, 5, 3, 2};

// For each branch, the number of its steps that an interleaving has taken.
using Progress = std::array<std::size_t, most_branches>;

class ParallelCase {
 public:
  ParallelCase(const Program& program, const ParallelSetting& setting)
      : program_(program),
        setting_(setting),
        context_(*CaseContext::own()),
        drawing_("steps", false),
        branches_(program.branches.value_or(2)) {
    const Source::Group parts(drawing_.source());
    fork_ =
        plan(prefix_, program.lengths.value_or(Lengths{0, longest_prefix}), setting.initial_model);
    for (Steps& branch : branches_)
      plan(branch, {0, longest_branch[branches_.size()]}, fork_.get());
  }

  void run() {
    if (drawing_.shows()) first_line_ = context_.value_count();
    describe();
    const bool can_race = std::ranges::count(branches_, false, &Steps::empty) > 1;
    std::vector<std::size_t> lengths;
    lengths.reserve(branches_.size());
    for (const Steps& branch : branches_) lengths.push_back(branch.size());
    Race race(std::move(lengths));
    for (std::uint64_t round = 0; round < (can_race ? rounds() : 1) && context_.is_clean();
         ++round) {
      const Scheduled scheduled;
      setting_.with_system([&](void* system) { run_round(race, system, round); });
    }
    if (can_race) label(has_overlapped_ ? overlap_label : no_overlap_label);
    describe();
    if (context_.is_clean()) return;
    note("The model after the prefix: ", setting_.show_model(fork_.get()).text());
    for (const std::string& line : order_in_time()) note(line);
    // The race may never be seen again, so a case that is not being taken down says it all now.
    if (context_.is_routine()) context_.add_to_fault(history());
  }

 private:
  // Left to the system, a race shows in only some rounds. One that is being shrunk or replayed gets
  // many more.
  std::uint64_t rounds() const {
    if (thread_control() == nullptr)
      return context_.is_routine() ? Race::rounds_of_each_kind : 1000;
    return context_.is_routine() || thread_control()->next_thread() != 0 ? 1 : 20;
  }

  Model after(const PlannedStep& step, const void* model) const {
    Model next = setting_.copy_model(model);
    step.update(next.get());
    return next;
  }

  // Returns the model after the steps.
  Model plan(Steps& steps, Lengths lengths, const void* start) {
    Source& source = drawing_.source();
    Model model = setting_.copy_model(start);
    const bool has_preconditions = std::ranges::any_of(
        program_.commands, [](const auto& command) { return command->has_precondition; });
    for (Source::Attempts attempts(source, lengths); attempts.more();) {
      bool valid = false;
      {
        const Source::Branch branch(source, program_.alternatives());
        const Source::Group arguments(source);
        steps.push_back({program_.commands[branch.index]->plan(drawing_, model.get())});
        valid = steps.back().plan && steps.back().plan->admitted(model.get()) &&
                (!fork_ || !has_preconditions || every_order_is_valid(fork_.get(), {}));
        if (valid) label(program_.commands[branch.index]->name);
      }
      valid ? steps.back().plan->update(model.get()) : steps.pop_back();
      attempts.keep(valid);
    }
    return model;
  }

  const TimedStep* next_of(std::size_t branch, const Progress& done) const {
    return done[branch] < branches_[branch].size() ? &branches_[branch][done[branch]] : nullptr;
  }

  static Progress further(Progress done, std::size_t branch) { return ++done[branch], done; }

  // These two walk the interleavings that go on from `done`.
  bool every_order_is_valid(const void* model, const Progress& done) const {
    for (std::size_t branch = 0; branch < branches_.size(); ++branch) {
      const TimedStep* step = next_of(branch, done);
      if (step != nullptr &&
          !(step->plan->admitted(model) &&
            every_order_is_valid(after(*step->plan, model).get(), further(done, branch))))
        return false;
    }
    return true;
  }

  // A step that ended before another began must come before it.
  bool some_order_fits(const void* model, const Progress& done) const {
    constexpr std::uint64_t never = ~std::uint64_t{0};
    std::uint64_t first_end = never;
    for (std::size_t branch = 0; branch < branches_.size(); ++branch) {
      if (const TimedStep* step = next_of(branch, done))
        first_end = std::min(first_end, step->ended);
    }
    for (std::size_t branch = 0; branch < branches_.size(); ++branch) {
      const TimedStep* step = next_of(branch, done);
      if (step != nullptr && step->began < first_end && step->plan->fits(model) &&
          some_order_fits(after(*step->plan, model).get(), further(done, branch)))
        return true;
    }
    return first_end == never;
  }

  // The fences make the order real. ThreadSanitizer does not take them for the system's own
  // synchronisation, as it would a stronger increment.
  std::uint64_t tick() {
    const Unscheduled unscheduled;
    std::atomic_thread_fence(std::memory_order_seq_cst);
    const std::uint64_t now = clock_.fetch_add(1, std::memory_order_relaxed);
    std::atomic_thread_fence(std::memory_order_seq_cst);
    return now;
  }

  void run_round(Race& race, void* system, std::uint64_t round) {
    for (Steps& branch : branches_) {
      for (TimedStep& step : branch) step.began = step.ended = 0, step.plan->forget();
    }
    if (!run_prefix(system)) return;
    if (const std::uint32_t next = thread_control() ? thread_control()->next_thread() : 0) {
      first_thread_ = next;
      describe();
    }
    const auto run_step = [&](std::size_t branch, std::size_t at) {
      TimedStep& step = branches_[branch][at];
      step.began = tick();
      step.plan->run(system);
      step.ended = tick();
    };
    race.run(run_step, round);
    const Unscheduled unscheduled;
    for (const Steps& branch : branches_) {
      for (const TimedStep& step : branch) has_overlapped_ |= step.ended > step.began + 1;
    }
    if (!some_order_fits(fork_.get(), {})) {
      fail_case({.label = "interleaving",
                 .message = "No order of the threads' steps fits both the model and the order in "
                            "which they ran."});
    }
  }

  bool run_prefix(void* system) {
    const Model model = setting_.copy_model(setting_.initial_model);
    for (const TimedStep& step : prefix_) {
      step.plan->run(system);
      const Unscheduled unscheduled;
      if (!step.plan->fits(model.get())) {
        fail_case({.label = "prefix",
                   .message = "The check of " + step.plan->text() + " failed in the prefix."});
        return false;
      }
      step.plan->update(model.get());
    }
    return true;
  }

  std::string thread_of(std::size_t branch) const {
    return "thread " + std::to_string(first_thread_ + branch);
  }

  std::vector<std::string> lines() const {
    std::vector<std::string> all;
    all.reserve(prefix_.size());
    for (const TimedStep& step : prefix_) all.push_back(step.plan->text());
    for (std::size_t branch = 0; branch < branches_.size(); ++branch) {
      for (const TimedStep& step : branches_[branch])
        all.push_back(thread_of(branch) + ": " + step.plan->text());
    }
    return all;
  }

  // Leaves out what follows from the order within each thread.
  std::vector<std::string> order_in_time() const {
    std::vector<std::string> all;
    for (std::size_t later = 0; later < branches_.size(); ++later) {
      for (std::size_t earlier = 0; earlier < branches_.size(); ++earlier) {
        std::ptrdiff_t told = 0;
        for (std::size_t at = 0; at < branches_[later].size() && earlier != later; ++at) {
          const auto before = std::ranges::count_if(branches_[earlier], [&](const TimedStep& step) {
            return step.ended != 0 && step.ended < branches_[later][at].began;
          });
          if (before <= told) continue;
          all.push_back("Step " + std::to_string(told = before) + " of " + thread_of(earlier) +
                        " ended before step " + std::to_string(at + 1) + " of " + thread_of(later) +
                        " began.");
        }
      }
    }
    return all;
  }

  std::string history() const {
    std::string text = "\nThe steps that failed:";
    for (const auto& part : {lines(), order_in_time()}) {
      for (const std::string& line : part) text += "\n  " + line;
    }
    return text;
  }

  void describe() {
    if (!drawing_.shows()) return;
    const Unscheduled unscheduled;
    context_.drop_values(first_line_);
    for (const std::string& line : lines()) drawing_.show("", {line});
  }

  const Program& program_;
  const ParallelSetting& setting_;
  CaseContext& context_;
  Drawing drawing_;
  Steps prefix_;
  std::vector<Steps> branches_;
  Model fork_;
  std::atomic<std::uint64_t> clock_ = 1;
  bool has_overlapped_ = false;
  std::size_t first_line_ = 0;
  std::size_t first_thread_ = 1;
};

}  // namespace

Law as_racy(const Law& law) {
  Definition definition = law.definition();
  definition.is_racy = true;
  return Law(std::move(definition));
}

void run_in_parallel(const Program& program, const ParallelSetting& setting) {
  ParallelCase(program, setting).run();
}

}  // namespace lawful::detail

lawful::detail::Branches lawful::branches(std::size_t count) {
  if (count < 2 || count > detail::most_branches)
    throw Misuse("branches(" + show(count) + ") needs a number from 2 to 4.");
  return {count};
}
