#include "lawful/detail/session.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <xxhash.h>

#include <cstdio>
#include <cstdlib>

#include "cache.h"
#include "commands.h"
#include "descriptor.h"
#include "lawful/detail/guard.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace {

using absl::StrCat;
using Origin = Result::Origin;

std::atomic<bool> case_taken = false;

class Session final : public Observer {
 public:
  Session(const Law& law, const Settings& settings, const Host& host)
      : law_(law),
        name_(law.definition().id()),
        id_(host.test.empty() ? name_ : host.test + "/" + name_),
        host_(host),
        settings_(settings),
        config_(settings.configure(law.definition().options)),
        cache_(config_.cache, host.ordinal == 0 ? id_ : StrCat(id_, " #", host.ordinal + 1)),
        commands_(settings, config_, host,
                  [this](const std::string& token) { return cache_.file_of(token); }) {}

  Verdict go() {
    const auto start = std::chrono::steady_clock::now();
    if (!make_plan()) return {{misuse_result(name_, "Not run."), ""}, Grade::skipped, false};
    if (errand()) do_errand(*errand());

    if (!config_.log.empty()) {
      log_.emplace(::open(config_.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                   "The log " + config_.log);
    }
    if (!plan_.only && plan_.options.seed != host_.announced_seed)
      say(StrCat("Law ", name_, ": seed ", seed(), "\n"));
    if (!plan_.saved.empty()) {
      say(StrCat("Law ", name_, ": trying ", plan_.saved.size(), " saved case",
                 plan_.saved.size() == 1 ? "" : "s", " first, from ", cache_.folder().string(),
                 "\n"));
    }
    std::optional<Guard> own;
    if (host_.guards) guard = &own.emplace(script());
    Verdict verdict{{run(law_, plan_), ""}};
    verdict.report = guard != nullptr ? guard->sanitizer_findings() : "";
    if (verdict.report.empty()) {
      verdict.report = conclude(verdict.result);
    } else if (verdict.result.status == Status::flaky) {
      verdict.result.status = Status::error;
    }
    verdict.grade = grade_of(verdict.result);
    verdict.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return verdict;
  }

 private:
  std::uint64_t seed() const { return plan_.options.seed.value_or(0); }
  std::uint64_t identity() const {
    return XXH3_64bits_withSeed(id_.data(), id_.size(), host_.ordinal);
  }

  // False if this process is for another law.
  bool make_plan() {
    if (errand() && errand()->law != identity()) return false;
    plan_.options = config_.options;
    plan_.observer = this;
    const std::uint32_t mark = mark_of(law_.definition().key());
    if (!config_.replay.empty() || !config_.resume.empty()) {
      plan_.only = config_.replay.empty() ? Plan::Only{Origin::resumed, config_.resume}
                                          : Plan::Only{Origin::replayed, config_.replay};
      if (mark_in(packed_in(plan_.only->text)) != mark) return false;
    } else if (!config_.fuzz_input.empty()) {
      plan_.only = {Origin::fuzzed, read_file(config_.fuzz_input)};
    } else if (!plan_.options.seed) {
      plan_.saved = cache_.load(mark);
    }
    if (plan_.only) case_taken = true;
    if (!plan_.options.seed)
      plan_.options.seed = host_.announced_seed ? *host_.announced_seed : fresh_seed();
    return true;
  }

  Guard::Script script() const {
    const std::string marker = "@INDEX@";
    const std::string command = commands_.replay_generated(seed(), marker);
    const std::size_t at = host_.settings_are_flags ? command.rfind(marker) : command.find(marker);
    const bool replaying = plan_.only && plan_.only->origin == Origin::replayed;
    Guard::Script script{printable(name_),
                         identity(),
                         seed(),
                         !replaying && config_.crash_time_limit.count() > 0,
                         {program_arguments()[0]},
                         command.substr(0, at),
                         command.substr(at + marker.size())};
    for (const auto* arguments : {&host_.own_arguments, &host_.selection}) {
      script.arguments.insert(script.arguments.end(), arguments->begin(), arguments->end());
    }
    for (const auto& [setting, value] : settings_.given()) {
      if (host_.settings_are_flags)
        script.arguments.push_back("--" + std::string(setting->name) + "=" + value);
    }
    return script;
  }

  // This process is a fresh copy of one that is dying in this law.
  [[noreturn]] void do_errand(const Errand& errand) {
    const rlimit no_core{0, 0};
    ::setrlimit(RLIMIT_CORE, &no_core);
    std::error_code ignored;
    std::string scratch =
        (std::filesystem::temp_directory_path(ignored) / "lawful-XXXXXX").string();
    const bool has_scratch = ::mkdtemp(scratch.data()) != nullptr;
    for (const char* variable : {"TMPDIR", "TEST_TMPDIR"}) {
      if (has_scratch) ::setenv(variable, scratch.c_str(), 1);
    }
    const auto capped = [&](std::chrono::milliseconds own) {
      return own.count() > 0 ? std::min(own, config_.crash_time_limit) : config_.crash_time_limit;
    };
    Options& options = plan_.options;
    options.seed = errand.seed;
    options.time_limit = capped(options.time_limit);
    options.case_time_limit = capped(options.case_time_limit);
    plan_.suspect = errand.suspect;
    const Result result = run(law_, plan_);
    config_.options.isolate = true;  // For the command that shrinks further.
    write_all(errand.report_file, conclude(result));
    if (has_scratch) std::filesystem::remove_all(scratch, ignored);
    ::_exit(result.status == Status::flaky ? 0 : 1);
  }

  std::string conclude(const Result& result) {
    if (!result.passed() && result.origin != Origin::replayed && result.origin != Origin::pinned) {
      cache_.replace(result.first_token, result.token, result.status == Status::flaky);
      // The crash that killed the process must come back next time, even once this failure is
      // mended.
      for (const Result::Other& other : result.others) {
        if (other.fault.kind == Fault::Kind::crash && !law_.definition().known_failure)
          cache_.keep(other.token);
      }
    }
    return report(result, commands_);
  }

  void thread_started() override { Guard::prepare_thread(); }

  void replaying(const Case& shown) override {
    say(StrCat("Law ", name_, ": replaying ",
               shown.values.empty() ? "its case" : shortened(shown.text(), 2000), "\n"));
  }

  void found(const Result& result) override {
    if (result.token.empty()) return;
    if (result.origin != Origin::pinned) cache_.keep(result.token, result.status == Status::flaky);
    const std::string command = commands_.replay_case(result.token);
    if (guard != nullptr) guard->set_best(command);
    if (!law_.definition().known_failure)
      say(StrCat("Law ", name_, " failed. Before shrinking: ", command, "\n"));
  }

  void improved(std::string_view packed) override {
    // A long one would need a file for every step. The first case's file is there to resume from.
    if (guard != nullptr && packed.size() < ShellCommands::longest_inline_token / 2) {
      guard->set_best(commands_.replay_case(token_of(packed)));
    }
  }

  void saved_case_passed(std::size_t index, bool stale) override { cache_.passed(index, stale); }

  bool wants_every_case() const override { return log_.has_value(); }

  void ran(const Outcome& outcome, Origin origin) override {
    if (log_ && !write_all(log_->number(), case_json(name_, run_start_, outcome, origin))) {
      throw std::system_error(errno, std::generic_category(), "The log " + config_.log);
    }
  }

  const Law& law_;
  std::string name_;
  std::string id_;
  const Host& host_;
  const Settings& settings_;
  Config config_;
  Cache cache_;
  ShellCommands commands_;
  Plan plan_;
  std::optional<Descriptor> log_;
  double run_start_ =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
};

}  // namespace

