#include "runner_display.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "lawful/detail/definition.h"
#include "lawful/detail/platform.h"

namespace lawful::detail {
namespace {

void write(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

std::string word_for(const Reported& reported) {
  if (reported.grade == Grade::known_failure) return "known";
  if (reported.grade == Grade::skipped)
    return reported.result.remark.starts_with("Not applicable") ? "n/a" : "skipped";
  return reported.grade == Grade::passed ? "ok" : "FAILED";
}

std::string padded(const std::string& text, std::size_t width) {
  return text + std::string(width - std::min(width, text.size()), ' ');
}

// Adds `name` if it is new, and returns its place.
std::size_t place_of(std::vector<std::string>& names, const std::string& name) {
  const auto at = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (at == names.size()) names.push_back(name);
  return at;
}

}  // namespace

Display::Display() {
  const char* term = std::getenv("TERM");
  const char* no_colour = std::getenv("NO_COLOR");
  terminal_ =
      platform::output_is_terminal() && (term == nullptr || std::string_view(term) != "dumb");
  colour_ = terminal_ && (no_colour == nullptr || *no_colour == '\0');
}

std::string Display::painted(Grade grade, const std::string& text) const {
  const char* colour = grade == Grade::passed                             ? "32"
                       : grade == Grade::failed || grade == Grade::misuse ? "1;31"
                                                                          : "33";
  return colour_ ? absl::StrCat("\033[", colour, "m", text, "\033[0m") : text;
}

void Display::progress(std::size_t done, std::size_t total, const std::string& law) const {
  // The cursor goes back to the start, so that other output writes over it.
  if (terminal_)
    write(absl::StrCat("\033[K[", done + 1, "/", total, "] ", shortened(law, 60), "\r"));
}

void Display::show(const Reported& reported) const {
  if (terminal_) write("\033[K");
  if (!reported.ran) return;
  const std::size_t end = reported.report.find('\n');
  const std::string headline = painted(reported.grade, reported.report.substr(0, end));
  const bool failed = reported.fails_run();
  write(failed ? "\n" + headline + reported.report.substr(end) + "\n"
               : headline +
                     (reported.grade == Grade::known_failure ? "\n" : reported.report.substr(end)));
}

// A row for each law that several implementations share.
std::string Display::table(std::span<const Law> laws, std::span<const Reported> results) const {
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < laws.size(); ++i)
    uses[laws[i].definition().key()] += results[i].ran ? 1 : 0;
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  std::map<std::pair<std::size_t, std::size_t>, const Reported*> cells;
  for (std::size_t i = 0; i < laws.size(); ++i) {
    const Definition& law = laws[i].definition();
    if (uses[law.key()] < 2) continue;
    // What follows a slash names a part of the implementation, such as its iterators.
    const std::size_t slash = std::min(law.implementation.find('/'), law.implementation.size());
    const std::string part =
        slash < law.implementation.size() ? law.implementation.substr(slash + 1) + "/" : "";
    cells[{place_of(rows, printable(part + law.key())),
           place_of(columns, printable(law.implementation.substr(0, slash)))}] = &results[i];
  }
  if (columns.size() < 2) return {};
  const std::size_t first = std::ranges::max(rows, {}, &std::string::size).size();
  const auto width = [&](std::size_t column) {
    return column + 1 == columns.size() ? 0 : std::max<std::size_t>(columns[column].size(), 7);
  };
  std::string out = "\n" + padded("", first);
  for (std::size_t column = 0; column < columns.size(); ++column)
    out += "  " + padded(columns[column], width(column));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    out += "\n" + padded(rows[row], first);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const auto cell = cells.find({row, column});
      out += "  " + (cell == cells.end() ? padded("-", width(column))
                                         : painted(cell->second->grade,
                                                   padded(word_for(*cell->second), width(column))));
    }
  }
  return out + "\n";
}

void Display::summarise(std::span<const Law> laws, std::span<const Reported> results) const {
  const auto count = [&](Grade grade) {
    return std::ranges::count_if(
        results, [&](const Reported& reported) { return reported.ran && reported.grade == grade; });
  };
  std::string out = table(laws, results) + "\n";
  for (const Reported& reported : results) {
    if (reported.fails_run()) {
      out += painted(Grade::failed, "FAILED") + " " + printable(reported.result.law) + "\n";
    }
  }
  const auto failed = count(Grade::failed) + count(Grade::misuse);
  std::string line = absl::StrCat(count(Grade::passed), " passed, ", failed, " failed");
  if (count(Grade::skipped) > 0) absl::StrAppend(&line, ", ", count(Grade::skipped), " skipped");
  if (count(Grade::known_failure) > 0)
    absl::StrAppend(&line, ", ", count(Grade::known_failure), " known to fail");
  write(out + painted(failed > 0 ? Grade::failed : Grade::passed, line) + "\n");
}

}  // namespace lawful::detail
