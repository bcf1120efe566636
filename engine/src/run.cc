#include "lawful/detail/run.h"

#include <algorithm>
#include <random>

#include "cases.h"
#include "coverage.h"
#include "investigation.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"

namespace lawful {
namespace detail {
namespace {

using Clock = std::chrono::steady_clock;
using Origin = Result::Origin;
using Verdict = Outcome::Verdict;

void validate(const Options& options) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Misuse(message);
  };
  constexpr std::uint64_t most = std::uint64_t{1} << 62U;
  require(options.cases > 0 && options.cases < most,
          "A law needs at least one case; zero would pass without testing anything.");
  require(options.repeats > 0, "The option `repeats` must be at least 1.");
  require(options.threads > 0 && options.threads <= 1024,
          "The option `threads` must be from 1 to 1024.");
  require(options.shard < options.shards,
          "The option `shard` counts from 0, and must be below `shards`.");
  require(std::min({options.time_limit, options.case_time_limit, options.duration}).count() >= 0,
          "A time cannot be negative.");
}

// Only such a failure can be the one that is known. Any other means that the law tested nothing.
bool is_the_codes_fault(const Result& result) {
  const bool failed = result.status == Status::falsified || result.status == Status::error ||
                      result.status == Status::flaky;
  return failed && result.fault.kind != Fault::Kind::generator &&
         result.fault.kind != Fault::Kind::misuse;
}

class Run {
 public:
  Run(const Definition& law, const Plan& plan, Result& result)
      : law_(law),
        plan_(plan),
        options_(plan.options),
        context_(law, plan, result.seed),
        running_(law, plan.observer),
        result_(result) {}

  void go() {
    result_.status = Status::passed;
    if (plan_.suspect && plan_.suspect->generated) {
      result_.passed_over = plan_.suspect->index;
      result_.cases = 1;
      return investigate(context_, running_, {.index = plan_.suspect->index}, plan_.suspect->fault,
                         result_);
    }
    const std::vector<Given> given = given_cases();
    for (const Given& each : given) {
      // Not its place in the list, as saved cases come and go before a copy looks for it.
      const std::uint64_t identity =
          each.origin == Origin::example ? each.index : std::hash<std::string_view>()(each.text);
      running_.position.index = identity;
      if (!plan_.suspect || plan_.suspect->index == identity) run_given(each);
      if (!result_.passed()) return;
    }
    if (plan_.suspect)
      throw Misuse("The case that ended in " + plan_.suspect->fault.label +
                   " can no longer be found.");
    if (plan_.only) return;
    result_.origin = Origin::generated;
    generate();
  }

 private:
  // A case that is not generated.
  struct Given {
    Origin origin;
    std::size_t index;
    std::string_view text{};
  };

  std::vector<Given> given_cases() const {
    if (plan_.only) return {{plan_.only->origin, 0, plan_.only->text}};
    std::vector<Given> given;
    for (std::size_t i = 0; i < law_.examples.size(); ++i) given.push_back({Origin::example, i});
    for (std::size_t i = 0; i < law_.pins.size(); ++i)
      given.push_back({Origin::pinned, i, law_.pins[i]});
    for (std::size_t i = 0; i < plan_.saved.size(); ++i)
      given.push_back({Origin::saved, i, plan_.saved[i]});
    return given;
  }

