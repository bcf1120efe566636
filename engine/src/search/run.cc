#include "search/run.h"

#include <xxhash.h>

#include <algorithm>
#include <mutex>
#include <random>

#include "execute/case_threads.h"
#include "execute/worker.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/run.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"
#include "report/interleaving.h"
#include "search/first_uses.h"
#include "search/generated_cases.h"
#include "search/given_cases.h"
#include "search/investigation.h"
#include "search/schedules.h"
#include "search/survey.h"

namespace lawful::detail {
namespace {

// Only such a failure can be the one that is known. Any other means that the law tested nothing.
bool is_the_codes_fault(const Result& result) {
  const bool failed = result.status == Status::falsified || result.status == Status::error ||
                      result.status == Status::flaky;
  return failed && result.fault.kind != Fault::Kind::generator &&
         result.fault.kind != Fault::Kind::misuse;
}

// Threads that were made to leave a law's functions may have left a shared object half changed.
void tell_of_earlier_standstill(Result& result) {
  static std::mutex mutex;
  static std::string law;
  const std::lock_guard lock(mutex);
  if (!law.empty() && law != result.law && is_the_codes_fault(result)) {
    add_remark(result,
               "Earlier in this process, " + law +
                   " came to a standstill. If the two laws share anything, run this one alone.");
  }
  if (result.fault.label == deadlock_label || result.fault.label == livelock_label)
    law = result.law;
}

class Run {
 public:
  Run(const Outline& law, const Plan& plan, Executor& executor, Observer& observer, Result& result)
      : law_(law),
        plan_(plan),
        options_(plan.options),
        executor_(executor),
        observer_(observer),
        result_(result),
        untouched_(plan, executor) {}

  void go() {
    given_ = given_cases(law_, plan_);
    if (plan_.death) return take_up(*plan_.death);
    for (const Given& given : given_) {
      if (!run_given(given)) return;
    }
    if (plan_.only) return finish({given_[0].origin, given_[0].input});

    if (plan_.ends_after_given) {
      skipped_.reset();  // The fuzzer's inputs are still to come.
      return given_.empty() ? void() : finish({given_.back().origin, given_.back().input});
    }
    if (file_count() > 0)
      add_remark(result_, "Files that passed: " + show(file_count() - discarded_files_) + " (" +
                              show(discarded_files_) + " discarded).");

    Whereabouts random{.input = {.pool = law_.pool}};
    if (std::uint64_t trials = 0; law_.surveys) {
      if (const auto failed = survey(executor_, observer_, random.input.pool, trials)) {
        result_.cases = trials;
        return investigate(*failed);
      }
    }
    for (std::size_t i = 0; i < plan_.saved.size(); ++i) {
      const SavedCase& saved = plan_.saved[i];
      if (saved.token.empty() &&
          !run_given({Origin::saved,
                      {.index = saved.index, .seed = saved.seed, .pool = random.input.pool},
                      i}))
        return;
    }
    const std::string key = law_.key();
    random.input.seed = XXH3_64bits_withSeed(key.data(), key.size(), result_.seed);
    run_generated(random);
  }

  bool has_failure() const { return has_failure_; }

 private:
  std::size_t file_count() const {
    return law_.example_files.size() -
           static_cast<std::size_t>(std::ranges::count(law_.example_files, ""));
  }

