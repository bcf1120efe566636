#include "execute/case_threads.h"

#include <xxhash.h>

#include <array>
#include <bit>

namespace lawful::detail {
namespace {

using SwitchFields = std::array<std::uint32_t, sizeof(Switch) / sizeof(std::uint32_t)>;

std::uint64_t key_of_switches() { return key_of_draw("lawful::schedule"); }

}  // namespace

// Where code is not instrumented, threads that take turns never race. So some cases are loose,
// once the others have had their chance to find a failure that replays.
Schedule fresh_schedule(std::uint64_t seed, std::uint64_t index) {
  const std::uint64_t mixed = XXH3_64bits_withSeed(&index, sizeof index, ~seed);
  const bool is_loose = index >= 50 && !is_enumerated(index) && mixed % 16 == 0;
  return {.kind = is_loose ? Schedule::Kind::loose : Schedule::Kind::random, .seed = mixed};
}

Schedule schedule_of(const Input& input) {
  using enum Input::Kind;
  if (input.schedule) return *input.schedule;
  if (input.kind == bytes)
    return fresh_schedule(XXH3_64bits(input.bytes.data(), input.bytes.size()), 0);
  if (input.kind == guided && !input.record.empty())
    return fresh_schedule(shrink::fingerprint(input.record), 0);
  if (input.kind == generated || input.kind == trial || input.kind == guided)
    return fresh_schedule(input.seed, input.index);
  return {};
}

// Where the body is called from has a part in a random schedule, so it is always from here.
LAWFUL_DETAIL_NEVER_INLINE bool run_scheduled(CaseContext& context, const Schedule& schedule,
                                              Interleaving& interleaving) {
  interleaving = {};
  bool simply_passed = false;
  const auto tell = [&] { context.tell_of_change(); };
  const FunctionRef<void()> on_stint = tell;
  Standstill standstill = thread_control()->run(
      schedule, [&] { simply_passed = context.run(); }, interleaving,
      context.is_routine() ? nullptr : &on_stint);
  if (standstill.label.empty()) return simply_passed && context.has_nothing_to_conclude();
  context.abandon({.label = std::move(standstill.label), .message = std::move(standstill.message)});
  return false;
}

shrink::Record with_switches(shrink::Record record, const std::vector<Switch>& switches) {
  if (switches.empty() || record.empty()) return record;
  const std::size_t draw = record.size();
  record.push_back({.value = key_of_switches(), .kind = Kind::draw});
  record.push_back({.kind = Kind::sequence});
  for (const Switch& each : switches) {
    for (const std::uint32_t field : std::bit_cast<SwitchFields>(each))
      record.push_back({.value = field, .kind = Kind::integer});
  }
  for (const std::size_t at : {draw + 1, draw, std::size_t{0}}) shrink::close(record, at);
  return record;
}

bool has_switches(const shrink::Record& record) {
  if (record.size() < 2) return false;
  const shrink::Node& last = record[shrink::children_of(record, 0).back()];
  return last.kind == Kind::draw && last.value == key_of_switches();
}

Input with_switches_apart(Input input) {
  shrink::Record& record = input.record;
  const std::size_t draw = shrink::children_of(record, 0).back();
  Schedule schedule;
  SwitchFields fields{};
  for (std::size_t at = draw + 2; at + fields.size() <= record.size();) {
    for (std::uint32_t& field : fields) field = static_cast<std::uint32_t>(record[at++].value);
    schedule.switches.push_back(std::bit_cast<Switch>(fields));
  }
  record.resize(draw);
  shrink::close(record, 0);
  if (!input.schedule) input.schedule = std::move(schedule);
  return input;
}

}  // namespace lawful::detail
