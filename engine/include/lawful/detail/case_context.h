// What a running case may record: failures, discards, labels, notes, draws and steps.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "lawful/detail/case.h"
#include "lawful/detail/crew.h"
#include "lawful/detail/definition.h"

namespace lawful::detail {

// Record a failure or a skip in the calling thread's case. False if no law is running.
bool fail_case(const Fault& fault);
bool skip_case(const std::string& reason);

// Whether the exception that is being handled is a Discard.
bool is_discard_thrown();

// What stands for the name of a draw in a record.
std::uint64_t key_of_draw(std::string_view name);

// One lasts for many cases of a law.
class CaseContext final : Call {
 public:
  explicit CaseContext(const Definition& law);
  CaseContext(const CaseContext&) = delete;
  ~CaseContext();

  // That of the case which the calling thread is running itself.
  static CaseContext* own();
  // The same, or, for a thread that a body started, that of the one case which is running. If there
  // are several, each gets `otherwise`, if it is set. False if there is none.
  static bool reach(FunctionRef<void(CaseContext&)> act, const Fault* otherwise);

  // ---- For a case, on any of its threads. The first of a failure and a discard stands. ----

  void fail(Fault fault);
  void fail_by_exception(Fault::Kind kind);
  void skip(std::string reason);
  void discard(Rejection rejection);
  void label(std::string_view name, bool applies);
  void score(std::string_view name, double value);

  // Only a case that is described has text. Each of these returns the place of what it adds.
  bool is_described() const { return description_ != nullptr; }
  std::size_t add_value(std::string_view name, Printed value);
  std::size_t add_note(std::string text, std::optional<std::size_t> replaced = std::nullopt);

  // ---- For a case, on its own thread ----

  bool is_clean() const {
    return (state_.load(std::memory_order_acquire) & troubled) == 0 &&
           source->rejection().reason == nullptr;
  }
  bool is_in_body() const { return in_body && !generating_; }
  bool is_routine() const { return description_ == nullptr || description_->request.routine; }
  bool is_trial() const { return description_ != nullptr && description_->is_trial; }
  void add_sighting(Sighting sighting) { description_->outcome.sightings.push_back(sighting); }
  // Takes down the model that a state machine has ended with.
  void set_state(const Showable& model);
  std::size_t value_count();
  void change_value(std::size_t place, std::string text);
  void drop_values(std::size_t from);

  // Adds to the message of the failure, if there is one.
  void add_to_fault(const std::string& text);

  bool runs_beside_others() const { return side_by_side_; }
  // Keeps `held` until the case, which must have failed or been discarded, has ended.
  void hold_until_end(std::shared_ptr<void> held) { held_.push_back(std::move(held)); }

  // ---- For an executor ----

  // How a case is taken down, off the fast path.
  struct Description {
    const Request& request;
    bool is_trial;
    Outcome& outcome;
    FunctionRef<bool()> admits;  // Asked between the arguments and the body.
    // Told of each change to the text, and whether the record can be read then.
    const std::function<void(const Outcome&, bool with_record)>& on_change;
  };

  // Makes the context the calling thread's own, for cases that draw on `source`.
  class Scope {
   public:
    Scope(CaseContext& context, Source& source, const Handle* gens, Description* description);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    CaseContext& context_;
    CaseContext* outer_;  // If a body has called `check`.
    std::shared_ptr<Narrator> narrator_;
  };

  // Runs one case. True if it simply passed; if not, `conclude` says what happened.
  LAWFUL_DETAIL_ALWAYS_INLINE bool run() {
    in_body = false;
    try {
      if (!body_.run(*this)) [[unlikely]]
        fail_by_result();
    } catch (...) {
      fail_by_exception(in_body ? Fault::Kind::exception : Fault::Kind::generator);
    }
    return has_nothing_to_conclude();
  }
  bool has_nothing_to_conclude() const {
    return state_.load(std::memory_order_acquire) == 0 && source->rejection().reason == nullptr;
  }
  // For a case that was made to leave `run` with no destructor called.
  void abandon(Fault fault);
  // Something in the outcome of a case that is being taken down has changed.
  void tell_of_change();
  // Gives the verdict, the fault and the scores, and returns any cause of a discard. Throws a Doubt
  // if the case ran side by side with others, and may have been given what was theirs.
  Rejection conclude(Outcome& outcome);

  // Threads draw in any order, and the shrinker needs the same record for the same case. This puts
  // their draws after the body's own, by name. It is for a case that has been taken down.
  void order_draws_of_threads();

  // While this is on, each case takes a fingerprint of its arguments, if they are plain values.
  void take_fingerprints(bool on) {
    takes_fingerprints_ = on;
    describes = on || is_described();
  }
  // For the rest of the scope, `act` is called between the arguments and the body.
  void call_before_body(const FunctionRef<void()>& act) {
    before_body_ = &act;
    describes = true;
  }
  // That of the latest case, with its draws. Nothing, if it has other values or a program.
  std::optional<std::uint64_t> fingerprint() const { return fingerprint_; }

  // The labels of the latest case, as numbers. The executor empties them. The names
  // include those that did not apply.
  std::vector<std::size_t>& labels() { return labels_; }
  const std::vector<std::string>& label_names() const { return label_names_; }

 private:
  friend class Drawing;

  static constexpr unsigned troubled = 1;
  static constexpr unsigned labelled_elsewhere = 2;
  static constexpr unsigned forked = 4;
  static constexpr unsigned scored = 8;

  class Children;
  static void prepare_fork();

  bool describe(const Showable* arguments) override;
  void add_to_fingerprint(const Showable& value, std::uint64_t key);
  void fail_by_result();
  void label_here(std::string_view name, bool applies);
  void changed(bool with_record);
  void append_value(std::string_view name, Printed value);

  const Definition& law_;
  const Body& body_;
  Description* description_ = nullptr;
  std::atomic<bool> running_ = false;
  bool side_by_side_ = false;
  bool generating_ = false;
  std::atomic<const void*> drawer_ = nullptr;  // The thread whose turn it is to use the source.

  const FunctionRef<void()>* before_body_ = nullptr;
  bool takes_fingerprints_ = false;
  std::optional<std::uint64_t> fingerprint_;

  std::vector<std::size_t> labels_;
  std::vector<std::string> label_names_;
  std::unordered_map<std::string, std::size_t> label_numbers_;

  std::atomic<unsigned> state_ = 0;
  std::mutex mutex_;  // For the text, and for all that follows.
  std::optional<Fault> fault_;
  std::optional<std::string> skip_;
  Rejection discard_;
  Scores scores_;
  std::optional<Doubt> doubt_;
  std::unique_ptr<Children> children_;
  std::vector<std::shared_ptr<void>> held_;
  std::vector<std::pair<std::string, bool>> labels_of_other_threads_;
  std::map<std::uint64_t, std::string> draws_of_other_threads_;  // Their names, by key.
};

}  // namespace lawful::detail