  // False if it ends the run.
  bool run_given(const Given& given) {
    result_.origin = given.origin;
    Whereabouts here{given.origin, given.input};
    observer_.at(here);
    const bool replaying = given.origin == Origin::replayed;
    const auto announce = [&](const Outcome& so_far) {
      return observer_.replaying(so_far.shown), true;
    };
    const Executor::Gate gate = announce;
    Outcome outcome;
    executor_.run(given.input, {}, outcome, replaying ? &gate : nullptr);
    for (std::uint64_t runs = 1; runs < options_.repeats && outcome.verdict == Verdict::passed;
         ++runs)
      executor_.run(given.input, {}, outcome);
    const std::string doubt = try_harder(given, outcome);
    observer_.ran(outcome, given.origin);

    const bool failed = outcome.verdict == Verdict::failed;
    if (given.origin == Origin::saved) {
      if (!failed && outcome.verdict != Verdict::skipped && doubt.empty())
        observer_.saved_case_passed(given.number, outcome.misfit);
    } else if (outcome.misfit) {
      throw Misuse(given.name +
                   " is stale: it no longer fits the law's generators, draws or preconditions.");
    } else if (outcome.verdict == Verdict::discarded && given.origin == Origin::example) {
      // A folder of real inputs may well hold some that the law has no use for, but not only such.
      if (!law_.example_files[given.input.index].empty() && ++discarded_files_ < file_count())
        return true;
      throw Misuse(given.name + " tests nothing, as it is discarded by " + outcome.fault.message +
                   ".");
    } else if (outcome.verdict == Verdict::discarded) {
      skipped_ = "The input is discarded by " + outcome.fault.message + ".";
    } else if (outcome.verdict == Verdict::skipped) {
      skipped_ = outcome.fault.message;
    }
    if (plan_.only) {
      result_.cases = 1;
      adopt(law_, outcome, result_);
      if (failed) result_.final_case.threads = describe(outcome.interleaving);
      if (!doubt.empty())
        result_.status = Status::insufficient_coverage, result_.token = plan_.only->text;
    }
    if (!doubt.empty()) {
      // The failure that it stands for may well still be there, so the law cannot pass.
      const std::string reason = given.name + " has passed, but that says little. " + doubt;
      (plan_.only ? result_.remark : skipped_.emplace()) = reason;
    }
    if (failed && !replaying) {
      // Choices that were made to fit are the case now.
      if (outcome.misfit) here.input.record = outcome.record;
      if (outcome.interleaving.threads > 0)
        here.input.schedule = schedule_like(outcome.interleaving, 0);
      here.fault = outcome.fault;
      investigate(here);
    }
    return !failed;
  }

  // Gives a race its chance to show. Returns why a pass means nothing, if it does.
  std::string try_harder(const Given& given, Outcome& outcome) {
    if (outcome.verdict != Verdict::passed || outcome.misfit || given.origin == Origin::fuzzed)
      return "";
    bool may_have_raced = false;
    const auto fails = [&](const Outcome& each) {
      may_have_raced = may_have_raced || std::ranges::count(each.labels, no_overlap_label) == 0;
      return each.verdict == Verdict::failed;
    };
    Outcome other = outcome;
    try_other_schedules(law_, executor_, given.input, {.quiet = true}, other, fails);
    if (given.origin != Origin::example && !fails(other) && other.interleaving.may_vary() &&
        untouched_.executor() != nullptr) {
      try_other_schedules(law_, *untouched_.executor(), given.input, {.quiet = true}, other, fails,
                          first_use_tries);
      needs_untouched_ = fails(other);
    }
    if (other.verdict == Verdict::failed) return outcome = std::move(other), "";
    if (has_switches(given.input.record) && thread_control() == nullptr)
      return "It has a schedule, which needs a program built with lawful_instrument(THREADS).";
    return law_.is_racy && !may_have_raced ? no_overlap : "";
  }

  void run_generated(Whereabouts& random) {
    result_.origin = Origin::generated;
    observer_.at(random);
    std::vector<Input> seeds;
    for (const Given& given : given_) {
      if (given.origin == Origin::example)
        seeds.push_back({Input::Kind::retraced, given.input.index});
      if (given.origin == Origin::pinned) seeds.push_back(given.input);
    }
    Guidance& guidance =
        guidance_.emplace(options_, random.input, std::move(seeds), executor_, observer_);
    if (thread_control() != nullptr) thread_control()->forget_code();
    GeneratedCases cases(law_, plan_, random.input, executor_, observer_, guidance);
    const Tally& tally = cases.run(result_);
    if (guidance.latest().fault) return investigate(guidance.latest());
    random.input.index = cases.last_index();
    random.fault = tally.fault;
    if (!tally.fault && (tally.scheduled > 0 || !tally.uncontrolled.empty()) && result_.passed())
      run_first_uses(tally, random);
    random.fault ? investigate(random) : finish(random);
  }

