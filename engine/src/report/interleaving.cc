#include "report/interleaving.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <map>

#include "lawful/detail/platform.h"

namespace lawful::detail {
namespace {

bool is_the_users(const platform::SourceLine& line) {
  const auto names = [&](const char* part) { return absl::StrContains(line.place, part); };
  return !line.function.starts_with("lawful::") && !names("/include/c++/") && !names("/bits/") &&
         !names("/include/lawful/") && !names("/src/threads/");
}

bool runs_the_law(const platform::SourceLine& line) {
  return absl::StrContains(line.place, "/lawful/detail/callable.h");
}

// The innermost line that is the user's. If that is in an installed library, the line of the user's
// own that leads there comes first.
std::string place_of(const Stint& stint,
                     std::map<std::uint64_t, std::vector<platform::SourceLine>>& lines) {
  std::string in_library;
  for (const std::uint64_t call : stint.calls) {
    for (const platform::SourceLine& line : lines[call]) {
      if (runs_the_law(line)) return in_library;
      if (!is_the_users(line)) continue;
      const std::string place = line.place.substr(line.place.rfind('/') + 1) + " ";
      if (!line.place.starts_with("/usr/"))
        return place + (in_library.empty() ? "" : "> ") + in_library;
      if (in_library.empty()) in_library = place;
    }
  }
  return in_library;
}

std::string table_of(const Interleaving& interleaving) {
  constexpr std::size_t most_rows = 40;
  const std::vector<Stint>& all = interleaving.stints;
  const std::size_t hidden = all.size() - std::min(all.size(), most_rows);
  std::vector<const Stint*> rows;
  std::map<std::uint32_t, std::size_t> columns;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (at == most_rows / 2) at += hidden;
    rows.push_back(&all[at]);
    columns[all[at].thread];
  }
  if (rows.empty()) return "";
  const Stint last{interleaving.running.value_or(0), "runs until the case ends"};
  if (interleaving.running && interleaving.untold_stints == 0)
    rows.push_back(&last), columns[last.thread];
  std::vector<std::uint64_t> calls;
  for (const Stint* row : rows) calls.insert(calls.end(), row->calls.begin(), row->calls.end());
  auto lines = platform::source_lines(calls);
  // Each row has one cell, which may run on into the columns to its right.
  const std::size_t width = std::clamp<std::size_t>(60 / columns.size(), 10, 26);
  std::string table;
  for (std::size_t start = 0; auto& [thread, column] : columns) {
    table.resize(column = std::exchange(start, start + width), ' ');
    table += thread == 0 ? "body" : absl::StrCat("thread ", thread);
  }
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (at == most_rows / 2 && hidden > 0)
      absl::StrAppend(&table, "\n... ", hidden + interleaving.untold_stints, " more switches");
    absl::StrAppend(&table, "\n", std::string(columns[rows[at]->thread], ' '),
                    place_of(*rows[at], lines), rows[at]->ending);
  }
  return table;
}

}  // namespace

Case::Threads describe(const Interleaving& interleaving) {
  return {table_of(interleaving), interleaving.sites.size(),
          interleaving.was_loose
              ? "it failed only with its threads let loose, so the race is in code that is not "
                "instrumented, or is one of weak memory"
              : interleaving.uncontrolled};
}

}  // namespace lawful::detail
