// Runs single cases off the fast path: with a record of their choices, and with their text.
#pragma once

#include <cstdint>
#include <string_view>

#include "lawful/detail/run.h"
#include "lawful/shrink/search.h"

namespace lawful::detail {

// Where a case's choices come from.
struct Input {
  enum class Kind : std::uint8_t { fresh, example, token, candidate, bytes };

  Kind kind = Kind::fresh;
  std::uint64_t index = 0;  // Of a fresh case or an example.
  shrink::Nodes record{};
  std::string_view bytes{};
};

// What all the cases of one run share.
struct Context {
  Context(const Definition& law, const Plan& plan, std::uint64_t seed);

  bool isolates() const {
    return options.isolate || options.case_time_limit.count() > 0 || suspect;
  }

  const Definition& law;
  const Options& options;
  Observer* observer;
  bool suspect;
  Pool pool;
  std::uint32_t mark;
  std::uint64_t law_seed;
  bool checks_leaks = false;
};

struct Request {
  Input input;
  std::size_t text_limit = whole;
  const shrink::Gate* gate = nullptr;
  bool routine = false;   // One of the generated cases, with no failure in view.
  bool announce = false;  // Tell the observer the case before its body runs.
};

Outcome evaluate(const Context& context, Running& running, const Request& request,
                 shrink::Record& used);

// Equal for failures that count as the same bug.
std::uint64_t signature_of(const Fault& fault);

}  // namespace lawful::detail
