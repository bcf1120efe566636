// A case as a value, and what came of it. None of these holds a pointer, so each can go to another
// process.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lawful/detail/enumerating_chooser.h"
#include "lawful/detail/narrator.h"
#include "lawful/detail/schedule.h"
#include "lawful/detail/style.h"
#include "lawful/result.h"
#include "lawful/shrink/search.h"

namespace lawful::detail {

using shrink::Verdict;

// What fixes a case.
struct Input {
  enum class Kind : std::uint8_t {
    generated,  // From `seed`, `index` and `pool`, or if it is enumerated, `index` alone.
    trial,      // The same, for a survey: the case says which bounds it meets.
    example,    // By `index`.
    token,      // From `record`, which must fit the law.
    candidate,  // From `record`, or the nearest choices that fit.
    bytes,      // From a fuzzer's `bytes`.
    guided,     // From a `record` that has been changed, or if that is empty, as a generated one.
    retraced,   // From the choices that would make example `index`, and the draws in `record`.
  };

  Kind kind = Kind::generated;
  std::uint64_t index = 0;
  std::uint64_t seed = 0;
  Pool pool{};
  shrink::Record record{};
  std::string bytes{};
  std::optional<Schedule> schedule{};  // If none, that which goes with the rest.
};

// How one case is to be run.
struct Request {
  std::size_t text_limit = whole;  // For each argument.
  bool runs_body = true;           // If not, its arguments are generated and that is all.
  bool routine = false;            // There is no failure in view, so a race is worth few tries.
  bool quiet = false;              // What a worker prints is dropped.
};

// A number that a trial case met in a precondition. It is a bound if no other is met at its place.
struct Sighting {
  std::uint64_t place;
  Int128 value;
};

using Scores = std::vector<Score>;
inline constexpr std::size_t most_score_names = 100;  // Names that are computed may have no end.
// Keeps the higher score of each name.
void add_scores(const Scores& more, Scores& best);

struct Outcome {
  Verdict verdict = Verdict::passed;
  Fault fault{};         // For a skip or a discard, its message is the reason.
  std::string ending{};  // How the process ended, if the case ended it.
  bool called_law = false;
  bool misfit = false;       // The record that it ran from is stale.
  bool custom_text = false;  // A printer of the user's wrote some of the arguments.
  shrink::Record record{};   // The choices that it made.
  Case shown{};
  Interleaving interleaving{};
  std::vector<std::string> labels{};
  Scores scores{};
  std::vector<Sighting> sightings{};
  std::vector<shrink::Lookalike> lookalikes{};
  std::vector<FieldNames> structs{};
  std::uint64_t state = 0;  // Equal if a machine's model ended the same. 0 if that is not known.
  // The rest is of a generated case that is routine.
  std::vector<std::string> unheld_labels{};
  std::uint64_t fingerprint = 0;  // Equal for cases that are the same.
  Findings findings{};
  LengthsByWidth lengths{};
};

// Generated cases to run in one go: `count` of them, whose indices go up by `stride` or
// are `listed`.
struct Stretch {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::uint64_t stride = 1;
  bool quiet = false;
  std::vector<std::uint64_t> listed{};

  std::uint64_t index(std::uint64_t number) const {
    return listed.empty() ? first + number * stride : listed[number];
  }
  std::uint64_t number_of(std::uint64_t index) const;
  Stretch part(std::uint64_t from, std::uint64_t to) const;
};

// What a stretch came to. It ends with the first failure.
struct Tally {
  static constexpr std::size_t few_distinct = 32;

  void add(std::uint64_t index, const Outcome& outcome);
  void add(const Tally& later);
  void add(std::uint64_t index, const Interleaving& interleaving);
  void add_new_code(std::uint64_t index);
  void add_distinct(std::uint64_t fingerprint);
  void add(const LengthsByWidth& more);
  bool counts_distinct() const { return distinct.size() <= few_distinct; }

  std::uint64_t passes = 0;
  std::uint64_t discards = 0;
  std::uint64_t skips = 0;
  std::string skip_reason{};
  std::map<std::string, std::uint64_t> labels{};
  std::map<std::string, std::uint64_t> discard_sources{};
  std::vector<std::uint64_t> distinct{};  // Kept only until there are more than a few.
  std::optional<Fault> fault{};
  std::uint64_t failed_index = 0;
  Scores scores{};
  Findings findings{};
  LengthsByWidth lengths{};

  std::uint64_t scheduled = 0;  // Cases that started threads under control,
  std::uint64_t loose = 0;      // and those of them whose threads ran at once.
  std::map<std::string, std::uint64_t> uncontrolled{};  // By the reason.
  std::vector<std::uint64_t> with_new_code{};           // The indices of the first such cases.
};

// Equal for failures that count as the same bug.
std::uint64_t signature_of(const Fault& fault);

// The labels of a parallel state machine's cases that have steps on several threads.
inline constexpr std::string_view overlap_label = "threads overlapped";
inline constexpr std::string_view no_overlap_label = "threads ran one after another";

// How the labels of some crashes begin.
inline constexpr std::string_view hang_label = "a hang";
inline constexpr std::string_view leak_label = "a memory leak";
inline constexpr std::string_view corrupt_heap_label = "a corrupt heap";

}  // namespace lawful::detail
