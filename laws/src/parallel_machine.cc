#include <array>
#include <atomic>
#include <exception>
#include <thread>

#include "lawful/detail/case_context.h"
#include "lawful/detail/machine.h"
#include "lawful/detail/random.h"

namespace lawful::detail {
namespace {

using Steps = std::vector<std::unique_ptr<PlannedStep>>;
using Model = std::shared_ptr<void>;

constexpr std::size_t longest_prefix = 10;
constexpr std::size_t longest_branch = 5;  // Two of these have 252 interleavings.

// A race shows in only some runs. One that is being shrunk or replayed gets many more.
constexpr int rounds_for_a_fresh_case = 4;
constexpr int rounds_for_a_suspect = 1000;

// A second thread, which starts each of its jobs at the same instant as the first starts its own.
class Partner {
 public:
  explicit Partner(Steps& steps) : thread_([this, &steps] { serve(steps); }) {}
  Partner(const Partner&) = delete;
  ~Partner() { stage_ = over; }

  void race(Steps& own, void* system, int round) {
    system_ = system;
    stage_ = offered;
    await(ready);
    stage_ = started;
    // The partner sees that late, by a time that only trying can match.
    for (auto delay = Random(static_cast<std::uint64_t>(round)).below(400); delay > 0; --delay) {
      std::atomic_signal_fence(std::memory_order_seq_cst);
    }
    const std::exception_ptr own_fault = run(own, system);
    await(idle);
    if (own_fault || fault_) std::rethrow_exception(own_fault ? own_fault : fault_);
  }

 private:
  enum Stage : std::uint8_t { idle, offered, ready, started, over };

  static std::exception_ptr run(Steps& steps, void* system) {
    try {
      for (const auto& step : steps) step->run(system);
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }

  bool await(Stage wanted) const {
    constexpr int spins = 2000;
    for (int spin = 0; stage_ != wanted; spin = std::min(spin + 1, spins)) {
      if (stage_ == over) return false;
      if (spin == spins) std::this_thread::yield();
    }
    return true;
  }

  void serve(Steps& steps) {
    while (await(offered)) {
      stage_ = ready;
      await(started);
      fault_ = run(steps, system_);
      stage_ = idle;
    }
  }

  std::atomic<Stage> stage_ = idle;
  void* system_ = nullptr;
  std::exception_ptr fault_;
  std::jthread thread_;
};

class Race {
 public:
  Race(const Program& program, const ParallelSetting& setting)
      : program_(program), setting_(setting), drawing_("steps", false) {
    const Source::Group parts(drawing_.source());
    fork_ =
        plan(prefix_, program.lengths.value_or(Lengths{0, longest_prefix}), setting.initial_model);
    for (Steps& branch : branches_) plan(branch, {0, longest_branch}, fork_.get());
  }

  void run() {
    if (drawing_.shows()) first_line_ = CaseContext::own()->value_count();
    describe();
    const int rounds = branches_[0].empty() || branches_[1].empty() ? 1
                       : CaseContext::own()->is_routine()           ? rounds_for_a_fresh_case
                                                                    : rounds_for_a_suspect;
    Partner partner(branches_[1]);
    for (int round = 0; round < rounds && case_is_clean(); ++round) {
      setting_.with_system([&](void* system) {
        if (!run_prefix(system)) return;
        partner.race(branches_[0], system, round);
        if (!some_order_fits(fork_.get(), 0, 0))
          fail_case({.label = "interleaving",
                     .message = "No interleaving of the two threads fits the model."});
      });
    }
    describe();
    if (drawing_.shows())
      note("The model after the prefix: ", setting_.show_model(fork_.get()).text());
  }

 private:
  Model after(const PlannedStep& step, const void* model) const {
    Model next = setting_.copy_model(model);
    step.update(next.get());
    return next;
  }

  // Returns the model after the steps.
  Model plan(Steps& steps, Lengths lengths, const void* start) {
    Source& source = drawing_.source();
    Model model = setting_.copy_model(start);
    for (Source::Attempts attempts(source, lengths); attempts.more();) {
      bool valid = false;
      {
        const Source::Branch branch(source, program_.alternatives());
        const Source::Group arguments(source);
        steps.push_back(program_.commands[branch.index]->plan(drawing_, model.get()));
        valid = steps.back() && steps.back()->admitted(model.get()) &&
                (!fork_ || every_order_is_valid(fork_.get(), 0, 0));
        if (valid) label(program_.commands[branch.index]->name);
      }
      valid ? steps.back()->update(model.get()) : steps.pop_back();
      attempts.keep(valid);
    }
    return model;
  }

  // These two walk the interleavings that go on from step i of one branch and step j of the other.
  bool every_order_is_valid(const void* model, std::size_t i, std::size_t j) const {
    const auto valid = [&](const Steps& branch, std::size_t at, std::size_t next_i,
                           std::size_t next_j) {
      return at == branch.size() ||
             (branch[at]->admitted(model) &&
              every_order_is_valid(after(*branch[at], model).get(), next_i, next_j));
    };
    return valid(branches_[0], i, i + 1, j) && valid(branches_[1], j, i, j + 1);
  }

  bool some_order_fits(const void* model, std::size_t i, std::size_t j) const {
    const auto fits = [&](const Steps& branch, std::size_t at, std::size_t next_i,
                          std::size_t next_j) {
      return at < branch.size() && branch[at]->fits(model) &&
             some_order_fits(after(*branch[at], model).get(), next_i, next_j);
    };
    return (i == branches_[0].size() && j == branches_[1].size()) ||
           fits(branches_[0], i, i + 1, j) || fits(branches_[1], j, i, j + 1);
  }

  bool run_prefix(void* system) {
    const Model model = setting_.copy_model(setting_.initial_model);
    for (const auto& step : prefix_) {
      step->run(system);
      if (!step->fits(model.get())) {
        fail_case({.label = "prefix",
                   .message = "The check of " + step->text() + " failed in the prefix."});
        return false;
      }
      step->update(model.get());
    }
    return true;
  }

  void describe() {
    if (!drawing_.shows()) return;
    CaseContext::own()->drop_values(first_line_);
    for (const auto& step : prefix_) drawing_.show("", {step->text()});
    for (int thread = 0; const Steps& branch : branches_) {
      const std::string name = "thread " + std::to_string(++thread) + ": ";
      for (const auto& step : branch) drawing_.show("", {name + step->text()});
    }
  }

  const Program& program_;
  const ParallelSetting& setting_;
  Drawing drawing_;
  Steps prefix_;
  std::array<Steps, 2> branches_;
  Model fork_;
  std::size_t first_line_ = 0;
};

}  // namespace

Law as_racy(const Law& law) {
  Definition definition = law.definition();
  definition.is_racy = true;
  return Law(std::move(definition));
}

void run_in_parallel(const Program& program, const ParallelSetting& setting) {
  Race(program, setting).run();
}

}  // namespace lawful::detail
