#include "lawful/detail/case_context.h"

#include <xxhash.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "execute/wire.h"
#include "lawful/detail/narrator.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/unscheduled.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace {

LAWFUL_DETAIL_FAST_THREAD_LOCAL thread_local CaseContext* this_threads = nullptr;

Fault fault_of(const Failure& failure) {
  return {Fault::Kind::claim, failure.label(), failure.what(), failure.place().file_name(),
          failure.place().line()};
}

// A thread that a body started must not throw its failure, as that would end the process.
bool hear(const Failure& failure) {
  return !fail_case(fault_of(failure)) || this_threads != nullptr;
}

struct Registry {
  std::mutex mutex;
  std::vector<CaseContext*> contexts;
};

Registry& registry() {
  // Never destroyed, as a thread may fail while the process exits.
  static Registry& instance = (listen_for_failures(hear), *new Registry);
  return instance;
}

}  // namespace

// Takes the first failure in any process that a body forks back to the case.
class CaseContext::Children {
 public:
  void tell(Fault fault) {
    if (platform::process_id() == parent_ || platform::is_death_test() ||
        letter_.is_claimed.exchange(true))
      return;
    fault.message = "In a child process: " + shortened(fault.message, sizeof letter_.bytes / 2);
    letter_.size = encode(fault).copy(letter_.bytes, sizeof letter_.bytes);
  }

  std::optional<Fault> take() {
    const std::size_t size = platform::process_id() == parent_ ? letter_.size.exchange(0) : 0;
    if (size == 0) return std::nullopt;
    auto fault = Decoder{{letter_.bytes, size}}.take<Fault>();
    letter_.is_claimed = false;
    return fault;
  }

 private:
  struct Letter {
    std::atomic<bool> is_claimed = false;
    std::atomic<std::size_t> size = 0;
    char bytes[std::size_t{1} << 16U];
  };

  int parent_ = platform::process_id();
  platform::SharedMemory memory_{sizeof(Letter), false};
  Letter& letter_ = *new (memory_.data()) Letter;
};

void CaseContext::prepare_fork() {
  const auto prepare = [](CaseContext& context) {
    const std::lock_guard lock(context.mutex_);
    if (!context.children_) context.children_ = std::make_unique<Children>();
    context.state_ |= forked;
  };
  if (this_threads != nullptr) return prepare(*this_threads);
  const std::lock_guard lock(registry().mutex);
  for (CaseContext* context : registry().contexts) {
    if (context->running_) prepare(*context);
  }
}

bool fail_case(const Fault& fault) {
  return CaseContext::reach([&](CaseContext& context) { context.fail(fault); }, &fault);
}

bool skip_case(const std::string& reason) {
  const Fault unclear{.kind = Fault::Kind::misuse,
                      .message = "A thread skipped its case while several laws were running."};
  return CaseContext::reach([&](CaseContext& context) { context.skip(reason); }, &unclear);
}

bool is_discard_thrown() {
  // Throwing it again takes a microsecond.
  if (const std::type_info* type = type_of_thrown()) return *type == typeid(Discard);
  try {
    if (std::current_exception()) throw;
  } catch (const Discard&) {
    return true;
  } catch (...) {
  }
  return false;
}

CaseContext::CaseContext(const Definition& law) : law_(law), body_(*law.body) {
  [[maybe_unused]] static const bool once = (platform::before_each_fork(prepare_fork), true);
  const std::lock_guard lock(registry().mutex);
  registry().contexts.push_back(this);
}

CaseContext::~CaseContext() {
  const std::lock_guard lock(registry().mutex);
  std::erase(registry().contexts, this);
}

CaseContext* CaseContext::own() { return this_threads; }

