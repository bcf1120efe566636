#include "report/json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "lawful/detail/session.h"

namespace lawful::detail {
namespace {

using Json = nlohmann::json;

const char* name_of(Result::Origin origin) {
  constexpr std::array names{"generated", "example", "pinned", "saved",
                             "replayed",  "resumed", "fuzzed", "guided"};
  return names.at(static_cast<std::size_t>(origin));
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json values_of(const Case& shown) {
  Json values = Json::array();
  for (const Case::Value& value : shown.values)
    values.push_back({{"name", value.name}, {"text", value.text}});
  return values;
}

Json counts_of(const std::vector<Count>& counts) {
  Json object = Json::object();
  for (const Count& count : counts) object[printable(count.name)] = count.count;
  return object;
}

}  // namespace

std::string case_json(const std::string& law, double run_start, const Outcome& outcome,
                      Result::Origin origin) {
  Json arguments = Json::object();
  for (const Case::Value& value : outcome.shown.values) {
    const bool taken = value.name.empty() || arguments.contains(value.name);
    arguments[taken ? value.name + "#" + std::to_string(arguments.size() + 1) : value.name] =
        value.text;
  }
  Json features = Json::object();
  for (const std::string& label : outcome.labels) features[label] = "";
  return dump({{"type", "test_case"},
               {"property", law},
               {"run_start", run_start},
               {"status", outcome.verdict == Verdict::passed   ? "passed"
                          : outcome.verdict == Verdict::failed ? "failed"
                                                               : "gave_up"},
               {"status_reason",
                outcome.fault.message.empty() ? outcome.fault.label : outcome.fault.message},
               {"representation", outcome.shown.text()},
               {"arguments", arguments},
               {"features", features},
               {"timing", Json::object()},
               {"metadata", Json::object()},
               {"how_generated", name_of(origin)},
               {"coverage", nullptr}},
              -1);
}

std::string results_json(std::span<const Reported> all) {
  Json laws = Json::array();
  for (const Reported& each : all) {
    const Result& result = each.result;
    if (!each.ran) continue;
    Json law{{"law", result.law},
             {"status", to_string(result.status)},
             {"fails_run", each.fails_run()},
             {"seed", std::to_string(result.seed)},
             {"cases", result.cases},
             {"discards", result.discards},
             {"exhaustive", result.exhaustive},
             {"labels", counts_of(result.labels)},
             {"seconds", each.seconds},
             {"report", each.report}};
    if (result.guidance.cases > 0)
      law["guidance"] = {{"cases", result.guidance.cases},
                         {"edges", result.guidance.edges},
                         {"kept", result.guidance.kept}};
    for (const Score& score : result.guidance.best_scores)
      law["best_scores"][printable(score.name)] = score.value;
    if (!result.passed() && (!result.fault.message.empty() || !result.fault.label.empty())) {
      law["failure"] = {{"origin", name_of(result.origin)},
                        {"token", result.token},
                        {"first_case", values_of(result.first_case)},
                        {"final_case", values_of(result.final_case)},
                        {"label", result.fault.label},
                        {"message", result.fault.message},
                        {"file", result.fault.file},
                        {"line", result.fault.line},
                        {"steps", result.shrink.path.size()},
                        {"evaluations", result.shrink.evaluations},
                        {"reason", to_string(result.shrink.reason)}};
    }
    laws.push_back(std::move(law));
  }
  return dump({{"version", 1}, {"laws", laws}}, 2);
}

}  // namespace lawful::detail
