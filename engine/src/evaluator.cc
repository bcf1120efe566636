#include "evaluator.h"

#include <xxhash.h>

#include <utility>

#include "isolation.h"
#include "lawful/detail/byte_source.h"
#include "lawful/detail/random_source.h"
#include "lawful/detail/record_source.h"
#include "lawful/detail/token.h"

namespace lawful::detail {
namespace {

// `fits` says, once the arguments have been generated, whether the source had the right ones.
Outcome run_from(Source& source, const Context& context, Running& running, const Request& request,
                 shrink::Record& used, FunctionRef<bool()> fits) {
  Outcome outcome;
  const bool example = request.input.kind == Input::Kind::example;
  running.gens = (example ? context.law.examples[request.input.index] : context.law.gens).data();
  running.source = &source;
  running.describes = true;
  running.scrutinised = !request.routine;
  running.text_limit = request.text_limit;
  running.labels.clear();
  running.admits = [&] {
    outcome.misfit = !fits();
    if (outcome.misfit) return false;
    if (request.announce && context.observer != nullptr) context.observer->replaying(running.shown);
    if (request.gate == nullptr) return true;
    shrink::close(used, 0);
    const bool admitted = (*request.gate)(used);
    used[0].size = shrink::unclosed;
    return admitted;
  };
  {
    const Source::Group root(source);
    running.run();
  }
  running.conclude(outcome);
  running.source = nullptr;
  running.describes = false;
  running.gens = context.law.gens.data();
  outcome.custom_text = std::exchange(running.custom_text, false);
  running.scrutinised = false;
  outcome.shown = std::exchange(running.shown, {});
  for (const std::size_t label : std::exchange(running.labels, {}))
    outcome.labels.push_back(running.label_names[label]);
  return outcome;
}

Outcome evaluate_here(const Context& context, Running& running, const Request& request,
                      shrink::Record& used) {
  const Input& input = request.input;
  const auto always = [] { return true; };
  if (input.kind == Input::Kind::bytes) {
    ByteSource source(input.bytes, &used);
    return run_from(source, context, running, request, used, always);
  }
  if (input.kind == Input::Kind::candidate) {
    RecordSource source(input.record, used, RecordSource::Purpose::shrinking);
    return run_from(source, context, running, request, used, always);
  }
  if (input.kind == Input::Kind::token) {
    RecordSource source(input.record, used, RecordSource::Purpose::replaying);
    Outcome outcome = run_from(source, context, running, request, used,
                               [&] { return !source.misfit() && !source.has_spare_arguments(); });
    // A failure may come before the last recorded draw, and a generator may throw half way.
    const bool thrown =
        outcome.verdict == Outcome::Verdict::failed && outcome.fault.kind == Fault::Kind::generator;
    outcome.misfit = outcome.misfit || (source.misfit() && !thrown) ||
                     outcome.verdict == Outcome::Verdict::discarded ||
                     (outcome.verdict == Outcome::Verdict::passed && source.has_leftovers());
    return outcome;
  }
  RandomSource source(&used, &context.pool);
  source.start(context.law_seed, input.index);
  return run_from(source, context, running, request, used, always);
}

}  // namespace

Context::Context(const Definition& law, const Plan& plan, std::uint64_t seed)
    : law(law),
      options(plan.options),
      observer(plan.observer),
      suspect(plan.suspect.has_value()),
      pool(law.pool) {
  if (law.prepare) pool.add(law.prepare());
  const std::string key = law.key();
  mark = mark_of(key);
  law_seed = XXH3_64bits_withSeed(key.data(), key.size(), seed);
  checks_leaks = options.isolate && !suspect && can_check_leaks();
}

Outcome evaluate(const Context& context, Running& running, const Request& request,
                 shrink::Record& used) {
  const auto here = [&] { return evaluate_here(context, running, request, used); };
  if (!context.isolates()) return here();
  const bool quiet = request.input.kind == Input::Kind::candidate;
  return in_child({context.options.case_time_limit, context.checks_leaks, quiet}, running, used,
                  here);
}

std::uint64_t signature_of(const Fault& fault) {
  const std::string text = fault.label + '\0' + fault.file;
  return XXH3_64bits_withSeed(
      text.data(), text.size(),
      std::uint64_t{fault.line} << 8U | static_cast<std::uint8_t>(fault.kind));
}

}  // namespace lawful::detail