  void run_given(const Given& given) {
    result_.origin = given.origin;
    const std::string name =
        given.origin == Origin::example
            ? "Example " + show(given.index + 1)
            : (given.origin == Origin::pinned ? "The pinned token " : "The token ") +
                  shortened(unwrapped(given.text), 40);
    shrink::Record record;
    Input input{Input::Kind::example, given.index};
    if (given.origin == Origin::fuzzed) {
      input = {.kind = Input::Kind::bytes, .bytes = given.text};
    } else if (given.origin != Origin::example) {
      const std::string packed = packed_in(given.text);
      if (mark_in(packed) != context_.mark)
        throw Misuse(name + " belongs to another law, not to " + show(law_.key()) + ".");
      record = record_in(packed);
      input = {.kind = Input::Kind::token, .record = record};
    }
    if (plan_.suspect) return investigate(context_, running_, input, plan_.suspect->fault, result_);

    shrink::Record used;
    const bool replaying = given.origin == Origin::replayed;
    Outcome outcome = evaluate(context_, running_, {.input = input, .announce = replaying}, used);
    for (std::uint64_t runs = 1; runs < options_.repeats && outcome.verdict == Verdict::passed;
         ++runs) {
      outcome = evaluate(context_, running_, {input}, used);
    }
    if (plan_.observer != nullptr) plan_.observer->ran(outcome, given.origin);
    const bool failed = outcome.verdict == Verdict::failed;
    if (given.origin == Origin::saved) {
      if (!failed && outcome.verdict != Verdict::skipped)
        plan_.observer->saved_case_passed(given.index, outcome.misfit);
    } else if (outcome.misfit) {
      throw Misuse(name +
                   " is stale: it no longer fits the law's generators, draws or preconditions.");
    } else if (outcome.verdict == Verdict::discarded && given.origin == Origin::example) {
      throw Misuse(name + " tests nothing, as it is discarded by " + describe(outcome.rejection) +
                   ".");
    }

    if (plan_.only) result_.cases = 1;
    if (failed && !replaying) {
      // Choices that were made to fit are the case now.
      return investigate(context_, running_,
                         outcome.misfit ? Input{.kind = Input::Kind::token, .record = used} : input,
                         outcome.fault, result_);
    }
    if (plan_.only) adopt(context_, outcome, used, result_);
    if (plan_.only && outcome.verdict == Verdict::discarded)
      skip("The input is discarded by " + describe(outcome.rejection) + ".");
    if (outcome.verdict == Verdict::skipped && given.origin != Origin::saved) {
      skipped_given_ = outcome.fault.message;
      if (plan_.only) skip(outcome.fault.message);
    }
  }

  void skip(const std::string& reason) {
    result_.status = Status::skipped;
    result_.remark = reason;
  }

  std::uint64_t tried() const { return tally_.passes + tally_.skips; }

  // Runs until `wanted` cases have not been discarded. False if a failure or the discards end it.
  bool run_until(std::uint64_t wanted) {
    constexpr std::uint64_t fewest_allowed = 100;
    const auto allowed = static_cast<std::uint64_t>(std::clamp<Uint128>(
        Uint128{std::max(wanted, options_.cases / options_.shards)} * options_.discard_ratio,
        fewest_allowed, Uint128{1} << 62U));
    while (!tally_.failed && tried() < wanted && tally_.discards <= allowed) {
      // No case past these could be needed, so threads never run one in vain.
      run_cases(context_, running_, std::min(wanted - tried(), allowed + 1 - tally_.discards),
                tally_);
    }
    return !tally_.failed && tried() >= wanted;
  }

  bool soak() {
    const Clock::time_point end = Clock::now() + options_.duration;
    const Clock::duration slice =
        std::min<Clock::duration>(std::chrono::milliseconds(50), options_.duration / 20);
    for (std::uint64_t batch = options_.threads;;) {
      const Clock::time_point start = Clock::now();
      if (!run_until(tried() + batch)) return false;
      const Clock::time_point now = Clock::now();
      if (now >= end) return true;
      if (now - start < slice) batch *= 2;
    }
  }

  Coverage coverage_of(const Cover& cover) {
    return judge_coverage(tally_.labels[cover.label], tally_.passes, cover.share);
  }

  void generate() {
    const std::uint64_t share =
        (options_.cases + options_.shards - 1 - options_.shard) / options_.shards;
    if (share == 0) return skip("None of its cases falls to this shard.");
    bool finished = options_.duration.count() > 0 ? soak() : run_until(share);

    // A label that is met stays met, and the others get twice the cases until each is decided.
    std::vector<Cover> open = law_.covers;
    std::vector<Cover> unmet;
    while (finished && tally_.skips == 0) {
      std::erase_if(open, [&](const Cover& cover) { return coverage_of(cover) == Coverage::met; });
      std::ranges::copy_if(open, std::back_inserter(unmet), [&](const Cover& cover) {
        return coverage_of(cover) == Coverage::unmet;
      });
      if (open.empty() || !unmet.empty()) break;
      finished = run_until(2 * tally_.passes);
    }

    // A thread that outlived its case may have failed since.
    Outcome late;
    running_.conclude(late);
    if (late.verdict == Verdict::failed && !tally_.failed)
      tally_.failed = {running_.position.index, late.fault};

    const auto ran = [&](const std::string& command) { return tally_.labels[command] > 0; };
    const bool idle = std::ranges::count_if(law_.commands, ran) == 0 && !law_.commands.empty();
    summarise(unmet);
    if (tally_.failed) {
      ++result_.cases;
      result_.passed_over = tally_.failed->index + 1 -
                            std::min(tally_.failed->index + 1, result_.cases + result_.discards);
      running_.position.index = tally_.failed->index;
      investigate(context_, running_, {.index = tally_.failed->index}, tally_.failed->fault,
                  result_);
    } else if (!finished) {
      result_.status = Status::exhausted;
    } else if (tally_.skips > 0 || skipped_given_) {
      skip(skipped_given_.value_or(tally_.skip_reason));
    } else if (!unmet.empty() || idle) {
      result_.status = Status::insufficient_coverage;
    }
  }

