#include "cases.h"

#include <xxhash.h>

#include <algorithm>
#include <thread>

namespace lawful::detail {
namespace {

using Verdict = Outcome::Verdict;

class Worker {
 public:
  Worker(const Context& context, Running& running)
      : context_(context),
        running_(running),
        source_(nullptr, &context.pool),
        describes_(context.isolates() ||
                   (context.observer != nullptr && context.observer->wants_every_case())) {
    running.position.generated = true;
  }
  Worker(const Worker&) = delete;
  ~Worker() { running_.source = nullptr; }

  // Runs the cases numbered [from, to) in this shard, or until `last` falls below them.
  void run(std::uint64_t from, std::uint64_t to, Tally& tally,
           const std::atomic<std::uint64_t>& last) {
    const Options& options = context_.options;
    for (std::uint64_t number = from;
         number < to && !tally.failed && number <= last.load(std::memory_order_relaxed); ++number) {
      const std::uint64_t index = options.first_case + options.shard + number * options.shards;
      running_.position.index.store(index, std::memory_order_relaxed);
      describes_ ? run_described(index, tally) : run_fast(index, tally);
    }
    for (std::size_t label = 0; label < label_counts_.size(); ++label) {
      if (label_counts_[label] > 0)
        tally.labels[running_.label_names[label]] += label_counts_[label];
    }
    label_counts_.clear();
  }

 private:
  void run_fast(std::uint64_t index, Tally& tally) {
    running_.source = &source_;
    source_.start(context_.law_seed, index);
    if (running_.run()) [[likely]] {
      ++tally.passes;
      if (tally.distinct.size() <= Tally::few_distinct) [[unlikely]] {
        tally.add_distinct(XXH3_64bits(source_.log().data(), source_.log().size_bytes()));
      }
      if (running_.labels.empty()) return;
      label_counts_.resize(running_.label_names.size());
      for (const std::size_t label : running_.labels) ++label_counts_[label];
    } else {
      running_.conclude(outcome_);
      count(index, tally);
    }
    running_.labels.clear();
  }

  void run_described(std::uint64_t index, Tally& tally) {
    outcome_ = evaluate(context_, running_, {.input = {.index = index}, .routine = true}, used_);
    if (context_.observer != nullptr) context_.observer->ran(outcome_, Result::Origin::generated);
    count(index, tally);
    if (outcome_.verdict != Verdict::passed) return;
    tally.add_distinct(shrink::fingerprint(used_));
    for (const std::string& label : outcome_.labels) ++tally.labels[label];
  }

  void count(std::uint64_t index, Tally& tally) {
    if (outcome_.verdict == Verdict::failed) {
      tally.failed = {index, outcome_.fault};
    } else if (outcome_.verdict == Verdict::discarded) {
      tally.add_discards(outcome_.rejection, 1);
    } else if (outcome_.verdict == Verdict::passed) {
      ++tally.passes;
    } else if (tally.skips++ == 0) {
      tally.skip_reason = outcome_.fault.message;
    }
  }

  const Context& context_;
  Running& running_;
  RandomSource source_;
  bool describes_;
  Outcome outcome_;
  shrink::Record used_;
  std::vector<std::uint64_t> label_counts_;
};

}  // namespace

void Tally::add_discards(const Rejection& rejection, std::uint64_t count) {
  discards += count;
  for (auto& [source, total] : discard_sources) {
    if (source.reason == rejection.reason && source.place.line() == rejection.place.line() &&
        source.place.file_name() == rejection.place.file_name()) {
      total += count;
      return;
    }
  }
  discard_sources.emplace_back(rejection, count);
}

void Tally::add_distinct(std::uint64_t fingerprint) {
  if (distinct.size() <= few_distinct &&
      std::ranges::find(distinct, fingerprint) == distinct.end()) {
    distinct.push_back(fingerprint);
  }
}

void Tally::add(const Tally& later) {
  if (failed) return;
  passes += later.passes;
  if (skips == 0) skip_reason = later.skip_reason;
  skips += later.skips;
  for (const auto& [label, count] : later.labels) labels[label] += count;
  for (const auto& [source, count] : later.discard_sources) add_discards(source, count);
  for (const std::uint64_t fingerprint : later.distinct) add_distinct(fingerprint);
  failed = later.failed;
}

void run_cases(const Context& context, Running& running, std::uint64_t count, Tally& tally) {
  const std::uint64_t first = tally.passes + tally.discards + tally.skips;
  std::atomic<std::uint64_t> last = ~std::uint64_t{0};
  const std::uint64_t threads = std::min(context.options.threads, count);
  if (threads == 1) return Worker(context, running).run(first, first + count, tally, last);

  // Threads take stretches in order, and the tallies are added in order up to the first failure.
  // So what is counted is exactly what one thread would have run.
  constexpr std::uint64_t stretches_a_thread = 128;
  const std::uint64_t length = (count - 1) / (threads * stretches_a_thread) + 1;
  std::vector<Tally> stretches((count - 1) / length + 1);
  std::atomic<std::size_t> next = 0;
  const std::uint64_t doubts = Running::times_in_doubt();
  const auto work = [&](Running& own) {
    Worker worker(context, own);
    for (std::size_t i = 0; (i = next++) < stretches.size();) {
      const std::uint64_t from = first + i * length;
      Tally stretch;
      try {
        worker.run(from, std::min(from + length, first + count), stretch, last);
      } catch (const std::exception& error) {
        stretch.failed = {own.position.index,
                          {.kind = Fault::Kind::misuse, .message = error.what()}};
      }
      for (std::uint64_t seen = last; stretch.failed && from + length < seen;)
        last.compare_exchange_weak(seen, from + length);
      stretches[i] = std::move(stretch);
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::uint64_t i = 1; i < threads; ++i) {
      helpers.emplace_back([&] {
        if (context.observer != nullptr) context.observer->thread_started();
        Running own(context.law, context.observer);
        work(own);
      });
    }
    work(running);
  }
  if (Running::times_in_doubt() != doubts) {
    // A thread that some case started has failed. Alone, the cases show whose it was.
    Outcome stale;
    running.conclude(stale);
    Tally alone;
    last = ~std::uint64_t{0};
    Worker(context, running).run(first, first + count, alone, last);
    if (!alone.failed && stale.verdict == Verdict::failed)
      stretches.back().failed = {running.position.index, stale.fault};
    if (alone.failed) stretches = {alone};
  }
  for (const Tally& stretch : stretches) tally.add(stretch);
}

}  // namespace lawful::detail
