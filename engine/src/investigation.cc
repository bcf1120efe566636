#include "investigation.h"

#include <algorithm>

#include "lawful/detail/token.h"

namespace lawful::detail {
namespace {

using Verdict = Outcome::Verdict;

constexpr std::size_t step_text_limit = 160;
constexpr std::size_t most_others = 3;

// The arguments of a case, in full, with no call of the body.
Outcome describe(const Context& context, Running& running, shrink::Nodes record) {
  const auto never = [](shrink::Nodes) { return false; };
  const shrink::Gate gate = never;
  shrink::Record used;
  return evaluate(context, running, {{.kind = Input::Kind::token, .record = record}, whole, &gate},
                  used);
}

// Crashes are never crowded out: nothing else would tell of them.
void add_other(const Context& context, const Outcome& outcome, shrink::Nodes used, Result& result) {
  const std::uint64_t signature = signature_of(outcome.fault);
  const bool known = std::ranges::any_of(result.others, [&](const Result::Other& other) {
    return signature_of(other.fault) == signature;
  });
  if (known || (result.others.size() >= most_others && outcome.fault.kind != Fault::Kind::crash))
    return;
  result.others.push_back({outcome.fault, shortened(outcome.shown.text(), step_text_limit),
                           used.empty() ? "" : token_of(pack(context.mark, used))});
}

class LawEvaluator final : public shrink::Evaluator {
 public:
  LawEvaluator(const Context& context, Running& running, shrink::Nodes first, Result& result)
      : context_(context),
        running_(running),
        result_(result),
        packed_(pack(context.mark, first)),
        signature_(signature_of(result.fault)),
        limit_(context.options.verbose ? whole : step_text_limit) {}

  shrink::Trial evaluate(const shrink::Record& candidate, shrink::Gate gate,
                         shrink::Record& used) override {
    using enum shrink::Trial::Verdict;
    last_ = detail::evaluate(context_, running_,
                             {{.kind = Input::Kind::candidate, .record = candidate}, limit_, &gate},
                             used);
    const bool called = last_.called_law;
    if (last_.verdict == Verdict::not_run) return {needless};
    if (last_.verdict == Verdict::passed) return {passed, 0, called};
    if (last_.verdict != Verdict::failed) return {called ? discarded : filtered, 0, called};
    if (!called || last_.fault.kind == Fault::Kind::generator) {
      result_.shrink.error = last_.fault;
      return {broken, 0, called};
    }
    const std::uint64_t signature = signature_of(last_.fault);
    if (signature != signature_) add_other(context_, last_, used, result_);
    return {failed, signature, called};
  }

  void accept(const shrink::Record& best, std::string_view move) override {
    std::string packed = pack(context_.mark, best);
    result_.shrink.path.push_back(
        {std::string(move), shortened(last_.shown.text(), limit_), edit_between(packed_, packed)});
    packed_ = std::move(packed);
    result_.final_case = std::move(last_.shown);
    result_.fault = std::move(last_.fault);
    if (context_.observer != nullptr) context_.observer->improved(packed_);
  }

  const std::string& packed() const { return packed_; }

 private:
  const Context& context_;
  Running& running_;
  Result& result_;
  std::string packed_;
  std::uint64_t signature_;
  std::size_t limit_;
  Outcome last_;
};

void shrink_failure(const Context& context, Running& running, shrink::Record& record,
                    Result& result) {
  const Options& options = context.options;
  LawEvaluator evaluator(context, running, record, result);
  const shrink::Ending ending =
      shrink::search(record, signature_of(result.fault), evaluator,
                     {options.shrink_budget, options.repeats, options.time_limit});
  result.shrink.evaluations = ending.evaluations;
  result.shrink.budget = options.shrink_budget;
  result.shrink.reason = ending.reason;
  result.token = token_of(evaluator.packed());

  // The search printed no more of each argument than a step shows.
  const auto cut = [](const Case::Value& value) {
    return value.text.find(" ... ") != std::string::npos;
  };
  if (!result.shrink.path.empty() && std::ranges::any_of(result.final_case.values, cut)) {
    std::ranges::move(describe(context, running, record).shown.values,
                      result.final_case.values.begin());
  }
}

bool generates_the_same_again(const Context& context, Running& running, shrink::Nodes record,
                              const Outcome& first) {
  Outcome again = describe(context, running, record);
  if (again.verdict != Verdict::not_run || again.misfit) return false;
  const auto arguments = std::span(first.shown.values).first(context.law.gens.size());
  if (std::ranges::equal(again.shown.values, arguments, {}, &Case::Value::text, &Case::Value::text))
    return true;
  if (!again.custom_text) return false;
  // A user's printer may show an address, or the order of a hash table. Only the law can tell.
  shrink::Record used;
  again = evaluate(context, running, {{.kind = Input::Kind::token, .record = record}}, used);
  return again.verdict == Verdict::failed && signature_of(again.fault) == signature_of(first.fault);
}

}  // namespace

void adopt(const Context& context, const Outcome& outcome, shrink::Nodes used, Result& result) {
  result.first_case = result.final_case = outcome.shown;
  if (!used.empty() && result.origin != Result::Origin::example) {
    result.first_token = result.token = token_of(pack(context.mark, used));
  }
  if (outcome.verdict != Verdict::failed) return;
  result.fault = outcome.fault;
  result.status = outcome.fault.kind == Fault::Kind::claim ? Status::falsified : Status::error;
}

void investigate(const Context& context, Running& running, const Input& input, const Fault& fault,
                 Result& result) {
  // Of a process that died, only the bare cause is known.
  const auto is_the_same = [&](const Outcome& outcome) {
    return outcome.verdict == Verdict::failed &&
           (context.suspect || signature_of(outcome.fault) == signature_of(fault));
  };
  shrink::Record record;
  Outcome again = evaluate(context, running, {input}, record);
  for (std::uint64_t runs = 1; runs < context.options.repeats && !is_the_same(again); ++runs) {
    again = evaluate(context, running, {input}, record);
  }
  adopt(context, again, record, result);
  if (!is_the_same(again)) {
    if (again.verdict == Verdict::failed) add_other(context, again, record, result);
    result.status = Status::flaky;
    result.fault = fault;
    result.remark =
        "The case failed, and then did not fail in that way when it was run again. The law depends "
        "on "
        "something besides its input: earlier cases, threads, time, or a generator that is not "
        "deterministic.";
  }
  const bool blames_generator = !again.called_law || again.fault.kind == Fault::Kind::generator;
  const bool shrinkable =
      result.status != Status::flaky && !blames_generator && !result.token.empty();
  if (shrinkable && !generates_the_same_again(context, running, record, again)) {
    result.status = Status::flaky;
    result.remark =
        "A generator is not deterministic: the same choices gave values that print differently. "
        "The case shown failed, but its token may not bring it back.";
  }
  if (context.observer != nullptr) context.observer->found(result);
  if (shrinkable && result.status != Status::flaky)
    shrink_failure(context, running, record, result);
}

}  // namespace lawful::detail
