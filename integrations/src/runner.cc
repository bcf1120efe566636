#include "lawful/runner.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <mutex>
#include <thread>

#include "lawful/contracts/violation.h"
#include "lawful/detail/run.h"
#include "lawful/detail/session.h"
#include "runner_display.h"
#include "runner_flags.h"
#include "stray_gtest.h"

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
    if (std::current_exception() && Running::nearest() == nullptr) throw;
  } catch (const Misuse& misuse) {
    std::_Exit(refuse(misuse.what()));
  } catch (...) {  // The previous handler reports it.
  }
  previous_terminate();
});

Verdict run_one(const Law& law, const Flags& flags, Host host) {
  host.selection = {"--filter=" + listed_name(law)};
  host.pin = pin_in_suite(law);
  Verdict verdict = run_law(law, flags.settings, host);
  if (verdict.grade != Grade::passed || !gtest_has_failed()) return verdict;
  const Result result = misuse_result(verdict.result.law, stray_gtest_message);
  return {{result, lawful::report(result)}, Grade::misuse};
}

// A failure on a thread that some law started has gone to each law that was running. Alone, they
// show whose it was. A law is cleared only if another fails alone at that very place.
void settle_doubts(std::span<const Law> laws, std::span<Verdict> verdicts, const Flags& flags,
                   const Host& host) {
  std::vector<Verdict> alone(verdicts.begin(), verdicts.end());
  for (std::size_t i = 0; i < laws.size(); ++i) {
    // With its seed given, it leaves out the cases that were saved in doubt.
    if (verdicts[i].grade != Grade::passed)
      alone[i] = run_one(laws[i].with({.seed = verdicts[i].result.seed}), flags, host);
  }
  for (std::size_t i = 0; i < laws.size(); ++i) {
    const Fault& fault = verdicts[i].result.fault;
    const bool explained = std::ranges::any_of(alone, [&](const Verdict& other) {
      return !fault.file.empty() && other.result.fault.file == fault.file &&
             other.result.fault.line == fault.line;
    });
    if (explained || alone[i].grade == Grade::failed) verdicts[i] = alone[i];
  }
}

// Runs `jobs` laws at a time, and shows their verdicts in order.
std::vector<Verdict> run_all(const std::vector<Law>& laws, const Flags& flags, const Host& host) {
  const Display display;
  const std::uint64_t doubts = Running::times_in_doubt();
  const auto in_doubt = [&] { return flags.jobs > 1 && Running::times_in_doubt() != doubts; };
  std::vector<Verdict> verdicts(laws.size());
  std::vector<bool> finished(laws.size());
  std::mutex mutex;
  std::size_t next = 0;
  std::size_t shown = 0;
  const auto work = [&] {
    for (std::unique_lock lock(mutex); next < laws.size();) {
      const std::size_t i = next++;
      display.progress(i, laws.size(), listed_name(laws[i]));
      lock.unlock();
      verdicts[i] = run_one(laws[i], flags, host);
      lock.lock();
      finished[i] = true;
      for (; shown < laws.size() && finished[shown] && !in_doubt(); ++shown)
        display.show(verdicts[shown]);
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::uint64_t i = 1; i < std::min<std::uint64_t>(flags.jobs, laws.size()); ++i)
      helpers.emplace_back(work);
    work();
  }
  settle_doubts(std::span(laws).subspan(shown), std::span(verdicts).subspan(shown), flags, host);
  for (; shown < laws.size(); ++shown) display.show(verdicts[shown]);
  return verdicts;
}

int run_flags(const Flags& flags, const std::vector<Law>& all, Host host) {
  if (const std::string fault = fault_in(all); !fault.empty()) throw Misuse(fault);
  const std::vector<Law> laws = select_laws(all, flags);
  if (flags.list) {
    for (const Law& law : laws) say(listed_name(law) + "\n");
    return 0;
  }
  // Opened first, so that a bad path costs no run, and no stale results outlive a crash.
  std::ofstream json;
  if (!flags.json.empty()) json.open(flags.json);
  if (!json) throw Misuse("Cannot write the results to " + flags.json + ".");

  const Config config = flags.settings.configure({});
  host.announced_seed = config.options.seed ? *config.options.seed : fresh_seed();
  if (config.replay.empty() && config.resume.empty() && config.fuzz_input.empty()) {
    say("Checking " + show(laws.size()) + (laws.size() == 1 ? " law" : " laws") +
        " with --seed=" + std::to_string(*host.announced_seed) + "\n");
  }
  const std::vector<Verdict> verdicts = run_all(laws, flags, host);
  if (const std::string complaint = untaken_case(flags.settings); !complaint.empty())
    throw Misuse(complaint);
  if (config.contract_report) say("\n" + contract_report());
  Display().summarise(laws, verdicts);

  if (!flags.json.empty()) {
    std::vector<Reported> ran;
    std::ranges::copy_if(verdicts, std::back_inserter(ran), &Verdict::ran);
    if (!(json << results_json(ran) << std::flush))
      throw Misuse("Cannot write the results to " + flags.json + ".");
  }
  const auto any = [&](Grade grade) {
    return std::ranges::count(verdicts, grade, &Verdict::grade) > 0;
  };
  return any(Grade::misuse) ? misuse_code : any(Grade::failed) ? 1 : 0;
}

}  // namespace
}  // namespace detail

int run(int argc, const char* const* argv, const std::vector<Suite>& suites) {
  try {
    const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    const detail::Flags flags = detail::parse_flags(arguments);
    const std::vector<std::string>& whole = detail::program_arguments();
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
        whole.begin() + 1, whole.end(), std::back_inserter(host.own_arguments),
        [&](const std::string& argument) { return std::ranges::count(arguments, argument) == 0; });
    return detail::run_flags(flags, laws, host);
  } catch (const Misuse& misuse) {
    return detail::refuse(misuse.what());
  }
}

}  // namespace lawful
