#include "search/explain.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "execute/worker.h"
#include "lawful/detail/case_context.h"
#include "lawful/detail/token.h"
#include "lawful/shrink/order.h"
#include "search/schedules.h"
#include "search/shrinking.h"

namespace lawful::detail {
namespace {

using shrink::Node;

// What to put in place of a part: all of a few values, or else some scattered ones, and the other
// numbers of the case.
shrink::Record stand_ins(const shrink::Record& record, std::size_t at) {
  constexpr std::uint64_t few = 32;
  constexpr std::uint64_t scattered = 12;
  constexpr std::size_t most = 16;
  const Node& part = record[at];
  const bool has_few = part.kind == Kind::integer && part.max - part.min <= few;
  shrink::Record all;
  for (std::uint64_t n = 0; n < (has_few ? part.max - part.min : scattered); ++n) {
    all.push_back(has_few ? Node{.value = n + 1, .kind = Kind::blank}
                          : Node{.value = n, .max = shrink::scattered, .kind = Kind::blank});
  }
  for (const Node& other : record) {
    if (!has_few && part.kind <= Kind::real && other.kind == part.kind &&
        other.value != other.origin && all.size() < most)
      all.push_back(other);
  }
  return all;
}

class Explanation {
 public:
  Explanation(const Outcome& failure, const Executor& executor, std::chrono::milliseconds limit,
              Clock::time_point deadline, Result& result)
      : failure_(failure),
        executor_(executor),
        limit_(limit),
        deadline_(deadline),
        result_(result) {}

  void look_at_values() {
    std::vector<Case::Value>& values = result_.final_case.values;
    auto value = values.begin();
    for (const std::size_t at : shrink::children_of(failure_.record, 0)) {
      const Node& node = failure_.record[at];
      const bool is_draw = node.kind == Kind::draw;
      // A machine's steps and a function's calls stand among the draws.
      const auto own = std::find_if(value, values.end(), [&](const Case::Value& each) {
        return !is_draw || key_of_draw(each.name) == node.value;
      });
      if (own == values.end() || (is_draw && node.size == 1)) continue;
      look_at(is_draw ? at + 1 : at, "", *own);
      value = own + 1;
    }
    // To mark every value is to say that the law always fails, which the usual cases can refute.
    const auto is_free = [](const Case::Value& each) {
      return each.free_parts == std::vector{std::string()};
    };
    if (values.empty() || !std::ranges::all_of(values, is_free) || always_fails()) return;
    for (Case::Value& each : values) each.free_parts.clear();
  }

 private:
  // Marks the part at `at`, or else those of its fields that make no difference.
  void look_at(std::size_t at, const std::string& path, Case::Value& value) {
    if (makes_no_difference(at)) return value.free_parts.push_back(path);
    const auto fields = std::ranges::find(failure_.structs, at, &FieldNames::at);
    if (fields == failure_.structs.end()) return;
    const shrink::Positions children = shrink::children_of(failure_.record, at);
    for (std::size_t i = 0; i < std::min(children.size(), fields->names.size()); ++i) {
      // What is shown may be something else, which `map` has made of the struct.
      const std::string field = "." + fields->names[i];
      if (value.text.find(field + " = ") != std::string::npos)
        look_at(children[i], path + field, value);
    }
  }

  bool makes_no_difference(std::size_t at) {
    // The shrinker has found that a simpler value passes, unless this one is the simplest.
    if (!shrink::is_simplest(shrink::subtree(failure_.record, at)) ||
        failure_.record[at].frozen != 0)
      return false;
    std::unordered_set<std::uint64_t> failing{shrink::fingerprint(failure_.record)};
    for (const Node& stand_in : stand_ins(failure_.record, at)) {
      Outcome outcome;
      if (!fails_or_is_no_case({.kind = Input::Kind::candidate,
                                .record = record_with(stand_in, at),
                                .schedule = schedule_like(failure_.interleaving, 0)},
                               outcome))
        return false;
      if (outcome.called_law) failing.insert(shrink::fingerprint(outcome.record));
    }
    return failing.size() > 1;
  }

  bool always_fails() {
    constexpr std::uint64_t tries = 60;
    if (result_.cases > 1) return false;
    Outcome outcome;
    for (std::uint64_t index = 0; index < tries; ++index) {
      if (!fails_or_is_no_case({.index = index, .seed = result_.seed}, outcome)) return false;
    }
    return true;
  }

  shrink::Record record_with(const Node& stand_in, std::size_t at) const {
    shrink::Record record = failure_.record;
    const std::uint32_t removed = record[at].size - 1;
    for (std::size_t above = 0; above < at; ++above) {
      if (shrink::end_of(record, above) > at) record[above].size -= removed;
    }
    const auto place = record.begin() + static_cast<std::ptrdiff_t>(at);
    *place = stand_in;
    record.erase(place + 1, place + 1 + removed);
    return record;
  }

  // False too if there is no budget or time left to find out.
  bool fails_or_is_no_case(const Input& input, Outcome& outcome) {
    constexpr std::uint64_t most_evaluations = 400;
    Result::Shrink& counts = result_.shrink;
    if (counts.explaining >= std::min(most_evaluations, counts.budget - counts.evaluations) ||
        Clock::now() > deadline_)
      return false;
    try {
      if (!sheltered_) sheltered_ = executor_.sheltered(limit_);
      sheltered_->run(input, {.text_limit = 160, .quiet = true}, outcome);
    } catch (const NoWorker&) {
      // With no worker to be had at all, it is not worth waiting for another.
      if (std::exchange(sheltered_, nullptr) == nullptr) deadline_ = {};
      return ++counts.explaining, false;
    }
    counts.explaining += outcome.called_law ? 1 : 0;
    if (outcome.verdict != Verdict::failed) return !outcome.called_law;
    if (signature_of(outcome.fault) == signature_of(result_.fault)) return true;
    // The limit that makes a hang here is not the user's.
    if (outcome.called_law && !outcome.fault.label.starts_with(hang_label))
      add_other(mark_in(packed_in(result_.token)), outcome, result_);
    return false;
  }

  const Outcome& failure_;
  const Executor& executor_;
  std::chrono::milliseconds limit_;  // For one try.
  std::unique_ptr<Executor> sheltered_;
  Clock::time_point deadline_;
  Result& result_;
};

}  // namespace

void explain(const Outcome& failure, Executor& executor, Clock::time_point start,
             std::chrono::milliseconds time_limit, Result& result) {
  using std::chrono::milliseconds;
  // A large value may make the law crash or loop, and a hint is not worth the report.
  const auto usual = (Clock::now() - start) / (result.shrink.evaluations + 1);
  const milliseconds limit = milliseconds(250) + std::chrono::ceil<milliseconds>(10 * usual);
  const Clock::time_point deadline =
      time_limit.count() > 0 ? start + time_limit : Clock::time_point::max();
  Explanation(failure, executor, limit, deadline, result).look_at_values();
}

}  // namespace lawful::detail
