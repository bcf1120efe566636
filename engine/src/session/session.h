// What an adapter adds to one run of a law: saved failures, a log, and commands in what it prints.
#pragma once

#include "execute/worker.h"
#include "lawful/detail/session.h"
#include "search/run.h"
#include "session/cache.h"
#include "session/commands.h"
#include "session/corpus_folder.h"
#include "session/notices.h"

namespace lawful::detail {

// What a Session is made of, beside its law. The supervisor is sent both, to make its own.
struct Job {
  Settings settings{};
  Config config{};
  Host host{};
  std::uint64_t ordinal = 0;  // Tells apart laws of one name in a test.
  std::chrono::milliseconds patience{0};
  bool is_seeded = false;  // By the user.
};

class Session final : public Observer {
 public:
  Session(const Outline& law, const Job& job);

  // The case that the settings give, if any, or else the saved ones, if it `loads`.
  Plan make_plan(bool loads);
  // A plan for workers that reach this law.
  WorkerPlan worker_plan(const Definition* law) const;
  // Saves what the run has found, and writes its report.
  Reported conclude(const Result& result);

  void keep(SavedCase saved, const Fault& fault);
  const ShellCommands& commands() const { return commands_; }
  void tell(Notices* notices) { notices_ = notices; }
  // Says that the failure shows only with the C library's heap check, which `variables` turn on.
  void needs_heap_check(const std::vector<std::string>& variables);

  void at(const Whereabouts& whereabouts) override;
  void replaying(const Case& shown) override;
  void found(const Result& result) override;
  void improved(std::string_view packed) override;
  void running_ahead(const std::vector<shrink::Record>& candidates) override;
  void saved_case_passed(std::size_t index, bool stale) override { cache_.passed(index, stale); }
  void guided_to(const Whereabouts& whereabouts) override;
  std::vector<shrink::Record> exchange(const std::vector<const shrink::Record*>& kept, bool prunes,
                                       bool takes) override;
  void progressed(const Result::Guidance& so_far, Clock::duration time) override;
  bool wants_every_case() const override { return !job_.config.log.empty(); }
  void ran(const Outcome& outcome, Origin origin) override;

  const std::filesystem::path& folder_loaded() const { return cache_.folder_loaded(); }

 private:
  const Outline& law_;
  const Job& job_;
  std::string id_;
  std::string id_in_test_;
  Cache cache_;
  ShellCommands commands_;
  std::optional<CorpusFolder> corpus_;
  Notices* notices_ = nullptr;
  bool needs_heap_check_ = false;
  double run_start_ =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
};

}  // namespace lawful::detail