bool CaseContext::reach(FunctionRef<void(CaseContext&)> act, const Fault* otherwise) {
  const Unscheduled unscheduled;
  if (this_threads != nullptr) return act(*this_threads), true;
  const std::lock_guard lock(registry().mutex);
  std::vector<CaseContext*> found = registry().contexts;
  std::erase_if(found, [](const CaseContext* context) { return !context->running_; });
  // A thread may outlive its case, and its failure must still count.
  if (found.empty()) found = registry().contexts;
  if (found.size() == 1) return act(*found[0]), true;
  for (CaseContext* context : found) {
    const std::lock_guard its_lock(context->mutex_);
    if (!context->doubt_) context->doubt_.emplace();
    std::optional<Fault>& fault = context->doubt_->fault;
    if (otherwise != nullptr && (!fault || fault->kind == Fault::Kind::misuse)) fault = *otherwise;
    context->state_ |= troubled;
  }
  return !found.empty();
}

void CaseContext::fail(Fault fault) {
  const Unscheduled unscheduled;
  // What unwinding from a discard sets off (a mock's unmet expectations, say) is no failure.
  const bool filtered = this == this_threads && source->rejection().reason != nullptr;
  const std::lock_guard lock(mutex_);
  if (fault_ || discard_.reason != nullptr || filtered) return;
  if (children_) children_->tell(fault);
  // A failure that leaves a thread unjoined ends the process, and must still be heard of.
  if (description_ != nullptr && description_->on_change)
    description_->outcome.fault = fault, changed(false);
  fault_ = std::move(fault);
  state_ |= troubled;
}

void CaseContext::abandon(Fault fault) {
  fail(std::move(fault));
  generating_ = false;
  drawer_ = nullptr;
  source->abandon();
}

void CaseContext::tell_of_change() {
  const std::lock_guard lock(mutex_);
  changed(false);
}

void CaseContext::add_to_fault(const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (fault_) fault_->message += text;
}

void CaseContext::fail_by_result() { fail({.message = "The law returned false."}); }

void CaseContext::fail_by_exception(Fault::Kind kind) {
  // Rethrowing to look would double the cost of a discard.
  if (is_discard_thrown() && !is_clean()) return;
  try {
    throw;
  } catch (const Failure& failure) {
    fail(fault_of(failure));
  } catch (const Misuse& misuse) {
    fail({kind == Fault::Kind::generator ? kind : Fault::Kind::misuse, "lawful::Misuse",
          misuse.what()});
  } catch (...) {
    Thrown thrown = current_thrown();
    // A framework may leave the body by throwing something of its own, once it has skipped the
    // case.
    if (std::unique_lock lock(mutex_); skip_ && thrown.message.empty()) return;
    fail({kind, std::move(thrown.type), std::move(thrown.message)});
  }
}

void CaseContext::skip(std::string reason) {
  const std::lock_guard lock(mutex_);
  if (!skip_) skip_ = std::move(reason);
  state_ |= troubled;
}

void CaseContext::discard(Rejection rejection) {
  const std::lock_guard lock(mutex_);
  if (discard_.reason == nullptr) discard_ = rejection;
  state_.store(troubled, std::memory_order_release);
}

void CaseContext::label(std::string_view name, bool applies) {
  if (this == this_threads) return label_here(name, applies);
  const std::lock_guard lock(mutex_);
  labels_of_other_threads_.emplace_back(name, applies);
  state_ |= labelled_elsewhere;
}

void CaseContext::score(std::string_view name, double value) {
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find(scores_, name, &Score::name);
  if (known == scores_.end())
    scores_.push_back({std::string(name), value});
  else
    known->value = std::max(known->value, value);
  state_ |= scored;
}

void CaseContext::label_here(std::string_view name, bool applies) {
  // Names that are computed may have no end.
  constexpr std::size_t most_unheld = 100;
  if (!applies && label_names_.size() >= most_unheld) return;
  // Most laws have a few labels, and comparing those is quicker than hashing.
  constexpr std::size_t few = 8;
  const std::size_t compared = std::min(few, label_names_.size());
  std::size_t number = 0;
  while (number < compared && label_names_[number] != name) ++number;
  if (number == few)
    number = label_numbers_.try_emplace(std::string(name), label_names_.size()).first->second;
  if (number == label_names_.size()) label_names_.emplace_back(name);
  if (applies && std::ranges::find(labels_, number) == labels_.end()) labels_.push_back(number);
}