  void summarise(const std::vector<Cover>& unmet) {
    result_.cases = tried();
    result_.discards = tally_.discards;
    if (tally_.distinct.size() <= Tally::few_distinct &&
        2 * tally_.distinct.size() <= tally_.passes && tally_.passes > 0) {
      result_.distinct = tally_.distinct.size();
    }
    for (const auto& [source, count] : tally_.discard_sources)
      result_.discard_sources.push_back({describe(source), count});
    for (const auto& [label, count] : tally_.labels) {
      const auto cover = std::ranges::find(law_.covers, label, &Cover::label);
      result_.labels.push_back({label, count, cover == law_.covers.end() ? 0 : cover->share,
                                std::ranges::count(unmet, label, &Cover::label) > 0});
    }
    std::ranges::stable_sort(result_.labels, std::greater{}, &Count::count);
    std::ranges::stable_sort(result_.discard_sources, std::greater{}, &Count::count);
  }

  const Definition& law_;
  const Plan& plan_;
  const Options& options_;
  Context context_;
  Running running_;
  Result& result_;
  Tally tally_;
  std::optional<std::string> skipped_given_;
};

}  // namespace

std::uint64_t fresh_seed() {
  static thread_local std::random_device device;
  return device();
}

Result misuse_result(std::string law, std::string message) {
  return {.status = Status::error,
          .law = std::move(law),
          .fault = {.kind = Fault::Kind::misuse, .message = std::move(message)}};
}

Result run(const Law& law, const Plan& plan) {
  const Definition& definition = law.definition();
  Result result{.law = definition.id(),
                .seed = plan.options.seed ? *plan.options.seed : fresh_seed(),
                .verbose = plan.options.verbose};
  if (definition.not_applicable) {
    result.status = Status::skipped;
    result.remark = "Not applicable: " + *definition.not_applicable;
    return result;
  }
  try {
    validate(plan.options);
    Run(definition, plan, result).go();
  } catch (const std::exception& error) {
    // Lawful's own trouble (no more processes, say) must not cost a failure that it has found.
    if (result.first_token.empty() || result.passed())
      return misuse_result(result.law, error.what());
    result.shrink.reason = ShrinkReason::error;
    result.shrink.error = {.kind = Fault::Kind::misuse, .message = error.what()};
    result.token = token_at(result, result.shrink.path.size());
  }
  if (definition.known_failure && !plan.only) {
    if (result.passed() && plan.options.shards == 1) {
      result.status = Status::error;
      result.fault = {.message = "It is marked as a known failure (" + *definition.known_failure +
                                 "), but it passed " + show(result.cases) +
                                 " cases. Remove the mark if it is mended."};
    } else if (is_the_codes_fault(result)) {
      result.known_failure = definition.known_failure;
    }
  }
  return result;
}

}  // namespace detail

Result check(const Law& law, const Options& options) {
  return detail::run(law, {detail::overlaid(law.definition().options, options)});
}

Result replay(const Law& law, std::string_view token) {
  const Options& own = law.definition().options;
  return detail::run(
      law,
      {{.isolate = own.isolate, .case_time_limit = own.case_time_limit, .verbose = own.verbose},
       {{Result::Origin::replayed, std::string(token)}}});
}

Result resume(const Law& law, std::string_view token, const Options& options) {
  return detail::run(law, {detail::overlaid(law.definition().options, options),
                           {{Result::Origin::resumed, std::string(token)}}});
}

}  // namespace lawful
