#include "lawful/tree.h"

#include <algorithm>
#include <iostream>
#include <unordered_set>

#include "lawful/detail/record_chooser.h"
#include "lawful/shrink/candidates.h"
#include "lawful/shrink/order.h"

namespace lawful::detail {

struct ChildRecords::State {
  shrink::Record parent;
  std::vector<shrink::Candidate> batch{};
  std::size_t next = 0;
  std::size_t fetched = 0;
  std::unordered_set<std::uint64_t> offered{};
  std::unordered_set<std::uint64_t> made{};
};

ChildRecords::ChildRecords(const shrink::Record& parent) : state_(new State{parent}) {}
ChildRecords::~ChildRecords() = default;

bool ChildRecords::next(FunctionRef<void(Source&)> generate, shrink::Record& child) {
  State& state = *state_;
  for (;;) {
    if (state.next == state.batch.size()) {
      constexpr std::size_t nodes_in_a_batch = 1 << 18;
      const std::size_t count =
          std::min(state.fetched + 8, 1 + nodes_in_a_batch / state.parent.size());
      state.batch = shrink::candidates(state.parent, state.fetched, count);
      state.fetched += state.batch.size();
      state.next = 0;
      if (state.batch.empty()) return false;
    }
    const shrink::Record& candidate = state.batch[state.next++].record;
    if (!state.offered.insert(shrink::fingerprint(candidate)).second) continue;
    try {
      regenerate(candidate, child, generate);
    } catch (const Discard&) {
      continue;
    }
    if (shrink::compare(child, state.parent) < 0 &&
        state.made.insert(shrink::fingerprint(child)).second) {
      return true;
    }
  }
}

void regenerate(const shrink::Record& guide, shrink::Record& record,
                FunctionRef<void(Source&)> generate) {
  RecordChooser chooser(guide, RecordChooser::Purpose::shrinking);
  Source source(chooser, &record);
  const Source::Group root(source);
  generate(source);
}

void write_text(std::ostream* out, const std::string& text) {
  (out == nullptr ? std::cout : *out) << text;
}

}  // namespace lawful::detail
