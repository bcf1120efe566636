#include "session/session.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <cstdio>

#include "execute/wire.h"
#include "lawful/detail/token.h"
#include "report/json.h"

namespace lawful::detail {

using absl::StrCat;

Session::Session(const Outline& law, const Job& job)
    : law_(law),
      job_(job),
      id_(law.id()),
      id_in_test_(job.host.place.test.empty() ? id_ : job.host.place.test + "/" + id_),
      cache_(job.config, job.host.place, law, id_in_test_, job.ordinal),
      commands_(job.settings, job.config, job.host,
                [this](const std::string& token) { return cache_.file_of(token); }) {}

Plan Session::make_plan(bool loads) {
  const Config& config = job_.config;
  Plan plan{.options = config.options, .is_seeded = job_.is_seeded};
  if (!config.replay.empty()) {
    plan.only = {Origin::replayed, config.replay};
  } else if (!config.resume.empty()) {
    plan.only = {Origin::resumed, config.resume};
  } else if (!config.fuzz_input.empty()) {
    plan.only = {Origin::fuzzed, read_file(platform::path_of(config.fuzz_input))};
  } else if (loads) {
    plan.saved = cache_.load(mark_of(law_.key()));
  }
  return plan;
}

WorkerPlan Session::worker_plan(const Definition* law) const {
  const Options& options = job_.config.options;
  return {.law = law,
          .rules = {identity_of(job_.host.place, id_, job_.ordinal), options.case_time_limit,
                    options.isolate, true},
          .arguments = arguments_for(job_.host.place),
          .patience = job_.patience};
}

void Session::needs_heap_check(const std::vector<std::string>& variables) {
  needs_heap_check_ = true;
  commands_.put_first(variables);
}

void Session::keep(SavedCase saved, const Fault& fault) {
  std::vector<std::string> sanitizers = platform::sanitizers();
  if (fault.label != leak_label) std::erase(sanitizers, "leak");
  if (fault.label == corrupt_heap_label && needs_heap_check_) sanitizers.emplace_back("heap");
  saved.sanitizers = absl::StrJoin(sanitizers, ",");
  saved.repeats = job_.config.options.repeats;
  if (fault.label.starts_with(hang_label)) {
    const std::chrono::milliseconds own = job_.config.options.case_time_limit;
    saved.hang_milliseconds =
        static_cast<std::uint64_t>((own.count() > 0 ? own : job_.config.crash_time_limit).count());
  }
  cache_.keep(saved);
}

Reported Session::conclude(const Result& result) {
  if (!result.passed() && !result.token.empty() && result.origin != Origin::replayed) {
    if (result.origin != Origin::pinned) {
      keep({.token = result.token, .flaky = result.status == Status::flaky}, result.fault);
      if (result.first_token != result.token) cache_.supersede(result.first_token);
    }
    // A crash on the way must come back next time, even once this failure is mended.
    for (const Result::Other& other : result.others) {
      if (other.fault.kind == Fault::Kind::crash && !other.token.empty() && !law_.known_failure)
        keep({.token = other.token}, other.fault);
    }
  }
  cache_.close(result.passed() || result.fault.kind != Fault::Kind::crash);
  return {result, report(result, commands_), grade_of(result)};
}

void Session::at(const Whereabouts& whereabouts) {
  if (notices_ != nullptr) notices_->post(Notices::whereabouts, encode(whereabouts));
}

void Session::guided_to(const Whereabouts& whereabouts) {
  if (notices_ != nullptr) notices_->chalk(whereabouts);
}

std::vector<shrink::Record> Session::exchange(const std::vector<const shrink::Record*>& kept,
                                              bool prunes, bool takes) {
  if (job_.config.cache.empty()) return {};
  // A build that sees no edges would prune the cases that another has kept for theirs.
  const std::string name = StrCat(platform::is_instrumented() ? "corpus" : "scores",
                                  job_.ordinal == 0 ? "" : StrCat("-", job_.ordinal + 1));
  if (!corpus_) corpus_.emplace(cache_.own_folder() / name, mark_of(law_.key()));
  corpus_->save(kept, prunes);
  return takes && !job_.is_seeded ? corpus_->load() : std::vector<shrink::Record>{};
}

void Session::progressed(const Result::Guidance& so_far, Clock::duration time) {
  say(StrCat("Law ", id_, ": ", std::chrono::duration_cast<std::chrono::seconds>(time).count(),
             " s, ", describe(so_far), "\n"));
}

void Session::replaying(const Case& shown) {
  say(StrCat("Law ", id_, ": replaying ",
             shown.values.empty() ? "its case" : shortened(shown.text(), 2000), "\n"));
}

void Session::found(const Result& result) {
  if (result.token.empty()) return;
  if (result.origin != Origin::pinned)
    keep({.token = result.token, .flaky = result.status == Status::flaky}, result.fault);
  const std::string command = commands_.replay_case(result.token);
  if (notices_ != nullptr) notices_->post(Notices::best, command);
  if (!law_.known_failure) say(StrCat("Law ", id_, " failed. Before shrinking: ", command, "\n"));
}

void Session::improved(std::string_view packed) {
  // A long one would need a file for every step. The first case's file is there to resume from.
  if (notices_ != nullptr && packed.size() < ShellCommands::longest_inline_token / 2)
    notices_->post(Notices::best, commands_.replay_case(token_of(packed)));
}

void Session::running_ahead(const std::vector<shrink::Record>& candidates) {
  if (notices_ != nullptr) notices_->post(Notices::ahead, encode(candidates));
}

void Session::ran(const Outcome& outcome, Origin origin) {
  if (wants_every_case())
    platform::append(platform::path_of(job_.config.log),
                     case_json(id_, run_start_, outcome, origin));
}

void say(const std::string& text) {
  std::fputs(printable(text).c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace lawful::detail