void CaseContext::append_value(std::string_view name, Printed value) {
  Outcome& outcome = description_->outcome;
  outcome.shown.values.push_back({std::string(name), std::move(value.text)});
  if (outcome.shown.unprintable.empty()) outcome.shown.unprintable = std::move(value.gap);
}

std::size_t CaseContext::add_value(std::string_view name, Printed value) {
  source->narrator->name_function(value.text, name);
  const std::lock_guard lock(mutex_);
  append_value(name, std::move(value));
  if (this != this_threads) draws_of_other_threads_.emplace(key_of_draw(name), name);
  changed(true);
  return description_->outcome.shown.values.size() - 1;
}

std::size_t CaseContext::add_note(std::string text, std::optional<std::size_t> replaced) {
  const std::lock_guard lock(mutex_);
  if (description_ == nullptr) return 0;  // The thread has outlived its case.
  std::vector<std::string>& notes = description_->outcome.shown.notes;
  (replaced ? notes[*replaced] : notes.emplace_back()) = std::move(text);
  changed(false);
  return replaced.value_or(notes.size() - 1);
}

void CaseContext::set_state(const Showable& model) {
  constexpr std::size_t longest = 1000;
  const Printed printed = model.printed(longest);
  if (printed.gap.empty())
    description_->outcome.state = XXH3_64bits(printed.text.data(), printed.text.size());
}

std::size_t CaseContext::value_count() {
  const std::lock_guard lock(mutex_);
  return description_->outcome.shown.values.size();
}

void CaseContext::change_value(std::size_t place, std::string text) {
  const std::lock_guard lock(mutex_);
  description_->outcome.shown.values[place].text = std::move(text);
}

void CaseContext::drop_values(std::size_t from) {
  const std::lock_guard lock(mutex_);
  description_->outcome.shown.values.resize(from);
}

void CaseContext::order_draws_of_threads() {
  const std::lock_guard lock(mutex_);
  if (draws_of_other_threads_.empty()) return;
  const auto rank = [names = std::exchange(draws_of_other_threads_, {})](std::uint64_t key) {
    return names.contains(key) ? names.at(key) : "";
  };
  Outcome& outcome = description_->outcome;
  std::ranges::stable_sort(std::span(outcome.shown.values).subspan(law_.names.size()), {},
                           [&](const Case::Value& value) { return rank(key_of_draw(value.name)); });
  const shrink::Record drawn = outcome.record;
  shrink::Positions parts = shrink::children_of(drawn, 0);
  std::ranges::stable_sort(parts, {}, [&](std::size_t at) {
    return drawn[at].kind == Kind::draw ? rank(drawn[at].value) : "";
  });
  auto out = outcome.record.begin() + 1;
  for (const std::size_t at : parts) out = std::ranges::copy(shrink::subtree(drawn, at), out).out;
}

void CaseContext::changed(bool with_record) {
  if (description_->on_change) description_->on_change(description_->outcome, with_record);
}

void CaseContext::add_to_fingerprint(const Showable& value, std::uint64_t key) {
  std::string text;
  if (fingerprint_ && value.add_plain_text(text)) {
    fingerprint_ = XXH3_64bits_withSeed(text.data(), text.size(), *fingerprint_ + key);
  } else {
    fingerprint_.reset();
  }
}

