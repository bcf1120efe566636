// The adapters' way in. It chooses where the law's cases run, and sets a Session to watch them.
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdlib>

#include "execute/wire.h"
#include "lawful/detail/run.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"
#include "session/session.h"
#include "session/supervisor.h"

namespace lawful::detail {
namespace {

using absl::StrCat;
using Audit = InProcessPlan::Audit;

std::atomic<bool> case_taken = false;

bool takes_given_case(const Outline& law, const Config& config) {
  const std::string& token = config.replay.empty() ? config.resume : config.replay;
  if (!token.empty() && mark_in(packed_in(token)) != mark_of(law.key())) return false;
  case_taken = true;
  return true;
}

// The law may change the working folder, and the supervisor has its own.
void fix_paths(Config& config) {
  for (std::string* path : {&config.cache, &config.second_cache, &config.log, &config.fuzz_input}) {
    std::error_code ignored;
    if (!path->empty())
      *path = platform::text_of(std::filesystem::absolute(platform::path_of(*path), ignored));
  }
}

// Chooses the executors of one run, and owns them.
class Executors {
 public:
  Executors(const Definition& law, const Job& job, Session& session, Notices* notices)
      : law_(law),
        options_(job.config.options),
        session_(session),
        notices_(notices),
        shrinks_crashes_(job.config.crash_time_limit.count() > 0 && notices != nullptr) {}

  Result run(Plan& plan) {
    plan.fresh_starts = [this] { return untouched_starts(session_.worker_plan(&law_)); };
    // A known failure may be a crash, which must not end the run.
    const bool is_blind = platform::sanitizers_hold_back();
    if (needs_workers(options_) || is_blind ||
        (law_.known_failure && !plan.only && shrinks_crashes_))
      main_ = elsewhere();
    if (main_) return detail::run(law_, plan, *main_, session_);
    if (needs_workers(options_)) {
      if (!Notices::are_heard())
        throw Misuse("It needs a worker, and has none, as " + obstacle_ + ".");
      say(StrCat("Law ", law_.id(),
                 " runs in this process, so a crash or a hang will end the program, as ", obstacle_,
                 "\n"));
    }
    // Some deaths leave no witness. Where no worker is to be expected either, one is left now.
    const auto lacks_token = [](const SavedCase& saved) { return saved.token.empty(); };
    if (!obstacle_.empty() || std::ranges::any_of(plan.saved, lacks_token))
      Notices::leave_witness();
    main_ = here(Audit::at_finish);
    plan.executor_for_crashes = [this]() -> Executor& {
      if (shrinks_crashes_ && obstacle_.empty()) for_crashes_ = elsewhere();
      return *(for_crashes_ ? for_crashes_ : for_crashes_ = here(Audit::after_each_call));
    };
    const Result result = detail::run(law_, plan, *main_, session_);
    if (is_blind && result.passed())
      throw Misuse(StrCat(blind_pass, " There is no worker, as ", obstacle_, "."));
    return result;
  }

 private:
  std::unique_ptr<Executor> here(Audit audit) {
    const auto take_position = [this] {
      return notices_ != nullptr ? notices_->take_position(options_.case_time_limit) : nullptr;
    };
    return in_process(law_, {.audit = audit, .take_position = take_position, .way_to_law = [this] {
                               return session_.worker_plan(&law_);
                             }});
  }

  std::unique_ptr<Executor> elsewhere() {
    try {
      return in_workers(session_.worker_plan(&law_));
    } catch (const NoWorker& refusal) {
      obstacle_ = refusal.what();
      return nullptr;
    }
  }

  const Definition& law_;
  const Options& options_;
  Session& session_;
  Notices* notices_;
  bool shrinks_crashes_;
  std::string obstacle_;
  std::unique_ptr<Executor> main_;
  std::unique_ptr<Executor> for_crashes_;
};

Reported run_job(const Definition& law, Job job) {
  const Clock::time_point start = Clock::now();
  Options& options = job.config.options;
  if (!options.explain.is_given()) options.explain = true;
  validate(options);
  Session session(law, job);
  if (is_on_way_to_law()) serve_if_awaited(session.worker_plan(&law).rules.law, law);
  if (is_on_way_to_law() || !takes_given_case(law, job.config))
    return {.result = misuse_result(law.id(), "Not run."), .grade = Grade::skipped, .ran = false};
  if (law.not_applicable) return reported(first_result(law, options));

  options.min_time = min_time_of(options);
  const bool is_seeded = job.is_seeded = options.seed.has_value();
  if (!is_seeded) options.seed = job.host.announced_seed ? *job.host.announced_seed : fresh_seed();
  Plan plan = session.make_plan(!is_seeded);
  plan.may_follow_other_tests = job.host.place.may_follow_other_tests;
  if (!job.config.log.empty()) platform::append(platform::path_of(job.config.log), "");
  if (!plan.only && job.host.announced_seed != *options.seed)
    say(StrCat("Law ", law.id(), ": seed ", *options.seed, "\n"));
  if (const std::size_t count = plan.saved.size(); count > 0) {
    say(StrCat("Law ", law.id(), ": trying ", count, " saved case", count == 1 ? "" : "s",
               " first, from ", platform::text_of(session.folder_loaded()), "\n"));
  }

  std::shared_ptr<Notices> notices;
  if (!job.host.is_meant_to_die) {
    const auto farewell = [&] {
      return printable(
          StrCat("\nLaw ", law.id(),
                 " is ending the process, and has no supervisor to shrink its case.\n"));
    };
    notices = std::make_shared<Notices>(law, supervise_from_now() ? "" : farewell());
    notices->post(Notices::job, encode(static_cast<const Outline&>(law), job));
    session.tell(notices.get());
  }
  Result result = Executors(law, job, session, notices.get()).run(plan);
  if (result.passed() && !job.host.is_gtest && platform::gtest_has_failed())
    result = misuse_result(result.law, stray_gtest_fault().message);
  Reported reported = session.conclude(result);
  reported.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  if (notices && reported.fails_run()) {
    notices->post(Notices::report, reported.report);
    notices->stop_watching();
    reported.receipt = notices;
  }
  return reported;
}

}  // namespace

Reported run_law(const Law& law, const Settings& settings, const Host& host) {
  const Definition& definition = law.definition();
  try {
    Job job{settings, settings.configure(definition.options), host,
            host.place.test.empty() ? 0 : next_ordinal(host.place, definition.id())};
    job.patience = patience_for_now(job.config.crash_time_limit);
    fix_paths(job.config);
    return run_job(definition, std::move(job));
  } catch (const std::exception& error) {
    return reported(misuse_result(definition.id(), error.what()));
  }
}

std::string untaken_case(const Settings& settings) {
  const Config config = settings.configure({});
  if (case_taken || is_on_way_to_law() ||
      (config.replay.empty() && config.resume.empty() && config.fuzz_input.empty()))
    return {};
  if (config.replay.empty() && config.resume.empty())
    return "No law ran the fuzzer's input, as the filter selects none.";
  return "No law took the token: it belongs to another law, which this program does not have or "
         "its filter leaves out.";
}

void check_for_untaken_case_at_exit(Settings (*read_settings)()) {
  static const int process = platform::process_id();
  static const auto read = read_settings;
  std::atexit([] {
    std::string complaint;
    try {
      if (platform::process_id() == process) complaint = untaken_case(read());
    } catch (const Misuse& misuse) {
      complaint = misuse.what();
    }
    if (complaint.empty()) return;
    say(complaint + "\n");
    platform::exit_at_once(1);
  });
}

}  // namespace lawful::detail
