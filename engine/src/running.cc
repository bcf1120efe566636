#include "lawful/detail/running.h"

#include <absl/container/flat_hash_map.h>
#include <cxxabi.h>
#include <pthread.h>

#include <algorithm>
#include <utility>

#include "lawful/failure.h"

namespace lawful::detail {
namespace {

[[gnu::tls_model("initial-exec")]] thread_local Running* this_threads = nullptr;

// The innermost Running of each thread that has one.
struct Registry {
  std::mutex mutex;
  std::vector<Running*> innermost;
};
std::atomic<Running*> latest = nullptr;
std::atomic<std::uint64_t> shared_reports = 0;

Fault fault_of(const Failure& failure) {
  return {Fault::Kind::claim, failure.label(), failure.what(), failure.place().file_name(),
          failure.place().line()};
}

bool hear(const Failure& failure) {
  const bool recorded = fail_case(fault_of(failure));
  return !recorded || this_threads != nullptr;
}

Registry& registry() {
  // Never destroyed, as a law may call exit while other threads run theirs.
  static Registry* const instance = [] {
    listen_for_failures(hear);
    const auto unlock = [] { registry().mutex.unlock(); };
    pthread_atfork([] { registry().mutex.lock(); }, unlock, unlock);
    return new Registry;
  }();
  return *instance;
}

void make_current(Running* running) {
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  std::erase(all.innermost, std::exchange(this_threads, running));
  if (running != nullptr) all.innermost.push_back(running);
  latest = all.innermost.empty() ? nullptr : all.innermost.back();
}

bool to_case(FunctionRef<void(Running&)> tell) {
  if (this_threads == nullptr) return Running::to_every_case(tell);
  tell(*this_threads);
  return true;
}

}  // namespace

struct Running::LabelIndex : absl::flat_hash_map<std::string, std::size_t> {};

Running::Running(const Definition& law, Observer* observer)
    : observer(observer), outer(this_threads), law_(law), body_(*law.body) {
  gens = law.gens.data();
  make_current(this);
}

Running::~Running() { make_current(outer); }

Running* Running::current() { return this_threads; }

[[gnu::no_sanitize_thread]] Running* Running::nearest() {
  return this_threads != nullptr ? this_threads : latest.load(std::memory_order_relaxed);
}

bool Running::to_every_case(FunctionRef<void(Running&)> tell) {
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  if (all.innermost.size() > 1) ++shared_reports;
  for (Running* running : all.innermost) tell(*running);
  return !all.innermost.empty();
}

std::uint64_t Running::times_in_doubt() { return shared_reports; }

bool fail_case(const Fault& fault) {
  return to_case([&](Running& running) { running.fail(fault); });
}

bool skip_case(const std::string& reason) {
  return to_case([&](Running& running) { running.skip(reason); });
}

void Running::fail(Fault fault) {
  // What unwinding from a discard sets off (a mock's unmet expectations, say) is no failure.
  const bool filtered =
      this == this_threads && source != nullptr && source->rejection().reason != nullptr;
  const std::lock_guard lock(mutex_);
  if (fault_ || discard_.reason != nullptr || filtered) return;
  fault_ = std::move(fault);
  troubled_ = true;
}

void Running::fail_by_result() { fail({.message = "The law returned false."}); }

void Running::skip(std::string reason) {
  const std::lock_guard lock(mutex_);
  if (!skip_) skip_ = std::move(reason);
  troubled_ = true;
}

void Running::discard(Rejection rejection) {
  const std::lock_guard lock(mutex_);
  if (discard_.reason == nullptr) discard_ = rejection;
  troubled_.store(true, std::memory_order_release);
}

[[gnu::no_sanitize_thread]] void Running::note_sanitizer_report() {
  sanitized_.store(true, std::memory_order_relaxed);
  troubled_.store(true, std::memory_order_relaxed);
}

void Running::record_exception(Fault::Kind kind) {
  const std::type_info* type = abi::__cxa_current_exception_type();
  // Rethrowing to look would double the cost of a discard.
  if (type != nullptr && *type == typeid(Discard) && !is_clean()) return;
  try {
    throw;
  } catch (const Failure& failure) {
    fail(fault_of(failure));
  } catch (const Misuse& misuse) {
    fail({kind == Fault::Kind::generator ? kind : Fault::Kind::misuse, "lawful::Misuse",
          misuse.what()});
  } catch (...) {
    Thrown thrown = current_thrown();
    fail({kind, std::move(thrown.type), std::move(thrown.message)});
  }
}

void Running::conclude(Outcome& outcome) {
  using Verdict = Outcome::Verdict;
  outcome.called_law = in_body;
  outcome.rejection = source != nullptr ? source->rejection() : Rejection{};
  const std::lock_guard lock(mutex_);
  troubled_.store(false, std::memory_order_relaxed);
  if (discard_.reason != nullptr) outcome.rejection = std::exchange(discard_, {});
  if (sanitized_.load(std::memory_order_relaxed)) {
    sanitized_ = false;
    fault_ = {Fault::Kind::crash, std::string(sanitizer_label)};
  }
  if (fault_) {
    outcome.verdict = Verdict::failed;
    outcome.fault = std::move(*fault_);
  } else if (skip_) {
    outcome.verdict = Verdict::skipped;
    outcome.fault.message = std::move(*skip_);
  } else if (outcome.rejection.reason != nullptr) {
    outcome.verdict = Verdict::discarded;
  } else {
    outcome.verdict = in_body ? Verdict::passed : Verdict::not_run;
  }
  fault_.reset();
  skip_.reset();
}

bool Running::describe(const Showable* arguments) {
  for (std::size_t i = 0; i < law_.names.size(); ++i) {
    shown.values.push_back({law_.names[i], arguments[i].text(text_limit, &custom_text)});
  }
  in_body = admits();
  changed();
  return in_body;
}

std::size_t Running::label_number(std::string_view name) {
  constexpr std::size_t few = 8;
  for (std::size_t i = 0; i < std::min(few, label_names.size()); ++i) {
    if (label_names[i] == name) return i;
  }
  if (label_names.size() >= few) {
    if (!label_index_) label_index_ = std::make_unique<LabelIndex>();
    const auto [entry, added] =
        label_index_->try_emplace(absl::string_view(name.data(), name.size()), label_names.size());
    if (!added) return entry->second;
  }
  label_names.emplace_back(name);
  return label_names.size() - 1;
}

}  // namespace lawful::detail