bool CaseContext::describe(const Showable* arguments) {
  const Unscheduled unscheduled;
  if (takes_fingerprints_) {
    fingerprint_ = 0;
    for (std::size_t i = 0; i < law_.names.size(); ++i) add_to_fingerprint(arguments[i], 0);
  }
  if (before_body_ != nullptr) (*before_body_)();
  if (description_ == nullptr) return true;
  Outcome& outcome = description_->outcome;
  for (std::size_t i = 0; i < law_.names.size(); ++i) {
    Printed argument = arguments[i].printed(description_->request.text_limit);
    outcome.custom_text = outcome.custom_text || argument.is_custom;
    source->narrator->name_function(argument.text, law_.names[i]);
    append_value(law_.names[i], std::move(argument));
  }
  source->narrator->listen([this](const std::string& call, const Printed& result) {
    const std::lock_guard lock(mutex_);
    // A call with no result is a statement.
    result.text.empty() ? append_value("", {call + ";"}) : append_value(call, result);
    changed(false);
  });
  outcome.called_law = in_body = description_->admits();
  changed(true);
  return in_body;
}

CaseContext::Scope::Scope(CaseContext& context, Source& source, const Handle* gens,
                          Description* description)
    : context_(context), outer_(std::exchange(this_threads, &context)) {
  if (description != nullptr)
    narrator_ = std::make_shared<Narrator>(description->request.text_limit);
  source.narrator = narrator_.get();
  context.source = &source;
  context.gens = gens;
  context.description_ = description;
  context.describes = description != nullptr;
  // A check that the body makes is no job of the crew's.
  context.side_by_side_ = std::exchange(is_side_by_side, false);
  context.running_.store(true, std::memory_order_release);
  if (outer_ != nullptr) outer_->running_ = false;
}

CaseContext::Scope::~Scope() {
  if (narrator_) {
    narrator_->listen(nullptr);
    context_.description_->outcome.lookalikes = std::move(narrator_->lookalikes);
    context_.description_->outcome.structs = std::move(narrator_->structs);
  }
  context_.source->narrator = nullptr;
  if (outer_ != nullptr) outer_->running_ = true;
  this_threads = outer_;
  is_side_by_side = context_.side_by_side_;
  const std::lock_guard no_thread_is_looking(registry().mutex);
  context_.running_.store(false, std::memory_order_release);
  // A job that is unwinding from one doubt starts again, so any later one is spent.
  if (context_.side_by_side_ && std::uncaught_exceptions() > 0)
    context_.doubt_.reset(), context_.state_ = 0;
  context_.source = nullptr;
  context_.description_ = nullptr;
  context_.before_body_ = nullptr;
  context_.describes = context_.takes_fingerprints_ = context_.in_body = false;
}

Rejection CaseContext::conclude(Outcome& outcome) {
  held_.clear();
  const std::lock_guard lock(mutex_);
  state_.store(0, std::memory_order_relaxed);
  Rejection rejection = std::exchange(discard_, {});
  if (rejection.reason == nullptr && source != nullptr) rejection = source->rejection();
  for (const auto& [name, applies] : labels_of_other_threads_) label_here(name, applies);
  labels_of_other_threads_.clear();
  outcome.verdict = rejection.reason != nullptr ? Verdict::discarded
                    : in_body                   ? Verdict::passed
                                                : Verdict::not_run;
  outcome.scores.clear();
  if (outcome.verdict == Verdict::passed) outcome.scores.swap(scores_);
  scores_.clear();
  if (auto of_child = children_ ? children_->take() : std::nullopt) fault_ = std::move(of_child);
  if (!doubt_ && !fault_ && !skip_) return rejection;

  std::optional<Doubt> doubt = std::exchange(doubt_, {});
  std::optional<Fault> fault = std::exchange(fault_, {});
  std::optional<std::string> skip = std::exchange(skip_, {});
  if (doubt && (source != nullptr ? side_by_side_ : is_side_by_side)) {
    labels_.clear();
    throw Doubt{doubt->fault};
  }
  if (!fault && doubt) fault = doubt->fault;
  if (fault || skip) {
    outcome.verdict = fault ? Verdict::failed : Verdict::skipped;
    outcome.fault = fault ? std::move(*fault) : Fault{.message = std::move(*skip)};
  }
  return rejection;
}

}  // namespace lawful::detail