  // Sets `random` to a case that fails, if one does.
  void run_first_uses(const Tally& tally, Whereabouts& random) {
    Executor* const untouched = untouched_.executor();
    const std::chrono::seconds time(plan_.is_seeded ? 10 : 1);
    const auto failure = untouched != nullptr
                             ? race_for_first_uses(*untouched, executor_, random.input, tally, time)
                             : std::nullopt;
    if (!failure) return add_remark(result_, untouched_.remark());
    random = failure->whereabouts;
    needs_untouched_ = failure->needs_untouched;
  }

  // No case has failed so far, and `last` is the last.
  void finish(Whereabouts last) {
    observer_.at(last);
    if ((last.fault = executor_.finish())) {
      if (last.origin != Origin::replayed) return investigate(last);
      result_.status = last.fault->kind == Fault::Kind::claim ? Status::falsified : Status::error;
      result_.fault = *last.fault;
    } else if (skipped_ && result_.status != Status::exhausted &&
               result_.status != Status::insufficient_coverage) {
      result_.status = Status::skipped;
      result_.remark = *skipped_;
    }
  }

  void take_up(const Death& death) {
    Whereabouts here = death.whereabouts;
    if (!here.fault) here.fault = death.cause;
    if (plan_.only || here.input.kind == Input::Kind::trial)
      result_.cases = plan_.only ? 1 : here.input.seed + 1;
    investigate(here);
  }

  // Makes the counts lead up to the failing case.
  void locate(const Whereabouts& here, std::uint64_t cases, std::uint64_t discards) {
    result_.origin = here.origin;
    result_.rerun.first_case.reset();
    if (here.origin == Origin::example) result_.file = law_.example_files[here.input.index];
    if (here.origin == Origin::guided) {
      result_.guidance.cases = here.number;
      // Only a seed, or the lack of a duration, rules out a corpus that a dead process had loaded.
      const bool has_corpus = guidance_ ? guidance_->has_taken_saved_cases()
                                        : options_.duration.count() > 0 && !plan_.is_seeded;
      result_.rerun.guided_cases = has_corpus ? 0 : here.number;
    }
    if (!is_numbered(here)) return;
    result_.rerun.first_case = here.input.index;
    result_.exhaustive = false;
    if (is_enumerated(here.input.index)) {
      // After a death, nothing says how many came before it.
      result_.cases = plan_.death ? 0 : cases + 1;
      result_.discards = discards;
      result_.passed_over = 0;
      return;
    }
    if (cases + discards > here.input.index) cases = discards = 0;
    result_.cases = cases + 1;
    result_.discards = discards;
    result_.passed_over = here.input.index - cases - discards;
  }

  // A race may leave its mark on the process, after which anything fails, or nothing does. So a
  // case that has been shrunk here must fail in an untouched copy too, or it is shrunk again there.
  void investigate(const Whereabouts& here) {
    const Result before = result_;
    std::vector<Result::Other> others;
    if (!needs_untouched_) {
      const bool crashed = plan_.death || here.fault->kind == Fault::Kind::crash;
      const Outcome outcome = investigate_with(
          crashed && plan_.executor_for_crashes ? plan_.executor_for_crashes() : executor_, here);
      if (!outcome.interleaving.may_vary() || untouched_.executor() == nullptr || is_confirmed())
        return;
      Result unused;
      if (!Investigation(law_, options_, *untouched_.executor(), observer_, *here.fault, "", unused)
               .recurs_on(here.input))
        return;
      others = std::move(result_.others);
    }
    result_ = before;
    result_.others = std::move(others);
    investigate_with(*untouched_.executor(), here);
  }

