#include "lawful/runner.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "lawful/contracts/violation.h"
#include "lawful/detail/case_context.h"
#include "lawful/detail/crew.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/run.h"
#include "lawful/detail/session.h"
#include "runner_display.h"
#include "runner_flags.h"
#include "runner_xml.h"

namespace lawful {
namespace detail {
namespace {

constexpr int misuse_code = 2;

int refuse(const std::string& message) {
  std::fprintf(stderr, "%s\n", printable(message).c_str());
  return misuse_code;
}

// Suites are built before `run` is entered, so that is where most misuse is thrown.
const std::terminate_handler previous_terminate = std::set_terminate([] {
  try {
    if (std::current_exception() && !CaseContext::reach([](CaseContext&) {}, nullptr)) throw;
  } catch (const Misuse& misuse) {
    std::_Exit(refuse(misuse.what()));
  } catch (...) {  // The previous handler reports it.
  }
  previous_terminate();
});

// Runs `jobs` laws at a time, and shows their reports in order.
std::vector<Reported> run_all(const std::vector<Law>& laws, const Flags& flags,
                              const Host& shared) {
  const Display display;
  std::vector<Reported> results(laws.size());
  std::vector<bool> finished(laws.size());
  std::mutex mutex;
  std::size_t shown = 0;
  const auto run_one = [&](std::size_t i, std::size_t /*lane*/) {
    Host host = shared;
    host.place.selection = {"--filter=" + listed_name(laws[i])};
    host.pin = pin_in_suite(laws[i]);
    display.progress(i, laws.size(), host.place.selection[0].substr(std::strlen("--filter=")));
    results[i] = run_law(laws[i], flags.settings, host);
    const std::lock_guard lock(mutex);
    for (finished[i] = true; shown < laws.size() && finished[shown]; ++shown) {
      display.show(results[shown]);
      results[shown].receipt.reset();
    }
    return results[i].result.passed() ? nullptr : &results[i].result.fault;
  };
  for (const Doubt& doubt : side_by_side(laws.size(), flags.jobs, run_one, [](std::size_t) {})) {
    if (results[doubt.job].fails_run()) continue;
    Result result = results[doubt.job].result;
    result.status = Status::flaky;
    result.fault = *doubt.fault;
    result.known_failure.reset();
    result.remark = "This happened while the law ran beside others, and in none of them by itself.";
    display.show(results[doubt.job] = reported(result));
  }
  return results;
}

// Bazel fails a test that leaves this file behind, as one that ended before its time.
class PrematureExitFile {
 public:
  PrematureExitFile() {
    const std::filesystem::path path =
        platform::path_of(platform::variable("TEST_PREMATURE_EXIT_FILE"));
    if (!path.empty() && !std::filesystem::exists(path) && std::ofstream(path))
      path_ = std::filesystem::absolute(path);
  }
  PrematureExitFile(const PrematureExitFile&) = delete;
  ~PrematureExitFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

 private:
  std::filesystem::path path_;
};

// It is opened first, so that a bad path costs no run, and no stale results outlive a crash.
class ResultFile {
 public:
  explicit ResultFile(std::string path) : path_(std::move(path)) {
    if (!path_.empty()) file_.open(platform::path_of(path_), std::ios::binary);
    check();
  }

  void write(FunctionRef<std::string()> text) {
    if (!path_.empty()) file_ << text() << std::flush;
    check();
  }

 private:
  void check() const {
    if (!file_) throw Misuse("Cannot write the results to " + path_ + ".");
  }

  std::string path_;
  std::ofstream file_;
};

int run_flags(const Flags& flags, const std::vector<Law>& all, Host host) {
  if (const std::string fault = fault_in(all); !fault.empty()) throw Misuse(fault);
  const std::vector<Law> laws = select_laws(all, flags);
  if (flags.list) {
    for (const Law& law : laws) say(listed_name(law) + "\n");
    return 0;
  }
  ResultFile json(flags.json);
  // After a crash, Bazel writes its own results, but only if there is no file.
  ResultFile(flags.xml).write([] { return ""; });
  const std::string xml =
      flags.xml.empty()
          ? ""
          : platform::text_of(std::filesystem::absolute(platform::path_of(flags.xml)));
  if (std::filesystem::is_regular_file(std::filesystem::symlink_status(platform::path_of(xml))))
    std::filesystem::remove(platform::path_of(xml));

  const PrematureExitFile premature_exit_file;
  const Config config = flags.settings.configure({});
  host.announced_seed = config.options.seed ? *config.options.seed : fresh_seed();
  if (config.replay.empty() && config.resume.empty() && config.fuzz_input.empty()) {
    say("Checking " + show(laws.size()) + (laws.size() == 1 ? " law" : " laws") +
        " with --seed=" + std::to_string(*host.announced_seed) + "\n");
  }
  const std::vector<Reported> results = run_all(laws, flags, host);
  if (const std::string complaint = untaken_case(flags.settings); !complaint.empty())
    throw Misuse(complaint);
  if (config.contract_report) say("\n" + contract_report());
  Display().summarise(laws, results);

  json.write([&] { return results_json(results); });
  ResultFile(xml).write([&] { return results_xml(platform::program_name(), results); });
  const auto any = [&](Grade grade) {
    return std::ranges::count(results, grade, &Reported::grade) > 0;
  };
  return any(Grade::misuse) ? misuse_code : any(Grade::failed) ? 1 : 0;
}

}  // namespace
}  // namespace detail

int run(int argc, const char* const* argv, const std::vector<Suite>& suites) {
  try {
    std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    for (std::string& word : arguments) word = detail::platform::argument_as_typed(word);
    detail::Flags flags = detail::parse_flags(arguments);
    if (detail::platform::startup().role == "worker") flags.json = flags.xml = "";
    const std::vector<std::string>& whole = detail::platform::startup().arguments;
    if (flags.help) {
      detail::say(detail::help_text(whole[0]));
      return 0;
    }
    std::vector<Law> laws;
    for (const Suite& suite : suites)
      laws.insert(laws.end(), suite.laws().begin(), suite.laws().end());
    // What main has taken out of the command line, it will need again.
    detail::Host host{.settings_are_flags = true};
    std::copy_if(
        whole.begin() + 1, whole.end(), std::back_inserter(host.place.own_arguments),
        [&](const std::string& argument) { return std::ranges::count(arguments, argument) == 0; });
    return detail::run_flags(flags, laws, host);
  } catch (const Misuse& misuse) {
    return detail::refuse(misuse.what());
  }
}

}  // namespace lawful