Verdict run_law(const Law& law, const Settings& settings, const Host& host) {
  try {
    return Session(law, settings, host).go();
  } catch (const std::exception& error) {
    const Result result = misuse_result(law.definition().id(), error.what());
    return {{result, lawful::report(result)}, Grade::misuse};
  }
}

const std::vector<std::string>& program_arguments() {
  static const auto* const arguments = [] {
    std::string line =
        Descriptor(::open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC), "/proc/self/cmdline")
            .contents();
    line.pop_back();
    return new std::vector<std::string>(absl::StrSplit(line, '\0'));
  }();
  return *arguments;
}

std::string untaken_case(const Settings& settings) {
  const Config config = settings.configure({});
  if (case_taken || errand() ||
      (config.replay.empty() && config.resume.empty() && config.fuzz_input.empty()))
    return {};
  if (config.replay.empty() && config.resume.empty())
    return "No law ran the fuzzer's input, as the filter selects none.";
  return "No law took the token: it belongs to another law, which this program does not have or "
         "its filter leaves out.";
}

void check_for_untaken_case_at_exit() {
  static const pid_t process = ::getpid();
  std::atexit([] {
    std::string complaint;
    try {
      if (::getpid() == process) complaint = untaken_case(Settings::from_environment());
    } catch (const Misuse& misuse) {
      complaint = misuse.what();
    }
    if (complaint.empty()) return;
    say(complaint + "\n");
    ::_exit(1);
  });
}

void say(const std::string& text) {
  std::fputs(printable(text).c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace lawful::detail