  bool is_confirmed() {
    if (result_.token.empty() || !result_.remark.empty()) return false;
    Outcome outcome;
    untouched_.executor()->run(
        {.kind = Input::Kind::token, .record = record_in(packed_in(result_.token))},
        {.quiet = true}, outcome);
    return outcome.verdict == Verdict::failed &&
           signature_of(outcome.fault) == signature_of(result_.fault);
  }

  Outcome investigate_with(Executor& executor, Whereabouts here) {
    has_failure_ = true;
    observer_.at(here);
    const std::uint64_t cases = result_.cases;
    const std::uint64_t discards = result_.discards;
    locate(here, cases, discards);
    const bool crashed = plan_.death || here.fault->kind == Fault::Kind::crash;

    Investigation investigation(law_, options_, executor, observer_, *here.fault,
                                plan_.death ? plan_.death->ending : "", result_);
    std::string distrust;
    const bool recurs = investigation.recurs_on(here.input);
    const bool may_be_late = crashed || here.fault->message == stray_gtest_fault().message;
    const bool moved = !recurs && may_be_late && !here.fault->label.starts_with(hang_label) &&
                       look_further(investigation, here);
    if (recurs && plan_.death && !is_trustworthy(investigation, here))
      distrust =
          "a fresh start of the program dies in that way even on a case that passed, so the law "
          "may need an earlier test to have run";
    locate(here, cases, discards);
    if (here.origin == Origin::example && (recurs || moved) &&
        !investigation.retrace(here.input.index))
      distrust =
          "Lawful cannot find how the law's generators would make it: it may be outside their "
          "range, or behind a function such as `map`";
    if (moved || plan_.death) {
      const Outcome& seen = investigation.outcome();
      observer_.ran(
          recurs || moved
              ? seen
              : Outcome{.verdict = Verdict::failed, .fault = *here.fault, .shown = seen.shown},
          here.origin);
    }
    investigation.conclude(distrust);
    return investigation.outcome();
  }

  // The case that was running may be innocent. Sets `here` to one on which the failure recurs.
  bool look_further(Investigation& investigation, Whereabouts& here) {
    Input input = here.input;
    for (const std::uint64_t index :
         plan_.death ? plan_.death->indices : std::vector<std::uint64_t>{}) {
      input.index = index;
      if (index != here.input.index && investigation.recurs_on(input))
        return here.input = input, true;
    }
    for (const Given& given : given_) {
      if (investigation.recurs_on(given.input))
        return here = {given.origin, given.input, here.fault}, true;
    }
    if (const Record* culprit =
            guidance_ ? investigation.find_culprit(guidance_->kept()) : nullptr) {
      here = {Origin::guided,
              {.kind = Input::Kind::guided, .record = *culprit},
              here.fault,
              guidance_->summary().cases};
      return true;
    }
    const Stretch shard = cases_of(options_, 0);
    if (!is_numbered(here) || here.input.index < shard.first) return false;
    const std::uint64_t made =
        is_enumerated(here.input.index)
            ? std::max<std::uint64_t>(options_.cases, result_.cases + result_.discards)
            : shard.number_of(here.input.index);
    // Random cases come before the later small ones, too.
    const auto among_random = [&] {
      return investigation.find_culprit(input, shard.part(0, made));
    };
    const auto among_small = [&] {
      return shard.first == 0 && investigation.find_small_culprit(input, made + 1);
    };
    if (is_enumerated(here.input.index) ? !among_small() && !among_random()
                                        : !among_random() && !among_small())
      return false;
    return here.input = input, true;
  }

  bool is_trustworthy(Investigation& investigation, const Whereabouts& here) {
    if (!is_numbered(here)) return true;
    Input first = here.input;
    first.index = cases_of(options_, 0).first;
    if (first.index == 0) first.index = simplest_case;
    return first.index == here.input.index || options_.threads > 1 ||
           !investigation.also_dies(first);
  }

