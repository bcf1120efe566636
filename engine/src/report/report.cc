#include "report/report.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lawful/options.h"
#include "lawful/show.h"

namespace lawful {
namespace detail {
namespace {

using absl::StrAppend;
using absl::StrCat;
using Origin = Result::Origin;

std::string counted(std::uint64_t count, const char* noun) {
  return StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string indented(std::string text, const char* first = "  ", const char* rest = "  ") {
  text.erase(text.find_last_not_of('\n') + 1);
  return StrCat(first, absl::StrReplaceAll(text, {{"\n", StrCat("\n", rest)}}), "\n");
}

std::string describe(const Fault& fault) {
  const std::string detail = fault.message.empty() ? "" : ": " + fault.message;
  switch (fault.kind) {
    case Fault::Kind::exception: return StrCat("The law threw ", fault.label, detail);
    case Fault::Kind::generator: return StrCat("A generator threw ", fault.label, detail);
    case Fault::Kind::crash:
      return StrCat("The case ended in ", fault.label, fault.message.empty() ? "" : "\n",
                    fault.message);
    default:
      return fault.file.empty() ? fault.message
                                : StrCat(fault.file, ":", fault.line, ": ", fault.message);
  }
}

std::string comment_on(const Case::Value& value) {
  if (value.free_parts.empty()) return "";
  if (value.free_parts[0].empty()) return "  // any value fails";
  return StrCat("  // any value of ", absl::StrJoin(value.free_parts, " or "), " fails");
}

class Report {
 public:
  Report(const Result& result, const Commands& commands) : result_(result), commands_(commands) {}

  std::string write() && {
    StrAppend(&out_, "Law ", result_.law, " ", headline(), "\n");
    const Status status = result_.status;
    const bool has_fault =
        status == Status::falsified || status == Status::error || status == Status::flaky;
    if (result_.fault.kind != Fault::Kind::misuse || !result_.token.empty()) {
      write_case();
      if (has_fault) {
        write_fault();
        write_path();
        write_others();
      } else {
        write_statistics();
      }
      if (status != Status::passed && status != Status::skipped) write_commands();
    }
    return printable(out_);
  }

 private:
  std::string cut(const std::string& text, std::size_t limit) const {
    return shortened(text, result_.verbose ? whole : limit);
  }

  std::string place() const {
    constexpr std::array origins{"",
                                 "an example",
                                 "a pinned case",
                                 "a saved case",
                                 "the replayed case",
                                 "the resumed case",
                                 "the fuzzer's input"};
    if (result_.origin == Origin::guided) return StrCat("at guided case ", result_.guidance.cases);
    if (result_.origin == Origin::example && !result_.file.empty())
      return "on the example " + result_.file;
    if (result_.origin != Origin::generated)
      return StrCat("on ", origins[static_cast<std::size_t>(result_.origin)]);
    if (result_.cases == 0 && result_.rerun.first_case) return "on a small case";
    if (result_.passed_over > 0)
      return StrCat("at case ", result_.passed_over + result_.cases + result_.discards);
    return StrCat("at case ", result_.cases, " (", result_.discards, " discarded)");
  }

  std::string headline() const {
    const std::string tally =
        StrCat(counted(result_.cases, "case"), " (", result_.discards, " discarded)");
    const std::string known =
        result_.known_failure ? StrCat(", a known failure: ", *result_.known_failure) : "";
    switch (result_.status) {
      case Status::passed:
        if (result_.origin != Origin::generated)
          return StrCat("passed ", place(), ": the failure did not reproduce");
        return StrCat(
            "passed ",
            !result_.exhaustive                           ? tally
            : result_.has_repeats                         ? tally + ", with every one that there is"
            : result_.cases == 1 && result_.discards == 0 ? "its only case"
                                                          : "all " + tally,
            result_.distinct ? StrCat(", only ", *result_.distinct, " of them distinct") : "");
      case Status::falsified: return StrCat("falsified ", place(), known);
      case Status::flaky: return StrCat("is flaky ", place(), known);
      case Status::exhausted: return StrCat("exhausted after ", tally, ": too many discards");
      case Status::insufficient_coverage: return StrCat("has insufficient coverage after ", tally);
      case Status::skipped:
        return StrCat("skipped", result_.remark.empty() ? "" : ". ", result_.remark);
      case Status::error: break;
    }
    if (result_.fault.kind == Fault::Kind::misuse && result_.token.empty())
      return StrCat("cannot run. ", result_.fault.message);
    return result_.fault.kind == Fault::Kind::claim ? "passed unexpectedly"
                                                    : StrCat("ended in an error ", place(), known);
  }

  void write_case() {
    constexpr std::size_t longest_value = 2000;
    const Case& shown = result_.final_case;
    if (!shown.values.empty()) out_ += "\n";
    write_lines(shown.values.size(), 1000, "values", [&](std::size_t at) {
      const Case::Value& value = shown.values[at];
      was_cut_ = was_cut_ || value.text.size() > longest_value;
      return StrCat(value.name, value.name.empty() ? "" : " = ", cut(value.text, longest_value),
                    comment_on(value));
    });
    if (!shown.unprintable.empty()) {
      StrAppend(&out_, "\n  To see the value in /* */, declare `void PrintTo(", shown.unprintable,
                " const&, std::ostream*)` in the namespace of its type.\n");
    }
    if (!shown.notes.empty()) out_ += "\n";
    write_lines(shown.notes.size(), 100, "notes",
                [&](std::size_t at) { return cut(shown.notes[at], longest_value); });
    const Case::Threads& threads = shown.threads;
    if (!threads.table.empty()) {
      StrAppend(&out_, "\n  The threads took turns, with ",
                counted(threads.preemptions, "preemption"), ":\n",
                indented(threads.table, "    ", "    "));
    }
    if (!threads.uncontrolled.empty()) {
      StrAppend(&out_, "\n  The case was not fully controlled, so its token may need many tries: ",
                threads.uncontrolled, ".\n");
    }
  }

  // Leaves out the middle of more than `most`.
  void write_lines(std::size_t count, std::size_t most, const char* noun,
                   FunctionRef<std::string(std::size_t)> line) {
    const std::size_t hidden = result_.verbose || count <= most + 1 ? 0 : count - most;
    for (std::size_t at = 0; at < count; ++at) {
      if (at == most / 2 && hidden > 0) {
        StrAppend(&out_, "  ... ", hidden, " more ", noun, "\n");
        at += hidden;
        was_cut_ = true;
      }
      out_ += indented(line(at));
    }
  }

  void write_fault() {
    constexpr std::size_t longest_message = 4000;
    const bool asserted = result_.fault.message.starts_with("LAWFUL_ASSERT");
    StrAppend(
        &out_, "\n",
        indented(cut(describe(result_.fault), longest_message), "  ", asserted ? "    " : "  "));
    if (!result_.remark.empty()) StrAppend(&out_, "\n", result_.remark, "\n");
  }

  void write_path() {
    const Result::Shrink& shrink = result_.shrink;
    if (shrink.reason == ShrinkReason::not_needed) return;
    constexpr std::array reasons{"",
                                 " (no simpler candidate fails)",
                                 " (a simpler case may exist)",
                                 " (a simpler case may exist)",
                                 " (the search could not go on)",
                                 " (a simpler case may exist)"};
    StrAppend(&out_, "\nShrink path: ", counted(shrink.path.size(), "step"), ", ",
              shrink.evaluations, " of ", shrink.budget, " evaluations, ", to_string(shrink.reason),
              reasons[static_cast<std::size_t>(shrink.reason)],
              shrink.explaining == 0 ? "" : StrCat(", and ", shrink.explaining, " to explain"),
              "\n");
    if (!shrink.path.empty()) write_steps();
    if (shrink.error) out_ += indented(describe(*shrink.error));
  }

  void write_steps() {
    constexpr std::size_t longest_step = 72;
    constexpr std::size_t head = 4;
    constexpr std::size_t tail = 6;
    const std::vector<Step>& path = result_.shrink.path;
    const std::size_t hidden =
        result_.verbose || path.size() <= head + tail + 1 ? 0 : path.size() + 1 - head - tail;
    const auto shown = [&](std::size_t step) { return step < head || step >= head + hidden; };
    const Case& first = result_.first_case;
    const std::string start =
        first.values.empty() ? StrCat("preemptions: ", first.threads.preemptions) : first.text();
    const auto text = [&](std::size_t step) {
      return cut(absl::StrReplaceAll(step == 0 ? start : path[step - 1].text, {{"\n", " "}}),
                 longest_step);
    };
    std::size_t width = 0;
    for (std::size_t step = 1; step <= path.size(); ++step) {
      if (shown(step)) width = std::max(width, std::min(text(step).size(), longest_step));
    }
    const auto digits = static_cast<int>(StrCat(path.size()).size());
    absl::StrAppendFormat(&out_, "  %*d  %s\n", digits, 0, text(0));
    for (std::size_t step = 1; step <= path.size(); ++step) {
      if (shown(step)) {
        absl::StrAppendFormat(&out_, "  %*d  %-*s   %s\n", digits, step, static_cast<int>(width),
                              text(step), path[step - 1].move);
      } else if (step == head) {
        absl::StrAppendFormat(&out_, "  %*s  ... %d more steps\n", digits, "", hidden);
      }
    }
    was_cut_ = was_cut_ || hidden > 0;
  }

  void write_others() {
    constexpr std::size_t longest_message = 500;
    for (const Result::Other& other : result_.others) {
      StrAppend(&out_, "\nA different failure was met on the way:\n", indented(other.text),
                indented(cut(describe(other.fault), longest_message)));
      if (!other.token.empty())
        out_ += indented("Replay it: " + commands_.replay_case(other.token));
    }
  }

  void write_guidance() {
    const Result::Guidance& guidance = result_.guidance;
    if (guidance.cases > 0 || !guidance.best_scores.empty())
      StrAppend(&out_, "  ", detail::describe(guidance), ".\n");
    if (guidance.is_instrumented && guidance.cases > 0 && guidance.edges == 0) {
      out_ += "  The law ran no instrumented code on its own thread.\n";
    } else if (guidance.was_wanted && !guidance.is_instrumented && !result_.exhaustive) {
      out_ += "  Nothing is instrumented, so coverage did not guide it; see lawful_instrument.\n";
    }
  }

  void write_statistics() {
    if (result_.status == Status::exhausted) {
      for (const Count& source : result_.discard_sources)
        StrAppend(&out_, "  ", source.count, " by ", source.name, "\n");
      out_ +=
          "Generate valid values directly, with bounds, map or bind, or raise the option "
          "`discard_ratio`.\n";
    }
    if (result_.status != Status::skipped && !result_.remark.empty())
      out_ += indented(result_.remark);
    write_guidance();
    for (const auto& [max, longest] : result_.shortfalls) {
      if (result_.passed())
        StrAppend(&out_, "  A length of up to ", max, " is allowed, but the longest was ", longest,
                  ".\n");
    }
    constexpr std::size_t most_labels = 30;
    constexpr double bar_width = 20;
    std::size_t shown = 0;
    for (const Count& label : result_.labels) {
      if (++shown > most_labels && label.required == 0 && label.count > 0 && !result_.verbose)
        continue;
      const double share = static_cast<double>(label.count) /
                           static_cast<double>(std::max<std::uint64_t>(result_.cases, 1));
      const std::string bar(static_cast<std::size_t>(std::ceil(share * bar_width)), '#');
      absl::StrAppendFormat(&out_, "  %5.1f%%  %-20s  %s", 100 * share, bar, label.name);
      if (label.required > 0)
        absl::StrAppendFormat(&out_, " (%s %g%%)", label.unmet ? "TOO RARE: needs" : "needs",
                              100 * label.required);
      out_ += label.count > 0 || label.required > 0 ? "\n"
              : label.is_command                    ? " (NEVER RAN)\n"
                                                    : " (NEVER HELD)\n";
    }
    if (shown > most_labels && !result_.verbose) StrAppend(&out_, "  ... of ", shown, " labels\n");
  }

  void write_commands() {
    std::string lines;
    const auto add = [&](const char* purpose, const std::string& text) {
      if (!text.empty()) absl::StrAppendFormat(&lines, "%-18s %s\n", purpose, text);
    };
    const std::string& token = result_.token;
    if (!token.empty()) add("Replay this case:", commands_.replay_case(token));
    if (result_.origin == Origin::generated ||
        (result_.origin == Origin::guided && result_.rerun.guided_cases > 0))
      add("Replay this run:", commands_.replay_run(result_));
    if (result_.shrink.reason == ShrinkReason::budget ||
        result_.shrink.reason == ShrinkReason::time_limit ||
        result_.shrink.reason == ShrinkReason::stalled) {
      add("Shrink further:",
          commands_.resume(token, 10 * std::clamp<std::uint64_t>(result_.shrink.budget, 1000,
                                                                 std::uint64_t{1} << 40U)));
    }
    if (!token.empty() && result_.origin != Origin::pinned)
      add("Pin this case:", commands_.pin(token));
    add("Built with:", commands_.build());
    if (was_cut_ && !result_.verbose) add("Show it whole:", commands_.verbose());
    if (!lines.empty()) StrAppend(&out_, "\n", lines);
  }

  const Result& result_;
  const Commands& commands_;
  std::string out_;
  bool was_cut_ = false;
};

class Calls final : public Commands {
 public:
  std::string replay_case(const std::string& token) const override {
    return StrCat("lawful::replay(law, \"", token, "\")");
  }
  std::string replay_run(const Result& result) const override {
    if (result.rerun.first_case && (needs_direct_replay(result) || result.passed_over > 0)) {
      return StrCat("lawful::check(law, {.cases = 1, .seed = ", result.seed,
                    ", .first_case = ", *result.rerun.first_case, "u})");
    }
    const bool is_usual = result.rerun.cases == Options{}.cases || result.rerun.cases == 0;
    return StrCat(
        "lawful::check(law, {", is_usual ? "" : StrCat(".cases = ", result.rerun.cases, ", "),
        ".seed = ", result.seed,
        result.origin == Origin::guided ? StrCat(", .guided_cases = ", result.rerun.guided_cases)
                                        : "",
        "})");
  }
  std::string resume(const std::string& token, std::uint64_t budget) const override {
    return StrCat("lawful::resume(law, \"", token, "\", {.shrink_budget = ", budget, "})");
  }
  std::string pin(const std::string& token) const override {
    return PinLine{}.before + show(token) + PinLine{}.after;
  }
  std::string verbose() const override { return "set .verbose = true"; }
};

}  // namespace

std::string describe(const Result::Guidance& guidance) {
  std::vector<std::string> parts;
  if (guidance.cases > 0)
    parts.push_back(counted(guidance.cases, "guided case") +
                    (guidance.edges == 0 ? ""
                                         : StrCat(" reached ", counted(guidance.edges, "edge"),
                                                  ", keeping ", guidance.kept)));
  for (const auto& [name, value] : guidance.best_scores)
    parts.push_back(StrCat(parts.empty() ? "The" : "the", " best ",
                           name.empty() ? "score" : show(name), " is ", show(value)));
  return absl::StrJoin(parts, "; ");
}

bool needs_direct_replay(const Result& result) {
  return result.cases == 0 || result.passed_over + result.cases > result.rerun.cases;
}

std::string report(const Result& result, const Commands& commands) {
  return Report(result, commands).write();
}

Grade grade_of(const Result& result) {
  if (result.passed()) return Grade::passed;
  if (result.status == Status::skipped) return Grade::skipped;
  if (result.fault.kind == Fault::Kind::misuse) return Grade::misuse;
  return result.known_failure ? Grade::known_failure : Grade::failed;
}

Reported reported(const Result& result) {
  return {result, lawful::report(result), grade_of(result)};
}

}  // namespace detail

std::string report(const Result& result) { return detail::report(result, detail::Calls()); }

}  // namespace lawful