  const Outline& law_;
  const Plan& plan_;
  const Options& options_;
  Executor& executor_;
  Observer& observer_;
  Result& result_;
  std::vector<Given> given_;
  std::optional<Guidance> guidance_;
  Untouched untouched_;
  bool needs_untouched_ = false;  // The failure has been seen nowhere else.
  std::optional<std::string> skipped_;
  std::size_t discarded_files_ = 0;
  bool has_failure_ = false;
};

}  // namespace

void validate(const Options& options) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Misuse(message);
  };
  constexpr std::uint64_t most = std::uint64_t{1} << 62U;
  require(options.cases > 0 && options.cases < most,
          "A law needs at least one case; zero would pass without testing anything.");
  require(options.repeats > 0, "The option `repeats` must be at least 1.");
  require(options.threads > 0 && options.threads <= 1024,
          "The option `threads` must be from 1 to 1024.");
  require(options.shard < options.shards,
          "The option `shard` counts from 0, and must be below `shards`.");
  require(
      std::min({options.time_limit, options.case_time_limit, options.duration, options.min_time})
              .count() >= 0,
      "A time cannot be negative.");
  for (const std::string& name :
       thread_control() ? platform::sanitizers() : std::vector<std::string>{}) {
    require(name != "thread" && name != "address",
            "lawful_instrument(THREADS) would blind this program's sanitizer; build it with one or "
            "the other.");
  }
}

void add_remark(Result& result, const std::string& line) {
  if (!line.empty()) result.remark += (result.remark.empty() ? "" : "\n") + line;
}

std::uint64_t fresh_seed() {
  static std::mutex mutex;
  static std::random_device device;
  const std::lock_guard lock(mutex);
  return device();
}

Result misuse_result(std::string law, std::string message) {
  return {.status = Status::error,
          .law = std::move(law),
          .fault = {.kind = Fault::Kind::misuse, .message = std::move(message)}};
}

Fault stray_gtest_fault() {
  return {.kind = Fault::Kind::misuse,
          .message =
              "A GoogleTest assertion has failed outside GoogleTest's adapter, where it cannot "
              "fail a case; use LAWFUL_ASSERT, or run the law with EXPECT_LAW."};
}

Result first_result(const Outline& law, const Options& options) {
  return {.status = law.not_applicable ? Status::skipped : Status::passed,
          .law = law.id(),
          .seed = options.seed ? *options.seed : fresh_seed(),
          .remark = law.not_applicable ? "Not applicable: " + *law.not_applicable : "",
          .verbose = options.verbose,
          .rerun = {options.shards > 1 || options.duration.count() > 0 ? 0 : options.cases.value}};
}

Result run(const Outline& law, const Plan& plan, Executor& executor, Observer& observer) {
  Result result = first_result(law, plan.options);
  Run run(law, plan, executor, observer, result);
  try {
    run.go();
  } catch (const std::exception& error) {
    const bool lacks_worker = dynamic_cast<const NoWorker*>(&error) != nullptr;
    const std::string trouble =
        lacks_worker ? std::string("No more cases can be run, as ") + error.what() + "."
                     : error.what();
    // Lawful's own trouble (no more processes, say) must not cost a failure that it has found.
    if (!run.has_failure() || result.passed()) return misuse_result(result.law, trouble);
    result.shrink.reason = ShrinkReason::error;
    result.shrink.error = {.kind = Fault::Kind::misuse, .message = trouble};
    if (!result.first_token.empty()) result.token = token_at(result, result.shrink.path.size());
  }
  if (law.known_failure && !plan.only && !plan.ends_after_given) {
    if (result.passed() && plan.options.shards == 1) {
      result.status = Status::error;
      result.fault = {.message = "It is marked as a known failure (" + *law.known_failure +
                                 "), but it passed " + show(result.cases) +
                                 " cases. Remove the mark if it is mended."};
    } else if (is_the_codes_fault(result)) {
      result.known_failure = law.known_failure;
    }
  }
  tell_of_earlier_standstill(result);
  return result;
}

}  // namespace lawful::detail
